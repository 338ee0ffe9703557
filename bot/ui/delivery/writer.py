"""The writer of boards and pings. It always draws the newest state, so no board is left stale."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto

import discord
from msgspec import Struct

from bot.engine.views.calls import Call
from bot.languages import in_language_of
from bot.service import Service
from bot.store.errors import StoreError
from bot.store.records import Place
from bot.ui.delivery import background
from bot.ui.delivery.background import Background
from bot.ui.delivery.channel_messages import ChannelMessages
from bot.ui.delivery.drawing import Drawing
from bot.ui.delivery.failures import FAILURES, Overdue, logged, reason_of
from bot.ui.delivery.leftovers import clear_leftovers, clear_strays
from bot.ui.delivery.messenger import Messenger
from bot.ui.delivery.reply import Reply
from bot.ui.render.pings import ping_text

log = logging.getLogger(__name__)


class Position(Enum):
    """Where the board should be."""

    UNCHANGED = auto()
    IN_SIGHT = auto()  # At the bottom, if someone has posted below it.
    BOTTOM = auto()


class Published(Struct, frozen=True):
    failure: Exception | None = None  # Why the board could not be shown at all.
    forbidden: bool = False  # Whether the channel is closed to the bot.


class Pinged(Struct, frozen=True):
    sent: bool
    forbidden: bool


class BoardWriter:
    def __init__(
        self, client: discord.Client, service: Service, calls: Background, *, shows_wait: bool
    ) -> None:
        self._shows_wait = shows_wait
        self._client = client
        self._service = service
        self._background = calls
        self._channels: dict[int, ChannelMessages] = {}

    async def _channel(self, place: Place) -> ChannelMessages:
        if place.channel_id not in self._channels:
            saved = await self._service.store.posted(place.channel_id)
            loaded = ChannelMessages(
                place, Messenger(self._client, place), saved, self._service.clock()
            )
            # Another task may have loaded it meanwhile.
            self._channels.setdefault(place.channel_id, loaded)
        return self._channels[place.channel_id]

    @asynccontextmanager
    async def _writing(
        self, place: Place, reply: Reply | None = None
    ) -> AsyncIterator[ChannelMessages]:
        """Wait for a turn to write in a channel, but not long if the writer ahead is held up."""
        channel = await self._channel(place)
        with channel.in_line() as ahead:
            if ahead is not None:
                if reply is not None:
                    await reply.acknowledge()
                await asyncio.wait([ahead], timeout=background.WAIT_SECONDS)
            if reply is not None and channel.messenger.forbidden:
                channel.messenger.note_access(reply.access)
            yield channel
        if reply is not None and channel.messenger.forbidden:
            channel.messenger.note_access(reply.access)

    async def publish(
        self,
        place: Place,
        reply: Reply | None = None,
        position: Position = Position.UNCHANGED,
        *,
        after_undo: bool = False,
    ) -> Published:
        """Bring the board up to date, if it is not. A failure here undoes nothing."""
        async with self._writing(place, reply) as channel:
            channel.note_use(self._service.clock())
            failure = await self._draw(channel, reply, position)
            # Delete a spent ping at once, as it may give away a card that is face down again.
            if after_undo:
                await self._drop_spent_ping(channel)
        await self._clear_up(channel, reply)
        return Published(failure, bool(channel.messenger.forbidden))

    async def _draw(
        self, channel: ChannelMessages, reply: Reply | None, position: Position
    ) -> Exception | None:
        if (state := await self._service.state(channel.place.channel_id)) is None:
            channel.drop_everything()
            return None
        to_bottom = position is Position.BOTTOM
        if reply is not None:
            channel.note_person(reply.board_id, state)
            to_bottom |= position is Position.IN_SIGHT and reply.may_be_buried(channel.newest_id)
            # If the channel proves closed, this token is the one that lasts longest.
            wanted = to_bottom or channel.has_leftovers or channel.messenger.forbidden
            if wanted and (handle := reply.pressed_board):
                channel.keep(handle)
        drawing = Drawing(channel, reply, self._background, self._draw_again, self._shows_wait)
        failure = await drawing.run(self._service, to_bottom=to_bottom)
        # Since a restart, no call may have shown yet that only a token reaches this board.
        if reply is not None and reply.may_be_shut_out and (handle := reply.pressed_board):
            channel.keep(handle)
        if to_bottom or state.encounter.is_over:
            channel.drop_spent_ping(state)
        return failure

    async def _drop_spent_ping(self, channel: ChannelMessages) -> None:
        if channel.has_ping and (state := await self._service.state(channel.place.channel_id)):
            channel.drop_spent_ping(state)

    async def look_for_strays(self, reply: Reply) -> None:
        channel = await self._channel(reply.place)
        if reply.may_read_history and channel.take_search():
            self._background.start(clear_strays(channel))

    def _draw_again(self, channel: ChannelMessages) -> None:
        self._background.start(self.publish(channel.place))

    async def ping(
        self,
        place: Place,
        calls: Collection[Call],
        reply: Reply | None = None,
        *,
        reminder: bool = False,
        skip_at: float | None = None,
    ) -> Pinged:
        """Ping the players of those calls that the table is still waiting for."""
        sent = False
        async with self._writing(place, reply) as channel:
            state = await self._service.state(place.channel_id)
            if state is not None and (due := state.calls.intersection(calls)):
                with in_language_of(fight := state.encounter.fight):
                    text = ping_text(fight, due, reminder=reminder, skip_at=skip_at)
                with suppress(Overdue):
                    sent = await self._background.wait_for(_send_ping(channel, text, due))
        await self._clear_up(channel, reply)
        return Pinged(sent, bool(channel.messenger.forbidden))

    async def _clear_up(self, channel: ChannelMessages, reply: Reply | None = None) -> None:
        if channel.has_new_messages:
            await self._save(channel)
        if channel.has_leftovers:
            if reply is not None:
                await reply.acknowledge()
            with suppress(Overdue):
                await self._background.wait_for(clear_leftovers(channel))

    async def _save(self, channel: ChannelMessages) -> None:
        if (snapshot := channel.unsaved) is None:
            return
        try:
            await self._service.store.save_posted(channel.place.channel_id, snapshot)
        except StoreError as error:  # The fight itself is saved, and this is tried again.
            log.warning(
                "Could not note the board of channel %d: %s", channel.place.channel_id, error
            )
        else:
            channel.note_saved(snapshot)

    async def message_id(self, place: Place) -> int | None:
        return (await self._channel(place)).board_id

    def take_advice(self, place: Place) -> bool:
        channel = self._channels.get(place.channel_id)
        return channel is not None and channel.take_advice()

    def sighted(self, channel_id: int, message_id: int) -> None:
        if (channel := self._channels.get(channel_id)) is not None:
            channel.note_sighting(message_id)

    async def deleted(self, place: Place, message_ids: Collection[int]) -> bool:
        """Repost the board if it is among these deleted messages. Return whether it was."""
        if (known := self._channels.get(place.channel_id)) is None:
            if (await self._service.store.posted(place.channel_id)).message_id not in message_ids:
                return False
        elif known.board_id not in message_ids:
            return known.note_deletions(message_ids)
        async with self._writing(place) as channel:
            comes_back = channel.note_deletions(message_ids)
        await (self.publish(place) if comes_back else self._save(channel))
        return True

    async def erase(self, place: Place) -> None:
        """Erase the channel's data. The next `publish` takes its board down."""
        async with self._writing(place) as channel:
            await self._service.erase(place.channel_id)
            channel.drop_everything()

    async def tidy(self) -> int:
        """Retry what failed, sweep spent pings and let idle boards go. Say how many are left."""
        await asyncio.gather(*(self._tidy(b) for b in self._channels.values() if not b.is_busy))
        now = self._service.clock()
        self._channels = {
            channel_id: channel
            for channel_id, channel in self._channels.items()
            if channel.is_worth_keeping(now)
        }
        return len(self._channels)

    async def _tidy(self, channel: ChannelMessages) -> None:
        with logged(f"tidy channel {channel.place.channel_id}"):
            if not channel.is_busy:
                channel.reconcile()
            if channel.must_redraw:
                async with self._writing(channel.place):
                    await self._draw(channel, None, Position.UNCHANGED)
            await self._drop_spent_ping(channel)
            await self._clear_up(channel)
            await self._save(channel)

    async def flush(self) -> None:
        """Note which boards are current, so that the next start need not redraw them."""
        await asyncio.gather(*map(self._save, self._channels.values()))


async def _send_ping(channel: ChannelMessages, text: str, calls: Collection[Call]) -> bool:
    players = {call.player for call in calls if call.player}
    try:
        channel.note_ping(await channel.messenger.ping(text, players), calls)
    except FAILURES as failure:
        log.info("Could not ping in channel %d: %r", channel.place.channel_id, reason_of(failure))
        return False
    return True
