"""Stats and attacks as people see them in Discord."""

import pytest

from tests.kit.components import labels_of


@pytest.fixture
async def table(server):
    await server.skirmish("classic", "Goblin x2 hp 20 AC 15")
    stats = "hp 24 AC 16; saves Dex +2; Longsword: +7, 1d8+4 slashing; Stealth: roll d20+5"
    await server.aria.slash(server.channel, "character", stats=stats)
    flask = "Flask: save Dex 12 half, 2d6 fire"
    await server.gm.slash(server.channel, "character", who="Goblin", stats=flask)
    await server.command(server.gm, "roll", who="Aria", result=25)
    await server.command(server.gm, "next")
    return server


async def attack(table, member, *faces, **options):
    table.dice.load(*faces)
    result = await member.slash(table.channel, "attack", **options)
    assert not result.ephemeral, table.told(result)
    return result.response


async def test_an_attack_posts_one_lasting_message_that_an_undo_strikes_out(table):
    post = await attack(table, table.aria, 12, 5, name="long", target="Goblin 2")
    assert table.text(post).startswith("⚔️ Aria's Longsword: 19 hits Goblin 2. 9 slashing. Hurt.")
    assert labels_of(table.components(post)) == ["Again", "Change…"]
    assert "19 hits" in table.text() and len(table.boards) == 1
    await table.press(table.gm, "Undo")
    await table.env.settle()
    assert table.text(post) == "-# ~~Aria's Longsword~~ · Undone"


async def test_save_and_change_redraw_the_message_even_after_a_restart(table):
    post = await attack(table, table.gm, 4, 4, name="Flask", target="Aria", who="Goblin 1")
    await table.restart()
    table.dice.load(2)
    await table.press(table.aria, "Save", post)
    assert "Aria fails with 4. 8 fire. 16/24 hp." in table.text(post)
    form = await table.press(table.aria, "Change", post)
    await table.fill(table.aria, form, blow=["0"], result=["saved"])
    assert "4 fire. 20/24 hp." in table.text(post) and "20/24 hp" in table.text()


async def test_again_under_the_message_posts_another(table):
    post = await attack(table, table.aria, 2, name="Longsword", target="Goblin 2")
    assert "not your character" in table.told(await table.press(table.borin, "Again", post))
    table.dice.load(3)
    assert "10 misses" in table.text((await table.press(table.aria, "Again", post)).response)
    assert "cannot be repeated" in table.told(await table.press(table.aria, "Again", post))


async def test_more_and_the_sheet_open_the_form(table):
    assert len(table.buttons) <= 8
    assert "Longsword: +7" in str((await table.press(table.aria, "Character")).modal)
    await table.command(table.gm, "end")
    sheet = (await table.gm.slash(table.channel, "party show")).response
    form = await table.press(table.aria, "Character", sheet)
    await table.fill(table.aria, form, stats="hp 30", **{"character-name": "Ari"})
    assert "Ari · 30/30 hp" in table.text(sheet)


async def test_a_refused_form_comes_back_and_still_counts_only_what_was_edited(table):
    await table.aria.slash(table.channel, "character", stats="Ki 4/4")
    form = await table.aria.slash(table.channel, "character")
    await table.command(table.aria, "count", who="Aria", name="Ki")
    refused = await table.fill(table.aria, form, stats="hp 24\nKi 4/4\nAxe +7")
    form = await table.press(table.aria, "Try again", refused.response)
    await table.fill(table.aria, form, stats="hp 24\nKi 4/4\nAxe: +7, 1d8")
    assert "Ki 3/4" in table.text()


async def test_roll_takes_and_suggests_named_and_recent_rolls(table):
    await table.aria.slash(table.channel, "roll", dice="2d6 luck")
    table.dice.load(10)
    rolled = await table.aria.slash(table.channel, "roll", dice="stealth")
    assert "Aria · Stealth" in table.text(rolled.response) and "**15**" in table.text(
        rolled.response
    )

    async def suggested(member):
        return [c["value"] for c in await member.autocomplete(table.channel, "roll", "dice", "")]

    assert await suggested(table.aria) == ["Stealth", "stealth", "2d6 luck"]
    assert await suggested(table.borin) == []
    asked = await table.command(table.aria, "forget", mine=True)
    await table.press(table.aria, "Erase", asked.response)
    assert await suggested(table.aria) == []


async def test_a_table_with_no_attacks_sees_no_trace_of_them(server):
    await server.skirmish("classic", "Goblin x2 hp 20 AC 15")
    await server.command(server.gm, "next")
    assert not {"Attack", "Character", "More"} & {*server.buttons}
