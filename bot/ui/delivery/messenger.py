"""Calls through a channel, made as the bot. One that was forbidden is not repeated."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.store.records import Place
from bot.ui.delivery.failures import MISSING_ACCESS, MISSING_PERMISSIONS, NoAccess, twice_if_cut_off
from bot.ui.render.parts import Layout, is_board

# Forbidden calls count towards a ban of the whole bot. This is how long Discord counts them.
FORBIDDEN_SECONDS = 600

_VERBS = frozenset({"send", "edit", "delete"})
_NO_VERBS = frozenset[str]()
_MESSAGES_SEARCHED = 100  # As many as one call gives.


class Messenger:
    def __init__(self, client: discord.Client, place: Place) -> None:
        self.forbidden = _NO_VERBS
        self._client = client
        self._place = place
        self._forbidden_at = 0.0
        self._access: object = None

    def note_access(self, access: object) -> None:
        """Allow forbidden calls again, if the bot's access to the channel has changed."""
        if self._access not in (None, access):
            self.forbidden = _NO_VERBS
        self._access = access if self.forbidden else None

    @contextmanager
    def _channel(self, verb: str) -> Iterator[discord.PartialMessageable]:
        place, now = self._place, discord.utils.utcnow().timestamp()
        if verb in self.forbidden and now < self._forbidden_at + FORBIDDEN_SECONDS:
            raise NoAccess
        try:
            yield self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
        except discord.Forbidden as failure:
            if failure.code not in (0, MISSING_ACCESS, MISSING_PERMISSIONS):
                raise
            self.forbidden |= _VERBS if failure.code == MISSING_ACCESS else {verb}
            self._forbidden_at = now
            raise NoAccess(str(failure)) from failure
        self.forbidden -= {verb}

    async def post(self, view: Layout) -> int:
        return await self._send(view=view)

    async def ping(self, text: str, players: Collection[int]) -> int:
        allowed = discord.AllowedMentions(users=[discord.Object(player) for player in players])
        return await self._send(content=text, allowed_mentions=allowed)

    async def _send(self, **message: Any) -> int:
        # If the first try arrived after all, Discord answers the second with that same message.
        nonce = secrets.token_hex(8)
        with self._channel("send") as channel:
            return (await twice_if_cut_off(lambda: channel.send(nonce=nonce, **message))).id

    async def edit(self, message_id: int, view: Layout) -> int:
        with self._channel("edit") as channel:
            return (await channel.get_partial_message(message_id).edit(view=view)).id

    async def delete(self, message_id: int) -> None:
        with self._channel("delete") as channel:
            await channel.get_partial_message(message_id).delete()

    async def recent_boards(self) -> list[int]:
        """The bot's own boards that have buttons, among the channel's latest."""
        with self._channel("read") as channel:
            return [
                message.id
                async for message in channel.history(limit=_MESSAGES_SEARCHED)
                if message.author == self._client.user
                and is_board(message)
                and _has_buttons(message)
            ]


def _has_buttons(message: discord.Message) -> bool:
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    return any(isinstance(part, discord.ui.Button) for part in parts)
