"""The rule `shift`: moving a total up or down in play."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_TOTAL, parse_number, within
from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.questions import Field
from bot.engine.contract.rows import Row
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.formula import MAX_BONUS, two_decimals
from bot.engine.mechanics.totals.order import Reordering
from bot.engine.mechanics.totals.source import Standing
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about

if TYPE_CHECKING:
    from bot.engine.mechanics.totals.house_ruled import HouseRuledOrder

SHIFT = Rule(
    "shift",
    tr_later("How long a moved total lasts"),
    "off",
    ("off", "round", "fight"),
    waits=True,
    help={
        "round": tr_later("**Shift** moves a total up or down, for that one's next turn."),
        "fight": tr_later(
            "**Shift** moves a total up or down, and it stays there. A held turn keeps its new "
            "place too."
        ),
    },
)
SHIFT_TOTAL = Verb(
    "shift",
    tr_later("Shift"),
    stale=tr_later("That round is over."),
    question=tr_later("Whose total moves?"),
    begins=False,
)


class Shifted(Struct, omit_defaults=True):
    """How far one total has been moved."""

    # `int | float`, as a plain `float` would read a stored 3 back as 3.0.
    lasting: int | float = 0  # Counts until the order is rolled again.
    for_turns: dict[int, int | float] = {}  # Shifts that end with a turn, by that turn's number.

    @property
    def by(self) -> float:
        return two_decimals(self.lasting + sum(self.for_turns.values()))

    def add(self, fight: Fight, turn: int, by: float) -> None:
        if SHIFT.of(fight) == "fight":
            self.lasting += by
        else:
            self.for_turns[turn] = self.for_turns.get(turn, 0) + by

    def turns_over(self, fight: Fight, combatant: Combatant) -> list[int]:
        """The numbers of the turns in `for_turns` that this combatant has finished."""
        under_way = fight.has_open_turn(combatant) or combatant.mid_turn
        return [turn for turn in self.for_turns if turn <= combatant.turns_begun - under_way]


def read_shift(typed: str) -> int:
    if by := parse_number(typed, -MAX_BONUS, MAX_BONUS, tr("A shift")):
        return by
    raise Refusal(tr("A shift of 0 moves nobody. Give a number like -3 or 2."))


class Shifts(Struct, omit_defaults=True):
    """How far each combatant's total has been moved."""

    of: dict[int, Shifted] = {}  # By combatant id.
    still_late: list[int] = []  # Late arrivals, to whom no shift gives the turn that they missed.

    def by(self, who: int) -> float:
        return self.of[who].by if who in self.of else 0

    def applied_to(self, standings: dict[int, Standing]) -> dict[int, Standing]:
        for who in self.of.keys() & standings.keys():
            total, *rest = standings[who]
            standings[who] = (two_decimals(total + self.of[who].by), *rest)
        return standings

    def end_lasting(self) -> None:
        for shifted in self.of.values():
            shifted.lasting = 0

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.still_late:
            self.still_late.append(leaver.id)
        if shifted := self.of.get(group.id):
            self.of[leaver.id] = Shifted(shifted.lasting, {**shifted.for_turns})

    def offers(self, fight: Fight, order: "HouseRuledOrder") -> list[Offer]:
        if not SHIFT.is_on(fight) or fight.phase is not Phase.ACTING:
            return []

        def ask(step: Step, combatant: Combatant) -> None:
            box = Field("shift", tr("By how much"), tr("It is added to the total."), example="-3")
            answers = step.ask(tr("Shift: {name}", name=combatant.name), [box])
            self._shift(step, order, combatant, read_shift(answers.get("shift", "")))

        return [Offer(SHIFT_TOTAL, fight.round, fight.placed.up, ask, costly=True)]

    def end_spent(self, fight: Fight, order: "HouseRuledOrder") -> None:
        """End the shifts that were for a turn which is over."""
        for combatant in filter(None, map(fight.find, [*self.of])):
            shifted = self.of[combatant.id]
            for turn in shifted.turns_over(fight, combatant):
                self._will_shift(fight, order, combatant)
                del shifted.for_turns[turn]
            if not (shifted.lasting or shifted.for_turns):
                del self.of[combatant.id]

    def shift_typed(self, step: Step, order: "HouseRuledOrder", request: RollRequest) -> None:
        """Carry out `/init roll shift:`."""
        by = read_shift(str(request.shift))
        if not request.combatants:
            raise Refusal(tr("Say whose total moves."))
        whose = request.combatants
        if not request.named:
            whose = [step.one_of(whose, tr(SHIFT_TOTAL.question))]
        for combatant in whose:
            self._shift(step, order, combatant, by)

    def _shift(self, step: Step, order: "HouseRuledOrder", combatant: Combatant, by: int) -> None:
        fight = step.fight
        if (was := order.score(combatant)) is None:
            raise Refusal(
                tr_about(combatant, "{name} has no total yet.", "{name} have no total yet.")
            )
        within(int(was + by), -MAX_TOTAL, MAX_TOTAL, tr("A total"))
        if not fight.played and order.has_only_called(fight):
            # The round's first call is made again, so a turn that was only called is still to come.
            turns.note_new_place(step)
            turn = combatant.turns_begun + (fight.turn_of(combatant) is None)
        else:
            turn = _next_turn(fight, order, combatant)
        self._move_total(fight, order, combatant, by, turn)
        step.tell(
            tr_about(
                combatant,
                "{name} shifts from {was} to {total}.",
                "{name} shift from {was} to {total}.",
                was=was,
                total=two_decimals(was + by),
            )
        )

    def _move_total(
        self, fight: Fight, order: "HouseRuledOrder", combatant: Combatant, by: float, turn: int
    ) -> None:
        self._will_shift(fight, order, combatant)
        order.reorderings = [
            one for one in order.reorderings if combatant.id not in (one.who, one.other)
        ]
        self.of.setdefault(combatant.id, Shifted()).add(fight, turn, by)

    def _will_shift(self, fight: Fight, order: "HouseRuledOrder", combatant: Combatant) -> None:
        """Prepare to move a total, so that the move gives nobody a turn that has passed."""
        self.still_late = [c.id for c in fight.placed.roster if c.late]
        order.leave_place(fight, combatant)

    def keep_new_place(
        self, step: Step, order: "HouseRuledOrder", holder: Combatant, before: Combatant | None
    ) -> None:
        """Under `shift=fight`, move a holder to where they take their turn: `before`, or last."""
        fight = step.fight
        if SHIFT.of(fight) != "fight":
            return
        others = order.in_order(fight, (c for c in fight.placed.up if c is not holder))
        if (other := before or next(reversed(others), None)) is None:
            return
        total, theirs = order.score(holder), order.score(other)
        if total is not None and theirs is not None:
            self._move_total(fight, order, holder, theirs - total, holder.turns_begun)
            order.reorderings.append(Reordering(holder.id, other.id, after=before is None))

    def annotate(self, rows: Iterable[Row]) -> None:
        for row in rows if self.of else ():
            if (by := self.by(row.who)) and isinstance(row.score, int | float):
                row.tags.append(tr("shifted {by}", by=f"{by:+}"))


def _next_turn(fight: Fight, order: "HouseRuledOrder", combatant: Combatant) -> int:
    """The number of this combatant's next turn. One in an open shared slot counts as begun."""
    is_called = order.is_called_in_slot(fight, combatant) and not combatant.mid_turn
    return combatant.turns_begun + is_called + 1
