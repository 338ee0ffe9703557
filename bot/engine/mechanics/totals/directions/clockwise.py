"""`order=clockwise`: the highest opens, and play then passes round the table."""

from collections.abc import Iterable

from bot.engine.base.words import tr_later
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.mechanics.totals.directions.by_total import Direction, OtherRule
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.source import Standing
from bot.engine.model.fight import Combatant, Fight

_BY_SEAT = tr_later("Round the table, seats give the order and totals do not.")


class Clockwise(Direction):
    name = "clockwise"
    title = tr_later("Round the table")
    help = tr_later(
        "The highest goes first. Play then passes round the table in the order of joining, "
        "with the GM's monsters in the last seat."
    )
    clashes: tuple[OtherRule, ...] = (
        ("ties", ("together",), _BY_SEAT),
        ("shift", ("round", "fight"), _BY_SEAT),
    )
    goes_by_seat = True

    def order(self, fight: Fight, standings: dict[int, Standing], opener: int | None) -> list[int]:
        if opener is None:
            return super().order(fight, standings, opener)
        seated = in_seat_order(c for c in fight.known if c.id in standings)
        if (first := next((c for c in seated if c.id == opener), None)) is not None:
            seated.sort(key=lambda c: (c is not first, seat_of(c) < seat_of(first)))
        return [c.id for c in seated]

    def opener(self, step: Step, order: Order, current: int | None) -> int | None:
        """The highest total opens. Once the round is under way, whoever opened stays so."""
        standings = order.standings(step.fight)
        if current in standings and not turns.starts_from_the_top(step):
            return current
        return max((c.id for c in step.fight.placed.up), key=standings.__getitem__, default=None)


def seat_of(combatant: Combatant) -> tuple[bool, int]:
    """Players sit in the order of joining. The GM's monsters share the last seat."""
    return (True, 0) if combatant.player is None else (False, combatant.id)


def in_seat_order(combatants: Iterable[Combatant]) -> list[Combatant]:
    return sorted(combatants, key=lambda c: (seat_of(c), c.id))
