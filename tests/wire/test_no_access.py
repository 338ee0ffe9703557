"""Where the bot may only answer: a private thread it is not in, or a server that it is not in."""

import pytest

from tests.loopback.channel import EVERY_PERMISSION, GM, Channel, eventually, heard, told
from tests.loopback.discord_server import DiscordServer
from tests.loopback.faults import Fault
from tests.loopback.process import BotProcess
from tests.wire.fights import goblins_in_order

pytestmark = pytest.mark.asyncio(loop_scope="session")

CONNECT = 1 << 20
WITHOUT_THE_BOT_SCOPE = str(1 << 14 | 1 << 15 | 1 << 17 | 1 << 18)


async def private_thread(server):
    thread = Channel(server, guild=next(server.ids))
    await thread.add_bot_to_server()
    thread.make_private_thread()
    return thread


async def commands_only(server):
    channel = Channel(server, guild=next(server.ids))
    channel.app_permissions = WITHOUT_THE_BOT_SCOPE
    server.closed.add(channel.id)
    return channel


def said_in(channel):
    return "\n".join(
        heard(one) for one in channel.server.interactions.values() if one.channel == channel.id
    )


@pytest.mark.parametrize(
    ("place", "advice"), [(private_thread, "mention me"), (commands_only, "“bot” scope")]
)
async def test_a_fight_keeps_one_board_with_one_forbidden_call(channel, place, advice):
    table = await place(channel.server)
    await goblins_in_order(table)
    await table.command(2, "join")
    await table.command(GM, "next")
    await table.shows("Goblin 1 acted")
    await table.settled()
    table.last_chat = next(table.server.ids)
    await table.press(GM, "Finish side")
    await table.command(GM, "note", who="Knight", text="Prone")
    await table.command(GM, "show")
    await eventually(lambda: len(table.boards) == 1 and "Prone" in table.text)
    await table.settled()
    assert [call.status for call in table.server.calls].count(403) == 1
    assert said_in(table).count(advice) == 1
    assert "Send Messages" not in said_in(table)


async def test_pings_begin_once_the_bot_is_added_to_the_thread(channel):
    thread = await private_thread(channel.server)
    await goblins_in_order(thread)
    await thread.command(2, "join")
    await thread.settled()
    await thread.add_bot_to_thread()
    await thread.press(GM, "Finish side")
    await eventually(lambda: "<@2>" in str(thread.server.messages[thread.id]))


async def test_forgetting_takes_down_a_board_that_only_a_token_reaches(channel):
    thread = await private_thread(channel.server)
    await goblins_in_order(thread)
    question = (await thread.command(GM, "forget")).private[0]
    await thread.press(GM, "Forget", question)
    await eventually(lambda: not thread.live_boards)


async def test_a_refused_press_retires_an_old_board_that_could_not_be_removed(channel):
    await goblins_in_order(channel)
    await channel.command(GM, "note", who="Knight", text="Prone")
    await channel.shows("Prone")
    await channel.press(GM, "Done")
    old = channel.board
    await channel.command(GM, "next")
    await eventually(lambda: old not in channel.boards)
    channel.server.messages[channel.id][old["id"]] = old
    channel.make_private_thread()
    await told(await channel.press(GM, "Done", old), "already")
    await eventually(lambda: len(channel.live_boards) == 1)


async def test_a_refusal_does_not_lose_the_token_that_reaches_the_board(channel):
    thread = await private_thread(channel.server)
    await goblins_in_order(thread)
    thread.server.faults.append(Fault("POST", "callback", 400, 200000))
    await told(await thread.press(2, "Done"), "Nothing was changed")
    await thread.command(GM, "next")
    await thread.settled()
    assert len(thread.boards) == 1
    assert "Goblin 1 acted" in thread.text


async def test_in_a_voice_channels_chat_the_advice_names_connect(channel):
    table = Channel(channel.server, guild=next(channel.server.ids))
    await table.add_bot_to_server()
    table.kind = {"type": 2, "position": 0, "bitrate": 64000, "user_limit": 0}
    table.app_permissions = str(int(EVERY_PERMISSION) & ~CONNECT)
    channel.server.closed.add(table.id)
    await goblins_in_order(table)
    await eventually(lambda: "Connect" in said_in(table))


async def test_a_board_in_a_channel_that_the_bot_cannot_view_moves_down_with_the_turn(channel):
    table = await commands_only(channel.server)
    await goblins_in_order(table)
    await table.settled()
    buried = table.board
    await table.press(GM, "Finish side")
    await table.settled()
    assert [board["id"] != buried["id"] for board in table.boards] == [True]


@pytest.mark.parametrize("place", [private_thread, commands_only])
async def test_a_pressed_board_is_still_the_only_one_after_a_restart(place, tmp_path):
    async with DiscordServer() as server, BotProcess(server, tmp_path) as bot:
        table = await place(server)
        await goblins_in_order(table)
        await table.settled()
        await bot.stop()
        await bot.start()
        await table.press(GM, "Done")
        await table.command(GM, "note", who="Knight", text="Prone")
        await table.shows("Prone")
        await table.settled()
        assert len(table.live_boards) == 1
