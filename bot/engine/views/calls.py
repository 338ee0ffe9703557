"""Whom the table is waiting for, and for what. Pings and reminders go by this."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.contract.rules import PING_GM
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.play.encounter import Encounter

NO_COMBATANT = 0  # In a call for the GM's own job, such as dealing or naming who goes.


class Call(Struct, frozen=True, array_like=True, gc=False):
    """A turn, a declaration, a roll or a choice that the table is waiting for."""

    round: int
    phase: Phase
    combatant: int
    used: int
    player: int | None  # Whom to notify of it, if anyone.
    put_off: int = 0

    @property
    def brings_ping(self) -> bool:
        """Whether the call pings. A roll or a choice does not, or one turn would ping twice."""
        is_turn = self.phase in (Phase.DECLARING, Phase.ACTING)
        return self.player is not None and (is_turn or self.combatant == NO_COMBATANT)


def phase_of(encounter: Encounter) -> Phase:
    """The phase to show: acting while anyone has the floor, whatever phase the round is in."""
    return Phase.ACTING if encounter.fight.floor else encounter.fight.phase


def calls_of(encounter: Encounter) -> frozenset[Call]:
    if encounter.is_over:
        return frozenset()
    fight, phase = encounter.fight, phase_of(encounter)
    if called := encounter.called:
        gms = _to_notify(fight, None)
        return frozenset(
            Call(fight.round, phase, c.id, c.used, person, c.put_off)
            for c in called
            for person in (gms if c.player is None else _to_notify(fight, c))
        )
    if any(offer.gm_only and offer.is_open for offer in encounter.offers()):
        turns = len(fight.played)
        gms = _to_notify(fight, None)
        return frozenset(Call(fight.round, phase, NO_COMBATANT, turns, gm) for gm in gms)
    return frozenset()


def _to_notify(fight: Fight, combatant: Combatant | None) -> Iterable[int | None]:
    if combatant is not None and combatant.stand_in is not None:
        return [combatant.stand_in]
    if combatant is not None and fight.is_played(combatant):
        return [combatant.player]
    if not PING_GM.is_on(fight) or not fight.gms:
        return [None]
    return [combatant.player] if combatant is not None and combatant.player else fight.gms
