"""An order of totals that plays by the house rules, as `classic` and `static` do."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import ClassVar

from msgspec import field

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_count
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, GO, Offer, PressCounter, Verb
from bot.engine.contract.rows import Mark, Prompt, Row, Section, titled, turn_prompt
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.formula import two_decimals
from bot.engine.mechanics.choosing import (
    Act,
    claim_offers,
    count_press,
    done_offer,
    merge_go_offers,
)
from bot.engine.mechanics.holding import HOLD, hold, not_holding, offers_with_hold, step_in
from bot.engine.mechanics.house_rules.cutting_in import (
    CUT_IN,
    REACT,
    cut_in_offer,
    may_cut_in,
    react_offers,
)
from bot.engine.mechanics.house_rules.phases import LATER, PASS, PHASES, PHASING, Phases
from bot.engine.mechanics.house_rules.ties import (
    sides_that_win_ties,
    ties_are_shared,
    with_tie_winners,
)
from bot.engine.mechanics.totals.directions import ORDER, direction_of
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.sharing import (
    BLOCKS,
    SharedSlot,
    first_slot,
    shares_slots,
    turns_taken_up,
)
from bot.engine.mechanics.totals.shifts import SHIFT, SHIFT_TOTAL, Shifts
from bot.engine.mechanics.totals.source import HoldsPlaces, Standing
from bot.engine.model.fight import Combatant, Fight, Phase


def order_rules(ties: Rule) -> tuple[Rule, ...]:
    """The house rules that this order plays by. Each system words its own help for `ties`."""
    return ORDER, ties, BLOCKS, SHIFT, CUT_IN, PHASES, PHASING


class HouseRuledOrder(Order):
    """Holds each house rule's state, and consults it as turns are called and buttons drawn."""

    verbs: ClassVar[tuple[Verb, ...]] = (GO, HOLD, LATER, PASS, REACT, SHIFT_TOTAL)

    opener: int | None = None  # Where play goes round the table, the id of whoever starts.
    shifts: Shifts = field(default_factory=Shifts)
    # The fields below are cleared each round.
    phases: Phases = field(default_factory=Phases)
    slot: SharedSlot | None = None  # Set while several may act in any order.
    present_at_start: list[int] = []  # Who was there when the fight's first slot opened.
    reacted: list[int | None] = []  # The users who have pressed React.

    @property
    def parts(self) -> tuple[HoldsPlaces, ...]:
        return *super().parts, self.shifts, self.phases, *filter(None, [self.slot])

    def standings(self, fight: Fight) -> dict[int, Standing]:
        shifted = self.shifts.applied_to(self.totals.standings(fight))
        return with_tie_winners(fight, direction_of(fight).oriented(shifted))

    def order(self, fight: Fight) -> list[int]:
        return direction_of(fight).order(fight, self.standings(fight), self.opener)

    def score(self, combatant: Combatant) -> float | None:
        total = self.totals.score(combatant)
        if total is None or not self.shifts.of:
            return total
        return two_decimals(total + self.shifts.by(combatant.id))

    def ties(self, fight: Fight, up: Sequence[Combatant]) -> list[list[Combatant]]:
        if ties_are_shared(fight):
            return []
        if not (direction_of(fight).goes_by_seat or self.shifts.of or sides_that_win_ties(fight)):
            return super().ties(fight, up)
        moved = {one.who for one in self.reorderings}
        levels = self.levels(self.standings(fight), (c for c in up if c.id not in moved))
        # Round the table, nothing but the first place is at stake.
        return (
            [levels[max(levels)]]
            if direction_of(fight).goes_by_seat and levels
            else [*levels.values()]
        )

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self._clear_round()
        self.reacted, self.shifts.still_late = [], []
        self.opener = direction_of(step.fight).next_opener(step.fight, self.opener)

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        super().rules_changed(step, names)
        self._clear_round()

    def _clear_round(self) -> None:
        self.slot, self.phases, self.present_at_start = None, Phases(), []

    def totals_forgotten(self) -> None:
        super().totals_forgotten()
        self.shifts.end_lasting()
        self.opener = None

    def allot_turns(self, fight: Fight) -> None:
        self.phases.allot_turns(fight)

    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        if not PHASES.is_on(fight):  # With phases nobody is late: they enter the one that is on.
            still_late = self.shifts.still_late
            super().place_arrivals(
                fight, [c for c in arrivals if not (c.late and c.id in still_late)]
            )

    def rename_side(self, old: str, new: str) -> None:
        self.phases.rename_side(old, new)

    def roll(self, step: Step, request: RollRequest) -> None:
        if request.shift is None:
            super().roll(step, request)
        else:
            self.shifts.shift_typed(step, self, request)

    def shifted_by(self, combatant: Combatant) -> float:
        return self.shifts.by(combatant.id)

    def forget_moves(self, combatant: Combatant) -> None:
        super().forget_moves(combatant)
        self.shifts.of.pop(combatant.id, None)

    def has_only_called(self, fight: Fight) -> bool:
        """Whether the order has called someone, but nobody has claimed a turn or been given one."""
        return [turn.in_order for turn in fight.placed.floor] == ([] if self.slot else [True])

    def is_called_in_slot(self, fight: Fight, combatant: Combatant) -> bool:
        return bool(self.slot and self.slot.takers(fight, [combatant]))

    def settle(self, step: Step) -> None:
        """Call the next combatant, or open a slot if several may go in any order."""
        if not self.settle_totals(step):
            return
        fight = step.fight
        self.shifts.end_spent(fight, self)
        self.opener = direction_of(fight).opener(step, self, self.opener)
        if self._slot_stands(step):
            return
        was, self.slot = self.slot, None
        if not self.may_call(step):
            return
        afresh = turns.starts_from_the_top(step)
        if was and afresh:
            self.rewind()
        self.phases.advance(fight, lambda: self._sides_in_order(fight), from_the_top=afresh)
        due = self._due(fight)
        sharing = self._first_slot(fight, due) if shares_slots(fight) else []
        self.present_at_start = [c.id for c in due] if sharing and not fight.begun else []
        if len(members := [c for tied in sharing for c in tied]) > 1:
            turns.withdraw(step)
            # The slot as a whole stands in its first place.
            self.reach(fight, members[0], self.places(fight))
            had = {c.id: turns_taken_up(fight, c) for c in members}
            is_same = was and afresh and was.members == had
            done = was.done if was and is_same else PressCounter(fight.new_id())
            at_once = [c.id for tied in sharing if len(tied) > 1 for c in tied]
            self.slot = SharedSlot(had, at_once, done)
        elif self.call_next(step, due) is None and (holder := self._first_holder(fight)):
            self.shifts.keep_new_place(step, self, holder, None)
            turns.begin(step, holder, in_order=False)

    def _slot_stands(self, step: Step) -> bool:
        """Whether the shared slot goes on as it is.

        It is made anew only for a corrected place or a newcomer, before any turn has been played.
        """
        fight = step.fight
        is_open = self._slot_is_open(fight)
        if fight.begun:
            return is_open and bool(fight.placed.floor or not turns.starts_from_the_top(step))
        if turns.is_in_doubt(step) or not (
            self.present_at_start and (is_open or fight.placed.floor)
        ):
            return False
        if any(c.id not in self.present_at_start for c in self._due(fight)):
            return False
        self.reach(fight, self.called(fight)[0], self.places(fight))
        return True

    def _due(self, fight: Fight) -> list[Combatant]:
        """Those whom the order has still to call in this phase, or is calling."""
        if not PHASES.is_on(fight):
            return not_holding(fight)
        in_phase = self.phases.due(fight)
        return [c for c in not_holding(fight) if c in in_phase]

    def _first_holder(self, fight: Fight) -> Combatant | None:
        in_phase = self.phases.due(fight)
        return next((c for c in map(fight.find, fight.held) if c in in_phase), None)

    def _sides_in_order(self, fight: Fight) -> list[list[str]]:
        return [[c.side] for c in self.in_order(fight, fight.placed.up)]

    def _first_slot(self, fight: Fight, due: list[Combatant]) -> list[list[Combatant]]:
        soonest = min((turns_taken_up(fight, c) for c in due), default=0)
        this_pass = self.in_order(fight, (c for c in due if turns_taken_up(fight, c) == soonest))
        return first_slot(fight, this_pass, self.score)

    def _takers(self, fight: Fight) -> list[Combatant]:
        """Those who have yet to take their turn in the shared slot, if one is open."""
        # Once the fight has begun, a slot stays open while a late arrival is being rolled.
        if self.slot and (fight.begun or fight.phase is Phase.ACTING):
            return self.slot.takers(fight, self._due(fight))
        return []

    def _slot_is_open(self, fight: Fight) -> bool:
        slot = self.slot
        return slot is not None and (slot.is_being_played(fight) or bool(self._takers(fight)))

    def simultaneous(self, fight: Fight) -> list[Combatant]:
        slot = self.slot
        if slot is None or not self._slot_is_open(fight):
            return []
        return [c for c in fight.placed.up if c.id in slot.tied]

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        turns.begin(
            step, combatant, in_order=not fight.placed.floor and combatant in self._takers(fight)
        )

    def offers(self, fight: Fight) -> list[Offer]:
        takers = self._takers(fight)
        offers = offers_with_hold(fight, step_in=self._step_in)
        if self.slot and self._slot_is_open(fight) and all(t.in_order for t in fight.placed.floor):
            done = done_offer(fight, takers, self.slot.done, self._counted(turns.finish))
            staying = [c for c in done.among if c.id not in fight.falling]
            holding = replace(
                done, verb=HOLD, among=staying, perform=self._counted(hold), named=None
            )
            offers = [
                done,
                *claim_offers(fight, takers, f"r{fight.round}", self.give_floor),
                *(offer for offer in offers if offer.verb is GO),
                holding,
            ]
        if not offers or offers[0].verb is not DONE:
            return offers
        if PHASES.is_on(fight):
            finish, put_off = self._counted(turns.finish), self._counted(turns.put_off)
            # A full board drops its last buttons first, and these are pressed more than Hold.
            is_tie = bool(self.slot and self.slot.tied)
            offers[1:1] = self.phases.offers(fight, offers[0], finish, put_off, is_tie=is_tie)
        if CUT_IN.is_on(fight):
            offers = merge_go_offers(offers + self._cut_in_offers(fight, takers))
        elif self.slot:
            offers = merge_go_offers(offers)
        return offers + self.shifts.offers(fight, self)

    def _cut_in_offers(self, fight: Fight, takers: list[Combatant]) -> list[Offer]:
        if not (may_cut_in(fight) and self.has_only_called(fight)):
            return react_offers(fight, self.reacted)
        others = [c for c in self._due(fight) if c is not fight.placed.acting and c not in takers]
        return [cut_in_offer(fight, others)]

    def _counted(self, act: Act) -> Act:
        """`act`, made to count its press in a shared slot, so that a double tap acts once."""

        def counted(step: Step, combatant: Combatant) -> None:
            if self.slot:
                count_press(self.slot.done, combatant)
            act(step, combatant)

        return counted

    def _step_in(self, step: Step, holder: Combatant) -> None:
        fight = step.fight
        called = [fight.holder(turn) for turn in fight.placed.floor] + self._takers(fight)
        self.shifts.keep_new_place(step, self, holder, called[0] if called else None)
        step_in(step, holder)

    def called(self, fight: Fight) -> list[Combatant]:
        return super().called(fight) or self._takers(fight)

    def prompt(self, fight: Fight) -> Prompt:
        if rolling := self.rolling_prompt(fight):
            return rolling
        if not fight.placed.floor and (takers := self._takers(fight)):
            names = listing((c.name for c in takers), most=3)
            title = tr_count("{names} to act", "{names} to act", len(takers), names=names)
            prompt = Prompt(title, tr("In any order.") if len(takers) > 1 else "")
        else:
            # What a shared slot or a phase will hold depends on how this turn goes.
            foreseen = not (shares_slots(fight) or PHASES.is_on(fight) or self.shifts.of)
            prompt = turn_prompt(fight, self.who_is_next(fight) if foreseen else "")
        return self.phases.heading(fight, prompt)

    def rows(self, fight: Fight) -> list[Row]:
        rows = super().rows(fight)
        self.shifts.annotate(rows)
        if self.slot and not fight.placed.floor:
            takers = {c.id for c in self._takers(fight)}
            for row in rows:
                if row.who in takers:
                    row.mark = Mark.CALLED
        self.phases.annotate(fight, rows)
        return rows

    def exported(self, fight: Fight) -> dict[str, object]:
        return {"round_part": self.phases.name(fight)}

    def sections(self, fight: Fight) -> list[Section]:
        return titled(tr(direction_of(fight).title), self.rows(fight)) + self.unranked(fight)
