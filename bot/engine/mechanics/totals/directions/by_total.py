"""`order=high` and `order=low`: totals alone give the order."""

from bot.engine.base.words import tr_later
from bot.engine.contract.step import Step
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.source import Standing, greatest_first
from bot.engine.model.fight import Fight

OtherRule = tuple[str, tuple[str, ...], str]  # Its name, some of its values, and why they clash.


class Direction:
    """The highest total goes first. Any other value of the rule `order` is a subclass."""

    name = "high"
    title = tr_later("Highest first")  # Over the list on the board.
    help = tr_later("The highest goes first.")
    clashes: tuple[OtherRule, ...] = ()
    goes_by_seat = False  # Then a total only says who opens, and the monsters roll as one.

    def turned(self, standings: dict[int, Standing]) -> dict[int, Standing]:
        """The standings, changed so that the greatest is first to act."""
        return standings

    def order(self, fight: Fight, standings: dict[int, Standing], opener: int | None) -> list[int]:
        return greatest_first(standings)

    def opener(self, step: Step, order: Order, current: int | None) -> int | None:
        """From whose seat play starts, after this step."""
        return None

    def next_opener(self, fight: Fight, last: int | None) -> int | None:
        """From whose seat play starts, as a new round opens with the same totals."""
        return last


class LowestFirst(Direction):
    name = "low"
    title = tr_later("Lowest first")
    help = tr_later("The lowest goes first.")

    def turned(self, standings: dict[int, Standing]) -> dict[int, Standing]:
        return {
            who: (-total, tiebreak, claim, -bonus, *rest)
            for who, (total, tiebreak, claim, bonus, *rest) in standings.items()
        }
