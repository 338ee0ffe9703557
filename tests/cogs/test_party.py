"""A campaign on a server: threads, the party's sheet, and whose the party is."""

import discord
import pytest

from tests.cogs.test_threads import enter_thread
from tests.kit.components import MENU, labels_of, of_type
from tests.store.test_store import sql


async def party(server, member, command, **options):
    return await member.slash(server.channel, f"party {command}", **options)


async def characters(server):
    export = await server.export()
    return {c["name"]: (c["hp"], c["max_hp"], c["status"]) for c in export["combatants"]}


async def heroes(server, name="Heroes", gm=None):
    await party(server, gm or server.gm, "use", name=name)
    await party(server, server.aria, "join", name=f"Aria of {name}", hp="30")


async def test_six_weeks_need_nothing_typed_twice(server):
    home, gm, guest = server.channel, server.gm, server.cass
    await enter_thread(server, home)
    await server.command(gm, "start", system="classic")
    await server.command(server.aria, "join", hp="30", bonus="3")
    await server.command(server.borin, "join", name="Björn", hp="24")
    await server.command(gm, "gm", user=server.dara)
    await server.command(gm, "hp", who="Aria", change="-12")
    await server.command(gm, "end")

    await enter_thread(server, home)
    await server.command(server.dara, "start")
    assert "run by GM and Dara" in server.text()
    assert "Party: Aria and Björn." in server.text()
    await server.command(server.borin, "hp", who="Björn", change="31/31")
    await server.command(guest, "join", hp="16")
    unfinished = server.channel

    await server.restart()
    await enter_thread(server, home)
    await server.command(gm, "start")
    assert await characters(server) == {
        "Aria": (18, 30, "up"),
        "Björn": (31, 31, "up"),
        "Cass": (16, 16, "up"),
    }
    await server.command(gm, "edit", who="Björn", status="down")
    await server.command(gm, "end")
    await party(server, gm, "rest", kind="long")

    await enter_thread(server, home)
    await server.command(guest, "start")
    await server.command(guest, "hp", who="Cass", change="-6")
    await server.command(guest, "remove", who="Aria")
    await server.command(guest, "end")

    server.channel = unfinished
    await server.command(gm, "end")

    await enter_thread(server, home)
    await server.command(gm, "start")
    assert (await server.export())["system"] == "classic"
    assert await characters(server) == {
        "Aria": (30, 30, "up"),
        "Björn": (31, 31, "down"),
        "Cass": (10, 16, "up"),
    }
    assert sql(server.database, "SELECT count(*) FROM parties") == [(1,)]


async def test_the_sheet_is_played_by_taps_and_stays_true_after_a_restart(server):
    await heroes(server)
    sheet = (await party(server, server.aria, "show")).response
    assert labels_of(server.components(sheet)) == [
        "Damage",
        "Note",
        "Character",
        "Rest",
        "Start a fight",
    ]
    await server.restart()
    form = await server.press(server.aria, "Damage", sheet)
    [menu] = of_type(form.modal["components"], MENU)[:1]
    picks = {menu["custom_id"]: [menu["options"][0]["value"]]}
    await server.fill(server.aria, form, amount="7", **picks)
    assert "23/30" in server.text(sheet)
    await server.command(server.gm, "note", who="Aria", text="Cursed")
    assert "Cursed" in server.text(sheet)
    await server.press(server.gm, "Long", (await server.press(server.gm, "Rest", sheet)).response)
    assert "30/30" in server.text(sheet)
    await server.press(server.gm, "Start", sheet)
    assert "Round 1" in server.text()
    form = await server.press(server.aria, "Damage", sheet)
    assert form.modal is not None
    await server.command(server.gm, "hp", who="Aria", change="-1")
    assert "29/30" in server.text(sheet)


async def two_parties(server):
    home = server.channel
    await heroes(server)
    await enter_thread(server, home)
    await heroes(server, "Villains")
    await enter_thread(server, home)


async def test_someone_with_several_parties_is_asked_before_anything_is_written(server):
    await two_parties(server)
    question = (await server.command(server.gm, "start", system="cards")).response
    assert sql(server.database, "SELECT count(*) FROM channels") == [(2,)]
    await server.pick(server.gm, question, "Villains")
    assert [*await characters(server)] == ["Aria of Villains"]
    assert (await server.export())["system"] == "cards"


@pytest.mark.parametrize("other", ["Villains", None])
async def test_the_start_offers_another_party_or_a_new_one_in_one_tap(server, other):
    home = server.channel
    await heroes(server)
    server.channel = server.guild.create_text_channel("elsewhere")
    await heroes(server, "Villains")
    await enter_thread(server, home)
    [offer] = (await server.command(server.gm, "start", system="cards")).followups
    assert "Heroes" in server.text(offer)
    await server.command(server.gm, "add", names="Orc")
    await (server.pick(server.gm, offer, other) if other else server.press(server.gm, "New", offer))
    assert [*await characters(server)] == ["Aria of Villains"] * bool(other) + ["Orc"]
    assert (await server.export())["system"] == "cards"
    assert "another party" in server.told(await server.command(server.gm, "undo"))


async def test_only_the_partys_gm_or_a_manager_can_do_away_with_it(server):
    await heroes(server)
    await server.command(server.cass, "start")
    for refused in (
        server.command(server.cass, "forget"),
        party(server, server.cass, "delete"),
        party(server, server.cass, "rename", name="Mine"),
        party(server, server.cass, "use", name="Mine"),
    ):
        assert "Ask GM" in server.told(await refused)
    role = server.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    admin = server.member("Admin", roles=[role])
    assert "now called Legends" in server.told(await party(server, admin, "rename", name="Legends"))
    await server.press(server.gm, "Delete", (await party(server, server.gm, "delete")).response)
    assert sql(server.database, "SELECT count(*) FROM parties") == [(0,)]
    await server.command(server.cass, "end")
    await server.command(server.gm, "start")
    assert await characters(server) == {}


async def test_a_strangers_party_can_be_neither_listed_nor_guessed(server):
    await heroes(server)
    server.channel = server.guild.create_text_channel("elsewhere")

    async def suggested(member):
        found = await member.autocomplete(server.channel, "party use", "name", "")
        return [choice["name"] for choice in found]

    assert (await suggested(server.gm), await suggested(server.cass)) == (["Heroes"], [])
    assert "new party" in server.told(await party(server, server.cass, "use", name="heroes"))
    assert "Nobody yet" in server.text((await party(server, server.cass, "show")).response)


async def test_forgetting_a_channel_leaves_a_party_that_another_uses(server):
    await heroes(server)
    first, second = server.channel, server.guild.create_text_channel("elsewhere")
    server.channel = second
    await party(server, server.gm, "use", name=" HEROES ")
    for server.channel, left in ((first, 1), (second, 0)):
        await party(server, server.gm, "show")
        await server.press(
            server.gm, "Forget", (await server.command(server.gm, "forget")).response
        )
        assert sql(server.database, "SELECT count(*) FROM parties") == [(left,)]
        assert server.public == []


async def test_the_gm_keeps_the_notes_in_one_tap(server):
    await server.skirmish()
    await server.command(server.gm, "note", who="Aria", text="Torch", rounds=60)
    [offer] = (await server.command(server.gm, "end")).followups
    assert "Torch on Aria" in server.text()
    await server.press(server.gm, "Keep", offer)
    assert "Will not carry" not in server.text()
    await server.command(server.gm, "start")
    assert "Torch (60 rounds)" in server.text()


async def test_a_player_who_opens_a_fight_from_the_sheet_does_not_lock_the_gm_out(server):
    await heroes(server)
    await server.press(server.aria, "Start", (await party(server, server.aria, "show")).response)
    await server.command(server.gm, "add", names="Orc")
    assert "run by GM" in server.text()


async def test_forget_mine_takes_a_characters_last_line_off_the_sheet(server):
    await heroes(server)
    await party(server, server.borin, "join")
    await server.command(server.gm, "hp", who="Aria", change="-3")
    sheet = (await party(server, server.gm, "show")).response
    question = await server.command(server.aria, "forget", mine=True)
    await server.press(server.aria, "Erase", question.response)
    assert "Aria" not in server.text(sheet)
    assert server.told(await server.command(server.gm, "undo")) == "Undone: Borin joined."


async def test_a_damage_pool_can_make_a_fights_first_wound(server):
    await server.skirmish("interrupts", "Ghoul")
    for label, buttons in (("brawl", ["Again"]), ("damage", ["Again", "Damage"])):
        server.dice.load(8, 9)
        rolled = (await server.aria.slash(server.channel, "roll", dice=f"2 {label}")).response
        assert labels_of(server.components(rolled)) == buttons


async def a_newcomer_is_early(server):
    """Week 1 was in a thread, and Cass is the first to come to that of week 2."""
    home = server.channel
    await enter_thread(server, home)
    await heroes(server)
    await enter_thread(server, home)


async def test_a_newcomer_who_joins_before_the_gm_starts_is_one_more_in_the_party(server):
    await a_newcomer_is_early(server)
    await party(server, server.cass, "join", hp="12")
    sheet = (await party(server, server.cass, "show")).response
    assert "Aria" not in server.text(sheet)
    await server.command(server.gm, "start")
    assert await characters(server) == {"Aria of Heroes": (30, 30, "up"), "Cass": (12, 12, "up")}
    assert "Heroes" in server.text(sheet)
    assert sql(server.database, "SELECT count(*) FROM parties") == [(1,)]


async def test_a_gm_who_takes_over_a_newcomers_fight_is_offered_their_party(server):
    await a_newcomer_is_early(server)
    await server.pick(server.cass, (await server.command(server.cass, "join")).response, "Cards")
    [offer] = (await server.command(server.gm, "start")).followups
    await server.pick(server.gm, offer, "Heroes")
    assert [*await characters(server)] == ["Aria of Heroes", "Cass"]


async def test_a_step_on_the_hidden_is_undone_after_a_restart_and_their_roll_is_secret(server):
    await server.skirmish()
    await server.command(server.gm, "count", who="Aria", name="Ki", change="5/5")
    await server.command(server.gm, "edit", who="Aria", hidden=True)
    await server.command(server.gm, "count", who="Aria", name="Ki")
    await server.command(server.gm, "end")
    await server.command(server.gm, "count", who="Aria", name="Ki")
    assert (await server.gm.slash(server.channel, "roll", dice="d20", who="Aria")).ephemeral
    await server.restart()
    assert server.told(await server.command(server.gm, "undo")) == "Undone: Aria: Ki 3/5."
    await server.command(server.gm, "edit", who="Aria", hidden=False)
    assert "Ki 4/5" in server.text((await party(server, server.aria, "show")).response)


async def test_where_the_bot_cannot_reach_the_channel_sheets_are_kept_by_their_tokens(server):
    await server.aria.slash(server.channel, "party join", hp="20")
    for method in ("PATCH", "DELETE"):
        server.env.inject_error(method, "/channels/*", status=403, code=50001, times=99)
    first = (await server.aria.slash(server.channel, "party show")).response
    await server.command(server.aria, "hp", who="Aria", change="-3")
    assert "17/20" in server.text(first)
    await server.aria.slash(server.channel, "party show")
    assert len(server.public) == 1


async def test_a_dropped_gm_cannot_read_the_secrets_of_another_thread(server):
    await server.skirmish()
    await server.command(server.gm, "gm", user=server.dara)
    await enter_thread(server, first := server.channel)
    await server.command(server.gm, "start")
    await server.command(server.gm, "gm", user=server.dara)
    server.channel = first
    assert "Only the GM" in server.told(await server.command(server.dara, "export"))
    assert "Only the GM" in server.told(await server.press(server.dara, "GM"))


async def test_a_player_brings_their_character_to_a_guests_new_thread(server):
    parent = server.channel
    await enter_thread(server, parent)
    await server.command(server.gm, "start")
    await server.command(server.aria, "join", name="Wren", hp="9/12")
    await enter_thread(server, parent)
    await server.command(server.dara, "start")
    await server.press(server.aria, "Join")
    assert "Wren · 9/12 hp" in server.text()


async def test_a_player_who_starts_a_fight_from_the_sheet_does_not_become_its_gm(server):
    await server.aria.slash(server.channel, "party join")
    sheet = (await server.aria.slash(server.channel, "party show")).response
    await server.press(server.aria, "Start a fight", sheet)
    assert "no GM yet" in server.text()


async def test_a_party_can_be_renamed_to_put_its_capitals_right(server):
    await heroes(server, "night watch")
    renamed = await party(server, server.gm, "rename", name="Night Watch")
    assert "now called Night Watch" in server.told(renamed)
