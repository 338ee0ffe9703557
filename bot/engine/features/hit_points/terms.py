"""What a list may say of how hard a monster is to kill, besides its hit points."""

import re

from bot.engine.base.words import tr, tr_as
from bot.engine.features.hit_points.armour import ARMOUR_CLASS
from bot.engine.lists import Term, Word


def _from_hit_dice(dice: str) -> str | None:
    """Turn hit dice such as `2+1*` into a formula: d8s unless it names a die. Stars are ignored."""
    if dice in ("½", "1/2"):
        return "1d4"
    found = re.fullmatch(r"([1-9]\d?)(d(?:[468]|1[02]|20))?\**( ?[-+–−] ?\d{1,3})?\**", dice)
    return found and f"{found[1]}{found[2] or 'd8'}{found[3] or ''}"


def _shown(number: str) -> str:
    return tr("AC {number}", number=number)


def _hit_dice() -> str:
    # Translators: Labels in a stat block.
    return tr_as("typed", "HD, hit dice")


def _armour_class() -> str:
    # Translators: Labels in a stat block.
    return tr_as("typed", "AC, armor class")


TERMS: tuple[Term, ...] = (
    Word("hd", "hp", signed=True, trails=True, implies=_from_hit_dice),
    Word("hit dice", "hp", implies=_from_hit_dice, own=_hit_dice),
    Word("ac", ARMOUR_CLASS.key, signed=True, trails=True, implies=_shown),
    Word("armou?r class", ARMOUR_CLASS.key, signed=True, implies=_shown, own=_armour_class),
)
