"""Calling turns in order of totals. Anyone with several turns takes one in each pass."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import ClassVar

from msgspec import Struct, field

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.rows import Mark, Prompt, Row, Section, describe, out_section, titled
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest, System
from bot.engine.contract.traits import AnyTrait
from bot.engine.mechanics.arrivals import Arrivals
from bot.engine.mechanics.holding import call_holder, first_holder, not_holding, turns_due
from bot.engine.mechanics.totals.source import HoldsPlaces, Standing, Totals, greatest_first
from bot.engine.mechanics.totals.traits import FIXED, TIEBREAK
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about

Position = tuple[int, int]  # A pass, and a place in it.
MAX_REORDERINGS = 200


class Reordering(Struct, frozen=True, array_like=True):
    """The GM has put one combatant next to another."""

    who: int
    other: int
    after: bool


class Order(System):
    """Calls everyone by their totals, and keeps track of how far the round has come.

    A pass is one trip down the order. A subclass declares `totals` with its own source of them, and
    writes `settle`.
    """

    traits: ClassVar[tuple[AnyTrait, ...]] = (FIXED, TIEBREAK)
    bonus_is = "modifier"
    takes_totals = True
    opens_in = Phase.ROLLING

    totals: Totals = field(default_factory=Totals)
    arrivals: Arrivals = field(default_factory=Arrivals)
    passes_done: int = 0
    reached: int | None = None  # The id of the combatant furthest down that this pass has called.
    reorderings: list[Reordering] = []  # The GM's moves, earliest first, until the next roll.

    @property
    def parts(self) -> tuple[HoldsPlaces, ...]:
        """The parts that store something for each combatant, to copy when a group splits."""
        return self.totals, self.arrivals

    def standings(self, fight: Fight) -> dict[int, Standing]:
        """The sort key of everyone who has a place, by id. The greatest is first to act."""
        return self.totals.standings(fight)

    def order(self, fight: Fight) -> list[int]:
        """The ids of those who have a place, first to act first, before the GM's moves."""
        return greatest_first(self.standings(fight))

    def score(self, combatant: Combatant) -> float | None:
        """The number that the board shows beside this combatant."""
        return self.totals.score(combatant)

    def ties(self, fight: Fight, up: Sequence[Combatant]) -> list[list[Combatant]]:
        """Each set of those whom only a roll-off can put in order."""
        standings = self.standings(fight)
        keys = sorted([standings[c.id] for c in up])
        if not any(high[: len(low)] == low for low, high in pairwise(keys)):
            return []
        return [*self.levels(standings, up).values()]

    def levels(
        self, standings: dict[int, Standing], among: Iterable[Combatant]
    ) -> dict[Standing, list[Combatant]]:
        """These combatants, grouped by their sort keys without any roll-offs."""
        levels: dict[Standing, list[Combatant]] = defaultdict(list)
        for c in among:
            levels[standings[c.id][: -self.totals.roll_offs(c) or None]].append(c)
        return levels

    def open_round(self, step: Step) -> None:
        self.rewind()
        if self.totals.open_round(step):
            self.totals_forgotten()

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        if self.totals.rules_changed(step, names):
            self.totals_forgotten()

    def totals_forgotten(self) -> None:
        """Drop whatever was built on the old totals, as new ones are about to be rolled."""
        self.reorderings = []

    def settle_totals(self, step: Step) -> bool:
        """Give every newcomer a place, and return whether the order is known."""
        if not step.fight.begun:
            self.rewind()
        if is_known := self.totals.settle(step, self):
            self.note_arrivals(step.fight)
        elif self.reached is not None:
            # One arrival has yet to roll. The others are placed now, and again after any roll-off.
            unrolled = self.unrolled(step.fight)
            if rolled := [c for c in self.arrivals.unplaced(step.fight) if c not in unrolled]:
                self.place_arrivals(step.fight, rolled)
        return is_known

    def note_arrivals(self, fight: Fight) -> None:
        if arrivals := self.arrivals.since_last_step(fight):
            self.place_arrivals(fight, arrivals)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        self.reorderings.append(Reordering(leaver.id, group.id, after=True))
        for part in self.parts:
            part.share_place(fight, group, leaver)

    def roll(self, step: Step, request: RollRequest) -> None:
        self.totals.roll(step, request, self)

    def unrolled(self, fight: Fight) -> list[Combatant]:
        return self.totals.unrolled(fight)

    def has_rolled(self, fight: Fight) -> bool:
        return self.totals.has_rolled()

    def joined(self, step: Step, combatant: Combatant) -> None:
        self.totals.joined(step, combatant)

    def rewind(self) -> None:
        """Go back to the top of the first pass."""
        self.passes_done, self.reached = 0, None

    def places(self, fight: Fight) -> dict[int, int]:
        """Everyone's place by id, counted from 0, after the GM's moves."""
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
        """Prepare for a correction that moves this combatant, who may then lose the floor."""
        fight = step.fight
        turns.note_new_place(step)
        if combatant is self.acting(fight):
            turns.call_afresh(step)
        self.leave_place(fight, combatant)

    def shifted_by(self, combatant: Combatant) -> float:
        """How far this combatant's total has been moved in play, under the rule `shift`."""
        return 0

    def forget_moves(self, combatant: Combatant) -> None:
        """Undo every move of this combatant in the order, as a typed total stands as it is."""
        self.reorderings = [one for one in self.reorderings if one.who != combatant.id]

    def leave_place(self, fight: Fight, combatant: Combatant) -> None:
        """Prepare to move this combatant, without moving how far the round has come."""
        if self.reached == combatant.id:
            order = list(self.places(fight))
            self.reached = next(reversed(order[: order.index(combatant.id)]), None)

    def rescored(self, step: Step, combatant: Combatant, was: Combatant) -> None:
        turns.note_new_place(step)

    def in_order(self, fight: Fight, combatants: Iterable[Combatant]) -> list[Combatant]:
        """Those of these combatants who have a place, first to act first."""
        by_id = {c.id: c for c in combatants}
        return [by_id[who] for who in self.places(fight) if who in by_id]

    def _positions(self, fight: Fight) -> tuple[Callable[[Combatant], Position], Position]:
        """A function that gives the position of anyone's next turn, and the position now."""
        places = self.places(fight)
        under_way = [*fight.held, *(turn.who for turn in fight.placed.floor)]

        def position(combatant: Combatant) -> Position:
            return combatant.used + under_way.count(combatant.id), places[combatant.id]

        return position, (self.passes_done, places.get(self.reached or 0, -1))

    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        """Mark as late those whose place has passed, who then wait for the next round."""
        position, now = self._positions(fight)
        for combatant in self.in_order(fight, arrivals):
            combatant.late = not fight.turn_of(combatant) and position(combatant) < now

    def may_call(self, step: Step) -> bool:
        """Whether the floor is free, or may be taken from someone who has only been called.

        In the second case the pass goes back to its top, as any place in it may now come first.
        """
        if (may := turns.may_call(step)) and step.fight.placed.floor and step.fight.begun:
            self.reached = None
        return may

    def call_next(self, step: Step, among: Iterable[Combatant]) -> Combatant | None:
        """Give the floor to whichever of these comes first, and return them."""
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
        """Note that the round has come as far as this combatant's next turn."""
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

    def rows(self, fight: Fight) -> list[Row]:
        return [self.row(fight, c) for c in self.in_order(fight, fight.placed.up)]

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        row = describe(fight, combatant, ready)
        row.score = self.score(combatant)
        if fight.round == 1:  # The log has every die. On the board they soon become clutter.
            row.dice = self.totals.working(combatant)
        return row

    def unranked(self, fight: Fight) -> list[Section]:
        """The sections for those with no place in the order: yet to roll, or out of the fight."""
        rows = [describe(fight, c, Mark.TO_ROLL) for c in self.unrolled(fight)]
        return titled(tr("To roll"), rows, ranked=False) + out_section(fight)

    def rolling_prompt(self, fight: Fight) -> Prompt | None:
        if fight.placed.floor or not (unrolled := self.unrolled(fight)):
            return None
        names = listing((c.name for c in unrolled), most=3)
        return Prompt(tr("{names} to roll", names=names), self.totals.what_is_rolled(fight))

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        return {"initiative": self.score(combatant)}
