"""From totals to an order, by the rules `order`, `ties` and `shift`."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from msgspec import Struct, field

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_TOTAL, within
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.offers import Offer
from bot.engine.contract.rows import Row
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.mechanics.house_rules.direction import ORDER, Standing, facing, round_the_table
from bot.engine.mechanics.house_rules.phases import Phases
from bot.engine.mechanics.house_rules.sharing import SharedSlot
from bot.engine.mechanics.house_rules.shifting import (
    SHIFT,
    SHIFT_TOTAL,
    Shifted,
    read_shift,
    shift_offer,
)
from bot.engine.mechanics.house_rules.ties import favouring
from bot.engine.mechanics.ordering import Ordered, Reordering
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about


class HouseState(Struct, omit_defaults=True):
    opener: int | None = None  # Whose seat play starts from, where it goes round the table.
    shifted: dict[int, Shifted] = {}

    # This round only.
    still_late: list[int] = []  # A shift never gives them the turn that they missed.
    slot: SharedSlot | None = None
    present_at_start: list[int] = []  # Among whom the fight's first slot was made.
    phases: Phases = field(default_factory=Phases)
    reacted: list[int | None] = []


class ShiftedOrder(Ordered):
    # The system declares this field, as a struct can take its fields from only one line of bases.
    if TYPE_CHECKING:
        house: HouseState = field(default_factory=HouseState)

    @abstractmethod
    def standings(self, fight: Fight) -> dict[int, Standing]:
        """By id, for all who have a place, before any house rule."""

    @abstractmethod
    def total(self, combatant: Combatant) -> int | None: ...

    def shifted_total(self, combatant: Combatant) -> int | None:
        total, shifted = self.total(combatant), self.house.shifted.get(combatant.id)
        return total + shifted.by if total is not None and shifted else total

    def ruled_standings(self, fight: Fight) -> dict[int, Standing]:
        """The greatest is first to act."""
        standings = self.standings(fight)
        for who in self.house.shifted.keys() & standings.keys():
            total, *rest = standings[who]
            standings[who] = (total + self.house.shifted[who].by, *rest)
        return favouring(fight, facing(fight, standings))

    def order(self, fight: Fight) -> list[int]:
        standings = self.ruled_standings(fight)
        if ORDER.of(fight) == "clockwise" and self.house.opener is not None:
            return round_the_table(fight, standings, self.house.opener)
        return sorted(sorted(standings), key=standings.__getitem__, reverse=True)

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.house.still_late = []

    def forget_totals(self) -> None:
        self.house.opener = None
        for shifted in self.house.shifted.values():
            shifted.lasting = 0

    def choose_opener(self, step: Step) -> None:
        """Once play has begun, a late arrival or a fall does not turn the table."""
        fight, house = step.fight, self.house
        if ORDER.of(fight) != "clockwise":
            house.opener = None
            return
        standings = self.ruled_standings(fight)
        if house.opener not in standings or turns.starts_from_the_top(step):
            house.opener = max(
                (c.id for c in fight.placed.up), key=standings.__getitem__, default=None
            )

    def end_spent_shifts(self, fight: Fight) -> None:
        for combatant in filter(None, map(fight.find, [*self.house.shifted])):
            shifted = self.house.shifted[combatant.id]
            for turn in shifted.turns_over(fight, combatant):
                self._will_shift(fight, combatant)
                del shifted.for_turns[turn]
            if not (shifted.lasting or shifted.for_turns):
                del self.house.shifted[combatant.id]

    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        still_late = self.house.still_late
        super().place_arrivals(fight, [c for c in arrivals if not (c.late and c.id in still_late)])

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.house.still_late:
            self.house.still_late.append(leaver.id)
        if shifted := self.house.shifted.get(group.id):
            self.house.shifted[leaver.id] = Shifted(shifted.lasting, {**shifted.for_turns})

    def shift_offers(self, fight: Fight) -> list[Offer]:
        if not SHIFT.is_on(fight) or fight.phase is not Phase.ACTING:
            return []
        return [shift_offer(fight, fight.placed.up, self._shift)]

    def shift_typed(self, step: Step, request: RollRequest) -> None:
        """For `/init roll shift:`."""
        by = read_shift(str(request.shift))
        if not request.combatants:
            raise Refusal(tr("Say whose total moves."))
        whose = request.combatants
        if not request.named:
            whose = [step.one_of(whose, tr(SHIFT_TOTAL.question))]
        for combatant in whose:
            self._shift(step, combatant, by)

    def _shift(self, step: Step, combatant: Combatant, by: int) -> None:
        fight = step.fight
        if (was := self.shifted_total(combatant)) is None:
            raise Refusal(
                tr_about(combatant, "{name} has no total yet.", "{name} have no total yet.")
            )
        within(was + by, -MAX_TOTAL, MAX_TOTAL, tr("A total"))
        self._move_total(fight, combatant, by)
        fight.begun |= fight.phase is Phase.ACTING  # So whoever is called keeps the floor.
        step.tell(
            tr_about(
                combatant,
                "{name} shifts from {was} to {total}.",
                "{name} shift from {was} to {total}.",
                was=was,
                total=was + by,
            )
        )

    def _move_total(self, fight: Fight, combatant: Combatant, by: int) -> None:
        self._will_shift(fight, combatant)
        self.reorderings = [
            one for one in self.reorderings if combatant.id not in (one.who, one.other)
        ]
        # An open slot is fixed, so a turn of it is as good as begun.
        slot = self.house.slot
        is_called = bool(slot and slot.takers(fight, [combatant])) and not combatant.mid_turn
        turn = combatant.turns_begun + is_called + 1
        self.house.shifted.setdefault(combatant.id, Shifted()).add(fight, turn, by)

    def _will_shift(self, fight: Fight, combatant: Combatant) -> None:
        self.house.still_late = [c.id for c in fight.placed.roster if c.late]
        self.leave_place(fight, combatant)

    def keep_new_place(self, step: Step, holder: Combatant, before: Combatant | None) -> None:
        """For a held turn that is taken just before another's, or else after everyone's."""
        fight = step.fight
        if SHIFT.of(fight) != "fight":
            return
        others = self.in_order(fight, (c for c in fight.placed.up if c is not holder))
        if (other := before or next(reversed(others), None)) is None:
            return
        total, theirs = self.shifted_total(holder), self.shifted_total(other)
        if total is not None and theirs is not None:
            self._move_total(fight, holder, theirs - total)
            self.reorderings.append(Reordering(holder.id, other.id, after=before is None))

    def rows(self, fight: Fight) -> list[Row]:
        rows = super().rows(fight)
        if not self.house.shifted:
            return rows
        for row in rows:
            shifted = self.house.shifted.get(row.who)
            if shifted and shifted.by and isinstance(row.score, int):
                row.score += shifted.by
                row.tags.append(tr("shifted {by}", by=f"{shifted.by:+}"))
        return rows

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        return {"initiative": self.shifted_total(combatant)}
