"""Attacks that are declared first and rolled later, as others may interrupt or dodge."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_number
from bot.engine.base.words import tr
from bot.engine.contract.pool_game import AT_ONCE, WILLPOWER_COUNTER
from bot.engine.contract.questions import Field
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import Way, way_of
from bot.engine.features.attacks.form import of_its_kind
from bot.engine.features.attacks.stored import (
    DECLARED,
    Plan,
    among_the_standing,
    present,
    standing_in,
)
from bot.engine.features.attacks.volleys import make_volley
from bot.engine.features.stats import (
    DODGE_POOL,
    MAX_POOL,
    Attack,
    attack_named,
    attacks_of,
    parts_of,
)
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import names_of

_DODGE_POOL = "dodge-pool"


def declare(step: Step, way: Way, plan: Plan) -> None:
    """Keep the attack until its dice are due or, if it is out of turn, offer to roll it now."""
    fight, game = step.fight, step.system.pool_game
    assert game is not None
    attackers, targets = present(fight, plan.attackers), present(fight, plan.targets)
    for attacker in attackers:
        _require_points(step, attacker, plan)

    taker, *others = step.find.takers(attackers)
    earlier = DECLARED.of(fight)
    DECLARED.put(fight, (*_without(earlier, taker), plan))
    attack = attack_named(attackers[0], plan.attack)
    text = tr("{attack} at {names}", attack=attack and attack.name, names=names_of(targets))
    if others or not game.declare_attack(step, taker, targets, text):
        DECLARED.put(fight, earlier)
        prompt = tr(
            "No action of {name}'s is open, so nobody can interrupt or dodge.",
            name=names_of(attackers),
        )
        step.choose(AT_ONCE, prompt, {"yes": tr("Roll it now")})
        _roll(step, way, plan)


def _require_points(step: Step, attacker: Combatant, plan: Plan) -> None:
    """Points are spent when the dice are rolled, which would be too late to refuse."""
    lacking = [part.uses for part in _parts(attacker, plan) if not _can_pay(step, attacker, part)]
    if plan.willpower and (points := step.points(attacker, WILLPOWER_COUNTER)) and not points.left:
        lacking.append(points.name)
    if lacking:
        raise Refusal(
            tr("{name} has no {counter} left to spend.", name=attacker.name, counter=lacking[0])
        )


def _parts(attacker: Combatant, plan: Plan) -> list[Attack]:
    """The attacks that the plan is made of. Empty if any is no longer in their stats."""
    if (attack := attack_named(attacker, plan.attack)) is None:
        return []
    is_whole = all(attack_named(attacker, name) for name in attack.routine)
    return parts_of(attacker, attack) if is_whole else []


def _can_pay(step: Step, attacker: Combatant, attack: Attack) -> bool:
    return not attack.uses or bool((points := step.points(attacker, attack.uses)) and points.left)


def _without(plans: tuple[Plan, ...], taker: Combatant) -> tuple[Plan, ...]:
    """The plans, less this combatant's part in them. Whoever has left a group keeps their own."""
    ids = {one.id for one in taker.individuals}
    rest = (replace(p, attackers=tuple(a for a in p.attackers if a not in ids)) for p in plans)
    return tuple(plan for plan in rest if plan.attackers)


def roll_declared(step: Step, taker: Combatant) -> None:
    """Roll what this combatant declared, by and at those who are still up."""
    fight = step.fight
    plans, way = DECLARED.of(fight), way_of(fight)
    DECLARED.put(fight, _without(plans, taker))
    for plan in plans:
        able = [one.id for one in taker.individuals if _can_still_roll(step, one, plan)]
        if way and (
            left := among_the_standing(standing_in(fight), replace(plan, attackers=tuple(able)))
        ):
            _roll(step, way, left)
            return
    step.tell(tr("{name}'s attack can no longer be made.", name=taker.name))


def _can_still_roll(step: Step, attacker: Combatant, plan: Plan) -> bool:
    """Stats may be rewritten, and counters spent, while an attack waits for its dice."""
    parts = _parts(attacker, plan) if attacker.id in plan.attackers else []
    return any(part.pool for part in parts) and all(_can_pay(step, attacker, p) for p in parts)


def _roll(step: Step, way: Way, plan: Plan) -> None:
    make_volley(step, way, plan)
    if game := step.system.pool_game:
        game.use_up_dodges(step, plan.targets)


def dodge_fields(fight: Fight, taker: Combatant) -> list[Field]:
    """A dodge pool is asked for once, and only at a table where the bot rolls attacks."""
    is_written = all(DODGE_POOL.of(one) is not None for one in taker.individuals)
    if is_written or not any(a.pool for one in fight.individuals for a in attacks_of(one)):
        return []
    hint = tr("Dexterity + Athletics, or + Dodge. Asked once, then remembered.")
    return [Field(_DODGE_POOL, tr("Dodge pool"), hint, example="5")]


def keep_dodge_pool(fight: Fight, taker: Combatant, answers: Mapping[str, str]) -> None:
    """Write the pool down for them, and for any monsters of their kind that have none."""
    if not dodge_fields(fight, taker):
        return
    pool = parse_number(answers.get(_DODGE_POOL, ""), 0, MAX_POOL, tr("Dodge pool"))
    for one in (*taker.individuals, *of_its_kind(fight, taker.individuals[0])):
        if DODGE_POOL.of(one) is None:
            DODGE_POOL.put(one, pool)
