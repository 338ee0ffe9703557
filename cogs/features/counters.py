"""`/init count`."""

import discord
from discord import app_commands

from bot.engine.base.words import tr_later
from bot.engine.features.counters import REFILLS, Count, names_known_to
from bot.ui.delivery.reply import actor_of
from cogs.base import SEVERAL, BaseCog, Choices, matching
from cogs.options import Names, Sentence, ShortText


class CounterCommands(BaseCog):
    async def suggest_counters(self, interaction: discord.Interaction, typed: str) -> Choices:
        # What is typed comes last here, as an old counter is far more often meant than a new one.
        names = []
        if encounter := await self.encounter_at_hand(interaction):
            actor = actor_of(interaction.user)
            visible = encounter.visible_to(actor)
            names = names_known_to(actor, encounter.fight, encounter.secrets, visible)
        return matching(dict.fromkeys([*names, typed] if typed.strip() else names), typed)

    async def suggest_refills(self, _: discord.Interaction, typed: str) -> Choices:
        return matching(REFILLS, typed)

    @app_commands.command(description=tr_later("Keep or spend a counter, like ki or arrows"))
    @app_commands.describe(
        who=SEVERAL,
        name=tr_later("The counter, like: Ki"),
        change=tr_later("5/5 sets, -1 spends (the default), +1 adds. Also: full, none"),
        refill=tr_later("never, turn, round, short-rest, long-rest or recharge 5"),
    )
    @app_commands.autocomplete(
        who=BaseCog.suggest_several, name=suggest_counters, refill=suggest_refills
    )
    async def count(
        self,
        interaction: discord.Interaction,
        who: Names,
        name: ShortText,
        change: Sentence | None = None,
        refill: ShortText | None = None,
    ) -> None:
        action = Count(who=who, name=name, change=change, refill=refill)
        await self.responder.submit(interaction, action)
