"""How a trait of a player's character is carried from one fight to the next."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

Traits = Mapping[str, Any]  # A character's, by key.


class Returns(Enum):
    """When a character brings a trait to their next fight."""

    ALWAYS = auto()
    WITH_BONUS = auto()  # To a game in which the bonus stands for the same thing.
    WITH_HP = auto()  # Unless the rule `carry` is none.
    WITH_ALL = auto()  # Only if the rule `carry` is all.
    NEVER = auto()


@dataclass(frozen=True)
class Carrying:
    """All that the party needs to know of a trait, in order to keep it and share it."""

    returns: Returns = Returns.ALWAYS
    # Hit points, wounds and being down are one value, which is written and undone as a whole.
    is_harm: bool = False
    # Whether a change from one value to another lasts whoever makes it, as hurting and spending do.
    # Any other lasts only from the party's GM or the character's player. None stands for not set.
    lasts_from_anyone: Callable[[Any, Any], bool] = lambda old, new: False
    # For a tuple, the name of an item. Each item is then a value of its own.
    item_name: Callable[[Any], Hashable] | None = None
    # The part that returns even when the whole does not, such as the notes that the GM has kept.
    kept_part: Callable[[Any], Any] | None = None
    # The value as it returns under `carry: none`.
    restored: Callable[[Any], Any] | None = None
    # For a value that holds round numbers: the same, with this many added to each.
    with_rounds_added: Callable[[Any, int], Any] | None = None
    # For a value that holds combatants' ids: the same, with each exchanged, or dropped for None.
    relinked: Callable[[Any, Callable[[int], int | None]], Any] | None = None
    # For two records of a character that have drifted apart, as when one is hidden: the value for
    # the first once the second has changed. It is given the second's traits before, the first's,
    # and the second's after. Otherwise the second's new value is copied.
    combined: Callable[[Traits, Traits, Traits], Any] | None = None


def any_change(old: object, new: object) -> bool:
    return True


FOR_GOOD = Carrying()
FOR_ONE_FIGHT = Carrying(Returns.NEVER)
WITH_THE_BONUS = Carrying(Returns.WITH_BONUS)
AS_HARM = Carrying(Returns.WITH_HP, is_harm=True, lasts_from_anyone=any_change)
