"""Armour class, which a game may count upwards or, as the oldest do, downwards."""

import re
from typing import Self

from msgspec import Struct

from bot.engine.base.text import plain_signs
from bot.engine.base.words import tr
from bot.engine.contract.traits import Trait

_ARMOUR_CLASS = re.compile(r"([-+]?\d{1,3})(?![\dd])(?: ?\[\+?(\d{1,3})\])?")
_HIGHEST_DESCENDING = 11
TO_ASCENDING = 19  # A descending class and its ascending twin add up to this.


class ArmourClass(Struct, frozen=True, omit_defaults=True):
    number: int  # Ascending or descending as the game has it. Descending if both are given.
    ascending: int | None = None  # From a block that gives both, as in `6 [13]`.

    @classmethod
    def find(cls, text: str) -> Self | None:
        """The first armour class in the text, if it has one."""
        if (found := _ARMOUR_CLASS.search(plain_signs(text))) is None:
            return None
        first, second = int(found[1]), found[2] and int(found[2])
        if not isinstance(second, int):
            return cls(first)
        return cls(second, first) if first > _HIGHEST_DESCENDING else cls(first, second)

    def to_beat(self, *, descends: bool) -> int:
        """The least total that hits."""
        if self.ascending is not None:
            return self.ascending
        return TO_ASCENDING - self.number if descends else self.number

    @property
    def numbers(self) -> str:
        return str(self.number) if self.ascending is None else f"{self.number} [{self.ascending}]"

    def __str__(self) -> str:
        return tr("AC {number}", number=self.numbers)


# A monster's armour class is shown only to the GM, like its hit points.
ARMOUR_CLASS: Trait[ArmourClass | None] = Trait(
    "armour-class", "", None, None, personal=True, shape=ArmourClass
)
