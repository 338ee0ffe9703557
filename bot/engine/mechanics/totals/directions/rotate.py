"""`order=rotate`: play passes round the table, and each round opens one seat further on."""

from bot.engine.base.words import tr_later
from bot.engine.contract.step import Step
from bot.engine.mechanics.totals.directions.clockwise import Clockwise, in_seat_order, seat_of
from bot.engine.mechanics.totals.order import Order
from bot.engine.model.fight import Fight

_ROLLED_ONCE = tr_later("After the first round, seats say who opens and dice do not.")


class Rotate(Clockwise):
    name = "rotate"
    help = tr_later(
        "The highest opens the fight, and play passes round the table in the order of joining, "
        "with the GM's monsters in the last seat. Each round opens one seat further on."
    )
    clashes = (
        *Clockwise.clashes,
        ("reroll", ("round",), _ROLLED_ONCE),
        ("modifier", ("ask",), _ROLLED_ONCE),
    )

    def opener(self, step: Step, order: Order, current: int | None) -> int | None:
        """After the first round, a corrected total no longer changes who opens."""
        if step.fight.round > 1 and current in order.standings(step.fight):
            return current
        return super().opener(step, order, current)

    def next_opener(self, fight: Fight, last: int | None) -> int | None:
        """The next seat with someone up, counted from the last opener's even if they are gone."""
        seated = in_seat_order(fight.placed.up)
        opened = next((c for c in fight.known if c.id == last), None)
        if opened is None or not seated:
            return last
        return next((c for c in seated if seat_of(c) > seat_of(opened)), seated[0]).id
