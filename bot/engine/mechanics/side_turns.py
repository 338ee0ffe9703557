"""Playing a slot: the side that is up chooses which of its members goes."""

from typing import ClassVar

from msgspec import field

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import GO, Offer, Verb, finish_offer
from bot.engine.contract.rows import Prompt, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.contract.system import System
from bot.engine.mechanics.choosing import Due, claim_offers, count_press, done_offer
from bot.engine.mechanics.slots import Slots
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import side_title

FINISH = Verb("finish", tr_later("Finish side"))


class SideTurns(System):
    """A system in which a side is up, and its members take the turns of its slot in any order.

    A subclass writes `settle`, which opens the next slot once nobody has the floor and this slot
    has no takers left.
    """

    verbs: ClassVar[tuple[Verb, ...]] = (GO, FINISH)

    slots: Slots = field(default_factory=Slots)

    def due(self, fight: Fight) -> Due:
        """Those whom this slot is for, and the turns that each could take in it, open or not."""
        side = self.slots.side
        return {c: left for c in fight.placed.roster if c.side == side and (left := c.turns_left)}

    def takers(self, fight: Fight) -> list[Combatant]:
        """Those who could take up a turn of this slot."""
        return [] if self.slots.is_full else self._takers(fight, self.due(fight))

    def _takers(self, fight: Fight, due: Due) -> list[Combatant]:
        if self.slots.is_full:
            return []
        return [c for c in due if not fight.turn_of(c)] if fight.placed.floor else [*due]

    def _remaining(self, fight: Fight, due: Due) -> int:
        """How many turns, an open one included, will be played before another side is up."""
        slots, left = self.slots, sum(due.values())
        if slots.size is None or not self.others_have_turns(fight):
            return left
        return min(left, slots.size - slots.claimed + len(fight.placed.floor))

    def others_have_turns(self, fight: Fight) -> bool:
        return any(c.turns_left for c in fight.placed.roster if c.side != self.slots.side)

    def rename_side(self, old: str, new: str) -> None:
        self.slots.rename(old, new)

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        takes_slot = not step.fight.placed.floor and combatant in self.takers(step.fight)
        if takes_slot:
            self.slots.claimed += 1
        turns.begin(step, combatant, in_order=takes_slot)

    def offers(self, fight: Fight) -> list[Offer]:
        if not all(turn.in_order for turn in fight.placed.floor):
            return finish_offer(fight)
        if self.slots.side is None:
            return []

        due, done = self.due(fight), self.slots.done
        takers = self._takers(fight, due)
        offers = [done_offer(fight, takers, done, self.finish)]
        offers += claim_offers(fight, takers, done.id, self.give_floor)
        among = offers[0].among
        if self._remaining(fight, due) > 1:
            has_players = any(c.player for c in due)
            players = has_players and self._players_in(fight, self._rest_of_slot(fight))
            label = (
                tr("Finish side, with {names}", names=listing(players, most=2)) if players else ""
            )
            finish = self._finish_side
            offers.append(
                Offer(FINISH, done.moment, among, finish, label=label, gm_only=True, asks_who=False)
            )
        return offers

    def finish(self, step: Step, combatant: Combatant) -> None:
        if step.fight.turn_of(combatant) is None:
            self.slots.claimed += 1
        count_press(self.slots.done, combatant)
        self.slots.note_turn(combatant)
        turns.finish(step, combatant)

    def _finish_side(self, step: Step, _: Combatant) -> None:
        fight = step.fight
        rest = self._rest_of_slot(fight)
        if players := self._players_in(fight, rest):
            step.tell(
                tr_count(
                    "The GM ends the turn of {names}.",
                    "The GM ends the turns of {names}.",
                    len(players),
                    names=listing(players),
                )
            )
        if fight.placed.floor:
            self.finish(step, rest.pop(0))
        # Who is due is asked afresh, as each turn may change it.
        while combatant := next(filter(self.due(fight).get, rest), None):
            rest.remove(combatant)
            self.finish(step, combatant)

    def _rest_of_slot(self, fight: Fight) -> list[Combatant]:
        """Who takes each turn left in the slot: the one acting, the GM's own, then players."""
        acting, due = fight.placed.acting, self.due(fight)
        members = sorted(due, key=fight.is_played)
        # Where tied sides share the slot, only one side is finished at a time.
        members = [c for c in members if c.side == (acting or members[0]).side]
        unclaimed = [c for c in members for _ in range(due[c] - (c is acting))]
        remaining = self._remaining(fight, due)
        return [acting, *unclaimed[: remaining - 1]] if acting else unclaimed[:remaining]

    def _players_in(self, fight: Fight, combatants: list[Combatant]) -> list[str]:
        return [c.name for c in dict.fromkeys(combatants) if fight.is_played(c)]

    def called(self, fight: Fight) -> list[Combatant]:
        if fight.placed.floor or fight.phase is Phase.ROLLING:
            return super().called(fight)
        return self.takers(fight)

    def exported(self, fight: Fight) -> dict[str, object]:
        return {"side_up": self.slots.side}

    def prompt(self, fight: Fight) -> Prompt:
        due = self.due(fight)
        if fight.placed.floor or not (takers := self._takers(fight, due)):
            return turn_prompt(fight)
        names, left = [c.name for c in takers], self._remaining(fight, due)
        title = side_to_act(*(s for s in self.slots.sides if s and s in {c.side for c in takers}))
        if left == 1:
            return Prompt(title, tr("One turn: {names}.", names=listing(names, "or")))
        detail = tr_count(
            "{count} turn: {names}.", "{count} turns: {names}.", left, names=listing(names)
        )
        return Prompt(title, detail)


def side_to_act(*sides: str) -> str:
    return tr("{side} to act", side=listing(map(side_title, sides)))
