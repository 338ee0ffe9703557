"""The saves that players owe, which they roll or the bot rolls for them."""

from collections.abc import Sequence

from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import WAYS, Result
from bot.engine.features.attacks.d20_rolls import roll_save
from bot.engine.features.attacks.effects import land
from bot.engine.features.attacks.message import tell_of
from bot.engine.features.attacks.stored import (
    VOLLEYS,
    Volley,
    open_for_change,
)
from bot.engine.model.fight import Combatant


def saves_owed_in(volley: Volley) -> list[int]:
    """The places of the blows that are waiting for a save."""
    return [
        place
        for place, blow in enumerate(volley.blows)
        if blow.result is Result.OWED and volley.attacks[blow.attack].save
    ]


def roll_owed_saves(step: Step, combatants: Sequence[Combatant]) -> None:
    """Roll every save that these individuals owe, the earliest first."""
    by_id = {one.id: one for one in combatants}
    for stored in VOLLEYS.of(step.fight):
        if places := [n for n in saves_owed_in(stored) if stored.blows[n].target in by_id]:
            volley = open_for_change(step.fight, stored)
            blows = [volley.blows[place] for place in places]
            for place, blow in zip(places, blows, strict=True):
                attack = volley.attacks[blow.attack]
                roll_save(step, WAYS[volley.way], blow, by_id[blow.target], attack)
                land(step, volley, place)
            tell_of(step, volley, blows)
