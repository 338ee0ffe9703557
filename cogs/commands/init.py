"""`/init`, put together from one cog a task."""

from discord import app_commands
from discord.ext import commands

from bot.engine.base.words import tr_later
from cogs.commands.corrections import Corrections
from cogs.commands.information import Information
from cogs.commands.roster import Roster
from cogs.commands.table import TableCommands
from cogs.commands.turns import Turns
from cogs.features import FeatureCommands


@app_commands.guild_only()
@app_commands.guild_install()
class Init(
    TableCommands,
    Roster,
    Corrections,
    FeatureCommands,
    Turns,
    Information,
    commands.GroupCog,
    group_name="init",
    group_description=tr_later("Run combat initiative"),
):
    pass
