"""Saying truly why a press cannot be taken up, and what the table is waiting for instead."""

from bot.engine.base.refusal import NoFight, Refusal
from bot.engine.base.words import sentences, tr
from bot.engine.contract.offers import DONE, GO, Offer, Verb
from bot.engine.contract.scopes import predates_undo
from bot.engine.contract.step import Step
from bot.engine.model.actions import Scope
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.turns.followers import why_no_place


def no_fight(scope: Scope | None) -> Refusal:
    if scope is None:
        return NoFight()
    return Refusal(tr("That fight is over. /init start opens a new one."))


def require_same_fight(encounter: Encounter, scope: Scope | None) -> None:
    if scope is not None and scope.fight != encounter.fight.id:
        raise Refusal(tr("That button is from an earlier fight. /init show brings up the board."))


def not_now(encounter: Encounter, reason: str) -> Refusal:
    prompt = encounter.prompt
    how_to_begin = "" if encounter.fight.roster else prompt.detail
    return Refusal(sentences(reason, tr("Now: {title}.", title=prompt.title), how_to_begin))


def why_stale(encounter: Encounter, step: Step, verb: Verb, scope: Scope) -> Refusal:
    fight = step.fight
    if predates_undo(scope, fight):
        return not_now(encounter, tr("That button is from before an Undo. Use the new board."))
    if verb is DONE and not step.by_gm:
        for combatant in fight.roster:
            if fight.owns(step.actor, combatant) and (waiting := _why_waiting(fight, combatant)):
                return not_now(encounter, waiting)
    return not_now(encounter, tr(verb.stale))


def _why_waiting(fight: Fight, combatant: Combatant) -> str | None:
    """Why a combatant's turn is waiting, if it is suspended or held."""
    if (acting := fight.acting) is combatant:
        return None
    if acting is not None and fight.turn_of(combatant):
        return tr(
            "{name}'s turn is waiting until {other} has finished.",
            name=combatant.name,
            other=acting.name,
        )
    if combatant.id in fight.held:
        return tr_about(
            combatant,
            "{name} is holding, and steps in with I'll go.",
            "{name} are holding, and step in with I'll go.",
        )
    return None


def _nearness(fight: Fight, combatant: Combatant) -> tuple[bool, ...]:
    is_under_way, has_own_place = fight.turn_of(combatant) is not None, combatant.follows is None
    return is_under_way, has_own_place, combatant.turns_left > 0, combatant.status is Status.UP


def why_not(
    encounter: Encounter, step: Step, verb: Verb, offer: Offer | None, named: Combatant | None
) -> str:
    fight = step.fight
    mine = [named] if named else [c for c in fight.roster if fight.owns(step.actor, c)]
    if not mine:
        return tr("You have no character in this fight. /init join adds one.")
    acting = encounter.acting
    # Of several characters, the one who came nearest to being able.
    combatant = max(mine, key=lambda c: (c is acting, *_nearness(fight, c)))
    is_up = combatant.status is Status.UP
    if is_up and offer and offer.objection:
        no_place = why_no_place(fight, combatant) if verb in encounter.system.verbs else None
        if objection := no_place or offer.objection(combatant):
            return objection
    if reason := encounter.why_spent(combatant):
        return reason
    if verb in (DONE, GO) and (reason := _why_waiting(fight, combatant)):
        return reason
    called = combatant in encounter.called and not encounter.system.unrolled(fight)
    if called and verb is GO:
        return tr("The table is already waiting for {name}.", name=combatant.name)
    if called or combatant is acting or (offer is None and verb not in (DONE, GO)):
        return tr(
            "{button} is not open to {name} just now.", button=tr(verb.label), name=combatant.name
        )
    return tr("It is not {name}'s turn.", name=combatant.name)
