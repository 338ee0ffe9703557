"""Attacks that are declared first and rolled later, as others may interrupt or dodge."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_number
from bot.engine.base.words import labelled, tr
from bot.engine.contract.questions import Field
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import Way, way_of
from bot.engine.features.attacks.form import of_its_kind
from bot.engine.features.attacks.pool_rolls import WILLPOWER
from bot.engine.features.attacks.stored import DECLARED, Plan, among_the_standing, present
from bot.engine.features.attacks.volleys import make_volley
from bot.engine.features.stats import DODGE_POOL, MAX_POOL, attack_named
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of


def declare(step: Step, way: Way, plan: Plan) -> None:
    fight, game = step.fight, step.system.pool_game
    assert game is not None
    attackers, targets = present(fight, plan.attackers), present(fight, plan.targets)
    for attacker in attackers if plan.willpower else ():
        if (points := step.points(attacker, WILLPOWER)) is not None and not points.left:
            raise Refusal(tr("{name} has no Willpower left to spend.", name=attacker.name))

    taker, *others = step.find.takers(attackers)
    earlier = DECLARED.of(fight)
    DECLARED.put(fight, (*(one for one in earlier if not _is_by(one, taker)), plan))
    attack = attack_named(attackers[0], plan.attack)
    text = tr("{attack} at {names}", attack=attack and attack.name, names=names_of(targets))
    if others or not game.declare_attack(step, taker, targets, text):
        DECLARED.put(fight, earlier)
        prompt = tr(
            "No action of {name}'s is open, so nobody can interrupt or dodge.",
            name=names_of(attackers),
        )
        step.choose("at-once", prompt, {"yes": tr("Roll it now")})
        make_volley(step, way, plan)


def _is_by(plan: Plan, taker: Combatant) -> bool:
    return any(one.id in plan.attackers for one in taker.individuals)


def roll_declared(step: Step, taker: Combatant) -> None:
    """Roll what this combatant declared, by and at those who are still up."""
    fight = step.fight
    plan = next((one for one in DECLARED.of(fight) if _is_by(one, taker)), None)
    DECLARED.put(fight, tuple(one for one in DECLARED.of(fight) if one is not plan))
    if (way := way_of(fight)) and plan and (left := among_the_standing(fight, plan)):
        make_volley(step, way, left)


def ask_for_dodge(step: Step, taker: Combatant) -> None:
    """A dodge pool is asked for once, of whoever first presses Dodge for them."""
    if not (unwritten := [one for one in taker.individuals if DODGE_POOL.of(one) is None]):
        return
    hint = tr("Dexterity + Athletics, or + Dodge. Asked once, then remembered.")
    field = Field("dodge-pool", tr("Dodge pool"), hint, example="5")
    answers = step.ask(labelled(tr("Dodge"), taker.name), [field])
    pool = parse_number(answers.get(field.key, ""), 0, MAX_POOL, tr("Dodge pool"))
    for one in (*unwritten, *of_its_kind(step.fight, unwritten[0])):
        if DODGE_POOL.of(one) is None:
            DODGE_POOL.put(one, pool)
