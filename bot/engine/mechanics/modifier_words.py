"""The words in a stat block, such as DEX, that give a d20 game's initiative bonus."""

from bot.engine.base.words import tr_as
from bot.engine.lists import Word

_HIGHEST_SCORE = 45


def _from_dexterity(dexterity: str) -> str | None:
    """A signed modifier as it is, or an ability score as its modifier: 14 gives +2."""
    if not dexterity[0].isdigit():
        return dexterity if dexterity[1:].isdecimal() else None
    is_score = dexterity.isdecimal() and int(dexterity) <= _HIGHEST_SCORE
    return f"{(int(dexterity) - 10) // 2:+}" if is_score else None


def _as_given(modifier: str) -> str | None:
    return modifier if not modifier[0].isdigit() and modifier[1:].isdecimal() else None


def dexterity_labels() -> str:
    # Translators: Labels in a stat block.
    return tr_as("typed", "DEX, dexterity")


MODIFIER_WORDS = (
    # Pathfinder rolls Perception, which has a line of its own before the abilities.
    Word("^perception", "bonus", signed=True, implies=_as_given),
    Word("(?-i:DEX)", "bonus", signed=True, trails=True, implies=_from_dexterity),
    Word("dex(?:terity)?", "bonus", implies=_from_dexterity, own=dexterity_labels),
)
