"""Rolling a blow's damage, and working out how much of it a result lets through."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.names import first_few
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import WAYS, Result
from bot.engine.features.attacks.stored import Blow, Volley, attacker_of, present
from bot.engine.features.hit_points import Damage
from bot.engine.features.notes import TO_DAMAGE, additions_to
from bot.engine.model.fight import Combatant


def roll_amounts(
    step: Step, volley: Volley, blow: Blow, parts: Sequence[tuple[str, int, Damage]]
) -> dict[str, int]:
    """Roll by kind. Each part has the name of its note if any, and 1 or -1 to add or take off."""
    attacker = attacker_of(step.fight, blow)
    usual = next((part.kind for _, _, part in parts), "")
    amounts: dict[str, int] = {}
    shown = []
    for name, sign, part in parts:
        rolled = part.amount.roll(step.dice)
        total = rolled.total
        if WAYS[volley.way].keeps_highest and len(part.amount.dice) > 1:
            total = part.amount.flat + max(rolled.faces)
        amounts[part.kind or usual] = amounts.get(part.kind or usual, 0) + sign * total
        if name:
            shown.append(f"{name} {sign * total:+}")
        elif attacker and attacker.player is not None and rolled.thrown:
            shown.append(f"{part.amount} ({', '.join(first_few([*map(str, rolled.thrown)], 20))})")
    blow.working.append(", ".join(shown))
    return {kind: max(0, amount) for kind, amount in amounts.items()}


def _parts(
    step: Step, volley: Volley, blow: Blow, *, with_add: bool
) -> list[tuple[str, int, Damage]]:
    attack = volley.attacks[blow.attack]
    own = (Damage(attack.heal),) if attack.heal else attack.damage
    parts = [("", 1, part) for part in (*own, *(volley.plan.add if with_add else ()))]
    for attacker in present(
        step.fight, [blow.attacker] if attack.damage and not attack.save else []
    ):
        notes = additions_to(step, attacker, TO_DAMAGE)
        parts += [(one.name or "…", one.sign, Damage(one.amount, one.kind)) for one in notes]
    return parts


def roll_damage(step: Step, volley: Volley, blow: Blow) -> dict[str, int]:
    """The blow's damage or healing, which is rolled only the first time."""
    if blow.damage is None:
        has_add = blow.attacker not in volley.added_by
        volley.added_by += [blow.attacker] * has_add
        blow.has_add = has_add
        blow.damage = roll_amounts(step, volley, blow, _parts(step, volley, blow, with_add=has_add))
    return blow.damage


def _dice_again(step: Step, volley: Volley, blow: Blow) -> dict[str, int]:
    if blow.dice_again is None:
        parts = _parts(step, volley, blow, with_add=blow.has_add)
        bare = [
            (name, sign, replace(part, amount=replace(part.amount, flat=0)))
            for name, sign, part in parts
        ]
        blow.dice_again = roll_amounts(step, volley, blow, bare)
    return blow.dice_again


def damage_dealt(step: Step, volley: Volley, blow: Blow, target: Combatant) -> dict[str, int]:
    """What reaches the target, by kind, before Armor and resistances. Empty if it is avoided."""
    way, attack = WAYS[volley.way], volley.attacks[blow.attack]
    saves_for_half = attack.save is not None and attack.save.half
    if not attack.damage or not (blow.lands or (blow.result is Result.SAVED and saves_for_half)):
        return {}
    amounts = {**roll_damage(step, volley, blow)}
    first = next(iter(amounts))
    amounts[first] += max(0, way.least_damage - sum(amounts.values()))

    if blow.result is Result.CRITICAL and not way.doubles_total:
        again = _dice_again(step, volley, blow)
        amounts = {kind: amount + again.get(kind, 0) for kind, amount in amounts.items()}
    elif blow.result is Result.CRITICAL or (blow.result is Result.FAILED_BADLY and saves_for_half):
        amounts = {kind: 2 * amount for kind, amount in amounts.items()}
    for _ in range((blow.result is Result.SAVED) + blow.is_halved):
        amounts = {kind: way.half(amount) for kind, amount in amounts.items()}

    return amounts
