"""The yardstick: a discord.py bot that answers a press with a fixed board, and no more."""

import os

import discord
from discord import ui

BOARD = "\n".join(f"Line {number} of a fixed board" for number in range(1, 13))
BUTTONS = os.environ["BUTTONS"].split()


class Press(ui.DynamicItem[ui.Button], template="press:(.+)"):
    def __init__(self, label):
        super().__init__(ui.Button(label=label, custom_id=f"press:{label}"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match[1])

    async def callback(self, interaction):
        await interaction.response.edit_message(view=board())


def board():
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay(BOARD), ui.ActionRow(*map(Press, BUTTONS))))
    view.stop()
    return view


class DoNothing(discord.AutoShardedClient):
    async def setup_hook(self):
        self.add_dynamic_items(Press)

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.application_command:
            await interaction.response.send_message(view=board())


def main():
    intents = discord.Intents(guilds=True)
    DoNothing(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])
