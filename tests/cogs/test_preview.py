"""A list in doubt is shown to the GM first, and a stat block is there to look up afterwards."""

import sqlite3
from contextlib import closing

from tests.cogs.test_prepared import box, names
from tests.engine.lists.test_blocks import FIFTH
from tests.kit.components import MENU, TEXT_BOX, of_type


def public_text(server):
    return " ".join(server.text(message) for message in server.public)


def stored(server, statement):
    with closing(sqlite3.connect(server.database)) as db, db:
        return db.execute(statement).fetchall()


def boxes(form):
    return {
        one["custom_id"]: one.get("value") for one in of_type(form.modal["components"], TEXT_BOX)
    }


async def untick_all(server, preview, title):
    [menu] = [m for m in of_type(server.components(preview), MENU) if m["placeholder"] == title]
    await server.gm.select(preview, [], custom_id=menu["custom_id"])


async def test_the_three_menus_correct_it_also_after_a_restart(server):
    await server.command(server.gm, "start")
    form = await server.command(server.gm, "add")
    typed = "**Bugbear**\nThree Fingers hp 9, flees at half\nOrc\nSpy (hidden)"
    preview = (await server.fill(server.gm, form, names=typed)).response
    assert "**Fingers ×3** · hp 9 · secret note: flees at half" in server.text(preview)
    assert "private notes: Bugbear" in server.text(preview)
    await server.pick(server.gm, preview, "Three Fingers", menu="Just a name")
    await server.pick(server.gm, preview, "Bugbear", "Three Fingers", "Spy", menu="Who comes")
    await untick_all(server, preview, "Who is hidden")
    await server.pick(server.gm, preview, "Bugbear", menu="Who is hidden")
    assert "Fingers" not in public_text(server)

    await server.restart()
    await server.press(server.gm, "Add", preview)
    assert await names(server) == ["Three Fingers", "Spy", "Bugbear"]
    assert not any(secret in public_text(server) for secret in ("flees", "Bugbear", "Orc"))


async def test_what_names_nobody_is_in_the_panel_alone_and_is_undone_with_its_step(server):
    await server.command(server.gm, "start")
    await server.command(server.aria, "join")
    form = await server.command(server.gm, "add")
    typed = "Imp (hidden)\n**Tactics**\n- Focus the Wizard @everyone"
    await server.press(server.gm, "Add", (await server.fill(server.gm, form, names=typed)).response)
    await server.command(server.aria, "undo")
    panel = (await server.press(server.gm, "GM")).response
    assert "Focus the Wizard" in server.text(panel)
    await server.press(server.gm, "My notes", panel)
    assert "### Tactics\nFocus the Wizard @\u200beveryone" in server.text(panel)
    assert "Wizard" not in public_text(server)

    await server.command(server.gm, "undo")
    assert "Wizard" not in server.told(await server.press(server.gm, "GM"))


async def test_edit_opens_the_list_as_read_and_keeps_the_commands_options(server):
    await server.command(server.gm, "start")
    preview = (await server.command(server.gm, "add", names="Orc — 2", hidden=True)).response
    assert "Hidden: Orc" in server.text(preview)
    form = await server.press(server.gm, "Edit", preview)
    assert boxes(form) == {"names": "Orc x2 (hidden)", "notes": None}
    await server.fill(server.gm, form, names="Orc x3")
    assert "Added Orc 1–3, hidden" in server.text(preview)


async def test_a_block_follows_its_name_through_edit_and_is_said_to_come_loose(server):
    await server.command(server.gm, "start", system="classic")
    form = await server.command(server.gm, "add")
    preview = (await server.fill(server.gm, form, names=f"It rains here.\n{FIFTH}")).response
    form = await server.press(server.gm, "Edit", preview)
    assert boxes(form) == {"names": "Bog Wyrm hp 152", "notes": "It rains here."}
    await server.fill(server.gm, form, names="Bog Wyrm x2 hp 90", notes="")
    assert "**Bog Wyrm ×2** · initiative +2 · hp 90 · legendary 3" in server.text(preview)
    assert "rains" not in server.text(preview)

    await server.fill(server.gm, await server.press(server.gm, "Edit", preview), names="Fen Wyrm")
    assert "came loose, as no line has their name now: Bog Wyrm" in server.text(preview)
    await server.pick(server.gm, preview, "Bog Wyrm ×2", menu="Who comes")
    await server.press(server.gm, "Add", preview)
    assert await names(server) == ["Bog Wyrm 1", "Bog Wyrm 2"]


async def test_a_long_preview_is_paged_and_a_refusal_brings_it_back(server):
    await server.command(server.gm, "start")
    listed = ", ".join(f"Area {number} Alien x4" for number in range(1, 28))
    preview = (await server.command(server.gm, "add", names=listed)).response
    await server.press(server.gm, "Later", preview)
    await server.press(server.gm, "Add", preview)
    assert "Page 2 of 2" in server.text(preview)
    assert "holds 100" in server.text(preview)
    await untick_all(server, preview, "Who comes")
    await server.press(server.gm, "Add", preview)
    assert len(await names(server)) == 100


async def test_a_prepared_encounter_stores_what_was_confirmed(server):
    form = await server.command(server.gm, "prep", name="Den")
    typed = f"Three Fingers\nThey sleep at noon.\n**Hidden**\n{FIFTH}"
    preview = (await server.fill(server.gm, form, names=typed)).response
    await server.pick(server.gm, preview, "Three Fingers", menu="Just a name")
    await server.press(server.gm, "Save", preview)
    lines = '"Three Fingers"\nBog Wyrm hp 152 (hidden)'
    assert stored(server, "SELECT text FROM prepared") == [(lines,)]
    form = await server.command(server.gm, "prep", name="Den")
    assert boxes(form) == {"names": lines, "notes": "They sleep at noon."}
    preview = (await server.fill(server.gm, form, **boxes(form))).response
    await server.press(server.gm, "Save", preview)

    await server.command(server.gm, "start", encounter="Den")
    assert await names(server) == ["Three Fingers", "Bog Wyrm"]
    panel = (await server.press(server.gm, "GM")).response
    assert "They sleep at noon" in server.text(panel)
    await server.pick(server.gm, panel, "Bog Wyrm", menu="Stat block")
    assert "Wallow" in server.text(panel)


async def test_an_older_encounter_keeps_its_text_and_is_previewed_once(server):
    await server.command(server.gm, "prep", name="Den", names="Orc")
    text = "Orc x2\n**Hidden Enemies**\nBugbear\nLoot: a key"
    stored(server, f"UPDATE prepared SET text = '{text}', attached = NULL")
    assert box(await server.command(server.gm, "prep", name="Den")) == text
    asked = await server.command(server.gm, "start", encounter="Den", system="classic")
    assert "An earlier version saved this" in server.told(asked)
    assert (server.public, stored(server, "SELECT text FROM prepared")) == ([], [(text,)])

    await server.press(server.gm, "Save and use", asked.response)
    assert "Orc" in server.text()
    assert "Bugbear" not in public_text(server)
    assert "a key" in server.told(await server.press(server.gm, "GM"))
    await server.command(server.gm, "add", encounter="Den")
    assert len(await names(server)) == 6


async def test_a_stat_block_is_two_taps_from_the_board_and_stored_apart(server):
    await server.command(server.gm, "start", system="classic")
    await server.command(server.aria, "join", hp="10")
    panel = (await server.press(server.gm, "GM")).response
    await server.fill(server.gm, await server.press(server.gm, "Add", panel), names=FIFTH)
    await server.press(server.gm, "Add", panel)
    await server.command(server.gm, "remove", who="Bog")
    await server.command(server.gm, "undo")

    panel = (await server.press(server.gm, "GM")).response
    await server.pick(server.gm, panel, "Bog Wyrm", menu="Stat block")
    assert "### Actions\n**Bite.** Melee" in server.text(panel)
    assert "AC 17" in str((await server.press(server.gm, "Damage")).modal)
    assert "AC 17" not in str((await server.press(server.aria, "Damage")).modal)
    assert "Wallow" not in public_text(server)
    assert "Wallow" not in str(stored(server, "SELECT encounter FROM channels"))

    await server.command(server.gm, "undo")
    assert stored(server, "SELECT * FROM texts") == []


async def test_a_table_reads_its_own_language_and_keeps_what_it_prepared_secret(server):
    await server.command(server.gm, "start", system="classic")
    await server.command(server.gm, "rules", rule="language", value="de")
    await server.command(server.gm, "prep", name="Hort", names="2 Orks und ein Späher (versteckt)")
    await server.command(server.gm, "add", encounter="Hort")
    assert "Orks" in server.text()

    await server.command(server.gm, "rules", rule="language", value="en")
    assert "Späher 2, hidden" in server.told(
        await server.command(server.gm, "add", encounter="Hort")
    )
    assert "Späher" not in public_text(server)


async def test_what_was_previewed_is_what_is_added_though_the_language_has_changed(server):
    await server.command(server.gm, "start", system="classic")
    await server.command(server.gm, "rules", rule="language", value="de")
    asked = await server.command(server.gm, "add", names="Späher (versteckt), Drei Finger")
    await server.pick(server.gm, asked.response, "Drei Finger", menu="Nur")
    await server.command(server.gm, "rules", rule="language", value="en")

    await server.press(server.gm, "Hinzufügen", asked.response)
    assert "Späher" not in public_text(server)
    assert await names(server) == ["Drei Finger", "Späher"]


async def test_it_names_who_else_could_come_and_offers_just_a_name_only_for_those_who_do(server):
    await server.command(server.gm, "start")
    form = await server.command(server.gm, "add")
    typed = "It is dusk.\nOrc x2\nDoppelganger posing as the miller"
    preview = (await server.fill(server.gm, form, names=typed)).response
    assert "Not ticked under “Who comes”: Doppelganger." in server.text(preview)
    assert "notes: It is dusk. Doppelganger posing" in server.text(preview)
    assert "Just a name" not in server.text(preview)
