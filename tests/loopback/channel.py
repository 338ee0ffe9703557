"""People typing and pressing in one channel of the loopback Discord."""

import asyncio
import json

from tests.kit.components import button_id, text_of
from tests.loopback.discord_server import BOT, Interaction

GM = 1
EVERY_PERMISSION = str(2**50 - 1)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


async def eventually(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (the condition is about another process)
            await asyncio.sleep(0.01)


class Channel:
    def __init__(self, server, guild=1 << 23, channel_id=None):
        self.server, self.guild = server, guild
        self.id = channel_id or next(server.ids)
        self.last_chat = 0

    async def send(self, user, kind, data, message=None):
        """Deliver an interaction, without waiting for its answer."""
        number = next(self.server.ids)
        interaction = self.server.interactions[f"t{number}"] = Interaction(self.id, message)
        person = {"id": str(user), "username": f"P{user}", "discriminator": "0", "avatar": None}
        channel = {"id": str(self.id), "type": 0, "name": "table", "position": 0}
        payload = {
            "id": str(number),
            "application_id": BOT["id"],
            "type": kind,
            "token": f"t{number}",
            "version": 1,
            "attachment_size_limit": 10**7,
            "app_permissions": EVERY_PERMISSION,
            "guild_id": str(self.guild),
            "channel": channel | {"last_message_id": str(self.last_chat)},
            "member": {"user": person, "roles": [], "flags": 0, "permissions": "0"},
            "data": data,
        }
        payload |= {"message": message} if message else {}
        await self.server.dispatch(self.guild, "INTERACTION_CREATE", payload)
        return interaction

    async def answer(self, interaction):
        await asyncio.wait_for(asyncio.shield(interaction.answered), 20)
        return interaction

    async def command(self, user, command, /, **options):
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        subcommand = {"name": command, "type": 1, "options": given}
        data = {"id": "1", "name": "init", "type": 1, "options": [subcommand]}
        return await self.answer(await self.send(user, 2, data))

    async def start_press(self, user, verb, message=None):
        message = message or self.board
        data = {"component_type": 2, "custom_id": button_id(message["components"], verb)}
        return await self.send(user, 3, data, message)

    async def press(self, user, verb, message=None):
        return await self.answer(await self.start_press(user, verb, message))

    async def all_press(self, users, verb):
        """Everyone presses the board as it is now."""
        await self.settled()
        board = dict(self.board)
        presses = [await self.start_press(user, verb, board) for user in users]
        return [await self.answer(press) for press in presses]

    async def settled(self):
        """Wait until the bot has made no call for a moment."""
        seen = None
        while self.server.busy or seen != len(self.server.calls):
            seen = len(self.server.calls)
            await asyncio.sleep(0.08)

    async def shows(self, text):
        await eventually(lambda: self.boards and text in self.text)

    async def export(self):
        return json.loads((await self.command(GM, "export")).answered.result()["file"])

    async def turns(self):
        return [turn["name"] for turn in (await self.export())["turns"]]

    @property
    def boards(self):
        return [m for m in self.server.messages[self.id].values() if m["components"]]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def text(self):
        return text_of(self.board["components"])


async def told(interaction, text):
    """Wait until this person has been told this in private."""
    await eventually(lambda: any(text in message["content"] for message in interaction.private))
