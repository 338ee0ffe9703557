"""The end of every step: play moves on, the party is written, and the outcome is put together."""

from itertools import takewhile
from typing import NamedTuple

from bot.engine.base.words import sentences, tr
from bot.engine.contract.step import Step
from bot.engine.model.events import Event, EventKind, recount
from bot.engine.model.fight import Fight, Phase, Status
from bot.engine.model.party import Party
from bot.engine.play.encounter import Encounter
from bot.engine.play.outcome import Outcome, Past
from bot.engine.play.party.party_changes import out_of_hiding
from bot.engine.play.party.shared_settings import in_step
from bot.engine.play.party.step_changes import keep_wounds_of_the_hidden, write_back
from bot.engine.play.roster import hiding
from bot.engine.play.turns import progress


class Beginning(NamedTuple):
    """How a fight stood as a step began."""

    stored: Encounter  # What an undo goes back to.
    taken_up: Encounter  # The same, updated with what had changed in the party.
    news: list[Event]  # What the table is told of those changes. It is no part of the step.
    is_taken_up: bool  # False if the party's changes were left for the next public step.


def finish(draft: Encounter, step: Step, party: Party, beginning: Beginning | None) -> Outcome:
    """End a step: call whoever is next, write the party, and build the outcome.

    `party` is as it was before the step. With no `beginning`, the step cannot be undone.
    """
    fight, news = draft.fight, beginning.news if beginning else []
    is_seen = bool(step.report.events or news) or beginning is None
    if is_seen:
        _move_play_on(draft, step)
    told, past = recount(step.report.events), None
    if is_seen:
        shown = [*news, *(e for e in step.report.events if e.kind is not EventKind.NOTICE)]
        fight.last = told if shown == step.report.events else recount(shown)
    hiding.update_hidden(draft)
    if beginning is not None:
        past = _record(draft, step, beginning, told)
    if fight.is_gm(step.actor):
        step.report.for_actor += step.report.for_gms
    account = sentences(
        recount(news).text if news else "",
        told.text,
        *step.report.secret_changes,
        *step.report.for_actor,
        *step.report.for_receipt,
    )
    if past is None and beginning is not None:
        account = recount(step.report.log_only).text or fight.last.text
    return Outcome(
        draft,
        in_step(draft, party, step.party, is_taken_up=beginning is None or beginning.is_taken_up),
        account,
        public=is_seen or (beginning is not None and fight.gms != beginning.stored.fight.gms),
        private=step.report.touched_secret or bool(step.report.secret_changes),
        events=[*news, *step.report.log_only, *step.report.events],
        past=past,
        texts=step.report.texts,
        aside=sentences(*step.report.for_actor)
        if past or step.report.log_only or beginning is None
        else "",
        for_gm=sentences(*step.report.for_gms),
        buttons_for_gms=step.report.buttons_for_gms,
        posts=[*step.report.posts.values()],
        newcomer=step.report.newcomer,
        result=step.report.result,
    )


def _move_play_on(draft: Encounter, step: Step) -> None:
    _date_falls(draft.fight)
    if draft.is_on:
        progress.settle(draft, step)
        _date_falls(draft.fight)  # Someone may have fallen as a turn started.
    elif draft.fight.phase is Phase.BETWEEN_FIGHTS:
        for listener in step.listeners:
            listener.settled(step)


def _date_falls(fight: Fight) -> None:
    # The killing blow is often marked after the next round has opened by itself.
    under_way = fight.phase is Phase.ACTING or fight.floor or fight.played
    now = fight.round if under_way else max(1, fight.round - 1)
    down = Status.DOWN
    for combatant in fight.individuals:
        if combatant.status is not down:
            combatant.fell_in = None
        elif combatant.fell_in is None:
            combatant.fell_in = now


def _record(draft: Encounter, step: Step, beginning: Beginning, told: Event) -> Past | None:
    """Write the party and count the step. Return its undo record, or None if nothing changed."""
    if not (step.report.events or step.report.secret_changes):
        return None
    change = write_back(beginning.taken_up, draft, step)
    if draft.is_over and not beginning.stored.is_over:
        if not draft.link.run_by_party:
            step.party = keep_wounds_of_the_hidden(draft, step.party)
        step.party = out_of_hiding(step.party)
    if step.report.events:
        draft.fight.steps += 1
        draft.relink(wrote=change, steps_since=())
        account = _once_undone(step, told)
    else:
        draft.secret_steps += 1
        draft.relink(wrote_in_secret=change)
        account = Event(
            draft.fight.round,
            sentences(
                *step.report.secret_changes, *step.report.for_actor, *step.report.for_receipt
            ),
        )
    kinds = {event.kind for event in step.report.events}
    showed_chance = step.report.showed_chance or not kinds.isdisjoint(
        (EventKind.CHANCE, EventKind.DRAW)
    )
    gm_only = step.report.touched_secret or bool(step.report.secret_changes) or showed_chance
    return Past(beginning.stored, account, step.actor.id, not step.report.events, gm_only)


def _once_undone(step: Step, told: Event) -> Event:
    """The line that describes a step when it is undone, without what the undo hides again."""
    kinds = {event.kind for event in step.report.events}
    # No names, as an undone reveal makes them secret again.
    if EventKind.ARRIVAL in kinds:
        return Event(step.fight.round, tr("an arrival."))
    if EventKind.DRAW not in kinds:
        return told
    # What followed a draw would tell what was drawn.
    before = list(takewhile(lambda event: event.kind is not EventKind.DRAW, step.report.events))
    return recount(before) if before else Event(step.fight.round, tr("a deal."))
