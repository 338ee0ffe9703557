"""`/init note`."""

import discord
from discord import app_commands

from bot.engine.base.words import tr_later
from bot.engine.features.notes import USED, Edge, SetNote
from cogs.base import SEVERAL, BaseCog, Choices, choices, matching
from cogs.options import Names, Sentence, ShortText


class NoteCommands(BaseCog):
    async def suggest_notes(self, interaction: discord.Interaction, typed: str) -> Choices:
        encounter = await self.encounter_at_hand(interaction)
        used = USED.of(encounter.fight) if encounter else ()
        # What is typed comes first, or Enter would pick an old note that merely contains it.
        return matching(dict.fromkeys([typed, *used] if typed.strip() else used), typed)

    @app_commands.command(
        description=tr_later("Put a note or a condition on someone, or take it off")
    )
    @app_commands.describe(
        who=SEVERAL,
        text=tr_later("Like: Prone. Leave it out to clear them all"),
        rounds=tr_later("Rounds until it ends or, with until, turns"),
        until=tr_later("End it as the next turn starts or ends"),
        of=tr_later("Whose turn that is (default: the bearer's)"),
        remove=tr_later("Take off just this note"),
        secret=tr_later("GM: for your eyes only"),
        concentration=tr_later("The caster, if it ends with their concentration"),
    )
    @app_commands.choices(until=choices(Edge))
    @app_commands.autocomplete(
        who=BaseCog.suggest_several,
        text=suggest_notes,
        of=BaseCog.suggest_combatants,
        concentration=BaseCog.suggest_combatants,
    )
    async def note(
        self,
        interaction: discord.Interaction,
        who: Names,
        text: Sentence | None = None,
        rounds: int | None = None,
        until: str | None = None,
        of: ShortText | None = None,
        remove: bool = False,
        secret: bool = False,
        concentration: ShortText | None = None,
    ) -> None:
        note = SetNote(
            who=who,
            text=text,
            rounds=rounds,
            until=until,
            of=of,
            remove=remove,
            secret=secret,
            concentration=concentration,
        )
        await self.responder.submit(interaction, note)
