"""The four pools of an exchange: attack, dodge, damage and soak."""

from bot.engine.base.words import labelled, tr, tr_count
from bot.engine.contract.pool_game import WILLPOWER_COUNTER, share
from bot.engine.contract.step import Step
from bot.engine.dice.cup import Cup
from bot.engine.dice.pools import Pool, Verdict
from bot.engine.features.attack_rules import Result
from bot.engine.features.attacks.stored import Blow, Volley, attacker_of
from bot.engine.features.stats import DODGE_POOL, NATURE, VAMPIRE, attack_named, soak_against
from bot.engine.model.fight import Combatant


def _throw(step: Step, blow: Blow, label: str, roller: Combatant | None, pool: Pool) -> Verdict:
    """Roll a pool and add it to the blow's working. A monster's shows only its successes."""
    verdict, faces = pool.roll(Cup(step.dice)) if pool.size > 0 else (pool.judge([]), [])
    dice = " ".join(str(face.number) for face in faces)
    is_open = dice and roller is not None and roller.player is not None
    count = tr_count("{count} success", "{count} successes", verdict.successes)
    result = verdict if pool.ones_cancel else count  # Damage and soak cannot fail, or botch.
    blow.working.append(labelled(label, f"{result} ({dice})" if is_open else result))
    return verdict


def _for_one_action(step: Step, roller: Combatant, pool: int) -> int:
    """What is left of a pool for an action, after wounds and any split."""
    if (game := step.system.pool_game) is None:
        return pool
    return game.share_of(step, roller, max(0, pool - game.terms(step.fight, roller).wounds))


def _for_one_target(volley: Volley, attacker: Combatant, pool: int) -> int:
    """One attack at several targets is divided between them. `x2` has a whole pool for each."""
    plan, attack = volley.plan, attack_named(attacker, volley.plan.attack)
    if attack is None or attack.times > 1 or attack.routine:
        return pool
    # Several attackers are dealt round the targets.
    theirs = plan.targets[plan.attackers.index(attacker.id) :: len(plan.attackers)]
    return share(pool, len(theirs) or 1, sum(one.attacker == attacker.id for one in volley.blows))


def roll_attack_and_dodge(
    step: Step, volley: Volley, blow: Blow, pair: tuple[Combatant, Combatant]
) -> None:
    """Settle whether the blow hits, and by how much. `pair` is the attacker and the target."""
    (attacker, target), plan, game = pair, volley.plan, step.system.pool_game
    attack, points = volley.attacks[blow.attack], step.points(attacker, WILLPOWER_COUNTER)
    is_first = all(one.attacker != blow.attacker for one in volley.blows)
    spends = plan.willpower and is_first and (points is None or points.left > 0)
    if spends:
        step.spend(attacker, WILLPOWER_COUNTER)
    explode = game is not None and game.terms(step.fight, None).tens_explode
    pool = Pool(
        _for_one_target(volley, attacker, _for_one_action(step, attacker, attack.pool + plan.dice)),
        plan.difficulty or attack.difficulty,
        tens_double=plan.specialty and not explode,
        tens_explode=plan.specialty and explode,
        willpower=spends,
    )
    label = tr("Attack at difficulty {number}", number=pool.difficulty)
    label = tr("Attack") if attacker.player is None else label
    label = tr("{roll}, with Willpower", roll=label) if spends else label
    left = _throw(step, blow, label, attacker, pool).successes
    if game is not None and game.is_dodging(step, target) and left:
        dodge = Pool(_for_one_action(step, target, DODGE_POOL.of(target) or 0))
        left -= _throw(step, blow, tr("Dodge"), target, dodge).successes
    blow.result, blow.extra_dice = Result.HIT if left > 0 else Result.MISS, max(0, left - 1)


def wounds_dealt(
    step: Step, volley: Volley, blow: Blow, target: Combatant
) -> dict[str, int] | None:
    """What goes on the target's track. None if their soak is needed, and is not written."""
    [wound] = volley.attacks[blow.attack].damage
    is_halved_by_nature = wound.kind == "bashing" and NATURE.of(target) == VAMPIRE
    if not blow.lands:
        return {}
    if blow.damage is None:
        pool = Pool(wound.amount.flat + blow.extra_dice, ones_cancel=False)
        attacker = attacker_of(step.fight, blow)
        blow.damage = {wound.kind: _throw(step, blow, tr("Damage"), attacker, pool).successes}
    if (amount := blow.damage[wound.kind]) and blow.soaked is None:
        if (soak := soak_against(target, wound.kind)) is None:
            return None
        # A monster's line is there even with no dice, or the table would learn that it has none.
        is_shown = soak or target.player is None
        pool = Pool(soak, ones_cancel=False)
        blow.soaked = _throw(step, blow, tr("Soak"), target, pool).successes if is_shown else 0
        if is_halved_by_nature and target.player is not None and amount > blow.soaked:
            blow.working.append(tr("A vampire halves bashing."))
    amount = max(0, amount - (blow.soaked or 0))
    return {wound.kind: amount // 2 ** (is_halved_by_nature + blow.is_halved)}
