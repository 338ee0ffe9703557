"""People typing and pressing in one channel of the loopback Discord."""

import asyncio
import json

from tests.kit.components import button_id, is_live, text_of
from tests.loopback.messages import BOT, Interaction, snowflake

GM = 1
EVERY_PERMISSION = str(2**50 - 1)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


async def eventually(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (the condition is about another process)
            await asyncio.sleep(0.01)


def member(user):
    person = {"id": str(user), "username": f"P{user}", "discriminator": "0", "avatar": None}
    return {"user": person, "roles": [], "flags": 0, "permissions": "0"}


class Channel:
    def __init__(self, server, guild=1 << 23, channel_id=None):
        self.server, self.guild = server, guild
        self.id = channel_id or next(server.ids)
        server.guild_of[self.id] = guild
        self.last_chat = 0
        self.app_permissions = EVERY_PERMISSION
        self.kind = {"type": 0, "position": 0}
        self.gateway_lag = 0  # How long ago each interaction was made, by its id.
        self.locale = "en-US"  # Of everyone's Discord.

    def make_private_thread(self):
        """One that the bot has not been added to."""
        self.server.closed.add(self.id)
        self.make_thread(parent_id=7)

    def make_thread(self, parent_id):
        since = "2026-01-01T00:00:00+00:00"
        self.kind = {
            "type": 12,
            "parent_id": str(parent_id),
            "owner_id": str(GM),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 60,
                "archive_timestamp": since,
            },
        }

    async def add_bot_to_server(self):
        await self.server.dispatch(self.guild, "GUILD_CREATE", {"id": str(self.guild)})

    async def add_bot_to_thread(self):
        self.server.closed.discard(self.id)
        thread = {"id": str(self.id), "guild_id": str(self.guild), "name": "table", **self.kind}
        await self.server.dispatch(self.guild, "THREAD_CREATE", thread)

    async def send(self, user, kind, data, message=None):
        """Deliver an interaction, without waiting for its answer."""
        number = next(self.server.ids)
        interaction = self.server.interactions[f"t{number}"] = Interaction(self.id, message)
        channel = {"id": str(self.id), "name": "table", **self.kind}
        payload = {
            "id": str(snowflake(self.gateway_lag) if self.gateway_lag else number),
            "application_id": BOT["id"],
            "type": kind,
            "token": f"t{number}",
            "version": 1,
            "attachment_size_limit": 10**7,
            "app_permissions": self.app_permissions,
            "guild_id": str(self.guild),
            "channel": channel | {"last_message_id": str(self.last_chat)},
            "member": member(user),
            "locale": self.locale,
            "data": data,
        }
        payload |= {"message": message} if message else {}
        await self.server.dispatch(self.guild, "INTERACTION_CREATE", payload)
        return interaction

    async def answer(self, interaction):
        # On Python 3.11, `wait_for` loses a cancellation that comes together with the answer.
        async with asyncio.timeout(20):
            await asyncio.shield(interaction.answered)
        return interaction

    async def start_command(self, user, command, /, **options):
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        subcommand = {"name": command, "type": 1, "options": given}
        data = {"id": "1", "name": "init", "type": 1, "options": [subcommand]}
        return await self.send(user, 2, data)

    async def command(self, user, command, /, **options):
        return await self.answer(await self.start_command(user, command, **options))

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
        await self.server.settled()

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
    def live_boards(self):
        """The boards that have buttons. A summary is none of them."""
        return [b for b in self.boards if is_live(b["components"])]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def text(self):
        return text_of(self.board["components"])


async def told(interaction, text):
    """Wait until this person has been told this in private."""
    await eventually(lambda: text in heard(interaction))


def heard(interaction):
    return "\n".join(m["content"] or text_of(m["components"]) for m in interaction.private)
