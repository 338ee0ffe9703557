"""Moving play on: roll, next, round, act, interrupt, declare and undo."""

import discord
from discord import app_commands

from bot.engine.base.words import tr_later
from bot.engine.model import actions
from cogs.base import WHO, BaseCog
from cogs.options import Names, Sentence, ShortText

NO_COSTS = tr_later("This fight is played with {system}, which has no costs.")
NO_INTERRUPTS = tr_later("This fight is played with {system}, which has no interrupts.")
NO_DECLARATIONS = tr_later("This fight is played with {system}, which has no declarations.")


class Turns(BaseCog):
    @app_commands.command(description=tr_later("Roll initiative, joining first if need be"))
    @app_commands.describe(
        who=tr_later("A combatant, a kind or a side (default: yours)"),
        bonus=tr_later("Your bonus or rating, like +3 or 3+4"),
        result=tr_later("The total from real dice, bonus included. The GM's replaces one"),
        tiebreak=tr_later("The higher wins a tie. With narrative dice: your advantage"),
        modifier=tr_later("This round's number or dice, under the house rule modifier"),
        shift=tr_later("Move a total, like -3, under the house rule shift"),
    )
    @app_commands.autocomplete(who=BaseCog.suggest_combatants_and_sides)
    async def roll(
        self,
        interaction: discord.Interaction,
        who: Names | None = None,
        bonus: ShortText | None = None,
        result: int | None = None,
        tiebreak: int | None = None,
        modifier: ShortText | None = None,
        shift: int | None = None,
    ) -> None:
        roll = actions.Roll(
            who=who, bonus=bonus, result=result, tiebreak=tiebreak, modifier=modifier, shift=shift
        )
        await self.responder.submit(interaction, roll)

    @app_commands.command(description=tr_later("End the turn. For the GM: the obvious next step"))
    @app_commands.describe(
        who=tr_later("Who goes next, in a system where you name them"),
        cost=tr_later("The ticks that this action costs, in a system of ticks"),
    )
    @app_commands.autocomplete(who=BaseCog.suggest_combatants)
    async def next(
        self, interaction: discord.Interaction, who: Names | None = None, cost: int | None = None
    ) -> None:
        action: actions.Action = actions.Next(target=who)
        if cost is not None:
            answers = {"cost": str(cost)}
            action = actions.Move(verb="cost", if_lacking=NO_COSTS, target=who, answers=answers)
        await self.responder.submit(interaction, action)

    @app_commands.command(description=tr_later("GM: forfeit what is left and open the next round"))
    async def round(self, interaction: discord.Interaction) -> None:
        await self.responder.submit(interaction, actions.NextRound())

    @app_commands.command(description=tr_later("Claim a turn. The GM can give anyone the floor"))
    @app_commands.describe(who=WHO)
    @app_commands.autocomplete(who=BaseCog.suggest_combatants)
    async def act(self, interaction: discord.Interaction, who: Names | None = None) -> None:
        await self.responder.submit(interaction, actions.Act(who=who))

    @app_commands.command(description=tr_later("Spend your turn to cut in on someone lower"))
    @app_commands.describe(who=WHO, action=tr_later("What you do"))
    @app_commands.autocomplete(who=BaseCog.suggest_combatants)
    async def interrupt(
        self,
        interaction: discord.Interaction,
        who: Names | None = None,
        action: Sentence | None = None,
    ) -> None:
        answers = None if action is None else {"action": action}
        await self.responder.submit(
            interaction,
            actions.Move(verb="interrupt", if_lacking=NO_INTERRUPTS, who=who, answers=answers),
        )

    @app_commands.command(description=tr_later("Put your declared action on the board"))
    @app_commands.describe(action=tr_later("What you mean to do"), who=WHO)
    @app_commands.autocomplete(who=BaseCog.suggest_combatants)
    async def declare(
        self, interaction: discord.Interaction, action: Sentence, who: Names | None = None
    ) -> None:
        move = actions.Move(
            verb="declare", if_lacking=NO_DECLARATIONS, who=who, answers={"action": action}
        )
        await self.responder.submit(interaction, move)

    @app_commands.command(description=tr_later("Take back the last step"))
    async def undo(self, interaction: discord.Interaction) -> None:
        await self.responder.submit(interaction, actions.Undo())
