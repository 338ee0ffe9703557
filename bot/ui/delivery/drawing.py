"""Getting the newest state onto a channel's board, by whichever way is open."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import closing
from typing import Any

from bot.engine.views.board import view_of
from bot.engine.views.summary import summarise
from bot.languages import in_language_of
from bot.service import Service
from bot.store.records import ChannelState
from bot.ui.delivery.background import Background
from bot.ui.delivery.channel_messages import ChannelMessages
from bot.ui.delivery.failures import FAILURES, NoAccess, may_pass, reason_of
from bot.ui.delivery.handles import Handle
from bot.ui.delivery.reply import Reply
from bot.ui.render.board_layout import draw_board
from bot.ui.render.parts import Layout
from bot.ui.render.summary import draw_summary

log = logging.getLogger(__name__)

# Longer than a message's rate limit takes to reset, which discord.py waits for after a success.
OVERDUE_SECONDS = 10.0


def draw(state: ChannelState, shows_wait: bool = True) -> Layout:
    with in_language_of(state.encounter.fight):
        if state.encounter.is_over:
            return draw_summary(summarise(state.encounter.fight))
        return draw_board(view_of(state.encounter), state.waiting_since if shows_wait else None)


class Drawing:
    """One attempt to draw the board.

    Each way returns whether it applied, or raises if it failed.
    """

    def __init__(
        self,
        channel: ChannelMessages,
        reply: Reply | None,
        background: Background,
        draw_again: Callable[[ChannelMessages], None],
        shows_wait: bool,
    ) -> None:
        self._channel = channel
        self._reply = reply
        self._background = background
        self._draw_again = draw_again
        self._shows_wait = shows_wait

    def _layout(self, state: ChannelState) -> Layout:
        return draw(state, self._shows_wait)

    async def run(self, service: Service, *, to_bottom: bool) -> Exception | None:
        """Try each way in turn. Return None if one worked, or else the last failure."""
        channel, failures = self._channel, []
        in_place = (self._answer_with_edit, self._edit_by_token, self._edit_as_bot)
        anew = (self._answer_with_post, self._post_as_bot, self._post_by_token)
        channel.note_attempt()
        for way in anew + in_place if to_bottom else in_place + anew:
            # Any other call can sleep on a rate limit, so the person is answered first.
            if self._reply and way not in (self._answer_with_edit, self._answer_with_post):
                await self._reply.acknowledge()
            # Play may have moved on in that time, or while the last way was failing.
            state = await service.state(channel.place.channel_id)
            if state is None or (not to_bottom and channel.shows(state)):
                return None
            try:
                if await way(state):
                    return None
            except FAILURES as failure:
                channel_id = channel.place.channel_id
                log.info("Could not draw in channel %d: %r", channel_id, reason_of(failure))
                failures.append(failure)
        if any(map(may_pass, failures)):
            channel.redraw_later()
        return failures[-1]

    async def _answer_with_edit(self, state: ChannelState) -> bool:
        """Redraw the pressed board as the press's first answer: the usual way, and one call."""
        reply, message_id = self._reply, self._channel.board_for(state)
        if reply is None or reply.is_answered or message_id is None or reply.board_id != message_id:
            return False

        async def update() -> int | None:
            with closing(self._layout(state)) as board:
                return message_id if await reply.answer_with_update(board) else None

        return await self._record(state, update(), message_id)

    async def _edit_by_token(self, state: ChannelState) -> bool:
        channel, handle = self._channel, self._reply.pressed_board if self._reply else None
        if handle is None or handle.message_id != channel.board_for(state):
            return False
        return await self._edit_with(handle, state)

    async def _edit_as_bot(self, state: ChannelState) -> bool:
        channel = self._channel
        if (message_id := channel.board_for(state)) is None:
            return False
        try:
            return await self._as_bot(state, message_id)
        except NoAccess:
            if (handle := channel.handle_for(message_id)) is None:
                raise
        return await self._edit_with(handle, state)

    async def _edit_with(self, handle: Handle, state: ChannelState) -> bool:
        async def edit() -> int:
            await handle.edit(view=self._layout(state))
            return handle.message_id

        return await self._background.wait_for(self._record(state, edit(), handle.message_id))

    async def _answer_with_post(self, state: ChannelState) -> bool:
        reply = self._reply
        if reply is None or reply.is_answered or not reply.is_command:
            return False
        return await self._record(state, reply.answer_in_public(self._layout(state)))

    async def _post_as_bot(self, state: ChannelState) -> bool:
        return await self._as_bot(state, None)

    async def _post_by_token(self, state: ChannelState) -> bool:
        if self._reply is None:
            return False
        return await self._patiently(
            self._record(state, self._reply.follow_up_in_public(self._layout(state)))
        )

    async def _as_bot(self, state: ChannelState, message_id: int | None) -> bool:
        """Edit this message or post a new one, unless a slow call is already doing so."""
        channel, messenger = self._channel, self._channel.messenger
        if not channel.begin_call(message_id):
            return True

        async def call() -> int:
            try:
                if message_id is None:
                    return await messenger.post(self._layout(state))
                return await messenger.edit(message_id, self._layout(state))
            finally:
                channel.end_call(message_id)

        return await self._patiently(self._record(state, call(), message_id))

    async def _patiently(self, call: Coroutine[Any, Any, bool]) -> bool:
        return await self._background.wait_for(call, OVERDUE_SECONDS)

    async def _record(
        self, state: ChannelState, call: Awaitable[Handle | int | None], edited: int | None = None
    ) -> bool:
        """Await a call that gives the message it drew on, and record that however late it ends."""
        channel, drawn_on = self._channel, None
        began = channel.begin_drawing()
        try:
            message = await call
            if isinstance(message, Handle):
                channel.keep(message)
            drawn_on = message.message_id if isinstance(message, Handle) else message
            return drawn_on is not None
        finally:
            if channel.end_drawing(began, state, drawn_on, edited) and drawn_on is not None:
                self._draw_again(channel)
