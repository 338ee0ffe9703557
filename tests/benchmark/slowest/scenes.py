"""The fights in which interactions are tried, played through the real service into a database."""

import random
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from bot.engine.base.text import MAX_COMBATANTS, MAX_NAME, MAX_TEXT
from bot.engine.features.attacks import MakeAttack
from bot.engine.features.counters import Count
from bot.engine.features.counters.stored import MAX_COUNTERS
from bot.engine.features.hit_points import ChangeHp
from bot.engine.features.notes import SetNote
from bot.engine.features.notes.command import MAX_NOTES
from bot.engine.features.rolls import RollDice
from bot.engine.features.stats import SetStats
from bot.engine.model import actions
from bot.engine.model.drafts import Monster, PreparedList
from bot.engine.play.party.membership import MAX_CHARACTERS
from bot.engine.play.prepared.preview import ACCEPT, Preview, answered
from bot.engine.systems import DEFAULT_PRESET
from bot.service import Service
from bot.store.prepared import MAX_PREPARED
from bot.store.records import Place
from bot.store.store import Store
from tests.benchmark.slowest.inputs import LONG_LIST, MANY_ATTACKS, PREPARED, STAT_BLOCK, STATS
from tests.benchmark.slowest.rows import connect, copy_server, lengthen_log
from tests.kit.table import ARIA, BORIN, GM

LANGUAGES = ("en", "de")
ORDINARY_LOG, LONG_LOG = 300, 5000  # In lines.
EVERYONE = "Players, Monsters"

_BARE_IN_A_THREAD = {"in_new_thread": True, "takes_options": False, "takes_fillers": False}
_SYLLABLES = ["".join(pair) for pair in product("bdgkmrz", "aëiou")]


@dataclass(frozen=True)
class Scene:
    name: str
    template: int  # The id of its server and its channel, in the database of templates.
    is_large: bool = False
    language: str = "en"
    takes_options: bool = True  # Whether commands are also tried with each option.
    takes_fillers: bool = False  # Whether hostile text is typed, besides ordinary values.
    in_new_thread: bool = False
    encounter: object = None  # In place of the template's.


def _long_names(count, first):
    """No two are alike, so no lines merge, and an accent makes each the most work to compare."""
    words = [f"{one}{two}".title() for one, two in product(_SYLLABLES, repeat=2)]
    return [word.ljust(MAX_NAME - 3, "é") for word in words[first : first + count]]


def _added(names, **options):
    """In lists short enough for one command."""
    for start in range(0, len(names), 50):
        listed = (f"{name} +{len(name) % 4} hp 90" for name in names[start : start + 50])
        yield actions.Add(names=", ".join(listed), **options)


def _common_cast():
    """Nine who are in every fight, with enough on them that every feature has its buttons."""
    yield actions.Join(name="Aria", bonus="3", for_features={"hp": "30"}), ARIA
    yield actions.Add(names="Borin +1 hp 30, Cass hp 30", player=ARIA.id)
    yield actions.Add(names="Goblin x4 +2 hp 70, Dragon +20 hp 200 legendary 3")
    yield actions.Add(names=f"It waits behind the door.\n{STAT_BLOCK}")
    yield SetNote(who="Aria", text="Bless", concentration="Borin")
    yield SetNote(who="Dragon", text="Bane", concentration="Cass")
    yield SetStats(who=EVERYONE, stats=STATS)
    yield actions.SetRule(rule="attacks", value="d20")
    yield ChangeHp(who="Cass", change="-1")


def _ordinary():
    yield actions.Start(fight=1)
    yield from _common_cast()
    yield actions.Add(names="Lurker hp 9", hidden=True)
    yield Count(who="Aria", name="Ki", change="5/5")
    yield MakeAttack(who="Goblin 1-4", name="Hit", target="Aria")
    yield from [actions.Next()] * 6


def _nearly_full():
    """There is room for one more of everything, so that adding one is not simply refused."""
    yield actions.Start(fight=1, name="é" * MAX_NAME)
    for first in range(MAX_COMBATANTS, MAX_CHARACTERS, MAX_COMBATANTS):
        yield from _added(_long_names(MAX_COMBATANTS, 600 + first), player=BORIN.id)
        yield actions.Remove(who="Players")  # They stay in the party, and among the departed.
    yield from _common_cast()
    yield from _added(_long_names(MAX_COMBATANTS - 10, 100), player=BORIN.id)
    yield from _added(_long_names(MAX_COMBATANTS - 1, 200), hidden=True)
    yield SetStats(who=EVERYONE, stats=f"{STATS}; {MANY_ATTACKS}")
    for number in range(MAX_NOTES - 2):
        yield from _notes_for_everyone(number)
    for number in range(MAX_COUNTERS - 1):
        yield from _counters_for_everyone(number)
    yield from [actions.Next()] * 6
    yield RollDice(dice="20#50d1000")


def _filling_up():
    yield from _added(_long_names(1, 300))
    yield from _added(_long_names(1, 301), hidden=True)
    yield from _notes_for_everyone(MAX_NOTES)
    yield from _counters_for_everyone(MAX_COUNTERS)


def _notes_for_everyone(number):
    text = f"Note {number} ".ljust(MAX_TEXT, "é")
    yield SetNote(who=EVERYONE, text=text, rounds=99)
    yield SetNote(who=EVERYONE, text=text, secret=True)


def _counters_for_everyone(number):
    name = _long_names(1, 400 + number)[0]
    yield Count(who=EVERYONE, name=name, change="99/99", refill="round")


async def build(database):
    """Fill the database with templates, and return the scenes that they are for."""
    async with opened(database) as store:
        return await _build(database, store)


@asynccontextmanager
async def opened(database):
    store = Store(database)
    try:
        await store.open()
        yield store
    finally:
        await store.close()


async def _build(database, store):
    service, scenes = Service(store, random.Random(0), time.time), []

    async def scene(name, steps, after=None, **details):
        template = len(scenes) + 1
        if after is not None:
            with connect(database) as db:
                copy_server(db, "main", after.template, template)
        for step in steps:
            action, actor = step if isinstance(step, tuple) else (step, GM)
            play = partial(service.play, Place(template, template), actor)
            try:
                await play(action)
            except Preview as preview:
                await play(answered(preview.action, ACCEPT))
        made = replace(after or Scene(name, template), name=name, template=template, **details)
        scenes.append(made)
        return made

    ordinary = await scene("ordinary", _ordinary(), takes_fillers=True)
    await store.prepared.save(
        ordinary.template, GM.id, PREPARED, PreparedList(LONG_LIST.replace(", ", "\n"))
    )
    await store.bestiary.save(
        ordinary.template, GM.id, [Monster(DEFAULT_PRESET, "Ogre", STAT_BLOCK)]
    )
    large = await scene("nearly full", _nearly_full(), is_large=True)
    for name in [PREPARED, *_long_names(MAX_PREPARED - 2, 500)]:
        await store.prepared.save(large.template, GM.id, name, PreparedList("Rat"))
    with connect(database) as db:
        lengthen_log(db, ordinary.template, ORDINARY_LOG)
        lengthen_log(db, large.template, LONG_LOG)
    await scene("full", _filling_up(), large, takes_fillers=True)
    ended = await scene("full party, no fight", [actions.End()], large)
    await scene("full party, new thread", [], ended, **_BARE_IN_A_THREAD)
    await scene("new thread", [actions.End()], ordinary, **_BARE_IN_A_THREAD)
    await scene("new server", [], takes_options=False)
    for english, language in product([*scenes], LANGUAGES[1:]):
        is_new = english.name == "new server"  # It has no table, so each person's language counts.
        steps = [] if is_new else [actions.SetRule(rule="language", value=language)]
        await scene(english.name, steps, english, language=language)
    return scenes
