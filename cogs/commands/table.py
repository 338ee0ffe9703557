"""Running a table: start, end, rules, gm and forget."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.preset import Preset
from bot.engine.model import actions
from bot.engine.play.catalogue import find_rule, rules_of
from bot.engine.play.party.rules import SYSTEM
from bot.engine.play.rules.rules_command import names_the_system
from bot.ui.delivery.reply import actor_of
from cogs.base import BaseCog, Choices, matching, person
from cogs.components import forget, house_rules, preparing
from cogs.options import Sentence, ShortText


class TableCommands(BaseCog):
    @app_commands.command(description=tr_later("Open a fight, with you as its GM"))
    @app_commands.describe(
        system=tr_later("A game or a system, and any changes like die=d10 (default: as last time)"),
        name=tr_later("A title for the board"),
        party=tr_later("Bring back the players' characters (default: yes)"),
        encounter=tr_later("One that you saved with /init prep"),
    )
    @app_commands.autocomplete(system=BaseCog.suggest_systems, encounter=BaseCog.suggest_encounters)
    async def start(
        self,
        interaction: discord.Interaction,
        system: Sentence | None = None,
        name: ShortText | None = None,
        party: bool = True,
        encounter: ShortText | None = None,
    ) -> None:
        async with self.responder.attend(interaction) as reply:
            fight = self.responder.new_fight_id()
            start = actions.Start(fight=fight, system=system, name=name, party=party)
            await preparing.play_with(self.responder, reply, start, encounter)

    @app_commands.command(description=tr_later("GM: end the fight, leaving a summary"))
    async def end(self, interaction: discord.Interaction) -> None:
        await self.responder.submit(interaction, actions.End())

    async def _preset_meant(self, interaction: discord.Interaction) -> Preset:
        return await self.preset_at_hand(interaction, interaction.namespace.system or None)

    async def suggest_rules(self, interaction: discord.Interaction, typed: str) -> Choices:
        with suppress(Refusal):
            return matching([*rules_of(await self._preset_meant(interaction)), SYSTEM], typed)
        return []

    async def suggest_values(self, interaction: discord.Interaction, typed: str) -> Choices:
        if names_the_system(interaction.namespace.rule or ""):
            return await self.suggest_systems(interaction, typed)
        with suppress(Refusal):
            preset = await self._preset_meant(interaction)
            return matching(find_rule(preset, interaction.namespace.rule or "").suggestions, typed)
        return []

    @app_commands.command(description=tr_later("Read the house rules or, as GM, set one"))
    @app_commands.describe(
        rule=tr_later("Which rule"),
        value=tr_later("Its new value"),
        system=tr_later("A system or a game (default: this channel's)"),
    )
    @app_commands.autocomplete(
        rule=suggest_rules, value=suggest_values, system=BaseCog.suggest_systems
    )
    async def rules(
        self,
        interaction: discord.Interaction,
        rule: ShortText | None = None,
        value: Sentence | None = None,
        system: Sentence | None = None,
    ) -> None:
        async with self.responder.attend(interaction) as reply:
            if rule is not None and value is not None:
                await self.responder.play(
                    reply, actions.SetRule(rule=rule, value=value, system=system)
                )
                return
            if value is not None:
                raise Refusal(tr("Say which rule that value is for. /init rules alone lists them."))
            await house_rules.show(self.responder, reply, rule, system)

    @app_commands.command(
        description=tr_later("Add or drop a co-GM. Manage Server can rescue a table")
    )
    @app_commands.describe(user=tr_later("Who becomes a GM, or stops being one"))
    async def gm(self, interaction: discord.Interaction, user: discord.Member) -> None:
        async with self.responder.attend(interaction) as reply:
            await self.responder.play(reply, actions.ToggleGm(user=actor_of(person(user))))

    @app_commands.command(
        description=tr_later("Erase this channel's data (GM or Manage Server), or your own")
    )
    @app_commands.describe(
        mine=tr_later("Anyone: erase only what is stored about you, in this whole server")
    )
    async def forget(self, interaction: discord.Interaction, mine: bool = False) -> None:
        async with self.responder.attend(interaction) as reply:
            await forget.ask(self.responder, reply, mine=mine)
