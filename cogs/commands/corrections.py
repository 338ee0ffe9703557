"""Changing a combatant: edit and set."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.model import actions
from bot.engine.model.fight import Status
from bot.engine.play.catalogue import every_trait, find_trait, traits_of
from cogs.base import BONUS, SEVERAL, BaseCog, Choices, choices, matching, matching_last, person
from cogs.options import Names, Sentence, ShortText

RESETS = ("fixed", "cards", "player", "stand_in")


def _words_of(trait: str) -> Choices:
    values = every_trait()[trait].values
    return choices(values.suggestions if values else ())


class Corrections(BaseCog):
    @app_commands.command(description=tr_later("Change a combatant, or a whole side"))
    @app_commands.describe(
        who=SEVERAL,
        name=tr_later("A new name"),
        bonus=BONUS,
        side=tr_later("GM: move to this side"),
        player=tr_later("GM: hand to this player"),
        status=tr_later("Only those who are up get turns"),
        acted=tr_later("GM: has acted this round. On a side, that is surprise"),
        hidden=tr_later("GM: hide or reveal"),
        turns=tr_later("GM: turns a round, 1 to 10"),
        cards=tr_later("GM: cards in the deck, 1 to 10"),
        health=tr_later("Health level"),
        willpower=tr_later("Permanent Willpower, 1 to 10"),
        fixed=tr_later("An initiative for this whole fight. The GM's, where it is rolled"),
        reset=tr_later("Take this setting off again"),
        stand_in=tr_later("Who may act for this character, and gets its pings"),
        group=tr_later("GM: True makes them one group. False takes it out of its group"),
        retainer=tr_later("It shares the Done of its player's own character"),
        after=tr_later("GM: move to just after this one"),
        before=tr_later("GM: move to just before this one"),
    )
    @app_commands.choices(status=choices(Status), health=_words_of("health"), reset=choices(RESETS))
    @app_commands.autocomplete(
        who=BaseCog.suggest_combatants_and_sides,
        side=BaseCog.suggest_sides,
        after=BaseCog.suggest_combatants,
        before=BaseCog.suggest_combatants,
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        who: Names,
        name: ShortText | None = None,
        bonus: ShortText | None = None,
        side: ShortText | None = None,
        player: discord.Member | None = None,
        status: str | None = None,
        acted: bool | None = None,
        hidden: bool | None = None,
        turns: int | None = None,
        cards: int | None = None,
        health: str | None = None,
        willpower: int | None = None,
        fixed: int | None = None,
        reset: str | None = None,
        stand_in: discord.Member | None = None,
        group: bool | None = None,
        after: Names | None = None,
        before: Names | None = None,
        retainer: bool | None = None,
    ) -> None:
        async with self.responder.attend(interaction) as reply:
            # These traits have options of their own, which work in every system.
            options = {"cards": cards, "health": health, "willpower": willpower, "fixed": fixed}
            traits: dict[str, str | None] = {k: str(v) for k, v in options.items() if v is not None}
            if reset in options:
                traits[reset] = None
            edit = actions.Edit(
                who=who,
                name=name,
                bonus=bonus,
                side=side,
                player=person(player).id if player else None,
                status=status,
                acted=acted,
                hidden=hidden,
                turns=turns,
                to_gm=reset == "player" or None,
                stand_in=person(stand_in).id if stand_in else None,
                no_stand_in=reset == "stand_in" or None,
                group=group,
                retainer=retainer,
                after=after,
                before=before,
                traits=traits,
            )
            await self.responder.play(reply, edit)

    async def suggest_traits(self, interaction: discord.Interaction, typed: str) -> Choices:
        encounter = await self.encounter_at_hand(interaction)
        traits = traits_of(encounter.preset) if encounter else {}
        return [
            app_commands.Choice(
                name=f"{found.value}: {tr(traits[found.value].about)}", value=found.value
            )
            for found in matching(traits, typed)
        ]

    async def suggest_trait_values(self, interaction: discord.Interaction, typed: str) -> Choices:
        if encounter := await self.encounter_at_hand(interaction):
            with suppress(Refusal):
                values = find_trait(encounter.preset, interaction.namespace.trait or "").values
                return matching_last(values.suggestions if values else (), typed)
        return []

    @app_commands.command(
        name="set", description=tr_later("Set a trait, such as legendary or health")
    )
    @app_commands.describe(
        who=SEVERAL, trait=tr_later("Which trait"), value=tr_later("Leave it out for the default")
    )
    @app_commands.autocomplete(
        who=BaseCog.suggest_combatants_and_sides, trait=suggest_traits, value=suggest_trait_values
    )
    async def set_trait(
        self,
        interaction: discord.Interaction,
        who: Names,
        trait: ShortText,
        value: Sentence | None = None,
    ) -> None:
        await self.responder.submit(
            interaction, actions.SetTrait(who=who, trait=trait, value=value)
        )
