"""How hit points are kept on a combatant."""

from dataclasses import replace

from bot.engine.base.text import MAX_HP
from bot.engine.contract.carrying import AS_HARM, Carrying, Traits
from bot.engine.contract.traits import Trait
from bot.engine.model.fight import Combatant, Fight


def _stand_on_one(combatant: Combatant) -> None:
    if combatant.player is None and is_spent(combatant):
        LOST.put(combatant, (MOST.of(combatant) or 1) - 1)


def _lost_in_both(before: Traits, own: Traits, after: Traits) -> int:
    """The damage on a character's own record, once a change made in another fight is added."""
    was, has, now = (traits.get(LOST.key, 0) for traits in (before, own, after))
    is_same_most = before.get(MOST.key) == after.get(MOST.key) != own.get(MOST.key)
    most = (own if is_same_most else after).get(MOST.key, MAX_HP)
    deepest = max(most, has, 0 if is_same_most else now)  # Under `below_zero` it may be more.
    if is_same_most and has < most and now < after.get(MOST.key, 0):
        deepest = most - 1  # They still stand, on a maximum that holds for that fight only.
    return int(max(0, min(deepest, has + now - was)))


MOST: Trait[int | None] = Trait(
    "max-hp", "", None, None, personal=True, carrying=Carrying(is_harm=True)
)
# Damage taken. Healed to 0 it stays set, or the Damage button would vanish and give that away.
LOST: Trait[int | None] = Trait(
    "damage",
    "",
    None,
    None,
    personal=True,
    carrying=replace(AS_HARM, combined=_lost_in_both),
    on_back_up=_stand_on_one,
)
TEMP: Trait[int] = Trait("temp-hp", "", 0, None, personal=True, carrying=AS_HARM)


def are_kept(fight: Fight) -> bool:
    return fight.anyone_has(MOST.key) or fight.anyone_has(LOST.key)


def left(combatant: Combatant) -> int | None:
    most = MOST.of(combatant)
    return None if most is None else most - (LOST.of(combatant) or 0)


def is_spent(combatant: Combatant) -> bool:
    """Whether a combatant has hit points, and they are at 0 or below."""
    return (points := left(combatant)) is not None and points <= 0


def maximum_of(combatant: Combatant) -> int | None:
    return MOST.of(combatant)
