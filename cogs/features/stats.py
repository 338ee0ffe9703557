"""`/character`."""

import discord
from discord import app_commands

from bot.engine.base.words import tr_later
from bot.engine.features.stats import SetStats
from cogs.base import BaseCog
from cogs.options import Names, Paste


class StatCommands(BaseCog):
    @app_commands.command(description=tr_later("Show or change hit points, AC, saves and attacks"))
    @app_commands.guild_only()
    @app_commands.guild_install()
    @app_commands.describe(
        who=tr_later("Whose (default: your character)"),
        stats=tr_later("Like: hp 27 AC 12; Longsword: +7, 1d8+4 slashing. Leave it out for a form"),
    )
    @app_commands.autocomplete(who=BaseCog.suggest_several)
    async def character(
        self, interaction: discord.Interaction, who: Names | None = None, stats: Paste | None = None
    ) -> None:
        await self.responder.submit(interaction, SetStats(who=who, stats=stats))
