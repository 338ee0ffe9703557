"""How a game settles a blow. Each value of the rule `attacks` is a subclass of `Way`."""

from enum import StrEnum
from typing import ClassVar


class Result(StrEnum):
    """What came of a blow, before any damage is counted."""

    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"

    AVOIDED = "avoided"  # A save so good that it takes no damage at all.
    SAVED = "saved"
    FAILED = "failed"
    FAILED_BADLY = "failed-badly"

    OWED = "owed"  # The target has yet to roll their save or their soak.
    UNDECIDED = "undecided"  # The number to beat is unknown, so the table has to say.


class Way:
    """A d20 against armour class, on which a natural 20 always hits and a natural 1 misses."""

    name: ClassVar[str]  # It is typed and stored.
    games: ClassVar[str]  # Those that it is for, to help a table choose.
    rolls_to_hit: ClassVar[bool] = True
    armour_descends: ClassVar[bool] = False
    has_save_targets: ClassVar[bool] = True  # Whether a save may be a number to reach.
    least_damage: ClassVar[int] = 0  # Of a hit, before defences.
    keeps_highest: ClassVar[bool] = False  # Of several dice, and of several blows on one target.
    has_criticals: ClassVar[bool] = False
    doubles_total: ClassVar[bool] = False  # On a critical hit. Otherwise the dice are rolled twice.

    # Whether hit points are only protection, which any rest restores, even from 0.
    has_hit_protection: ClassVar[bool] = False

    def hit(self, natural: int, total: int, to_beat: int | None) -> Result:
        """`natural` is the d20's own face, and `to_beat` is None for an unknown armour class."""
        if natural == 1:
            return Result.MISS
        if natural == 20:
            return Result.CRITICAL if self.has_criticals else Result.HIT
        if to_beat is None:
            return Result.UNDECIDED
        return Result.HIT if total >= to_beat else Result.MISS

    def save(self, natural: int, total: int, to_beat: int) -> Result:
        return Result.SAVED if total >= to_beat else Result.FAILED

    def penalty(self, earlier_attacks: int, *, is_agile: bool) -> int:
        """What is added to hit after this many attacks in the attacker's own turn."""
        return 0

    def half(self, amount: int) -> int:
        return amount // 2
