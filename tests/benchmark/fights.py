"""Databases for the benchmark, filled by playing through the real service."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass

from bot.engine.features.attacks import MakeAttack
from bot.engine.features.notes import SetNote
from bot.engine.features.stats import SetStats
from bot.engine.model import actions
from bot.engine.play.catalogue import rules_of
from bot.engine.systems import DEFAULT_PRESET, PRESETS
from bot.service import Service
from bot.store.records import Place
from bot.store.store import Store
from tests.benchmark.slowest.inputs import STATS
from tests.kit.table import GM

GUILD = 1 << 23


@dataclass(frozen=True)
class Setup:
    system: str = DEFAULT_PRESET
    combatants: int = 10
    is_tracked: bool = False  # Whether each has hit points and a note.
    has_attacks: bool = False  # Whether each has three attacks, and has used one.
    turns_played: int = 0
    language: str = "en"

    def actions(self):
        """The GM runs everyone, and may press on. No names are alike, so no lines merge."""
        yield actions.Start(fight=1, system=self.system)
        yield actions.SetRule(rule="language", value=self.language)
        if "reroll" in rules_of(PRESETS[self.system]):
            yield actions.SetRule(rule="reroll", value="never")
        hp = " hp 4d10" if self.is_tracked else ""
        names = [f"Fighter-{number} +{number % 4}{hp}" for number in range(self.combatants)]
        yield actions.Add(names=",".join(names[:4]), side="Players")
        yield actions.Add(names=",".join(names[4:]))
        if self.is_tracked:
            yield SetNote(who="Players, Monsters", text="Poisoned", rounds=999)
        if self.has_attacks:
            yield actions.SetRule(rule="attacks", value="d20")
            yield SetStats(who="Players, Monsters", stats=f"hp 9999; {STATS}")
            for number in range(self.combatants):
                yield MakeAttack(
                    who=f"Fighter-{number}", name="Hit", target=f"Fighter-{number // 2}"
                )
        yield from [actions.Next()] * (1 + self.turns_played)


async def fill(database, fights):
    """`fights` maps a channel's id to its `Setup`."""
    store = Store(database)
    await store.open()
    service = Service(store, random.Random(0), time.time)

    async def play(channel_id, setup):
        for action in setup.actions():
            await service.play(Place(channel_id, GUILD), GM, action)

    await asyncio.gather(*(play(channel_id, fight) for channel_id, fight in fights.items()))
    await store.close()
    # Otherwise the bot would start by posting all their boards.
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(
            """INSERT INTO boards (channel_id, guild_id, fight, drawn, newest_id)
            SELECT channel_id, guild_id, 0, revision, 0 FROM channels"""
        )
