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
        assert f"| `{preset.name}` |" in read("README.md")
        assert all(f"| `{rule.name}` |" in manual for rule in rules_of(preset).values())
    for setting in SETTINGS:
        assert setting in read("docs/hosting/hosting.md")
        assert setting in read(".env.example")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https://)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_page_of_games_is_made_from_the_data():
    assert games_page.PAGE.read_text(encoding="utf-8") == games_page.page()


def test_every_line_in_making_your_own_can_be_started():
    lines = re.findall(r"\| `([^`]+)` \|$", read("docs/systems/your-own.md"), re.MULTILINE)
    assert lines
    for line in lines:
        assert read_recipe(line).rules_for(NO_PARTY)
