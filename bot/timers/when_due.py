"""When a channel's timer runs out: a late ping, a reminder, a warning or a skip."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.contract.rules import SKIP
from bot.engine.contract.scopes import undo_scope
from bot.engine.play.turns.skips import Skip, skippable
from bot.engine.views.calls import Call
from bot.store.records import ChannelState
from bot.timers.after_step import (
    HOUR,
    LONG_PAUSE,
    WARNING_SHARE,
    by_this_clock,
    note_pings,
    pingable,
    time_reminder,
)

WARNING_TRIES = 3


@dataclass(frozen=True)
class Nudge:
    """A message to those whom the table waits for: a ping, a reminder or a warning of a skip."""

    calls: frozenset[Call]
    reminder: bool
    skip_at: float | None  # Set if it is a warning.


def take_due(state: ChannelState, now: float) -> tuple[ChannelState, Nudge | Skip | None]:
    """What is due, and the state to save before acting on it, so that no crash can repeat it."""
    state = by_this_clock(state, now)
    encounter, timers = state.encounter, replace(state.timers, set_at=now)
    fight, calls = encounter.fight, state.calls

    def is_due(at: float | None) -> bool:
        return at is not None and at <= now

    idle = {c.id for c in skippable(encounter, timers.skip_until)}
    if not idle:
        timers = replace(timers, warn_at=None, skip_at=None)
    if is_due(timers.skip_at) and any(c.combatant in idle for c in calls - state.pinged):
        # The stand-in who was warned has since been erased.
        timers = replace(timers, warn_at=now, warnings=0, skip_at=None)
    if is_due(timers.skip_at):
        # The skip sets the timers anew as it is committed. If it is not, it is tried again.
        state = replace(state, timers=replace(timers, skip_at=now + LONG_PAUSE))
        return state, Skip(scope=undo_scope(fight), until=timers.skip_until)

    due, skip_at, pinged = set[Call](), None, state.pinged
    if is_due(timers.ping_at):
        told = {who for who, at in timers.pinged_at.items() if at >= state.waiting_since}
        due |= {call for call in pingable(fight, calls) if call.combatant not in told}
        timers = replace(timers, ping_at=None)
    if reminder := is_due(timers.remind_at):
        due |= {call for call in calls if call.player}
        timers = replace(timers, remind_at=None, reminders=timers.reminders + 1)
        timers = time_reminder(timers, fight, calls, now)
    if is_due(timers.warn_at):
        due |= {call for call in calls if call.combatant in idle}
        # An earlier ping must not pass for this warning.
        pinged = frozenset(call for call in pinged if call.combatant not in idle)
        # Counted from now, so that a warning that an outage delayed leaves as much time.
        skip_at = now + SKIP.number(fight) * HOUR * WARNING_SHARE
        tries = timers.warnings + 1
        timers = replace(timers, warnings=tries, warn_at=skip_at if tries < WARNING_TRIES else None)
    state = replace(state, pinged=pinged | due, timers=note_pings(timers, due, now))
    return state, Nudge(frozenset(due), reminder, skip_at) if due else None


def warned(state: ChannelState, skip_at: float) -> ChannelState:
    """Start the count to a skip now that its warning is sent, unless they have acted since."""
    if not state.timers.warnings:
        return state
    return replace(state, timers=replace(state.timers, warn_at=None, skip_at=skip_at))
