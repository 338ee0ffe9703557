"""What is deleted on Discord's side: a board comes back, and a channel's data goes with it."""

import discord
from discord.ext import commands

from bot.store.records import Place
from bot.ui.delivery.failures import logged
from cogs.base import BaseCog


class Deletions(BaseCog):
    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages_gone(event.guild_id, event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages_gone(event.guild_id, event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._erase_channel(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._erase_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Erase a server that removed the bot. An outage is another event, and erases nothing."""
        with logged("erase a server that removed the bot"):
            await self.responder.service.erase_server(guild.id)
            self.responder.housekeeping.wake()

    async def _messages_gone(self, guild_id: int | None, channel_id: int, ids: set[int]) -> None:
        if guild_id is not None:
            await self.responder.messages_deleted(Place(channel_id, guild_id), ids)

    async def _erase_channel(self, channel_id: int) -> None:
        with logged("erase a deleted channel"):
            await self.responder.service.erase_with_threads(channel_id)
            self.responder.housekeeping.wake()
