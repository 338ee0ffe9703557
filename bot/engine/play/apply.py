"""The way into the engine: an encounter and an action in, a new encounter and its events out."""

from itertools import takewhile

from msgspec.structs import replace

from bot.engine.base.dice import Dice
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.questions import Question
from bot.engine.contract.scopes import round_scope, while_asked
from bot.engine.contract.step import Step
from bot.engine.model import actions
from bot.engine.model.actions import Action, Actor
from bot.engine.model.events import Event, EventKind, recount
from bot.engine.model.fight import Fight, Phase, Status
from bot.engine.model.party import NO_PARTY, Party, PartyChange, PartyStep
from bot.engine.model.wording import names_of
from bot.engine.play import falling, flow, groups, opening, roster, secrets, setting_rules
from bot.engine.play.catalogue import COMMANDS
from bot.engine.play.encounter import Encounter, copy
from bot.engine.play.outcome import UNDO_DEPTH, Outcome, Past
from bot.engine.play.party import arriving, between_fights, replacing, writing_back
from bot.engine.play.party.language import follow_language
from bot.engine.play.party.owning import title_of
from bot.engine.play.performing import add_prepared, perform
from bot.engine.play.reasons import no_fight, require_same_fight


def apply(
    encounter: Encounter | None, action: Action, actor: Actor, dice: Dice, party: Party = NO_PARTY
) -> Outcome:
    """Raise `Refusal`, or return the outcome. Either way `encounter` is left as it was."""
    last = encounter or between_fights.no_fight_yet()
    if isinstance(action, actions.ShowParty):
        return Outcome(last, party, "", public=False)
    if isinstance(action, actions.UseParty):
        return _use_party(last, party, action, actor, dice)
    if last.is_on:
        return _take_step(last, party, _for_this_fight(action, last, party), actor, dice)
    if isinstance(action, actions.Start):
        return _start(encounter, party, action, actor, dice)
    if isinstance(action, actions.SetRule):
        party, account = setting_rules.between_fights(last.fight, party, action, actor)
        return Outcome(last, party, account, public=False)
    if between_fights.is_for_party(action, party):
        return _take_party_step(last, party, action, actor, dice)
    if encounter is None or not any(type(action) is c.action and c.loose_end for c in COMMANDS):
        raise no_fight(action.scope)
    require_same_fight(encounter, action.scope)
    return _take_step(encounter, party, action, actor, dice)


def _for_this_fight(action: Action, encounter: Encounter, party: Party) -> Action:
    """While a fight is on, a button on the party's sheet is for that. Its ids would not fit."""
    if action.scope is None or action.scope.fight != party.id or not action.between_fights:
        require_same_fight(encounter, action.scope)
        return action
    if action.answers is not None or getattr(action, "who", None) or action.target:
        raise Refusal(tr("A fight has opened since. Use its board."))
    return replace(action, scope=None)


def _take_step(
    encounter: Encounter, party: Party, action: Action, actor: Actor, dice: Dice
) -> Outcome:
    draft = copy(encounter)
    fight = draft.fight
    follow_language(fight, party)
    step = draft.step(actor, dice, party, action)
    try:
        with falling.sparing_shared_turns(step, moves_play=action.moves_play):
            perform(draft, step, action)
    except Question as question:
        asked = question.action or action
        question.action = replace(asked, scope=while_asked(asked.scope or round_scope(fight)))
        raise
    roster.require_room(len(fight.individuals))
    groups.tidy(fight)
    roster.require_sides(fight.roster)

    if step.events:
        _date_falls(fight)
        if draft.is_on:
            flow.settle(draft, step)
        elif fight.phase is Phase.BETWEEN_FIGHTS:
            for listener in step.listeners:
                listener.settled(step)
        fight.steps += 1
    told = recount(step.events)
    if step.events:
        fight.last = _news(step, told)
    secrets.update_hidden(draft)
    party, change = writing_back.after_step(party, encounter, draft, actor)
    if isinstance(action, actions.TakeRest):
        party = replace(party, rests=party.rests + 1)
    if step.events:
        draft.wrote, draft.party_steps = change, ()
    public = bool(step.events) or fight.gms != encounter.fight.gms
    if fight.is_gm(actor):
        step.asides += step.for_gm
    is_step = bool(step.events or step.whispers)
    account = _account(step, told) if is_step else recount(step.lasting).text or fight.last.text
    touches_secret = step.touched_secret or bool(step.whispers)
    past = None
    if is_step:
        if not step.events:
            draft.secret_steps += 1
        past = Past(
            before=encounter,
            account=_once_undone(step, told) if step.events else Event(fight.round, account),
            actor=actor.id,
            secret=not step.events,
            gm_only=touches_secret or _showed_chance(step),
        )
    return Outcome(
        draft,
        party,
        account,
        public,
        private=touches_secret,
        events=step.lasting + step.events,
        past=past,
        texts=step.texts,
        aside=sentences(*step.asides) if is_step or step.lasting else "",
        for_gm=sentences(*step.for_gm),
        result=step.result,
    )


def _take_party_step(
    last: Encounter, party: Party, action: Action, actor: Actor, dice: Dice
) -> Outcome:
    between_fights.require_lasting(action)
    taken = _take_step(between_fights.gathered(party, actor), party, action, actor, dice)
    now, change, remark = taken.party, taken.encounter.wrote or PartyChange(), ""
    if (past := taken.past) is not None:
        if not between_fights.has_lasted(taken.encounter):
            raise between_fights.only_in_a_fight()
        concealed = (
            tuple(c for c in party.concealed if c not in now.concealed),
            tuple(c for c in now.concealed if c not in party.concealed),
        )
        step = PartyStep(change, past.account, actor.id, past.gm_only, past.secret, concealed)
        last = replace(last, party_steps=(*last.party_steps, step)[-UNDO_DEPTH:])
        now = now if past.secret else replace(now, last=taken.encounter.fight.last)
        remark = between_fights.will_not_carry(now, change)
    last = between_fights.with_gms_of(now, last, party.gms.keys())
    account, aside = sentences(taken.account, remark), sentences(taken.aside, remark)
    return Outcome(last, now, account, public=False, aside=aside)


def _use_party(
    last: Encounter, party: Party, action: actions.UseParty, actor: Actor, dice: Dice
) -> Outcome:
    """The caller has checked that the channel's party may be replaced, and gives the new one."""
    require_same_fight(last, action.scope)
    draft = replace(copy(last), party_changes=last.party_changes + 1, party_steps=())
    message = (
        tr_later("This channel now plays the party “{party}”.")
        if party.revision
        else tr_later("This channel now plays a new party, “{party}”.")
    )
    account = tr(message, party=title_of(party))
    if not draft.is_on:
        return Outcome(draft, party, account, public=False)
    step = draft.step(actor, dice, party)
    party = replacing.change_party(draft, step)
    step.tell(account)
    flow.settle(draft, step)
    secrets.update_hidden(draft)
    draft.fight.steps += 1
    draft.fight.last = _news(step, recount(step.events))
    return Outcome(draft, party, account, events=step.events)


def _date_falls(fight: Fight) -> None:
    # The killing blow is often marked after the next round has opened by itself.
    under_way = fight.phase is Phase.ACTING or fight.floor or fight.played
    now = fight.round if under_way else max(1, fight.round - 1)
    down = Status.DOWN
    for combatant in fight.individuals:
        combatant.fell_in = (combatant.fell_in or now) if combatant.status is down else None


def _news(step: Step, told: Event) -> Event:
    news = [event for event in step.events if event.kind is not EventKind.NOTICE]
    return told if news == step.events else recount(news)


def _showed_chance(step: Step) -> bool:
    return step.showed_chance or not _kinds(step).isdisjoint((EventKind.CHANCE, EventKind.DRAW))


def _kinds(step: Step) -> set[EventKind]:
    return {event.kind for event in step.events}


def _once_undone(step: Step, told: Event) -> Event:
    """How to tell of a step when it is undone, without repeating what that makes secret again."""
    kinds = _kinds(step)
    # Whether someone was added or revealed, the table cannot tell.
    if EventKind.ARRIVAL in kinds:
        return Event(step.fight.round, tr("an arrival."))
    if EventKind.DRAW not in kinds:
        return told
    # What followed a draw would tell what was drawn.
    before = list(takewhile(lambda event: event.kind is not EventKind.DRAW, step.events))
    return recount(before) if before else Event(step.fight.round, tr("a deal."))


def _start(
    last: Encounter | None, party: Party, action: actions.Start, actor: Actor, dice: Dice
) -> Outcome:
    encounter = opening.new_encounter(last, party, action, actor)
    is_known = bool(party.characters or party.name)
    party = arriving.bring_party(encounter, party)
    step = encounter.step(actor, dice, party)
    if encounter.party_is_a_guess and is_known and action.party:
        step.tell(tr("Party: {party}.", party=title_of(party)))
    add_prepared(encounter, step, action)
    flow.settle(encounter, step)
    secrets.update_hidden(encounter)
    if returned := [c for c in encounter.hidden_combatants if c.player is not None]:
        step.asides.append(tr("Still hidden: {names}.", names=names_of(returned)))
    told = recount(step.events)
    encounter.fight.last = _news(step, told)
    account = sentences(tr("The fight is open."), _account(step, told))
    private, aside = action.names is not None, sentences(*step.asides)
    return Outcome(
        encounter,
        party,
        account,
        private=private,
        events=step.events,
        texts=step.texts,
        aside=aside,
    )


def _account(step: Step, told: Event) -> str:
    return sentences(told.text, *step.whispers, *step.asides, *step.details)
