"""Shared slots, in which several act in any order: those who tie, or allies in a row."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby, takewhile

from msgspec import Struct

from bot.engine.base.words import tr_later
from bot.engine.contract.offers import PressCounter
from bot.engine.contract.rules import Rule
from bot.engine.mechanics.house_rules.ties import ties_are_shared
from bot.engine.model.fight import Combatant, Fight

BLOCKS = Rule(
    "blocks",
    tr_later("Allies in a row go in any order"),
    "off",
    ("off", "on"),
    waits=True,
    help={"on": tr_later("Allies who are neighbours in the order go in any order they like.")},
)


class SharedSlot(Struct):
    """Several who have a turn each, in any order. Nobody is added once it has opened."""

    members: dict[int, int]  # By id, the turns that each had used or held when the slot opened.
    tied: list[int]  # The members who act at the same instant as another.
    done: PressCounter

    def takers(self, fight: Fight, due: Collection[Combatant]) -> list[Combatant]:
        """The members who are in `due`, and have yet to take their turn in this slot."""
        by_id = {c.id: c for c in due if fight.turn_of(c) is None}
        members = ((by_id[who], had) for who, had in self.members.items() if who in by_id)
        return [c for c, had in members if turns_taken_up(fight, c) <= had]

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.members:
            self.members[leaver.id] = self.members[group.id]
            if group.id in self.tied:
                self.tied.append(leaver.id)

    def is_being_played(self, fight: Fight) -> bool:
        return any(turn.in_order and turn.who in self.members for turn in fight.placed.floor)


def shares_slots(fight: Fight) -> bool:
    return BLOCKS.is_on(fight) or ties_are_shared(fight)


def turns_taken_up(fight: Fight, combatant: Combatant) -> int:
    """How many turns this combatant has used or is holding this round."""
    return combatant.used + fight.held.count(combatant.id)


def first_slot(
    fight: Fight, in_order: Sequence[Combatant], total: Callable[[Combatant], object]
) -> list[list[Combatant]]:
    """Those at the head of the order who share a slot, with any who tie in one list."""
    instants = [
        list(tied) for _, tied in groupby(in_order, total if ties_are_shared(fight) else id)
    ]
    if not BLOCKS.is_on(fight):
        return instants[:1]
    allied = takewhile(lambda tied: all(c.side == in_order[0].side for c in tied), instants)
    return list(allied) or instants[:1]
