"""An order of totals, played under the house rules. It asks each rule's part in its place."""

from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_count
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, GO, Offer, PressCounter, Verb
from bot.engine.contract.rows import Mark, Prompt, Row, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.mechanics.choosing import Act, claim_offers, count_press, done_offer, with_one_go
from bot.engine.mechanics.holding import HOLD, hold, not_holding, offers_with_hold, step_in
from bot.engine.mechanics.house_rules.cutting_in import (
    CUT_IN,
    REACT,
    cut_in_offer,
    may_cut_in,
    react_offers,
)
from bot.engine.mechanics.house_rules.direction import ORDER
from bot.engine.mechanics.house_rules.phases import LATER, PASS, PHASES, PHASING, Phases
from bot.engine.mechanics.house_rules.sharing import (
    BLOCKS,
    SharedSlot,
    first_slot,
    shares_slots,
    taken_up,
)
from bot.engine.mechanics.house_rules.shifted_order import ShiftedOrder
from bot.engine.mechanics.house_rules.shifting import SHIFT, SHIFT_TOTAL
from bot.engine.mechanics.house_rules.ties import TIES
from bot.engine.model.fight import Combatant, Fight, Phase

ORDER_RULES = (ORDER, TIES, BLOCKS, SHIFT, CUT_IN, PHASES, PHASING)


class RuledOrder(ShiftedOrder):
    verbs: ClassVar[tuple[Verb, ...]] = (GO, HOLD, LATER, PASS, REACT, SHIFT_TOTAL)

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        house = self.house
        house.slot, house.phases, house.reacted = None, Phases(), []
        house.present_at_start = []

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        self.house.slot, self.house.phases, self.house.present_at_start = None, Phases(), []

    def allot_turns(self, fight: Fight) -> None:
        self.house.phases.allot_turns(fight)

    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        if not PHASES.is_on(fight):  # Otherwise they enter the phase that is on.
            super().place_arrivals(fight, arrivals)

    def rename_side(self, old: str, new: str) -> None:
        self.house.phases.rename_side(old, new)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        self.house.phases.share_place(group, leaver)
        if (slot := self.house.slot) and group.id in slot.members:
            slot.members[leaver.id] = slot.members[group.id]
            if group.id in slot.tied:
                slot.tied.append(leaver.id)

    def call_in_order(self, step: Step) -> None:
        """Call the next one, or open the slot that several share."""
        fight, house = step.fight, self.house
        self.end_spent_shifts(fight)
        self.choose_opener(step)
        if self._slot_stands(step):
            return
        was, house.slot = house.slot, None
        if not self.may_call(step):
            return
        afresh = turns.starts_from_the_top(step)
        if was and afresh:
            self.rewind()
        house.phases.advance(fight, lambda: self._sides_in_order(fight), from_the_top=afresh)
        due = self._due(fight)
        sharing = self._first_slot(fight, due) if shares_slots(fight) else []
        house.present_at_start = [c.id for c in due] if sharing and not fight.begun else []
        if len(members := [c for tied in sharing for c in tied]) > 1:
            turns.withdraw(step)
            # The slot as a whole stands in its first place.
            self.reach(fight, members[0], self.places(fight))
            had = {c.id: taken_up(fight, c) for c in members}
            is_same = was and afresh and was.members == had
            done = was.done if was and is_same else PressCounter(fight.new_id())
            at_once = [c.id for tied in sharing if len(tied) > 1 for c in tied]
            house.slot = SharedSlot(had, at_once, done)
        elif self.call_next(step, due) is None and (holder := self._first_holder(fight)):
            self.keep_new_place(step, holder, None)
            turns.begin(step, holder, in_order=False)

    def _slot_stands(self, step: Step) -> bool:
        """Only a corrected place or a newcomer, before any turn is played, opens it anew."""
        fight, house = step.fight, self.house
        is_open = self._slot_is_open(fight)
        if fight.begun:
            return is_open and bool(fight.placed.floor or not turns.starts_from_the_top(step))
        if turns.is_in_doubt(step) or not (
            house.present_at_start and (is_open or fight.placed.floor)
        ):
            return False
        if any(c.id not in house.present_at_start for c in self._due(fight)):
            return False
        self.reach(fight, self.called(fight)[0], self.places(fight))
        return True

    def _due(self, fight: Fight) -> list[Combatant]:
        """Those whom the order has still to call in this phase, or is calling."""
        if not PHASES.is_on(fight):
            return not_holding(fight)
        in_phase = self.house.phases.due(fight)
        return [c for c in not_holding(fight) if c in in_phase]

    def _first_holder(self, fight: Fight) -> Combatant | None:
        in_phase = self.house.phases.due(fight)
        return next((c for c in map(fight.find, fight.held) if c in in_phase), None)

    def _sides_in_order(self, fight: Fight) -> list[list[str]]:
        return [[c.side] for c in self.in_order(fight, fight.placed.up)]

    def _first_slot(self, fight: Fight, due: list[Combatant]) -> list[list[Combatant]]:
        soonest = min((taken_up(fight, c) for c in due), default=0)
        this_pass = self.in_order(fight, (c for c in due if taken_up(fight, c) == soonest))
        return first_slot(fight, this_pass, self.shifted_total)

    def _takers(self, fight: Fight) -> list[Combatant]:
        slot = self.house.slot
        return slot.takers(fight, self._due(fight)) if slot and fight.phase is Phase.ACTING else []

    def _slot_is_open(self, fight: Fight) -> bool:
        slot = self.house.slot
        return slot is not None and (slot.is_being_played(fight) or bool(self._takers(fight)))

    def simultaneous(self, fight: Fight) -> list[Combatant]:
        slot = self.house.slot
        if slot is None or not self._slot_is_open(fight):
            return []
        return [c for c in fight.placed.up if c.id in slot.tied]

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        turns.begin(
            step, combatant, in_order=not fight.placed.floor and combatant in self._takers(fight)
        )

    def offers(self, fight: Fight) -> list[Offer]:
        house, takers = self.house, self._takers(fight)
        offers = offers_with_hold(fight, step_in=self._step_in)
        if house.slot and self._slot_is_open(fight) and all(t.in_order for t in fight.placed.floor):
            done = done_offer(fight, takers, house.slot.done, self._counted(turns.finish))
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
            # They are pressed every round, so on a full board Hold gives way first.
            offers[1:1] = house.phases.offers(fight, offers[0], finish, put_off)
        if CUT_IN.is_on(fight):
            offers = with_one_go(offers + self._cut_in_offers(fight, takers))
        elif house.slot:
            offers = with_one_go(offers)
        return offers + self.shift_offers(fight)

    def _cut_in_offers(self, fight: Fight, takers: list[Combatant]) -> list[Offer]:
        slot = self.house.slot
        # Someone who has only been called may not have started. One who claimed a turn has.
        only_called = [turn.in_order for turn in fight.placed.floor] == ([] if slot else [True])
        if not (may_cut_in(fight) and only_called):
            return react_offers(fight, self.house.reacted)
        others = [c for c in self._due(fight) if c is not fight.placed.acting and c not in takers]
        return [cut_in_offer(fight, others)]

    def _counted(self, act: Act) -> Act:
        """In a shared slot, each press changes the buttons."""

        def counted(step: Step, combatant: Combatant) -> None:
            if self.house.slot:
                count_press(self.house.slot.done, combatant)
            act(step, combatant)

        return counted

    def _step_in(self, step: Step, holder: Combatant) -> None:
        fight = step.fight
        called = [fight.holder(turn) for turn in fight.placed.floor] + self._takers(fight)
        self.keep_new_place(step, holder, called[0] if called else None)
        step_in(step, holder)

    def called(self, fight: Fight) -> list[Combatant]:
        return super().called(fight) or self._takers(fight)

    def prompt(self, fight: Fight) -> Prompt:
        if not fight.placed.floor and (takers := self._takers(fight)):
            names = listing((c.name for c in takers), most=3)
            title = tr_count("{names} to act", "{names} to act", len(takers), names=names)
            prompt = Prompt(title, tr("In any order.") if len(takers) > 1 else "")
        else:
            # What a shared slot or a phase will hold depends on how this turn goes.
            foreseen = not (shares_slots(fight) or PHASES.is_on(fight) or self.house.shifted)
            prompt = turn_prompt(fight, self.who_is_next(fight) if foreseen else "")
        return self.house.phases.heading(fight, prompt)

    def rows(self, fight: Fight) -> list[Row]:
        rows = super().rows(fight)
        if self.house.slot and not fight.placed.floor:
            takers = {c.id for c in self._takers(fight)}
            for row in rows:
                if row.who in takers:
                    row.mark = Mark.CALLED
        self.house.phases.annotate(fight, rows)
        return rows

    def exported(self, fight: Fight) -> dict[str, object]:
        return {"round_part": self.house.phases.name(fight)}
