"""`/attack` and Attack: asking for whatever the command left out, and then making the attack."""

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import Tone, Verb
from bot.engine.contract.posts import post_key
from bot.engine.contract.questions import Question
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import Pools
from bot.engine.features.attacks.again import repeat_posted
from bot.engine.features.attacks.attackers import attackers_meant
from bot.engine.features.attacks.attempts import ask_for_way, attack_meant, attempt
from bot.engine.features.attacks.form import (
    ask_for_plan,
    read_added,
    read_edge,
)
from bot.engine.features.attacks.message import REPEAT
from bot.engine.features.attacks.stored import (
    Plan,
)
from bot.engine.model.actions import Edit, Press
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import tr_about

ATTACK = Verb("attack", tr_later("Attack"), Tone.MAIN)


class MakeAttack(Press, frozen=True, kw_only=True):
    """With no `name` or no `target`, a form asks."""

    verb: str = ATTACK.key
    name: str | None = None
    how: str | None = None
    add: str | None = None


def make_attack(step: Step, action: MakeAttack) -> None:
    if action.verb == REPEAT:
        repeat_posted(step, post_key(action.scope))
        return
    has_form = not (action.name and action.target)
    attackers = attackers_meant(step, action.who, action.name, has_form=has_form)
    try:
        _make_attack(step, action, attackers)
    except Question as question:  # The answer is for this attacker, whoever is acting by then.
        taker = step.fight.taker_of(attackers[0].id)
        who = taker.id if taker and len(attackers) > 1 else attackers[0].id
        question.action = replace(action, who=who if action.who is None else action.who)
        raise


def _make_attack(step: Step, action: MakeAttack, attackers: list[Combatant]) -> None:
    way = ask_for_way(step)
    attack = attack_meant(attackers[0], action.name) if action.name else None
    plan = Plan(
        attack.name if attack else "",
        tuple(one.id for one in attackers),
        tuple(one.id for one in step.find_unfallen(action.target)) if action.target else (),
        read_edge(action.how),
        read_added(action.add),
    )
    if isinstance(way, Pools) and (plan.edge or plan.add):
        raise Refusal(tr("A pool has no how or add. Leave out the target, and a form asks."))
    if attack is None or not (plan.targets or attack.roll):
        plan = ask_for_plan(step, way, attackers, plan)
    if hidden := [one for one in attackers if one.hidden]:
        plan = _reveal(step, plan, hidden)
    attempt(step, way, plan)


def _reveal(step: Step, plan: Plan, hidden: list[Combatant]) -> Plan:
    prompt = tr_about(
        hidden,
        "{name} is hidden, and attacking reveals it.",
        "{name} are hidden, and attacking reveals them.",
    )
    step.choose("reveal", prompt, {"yes": tr("Reveal and attack")})
    others = [who for who in plan.attackers if who > 0]
    step.perform(Edit(who=tuple(one.id for one in hidden), hidden=False))
    return replace(plan, attackers=(*others, *(one.id for one in hidden)))
