"""Registering the commands in the background. Those registered earlier work meanwhile."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import app_commands

from bot.ui.delivery.failures import FAILURES, reason_of
from bot.ui.jobs.descriptions import Descriptions
from bot.ui.render.mentions import know_commands

log = logging.getLogger(__name__)

RETRY_SECONDS = 30.0
LONGEST_RETRY_SECONDS = 3600.0


class Registration:
    def __init__(self, tree: app_commands.CommandTree, guild_id: int | None) -> None:
        self.guild_id = guild_id
        self._tree = tree
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_trying())

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        know_commands({})

    async def _keep_trying(self) -> None:
        guild = discord.Object(self.guild_id) if self.guild_id else None
        if guild is not None:
            self._tree.copy_global_to(guild=guild)
        pause, knows_earlier = RETRY_SECONDS, False
        while True:
            try:
                await self._register(guild)
            except FAILURES as failure:
                if guild and isinstance(failure, discord.Forbidden | discord.NotFound):
                    log.warning(
                        "The bot is not in the GUILD_ID server. /init appears once it is invited."
                    )
                    return
                if isinstance(failure, discord.RateLimited):
                    pause = max(pause, failure.retry_after)
                log.warning(
                    "Could not register the commands: %r. Any registered earlier still work, "
                    "and I will try again in %d s.",
                    reason_of(failure),
                    pause,
                )
            else:
                return
            if not knows_earlier:
                with suppress(*FAILURES):  # Until then, messages name commands in plain text.
                    know_commands(_ids_of(await self._tree.fetch_commands(guild=guild)))
                    knows_earlier = True
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)

    async def _register(self, guild: discord.Object | None) -> None:
        await self._tree.set_translator(descriptions := Descriptions())
        try:
            know_commands(_ids_of(await self._tree.sync(guild=guild)))
        finally:
            await descriptions.unload()


def _ids_of(commands: Iterable[app_commands.AppCommand]) -> dict[str, int]:
    """The id of each command by its whole name. A subcommand has its parent's."""
    ids: dict[str, int] = {}
    for command in commands:
        groups = [one for one in command.options if isinstance(one, app_commands.AppCommandGroup)]
        names = [one.qualified_name for one in groups] or [command.name]
        ids |= dict.fromkeys(names, command.id)
    return ids
