"""An interaction's first answer, which Discord accepts only once and within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any

import discord

from bot.ui.delivery.background import Background
from bot.ui.delivery.failures import ALREADY_ANSWERED, FAILURES, may_pass, twice_if_cut_off

DEADLINE_SECONDS = 3.0  # Discord's limit for a first answer.
PATIENCE_SECONDS = 1.5  # When to defer. The round trip takes some of the rest.
# A clock that runs fast makes every press look late, and a form cannot follow a deferral.
LEAST_PATIENCE_SECONDS = 0.5
CALL_SECONDS = DEADLINE_SECONDS

Send = Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]


class Kind(Enum):
    MESSAGE = auto()
    UPDATE = auto()  # Of the message that was pressed.
    FORM = auto()
    THINKING = auto()  # A command's deferral: a private message that waits to be filled in.
    UNSEEN = auto()  # A press's deferral.


class FirstAnswer:
    def __init__(self, interaction: discord.Interaction, background: Background) -> None:
        self.kind: Kind | None = None
        self.message_id: int | None = None  # The message that the answer posted, if any.
        self._interaction = interaction
        self._deferral = Kind.THINKING if interaction.message is None else Kind.UNSEEN
        self._lock = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(
            _patience_left(interaction), lambda: background.start(self.defer())
        )

    async def send(self, kind: Kind, send: Send) -> bool:
        """Send a first answer, and return False if another went first.

        Raise if Discord rejects it.
        """
        async with self._lock:
            if self.kind is not None:
                return False
            self._timer.cancel()
            try:
                await self._attempt(kind, send)
            except FAILURES as failure:
                await self._stand_in()
                if not may_pass(failure):
                    raise
            return self.kind is kind

    async def defer(self) -> None:
        """Answer with nothing yet, unless an answer has gone."""
        if self.kind is None:
            with suppress(*FAILURES):  # The action stands whether or not its token does.
                await self.send(self._deferral, self._send_deferral)

    async def _send_deferral(self) -> discord.InteractionCallbackResponse[Any] | None:
        response, thinking = self._interaction.response, self._deferral is Kind.THINKING
        return await twice_if_cut_off(lambda: response.defer(ephemeral=True, thinking=thinking))

    async def _stand_in(self) -> None:
        """Defer in place of an answer that failed, which also finds out if it arrived after all."""
        try:
            await self._attempt(self._deferral, self._send_deferral)
        except FAILURES:
            self.kind = self._deferral

    async def _attempt(self, kind: Kind, send: Send) -> None:
        try:
            # Unlike a call through the channel, this is safe to cancel, and useless once late.
            async with asyncio.timeout(CALL_SECONDS):
                sent = await send()
        except discord.HTTPException as failure:
            if failure.code != ALREADY_ANSWERED:
                raise
            await self._look_up()
        else:
            self.kind, self.message_id = kind, sent.message_id if sent else None

    async def _look_up(self) -> None:
        """Ask Discord what the first answer was, when one arrived but its response was lost."""
        self.kind, pressed = self._deferral, self._interaction.message
        with suppress(*FAILURES):
            async with asyncio.timeout(CALL_SECONDS):
                original = await self._interaction.original_response()
            self.message_id = original.id
            if not original.flags.loading and (pressed is None or original.id != pressed.id):
                self.kind = Kind.MESSAGE

    def close(self) -> None:
        self._timer.cancel()


def _patience_left(interaction: discord.Interaction) -> float:
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    # Any other age more likely comes from a wrong clock on the host.
    if not 0 < age < DEADLINE_SECONDS:
        return PATIENCE_SECONDS
    return max(LEAST_PATIENCE_SECONDS, PATIENCE_SECONDS - age)
