"""A retainer acts within its leader's turn, so what comes with that turn comes for it too."""

from collections.abc import Sequence

from bot.engine.model.fight import Combatant, Fight, Role


def with_retainers(fight: Fight, leaders: Sequence[Combatant]) -> list[Combatant]:
    """These combatants, and then those of their retainers who are up."""
    if not fight.has_followers:
        return [*leaders]
    ids = {one.id for one in leaders}
    return [*leaders, *(c for c in fight.up if c.follows in ids and c.role is Role.RETAINER)]
