"""What is known of the bot's board and ping in one channel. Each call to Discord reports here."""

import asyncio
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from msgspec.structs import replace

from bot.cache import IDLE_SECONDS
from bot.engine.contract.language import LANGUAGE
from bot.engine.views.calls import Call
from bot.store.records import ChannelState, Place, Posted
from bot.ui.delivery.handles import TOKEN_SECONDS, Handle
from bot.ui.delivery.messenger import Messenger

MOST_REPOSTS = 3  # Past that, another bot is deleting them, and would go on.


class Leftover(Enum):
    """The kind of an old message that is waiting to be deleted."""

    BOARD = auto()
    PING = auto()


class ChannelMessages:
    def __init__(self, place: Place, messenger: Messenger, saved: Posted, now: float) -> None:
        self.place = place
        self.messenger = messenger
        self.language = LANGUAGE.default  # The language of the last board drawn.
        self._saved, self._posted = saved, replace(saved)
        self._has_buttons = False  # Whether the board has any, as far as is known.
        self._pinged: Collection[Call] = ()
        self._leftovers: dict[int, Leftover] = {}
        self._handles: dict[int, Handle] = {}  # By message, for when the bot lacks access.
        # The ids of new boards: those that our calls returned, and those that the gateway
        # announced. They are nearly always empty, and an empty list is a quarter of a set's size.
        self._reported: list[int] = []
        self._sighted: list[int] = []
        self._gone: list[int] = []  # Those sighted that have since been deleted.
        self._last_writer: asyncio.Future[None] | None = None
        self._users = 0  # Writers, and calls that have outlasted theirs.
        self._last_used = now
        self._changes = 0  # If this changes during a call, two drawings may have crossed.
        self._under_way: list[int | None] = []  # Messages being edited as the bot. None: a post.
        self._must_redraw = False
        self._advised = False
        self._may_have_strays = saved.message_id is not None

    # The board.

    @property
    def board_id(self) -> int | None:
        return self._posted.message_id

    @property
    def newest_id(self) -> int:
        return self._posted.newest_id

    @property
    def must_redraw(self) -> bool:
        return self._must_redraw

    def board_for(self, state: ChannelState) -> int | None:
        return self.board_id if self._posted.fight == state.encounter.fight.id else None

    def shows(self, state: ChannelState) -> bool:
        in_sight = self.board_for(state) is not None or state.encounter.is_over
        return in_sight and self._posted.drawn == state.revision

    def note_attempt(self) -> None:
        self._must_redraw = False

    def redraw_later(self) -> None:
        self._must_redraw = True

    def begin_drawing(self) -> int:
        """Note that a drawing starts, and return the `began` to pass to `end_drawing`."""
        self._users += 1
        self._changes += 1
        return self._changes

    def end_drawing(
        self, began: int, state: ChannelState, drawn_on: int | None, edited: int | None
    ) -> bool:
        """Record a drawing's result.

        Return whether another crossed it, so that it must be redone.
        """
        crossed = self._changes != began
        if drawn_on is not None:
            self._note_board(drawn_on, state, overtaken=crossed)
            self.language = LANGUAGE.of(state.encounter.fight)
        if crossed:
            self._posted.drawn, self._must_redraw = 0, True
            if drawn_on is None and edited is not None and not state.encounter.is_over:
                self._suspect_buttons(edited)
        self._changes += 1
        self._users -= 1
        return crossed

    def begin_call(self, message_id: int | None) -> bool:
        """Claim a message for one call (None for a post).

        If it is taken, that call redraws after.
        """
        if message_id in self._under_way:
            self._changes += 1
            return False
        self._under_way.append(message_id)
        return True

    def end_call(self, message_id: int | None) -> None:
        self._under_way.remove(message_id)

    def _note_board(self, message_id: int, state: ChannelState, *, overtaken: bool = False) -> None:
        """Record that a message shows a state.

        Of two boards, the later fight's or the lower stays.
        """
        posted, fight = self._posted, state.encounter.fight.id
        has_buttons = not state.encounter.is_over
        if message_id != posted.message_id:
            self._reported.append(message_id)
        # An earlier fight's summary is left standing.
        if message_id < (posted.message_id or 0) or (overtaken and fight < posted.fight):
            if has_buttons or fight == posted.fight:
                self._leftovers[message_id] = Leftover.BOARD
            return
        if message_id != posted.message_id:
            if posted.message_id is not None and (self._has_buttons or fight == posted.fight):
                self._leftovers[posted.message_id] = Leftover.BOARD
            posted.message_id, posted.newest_id = message_id, max(posted.newest_id, message_id)
        posted.fight, posted.drawn, self._has_buttons = fight, state.revision, has_buttons

    def _suspect_buttons(self, message_id: int) -> None:
        """Assume that a message has buttons again, as an edit that "failed" may have landed."""
        if message_id == self.board_id:
            self._has_buttons = True
        else:
            self._leftovers[message_id] = Leftover.BOARD

    def note_person(self, pressed: int | None, state: ChannelState) -> None:
        """Note that someone used the bot here, and learn of any stray board that they pressed."""
        self._posted.deletions = 0
        if pressed is None or pressed == self.board_id:
            return
        if self.board_id is not None and pressed < self.board_id:
            self._leftovers[pressed] = Leftover.BOARD
        else:
            self._note_board(pressed, state)
            self._posted.drawn = 0

    def take_search(self) -> bool:
        """Whether to search for stray boards, as a restored backup leaves. True once at most."""
        may_have_strays, self._may_have_strays = self._may_have_strays, False
        return may_have_strays

    def note_strays(self, message_ids: Iterable[int]) -> None:
        older = (one for one in message_ids if one < (self.board_id or 0))
        self._leftovers |= dict.fromkeys(older, Leftover.BOARD)

    # What the gateway tells.

    def note_sighting(self, message_id: int) -> None:
        self._sighted.append(message_id)

    def note_deletions(self, message_ids: Collection[int]) -> bool:
        """Note deleted messages. Return whether the board was among them and should be reposted."""
        if self.board_id not in message_ids:
            self._gone += [one for one in self._sighted if one in message_ids]
            return False
        self._posted.message_id = None
        self._posted.deletions += 1
        return self._posted.deletions <= MOST_REPOSTS

    def reconcile(self) -> None:
        """Compare the boards that calls reported with those the gateway saw. Call it when idle."""
        # A post can land though its call fails, and be deleted before its call returns.
        for message_id in set(self._sighted).difference(
            self._reported, self._gone, [self.board_id]
        ):
            self._leftovers[message_id] = Leftover.BOARD
        self._must_redraw |= self.note_deletions(self._gone)
        self._gone.clear()
        self._reported = [one for one in self._reported if one not in self._sighted]
        self._sighted.clear()
        wanted = {self.board_id, *self._leftovers}
        self._handles = {one: handle for one, handle in self._handles.items() if one in wanted}

    # Pings, and what has to go.

    @property
    def has_ping(self) -> bool:
        return self._posted.ping_id is not None

    def note_ping(self, message_id: int, calls: Collection[Call]) -> None:
        self._drop_ping()
        self._posted.ping_id, self._pinged = message_id, calls
        self._posted.newest_id = max(self.newest_id, message_id)

    def drop_spent_ping(self, state: ChannelState) -> None:
        """Mark the ping for deletion, once the table waits for none of those it called."""
        # After a restart it is not known whom it called, so it may be anyone who was pinged.
        if self.has_ping and state.calls.isdisjoint(self._pinged or state.pinged):
            self._drop_ping()

    def _drop_ping(self) -> None:
        if self._posted.ping_id is not None:
            self._leftovers[self._posted.ping_id] = Leftover.PING
            self._posted.ping_id = None

    def drop_everything(self) -> None:
        """Mark the board and the ping for deletion, as nothing is stored for the channel."""
        self._drop_ping()
        if self.board_id is not None:
            self._leftovers[self.board_id] = Leftover.BOARD
        self._posted, self._saved, self._must_redraw = Posted(), Posted(), False
        self._changes += 1

    @property
    def has_leftovers(self) -> bool:
        return bool(self._leftovers)

    def take_leftovers(self) -> dict[int, Leftover]:
        taken, self._leftovers = self._leftovers, {}
        return taken

    def put_back(self, message_id: int, leftover: Leftover) -> None:
        self._leftovers[message_id] = leftover

    def keep(self, handle: Handle) -> None:
        self._handles[handle.message_id] = handle

    def handle_for(self, message_id: int) -> Handle | None:
        handle = self._handles.get(message_id)
        return handle if handle is not None and handle.is_valid else None

    # Saving, and staying in memory.

    @property
    def unsaved(self) -> Posted | None:
        return None if self._saved == self._posted else replace(self._posted)

    def note_saved(self, posted: Posted) -> None:
        self._saved = posted

    @property
    def has_new_messages(self) -> bool:
        """Whether a new board or ping is unsaved, so that a crash would lose track of it."""
        new_ping = self._posted.ping_id not in (None, self._saved.ping_id)
        return new_ping or self.board_id != self._saved.message_id

    def take_advice(self) -> bool:
        """Whether to tell the table what access the bot lacks.

        True once while this is in memory.
        """
        advised, self._advised = self._advised, True
        return not advised

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1

    @contextmanager
    def in_line(self) -> Iterator[asyncio.Future[None] | None]:
        """Join the queue of writers.

        Yield a future for the end of the one ahead, if there is one.
        """
        ahead, finished = self._last_writer, asyncio.get_running_loop().create_future()
        self._last_writer = finished
        try:
            with self.in_use():
                yield None if ahead is None or ahead.done() else ahead
        finally:
            finished.set_result(None)
            if self._last_writer is finished:
                self._last_writer = None

    @property
    def is_busy(self) -> bool:
        return self._users > 0

    def note_use(self, now: float) -> None:
        self._last_used = now

    def is_worth_keeping(self, now: float) -> bool:
        needs_care = self._must_redraw or self._leftovers or self.messenger.forbidden
        kept_for = TOKEN_SECONDS if needs_care else IDLE_SECONDS
        return self.is_busy or now - self._last_used < kept_for
