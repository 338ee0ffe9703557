"""The manual stays true to the product."""

import re

import pytest
from discord import app_commands

from bot.engine.model.party import NO_PARTY
from bot.engine.play.catalogue import rules_of
from bot.engine.play.rules.recipes import read_recipe
from bot.engine.systems import PRESETS
from tests import games_page
from tests.loopback.process import ROOT, SETTINGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


async def test_the_manual_has_every_command_with_its_options(server):
    tree = [
        " ".join(
            [one.qualified_name, *(p.name if p.required else f"[{p.name}]" for p in one.parameters)]
        )
        for one in server.env.bot.tree.walk_commands()
        if isinstance(one, app_commands.Command)
    ]
    manual = read("docs/playing/commands.md") + read("docs/playing/party.md")
    assert sorted(re.findall(r"^\| `/([^`:]+)` \|", manual, re.MULTILINE)) == sorted(tree)


def test_every_system_rule_and_setting_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for preset in PRESETS.values():
        assert f"| `{preset.name}` |" in read("docs/systems/README.md")
        assert all(f"| `{rule.name}` |" in manual for rule in rules_of(preset).values())
    for setting in SETTINGS:
        assert setting in read("docs/hosting/hosting.md")
        assert setting in read(".env.example")


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: str(page.relative_to(ROOT))
)
def test_links_and_pictures_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|<img src=")(?!https://)([^)"]+)', read(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_page_of_games_is_made_from_the_data():
    assert games_page.PAGE.read_text(encoding="utf-8") == games_page.page()


def test_every_line_in_making_your_own_can_be_started():
    lines = re.findall(r"\| `([^`]+)` \|$", read("docs/systems/your-own.md"), re.MULTILINE)
    assert lines
    for line in lines:
        assert read_recipe(line).rules_for(NO_PARTY)
