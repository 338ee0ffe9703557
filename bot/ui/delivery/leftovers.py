"""Taking down old boards and spent pings."""

import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.languages import in_language
from bot.ui.delivery.channel_messages import ChannelMessages, Leftover
from bot.ui.delivery.failures import FAILURES, UNKNOWN_MESSAGE, code_of, may_pass, reason_of
from bot.ui.render.board_layout import draw_retired

log = logging.getLogger(__name__)


async def clear_leftovers(channel: ChannelMessages) -> None:
    """Delete the channel's old boards and pings, keeping any that a later try might remove."""
    with channel.in_use():
        for message_id, leftover in channel.take_leftovers().items():
            if await _must_wait(channel, message_id, leftover):
                channel.put_back(message_id, leftover)


async def clear_strays(channel: ChannelMessages) -> None:
    with channel.in_use():
        channel.note_strays(await channel.messenger.recent_boards())
        await clear_leftovers(channel)


async def _must_wait(channel: ChannelMessages, message_id: int, leftover: Leftover) -> bool:
    """Delete a message or, failing that, its buttons. Return whether to try again later."""
    messenger = channel.messenger
    ways: list[Callable[[], Coroutine[Any, Any, object]]] = [partial(messenger.delete, message_id)]
    if (handle := channel.handle_for(message_id)) is not None:
        ways.append(handle.delete)
    if leftover is Leftover.BOARD:
        with in_language(channel.language):
            ways.append(partial(messenger.edit, message_id, draw_retired()))
    worth_retrying = False
    for way in ways:
        try:
            await way()
        except FAILURES as failure:
            if code_of(failure) == UNKNOWN_MESSAGE:
                return False
            channel_id = channel.place.channel_id
            log.info("Could not remove a message in channel %d: %r", channel_id, reason_of(failure))
            worth_retrying |= may_pass(failure)
        else:
            return False
    return worth_retrying
