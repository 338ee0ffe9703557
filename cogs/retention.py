"""Erasing what no event tells of: servers that left while the bot was away, and old questions."""

import logging

import discord
from discord.ext import commands, tasks

from bot.ui.delivery.failures import logged
from bot.ui.responder import Responder
from cogs.base import BaseCog

log = logging.getLogger(__name__)


class Retention(BaseCog):
    def __init__(self, client: discord.Client, responder: Responder) -> None:
        super().__init__(responder)
        self._client = client
        # Servers not yet seen again since their shard reconnected. The library keeps even those
        # that left.
        self._unconfirmed: set[int] = set()

    async def cog_load(self) -> None:
        assert self._client.user is not None
        await self.responder.service.store.log_in_as(self._client.user.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the daily sweep, now that every shard has listed its servers."""
        if not self._sweep.is_running():
            self._sweep.start()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._unconfirmed |= {g.id for g in self._client.guilds if g.shard_id == shard_id}

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _confirm(self, guild: discord.Guild) -> None:
        self._unconfirmed.discard(guild.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        if self._sweep.is_running():
            await self._sweep()

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    @tasks.loop(hours=24)
    async def _sweep(self) -> None:
        service = self.responder.service
        with logged("erase what has been kept long enough"):
            await service.store.drop_expired(service.clock())
            # A server that is unavailable, in an outage, is still among these.
            servers = [
                g.id for g in self._client.guilds if g.unavailable or g.id not in self._unconfirmed
            ]
            for guild_id in await service.store.departed(servers, service.clock()):
                await service.erase_server(guild_id)
                log.info("Erased the data of server %d, which removed the bot", guild_id)
                self.responder.housekeeping.wake()
