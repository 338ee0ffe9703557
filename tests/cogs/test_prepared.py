"""From the GM's notes to the first turn."""

import json
import sqlite3
from contextlib import closing

from tests.kit.components import TEXT_BOX, of_type


def box(result):
    return of_type(result.modal["components"], TEXT_BOX)[0].get("value")


async def names(server):
    return [c["name"] for c in (await server.export())["combatants"]]


async def test_the_reference_fight_takes_one_command_and_thirty_inputs(server):
    await server.command(server.gm, "prep", name="Ambush", names="Goblin x6")
    await server.skirmish()
    await server.command(server.gm, "end")
    await server.command(server.gm, "rules", rule="rolls", value="auto")
    server.commands = server.inputs = 0

    server.dice.load(6, 1, 2, 5, 4, 3)
    await server.command(server.gm, "start", encounter="ambush")
    for _ in range(3):
        waiting = [*server.players]
        while waiting:
            await server.press(
                waiting.pop() if "Players to act" in server.text() else server.gm, "Done"
            )
        await server.press(server.gm, "Finish side")
    await server.press(server.gm, "End fight", (await server.press(server.gm, "GM")).response)

    assert "3 rounds." in server.text()
    assert len(await server.turns()) == 30
    assert server.commands == 1
    assert server.inputs <= 30


async def test_one_is_written_changed_listed_and_deleted_in_private(server):
    form = await server.command(server.gm, "prep", name="Crypt")
    saved = await server.fill(server.gm, form, names="- 2d4 Ghoul hp 22\r\n- Wight (hidden)")
    await server.press(server.gm, "Save", saved.response)
    assert "Saved: Crypt\n- Ghoul ×2d4 · hp 22" in server.text(saved.response)
    assert "Wight" in box(await server.command(server.gm, "prep", name="CRYPT"))
    assert "Crypt" in server.told(await server.command(server.gm, "prep"))
    assert "Wight" in server.told(
        await server.command(server.gm, "prep", name="crypt", delete=True)
    )
    assert "no encounters" in server.told(await server.command(server.gm, "prep"))
    assert server.public == []


async def test_a_refused_list_saves_nothing_and_comes_back(server):
    form = await server.command(server.gm, "prep", name="Crypt")
    refused = await server.fill(server.gm, form, names="Ghoul x2\nOrc x500")
    assert "Orc x500" in server.told(refused)
    assert "no encounters" in server.told(await server.command(server.gm, "prep"))
    again = await server.press(server.gm, "Try again", refused.response)
    assert box(again) == "Ghoul x2\nOrc x500"
    await server.fill(server.gm, again, names="Ghoul x2")
    assert "Saved" in server.text(refused.response)


async def test_nobody_else_can_list_or_use_one(server):
    await server.command(server.gm, "prep", name="Crypt", names="Ghoul")
    refusal = server.told(await server.command(server.aria, "start", encounter="Crypt"))
    assert "You have no encounter called" in refusal
    for member, offered in ((server.gm, ["Crypt"]), (server.aria, [])):
        found = await member.autocomplete(server.channel, "init start", "encounter", "")
        assert [choice["value"] for choice in found] == offered


async def test_its_name_and_secrets_reach_no_public_message(server):
    await server.command(server.gm, "prep", name="Betrayal", names="Guard hp 11, Traitor (hidden)")
    assert "Traitor" in server.told(await server.command(server.gm, "start", encounter="Betrayal"))
    assert server.board.interaction_metadata is None
    seen = json.dumps([server.text(message) for message in server.public])
    assert "Guard" in seen
    assert not any(secret in seen for secret in ("Betrayal", "Traitor", "11/11"))


async def test_reinforcements_roll_their_dice_at_each_use(server):
    await server.command(server.gm, "prep", name="Patrol", names="1d4 Orc")
    await server.command(server.gm, "start")
    server.dice.load(2, 3)
    await server.command(server.gm, "add", encounter="Patrol")
    panel = (await server.press(server.gm, "GM")).response
    await server.fill(server.gm, await server.press(server.gm, "Add", panel), encounter=["Patrol"])
    assert await names(server) == [f"Orc {number}" for number in range(1, 6)]


async def test_add_with_no_list_takes_pasted_rows(server):
    await server.command(server.gm, "start")
    form = await server.command(server.gm, "add", side="Raiders")
    added = await server.fill(server.gm, form, names="Name\tQty\tHP\n\nOrc\t2\t15\n")
    await server.press(server.gm, "Add", added.response)
    assert "Orc ×2 · hp 15 · side Raiders" in server.text(added.response)


async def test_forget_mine_reaches_those_who_left_sat_out_or_are_grouped(server):
    await server.skirmish()
    await server.command(server.gm, "end")
    await server.command(server.gm, "start", party=False)
    await server.command(server.gm, "add", names="Hawk x3", group=True, player=server.aria)
    await server.command(server.gm, "remove", who="Hawk 1-2")
    await server.command(server.aria, "prep", name="Mine", names="Orc")
    question = await server.command(server.aria, "forget", mine=True)
    await server.press(server.aria, "Erase", question.response)
    with closing(sqlite3.connect(server.database)) as db:
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        stored = str([db.execute(f"SELECT * FROM {table}").fetchall() for table in tables])
    assert str(server.borin.id) in stored
    assert str(server.aria.id) not in stored


async def test_saving_over_an_encounter_asks_first(server):
    async def saved():
        return await server.env.bot.store.prepared.get(server.guild.id, server.gm.id, "big")

    await server.command(server.gm, "prep", name="Big", names="Dragon, Imp")
    asked = await server.command(server.gm, "prep", name="big", names="Rat")
    assert "called “Big”: “Dragon; Imp”. Replace it?" in server.told(asked)
    assert (await saved()).text == "Dragon\nImp"
    await server.press(server.gm, "Replace it", asked.response)
    assert (await saved()).text == "Rat"


async def test_a_form_asks_before_it_replaces_what_was_saved_while_it_was_open(server):
    form = await server.command(server.gm, "prep", name="New")
    await server.command(server.gm, "prep", name="new", names="Lich")
    asked = await server.fill(server.gm, form, names="Rat")
    assert "“Lich”. Replace it?" in server.told(asked)
    await server.press(server.gm, "Replace it", asked.response)
    saved = await server.env.bot.store.prepared.get(server.guild.id, server.gm.id, "new")
    assert saved.text == "Rat"
