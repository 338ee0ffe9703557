"""The manual's worked examples run, and the core knows no system."""

import re
import shutil
import subprocess
import sys
from types import ModuleType

import pytest

from bot.engine.contract.feature import Feature
from bot.engine.contract.offers import SHARED_VERBS
from bot.engine.contract.step import Listener
from bot.engine.contract.system import System
from bot.engine.features import FEATURES
from bot.engine.model.fight import Phase
from bot.engine.systems import DEFAULT_PRESET, PRESETS
from tests.engine.invariants import play_at_random
from tests.kit.table import ARIA, Table
from tests.loopback.process import ROOT

PAGE = (ROOT / "docs/contributing/architecture.md").read_text(encoding="utf-8")


@pytest.fixture
def example(monkeypatch):
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], vars(module))
    monkeypatch.setitem(PRESETS, module.PRESET.name, module.PRESET)


def test_the_worked_example_plays(example):
    table = Table("fastest").add("Ogre, Wolf").join(ARIA)
    table.set("Wolf", "speed", "5")
    table.set("Aria", "speed", "7", by=ARIA)
    assert "Wolf · speed 5" in table.board
    table.press("wait", by=ARIA)
    assert table.play_round() == ["Wolf", "Ogre", "Aria"]
    assert table.play_round() == ["Aria", "Wolf", "Ogre"]


def test_the_worked_example_keeps_the_invariants(example):
    play_at_random("fastest", fights=10)


USE_THE_NEW_COMMAND = """
from tests.kit.server import server


async def test_flee(server):
    await server.skirmish(monsters="Ogre, Wolf")
    refused = await server.aria.slash(server.channel, "flee", who="Ogre")
    assert "Ogre is not your character." in server.told(refused)
    assert server.told(await server.gm.slash(server.channel, "flee", who="Ogre")) == "Ogre flees."
    assert "Ogre · away" in server.text()
    await server.command(server.gm, "undo")
    assert "Ogre · away" not in server.text()
"""


def test_a_command_that_is_added_as_the_page_says_can_be_used(tmp_path):
    for package in ("bot", "cogs", "tests/kit"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "tests/__init__.py").touch()
    for path, code in re.findall(r"```python\n# (\S+\.py)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / path).write_text(code, encoding="utf-8")
    for entry, registry, package in re.findall(r"`(\S+)` to `(\w+)` in\s`(\S+)/__init__.py`", PAGE):
        module = f"{package.replace('/', '.')}.fleeing"
        with (tmp_path / package / "__init__.py").open("a") as file:
            file.write(f"from {module} import {entry.rstrip('()')}\n{registry} += ({entry},)\n")
    (tmp_path / "test_flee.py").write_text(USE_THE_NEW_COMMAND, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-o", "asyncio_mode=auto", "test_flee.py"]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert played.returncode == 0, played.stdout + played.stderr


def hooks_of(*classes):
    return {name for one in classes for name in vars(one) if not name.startswith("_")}


def test_every_hook_of_the_contract_is_documented():
    named = {*re.findall(r"`(\w+)`", PAGE), *re.findall(r"def (\w+)", PAGE)}
    assert hooks_of(System, Feature, Listener) - named == set()


def test_every_hook_of_the_contract_is_used():
    systems = {base for preset in PRESETS.values() for base in preset.system.__mro__}
    assert hooks_of(System) - hooks_of(*systems - {System}) == set()
    assert hooks_of(Feature, Listener) - hooks_of(*map(type, FEATURES)) == set()


def test_nothing_outside_the_systems_names_one_or_its_traits_or_verbs():
    words = set(PRESETS) - {DEFAULT_PRESET}
    for preset in PRESETS.values():
        words |= {one.key for one in (*preset.system.traits, *preset.system.verbs)}
    words -= {verb.key for verb in SHARED_VERBS} | set(Phase)
    shared = "".join(p.read_text() for p in (ROOT / "bot/engine/mechanics").rglob("*.py"))
    words -= set(re.findall(r'(?:Verb|Trait)\(\s*"([\w-]+)"', shared))
    released = {
        "bot/store/upgraders.py": words,
        "bot/engine/views/export.py": {"health"},
        "cogs/commands/corrections.py": {"cards", "health", "willpower"},
        "cogs/commands/turns.py": {"interrupt", "interrupts", "declare", "cost"},
        "bot/engine/mechanics/slots.py": {"proportional"},  # A value of the rule.
        "bot/engine/mechanics/house_rules/phases.py": {"slow"},  # The name of a phase.
        # Words in the grammar of stats.
        **dict.fromkeys(
            (
                f"bot/engine/features/stats/{name}.py"
                for name in ("attack_line", "grammar", "showing", "words")
            ),
            frozenset({"pool", "dodge"}),
        ),
        "bot/cli.py": {"split"},  # The command that splits a database.
        "bot/engine/features/rolls/labels.py": {"dodge", "willpower"},  # Words in a label.
    }
    core = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
    for path in (*core, *ROOT.glob("tests/engine/invariants/*.py")):
        if "systems" not in path.parts:
            named = words & set(re.findall(r'"([\w-]+)"', path.read_text()))
            assert named <= released.get(path.relative_to(ROOT).as_posix(), set()), path


PLAY_WITHOUT_FEATURES = """
from bot.client import create_bot
from bot.engine.model import actions
from bot.engine.model.party import NO_PARTY
from bot.engine.play.apply import apply
from bot.engine.views.board import view_of
from random import Random

encounter, party = None, NO_PARTY
steps = actions.Start(fight=1), actions.Add(names="Orc, Imp"), actions.Join(), actions.Next()
for action in steps:
    outcome = apply(encounter, action, actions.Actor(1, "GM"), Random(), party)
    encounter, party = outcome.encounter, outcome.party
print(view_of(encounter).prompt.title)
"""


def test_the_core_runs_with_every_feature_deleted(tmp_path):
    for package in ("bot", "cogs"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for folder, empty_list in (
        ("bot/engine/features", "FEATURES = ()"),
        ("cogs/features", "FEATURE_COGS = ()\nclass FeatureCommands: ..."),
    ):
        shutil.rmtree(tmp_path / folder)
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "__init__.py").write_text(empty_list)
    command = [sys.executable, "-c", PLAY_WITHOUT_FEATURES]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (played.stdout.endswith(" to act\n"), played.returncode) == (True, 0), played.stderr


def test_systems_read_only_those_who_have_a_place():
    everyone = re.compile(r"\bfight\.(?:roster|up|ready|out|floor|sides|acting)\b")
    paths = [*ROOT.glob("bot/engine/systems/**/*.py"), *ROOT.glob("bot/engine/mechanics/**/*.py")]
    assert [path.name for path in paths if everyone.search(path.read_text())] == []
