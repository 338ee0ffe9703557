"""Moving the fight on: `/init next`, `/init act`, and opening the next round."""

from contextlib import suppress

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, GO, Aim, Offer
from bot.engine.contract.rules import ROLLS
from bot.engine.contract.scopes import stands
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.model.actions import Act, Move, Next, NextRound, RollForTheRest, Who
from bot.engine.model.fight import Combatant, Phase
from bot.engine.model.wording import tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster import groups, hiding
from bot.engine.play.roster.group_changes import form_waiting_groups
from bot.engine.play.rules import changes
from bot.engine.play.turns import followers, late_falls
from bot.engine.play.turns.initiative import roll_for_the_rest
from bot.engine.play.turns.moves import move, take_up
from bot.engine.play.turns.reasons import not_now


def next_step(encounter: Encounter, step: Step, action: Next) -> None:
    fight = step.fight
    if not step.by_gm:
        move(encounter, step, Move(verb=DONE.key, target=action.target))
        return
    offers = [offer for offer in encounter.turn_offers() if offer.is_open]
    if offers and (fight.floor or fight.phase is not Phase.ROLLING or action.target is not None):
        _take_as_gm(step, offers[0], action.target)
    elif action.target is not None:
        raise not_now(encounter, tr("There is nobody to name just now."))
    elif fight.phase is Phase.GATHERING:
        raise not_now(encounter, tr("There is nobody to take turns with yet."))
    elif fight.phase is Phase.ROLLING:
        roll_for_the_rest(encounter, step, RollForTheRest())
    else:
        next_round(encounter, step, NextRound())


def _take_as_gm(step: Step, offer: Offer, target: Who | None) -> None:
    """Take up an offer without asking: for whom it names, or the GM's own before a player's."""
    combatant = offer.named or max(offer.choices, key=lambda c: step.fight.owns(step.actor, c))
    if target is None and isinstance(aim := offer.perform, Aim):
        target = aim.obvious.id
    take_up(step, offer, combatant, target)


def act(encounter: Encounter, step: Step, action: Act) -> None:
    fight = step.fight
    if not step.by_gm:
        move(encounter, step, Move(verb=GO.key, who=action.who))
        return
    combatant = _ask_who_goes(encounter, step) if action.who is None else step.find.one(action.who)
    if combatant is fight.acting:
        raise Refusal(
            tr_about(combatant, "{name} is already acting.", "{name} are already acting.")
        )
    combatant.late = False  # The GM may give a latecomer a turn this round.
    if reason := encounter.why_spent(combatant):
        raise Refusal(reason)
    if combatant.hidden:
        hiding.reveal(encounter, step, hiding.with_its_group(encounter, combatant))
        combatant = step.find.one(combatant.id)
    if fight.turn_of(combatant):
        turns.resume(step, combatant)
    elif combatant.follows is not None:
        turns.begin(step, combatant, in_order=False)
    else:
        encounter.system.give_floor(step, combatant)
    fight.begun = True
    step.tell(tr_about(combatant, "{name} has the floor.", "{name} have the floor."))


def _ask_who_goes(encounter: Encounter, step: Step) -> Combatant:
    fight = step.fight
    called = [c for c in encounter.called if c is not encounter.acting]
    candidates = called or [c for c in fight.ready if c is not fight.acting]
    if not candidates:
        raise not_now(encounter, tr("Nobody else has a turn left."))
    return step.one_of(candidates, tr(GO.question))


def next_round(encounter: Encounter, step: Step, action: NextRound) -> None:
    fight = step.fight
    step.require_gm(tr("Only the GM can open the next round."))
    if not stands(action.scope, fight, fight.round, step.actor):
        raise not_now(encounter, tr("That round is already over."))
    if not fight.up:
        raise not_now(encounter, tr("There is nobody to play another round."))
    _open_round(encounter, step)


def settle(encounter: Encounter, step: Step) -> None:
    """After any public step: drop turns that can no longer be played, and call what is next."""
    fight = step.fight
    step.someone_fell = False
    followers.update(encounter, step)
    _allot_turns(encounter)
    late_falls.fall_if_over(step)
    turns.drop_unplayable(step)
    _settle_order(encounter, step)
    if late_falls.fall_if_over(step):  # A change of order ended the simultaneous turn.
        turns.drop_unplayable(step)
        _settle_order(encounter, step)
    while fight.begun and not fight.floor and fight.up and encounter.system.round_is_over(fight):
        if followers.call_left_over(step):
            break
        _open_round(encounter, step)
        _settle_order(encounter, step)
        # Chance may end a round at once. One in which nobody has a turn waits, or it would spin.
        if not fight.ready:
            break
    for listener in step.turn_listeners:
        listener.settled(step)
    if step.someone_fell:  # As their turn started, from a fire or a save that they owed.
        groups.tidy(fight)
        settle(encounter, step)


def _allot_turns(encounter: Encounter) -> None:
    fight, system = encounter.fight, encounter.system
    if system.is_open_ended(fight):
        turns.leave_open_ended(fight)
    system.allot_turns(fight)


def _settle_order(encounter: Encounter, step: Step) -> None:
    followers.update(encounter, step)
    if not followers.take_turns(step):
        _settle_system(encounter, step)
    followers.end_open_ended_turns(step)


def _settle_system(encounter: Encounter, step: Step) -> None:
    fight, system = step.fight, encounter.system
    system.settle(step)
    if fight.phase is Phase.ROLLING and ROLLS.of(fight) == "auto" and fight.up:
        with step.as_bot(), suppress(Refusal):  # Often there is nothing left to roll.
            system.roll(step, RollRequest(fight.placed.up))
        system.settle(step)


def _open_round(encounter: Encounter, step: Step) -> None:
    fight = step.fight
    late_falls.fall(step)
    turns.end_round(step, keep_holds=encounter.system.holds_outlast_rounds)
    fight.round += 1
    step.tell(tr("Round {round} begins.", round=fight.round))
    form_waiting_groups(encounter, step)
    is_new_system = changes.open_round(encounter, step)
    _allot_turns(encounter)
    for listener in step.turn_listeners:
        listener.round_opened(step)
    if not is_new_system:  # A new system treats this round as its first.
        encounter.system.open_round(step)
