"""`/init hp`."""

import discord
from discord import app_commands

from bot.engine.base.words import tr_later
from bot.engine.features.hit_points import ChangeHp
from cogs.base import SEVERAL, BaseCog
from cogs.options import Names, Sentence


class HitPointCommands(BaseCog):
    @app_commands.command(description=tr_later("Hurt, heal, or set hit points"))
    @app_commands.describe(
        who=SEVERAL,
        change=tr_later("-7 or -2d6+3 hurts, +5 heals, =12 or 12/30 sets. Also: full, temp 5"),
        half=tr_later("Those of who that saved, and take half the damage"),
    )
    @app_commands.autocomplete(who=BaseCog.suggest_several, half=BaseCog.suggest_several)
    async def hp(
        self,
        interaction: discord.Interaction,
        who: Names,
        change: Sentence,
        half: Names | None = None,
    ) -> None:
        await self.responder.submit(interaction, ChangeHp(who=who, change=change, half=half))
