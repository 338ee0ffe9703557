"""`order=high` and `order=low`: totals alone give the order."""

from bot.engine.base.words import tr_later
from bot.engine.contract.step import Step
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.source import Standing, greatest_first
from bot.engine.model.fight import Fight

# A rule that a direction clashes with: its name, the values that clash, and the reason.
OtherRule = tuple[str, tuple[str, ...], str]


class Direction:
    """The highest total goes first. Any other value of the rule `order` is a subclass."""

    name = "high"
    title = tr_later("Highest first")  # The heading of the list on the board.
    help = tr_later("The highest goes first.")
    clashes: tuple[OtherRule, ...] = ()
    goes_by_seat = False  # If so, totals only say who opens, and the monsters roll as one.

    def oriented(self, standings: dict[int, Standing]) -> dict[int, Standing]:
        """The sort keys by id, changed so that the greatest is first to act."""
        return standings

    def order(self, fight: Fight, standings: dict[int, Standing], opener: int | None) -> list[int]:
        """The ids, first to act first. `opener` is the id that the method `opener` gave."""
        return greatest_first(standings)

    def opener(self, step: Step, order: Order, current: int | None) -> int | None:
        """The id of whoever starts the round, or None if no seats count. Asked at every step."""
        return None

    def next_opener(self, fight: Fight, last: int | None) -> int | None:
        """The id of whoever starts a new round, given who started the last. None after a reroll."""
        return last


class LowestFirst(Direction):
    name = "low"
    title = tr_later("Lowest first")
    help = tr_later("The lowest goes first.")

    def oriented(self, standings: dict[int, Standing]) -> dict[int, Standing]:
        return {
            who: (-total, tiebreak, claim, -bonus, *rest)
            for who, (total, tiebreak, claim, bonus, *rest) in standings.items()
        }
