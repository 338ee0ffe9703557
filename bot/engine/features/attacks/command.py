"""`/attack`, Attack and Again: who attacks, with what, and whether that can be."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote, unaccented
from bot.engine.base.words import labelled, sentences, tr, tr_later
from bot.engine.contract.offers import Offer, Tone, Verb
from bot.engine.contract.posts import post_key
from bot.engine.contract.questions import MAX_OPTIONS, Choice, Question
from bot.engine.contract.step import Called, Step
from bot.engine.features.attack_rules import ATTACKS_RULE, WAYS, Pools, Way, way_of
from bot.engine.features.attacks.declarations import declare
from bot.engine.features.attacks.form import (
    ask_for_plan,
    fits,
    of_its_kind,
    read_added,
    read_edge,
    with_company,
)
from bot.engine.features.attacks.message import REPEAT
from bot.engine.features.attacks.stored import (
    LATEST,
    Latest,
    Plan,
    among_the_standing,
    latest_of,
    present,
)
from bot.engine.features.attacks.volleys import has_attacked, make_volley
from bot.engine.features.stats import ATTACKS, Attack, attack_named, parts_of
from bot.engine.model.actions import Actor, Edit, Press
from bot.engine.model.fight import Combatant, Fight, Phase, Role, Status, individuals_of
from bot.engine.model.wording import names_of, tr_about

ATTACK = Verb("attack", tr_later("Attack"), Tone.MAIN)
AGAIN = Verb(
    "attack-again",
    tr_later("Again"),
    stale=tr_later("That attack has been made. Press Again once more to repeat it."),
    question=tr_later("Who attacks?"),
    begins=False,
)
_LONGEST_LABEL = 16


class MakeAttack(Press, frozen=True, kw_only=True):
    """With no `name` or no `target`, a form asks."""

    verb: str = ATTACK.key
    name: str | None = None
    how: str | None = None
    add: str | None = None


def make_attack(step: Step, action: MakeAttack) -> None:
    if action.verb == REPEAT:
        _repeat_posted(step, post_key(action.scope))
        return
    attackers = _attackers(step, action)
    try:
        _make_attack(step, action, attackers)
    except Question as question:  # The answer is for this attacker, whoever is acting by then.
        taker = step.fight.taker_of(attackers[0].id)
        who = taker.id if taker and len(attackers) > 1 else attackers[0].id
        question.action = replace(action, who=who if action.who is None else action.who)
        raise


def _make_attack(step: Step, action: MakeAttack, attackers: list[Combatant]) -> None:
    way = _way(step)
    attack = _attack_meant(attackers[0], action.name) if action.name else None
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


def _way(step: Step) -> Way:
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


def _attackers(step: Step, action: MakeAttack) -> list[Combatant]:
    """Those named, or else whoever is acting, or else whoever the presser picks."""
    if action.who is not None:
        named = step.find_unfallen(action.who)
        for one in named:
            step.require_owner(one)
            if not ATTACKS.of(one):
                raise Refusal(
                    tr("{name} has no attacks. /character gives them some.", name=one.name)
                )
        return named

    def is_able(one: Combatant) -> bool:
        has_it = any(fold(a.name).startswith(fold(action.name or "")) for a in ATTACKS.of(one))
        return has_it and one.status is Status.UP and step.controls(one)

    able = [one for one in individuals_of(step.visible) if is_able(one)]
    called = individuals_of(_with_retainers(step.fight, step.called(step.fight)))
    own_called = [one for one in able if one in called and step.fight.owns(step.actor, one)]
    acting = step.system.acting(step.fight)
    if (
        acting is not None
        and acting.members
        and (group := [c for c in able if c in acting.members])
    ):
        return group
    if not able:
        raise _nobody_can(step, action.name)
    # Like monsters need no asking, as the form has them all, and nor does a retainer.
    likely = sorted(
        own_called or able, key=lambda c: (c not in called, has_attacked(step.fight, c))
    )
    kinds = {
        with_company(step.fight, of_its_kind(step.fight, one)[0])[0]: one
        for one in reversed(likely)
    }
    if action.name and action.target:  # No form will open.
        kinds = {of_its_kind(step.fight, one)[0]: one for one in reversed(likely)}
    firsts = [one for one in likely if one in kinds.values()][: 4 * MAX_OPTIONS]
    if len(firsts) > 1 or (step.by_gm and not step.fight.owns(step.actor, firsts[0])):
        options = {
            one.id: names_of(c for c in of_its_kind(step.fight, one) if c in likely)
            for one in firsts
        }
        raise Choice(tr(AGAIN.question), options)
    return firsts


def _nobody_can(step: Step, name: str | None) -> Refusal:
    own = [one for one in individuals_of(step.visible) if step.controls(one) and ATTACKS.of(one)]
    if not own:
        return Refusal(tr("You have no attacks yet. /character takes them, once."))
    if name is not None and len(own) == 1:
        _attack_meant(own[0], name)
    if name is not None and any(one.status is Status.UP for one in own):
        return Refusal(tr("Nobody of yours has an attack called {typed}.", typed=quote(name)))
    return Refusal(tr("Nobody of yours who has an attack is up."))


def _with_retainers(fight: Fight, called: Sequence[Combatant]) -> list[Combatant]:
    """A retainer acts within its leader's turn."""
    leaders = {one.id for one in called} if fight.has_followers else ()
    return [*called, *(c for c in fight.up if c.follows in leaders and c.role is Role.RETAINER)]


def _attack_meant(attacker: Combatant, typed: str) -> Attack:
    attacks = ATTACKS.of(attacker)
    begun = [one for one in attacks if unaccented(one.name).startswith(unaccented(typed))]
    if found := attack_named(attacker, typed) or (begun[0] if len(begun) == 1 else None):
        return found
    names = listing((one.name for one in begun or attacks), "or", most=10)
    if begun:
        raise Refusal(tr("{typed} could be {names}.", typed=quote(typed), names=names))
    none = tr("{name} has no attack called {typed}.", name=attacker.name, typed=quote(typed))
    raise Refusal(sentences(none, tr("Try {names}.", names=names)))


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


def attempt(step: Step, way: Way, plan: Plan) -> None:
    """Make the attack or, where it can still be interrupted or dodged, declare it."""
    attacks = _require_possible(step, way, plan)
    if step.system.pool_game is not None and any(one.pool for one in attacks):
        declare(step, way, plan)
    else:
        make_volley(step, way, plan)


def _require_possible(step: Step, way: Way, plan: Plan) -> list[Attack]:
    """Return every attack that the plan is made of."""
    attacks = []
    for attacker in step.find.several(plan.attackers):
        step.require_owner(attacker)
        attacks += parts_of(attacker, _attack_meant(attacker, plan.attack))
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


def _repeatable(fight: Fight, latest: Latest | None) -> Plan | None:
    """The attack once more, by and at those who are still up."""
    return among_the_standing(fight, latest.plan) if latest and latest.can_repeat else None


def _repeat(step: Step, latest: Latest | None) -> None:
    if (plan := _repeatable(step.fight, latest)) is None:
        raise Refusal(tr("That attack cannot be repeated now. Press Attack."))
    attempt(step, _way(step), plan)


def _repeat_posted(step: Step, volley: int | None) -> None:
    _repeat(step, next((one for one in LATEST.of(step.fight) if one.volley == volley), None))


def again_offers(fight: Fight, called: Called) -> list[Offer]:
    """Again, for whoever may act now and whose last target is still up."""
    if not LATEST.of(fight) or fight.phase not in (Phase.ACTING, Phase.DECLARING):
        return []
    latest = {one: latest_of(fight, one) for one in _with_retainers(fight, called(fight))}
    firsts = {last.volley: one for one, last in reversed(latest.items()) if last is not None}
    plans = {one: _repeatable(fight, latest[one]) for one in reversed(firsts.values())}
    ready = {one: plan for one, plan in plans.items() if plan}
    if not ready:
        return []

    def is_still_theirs(moment: str, actor: Actor) -> bool:
        """Another's attack since the board was drawn does not spoil the press."""
        own = [volley for volley, one in firsts.items() if fight.owns(actor, one)]
        return moment.isdecimal() and bool(own) and max(own) <= int(moment)

    offer = Offer(
        AGAIN,
        max(firsts),
        [*ready],
        lambda step, one: _repeat(step, latest_of(step.fight, one)),
        accepts_earlier=is_still_theirs if len(latest) > 1 else None,
        costly=len(latest) > 1,
    )
    if len(latest) == 1:
        [plan] = ready.values()
        names = names_of(present(fight, plan.targets))
        what = f"{plan.attack[:_LONGEST_LABEL]} → {names[:_LONGEST_LABEL]}"
        offer.label = labelled(tr(AGAIN.label), what)
    return [offer]
