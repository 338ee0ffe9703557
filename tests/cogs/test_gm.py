"""The GM's panel, secrets as Discord carries them, and forgetting."""

import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store.schema import CHANNEL_TABLES
from tests.kit.components import MENU, labels_of, of_type
from tests.loopback.channel import eventually
from tests.store.test_store import sql


async def open_panel(server):
    result = await server.press(server.gm, "GM")
    assert result.ephemeral
    return result.response


def stored_rows(server):
    with closing(sqlite3.connect(server.database)) as db:
        return sum(db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in CHANNEL_TABLES)


async def test_a_fight_is_run_by_taps(server):
    await server.command(server.gm, "start", system="interrupts")
    panel = await open_panel(server)
    await server.fill(
        server.gm, await server.press(server.gm, "Add", panel), names="Wolf x3, Alpha +9"
    )
    await server.press(server.gm, "Roll for the rest", panel)
    await server.pick(server.gm, panel, "Wolf 1", "Wolf 3", menu="Mark down")
    await server.pick(server.gm, panel, "Alpha", menu="Who goes")
    assert "Alpha's turn" in server.text()
    assert "💀 Wolf 1, 3 · down" in server.text()

    await server.pick(server.gm, panel, "Alpha", menu="Correct")
    await server.pick(server.gm, panel, "Health: mauled")
    assert "mauled" in server.text()
    await server.press(server.gm, "Next round", panel)
    await server.press(server.gm, "End fight", panel)
    await server.press(server.gm, "Undo", panel)
    assert "## Round 2" in server.text()


async def test_each_correction_in_the_panel_does_what_it_says(server):
    await server.skirmish("whole-sides", "Orc x2 (group), Imp")
    panel = await open_panel(server)
    for who, correction, told in [
        ("Imp", "Mark down", "Imp is down."),
        ("Imp", "Bring back up", "Imp is back up."),
        ("Imp", "Mark as having acted", "Imp is marked as having acted."),
        ("Imp", "Give the turn back", "Imp is ready to act again."),
        ("Orc 2", "Take out of the group", "Orc 2 has left the group."),
        ("Imp", "Hide", "Hidden: Imp"),
        ("Imp", "Reveal", "Imp joined the fight."),
        ("Imp", "Remove from the fight", "Imp left the fight."),
    ]:
        await server.pick(server.gm, panel, who, menu="Correct")
        await server.pick(server.gm, panel, correction)
        assert told in server.text(panel)


async def test_only_the_gm_is_offered_a_monsters_counters(server):
    await server.skirmish(monsters="Ogre")
    await server.command(server.gm, "count", who="Ogre", name="Breath", change="1/1")
    await server.command(server.aria, "count", who="Aria", name="Ki", change="3/3")
    for member, names in ((server.gm, ["Ki", "Breath"]), (server.aria, ["Ki"])):
        found = await member.autocomplete(server.channel, "init count", "name", "")
        assert [choice["value"] for choice in found] == names


async def test_any_of_a_hundred_is_reachable(server):
    await server.skirmish(monsters="Goblin x96")
    panel = await open_panel(server)
    for _ in range(3):
        await server.press(server.gm, "Later", panel)
    assert "Showing 76–100 of 100" in server.text(panel)
    await server.pick(server.gm, panel, "Goblin 96", menu="Who goes")
    await server.press(server.gm, "Done")
    await server.press(server.aria, "Done")
    choice = await server.press(server.gm, "I'll go")
    await server.pick(server.gm, choice.response, "Goblin 95")
    assert "Goblin 95's turn" in server.text()


async def test_a_stale_panel_is_refused_and_redrawn(server):
    await server.skirmish()
    panel = await open_panel(server)
    await open_panel(server)  # Only the latest is kept current.
    assert "No longer updating" in server.text(panel)
    await server.command(server.gm, "round")
    await server.press(server.gm, "Next round", panel)
    assert "That round is already over" in server.text(panel)
    assert (await server.export())["round"] == 2


async def test_a_dropped_gms_open_panel_shows_nothing_more(server):
    await server.skirmish()
    panel = await open_panel(server)
    await server.command(server.gm, "gm", user=server.cass)
    await server.command(server.cass, "gm", user=server.gm)
    await server.command(server.cass, "add", names="Assassin", hidden=True)
    assert "Only the GM" in server.told(await server.pick(server.gm, panel, "Aria", menu="Correct"))


async def test_manage_server_rescues_a_table(server):
    await server.skirmish()
    role = server.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    await server.command(server.member("Admin", roles=[role]), "gm", user=server.cass)
    await server.command(server.cass, "end")
    assert "is over" in server.text()


async def test_a_secret_makes_no_public_call_and_no_public_suggestion(server):
    await server.skirmish()
    calls = len(server.env.http_requests)
    results = [
        await server.command(server.gm, "add", names="Assassin", side="Guild", hidden=True),
        await server.command(server.gm, "note", who="assa", text="Poisoned blade"),
        await server.command(server.gm, "edit", who="assa", bonus="9"),
        await server.command(server.gm, "undo"),
        await server.press(server.gm, "Undo"),
    ]
    assert all("Assassin" in server.told(result) for result in results)
    assert len(server.env.http_requests) - calls == len(results)

    for option in ("who", "side"):
        seen = {
            member: json.dumps(await member.autocomplete(server.channel, "init edit", option, ""))
            for member in (server.gm, server.aria)
        }
        assert "Guild" in seen[server.gm]
        assert "Guild" not in seen[server.aria]
        assert "Assassin" not in seen[server.aria]
    assert "Assassin" not in server.told(await server.command(server.aria, "log"))
    assert "Assassin" in server.text(await open_panel(server))


async def test_revealing_by_command_is_answered_in_private(server):
    await server.skirmish()
    await server.command(server.gm, "add", names="Ghoul x3", hidden=True)
    assert server.told(await server.command(server.gm, "act", who="Ghoul 3"))
    assert "Ghoul's turn" in server.text()
    assert server.board.interaction_metadata is None


async def test_the_party_returns_after_a_restart_and_the_summary_stays(server):
    await server.skirmish("classic")
    await server.command(server.gm, "end")
    await server.restart()
    await server.command(server.gm, "start")
    export = await server.export()
    assert export["system"] == "classic"
    assert [(c["name"], c["bonus"]) for c in export["combatants"]] == [
        (p.name, 3) for p in server.players
    ]
    assert "is over" in server.text(server.boards[0])


async def test_forget_asks_first_and_then_leaves_nothing(server):
    await server.skirmish(monsters="Jabberwock")
    assert "Only the GM" in server.told(await server.command(server.aria, "forget"))
    question = await server.command(server.gm, "forget")
    assert stored_rows(server)
    await server.press(server.gm, "Forget", question.response)
    await server.env.advance_time(300)
    assert stored_rows(server) == 0
    assert server.public == []
    assert not any(b"Jabberwock" in file.read_bytes() for file in server.database.parent.iterdir())
    await server.command(server.gm, "start")
    assert (await server.export())["combatants"] == []


async def test_an_old_confirmation_does_not_erase_a_new_fight(server):
    await server.skirmish()
    question = await server.command(server.gm, "forget")
    await server.command(server.gm, "end")
    await server.command(server.gm, "start")
    assert "new fight" in server.told(await server.press(server.gm, "Forget", question.response))


@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_data_goes_with_its_channel_or_server_threads_included(server, gone):
    channel = server.env.bot.get_channel(server.channel.id)
    await server.skirmish()
    await channel.create_thread(name="side quest", type=discord.ChannelType.public_thread)
    await server.env.settle()
    await server.gm.slash(server.channel.threads[0], "init start")
    await (channel.delete() if gone == "channel" else channel.guild.leave())
    await server.env.settle()
    await server.env.bot.responder.service.store.boards_behind()  # Waits for the database's queue.
    assert stored_rows(server) == 0


async def test_autocomplete_offers_this_fights_traits_and_their_values(server):
    await server.skirmish("declare")
    traits = await server.aria.autocomplete(server.channel, "init set", "trait", "", who="Aria")
    assert [choice["value"] for choice in traits][:3] == ["health", "willpower", "fixed"]
    values = await server.aria.autocomplete(
        server.channel, "init set", "value", "ma", who="Aria", trait="health"
    )
    assert [choice["value"] for choice in values] == ["mauled"]
    await server.command(server.aria, "set", who="Aria", trait="health", value="mauled")
    assert "Aria · XXXXX mauled -2" in server.text()


@pytest.mark.parametrize(
    ("system", "opener"), [("classic", "Roll for the rest"), ("cards", "Deal")]
)
async def test_the_panel_plays_turns_and_no_button_moves(server, system, opener):
    await server.command(server.gm, "start", system=system)
    await server.command(server.gm, "add", names="Wolf x3")
    panel = await open_panel(server)
    before = labels_of(server.components(panel))
    await server.press(server.gm, opener, panel)
    assert labels_of(server.components(panel))[2:] == before[2:]
    await server.press(server.gm, "Done", panel)
    await server.pick(server.gm, panel, "Hold", menu="Other moves")
    assert len(await server.turns()) == 1
    assert "holding" in server.text()


async def test_the_panel_counts_down_the_notes_of_the_hidden(server):
    await server.skirmish()
    await server.command(server.gm, "add", names="Lurker", hidden=True)
    await server.command(server.gm, "note", who="Lurker", text="Asleep", rounds=3)
    await server.command(server.gm, "round")
    assert "Asleep (2 rounds)" in server.text(await open_panel(server))
    ended = await server.command(server.gm, "end")
    assert "Never revealed: Lurker" in server.text(ended.followups[0])
    assert "Lurker" not in server.text()


async def test_a_dropped_gms_open_panel_is_not_redrawn_with_new_secrets(server):
    await server.skirmish()
    await server.command(server.gm, "gm", user=server.cass)
    panel = await open_panel(server)
    await server.command(server.cass, "add", names="Ghoul", hidden=True)
    assert "Ghoul" in server.text(panel)
    await server.command(server.cass, "gm", user=server.gm)
    await server.command(server.cass, "add", names="Assassin", hidden=True)
    assert "Assassin" not in str(server.components(panel))


async def test_a_panel_says_when_it_stops_updating(server):
    await server.skirmish()
    panel = await open_panel(server)
    await server.env.advance_time(14 * 60)
    assert "No longer updating" not in server.text(panel)
    for _ in range(4):
        await server.env.advance_time(14)
    assert "No longer updating" in server.text(panel)
    await server.press(server.gm, "Refresh", panel)
    assert "No longer updating" not in server.text(panel)


async def test_the_panels_menus_mark_the_hidden_and_the_fallen_and_none_is_empty(server):
    await server.skirmish(monsters="Orc, Imp")
    panel = await open_panel(server)
    assert "Reveal" not in str(server.components(panel))
    await server.command(server.gm, "add", names="Spy", hidden=True)
    await server.command(server.gm, "edit", who="Orc", status="down")
    menus = {menu["placeholder"]: menu for menu in of_type(server.components(panel), MENU)}
    options = menus["Correct someone…"]["options"]
    marks = {one["label"]: one["emoji"]["name"] for one in options if one.get("emoji")}
    assert marks == {"Spy": "🙈", "Orc": "💀"}


async def test_a_question_on_the_panel_has_a_way_back(server):
    await server.skirmish()
    panel = await open_panel(server)
    before = server.components(panel)
    await server.pick(server.gm, panel, "I'll go", menu="Other moves")
    await server.press(server.gm, "Back", panel)
    assert server.components(panel) == before


async def test_every_suggested_trait_is_taken_by_its_label(server):
    await server.skirmish("declare")
    for offered in await server.gm.autocomplete(server.channel, "init set", "trait", ""):
        answers = [
            server.told(await server.command(server.gm, "set", who="Aria", trait=offered[key]))
            for key in ("name", "value")
        ]
        assert answers[0] == answers[1]


async def test_a_server_that_a_new_gateway_session_does_not_list_is_missed(server):
    await server.skirmish()
    for event in ("shard_connect", "shard_ready"):
        server.env.bot.dispatch(event, 0)
        await server.env.settle()
    await eventually(
        lambda: sql(server.database, "SELECT missing_since FROM memberships") != [(None,)]
    )
