"""How a trait of a player's character is carried from one fight to the next."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

Traits = Mapping[str, Any]  # A character's traits, by key.


class Returns(Enum):
    """When a character brings a trait to their next fight."""

    ALWAYS = auto()
    WITH_BONUS = auto()  # To a game in which the bonus stands for the same thing.
    WITH_HP = auto()  # Unless the rule `carry` is none.
    WITH_ALL = auto()  # Only if the rule `carry` is all.
    NEVER = auto()


def any_change(old: object, new: object) -> bool:
    return True


def no_change(old: object, new: object) -> bool:
    return False


@dataclass(frozen=True)
class Carrying:
    """All that the party needs to know of a trait, in order to keep it and share it."""

    returns: Returns = Returns.ALWAYS
    # Whether it is part of a character's harm. Hit points, wounds and being down are written to the
    # party, and undone, together.
    is_harm: bool = False
    # Whether this change of value is saved in the party whoever makes it, as damage is. Other
    # changes are saved only from the party's GM or the character's player. None means not set.
    lasts_from_anyone: Callable[[Any, Any], bool] = no_change
    # For a tuple, such as notes: an item's name. Each item is then saved and undone by itself.
    item_name: Callable[[Any], Hashable] | None = None
    # The part that returns even when the whole does not, such as the notes that the GM has kept.
    kept_part: Callable[[Any], Any] | None = None
    # The value as it returns under `carry: none`.
    restored: Callable[[Any], Any] | None = None
    # For a value that holds round numbers: the value with this many added to each.
    with_rounds_added: Callable[[Any, int], Any] | None = None
    # For a value that holds combatants' ids: the value with each id mapped. None drops an id.
    relinked: Callable[[Any, Callable[[int], int | None]], Any] | None = None
    # Merges a change into a second record of the character that has drifted from the first, as a
    # hidden one does. Takes the traits before the change, the second record's, and those after.
    # Without it, the new value is copied.
    combined: Callable[[Traits, Traits, Traits], Any] | None = None

    @property
    def comes_of_play(self) -> bool:
        """Whether the trait is part of what befalls a creature, as wounds and notes are."""
        return self.is_harm or self.lasts_from_anyone is not no_change


FOR_GOOD = Carrying()
FOR_ONE_FIGHT = Carrying(Returns.NEVER)
WITH_THE_BONUS = Carrying(Returns.WITH_BONUS)
AS_HARM = Carrying(Returns.WITH_HP, is_harm=True, lasts_from_anyone=any_change)
