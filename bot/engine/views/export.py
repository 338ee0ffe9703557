"""A fight as the JSON file that the GM can take away. Its keys only grow."""

from collections.abc import Sequence
from typing import Any

from bot.engine.features import FEATURES
from bot.engine.model.events import Event
from bot.engine.model.fight import Combatant, Phase, Status, individuals_of
from bot.engine.play.catalogue import typed_traits
from bot.engine.play.encounter import Encounter
from bot.engine.views.calls import phase_of

EXPORT_FORMAT = 1
_EXPORTED_AS = {Phase.GATHERING: Phase.ROLLING}


def export_of(encounter: Encounter, log: Sequence[Event]) -> dict[str, Any]:
    """The export is for the GM, so it lists the hidden too, but never the order of a deck."""
    fight, system, live = encounter.fight, encounter.system, not encounter.is_over
    acting = encounter.acting if live else None
    called = encounter.called if live else []
    names, phase = {c.id: c.name for c in fight.individuals}, phase_of(encounter)
    return {
        "format": EXPORT_FORMAT,
        "name": fight.name,
        "system": fight.preset,
        "game": game.title if (game := encounter.preset.game) else None,
        "rules": fight.rules,
        "round": fight.round,
        "phase": _EXPORTED_AS.get(phase, phase).value,
        "acting": acting.name if acting else None,
        "called": [one.name for one in individuals_of(called) if one.status is Status.UP],
        "side_up": None,
        "round_part": None,
        **(system.exported(fight) if live else {}),
        "combatants": [
            _combatant(encounter, one, taker)
            for taker in fight.roster + encounter.hidden_combatants
            for one in taker.individuals
        ],
        "turns": [
            {"round": event.round, "name": names.get(event.turn_of, event.text)}
            for event in log
            if event.turn_of is not None
        ],
    }


def _combatant(encounter: Encounter, combatant: Combatant, taker: Combatant) -> dict[str, object]:
    """`taker` takes its turns: itself, or its group."""
    typed, traits = typed_traits(), {**taker.traits, **combatant.traits}
    exported: dict[str, object] = {
        "name": combatant.name,
        "side": combatant.side,
        "bonus": combatant.bonus.number if combatant.bonus else 0,
        "status": combatant.status.value,
        "turns_left": taker.turns_left if combatant.status is Status.UP else 0,
        "initiative": None,
        "health": combatant.traits.get("health", "unhurt"),  # Released as a key in every system.
        "hidden": combatant.hidden,
        "traits": {key: value for key, value in traits.items() if key in typed},
        "group": taker.name if taker.members else None,
    }
    for feature in FEATURES:
        exported |= feature.exported(encounter.secrets, combatant)
    fight = encounter.fight
    leader = None if taker.follows is None else fight.find(taker.follows)
    return exported | encounter.system.exported_for(fight, leader or taker)
