"""Noticing who has just come into a fight, for a system in which their place can have passed."""

from msgspec import Struct

from bot.engine.model.fight import Combatant, Fight


class Arrivals(Struct, omit_defaults=True):
    present: list[int] = []  # The ids of those who were up after the last step.

    def unplaced(self, fight: Fight) -> list[Combatant]:
        """Those who have arrived since `since_last_step` was called, and those marked as late.

        The late are included because a correction may have given them a place still to come.
        """
        present = set(self.present)
        return [c for c in fight.placed.up if c.late or (c.id not in present and c.turns_left)]

    def since_last_step(self, fight: Fight) -> list[Combatant]:
        """Return `unplaced`, and from now on count everyone who is up as present."""
        arrivals, self.present = self.unplaced(fight), [c.id for c in fight.placed.up]
        return arrivals

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.present:
            self.present.append(leaver.id)
