"""Taking up an offer: is it still open, for whom is it pressed, and at whom is it aimed."""

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.offers import DONE, GO, Aim, Offer, Verb
from bot.engine.contract.questions import Choice, Question
from bot.engine.contract.scopes import scope_of, stands
from bot.engine.contract.step import Step
from bot.engine.model.actions import Move, Who
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.turns.followers import why_no_place
from bot.engine.play.turns.reasons import not_now, why_not, why_stale


def move(encounter: Encounter, step: Step, action: Move) -> None:
    fight = step.fight
    verb = _verb(encounter, action)
    offer = next((o for o in encounter.offers() if o.verb is verb), None)
    if action.scope is not None and not (
        offer and stands(action.scope, fight, offer.moment, step.actor, offer.accepts_earlier)
    ):
        raise why_stale(encounter, step, verb, action.scope)
    if offer is not None and offer.gm_only:
        step.require_gm(tr("Only the GM can press {button}.", button=tr(verb.label)))
    named = _named(encounter, step, verb, offer, action)
    if offer is None:
        raise not_now(encounter, why_not(encounter, step, verb, None, named))
    if offer.for_all is not None and step.by_gm and named is None:
        offer.for_all(step)
        fight.begun |= verb.begins
        return
    # The answer to a question is for the turn it was asked about, however long it takes.
    action = replace(action, scope=action.scope or scope_of(fight, offer.moment))
    try:
        combatant = _for_whom(encounter, step, offer, named)
        action = replace(action, who=combatant.id)
        take_up(step, offer, combatant, action.target)
    except Question as question:
        question.action = action
        raise


def take_up(step: Step, offer: Offer, combatant: Combatant, target: Who | None) -> None:
    if isinstance(aim := offer.perform, Aim):
        aim.perform(step, combatant, _target(step, aim, target))
    elif target is not None:
        raise Refusal(
            tr(
                "{button} names nobody here, so leave out who. /init act gives someone the floor.",
                button=tr(offer.verb.label),
            )
        )
    else:
        aim(step, combatant)
    step.fight.begun |= offer.verb.begins


def _verb(encounter: Encounter, action: Move) -> Verb:
    for verb in (DONE, GO, *encounter.verbs):
        if verb.key == action.verb:
            return verb
    lacks = action.if_lacking or tr_later(
        "This fight is played with {system}, which has no such move."
    )
    raise Refusal(sentences(tr(lacks, system=encounter.preset.name), tr("See /init help.")))


def _named(
    encounter: Encounter, step: Step, verb: Verb, offer: Offer | None, action: Move
) -> Combatant | None:
    """The combatant that the command or the button's label names, if any. Others' are refused."""
    labelled = offer.named if offer is not None and action.scope is not None else None
    named = labelled if action.who is None else step.find.one(action.who)
    if named is None:
        return None
    _require_in_sight(named)
    if action.scope is not None and not step.controls(named):
        own = why_not(encounter, step, verb, offer, None)
        raise not_now(encounter, sentences(tr("That button is for {name}.", name=named.name), own))
    step.require_owner(named)
    return named


def _for_whom(encounter: Encounter, step: Step, offer: Offer, named: Combatant | None) -> Combatant:
    """The combatant that a press is for: the one named, or else whoever the presser could mean.

    A player can mean only their own, and the GM anyone. If that is two, they are asked.
    """
    fight, choices = step.fight, offer.choices
    if named is not None:
        meant = [named] if named in choices else []
    else:
        meant = own = [c for c in choices if fight.owns(step.actor, c)]
        if offer.named in own:
            meant = [c for c in own if c is offer.named]
        elif step.by_gm:
            meant = own + [c for c in choices if c not in own]
            if offer.costly and meant and not own:
                none = tr("None of yours can just now, so it would be for a player's character.")
                prompt = sentences(tr(offer.verb.question), none)
                raise Choice(prompt, {c.id: c.name for c in meant})
    if not meant:
        raise not_now(encounter, why_not(encounter, step, offer.verb, offer, named))
    return step.one_of(meant, tr(offer.verb.question)) if offer.asks_who else meant[0]


def _target(step: Step, aim: Aim, typed: Who | None) -> Combatant:
    if typed is None:
        if len(aim.among) > 1:
            options = {c.id: c.name for c in aim.among}
            raise Choice(aim.question, options, "target", {c.id: aim.about(c) for c in aim.among})
        return aim.among[0]
    target = step.find.one(typed)
    _require_in_sight(target)
    if target not in aim.among:
        raise Refusal(why_no_place(step.fight, target) or aim.why_not(target))
    return target


def _require_in_sight(combatant: Combatant) -> None:
    if combatant.hidden:
        raise Refusal(
            tr_about(
                combatant,
                "{name} is hidden. /init act reveals it and gives it the floor.",
                "{name} are hidden. /init act reveals them and gives them the floor.",
            )
        )
