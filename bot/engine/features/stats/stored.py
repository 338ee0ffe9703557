"""What a combatant's stats are, and the traits that hold them. A monster's are the GM's secret."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from bot.engine.base.text import fold, unaccented
from bot.engine.base.typed import own_words
from bot.engine.base.words import tr_as
from bot.engine.contract.carrying import Carrying
from bot.engine.contract.traits import Trait
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.dice.pools import USUAL_DIFFICULTY
from bot.engine.features.hit_points import WOUNDS, Damage
from bot.engine.model.fight import Combatant

MAX_ATTACKS = 25
MAX_TIMES = 10
MAX_POOL = 30


class SaveCalled(Struct, frozen=True, omit_defaults=True):
    """The save that an attack calls for."""

    name: str
    dc: int | None = None  # None where each target has a number of their own to reach.
    half: bool = False  # A save then halves the damage. Otherwise it avoids it all.


class Attack(Struct, frozen=True, omit_defaults=True):
    """One named line of someone's stats: a weapon, a spell, a cure or a roll."""

    name: str
    times: int = 1

    # At most one of these says how it is settled. With none, it always hits.
    to_hit: Bonus | None = None
    save: SaveCalled | None = None
    pool: int = 0
    heal: Formula | None = None
    roll: str = ""  # A roll with no target, as `/roll` takes it.
    routine: tuple[str, ...] = ()  # The names of other attacks, which are made together.

    damage: tuple[Damage, ...] = ()  # With a pool, its one amount is a pool too.
    difficulty: int = USUAL_DIFFICULTY
    magical: bool = False
    agile: bool = False
    uses: str = ""  # The name of a counter.
    note: str = ""
    rounds: int | None = None
    concentration: bool = False


class Save(Struct, frozen=True, omit_defaults=True):
    """One of a combatant's own saves."""

    name: str
    number: int
    is_target: bool = False  # The d20 has to reach it. Otherwise it is a bonus.


class Soak(NamedTuple):
    bashing: int
    lethal: int | None = None  # With None here, their nature says what the one number covers.
    aggravated: int | None = None


@lru_cache(maxsize=1024)
def name_in(line: str) -> str:
    """The name of the attack that a stored line is for, folded."""
    return fold(re.sub(r" x\d+$", "", line.partition(":")[0]))


# Each is a line of the grammar in English, which `known_attacks.py` reads when it is needed. Every
# press saves them all, and as structs they take four times the room.
ATTACKS: Trait[tuple[str, ...]] = Trait(
    "attacks",
    "",
    (),
    None,
    personal=True,
    shape=tuple[str, ...],
    carrying=Carrying(item_name=name_in),
)
SAVES: Trait[tuple[Save, ...]] = Trait("saves", "", (), None, personal=True, shape=tuple[Save, ...])
MORALE_SCORE: Trait[int | None] = Trait("morale", "", None, None, personal=True)
ARMOR: Trait[int | None] = Trait("armor", "", None, None, personal=True)
DODGE_POOL: Trait[int | None] = Trait("dodge-pool", "", None, None, personal=True)
SOAK: Trait[Soak | None] = Trait("soak", "", None, None, personal=True, shape=Soak)
MORTAL, VAMPIRE, WEREWOLF = NATURES = "mortal", "vampire", "werewolf"
NATURE: Trait[str] = Trait("nature", "", MORTAL, None, personal=True)


# The old school's five saves by their initials, and the dangers that come under another's name.
_OLD_SAVES = {"d": "death", "w": "wands", "p": "paralysis", "b": "breath", "s": "spells"}
_COMES_UNDER = {"poison": "death", "petrif": "paralysis", "dragon": "breath", "rod": "spells"}


def save_named(combatant: Combatant, name: str) -> Save | None:
    """`Dex` and `Dexterity` are one save. `Poison` is `Death`, if it has no number of its own."""
    called = _in_english(name)
    broader = [save for danger, save in _COMES_UNDER.items() if called.startswith(danger)]
    for wanted in (called, *broader):
        for save in SAVES.of(combatant):
            if wanted.startswith(theirs := _in_english(save.name)) or theirs.startswith(wanted):
                return save
    return None


def _in_english(save: str) -> str:
    """An English stat block's `Dex` has to find a player's own word for it."""
    # Translators: The six abilities, in this order, by the three letters that each starts with.
    own = own_words(tr_as("typed", "Str, Dex, Con, Int, Wis, Cha"))
    english = dict(
        zip(map(unaccented, own), ("str", "dex", "con", "int", "wis", "cha"), strict=False)
    )
    typed = unaccented(save)
    return english.get(typed[:3]) or _OLD_SAVES.get(typed, typed)


def soak_against(combatant: Combatant, kind: str) -> int | None:
    """Their soak pool against this kind of wound, or None if they have none written."""
    if (soak := SOAK.of(combatant)) is None:
        return None
    place = WOUNDS.index(kind)
    if soak.lethal is not None:
        return soak[place]
    return soak.bashing if place <= NATURES.index(NATURE.of(combatant)) else 0
