"""`/attack`."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr_later
from bot.engine.features.attacks import MakeAttack
from bot.engine.features.stats import attacks_of
from bot.engine.model.fight import individuals_of
from bot.ui.delivery.reply import actor_of
from cogs.base import BaseCog, Choices, choices, matching
from cogs.options import Names, ShortText


class AttackCommands(BaseCog):
    async def suggest_attacks(self, interaction: discord.Interaction, typed: str) -> Choices:
        """Those of whoever is named, or else the asker's own, with those who are called first."""
        if (encounter := await self.encounter_at_hand(interaction)) is None:
            return []
        actor, fight = actor_of(interaction.user), encounter.fight
        everyone = individuals_of(encounter.visible_to(actor))
        with suppress(Refusal):
            everyone = encounter.lookup(actor).several(interaction.namespace.who or ()) or everyone
        called = individuals_of(encounter.called) if encounter.is_on else []
        own = [one for one in everyone if fight.is_gm(actor) or fight.owns(actor, one)]
        own.sort(key=lambda one: one not in called)
        return matching(dict.fromkeys(a.name for one in own for a in attacks_of(one)), typed)

    @app_commands.command(description=tr_later("Attack, cast or heal, with your stats"))
    @app_commands.guild_only()
    @app_commands.guild_install()
    @app_commands.describe(
        name=tr_later("Which attack"),
        target=tr_later("One or several. Leave it out for a form"),
        who=tr_later("Who attacks (default: whoever of yours is acting)"),
        how=tr_later("With advantage or disadvantage"),
        add=tr_later("More damage, like 2d6"),
    )
    @app_commands.choices(how=choices(["advantage", "disadvantage"]))
    @app_commands.autocomplete(
        name=suggest_attacks, target=BaseCog.suggest_several, who=BaseCog.suggest_several
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        name: ShortText,
        target: Names | None = None,
        who: Names | None = None,
        how: str | None = None,
        add: ShortText | None = None,
    ) -> None:
        action = MakeAttack(name=name, target=target, who=who, how=how, add=add)
        await self.responder.submit(interaction, action)
