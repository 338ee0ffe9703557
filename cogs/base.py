"""What the cogs share: the responder, and autocomplete."""

import asyncio
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from typing import ClassVar, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, tidy
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.model.actions import Action
from bot.engine.model.fight import MONSTERS, PLAYERS
from bot.engine.model.wording import side_title
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.between_fights import no_fight_yet
from bot.engine.play.rules.changes import to_come
from bot.engine.play.rules.game_names import presets_like, typed_as
from bot.engine.play.rules.recipes import read_recipe
from bot.engine.views import suggestions
from bot.store.errors import StoreError
from bot.ui.delivery.first_answer import PATIENCE_SECONDS
from bot.ui.delivery.reply import Reply, actor_of, place_of
from bot.ui.render.controls import Control, unknown_control
from bot.ui.render.systems import line_about
from bot.ui.render.text import width
from bot.ui.responder import Responder

Found = TypeVar("Found")
Choices = list[app_commands.Choice[str]]

WHO = tr_later("Who, by name or its beginning")
SEVERAL = tr_later("One or several, like: Ogre, Goblin 2-4, all Wolf")
BONUS = tr_later("Initiative bonus or rating, like +3, 3+4 or +2 adv")
TURNS = tr_later("Turns a round, 1 to 10")


def choices(values: Iterable[str]) -> Choices:
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


def matching(values: Iterable[str], typed: str) -> Choices:
    wanted = fold(typed)
    found = [value for value in values if wanted in fold(value) and width(value) <= 100]
    found.sort(key=lambda value: not fold(value).startswith(wanted))
    return choices(found[:MAX_OPTIONS])


def matching_last(values: Iterable[str], typed: str) -> Choices:
    """Suggestions that finish the last item of a comma-separated list."""
    before, comma, last = typed.rpartition(",")
    return matching((f"{before}{comma} {one.value}".strip() for one in matching(values, last)), "")


class BaseCog(commands.Cog):
    # The keys of the buttons whose presses come to `pressed`.
    verbs: ClassVar[tuple[str, ...]] = ()

    def __init__(self, responder: Responder) -> None:
        self.responder = responder

    async def pressed(self, reply: Reply, control: Control) -> None:
        raise unknown_control()

    async def answered(self, reply: Reply, action: Action) -> None:
        """Carry out an action with one of this cog's `verbs`, once its question is answered."""
        await self.responder.play(reply, action)

    async def at_hand(self, lookup: Awaitable[Found]) -> Found | None:
        """The result of a lookup for autocomplete, or None if it is slow or the store fails."""
        self.responder.housekeeping.wake()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await lookup
        except (TimeoutError, StoreError):
            return None

    async def encounter_at_hand(self, interaction: discord.Interaction) -> Encounter | None:
        """For autocomplete: the fight that is on, or one made of the party.

        Sets the language too.
        """
        if interaction.guild_id is None or interaction.channel is None:
            return None

        async def look_up() -> Encounter:
            await self.responder.speak_to(interaction)
            place, actor = place_of(interaction), actor_of(interaction.user)
            return await self.responder.service.latest(place, actor)

        return await self.at_hand(look_up())

    async def preset_at_hand(self, interaction: discord.Interaction, name: str | None) -> Preset:
        encounter = await self.encounter_at_hand(interaction) or no_fight_yet()
        return to_come(encounter)[0] if name is None else read_recipe(name).preset

    async def suggest_systems(self, interaction: discord.Interaction, typed: str) -> Choices:
        await self.at_hand(self.responder.speak_to(interaction))
        with suppress(Refusal):
            if read_recipe(typed).changes:  # Any other suggestion would drop the typed rules.
                return matching([tidy(typed)], "")
        names = {typed_as(preset): preset for preset in presets_like(typed)[:MAX_OPTIONS]}
        return [
            app_commands.Choice(name=line_about(preset, typed, f"{name}: "), value=name)
            for name, preset in names.items()
            if "=" not in typed
        ]

    async def suggest_combatants(self, interaction: discord.Interaction, typed: str) -> Choices:
        return matching(await self._names(interaction, sides=False), typed)

    async def suggest_combatants_and_sides(
        self, interaction: discord.Interaction, typed: str
    ) -> Choices:
        return matching(await self._names(interaction, sides=True), typed)

    async def suggest_several(self, interaction: discord.Interaction, typed: str) -> Choices:
        names = await self._names(interaction, sides=False)
        return matching_last([*names, *suggestions.kinds(names)], typed)

    async def suggest_encounters(self, interaction: discord.Interaction, typed: str) -> Choices:
        prepared = self.responder.service.store.prepared
        names = await self.at_hand(prepared.names(interaction.guild_id or 0, interaction.user.id))
        return matching(names or (), typed)

    async def suggest_sides(self, interaction: discord.Interaction, typed: str) -> Choices:
        encounter = await self.encounter_at_hand(interaction)
        visible = encounter.visible_to(actor_of(interaction.user)) if encounter else []
        sides = [PLAYERS, MONSTERS, *(c.side for c in visible)]
        return matching(dict.fromkeys(map(side_title, sides)), typed)

    async def _names(self, interaction: discord.Interaction, *, sides: bool) -> list[str]:
        if (encounter := await self.encounter_at_hand(interaction)) is None:
            return []
        return suggestions.names(encounter, actor_of(interaction.user), sides=sides)


def person(member: discord.Member) -> discord.Member:
    if member.bot:
        raise Refusal(tr("{name} is a bot. Choose a person.", name=member.display_name))
    return member
