"""Where an order gets its totals from: dice, fixed scores or cards."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.model.fight import Combatant, Fight

if TYPE_CHECKING:
    from bot.engine.mechanics.totals.order import Order

# A combatant's sort key, greatest first: their total, their tiebreak, whether they are favoured in
# a tie (a lair is not), their bonus, and then any roll-offs.
Standing = tuple[float, ...]


def greatest_first(standings: dict[int, Standing]) -> list[int]:
    """The ids in order. Of two with equal standings, the earlier arrival is first."""
    return sorted(sorted(standings), key=standings.__getitem__, reverse=True)


class HoldsPlaces(Protocol):
    """A part of an order that stores something for each combatant, such as a total."""

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        """Give one who leaves a group what the group has."""


class Totals(Struct, omit_defaults=True):
    """The base of every source of totals. By itself it gives none, and needs nothing rolled."""

    def standings(self, fight: Fight) -> dict[int, Standing]:
        """The sort key of everyone who has a total, by id. The caller may change the result."""
        return {}

    def score(self, combatant: Combatant) -> float | None:
        return None

    def working(self, combatant: Combatant) -> object:
        """How the score came about, such as `12+3`, to be made into text if it is shown."""
        return ""

    def roll_offs(self, combatant: Combatant) -> int:
        """How many numbers at the end of this combatant's sort key are roll-offs."""
        return 0

    def settle(self, step: Step, order: "Order") -> bool:
        """Give every newcomer a total, and return whether the order is now known."""
        return True

    def rules_changed(self, step: Step, names: Collection[str]) -> bool:
        """Forget the totals if these rules change what is rolled, and return whether they do."""
        return False

    def open_round(self, step: Step) -> bool:
        """Forget the totals if each round has its own, and return whether it does."""
        return False

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        pass

    def joined(self, step: Step, combatant: Combatant) -> None:
        """Ask a player who has just joined for whatever their total needs."""

    def roll(self, step: Step, request: RollRequest, order: "Order") -> None:
        raise NotImplementedError

    def unrolled(self, fight: Fight) -> list[Combatant]:
        return []

    def has_rolled(self) -> bool:
        return False

    def what_is_rolled(self, fight: Fight) -> str:
        return ""
