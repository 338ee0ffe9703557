"""`/init forget mine:True`. The file is searched whole, so a new stored field is searched too."""

import logging

import pytest

from bot.engine.model.drafts import PreparedList
from bot.engine.systems import PRESETS
from bot.store.errors import StoreError
from tests.store.test_store import sql


def traces(server, *marks):
    """Where an id, as text or as SQLite's integer, or a name is in the rows or the raw bytes."""
    tables = sql(server.database, "SELECT name FROM sqlite_master WHERE type = 'table'")
    places = {t: repr(sql(server.database, f"SELECT * FROM {t}")).encode() for (t,) in tables}
    places |= {file.name: file.read_bytes() for file in server.database.parent.iterdir()}
    spelt = [str(mark).encode() for mark in marks]
    spelt += [mark.to_bytes(8) for mark in marks if isinstance(mark, int)]
    return {place for place, held in places.items() if any(one in held for one in spelt)}


async def forget_mine(server, person):
    question = await server.command(person, "forget", mine=True)
    assert "no undo" in server.told(question)
    await server.press(person, "Erase", question.response)
    return server.text(question.response)


@pytest.mark.parametrize("system", PRESETS)
async def test_a_player_leaves_no_trace_and_the_fight_plays_on(server, system):
    gm, aria = server.gm, server.aria
    await server.command(gm, "start", system=system)
    await server.command(aria, "join", name="Remembered", bonus="0")
    await server.command(gm, "end")
    await server.command(gm, "start", party=False)
    await server.command(aria, "join", name="Aria", bonus="0")
    await server.command(server.borin, "join", bonus="0")
    await server.command(gm, "add", names="Orc")
    await server.command(gm, "add", names="Double", hidden=True, player=aria)
    for _ in range(4):
        await server.command(gm, "next")
    await gm.slash(server.guild.create_text_channel("empty"), "init add", names="Imp", player=aria)
    assert traces(server, aria.id) >= {"channels", "steps", "waiting"}
    before = await server.export()

    assert "Erased" in await forget_mine(server, aria)
    assert traces(server, aria.id, "Remembered") == set()
    assert traces(server, server.borin.id)
    assert (await server.export())["turns"] == before["turns"]
    for _ in range(2):
        await server.command(gm, "undo")
    for _ in range(40):
        await server.command(gm, "next")
        if "Aria" in await server.turns():
            break
    assert "Aria" in await server.turns()
    assert traces(server, aria.id) == set()


async def test_pings_presses_and_prepared_encounters_go_in_every_channel(server):
    aria, prepared = server.aria, server.env.bot.store.prepared
    await server.skirmish()
    await server.press(aria, "Done")
    assert any(aria.id in pinged for pinged in server.pings)
    first, server.channel = server.channel, server.guild.create_text_channel("other")
    await server.command(aria, "join", name="Waiting")
    for person in (aria, server.gm):
        await prepared.save(server.guild.id, person.id, "Lair", PreparedList("Orc"))
    await forget_mine(server, aria)
    assert traces(server, aria.id, "Waiting") == set()
    assert await prepared.names(server.guild.id, server.gm.id) == ["Lair"]
    server.channel = first
    assert "only the GM" in server.told(await server.command(aria, "undo"))


async def test_a_gm_is_no_longer_named_and_the_board_says_so(server):
    gm = server.member('Zoë "Z" Quill')
    offer = await server.command(server.aria, "join")
    await server.pick(server.aria, offer.response, "Alternating sides")
    await server.command(gm, "start")
    await server.command(gm, "add", names="Orc")
    await server.command(gm, "gm", user=server.dara)
    await server.command(server.dara, "gm", user=gm)
    await server.command(server.dara, "add", names="Rat")
    await server.command(server.dara, "gm", user=gm)
    await server.command(gm, "gm", user=server.dara)
    assert traces(server, "Quill") >= {"channels", "steps", "log"}

    await forget_mine(server, gm)
    assert traces(server, gm.id, "Quill") == set()
    assert "no GM yet" in server.text()
    assert len(server.boards) == 1
    await server.command(server.gm, "start")
    assert "Someone took over" in server.told(await server.command(server.gm, "log"))


async def test_another_server_keeps_them(server):
    await server.skirmish()
    elsewhere = server.env.create_guild()
    server.channel = elsewhere.create_text_channel("table")
    await server.env.bot.store.prepared.save(
        server.guild.id, server.aria.id, "Lair", PreparedList("Orc")
    )
    rows = sql(server.database, "SELECT * FROM channels")
    await forget_mine(server, elsewhere.add_member(server.aria.user))
    assert sql(server.database, "SELECT * FROM channels") == rows
    assert "prepared" in traces(server, server.aria.id)


async def test_a_summary_is_not_posted_again(server):
    await server.skirmish()
    await server.command(server.gm, "end")
    await forget_mine(server, server.aria)
    assert await server.env.bot.store.boards_behind() == []
    await server.command(server.gm, "start")
    assert "Aria" not in server.text()
    assert "Borin" in server.text()


@pytest.mark.parametrize("set_aside", [False, True])
async def test_a_fight_that_cannot_be_read_is_emptied_only_if_it_holds_them(server, set_aside):
    await server.skirmish()
    sql(server.database, "UPDATE channels SET encounter = substr(encounter, 2)")
    await server.restart()
    if set_aside:
        await server.command(server.gm, "start")
    await forget_mine(server, server.member("Goblin"))
    assert ("set_aside" if set_aside else "channels") in traces(server, server.aria.id)
    await forget_mine(server, server.aria)
    assert traces(server, server.aria.id) == set()


async def test_a_failure_part_way_is_told_as_that_and_a_second_try_finishes(
    server, monkeypatch, caplog
):
    async def full(*_):
        raise StoreError("The database is on a full disk.")

    await server.skirmish()
    with monkeypatch.context() as patch, caplog.at_level(logging.CRITICAL):
        patch.setattr(server.env.bot.store, "erase_from_channel", full)
        assert "Not all of it is erased" in await forget_mine(server, server.aria)
    await forget_mine(server, server.aria)
    assert traces(server, server.aria.id) == set()
