"""The commands that the bot's messages name can be tapped, and nothing that people type can."""

import json

import pytest

from bot.engine.base.words import COMMAND_MARK
from bot.ui.render.mentions import plain_message, with_mentions
from bot.ui.render.parts import Layout, option
from tests.kit.components import text_of

ADD = f"{COMMAND_MARK}/init add"


@pytest.fixture
async def ids(server):
    return {command.name: command.id for command in await server.env.bot.tree.fetch_commands()}


async def test_in_a_refusal_on_the_board_and_in_the_help(server, ids):
    init = ids["init"]
    await server.command(server.gm, "start", system="sides")
    await server.command(server.gm, "add", names="Orc")
    await server.press(server.gm, "Roll")
    assert f"GM: </init add:{init}>." in server.markup(server.board)
    refused = await server.command(server.aria, "add", names="Elf")
    assert f"Players use </init join:{init}>." in server.markup(refused.response)
    page = server.markup((await server.command(server.aria, "help")).response)
    assert f"</init start:{init}>, then </init add:{init}> `Goblin x6, Ogre +2`." in page
    assert f"</roll:{ids['roll']}> `d20+5`" in page
    assert COMMAND_MARK not in json.dumps(
        [call.json for call in server.env.http_requests], ensure_ascii=False, default=str
    )


@pytest.mark.parametrize("typed", ["/init end", f"{COMMAND_MARK}/init end", "`/init end`"])
async def test_what_people_type_is_never_a_mention(server, typed):
    gm, player = server.gm, server.member(typed)
    await server.command(gm, "start", system="classic", name=typed)
    await server.press(player, "Join")
    await server.command(gm, "remove", who=f"x {typed}")
    await server.command(gm, "edit", who="/init end", name="Elf")
    await server.command(gm, "add", names=f'"{typed}"')
    await server.command(gm, "note", who="Elf", text=typed)
    await gm.slash(server.channel, "roll", dice=f"d20 # {typed}")
    await gm.slash(server.channel, "character", who="Elf", stats=f"x {typed}")
    block = f"Orc\nArmor Class 13\nHit Points 15\nSpeed 30 ft.\nActions\nRoar. Says {typed}"
    preview = await server.fill(gm, await server.command(gm, "add"), names=block)
    await server.press(gm, "Add", preview.response)
    panel = (await server.press(gm, "GM")).response
    await server.pick(gm, panel, "Orc", menu="Stat block")
    assert "/init end" in server.text(panel) and "/init end" in server.text()
    await server.command(gm, "log")
    await server.command(gm, "end")
    assert "</init end" not in str([call.json for call in server.env.http_requests])


async def test_the_ids_are_known_after_a_restart_that_cannot_register(server, ids):
    await server.command(server.gm, "start")
    server.env.inject_error("PUT", "/applications/*/commands", status=400, code=30034)
    await server.restart()
    refused = await server.command(server.aria, "add", names="Elf")
    assert f"</init join:{ids['init']}>" in server.markup(refused.response)


def test_a_command_is_plain_while_its_id_is_not_known():
    assert plain_message(f"Use {ADD}.") == "Use /init add."
    assert text_of(Layout(f"Use `{ADD} Orc`.").to_components()) == "Use `/init add Orc`."


async def test_mentions_give_way_to_the_limits_and_are_not_put_in_menus(ids):
    assert plain_message(f"{ADD} " + "x" * 1900).startswith("</init add:")
    assert plain_message(f"{ADD} " + "x" * 1985) == "/init add " + "x" * 1985
    assert text_of(Layout("x" * 3985, ADD).to_components()).endswith("x\n/init add")
    assert with_mentions([f"{COMMAND_MARK}/init ad…"], 100) == ["/init ad…"]
    assert option(ADD, 1, ADD).to_dict()["description"] == "/init add"
