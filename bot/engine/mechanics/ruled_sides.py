"""Sides that take slots under the house rules `ties`, `cut_in`, `phases` and `in_a_row`."""

from dataclasses import replace
from typing import ClassVar

from msgspec import field

from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.rows import Prompt
from bot.engine.contract.step import Step
from bot.engine.mechanics.choosing import Due, count_press, merge_go_offers
from bot.engine.mechanics.house_rules.cutting_in import (
    CUT_IN,
    REACT,
    cut_in_offer,
    may_cut_in,
    react_offers,
)
from bot.engine.mechanics.house_rules.in_a_row import (
    IN_A_ROW,
    objecting_to_turns_in_a_row,
    without_turns_in_a_row,
)
from bot.engine.mechanics.house_rules.phases import LATER, PASS, PHASES, PHASING, Phases
from bot.engine.mechanics.house_rules.ties import ties_rule
from bot.engine.mechanics.side_turns import FINISH, SideTurns
from bot.engine.mechanics.slots import Slots
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import side_title

_KEEP_INITIATIVE_HELP = tr_later(
    "After one of your side has gone, another may keep the initiative with **I'll go**, but not "
    "twice running."
)
SIDE_RULES = (
    ties_rule(tr_later("Sides that tie roll again.")),
    replace(CUT_IN, help={**CUT_IN.help, "turn": _KEEP_INITIATIVE_HELP}),
    PHASES,
    PHASING,
)


class RuledSides(SideTurns):
    """Plays the slots of sides in a given `order`. A subclass decides that order."""

    verbs: ClassVar[tuple[Verb, ...]] = (*SideTurns.verbs, LATER, PASS, REACT)

    order: list[str] = []  # The sides' names, first to act first.
    tied: list[list[str]] = []  # Each set of sides that tied, and so act at once.
    phases: Phases = field(default_factory=Phases)
    reacted: list[int | None] = []  # The users who have pressed React this round.

    def open_round(self, step: Step) -> None:
        self.slots, self.phases, self.reacted = Slots(), Phases(), []

    def allot_turns(self, fight: Fight) -> None:
        self.phases.allot_turns(fight)

    def rename_side(self, old: str, new: str) -> None:
        super().rename_side(old, new)
        self.phases.rename_side(old, new)
        self.order, *self.tied = (
            [new if side == old else side for side in sides if side != new]
            for sides in (self.order, *self.tied)
        )

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        self.phases.share_place(fight, group, leaver)

    def open_next_slot(self, fight: Fight, *, from_the_top: bool = False) -> None:
        if self.phases.advance(fight, self._places, from_the_top=from_the_top):
            self.slots.open(fight, None, None)  # No press from the last phase counts in this one.
            from_the_top = True
        due = self.phases.due(fight)
        self.slots.advance(fight, self.order, due, from_the_top=from_the_top)
        for tied in self.tied:
            if self.slots.side in tied:
                self.slots.share([side for side in tied if any(c.side == side for c in due)])

    def _places(self) -> list[list[str]]:
        """For each side in the order, that side and any that are tied with it."""
        return [next((tied for tied in self.tied if side in tied), [side]) for side in self.order]

    def due(self, fight: Fight) -> Due:
        due = self._due_in_phase(fight)
        if IN_A_ROW.is_on(fight):
            return due
        return without_turns_in_a_row(fight, due, self.slots.last, self.others_have_turns(fight))

    def _due_in_phase(self, fight: Fight) -> Due:
        sides = self.slots.sides
        theirs = {
            c: left for c in fight.placed.roster if c.side in sides and (left := c.turns_left)
        }
        return self.phases.share_of(fight, theirs)

    def others_have_turns(self, fight: Fight) -> bool:
        sides = self.slots.sides
        others = (
            {c: left} for c in fight.placed.roster if c.side not in sides and (left := c.turns_left)
        )
        return any(self.phases.share_of(fight, turns) for turns in others)

    def simultaneous(self, fight: Fight) -> list[Combatant]:
        if not (self.slots.shared_by and self.due(fight)):
            return []
        return [c for c in fight.placed.up if c.side in self.slots.shared_by]

    def offers(self, fight: Fight) -> list[Offer]:
        offers = super().offers(fight)
        if PHASES.is_on(fight) and offers and all(turn.in_order for turn in fight.placed.floor):
            offers = [offer for offer in offers if offer.verb is not FINISH]
            is_tie = bool(self.slots.shared_by)
            offers += self.phases.offers(
                fight, offers[0], self.finish, self._put_off, is_tie=is_tie
            )
        if CUT_IN.is_on(fight):
            offers = merge_go_offers(offers + self._cut_in_offers(fight))
        if not IN_A_ROW.is_on(fight):
            held_back = self._due_in_phase(fight).keys() - self.due(fight).keys()
            offers = objecting_to_turns_in_a_row(offers, held_back)
        return offers

    def _put_off(self, step: Step, combatant: Combatant) -> None:
        """Keep this combatant's turn for a later phase, and free their part of the slot."""
        if combatant is step.fight.placed.acting:
            self.slots.claimed -= 1
        count_press(self.slots.done, combatant)
        turns.put_off(step, combatant)

    def _cut_in_offers(self, fight: Fight) -> list[Offer]:
        slots = self.slots
        if not may_cut_in(fight) or fight.placed.floor or slots.last_side in (None, *slots.sides):
            return react_offers(fight, self.reacted)

        def objection(combatant: Combatant) -> str | None:
            if slots.kept and combatant.side == slots.last_side:
                return tr(
                    "{side} have just kept the initiative, and cannot twice running.",
                    side=side_title(combatant.side),
                )
            return None

        allies = [c for c in self.phases.due(fight) if c.side == slots.last_side]
        return [cut_in_offer(fight, allies, objection, then=slots.keep_initiative)]

    def prompt(self, fight: Fight) -> Prompt:
        return self.phases.heading(fight, super().prompt(fight))

    def exported(self, fight: Fight) -> dict[str, object]:
        return super().exported(fight) | {"round_part": self.phases.name(fight)}
