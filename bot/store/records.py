"""What the store keeps for a channel, beside its undo snapshots and its log."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.model.events import Event
from bot.engine.play.encounter import Encounter
from bot.engine.play.turns.skips import Progress
from bot.engine.views.calls import Call, calls_of


class Place(Struct, frozen=True):
    """A channel, or a thread in channel `parent_id`."""

    channel_id: int
    guild_id: int
    parent_id: int | None = None
    server_language: str = "en"  # The language for a new party. Only an interaction gives it.


class Timers(Struct, frozen=True, omit_defaults=True):
    """When to ping, remind, warn and skip those whom the table waits for. No user id is held."""

    pinged_at: dict[int, float] = {}  # By combatant.
    ping_at: float | None = None
    remind_at: float | None = None
    reminders: int = 0  # Sent in this wait.
    warn_at: float | None = None
    warnings: int = 0  # Tried in this wait.
    skip_at: float | None = None
    skip_until: Progress = (0, 0)
    set_at: float = 0.0  # If this is in the future, the clock has been put back since.

    @property
    def next_due(self) -> float | None:
        times = (self.ping_at, self.remind_at, self.warn_at, self.skip_at)
        return min((at for at in times if at is not None), default=None)


class ChannelState(Struct, frozen=True):
    encounter: Encounter
    revision: int  # Goes up with every change that the board shows.
    waiting_since: float
    pinged: frozenset[Call] = frozenset()
    timers: Timers = Timers()
    party_id: int | None = None
    known_calls: tuple[Call, ...] | None = None  # A cache of `calls`, which is not stored.

    @property
    def calls(self) -> frozenset[Call]:
        return calls_of(self.encounter) if self.known_calls is None else frozenset(self.known_calls)


class Posted(Struct):
    """The bot's messages in a channel."""

    message_id: int | None = None  # The board.
    fight: int = 0  # The id of the fight that the board shows.
    drawn: int = 0  # The revision on it. Saved lazily: too low only costs a spare edit.
    ping_id: int | None = None
    newest_id: int = 0  # The bot's newest message. Anything newer has buried the board.
    deletions: int = 0  # How often others have deleted the board since anyone used it.


class LogExcerpt(Struct, frozen=True):
    """Some lines in a row of a fight's log, counted among those that one reader may see."""

    events: Sequence[Event]
    start: int  # How many lines come before these.
    total: int
