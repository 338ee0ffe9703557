"""Handles: editing a message through an interaction's token, which needs no channel permission."""

from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any, Self

import discord
from msgspec import Struct, field

from bot.ui.render.mentions import plain_message
from bot.ui.render.parts import Layout

_LIFE_SECONDS = 15 * 60
TOKEN_SECONDS = _LIFE_SECONDS - 30  # With a margin, as a token is not new when it arrives.


class _Sent(Struct, frozen=True):
    webhook: discord.Webhook
    message_id: int

    async def edit(self, view: Layout) -> None:
        await self.webhook.edit_message(self.message_id, view=view)

    async def delete(self) -> None:
        await self.webhook.delete_message(self.message_id)


class Handle(Struct, frozen=True):
    message_id: int
    edit: Callable[..., Coroutine[Any, Any, object]]
    delete: Callable[[], Coroutine[Any, Any, None]]
    made_at: datetime = field(default_factory=lambda: discord.utils.utcnow())

    @classmethod
    def of_original(cls, interaction: discord.Interaction, message_id: int) -> Self:
        """A handle on the first answer's message or, if that had none, on the one pressed."""
        return cls(
            message_id, interaction.edit_original_response, interaction.delete_original_response
        )

    @classmethod
    def of_sent(cls, interaction: discord.Interaction, message_id: int) -> Self:
        """A handle on a message that the token sent. It keeps only the token in memory."""
        sent = _Sent(interaction.followup, message_id)
        return cls(message_id, sent.edit, sent.delete)

    @property
    def is_valid(self) -> bool:
        return self._age < TOKEN_SECONDS

    @property
    def has_lapsed(self) -> bool:
        return self._age >= _LIFE_SECONDS

    @property
    def _age(self) -> float:
        return (discord.utils.utcnow() - self.made_at).total_seconds()


class PrivateLine(Struct, frozen=True):
    """A way to say more to someone whose interaction has had its answer."""

    webhook: discord.Webhook
    made_at: datetime = field(default_factory=lambda: discord.utils.utcnow())

    @property
    def is_valid(self) -> bool:
        return (discord.utils.utcnow() - self.made_at).total_seconds() < TOKEN_SECONDS

    async def say(self, text: str) -> None:
        await self.webhook.send(plain_message(text), ephemeral=True)

    async def show(self, view: Layout) -> None:
        await self.webhook.send(view=view, ephemeral=True)
