"""Who attacks: those who are named, whoever is acting, or whoever the presser picks."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote, unaccented
from bot.engine.base.words import tr
from bot.engine.contract.questions import MAX_OPTIONS, Choice
from bot.engine.contract.step import Step
from bot.engine.features.attacks.attempts import attack_meant
from bot.engine.features.attacks.form import (
    of_its_kind,
    with_company,
)
from bot.engine.features.attacks.volleys import has_attacked
from bot.engine.features.retainers import with_retainers
from bot.engine.features.stats import attacks_of
from bot.engine.model.actions import Who
from bot.engine.model.fight import Combatant, Status, individuals_of
from bot.engine.model.wording import names_of


def attackers_meant(
    step: Step, who: Who | None, name: str | None, *, has_form: bool
) -> list[Combatant]:
    """`name` is how the attack's name begins, and `has_form` is whether a form will follow."""
    if who is not None:
        named = step.find_unfallen(who)
        for one in named:
            step.require_owner(one)
            if not attacks_of(one):
                raise Refusal(
                    tr("{name} has no attacks. /character gives them some.", name=one.name)
                )
        return named

    def is_able(one: Combatant) -> bool:
        has_it = any(unaccented(a.name).startswith(unaccented(name or "")) for a in attacks_of(one))
        return has_it and one.status is Status.UP and step.controls(one)

    able = [one for one in individuals_of(step.visible) if is_able(one)]
    if not able:
        raise _nobody_can(step, name)
    acting = step.system.acting(step.fight)
    if acting is not None and (group := [one for one in able if one in acting.members]):
        return group
    return [_likeliest(step, able, has_form=has_form)]


def _likeliest(step: Step, able: list[Combatant], *, has_form: bool) -> Combatant:
    """The one attacker who can be meant. If there are several, the presser is asked."""
    fight = step.fight
    called = individuals_of(with_retainers(fight, step.called(fight)))
    own_called = [one for one in able if one in called and fight.owns(step.actor, one)]
    likely = sorted(own_called or able, key=lambda c: (c not in called, has_attacked(fight, c)))

    # Like monsters are one choice, and so are a leader and their retainers, who share a form.
    choices: dict[Combatant, Combatant] = {}
    for one in likely:
        first = of_its_kind(fight, one)[0]
        choices.setdefault(with_company(fight, first)[0] if has_form else first, one)
    first, *others = firsts = [*choices.values()][: 4 * MAX_OPTIONS]
    if others or (step.by_gm and not fight.owns(step.actor, first)):
        options = {
            one.id: names_of(c for c in of_its_kind(fight, one) if c in likely) for one in firsts
        }
        raise Choice(tr("Who attacks?"), options)
    return first


def _nobody_can(step: Step, name: str | None) -> Refusal:
    own = [one for one in individuals_of(step.visible) if step.controls(one) and attacks_of(one)]
    if not own:
        return Refusal(tr("You have no attacks yet. Add them with /character."))
    if name is not None and len(own) == 1:
        attack_meant(own[0], name)
    if name is not None and any(one.status is Status.UP for one in own):
        return Refusal(tr("Nobody of yours has an attack called {typed}.", typed=quote(name)))
    return Refusal(tr("Nobody of yours who has an attack is up."))
