"""How long each kind of text option may be, so that nothing typed can keep the bot busy.

Discord cuts a paste short at an option's length without a word. Each is therefore well above the
engine's own limit, whose refusal says what is wrong.
"""

import discord
from discord import app_commands

from bot.engine.base.text import require_short

LONGEST_CHOICE = 100

ShortText = app_commands.Range[str, None, 120]  # A name, a bonus, a value.
Sentence = app_commands.Range[str, None, 400]  # A note, a roll, a line of rules.
Names = app_commands.Range[str, None, 1000]  # Several combatants.
Paste = app_commands.Range[str, None, 6000]  # A list. Discord allows no more.


def require_within_lengths(interaction: discord.Interaction) -> None:
    """Refuse a text option that is too long once normalised, which Discord does not check."""
    if not isinstance(command := interaction.command, app_commands.Command):
        return
    for name, typed in interaction.namespace:
        parameter = command.get_parameter(name)
        if parameter and parameter.type is discord.AppCommandOptionType.string:
            require_short(typed, int(parameter.max_value or LONGEST_CHOICE), name)


def filled_in(**options: str | None) -> dict[str, str]:
    """The options that were filled in."""
    return {name: typed for name, typed in options.items() if typed is not None}
