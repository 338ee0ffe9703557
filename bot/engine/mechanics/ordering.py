"""An order in which everyone has a place, and further turns come in further passes."""

from abc import abstractmethod
from collections.abc import Callable, Iterable

from msgspec import Struct, field

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.rows import Mark, Row, describe
from bot.engine.contract.step import Step
from bot.engine.mechanics.arrivals import WithArrivals
from bot.engine.mechanics.holding import call_holder, first_holder, not_holding, turns_due
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about

Position = tuple[int, int]  # A pass, and a place in it.


MAX_REORDERINGS = 200


class Reordering(Struct, frozen=True, array_like=True):
    """The GM has put one combatant next to another."""

    who: int
    other: int
    after: bool


class Ordered(WithArrivals):
    passes_done: int = 0
    reached: int | None = None  # Whose place is the furthest called in this pass.
    # The earliest comes first. Clear them when the order is made anew.
    reorderings: list[Reordering] = field(default_factory=list, name="shifts")

    @abstractmethod
    def order(self, fight: Fight) -> list[int]:
        """The ids of those who have a place, first to act first."""

    def open_round(self, step: Step) -> None:
        self.rewind()

    def rewind(self) -> None:
        """No place has passed."""
        self.passes_done, self.reached = 0, None

    def places(self, fight: Fight) -> dict[int, int]:
        order = self.order(fight)
        for one in self.reorderings:
            if one.who in order and one.other in order:
                order.remove(one.who)
                order.insert(order.index(one.other) + one.after, one.who)
        return {who: place for place, who in enumerate(order)}

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        self.require_places(step.fight, combatant, other)
        self.will_change_place(step, combatant)
        self.reorderings.append(Reordering(combatant.id, other.id, after))
        del self.reorderings[:-MAX_REORDERINGS]

    def require_places(self, fight: Fight, *combatants: Combatant) -> None:
        places = self.places(fight)
        for one in combatants:
            if one.id not in places:
                raise Refusal(
                    tr_about(
                        one,
                        "{name} has no place in the order yet.",
                        "{name} have no place in the order yet.",
                    )
                )

    def will_change_place(self, step: Step, combatant: Combatant) -> None:
        """The call is made again if it was theirs, or if the round has only just opened."""
        fight = step.fight
        turns.note_new_place(step)
        if combatant is self.acting(fight):
            turns.call_afresh(step)
        self.leave_place(fight, combatant)

    def leave_place(self, fight: Fight, combatant: Combatant) -> None:
        """How far the round has come must not move with them."""
        if self.reached == combatant.id:
            order = list(self.places(fight))
            self.reached = next(reversed(order[: order.index(combatant.id)]), None)

    def rescored(self, step: Step, combatant: Combatant, was: Combatant) -> None:
        turns.note_new_place(step)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        self.reorderings.append(Reordering(leaver.id, group.id, after=True))

    def in_order(self, fight: Fight, combatants: Iterable[Combatant]) -> list[Combatant]:
        """Those of them who have a place, first to act first."""
        by_id = {c.id: c for c in combatants}
        return [by_id[who] for who in self.places(fight) if who in by_id]

    def _positions(self, fight: Fight) -> tuple[Callable[[Combatant], Position], Position]:
        """Where anyone's next turn falls, and how far the round has come."""
        places = self.places(fight)
        under_way = [*fight.held, *(turn.who for turn in fight.placed.floor)]

        def position(combatant: Combatant) -> Position:
            return combatant.used + under_way.count(combatant.id), places[combatant.id]

        return position, (self.passes_done, places.get(self.reached or 0, -1))

    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        position, now = self._positions(fight)
        for combatant in self.in_order(fight, arrivals):
            combatant.late = not fight.turn_of(combatant) and position(combatant) < now

    def may_call(self, step: Step) -> bool:
        """As `turns.may_call`. A call that is taken back has reached no place."""
        if (may := turns.may_call(step)) and step.fight.placed.floor and step.fight.begun:
            self.reached = None
        return may

    def call_next(self, step: Step, among: Iterable[Combatant]) -> Combatant | None:
        fight = step.fight
        places, held = self.places(fight), fight.held
        first = min(among, key=lambda c: (c.used + held.count(c.id), places[c.id]), default=None)
        if first is not None:
            self.reach(fight, first, places)
        turns.call(step, first)
        if turns.is_in_doubt(step):  # The round may have gone back past a late arrival's place.
            self.note_arrivals(fight)
        return first

    def reach(self, fight: Fight, combatant: Combatant, places: dict[int, int]) -> None:
        """The round has come as far as their next turn."""
        passes = combatant.used + fight.held.count(combatant.id)
        if (passes, places[combatant.id]) > (self.passes_done, places.get(self.reached or 0, -1)):
            self.passes_done, self.reached = passes, combatant.id

    def call_next_or_holder(self, step: Step) -> None:
        if self.call_next(step, not_holding(step.fight)) is None:
            call_holder(step)

    def who_is_next(self, fight: Fight) -> str:
        """A sentence for the prompt, if one turn is open and another will follow it."""
        if len(fight.placed.floor) != 1 or fight.phase is Phase.ROLLING:
            return ""
        due, places = turns_due(fight), self.places(fight)
        to_come = [c for c in fight.placed.roster if c.id in due and c.id in places]
        # Whatever turns are not due have been taken up, and each of those is a pass gone by.
        following = min(
            to_come, key=lambda c: (c.used + c.turns_left - due[c.id], places[c.id]), default=None
        )
        if following is None and not self.holds_outlast_rounds:
            following = first_holder(fight)
        return tr("Next: {name}.", name=following.name) if following else ""

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        return describe(fight, combatant, ready)

    def rows(self, fight: Fight) -> list[Row]:
        return [self.row(fight, c) for c in self.in_order(fight, fight.placed.up)]
