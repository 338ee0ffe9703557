"""`/roll` and its buttons, and what reaches the GM in private."""

import re

import pytest

from tests.kit.components import MENU, TEXT_BOX, labels_of, of_type


async def roll(server, member, dice, *faces, **options):
    server.dice.load(*faces)
    return await member.slash(server.channel, "roll", dice=dice, **options)


async def test_with_no_fight_and_again_after_a_restart(server):
    rolled = (await roll(server, server.aria, "4d6kh3 # **Strength**", 6, 1, 3, 4)).response
    assert server.text(rolled) == "🎲 Aria · \\*\\*Strength\\*\\*\n4d6kh3 (6, ~~1~~, 3, 4) = **13**"
    assert labels_of(server.components(rolled)) == ["Again"]
    await server.restart()
    server.dice.load(2, 2, 2, 2)
    again = await server.press(server.borin, "Again", rolled)
    assert not again.ephemeral
    assert server.text(again.response).startswith("🎲 Borin")

    longest = (await roll(server, server.aria, "20#" + "d1000+" * 30 + "1")).response
    assert server.text(longest).count("**") == 40
    assert not (await server.press(server.aria, "Again", longest)).ephemeral


async def test_a_roll_feeds_damage_outlasts_undo_and_is_never_taken_for_the_board(server):
    await server.skirmish(monsters="Ogre hp 30")
    board = server.board
    rolled = (await roll(server, server.aria, "2d6+3", 4, 5)).response
    form = await server.press(server.aria, "Damage", rolled)
    assert of_type(form.modal["components"], TEXT_BOX)[0]["value"] == "12"
    await server.fill(server.aria, form, **{"whom-0": ["5"], "amount": "12"})
    assert "12 damage to Ogre" in server.text(board)
    assert (await roll(server, server.gm, "d20 ambush", 19, secret=True)).ephemeral
    await roll(server, server.borin, "d4", 1)
    await server.command(server.gm, "undo")
    await server.command(server.gm, "undo")
    await server.command(server.gm, "show")
    assert "**12**" in server.text(rolled)

    for reader, secret in ((server.aria, []), (server.gm, ["19."])):
        log = server.told(await server.command(reader, "log"))
        assert [line.split()[-1] for line in log.splitlines() if " = " in line] == [
            "12.",
            *secret,
            "1.",
        ]
        assert "damage" not in log


async def test_the_gm_hears_of_morale_at_once_or_with_their_next_step(server):
    def heard(member):
        return [m.content for m in server.channel.history(viewer=member) if "Morale" in m.content]

    await server.skirmish(monsters="Orc x4 hp 1")
    await server.command(server.gm, "rules", rule="morale", value="on")
    await server.command(server.aria, "hp", who="Orc 1", change="-1")
    assert len(heard(server.gm)) == 1
    await server.env.advance_time(16 * 60)
    await server.command(server.aria, "hp", who="Orc 2", change="-1")
    assert len(heard(server.gm)) == 1
    await server.command(server.gm, "next")
    assert "2 of 4" in heard(server.gm)[1]
    assert heard(server.aria) == []


async def test_between_fights_a_roll_names_the_character_and_can_hurt_the_party(server):
    await server.command(server.gm, "start", system="declare")
    await server.command(server.aria, "join", name="Lena", bonus="5")
    await server.command(server.gm, "end")
    await server.command(server.aria, "hp", who="Lena", change="-2 bashing")
    rolled = (await roll(server, server.aria, "3", 7, 8)).response
    assert server.text(rolled).startswith("🎲 Lena\n(7, 8) = **2 successes**")
    assert "Innkeeper" in server.text(
        (await roll(server, server.gm, "d6", who="Innkeeper")).response
    )
    form = await server.press(server.gm, "Damage", rolled)
    [whom, *_] = of_type(form.modal["components"], MENU)[0]["options"]
    await server.fill(server.gm, form, **{"whom-0": [whom["value"]], "amount": "2"})
    assert "XX// wounded -2" in server.text(
        (await server.gm.slash(server.channel, "party show")).response
    )


async def test_the_log_is_turned_a_page_at_a_time_and_loses_no_line(server):
    def numbers(message):
        return [int(one) for one in re.findall(r"“try (\d+)", server.text(message))]

    await server.command(server.gm, "start")
    for number in range(45):
        await roll(server, server.aria, f"d6 # try {number} {'x' * 150}")
    page = (await server.command(server.aria, "log")).response
    seen = numbers(page)
    while "Earlier" in labels_of(server.components(page)):
        await server.press(server.aria, "Earlier", page)
        seen = numbers(page) + seen
    assert seen == [*range(45)]
    last_shown = numbers(page)[-1]
    await server.press(server.aria, "Later", page)
    assert numbers(page)[0] == last_shown + 1


@pytest.mark.parametrize(
    ("system", "dice", "buttons"),
    [
        ("classic", "1d8+3 healing", ["Heal"]),
        ("classic", "d20+5", []),
        ("classic", "d20+d4+5 adv", []),
        ("classic", "d20 falling damage", ["Damage"]),
        ("interrupts", "60 soak", []),
        ("interrupts", "60 dodge", []),
    ],
)
async def test_a_roll_has_the_button_that_it_is_for(server, system, dice, buttons):
    await server.skirmish(system, "Ogre hp 30")
    rolled = (await roll(server, server.aria, dice)).response
    assert labels_of(server.components(rolled)) == ["Again", *buttons]


async def use(server, verb, rolled, *whom):
    form = await server.press(server.gm, verb, rolled)
    amount = of_type(form.modal["components"], TEXT_BOX)[0]["value"]
    return await server.fill(server.gm, form, **{"whom-0": [*whom], "amount": amount})


async def test_a_roll_heals_or_bruises_as_its_label_says(server):
    await server.skirmish("interrupts", "Ghoul")
    rolled = (await roll(server, server.gm, "2 bashing damage", 7, 8)).response
    await use(server, "Damage", rolled, "1")
    assert "Aria · // hurt" in server.text()
    await use(server, "Heal", (await roll(server, server.gm, "d4 healing", 1)).response, "1")
    assert "Aria · / bruised" in server.text()


async def test_a_bare_number_in_the_heal_form_heals(server):
    await server.skirmish(monsters="Ogre hp 30")
    await server.command(server.gm, "hp", who="Ogre", change="-20")
    form = await server.press(
        server.gm, "Heal", (await roll(server, server.gm, "d4 heal")).response
    )
    await server.fill(server.gm, form, **{"whom-0": ["5"], "amount": "8"})
    assert (await server.export())["combatants"][4]["hp"] == 18


@pytest.mark.parametrize(
    ("dice", "amount"),
    [
        ("1d8+3 slashing + 2d6 fire", "5 slashing + 4 fire"),
        ("1d8+3 slashing + 1d6 fire + 1d6 sneak attack", "7 slashing + 2 fire"),
        ("1d8+3 slashing + 2d6", "9 slashing"),
        ("1d8-3 slashing + 2d6 fire", "4 fire"),
        ("1d8 slashing + 1d6 fire adv", "2 slashing + 2 fire"),
        ("3d6 necrotic, no healing", "6 necrotic"),
        ("3d6 bash damage", "6 bashing"),
    ],
)
async def test_a_rolls_damage_keeps_its_kinds(server, dice, amount):
    await server.skirmish(monsters="Ogre hp 30")
    rolled = (await roll(server, server.gm, dice, 2, 2, 2)).response
    form = await server.press(server.gm, "Damage", rolled)
    assert of_type(form.modal["components"], TEXT_BOX)[0]["value"] == amount


async def test_a_question_does_not_replace_a_secret_roll(server, caplog):
    await server.skirmish(monsters="Ogre hp 30")
    rolled = (await roll(server, server.gm, "d6", 4, secret=True)).response
    await use(server, "Damage", rolled, "5")
    asked = await use(server, "Damage", rolled, "5")
    await server.press(server.gm, "Use it again", asked.response)
    assert "**4**" in server.text(rolled)
    assert not [record for record in caplog.records if record.levelname == "WARNING"]
    assert "Use it again" not in labels_of(server.components(asked.response))
    assert (await server.export())["combatants"][4]["hp"] == 22


async def test_a_roll_shows_on_whom_it_was_used_and_asks_before_a_second_time(server):
    await server.skirmish(monsters="Ogre hp 30, Imp hp 30")
    rolled = (await roll(server, server.aria, "d6", 4)).response
    await use(server, "Damage", rolled, "5")
    assert server.text(rolled).endswith("Used on Ogre.")
    asked = await use(server, "Damage", rolled, "5", "6")
    assert "already been used on Ogre" in server.told(asked)
    await server.press(server.gm, "Use it again", asked.response)
    assert server.text(rolled).endswith("Used on Ogre and Imp.")
    assert [one["hp"] for one in (await server.export())["combatants"][4:]] == [22, 26]
