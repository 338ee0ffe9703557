"""Noticing who has just come, for a system in which a place can have passed."""

from abc import abstractmethod

from bot.engine.contract.system import System
from bot.engine.model.fight import Combatant, Fight


class WithArrivals(System):
    present: list[int] = []  # Who was up at the last step. Anyone else has just arrived.

    @abstractmethod
    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        """Set `late` on those whose place has passed, who then wait for the next round."""

    def note_arrivals(self, fight: Fight) -> None:
        """Those already waiting are looked at again, as their place may have been corrected."""
        up, present = fight.placed.up, set(self.present)
        if arrivals := [c for c in up if c.late or (c.id not in present and c.turns_left)]:
            self.place_arrivals(fight, arrivals)
        self.present = [c.id for c in up]

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.present:
            self.present.append(leaver.id)
