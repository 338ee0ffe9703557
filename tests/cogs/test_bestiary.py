"""A stat block that a GM has confirmed, or uploaded, comes again by its name."""

import discord
import pytest

from bot.store import bestiary
from tests.cogs.test_prepared import names
from tests.cogs.test_preview import public_text, stored, untick_all

OWLBEAR = "Owlbear\nAC 13\nHP 59\nActions\nBeak. +7 to hit."
BOOK = "".join(f"## Imp {number}\n\n**AC** 12\n\n**HP** {number}\n\n" for number in range(1, 31))


async def paste(server, text):
    form = await server.command(server.gm, "add")
    return (await server.fill(server.gm, form, names=text)).response


async def upload(server, text, encoding="utf-8"):
    asked = await server.command(server.gm, "prep", file=("book.md", text.encode(encoding)))
    await server.press(server.gm, "Save", asked.response)
    return asked.response


async def add(server, typed, **options):
    return server.told(await server.command(server.gm, "add", names=typed, **options))


async def suggested(server, member, typed):
    found = await member.autocomplete(server.channel, "init add", "names", typed)
    return [choice["value"] for choice in found]


@pytest.fixture
async def table(server):
    await server.command(server.gm, "start", system="classic")
    preview = await paste(server, OWLBEAR.replace("Owlbear", "Owlbear x3 (hidden)"))
    assert "will remember Owlbear" in server.text(preview)
    await server.press(server.gm, "Add", preview)
    await server.command(server.gm, "undo")
    return server


async def test_a_name_brings_its_block_and_what_is_typed_beside_it_wins(table):
    receipt = await add(table, "Owlbear x2")
    assert "Owlbear ×2 · hp 59 · AC 13 · stat block kept" in receipt
    assert "From your bestiary: Owlbear." in receipt
    assert "Owlbear 1–2" in table.text()
    assert "bestiary" not in public_text(table)
    assert "owlbears ×2 · hp 20 · stat block kept · secret note: AC 9" in await add(
        table, "2 owlbears hp 20 AC 9"
    )
    assert "59" not in await add(table, '"Owlbear"')
    assert "59" not in await add(table, "Owlbear", player=table.aria)
    assert stored(table, "SELECT block FROM bestiary") == [
        (OWLBEAR.replace("Actions", "# Actions"),)
    ]


async def test_it_is_one_gms_for_one_game(table):
    assert await suggested(table, table.gm, "Rat, 2 owl") == ["Rat, 2 owl", "Rat, 2 Owlbear"]
    await table.command(table.gm, "gm", user=table.aria)
    assert await suggested(table, table.aria, "owl") == []
    assert "59" not in table.told(await table.command(table.aria, "add", names="Owlbear"))
    await table.command(table.gm, "end")
    await table.command(table.gm, "start", system="troika")
    assert await suggested(table, table.gm, "owl") == []
    assert "59" not in await add(table, "Owlbear")


async def test_the_old_block_may_stay_and_a_prepared_encounter_always_keeps_its_own(table):
    await table.command(table.gm, "prep", name="Den", names="Owlbear, Rat")
    for stays in (True, False):
        preview = await paste(table, OWLBEAR.replace("59", "80") + "\n\nRat\nAC 10\nHP 1")
        assert "replaces 1 stat block in your bestiary: Owlbear" in table.text(preview)
        if stays:
            await untick_all(table, preview, "Replace in my bestiary")
        await table.press(table.gm, "Add", preview)
        assert f"hp {59 if stays else 80}" in await add(table, "Owlbear")
    receipt = table.told(await table.command(table.gm, "add", encounter="Den"))
    assert "Owlbear · hp 59 · AC 13 · stat block kept; Rat." in receipt


async def test_a_file_fills_it_after_a_preview_that_counts_and_names_what_it_cannot_read(table):
    text = f"{BOOK}## {'Long ' * 9}\nAC 1\nHP 1\n\n## Bear, Black\nAC 6\nHP 18\n\n{OWLBEAR}!"
    asked = await table.command(table.gm, "prep", file=("book.md", text.encode()))
    assert "32 stat blocks for your bestiary" in table.told(asked)
    assert "could not read: Long Long" in table.told(asked)
    assert "**Imp 1** (hp 1), **Imp 2** (hp 2)" in table.told(asked)
    await table.press(table.gm, "Save only the new", asked.response)
    assert "Saved 31 stat blocks" in table.text(asked.response)
    assert "Bear, Black ×2 · hp 18" in await add(table, "Bear, Black x2")
    assert "18" not in await add(table, '"Bear, Black"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_spreadsheet_as_windows_saves_it(server, encoding):
    await upload(server, "Name;HP;AC;Init\r\nBär;19;11;+1\r\nFée;2;15;4\r\n", encoding)
    await server.command(server.gm, "start")
    assert "Bär · initiative +1 · hp 19 · AC 11" in await add(server, "Bär")


async def test_a_file_is_a_list_in_the_add_form_and_with_a_name(server):
    file = "den.txt", f"Rat x2\r\n\r\n{OWLBEAR}".encode("utf-16")
    saved = await server.command(server.gm, "prep", name="Den", file=file)
    await server.press(server.gm, "Save", saved.response)
    await server.command(server.gm, "start", encounter="Den")
    asked = await server.fill(server.gm, await server.command(server.gm, "add"), file=[file])
    await server.press(server.gm, "Add", asked.response)
    assert len(await names(server)) == 6


async def test_a_pdf_a_picture_or_a_large_file_is_refused_by_name_and_unread(server, monkeypatch):
    disguised = await server.command(server.gm, "prep", file=("map.txt", b"\x89PNG\r\n\0\0\0"))
    assert "has no text that I can read" in server.told(disguised)
    monkeypatch.delattr(discord.Attachment, "read")
    for name, size in (("book.pdf", 9), ("map.PNG", 9), ("srd.md", 2 * 2**20 + 1)):
        refused = await server.command(server.gm, "prep", file=(name, b"a" * size))
        assert name in server.told(refused).replace("\u200b", "")
    await server.command(server.gm, "start")
    form = await server.command(server.gm, "add")
    refused = await server.fill(server.gm, form, names="Orc", file=[("book.pdf", b"%PDF")])
    assert "has no text" in server.told(refused)
    assert "Orc" not in public_text(server)


async def test_they_are_listed_read_and_deleted_after_a_question(table):
    await upload(table, BOOK)
    listing = (await table.command(table.gm, "prep")).response
    await table.press(table.gm, "Bestiary: 31 monsters", listing)
    await table.press(table.gm, "Later", listing)
    await table.pick(table.gm, listing, "Imp 8", "Imp 9", menu="Delete…")
    await table.press(table.gm, "Delete", listing)
    assert "Deleted 2 monsters" in table.text(listing)

    assert "Beak" in table.told(await table.command(table.gm, "prep", monster="owlbear"))
    asked = await table.command(table.gm, "prep", monster="owlbear", delete=True)
    await table.press(table.gm, "Delete", asked.response)
    await table.pick(table.gm, asked.response, "Classic (28)", menu="Delete all")
    await table.press(table.gm, "Delete", asked.response)
    assert stored(table, "SELECT * FROM bestiary") == []


async def test_a_full_bestiary_says_so_and_the_monster_still_comes(table, monkeypatch):
    monkeypatch.setattr(bestiary, "MAX_MONSTERS", 1)
    assert "no room" in table.text(await upload(table, BOOK))
    pressed = await table.press(table.gm, "Add", await paste(table, "Rat\nAC 10\nHP 1"))
    assert "were not remembered" in pressed.followups[-1].content
    assert await names(table) == ["Rat"]


async def test_forget_mine_erases_it(table):
    question = await table.command(table.gm, "forget", mine=True)
    await table.press(table.gm, "Erase", question.response)
    assert stored(table, "SELECT * FROM bestiary") == []


async def test_an_uploaded_or_prepared_block_brings_its_attacks(table):
    await upload(table, OWLBEAR.replace("+7", "Melee Attack Roll: +7") + " Hit: 9 fire damage.")
    assert "AC 13 · 1 attack" in await add(table, "Owlbear x2")
    await table.command(table.gm, "prep", name="Den", names="Owlbear")
    assert "AC 13 · 1 attack" in table.told(await table.command(table.gm, "add", encounter="Den"))


@pytest.mark.parametrize(
    ("name", "several"),
    [("Dire Wolf", "dire wolves"), ("Harpy", "Harpies"), ("Lizardman", "lizardmen")],
)
async def test_a_plural_finds_its_monster(table, name, several):
    await upload(table, f"{name}\nAC 13\nHP 11")
    assert "hp 11" in await add(table, f"2 {several}")
