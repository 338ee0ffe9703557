"""Making an attack: sharing out its blows, rolling them, and remembering it for the next."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from bot.engine.base.names import first_few
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import tr
from bot.engine.contract.rules import ROLLS
from bot.engine.contract.step import Step
from bot.engine.dice.cup import Cup
from bot.engine.dice.roll_line import RollLine
from bot.engine.features.attack_rules import WAYS, Result, Way
from bot.engine.features.attacks.d20_rolls import roll_save, roll_to_hit
from bot.engine.features.attacks.damage_rolls import roll_damage
from bot.engine.features.attacks.effects import land
from bot.engine.features.attacks.message import can_repeat, tell_of
from bot.engine.features.attacks.owed_saves import roll_owed_saves
from bot.engine.features.attacks.pool_rolls import roll_attack_and_dodge
from bot.engine.features.attacks.stored import (
    LATEST,
    MAX_BLOWS,
    VOLLEYS,
    Blow,
    Latest,
    Plan,
    Volley,
    latest_of,
    present,
)
from bot.engine.features.counters import find_counter, spend
from bot.engine.features.notes import concentrate
from bot.engine.features.retainers import with_retainers
from bot.engine.features.stats import Attack, attack_named, parts_of
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import names_of


def make_volley(step: Step, way: Way, plan: Plan) -> None:
    """Roll the attack, and settle all of it that waits for nobody."""
    fight = step.fight
    roll_owed_saves(step, present(fight, plan.targets))
    attackers, targets = present(fight, plan.attackers), present(fight, plan.targets)
    own = [attack_named(one, plan.attack) or Attack(plan.attack) for one in attackers]
    strikes = [
        (attacker, part)
        for attacker, attack in zip(attackers, own, strict=True)
        for _ in range(attack.times if attack.routine else 1)
        for part in parts_of(attacker, attack)
    ]
    whose = tr("{name}'s {attack}") if len(attackers) == 1 else tr("{attack} from {name}")
    heading = whose.format(name=names_of(attackers), attack=own[0].name)
    attacks = tuple(dict.fromkeys(part for _, part in strikes))
    volley = Volley(fight.new_id(), fight.round, way.name, plan, heading, attacks)
    volley.is_a_players = all(one.player is not None for one in attackers)
    VOLLEYS.put(fight, (*VOLLEYS.of(fight), volley))

    for attacker, attack in strikes:
        _pay(step, volley, attacker, attack)
    earlier = _rolls_this_turn(step, attackers[0])
    for attacker, attack, target in _share_out(strikes, targets):
        _add_blow(step, volley, attack, (attacker, target), earlier)
    at = len(step.report.events)
    for place in range(len(volley.blows)):
        land(step, volley, place)
    followed, step.report.events = step.report.events[at:], step.report.events[:at]
    tell_of(step, volley, volley.blows, is_new=True)
    step.report.events += followed
    _remember(step, volley, attackers[0], earlier)


def _pay(step: Step, volley: Volley, attacker: Combatant, attack: Attack) -> None:
    """Do what the attack does once, whoever it is aimed at."""
    if attack.uses and find_counter(step, attacker, attack.uses) is None:
        raise Refusal(
            tr("{name} has nothing called {typed}.", name=attacker.name, typed=quote(attack.uses))
        )
    if attack.roll:
        line, cup = RollLine.parse(attack.roll), Cup(step.dice)
        for total, working in (cup.roll(line.term) for _ in range(line.times)):
            faces = [
                str(face.number) for part in working if isinstance(part, list) for face in part
            ]
            dice = f" ({', '.join(first_few(faces, 20))})" if attacker.player and faces else ""
            volley.remarks.append(f"{total}{dice}.")
    if attack.uses and (left := spend(step, attacker, attack.uses)):
        volley.remarks.append(f"{left}.")
    if attack.concentration:
        concentrate(step, attacker.id, attack.note)


def _share_out(
    strikes: Sequence[tuple[Combatant, Attack]], targets: Sequence[Combatant]
) -> list[tuple[Combatant, Attack, Combatant]]:
    """Attackers are dealt round the targets, and each one's blows round those that it has."""
    attackers = [*dict.fromkeys(attacker for attacker, _ in strikes)]
    blows = []
    for place, attacker in enumerate(attackers if targets else ()):
        theirs = targets[place :: len(attackers)] or [targets[place % len(targets)]]
        own = [a for one, a in strikes if one is attacker and not a.roll for _ in range(a.times)]
        aimed = [attack for attack in own if not attack.save]
        count = max(len(aimed), len(theirs)) if aimed else 0
        pairs = [*islice(zip(cycle(aimed), cycle(theirs)), count)]
        pairs += [(attack, target) for attack in own if attack.save for target in theirs]
        blows += [(attacker, attack, target) for attack, target in pairs]
    if len(blows) > MAX_BLOWS:
        raise Refusal(tr("One attack takes up to {most} blows. Make it in parts.", most=MAX_BLOWS))
    return blows


def _add_blow(
    step: Step, volley: Volley, attack: Attack, pair: tuple[Combatant, Combatant], earlier: int
) -> None:
    """`earlier` is how often the attacker had rolled to hit in this turn before the volley."""
    (attacker, target), way = pair, WAYS[volley.way]
    blow = Blow(attacker.id, target.id, attacker.name, target.name, volley.attacks.index(attack))
    theirs = [one for one in volley.blows if one.attacker == attacker.id]
    if attack.pool:
        roll_attack_and_dodge(step, volley, blow, pair)
    elif attack.to_hit and way.rolls_to_hit:
        before = earlier + sum(bool(one.roll) for one in theirs) if _is_up(step, attacker) else 0
        edges = {attack.to_hit.edge, volley.plan.edge} - {""}
        bonus = replace(
            attack.to_hit,
            flat=attack.to_hit.flat + way.penalty(before, is_agile=attack.agile),
            edge=edges.pop() if len(edges) == 1 else "",
        )
        roll_to_hit(step, way, blow, pair, bonus)
    elif attack.save or attack.heal:
        _share_one_roll(step, volley, blow, [one for one in theirs if one.attack == blow.attack])
    if attack.save:
        blow.result = Result.OWED
        if not step.fight.is_played(target) or ROLLS.of(step.fight) == "auto":
            roll_save(step, way, blow, target, attack)
    volley.blows.append(blow)


def _share_one_roll(step: Step, volley: Volley, blow: Blow, earlier: Sequence[Blow]) -> None:
    """A fireball or a cure is rolled once, for all of its targets."""
    attack = volley.attacks[blow.attack]
    if earlier and all(one.target != blow.target for one in earlier):
        blow.damage = earlier[-1].damage
    elif attack.damage or attack.heal:
        roll_damage(step, volley, blow)
        if attack.save and len(volley.attacks) == len(volley.plan.attackers) == 1 and not earlier:
            volley.shared_dice = blow.working.pop()


def _is_up(step: Step, attacker: Combatant) -> bool:
    """Whether it is, or may be, their own turn."""
    called = with_retainers(step.fight, step.called(step.fight))
    return any(attacker in taker.individuals for taker in called)


def _turn_of(fight: Fight, attacker: Combatant) -> tuple[int, int]:
    return fight.round, (fight.taker_of(attacker.id) or attacker).used


def has_attacked(fight: Fight, attacker: Combatant) -> bool:
    """Whether they have attacked since their last turn ended."""
    latest = latest_of(fight, attacker)
    return latest is not None and latest.turn == _turn_of(fight, attacker)


def _rolls_this_turn(step: Step, attacker: Combatant) -> int:
    latest = latest_of(step.fight, attacker)
    return latest.rolls_this_turn if latest and latest.turn == _turn_of(step.fight, attacker) else 0


def _remember(step: Step, volley: Volley, attacker: Combatant, earlier: int) -> None:
    fight, plan = step.fight, volley.plan
    if not volley.blows:
        return
    rolls = sum(
        one.attacker == attacker.id and volley.attacks[one.attack].to_hit is not None
        for one in volley.blows
    )
    rolls = earlier + rolls * _is_up(step, attacker)
    plain = Plan(plan.attack, plan.attackers, plan.targets)
    latest = Latest(plain, volley.id, can_repeat(volley), _turn_of(fight, attacker), rolls)
    up = {one.id for one in fight.individuals if one.status is Status.UP} - {*plan.attackers}
    others = (one for one in LATEST.of(fight) if not up.isdisjoint(one.plan.attackers))
    LATEST.put(fight, (*others, latest))
