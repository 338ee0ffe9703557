"""The real bot on a simulated server, and what the people there can see."""

import json
import logging
from functools import cache

import pytest
import simcord

from bot.client import create_bot
from bot.languages import read_catalogue
from bot.ui.jobs import descriptions
from bot.ui.render.parts import is_board
from bot.ui.render.summary import is_summary
from tests.kit.components import (
    MENU,
    TEXT_BOX,
    as_shown,
    assert_within_limits,
    button_id,
    labels_of,
    of_type,
    text_of,
    walk,
)
from tests.kit.dice import LoadedDice

_read_once = cache(read_catalogue)  # Each start reads them all, to register the commands.


class Server:
    def __init__(self, env, database, dice):
        self.env, self.database, self.dice = env, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, *self.players = map(self.member, ["GM", "Aria", "Borin", "Cass", "Dara"])
        self.aria, self.borin, self.cass, self.dara = self.players
        self.commands = self.inputs = 0

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def _answered(self, result):
        self.inputs += 1
        assert result.acknowledged
        if result.response is not None and self._exists(result.response):
            assert_within_limits(self.components(result.response))
        return result

    def _exists(self, message):
        return message.id in self.env.backend.messages[self.channel.id]

    async def command(self, member, command, /, **options):
        self.commands += 1
        return self._answered(await member.slash(self.channel, f"init {command}", **options))

    async def press(self, member, verb, message=None):
        message = message or self.board
        labels = labels_of(self.components(message))
        if "More" in labels and not any(label.startswith(verb) for label in labels):
            message = (await self.press(member, "More", message)).response
        custom_id = button_id(self.components(message), verb)
        return self._answered(await member.click(message, custom_id=custom_id))

    async def pick(self, member, message, *labels, menu=""):
        for found in of_type(self.components(message), MENU):
            # The number in front of a party may be left out.
            names = {
                o["value"]: {o["label"], o["label"].partition(". ")[2]} for o in found["options"]
            }
            values = [value for value in names if names[value].intersection(labels)]
            if values and found["placeholder"].startswith(menu):
                return self._answered(
                    await member.select(message, values, custom_id=found["custom_id"])
                )
        raise AssertionError(f"No {labels} in {self.components(message)}")

    async def fill(self, member, shown, **values):
        return self._answered(await member.submit_modal(shown, values))

    async def skirmish(self, system="sides", monsters="Goblin x6"):
        """Four players and some monsters. In a fight of sides, the players are up."""
        await self.command(self.gm, "start", system=system)
        for player in self.players:
            await self.command(player, "join", bonus="3")
        await self.command(self.gm, "add", names=monsters)
        if "sides" in system:
            await self.command(self.gm, "roll", who="Players", result=6)
            await self.command(self.gm, "roll", result=1)

    async def play_on(self):
        """Use the board's first control as the GM or, if that is refused, as Aria."""
        control = next(c for c in walk(self.components(self.board)) if "custom_id" in c)
        before = self.components(self.board)
        for person in (self.gm, self.aria):
            if self.components(self.board) == before:
                await self._use(person, self.board, control)
        assert self.components(self.board) != before, self.text()

    async def _use(self, person, message, control):
        custom_id = control["custom_id"]
        if control["type"] == MENU:
            values = [control["options"][0]["value"]]
            result = await person.select(message, values, custom_id=custom_id)
        else:
            result = await person.click(message, custom_id=custom_id)
        if self._answered(result).modal:
            boxes = of_type(result.modal["components"], TEXT_BOX)
            await self.fill(person, result, **{b["custom_id"]: b["placeholder"] for b in boxes})
        elif result.ephemeral and (menus := of_type(self.components(result.response), MENU)):
            await self._use(person, result.response, menus[0])

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(create_bot(self.database, dice=self.dice))

    async def export(self):
        result = await self.gm.slash(self.channel, "init export")
        assert result.ephemeral
        return json.loads(await result.response.attachments[0].read())

    async def turns(self):
        return [turn["name"] for turn in (await self.export())["turns"]]

    def components(self, message):
        return self.env.backend.get_message(self.channel.id, message.id).components

    def text(self, message=None):
        message = message or self.board
        return as_shown(self.markup(message))

    def markup(self, message):
        return message.content or text_of(self.components(message))

    def told(self, result):
        """What was said to this person alone."""
        assert result.ephemeral
        return self.text(result.response)

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def boards(self):
        return [message for message in self.public if is_board(message) or is_summary(message)]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def buttons(self):
        return labels_of(self.components(self.board))

    @property
    def pings(self):
        """Who was notified, message by message."""
        mentions = [
            (call.json or {}).get("allowed_mentions")
            for call in self.env.http_requests
            if isinstance(call.json, dict)
        ]
        return [
            set(map(int, allowed["users"]))
            for allowed in mentions
            if allowed and allowed.get("users")
        ]


@pytest.fixture
async def server(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(descriptions, "read_catalogue", _read_once)
    database, dice = tmp_path / "fights.db", LoadedDice()
    # Not `simcord.run`: it must be left in the task that entered it, and a fixture's is not.
    env = simcord.Env(create_bot(database, dice=dice), shard_count=1)
    try:
        await env.start()
        yield Server(env, database, dice)
    finally:  # An open database would keep the interpreter from exiting.
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
