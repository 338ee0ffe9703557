"""Damage and healing that another feature deals, and taking them back."""

from functools import cache

from msgspec import Struct

from bot.engine.base.names import listing
from bot.engine.base.words import sentences, tr
from bot.engine.contract.step import Hurt, Listener, Step
from bot.engine.contract.system import System
from bot.engine.features.hit_points.amounts import Change, Kind
from bot.engine.features.hit_points.changes import affect, harm, past_zero, tell_listeners
from bot.engine.features.hit_points.damage import kind_title
from bot.engine.features.hit_points.report import Effect
from bot.engine.features.hit_points.visibility import shown_in
from bot.engine.model.fight import Combatant, Status


def strike(
    step: Step,
    target: Combatant,
    amounts: dict[str, int],
    hurt: Hurt,
    *,
    is_magical: bool = False,
    armor: int = 0,
) -> tuple[str, int]:
    """Deal damage, by kind. Return sentences for the table, and how much went past 0."""
    effect, told = harm(step, target, amounts, is_magical=is_magical, armor=armor)
    tell_listeners(step, effect, hurt._replace(amount=effect.amount))
    return sentences(damage_text(told), effect.remark, _state(step, effect)), past_zero(effect)


def cure(step: Step, target: Combatant, amount: int) -> str:
    """Heal, and return sentences for the table."""
    effect = affect(step, target, Change(Kind.HEAL), amount)
    return sentences(tr("{amount} healing.", amount=amount), _state(step, effect))


def damage_text(amounts: dict[str, int]) -> str:
    """A sentence such as `9 slashing and 5 fire.`"""
    parts = [
        tr("{amount} {kind}", amount=amount, kind=kind_title(kind))
        if kind
        else tr("{amount} damage", amount=amount)
        for kind, amount in amounts.items()
        if amount
    ]
    return f"{listing(parts)}." if parts else tr("No damage.")


def _state(step: Step, effect: Effect) -> str:
    """How the target now stands, as far as the table may know."""
    if effect.now.status is Status.DOWN and not effect.track:
        return tr("Down.")
    state = effect.track or shown_in(step.fight)(effect.now)
    is_news = effect.amount or effect.told_amount
    return f"{state[0].upper()}{state[1:]}." if state and is_news else ""


class Condition(Struct, frozen=True):
    """How hurt a combatant is: their hit points, their wounds, and whether they are down."""

    is_down: bool
    values: dict[str, int | str]


@cache
def _harm_keys(system: type[System], listeners: tuple[Listener, ...]) -> frozenset[str]:
    declared = (*system.traits, *(trait for one in listeners for trait in one.traits))
    return frozenset(t.key for t in declared if t.carrying.is_harm and t.shape is None)


def condition_of(step: Step, combatant: Combatant) -> Condition:
    is_down = combatant.status is Status.DOWN or combatant.id in step.fight.falling
    keys, traits = _harm_keys(type(step.system), tuple(step.listeners)), combatant.traits
    return Condition(is_down, {key: traits[key] for key in traits if key in keys})


def put_back(step: Step, combatant: Combatant, condition: Condition) -> None:
    now = condition_of(step, combatant).values
    others = {key: value for key, value in combatant.traits.items() if key not in now}
    combatant.traits = others | condition.values
    if combatant.status is not Status.AWAY:
        combatant.status = Status.DOWN if condition.is_down else Status.UP
