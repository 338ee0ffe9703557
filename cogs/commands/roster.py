"""Who is in the fight: join, add, prep and remove."""

import discord
from discord import app_commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.model import actions
from bot.engine.play.preparing import Prepare
from bot.ui.render.prepared import draw_names
from cogs.base import BONUS, SEVERAL, TURNS, BaseCog, person
from cogs.components import preparing
from cogs.options import Names, Paste, ShortText

LIST = tr_later("A list, like: Goblin x6 hp 7, Ogre +2. Leave it out for a form")


class Roster(BaseCog):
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
                name=name, bonus=bonus, side=side, hp=hp, summon=summon, retainer=retainer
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
    @app_commands.autocomplete(side=BaseCog.suggest_sides, encounter=BaseCog.suggest_encounters)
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
            saved = await preparing.fetch(self.responder, reply, encounter) if encounter else None
            add = actions.Add(
                names=names,
                prepared_list=saved.text if saved else None,
                answers=preparing.picks_of(saved),
                bonus=bonus,
                side=side,
                player=person(player).id if player else None,
                turns=turns,
                hidden=hidden,
                group=group,
                fixed=fixed,
            )
            await preparing.play(self.responder, reply, add)

    @app_commands.command(description=tr_later("Save an encounter for later, or list yours"))
    @app_commands.describe(
        name=tr_later("What you call it"), names=LIST, delete=tr_later("Delete it")
    )
    @app_commands.autocomplete(name=BaseCog.suggest_encounters)
    async def prep(
        self,
        interaction: discord.Interaction,
        name: ShortText | None = None,
        names: Paste | None = None,
        delete: bool = False,
    ) -> None:
        async with self.responder.attend(interaction) as reply:
            if name is None and (names is not None or delete):
                raise Refusal(tr("Give the encounter's name too."))
            if name is None:
                await reply.show(draw_names(await preparing.names(self.responder, reply)))
            elif not delete:
                await preparing.play(self.responder, reply, Prepare(name=name, names=names))
            elif names is None:
                await preparing.delete(self.responder, reply, name)
            else:
                raise Refusal(tr("Give names to save it, or delete, but not both."))

    @app_commands.command(description=tr_later("Take someone out of the fight"))
    @app_commands.describe(who=SEVERAL)
    @app_commands.autocomplete(who=BaseCog.suggest_several)
    async def remove(self, interaction: discord.Interaction, who: Names) -> None:
        await self.responder.submit(interaction, actions.Remove(who=who))
