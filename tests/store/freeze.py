"""Freeze the stored format: `python -m tests.store.freeze`. Run once for each released format."""

import asyncio
import json
import random
from pathlib import Path

from bot.engine.features.attacks import MakeAttack
from bot.engine.features.counters import Count
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.features.notes import SetNote
from bot.engine.features.stats import SetStats
from bot.engine.model import actions
from bot.engine.model.drafts import Monster, PreparedList
from bot.engine.systems import PRESETS
from bot.engine.views.export import export_of
from bot.store import codec
from bot.store.records import Place
from bot.ui.delivery.drawing import draw
from tests.kit.components import BUTTON, of_type
from tests.kit.lists import accepted
from tests.kit.table import ARIA, BORIN, CASS, GM, edit_of
from tests.store.test_store import serving

RELEASED = Path(__file__).with_name("released")
# Between them, these hold the state of every house rule.
RECIPES = (
    "classic ties=together blocks=on shift=fight cut_in=react phases=fast,slow",
    "classic order=clockwise modifier=ask",
    "Swords & Wizardry",
    "Star Trek Adventures",
    "Bolt Action",
    "Hackmaster",
    "classic order=rotate ties=monsters",
    "Old-School Essentials side_bonus=best",
)
CAMPAIGN = Place(100, 1)
ARIAS_STATS = (
    "AC 4 [15]; vampire, armor 1, dodge 5, soak 3/1/0; saves Dex +2; resists fire 5; "
    "Sword x2: +7, 1d8+4 slashing + 1d6 fire, magical; Cure: heal 1d8; Hide: roll d20+5; "
    "Hold: save Wis 15, note Held, 10 rounds, concentration; Both: Sword + Cure"
)
OGRE = "Ogre\nLarge giant\nArmor Class 11\nHit Points 59 (7d10 + 21)\nSpeed 40 ft."


def opening(system):
    """A fight with notes, traits, hit points, a group, secrets and a remembered party."""
    yield GM, actions.Start(fight=1, system=system)
    yield ARIA, actions.Join(bonus="4", for_features={"hp": "9/12"})
    yield BORIN, actions.Join(bonus="6")
    yield CASS, actions.Join(bonus="1")
    yield GM, edit_of("Cass", willpower=7, cards=3)
    yield GM, actions.Remove(who="Cass")
    yield GM, actions.SetRule(rule="remind", value="24")
    yield GM, actions.End()
    yield GM, actions.Start(fight=2, name="Frozen")
    yield GM, actions.Add(names="Orc x3 +4 hp 15 (group, AC 13), Lair, Rat")
    yield GM, actions.Add(names="Boss +50 (legendary 2)", turns=2)
    yield GM, actions.Add(names="Spy", hidden=True)
    yield GM, edit_of("Spy", health="mauled", willpower=2, cards=2, fixed=3)
    yield GM, SetNote(who="Spy", text="Invisible", rounds=3)
    yield GM, SetNote(who="Aria", text="Blessed", rounds=2)
    yield ARIA, SetNote(who="Orc 2", text="Marked", until="turn-end", of="Aria", rounds=2)
    yield ARIA, ChangeHp(who="Orc 2", change="-6")
    yield GM, edit_of("Borin", health="hurt", willpower=4, cards=2, stand_in=ARIA.id)
    yield GM, edit_of("Lair", fixed=20)
    yield ARIA, Count(who="Aria", name="Ki", change="3/5", refill="short-rest")
    yield GM, Count(who="Boss", name="Breath", change="0/1", refill="recharge 5")
    yield BORIN, SetNote(who="Orc 1", text="Held", concentration="Borin")
    yield ARIA, SetStats(stats=ARIAS_STATS)
    yield (
        GM,
        SetStats(
            who="Boss", stats="morale 9; Flask: save Dex 12 half, 2 fire; Bite: pool 9, 1 lethal"
        ),
    )
    name = "Bite" if system in ("interrupts", "declare") else "Flask"
    answers = {"way": "d20", "now": "yes"}
    yield GM, MakeAttack(who="Boss", name=name, target="Orc 3", choices=answers)


def mid_turn(system):
    """Up to a turn that is taken out of order, after another has been played."""
    yield from opening(system)
    yield GM, actions.Move(verb="deal-one") if system == "cards" else actions.Next()
    if system in ("interrupts", "declare"):
        yield GM, actions.Move(verb="declare", answers={"action": "draw blades"})
    if system in ("cards", "classic"):
        yield GM, actions.Move(verb="hold")
    yield GM, actions.Next()
    yield GM, actions.Remove(who="Rat")
    yield GM, actions.Add(names="Ambusher", hidden=True)
    yield (
        GM,
        actions.Move(verb="interrupt", who="Boss")
        if system == "interrupts"
        else actions.Act(who="Ambusher"),
    )


def campaign():
    """A German party between fights, with a stat block in its last, and steps to undo since."""
    yield GM, actions.UseParty(name="Wardens")
    yield GM, actions.SetRule(rule="language", value="de")
    yield ARIA, actions.JoinParty(bonus="4", for_features={"hp": "9/12"})
    yield GM, actions.Start(fight=1, system="Shadowdark")
    yield ARIA, actions.Join(name="Mule", retainer=True)
    yield (
        GM,
        accepted(OGRE),
    )
    yield ARIA, Count(who="Aria", name="Ki", change="3/5", refill="short-rest")
    yield GM, actions.End()
    yield GM, actions.TakeRest(kind="short")
    yield ARIA, ChangeHp(who="Aria", change="-2")


async def frozen_fight(service, channel_id, system):
    exports = []
    for actor, action in mid_turn(system):
        await service.play(Place(channel_id, 1), actor, action)
        exports.append(export_of(*await service.history(channel_id)))
    board = draw(await service.state(channel_id)).to_components()
    return {
        "channel": channel_id,
        "buttons": {b["label"]: b["custom_id"] for b in of_type(board, BUTTON)},
        "export": exports[-1],
        "exports_after_undo": exports[-2:-6:-1],
    }


async def freeze(path):
    async with serving(path) as service:
        service.dice = random.Random(1)
        systems = enumerate([*PRESETS, *RECIPES], start=1)
        fights = {system: await frozen_fight(service, n, system) for n, system in systems}
        for actor, action in campaign():
            await service.play(CAMPAIGN, actor, action)
        await service.store.prepared.save(1, GM.id, "Crypt", PreparedList("2d4 Ghoul hp 22"))
        await service.store.bestiary.save(1, GM.id, [Monster("classic", "Ogre", OGRE)])
    return fights


if __name__ == "__main__":
    frozen = RELEASED / f"format-{codec.current_format()}.sqlite"
    assert not frozen.exists(), "A released format's fixture never changes"
    frozen.with_suffix(".json").write_text(json.dumps(asyncio.run(freeze(frozen))) + "\n")
    frozen.with_name(f"{frozen.name}.lock").unlink()
