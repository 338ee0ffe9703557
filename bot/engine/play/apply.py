"""The way into the engine: an encounter and an action in, a new encounter and its events out."""

from functools import partial

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.lookup import Unknown
from bot.engine.contract.questions import Question
from bot.engine.contract.scopes import round_scope, while_asked
from bot.engine.contract.step import BOT
from bot.engine.dice.cup import Dice
from bot.engine.model import actions
from bot.engine.model.actions import Action, Actor
from bot.engine.model.events import EventKind
from bot.engine.model.party import NO_CHANGE, NO_PARTY, Party, PartyStep
from bot.engine.model.wording import names_of
from bot.engine.play import start_and_end
from bot.engine.play.catalogue import COMMANDS, FEATURE_VERBS
from bot.engine.play.dispatch import add_prepared, perform
from bot.engine.play.encounter import Encounter, copy
from bot.engine.play.end_of_step import Beginning, finish
from bot.engine.play.outcome import UNDO_DEPTH, Outcome
from bot.engine.play.party import arrival, between_fights, replacement
from bot.engine.play.party.gms import claim_gm
from bot.engine.play.party.membership import enrol
from bot.engine.play.party.news import Extent, has_other_fallen, take_up, take_up_in_secret
from bot.engine.play.party.ownership import title_of
from bot.engine.play.party.party_changes import write
from bot.engine.play.party.shared_settings import after_deletion, following
from bot.engine.play.roster import groups, limits
from bot.engine.play.rules import rules_command
from bot.engine.play.turns import late_falls
from bot.engine.play.turns.reasons import no_fight, require_same_fight


def apply(
    encounter: Encounter | None, action: Action, actor: Actor, dice: Dice, party: Party = NO_PARTY
) -> Outcome:
    """Apply an action to a copy of the encounter, and return the outcome or raise `Refusal`."""
    last = encounter or between_fights.no_fight_yet()
    if isinstance(action, actions.UseParty):
        return _use_party(last, party, action, actor, dice)
    last, party = after_deletion(last, party)
    last = following(last, party)
    if isinstance(action, actions.ShowParty):
        return Outcome(last, party, "", public=False)
    if last.is_on:
        return _take_step(last, party, _for_this_fight(action, last, party), actor, dice)
    if isinstance(action, actions.Start):
        return _start(encounter, party, action, actor, dice)
    if isinstance(action, actions.SetRule):
        party, account = rules_command.between_fights(party, action, actor)
        return Outcome(last, party, account, public=False)
    if forgotten := between_fights.forgetting(party, action, actor):
        return _after_party_step(
            last, write(party, forgotten.change).party, forgotten, forgotten.account.text
        )
    if between_fights.is_for_party(action, party):
        return _take_party_step(last, party, action, actor, dice)
    if encounter is None or not any(type(action) is c.action and c.last_chance for c in COMMANDS):
        raise no_fight(action.scope)
    require_same_fight(last, action.scope)
    return _take_step(last, party, action, actor, dice)


def _for_this_fight(action: Action, encounter: Encounter, party: Party) -> Action:
    """Check that an action is for this fight, and redirect a press on the party's sheet to it.

    A press that already names someone is refused, as the sheet's ids are not the fight's.
    """
    if action.scope is None or action.scope.fight != party.id or not action.between_fights:
        require_same_fight(encounter, action.scope)
        return action
    if (
        action.answers is not None
        or getattr(action, "who", None)
        or action.target
        or action.choices
    ):
        raise Refusal(tr("A fight has opened since. Use its board."))
    return replace(action, scope=None)


def _take_step(
    stored: Encounter,
    party: Party,
    action: Action,
    actor: Actor,
    dice: Dice,
    extent: Extent = Extent.ALL,
) -> Outcome:
    """Copy what has changed in the party into the fight, and then carry out the action."""
    draft = copy(stored)
    step = draft.step(actor, dice, party, action)
    step.perform = partial(perform, draft, step)
    take_up_in_secret(draft, party)
    news = take_up(draft, step, extent)
    before = stored if stored.link.revision == party.revision else copy(draft)
    try:
        with late_falls.sparing_shared_turns(step, moves_play=_moves_play(action)):
            perform(draft, step, action)
        enrol(before, draft, step)
        groups.tidy(draft.fight)
        limits.require_within_limits(draft.fight)
    except Question as question:
        asked = question.action or action
        question.action = replace(asked, scope=while_asked(asked.scope or round_scope(draft.fight)))
        raise
    except Refusal as refusal:
        if news and isinstance(refusal, Unknown) and extent is Extent.ALL:
            # The name may be one that the party has changed but the board still shows.
            return _take_step(stored, party, action, actor, dice, Extent.ALL_BUT_NAMES)
        if not has_other_fallen(stored, before):
            raise
        return _catch_up(stored, party, dice, str(refusal))
    if news and not (
        step.report.events or any(e.kind is EventKind.ROLL for e in step.report.log_only)
    ):
        # A secret step must not change the board, so the party's changes have to wait.
        return _take_step(stored, party, action, actor, dice, Extent.NOTHING)
    return finish(draft, step, party, Beginning(stored, before, news, extent is Extent.ALL))


def _moves_play(action: Action) -> bool:
    """A feature's button on the board may deal damage, but it never ends a turn."""
    is_features = isinstance(action, actions.Move) and action.verb in FEATURE_VERBS
    return action.moves_play and not is_features


def _catch_up(stored: Encounter, party: Party, dice: Dice, refusal: str) -> Outcome:
    """Update the board along with a refusal, when someone went down or up in another fight."""
    draft = copy(stored)
    step = draft.step(BOT, dice, party)
    take_up_in_secret(draft, party)
    step.report.events += take_up(draft, step)
    groups.tidy(draft.fight)
    outcome = finish(draft, step, party, Beginning(stored, copy(draft), [], True))
    return replace(outcome, account=sentences(refusal, outcome.account), private=True)


def _take_party_step(
    last: Encounter, party: Party, action: Action, actor: Actor, dice: Dice
) -> Outcome:
    between_fights.require_lasting(action)
    taken = _take_step(between_fights.gathered(party), party, action, actor, dice)
    now, link = taken.party, taken.encounter.link
    if (past := taken.past) is None:
        return Outcome(following(last, now), now, taken.account, public=False, result=taken.result)
    between_fights.require_all_kept(taken.encounter)
    change = (link.wrote_in_secret if past.secret else link.wrote) or NO_CHANGE
    step = PartyStep(change, past.account, actor.id, past.gm_only, past.secret)
    now = now if past.secret else replace(now, last=taken.encounter.fight.last)
    remark = between_fights.will_not_carry(now, change)
    outcome = _after_party_step(last, now, step, sentences(taken.account, remark))
    return replace(outcome, aside=sentences(taken.aside, remark), result=taken.result)


def _after_party_step(last: Encounter, party: Party, step: PartyStep, account: str) -> Outcome:
    link = replace(last.link, steps_since=(*last.link.steps_since, step)[-UNDO_DEPTH:])
    return Outcome(replace(last, link=link), party, account, public=False)


def _use_party(
    last: Encounter, party: Party, action: actions.UseParty, actor: Actor, dice: Dice
) -> Outcome:
    """Switch the channel to `party`. The caller has checked that the actor may do so."""
    require_same_fight(last, action.scope)
    draft = copy(last)
    draft.relink(replacements=last.link.replacements + 1, steps_since=())
    message = (
        tr_later("This channel now plays the party “{party}”.")
        if party.revision
        else tr_later("This channel now plays a new party, “{party}”.")
    )
    account = tr(message, party=title_of(party))
    if not draft.is_on:  # The ended fight and its secrets are not handed to the new GMs.
        draft.relink(party=party.id, run_by_party=False)
        return Outcome(draft, party, account, public=False)
    step = draft.step(actor, dice, party)
    draft.relink(wrote=replacement.change_party(draft, step))
    step.tell(account)
    draft.fight.steps += 1
    return finish(draft, step, party, None)


def _start(
    last: Encounter | None, party: Party, action: actions.Start, actor: Actor, dice: Dice
) -> Outcome:
    encounter = start_and_end.new_encounter(last, party, action, actor)
    step = encounter.step(actor, dice, party)
    if action.as_gm:
        claim_gm(encounter, step)
    start_and_end.announce_rules(step, action)
    encounter.relink(wrote=arrival.bring_party(encounter, step))
    if action.party and party.characters and not party.revision:
        told = tr("Party: a copy of {party}. What happens here stays here.", party=title_of(party))
        step.tell(told)
    elif encounter.link.party_is_a_guess and (party.characters or party.name) and action.party:
        step.tell(tr("Party: {party}.", party=title_of(party)))
    add_prepared(encounter, step, action)
    if returned := [c for c in encounter.hidden_combatants if c.player is not None]:
        step.report.for_actor.append(tr("Still hidden: {names}.", names=names_of(returned)))
    outcome = finish(encounter, step, party, None)
    return replace(outcome, account=sentences(tr("The fight is open."), outcome.account))
