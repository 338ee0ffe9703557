"""Checking that an attack can be made at this table, and then making or declaring it."""

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote, unaccented
from bot.engine.base.words import sentences, tr
from bot.engine.contract.questions import Choice
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import ATTACKS_RULE, WAYS, Way, way_of
from bot.engine.features.attacks.declarations import declare
from bot.engine.features.attacks.form import (
    fits,
)
from bot.engine.features.attacks.stored import (
    Plan,
)
from bot.engine.features.attacks.volleys import make_volley
from bot.engine.features.stats import Attack, attack_named, attacks_of, parts_of
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of


def attempt(step: Step, way: Way, plan: Plan) -> None:
    """Make the attack or, where it can still be interrupted or dodged, declare it."""
    attacks = _require_possible(step, way, plan)
    if step.system.pool_game is not None and any(one.pool for one in attacks):
        declare(step, way, plan)
    else:
        make_volley(step, way, plan)


def ask_for_way(step: Step) -> Way:
    """The table's way to settle a blow. Whoever makes its first attack may have to say."""
    if (way := way_of(step.fight)) is not None:
        return way
    if (name := step.choices.get("way")) not in WAYS:
        about = {name: tr(way.games) for name, way in WAYS.items()}
        prompt = tr("How does your game settle an attack? This is asked once.")
        raise Choice(
            prompt, {name: about[name].partition(":")[0].strip() for name in WAYS}, "way", about
        )
    step.answer_rule(ATTACKS_RULE.name, name)
    return WAYS[name]


def attack_meant(attacker: Combatant, typed: str) -> Attack:
    """The attack of this name, or else the only one whose name begins so."""
    begun = [a for a in attacks_of(attacker) if unaccented(a.name).startswith(unaccented(typed))]
    if found := attack_named(attacker, typed) or (begun[0] if len(begun) == 1 else None):
        return found
    if not begun:
        raise _no_such_attack(attacker, typed)
    names = listing((one.name for one in begun), "or", most=10)
    raise Refusal(tr("{typed} could be {names}.", typed=quote(typed), names=names))


def _no_such_attack(attacker: Combatant, typed: str) -> Refusal:
    none = tr("{name} has no attack called {typed}.", name=attacker.name, typed=quote(typed))
    names = listing((one.name for one in attacks_of(attacker)), "or", most=10)
    return Refusal(sentences(none, tr("Try {names}.", names=names) if names else ""))


def _require_possible(step: Step, way: Way, plan: Plan) -> list[Attack]:
    """Return every attack that the plan is made of."""
    attacks = []
    for attacker in step.find.several(plan.attackers):
        step.require_owner(attacker)
        if (attack := attack_named(attacker, plan.attack)) is None:
            raise _no_such_attack(attacker, plan.attack)
        attacks += parts_of(attacker, attack)
    if hidden := [one for one in step.hidden if one.id in plan.targets]:
        raise Refusal(
            tr("Reveal {names} first, as everyone sees an attack.", names=names_of(hidden))
        )
    if not plan.targets and not all(one.roll for one in attacks):
        raise Refusal(tr("Pick at least one combatant."))
    if plan.edge and not (way.rolls_to_hit and any(one.to_hit for one in attacks)):
        raise Refusal(tr("{attack} has no roll to hit, so leave out how.", attack=attacks[0].name))
    if plan.add and not any(one.damage or one.heal for one in attacks):
        raise Refusal(tr("{attack} has no damage to add to.", attack=attacks[0].name))
    for attack in attacks:
        if not fits(way, attack):
            raise Refusal(
                tr(
                    "{attack} does not fit the rule attacks={way}. /character changes it.",
                    attack=attack.name,
                    way=way.name,
                )
            )
    return attacks
