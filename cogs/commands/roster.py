"""Who is in the fight: join, add, prep and remove."""

import re

import discord
from discord import app_commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.model import actions
from bot.engine.play.prepared.bestiary import FillBestiary
from bot.engine.play.prepared.draft import game_key
from bot.engine.play.prepared.encounters import Prepare
from bot.ui import uploads
from bot.ui.render.prepared import draw_names
from cogs.base import BONUS, SEVERAL, TURNS, BaseCog, Choices, matching, person
from cogs.components import bestiary, preparing
from cogs.options import LONGEST_CHOICE, Names, Paste, ShortText, filled_in

LIST = tr_later("A list, like: Goblin x6 hp 7, Ogre +2. Leave it out for a form")


# What stands before the name that is being typed: earlier names, and a count.
_BEFORE_NAME = re.compile(r"(?:.*[,;] ?)?(?:\d[\dd]* ?x? )?")


class Roster(BaseCog):
    async def _monsters(self, interaction: discord.Interaction) -> list[str]:
        """The names in this person's bestiary for the game that is played here."""
        store = self.responder.service.store
        theirs = await self.at_hand(
            store.bestiary.listed(interaction.guild_id or 0, interaction.user.id)
        )
        if not theirs or (encounter := await self.encounter_at_hand(interaction)) is None:
            return []
        return [one.name for one in theirs if one.game == game_key(encounter.preset)]

    async def suggest_monsters(self, interaction: discord.Interaction, typed: str) -> Choices:
        return matching(await self._monsters(interaction), typed)

    async def suggest_lists(self, interaction: discord.Interaction, typed: str) -> Choices:
        """The list so far, with its last name finished from the bestiary."""
        if len(typed) > LONGEST_CHOICE:  # No suggestion could hold it.
            return []
        before = "".join(_BEFORE_NAME.findall(typed)[:1])
        found = matching(await self._monsters(interaction), typed.removeprefix(before))
        # What was typed comes first, as Enter takes the first suggestion.
        lists = [typed.strip(), *(before + one.value for one in found)] if found else []
        return matching(filter(None, dict.fromkeys(lists)), "")

    @app_commands.command(description=tr_later("Add a character of your own"))
    @app_commands.describe(
        name=tr_later("Default: your last character, or your name"),
        bonus=BONUS,
        side=tr_later("Default: Players"),
        hp=tr_later("Hit points, like 24 or 12/30"),
        summon=tr_later("It acts right after your character, and leaves with the fight"),
        retainer=tr_later("It shares your character's Done"),
    )
    @app_commands.autocomplete(side=BaseCog.suggest_sides)
    async def join(
        self,
        interaction: discord.Interaction,
        name: ShortText | None = None,
        bonus: ShortText | None = None,
        side: ShortText | None = None,
        hp: ShortText | None = None,
        summon: bool = False,
        retainer: bool = False,
    ) -> None:
        await self.responder.submit(
            interaction,
            actions.Join(
                name=name,
                bonus=bonus,
                side=side,
                for_features=filled_in(hp=hp),
                summon=summon,
                retainer=retainer,
            ),
        )

    @app_commands.command(description=tr_later("GM: add combatants"))
    @app_commands.describe(
        names=LIST,
        bonus=BONUS,
        side=tr_later("Default: Monsters, or Players with a player"),
        player=tr_later("Who plays them (default: you)"),
        turns=TURNS,
        hidden=tr_later("Keep them secret until you reveal them"),
        group=tr_later("Like monsters share one turn"),
        fixed=tr_later("An initiative that is never rolled, as for a lair"),
        encounter=tr_later("One that you saved with /init prep"),
    )
    @app_commands.autocomplete(
        names=suggest_lists, side=BaseCog.suggest_sides, encounter=BaseCog.suggest_encounters
    )
    async def add(
        self,
        interaction: discord.Interaction,
        names: Paste | None = None,
        bonus: ShortText | None = None,
        side: ShortText | None = None,
        player: discord.Member | None = None,
        turns: int | None = None,
        hidden: bool = False,
        group: bool | None = None,
        fixed: int | None = None,
        encounter: ShortText | None = None,
    ) -> None:
        async with self.responder.attend(interaction) as reply:
            add = actions.Add(
                names=names,
                bonus=bonus,
                side=side,
                player=person(player).id if player else None,
                turns=turns,
                hidden=hidden,
                group=group,
                fixed=fixed,
            )
            await preparing.play_with(self.responder, reply, add, encounter)

    @app_commands.command(description=tr_later("Save an encounter or a bestiary, or list yours"))
    @app_commands.describe(
        name=tr_later("What you call it"),
        names=LIST,
        delete=tr_later("Delete it"),
        file=tr_later("Text, Markdown or CSV. With no name, it goes to your bestiary"),
        monster=tr_later("One in your bestiary, to read or delete"),
    )
    @app_commands.autocomplete(
        name=BaseCog.suggest_encounters, names=suggest_lists, monster=suggest_monsters
    )
    async def prep(
        self,
        interaction: discord.Interaction,
        name: ShortText | None = None,
        names: Paste | None = None,
        delete: bool = False,
        file: discord.Attachment | None = None,
        monster: ShortText | None = None,
    ) -> None:
        responder, has_list = self.responder, names is not None or file is not None
        async with responder.attend(interaction) as reply:
            if monster is not None:
                if has_list or name is not None:
                    raise Refusal(tr("Give a monster alone, or with delete."))
                preset = await preparing.preset_here(responder, reply)
                found = await bestiary.find(responder, reply, monster, preset)
                if delete:
                    await bestiary.ask_to_delete(responder, reply, [found])
                else:
                    await bestiary.show_block(responder, reply, found)
            elif name is None and (names is not None or delete):
                raise Refusal(tr("Give the encounter's name too."))
            elif delete and has_list:
                raise Refusal(tr("Give names to save it, or delete, but not both."))
            elif name is None and file is None:
                monsters = len(await bestiary.listed(responder, reply))
                await reply.show(draw_names(await preparing.names(responder, reply), monsters))
            elif name is not None and delete:
                await preparing.delete(responder, reply, name)
            else:
                upload = await uploads.text_in(file) if file else None
                action = (
                    FillBestiary(upload=upload)
                    if name is None
                    else Prepare(name=name, names=names, upload=upload)
                )
                await preparing.play(responder, reply, action)

    @app_commands.command(description=tr_later("Take someone out of the fight"))
    @app_commands.describe(who=SEVERAL)
    @app_commands.autocomplete(who=BaseCog.suggest_several)
    async def remove(self, interaction: discord.Interaction, who: Names) -> None:
        await self.responder.submit(interaction, actions.Remove(who=who))
