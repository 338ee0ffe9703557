"""Looking back at a fight: the closing summary and the export."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bot.engine.encounter import Encounter
from bot.engine.fight import Combatant, Fight, Status
from bot.engine.step import Event
from bot.engine.view import phase_of

EXPORT_FORMAT = 1


class SideResult(Struct, frozen=True):
    name: str
    turns: int
    standing: list[str]
    away: list[str]
    fallen: dict[int, list[str]]  # By the round they fell in.


class Summary(Struct, frozen=True):
    name: str | None
    rounds: int
    turns: int
    sides: list[SideResult]

    @property
    def last_standing(self) -> str | None:
        standing = [side.name for side in self.sides if side.standing]
        return standing[0] if len(standing) == 1 and len(self.sides) > 1 else None


def summarise(fight: Fight) -> Summary:
    sides = [
        _result(side, [c for c in fight.roster if c.side == side], fight) for side in fight.sides
    ]
    return Summary(fight.name, fight.rounds_played, fight.turns_played, sides)


def _result(side: str, members: list[Combatant], fight: Fight) -> SideResult:
    fallen: dict[int, list[str]] = {}
    for combatant in members:
        if combatant.status is Status.DOWN:
            # The killing blow is often marked after the next round has opened by itself.
            fell_in = min(combatant.fell_in or fight.round, max(fight.rounds_played, 1))
            fallen.setdefault(fell_in, []).append(combatant.name)
    return SideResult(
        side,
        sum(c.turns_played for c in members),
        [c.name for c in members if c.status is Status.UP],
        [c.name for c in members if c.status is Status.AWAY],
        dict(sorted(fallen.items())),
    )


def export(encounter: Encounter, log: Sequence[Event]) -> dict[str, Any]:
    """For the GM, so it lists the hidden too. It never holds the order of a deck."""
    fight, system, live = encounter.fight, encounter.system, not encounter.is_over
    acting = system.acting(fight) if live else None
    names = {c.id: c.name for c in fight.roster}
    return {
        "format": EXPORT_FORMAT,
        "name": fight.name,
        "system": fight.preset,
        "rules": fight.rules,
        "round": fight.round,
        "phase": phase_of(encounter).value,
        "acting": acting.name if acting else None,
        "side_up": system.side_up() if live else None,
        "combatants": [
            {
                "name": c.name,
                "side": c.side,
                "bonus": c.bonus or 0,
                "status": c.status.value,
                "turns_left": c.turns_left,
                "initiative": system.initiative(c),
                "health": c.health.value,
                "hidden": c.hidden,
                "notes": [note.text for note in c.notes],
            }
            for c in fight.roster + encounter.lurking
        ],
        "turns": [
            {"round": event.round, "name": names.get(event.turn_of, event.text)}
            for event in log
            if event.turn_of is not None
        ],
    }
