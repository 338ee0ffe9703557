"""Commands that change nothing: show, log, export and help."""

import asyncio
import io
import json

import discord
from discord import app_commands

from bot.engine.base.refusal import NoFight
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.step import require_gm
from bot.engine.views.export import export_of
from cogs.base import BaseCog
from cogs.components.help import show_help
from cogs.components.log import show_log
from cogs.options import Sentence


class Information(BaseCog):
    @app_commands.command(description=tr_later("Bring the board to the bottom"))
    async def show(self, interaction: discord.Interaction) -> None:
        async with self.responder.attend(interaction) as reply:
            if (await self.responder.encounter(reply)).is_over:
                raise NoFight
            await self.responder.show_board(reply, to_bottom=True)

    @app_commands.command(description=tr_later("A private recap of the dice and turns"))
    async def log(self, interaction: discord.Interaction) -> None:
        async with self.responder.attend(interaction) as reply:
            await show_log(self.responder, reply)

    @app_commands.command(description=tr_later("GM: the current or last fight, as a JSON file"))
    async def export(self, interaction: discord.Interaction) -> None:
        async with self.responder.attend(interaction) as reply:
            encounter, events = await self.responder.service.history(reply.place.channel_id)
            require_gm(encounter.fight, reply.actor, tr("Only the GM can export the fight."))
            text = await asyncio.to_thread(
                lambda: json.dumps(export_of(encounter, events), ensure_ascii=False, indent=1)
            )
            file = discord.File(io.BytesIO(text.encode()), filename="fight.json")
            await reply.say(tr("The fight so far, hidden combatants included."), file)

    @app_commands.command(description=tr_later("How to play, in one screen"))
    @app_commands.describe(system=tr_later("A system or a game (default: this channel's)"))
    @app_commands.autocomplete(system=BaseCog.suggest_systems)
    async def help(self, interaction: discord.Interaction, system: Sentence | None = None) -> None:
        async with self.responder.attend(interaction) as reply:
            await show_help(self.responder, reply, system)
