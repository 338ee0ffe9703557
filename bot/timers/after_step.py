"""After each step: whom the table waits for, who has yet to be told, and when to chase them."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.contract.rules import PINGS, REMIND, REMIND_AGAIN, REMINDER_REPEATS, SKIP
from bot.engine.model.actions import Actor
from bot.engine.model.fight import Fight
from bot.engine.play.encounter import Encounter
from bot.engine.play.outcome import Outcome
from bot.engine.play.turns import skips
from bot.engine.views.calls import Call, calls_of
from bot.store.records import ChannelState, Timers

HOUR = 3600
LONG_PAUSE = 15 * 60  # Any sooner, a second ping for one turn would only be noise.
WARNING_SHARE = 0.25  # How much of the time to a skip is left when the warning goes.


class Played(Struct, frozen=True):
    """A committed action: its outcome, whom to ping, and when the next timer is due."""

    outcome: Outcome
    moved_on: bool  # A turn was finished, or someone new is waited for.
    to_ping: frozenset[Call]
    remind_at: float | None  # When the first of the channel's timers runs out.
    party_changed: bool = False
    by_first_gm: bool = False  # Whether this step made the actor the party's first GM.


def next_state(
    before: ChannelState | None, outcome: Outcome, actor: Actor, now: float
) -> tuple[ChannelState, Played]:
    encounter, fight = outcome.encounter, outcome.encounter.fight
    if before is None or before.encounter.fight.id != fight.id:
        before = ChannelState(encounter, before.revision if before else 0, now)
    before = by_this_clock(before, now)
    calls, old = calls_of(encounter), before.encounter.fight
    new_calls = calls - before.calls

    timers, untold = before.timers, set[Call]()
    if new_calls:
        timers, untold = _time_pings(before, fight, calls, new_calls, now)
    if new_calls or REMIND.of(fight) != REMIND.of(old):
        timers = replace(timers, remind_at=None, reminders=0)
    timers = time_reminder(timers, fight, calls, now)
    if outcome.public:
        anew = bool(new_calls) or SKIP.of(fight) != SKIP.of(old)
        timers = _time_skip(timers, encounter, actor, now, anew=anew)

    state = ChannelState(
        encounter,
        before.revision + outcome.public,
        now if new_calls else before.waiting_since,
        frozenset(call for call in before.pinged | untold if call.round >= fight.round - 1),
        replace(timers, set_at=now),
        outcome.party.id,
        tuple(calls),
    )
    moved_on = bool(new_calls) or any(event.turn_of for event in outcome.events)
    # The presser has seen the board, and one GM is enough for the monsters.
    seen = {call.combatant for call in untold if call.player == actor.id}
    to_ping = frozenset(call for call in untold if call.combatant not in seen)
    return state, Played(outcome, moved_on, to_ping, timers.next_due)


def by_this_clock(state: ChannelState, now: float) -> ChannelState:
    """The state with its timers pulled in, if the host's clock has been put back since."""
    if (timers := state.timers).set_at <= now:
        return state

    def within(at: float | None, seconds: float) -> float | None:
        return at and min(at, now + seconds)

    remind, skip = (rule.number(state.encounter.fight) * HOUR for rule in (REMIND, SKIP))
    timers = replace(
        timers,
        pinged_at={who: min(at, now) for who, at in timers.pinged_at.items()},
        ping_at=within(timers.ping_at, LONG_PAUSE),
        remind_at=within(timers.remind_at, remind),
        warn_at=within(timers.warn_at, skip * (1 - WARNING_SHARE)),
        skip_at=within(timers.skip_at, skip * WARNING_SHARE),
        set_at=now,
    )
    return replace(state, waiting_since=min(state.waiting_since, now), timers=timers)


def pingable(fight: Fight, calls: Set[Call]) -> set[Call]:
    return {call for call in calls if call.brings_ping} if PINGS.is_on(fight) else set()


def note_pings(timers: Timers, calls: Set[Call], now: float) -> Timers:
    return replace(timers, pinged_at=timers.pinged_at | {call.combatant: now for call in calls})


def _time_pings(
    before: ChannelState, fight: Fight, calls: Set[Call], new_calls: Set[Call], now: float
) -> tuple[Timers, set[Call]]:
    """The new timers, and the calls to ping now. One that recurs too soon is pinged later."""
    timers, old = before.timers, before.encounter.fight
    if not (turns := pingable(fight, calls)):
        return replace(timers, ping_at=None), set()
    resuming = {turn.who for turn in old.floor[:-1]}.union(old.held)
    too_soon = {
        call
        for call in turns & new_calls & before.pinged
        if call.combatant not in resuming
        and now - timers.pinged_at.get(call.combatant, 0) < LONG_PAUSE
    }
    untold = turns - too_soon - (before.pinged - new_calls)
    if too_soon or turns == untold:
        timers = replace(timers, ping_at=now + LONG_PAUSE if too_soon else None)
    return note_pings(timers, untold, now), untold


def time_reminder(timers: Timers, fight: Fight, calls: Set[Call], now: float) -> Timers:
    """Set the next reminder, if one is owed and none is set."""
    hours = REMIND.number(fight)
    repeats = REMINDER_REPEATS if REMIND_AGAIN.is_on(fight) else 0
    if not hours or timers.reminders > repeats or not any(call.player for call in calls):
        return replace(timers, remind_at=None)
    return replace(timers, remind_at=timers.remind_at or now + hours * HOUR)


def _time_skip(
    timers: Timers, encounter: Encounter, actor: Actor, now: float, *, anew: bool
) -> Timers:
    fight, hours = encounter.fight, SKIP.number(encounter.fight)
    stopped = replace(timers, warn_at=None, warnings=0, skip_at=None)
    if not hours:
        return stopped
    by_clock = actor == skips.CLOCK
    skip_until = timers.skip_until if by_clock else skips.a_round_on(fight)
    idle = skips.skippable(encounter, skip_until)
    if not idle:
        return replace(stopped, skip_until=skip_until)
    running = timers.warn_at is not None or timers.skip_at is not None
    # Whoever presses anything is not idle, even if their turn goes on.
    if anew or by_clock or not running or any(fight.owns(actor, c) for c in idle):
        timers = replace(stopped, warn_at=now + hours * HOUR * (1 - WARNING_SHARE))
    return replace(timers, skip_until=skip_until)
