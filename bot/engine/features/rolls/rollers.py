"""Whose roll it is."""

from typing import NamedTuple

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_name
from bot.engine.base.words import tr
from bot.engine.contract.lookup import Unknown
from bot.engine.contract.step import Step
from bot.engine.features.rolls.action import RollDice
from bot.engine.model.actions import Who
from bot.engine.model.fight import Combatant, Phase, Status
from bot.engine.model.wording import name_of


class Roller(NamedTuple):
    name: str
    # The characters who may be meant. Unless there is just one, `name` is not a combatant's.
    could_be: list[Combatant]


def roller_of(step: Step, action: RollDice) -> Roller:
    if action.who is not None:
        try:
            return _named(step, action.who)
        except Refusal:
            if not action.again:
                raise
    own = _own(step)
    return Roller(own[0].name if len(own) == 1 else name_of(step.actor), own)


def _named(step: Step, who: Who) -> Roller:
    try:
        first, *others = step.find.several(who, kinds=True)
    except Unknown:
        if step.fight.phase not in (Phase.BETWEEN_FIGHTS, Phase.ENDED):
            raise
        return Roller(parse_name(str(who)), [])  # Outside a fight, any name may roll.
    if others and any(
        step.fight.taker_of(c.id) is not step.fight.taker_of(first.id) for c in others
    ):
        raise Refusal(
            tr(
                "A roll is for one. For several, leave out who and repeat it, as in {count}#d20.",
                count=1 + len(others),
            )
        )
    combatant = step.find.one(who) if others else first
    step.require_owner(combatant)
    return Roller(combatant.name, [combatant])


def _own(step: Step) -> list[Combatant]:
    """The actor's likely rollers: their acting combatant, or their own, or those they stand in for.

    A follower or a fallen character counts only for someone who has no other.
    """
    fight, actor = step.fight, step.actor
    if fight.acting is not None and fight.owns(actor, fight.acting):
        return [fight.acting]
    own = [c for c in fight.roster if c.player == actor.id]
    own = own or [c for c in fight.roster if c.stand_in == actor.id]
    living = [c for c in own if c.status is Status.UP] or own
    return [c for c in living if c.role is None] or living
