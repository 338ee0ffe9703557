"""Whole fights, through real commands and buttons."""

import pytest

from bot.engine.systems import PRESETS
from tests.kit.components import labels_of
from tests.kit.systems import EVERYONE_ACTS


@pytest.mark.parametrize(("rolls", "inputs"), [((6, 1), 38), ((1, 6), 41)])
async def test_the_reference_fight_takes_two_commands_and_one_press_a_turn(server, rolls, inputs):
    await server.command(server.gm, "start")
    await server.command(server.gm, "add", names="Goblin x6")
    for player in server.players:
        await server.press(player, "Join")
    for number in (1, 2, 3):
        server.dice.load(*rolls)
        await server.press(server.aria, "Roll")
        await server.press(server.gm, "Roll")
        waiting = list(server.players)
        while f"## Round {number}" in server.text():
            if "Players to act" in server.text():
                await server.press(waiting.pop(), "Done")
            else:
                await server.press(server.gm, "Done" if waiting else "Finish side")
    panel = await server.press(server.gm, "GM")
    await server.press(server.gm, "End fight", panel.response)

    assert (server.commands, server.inputs) == (2, inputs)
    assert "3 rounds." in server.text()
    assert len(await server.turns()) == 30
    assert server.buttons == ["Next fight"]
    assert len(server.public) == 1


async def test_roll_is_the_front_door(server):
    offer = await server.command(server.aria, "roll", result=5)
    assert "No fight is on" in server.told(offer)
    await server.pick(server.aria, offer.response, "Alternating sides")
    assert "no GM yet" in server.text()
    assert "**Players**  🎲 5" in server.text()
    assert "Only the GM" in server.told(await server.command(server.aria, "end"))

    await server.command(server.gm, "add", names="Goblin")
    await server.command(server.gm, "roll", result=2)
    assert (await server.export())["side_up"] == "Players"


async def test_two_people_choosing_a_system_share_one_fight(server):
    offers = [await server.command(player, "join") for player in server.players[:2]]
    for player, offer in zip(server.players, offers, strict=False):
        await server.pick(player, offer.response, "Cards")
    await server.press(server.gm, "GM")
    assert [c["name"] for c in (await server.export())["combatants"]] == ["Aria", "Borin"]
    assert len(server.boards) == 1


@pytest.mark.parametrize("command", ["next", "show", "undo", "log", "export", "end"])
async def test_any_command_with_no_fight_offers_the_systems(server, command):
    offer = await server.command(server.aria, command)
    await server.pick(server.aria, offer.response, "Classic")
    assert "Waiting for combatants" in server.text()


@pytest.mark.parametrize("system", PRESETS)
async def test_every_system_is_played_by_buttons_across_a_week_and_a_restart(server, system):
    await server.command(server.gm, "start", system=system)
    await server.command(server.gm, "add", names="Imp, Orc")
    await server.command(server.aria, "join", bonus="5")
    for _ in range(3):
        await server.play_on()
    await server.env.advance_time(7 * 24 * 3600)
    await server.restart()
    while "## Round 1" in server.text():
        await server.play_on()
    if system in EVERYONE_ACTS:
        assert sorted(await server.turns()) == ["Aria", "Imp", "Orc"]
    else:
        assert await server.turns()


async def test_marcus_and_the_vampire(server):
    marcus, storyteller = server.member("Marcus"), server.gm
    await server.command(storyteller, "start", system="interrupts")
    await server.command(storyteller, "add", names="Vampire +8")
    server.dice.load(6, 7)
    await server.fill(marcus, await server.press(marcus, "Roll"), **{"rating-1": "2+3"})
    await server.press(storyteller, "Roll")
    await server.fill(marcus, await server.press(marcus, "Declare"), action="draw blades")
    assert "**May cut in**\n⚡ `15` Vampire" in server.text()

    await server.press(storyteller, "Interrupt")
    assert "**Waiting to resume**\n⏸️ `11` Marcus · 6+5\n↳ “draw blades”" in server.text()
    await server.press(storyteller, "Done")
    form = await server.press(marcus, "Change action")
    await server.restart()
    server.dice.load(6, 2, 3)
    await server.fill(marcus, form, action="knee his face", willpower="3")
    assert "6 2 3 against 6, a success" in server.text()
    assert "↳ “knee his face”" in server.text()

    await server.press(marcus, "Done")
    assert await server.turns() == ["Vampire", "Marcus"]
    assert "## Round 2" in server.text()


async def test_a_typed_command_waits_on_its_form(server):
    offer = await server.command(server.aria, "roll", who="Ilse")
    form = await server.pick(server.aria, offer.response, "World of Darkness: declare")
    assert "Waiting for combatants" in server.text()
    await server.fill(server.aria, form, **{"rating-1": "7"})
    assert "Ilse rolled" in server.text()


async def test_a_typed_action_waits_on_the_choice_of_character(server):
    await server.skirmish("interrupts", "Wolf x2 +50")
    await server.command(server.gm, "next")
    choice = await server.command(server.gm, "interrupt", action="pounce")
    await server.pick(server.gm, choice.response, "Wolf 2")
    assert "**Wolf 2**" in server.text()
    assert "↳ “pounce”" in server.text()


async def test_a_player_with_two_characters_is_asked_which(server):
    await server.skirmish()
    await server.command(server.aria, "join", name="Hawk")
    choice = await server.press(server.aria, "Done")
    assert server.told(choice) == "Who went?"
    await server.pick(server.aria, choice.response, "Hawk")
    assert "✅ Hawk" in server.text()


async def test_the_wrong_person_is_refused_in_private(server):
    await server.skirmish()
    await server.press(server.aria, "I'll go")
    before = server.text()
    assert "Aria's turn" in server.told(await server.press(server.borin, "Done"))
    assert "Only the GM" in server.told(await server.press(server.borin, "GM"))
    assert "Only the GM" in server.told(await server.command(server.borin, "export"))
    assert "has no interrupts" in server.told(await server.command(server.borin, "interrupt"))
    assert server.text() == before


async def test_a_whole_side_by_post_is_one_hand_over(server):
    await server.skirmish("whole-sides")
    for player in (server.cass, server.aria, server.dara, server.borin):
        await server.press(player, "Done")
    assert await server.turns() == ["Cass", "Aria", "Dara", "Borin"]
    assert server.pings == [{player.id for player in server.players}]


async def test_undo_goes_back_fifty_steps_and_more_across_the_end_and_a_restart(server):
    await server.skirmish("classic")
    await server.command(server.gm, "next")
    before = await server.export()
    for _ in range(55):
        await server.press(server.gm, "Done")
    await server.command(server.gm, "end")
    await server.restart()
    await server.command(server.gm, "undo")
    assert "Undone: The fight ended." in server.text()
    for _ in range(55):
        await server.press(server.gm, "Undo")
    assert await server.export() == before


async def test_an_unexpected_error_is_logged_and_told_and_changes_nothing(server, caplog):
    await server.skirmish("classic")
    before = await server.export()
    server.dice.load(10, 99)  # The second die is not on a d20, so rolling fails halfway.
    assert "went wrong" in server.told(await server.command(server.gm, "next"))
    assert "Unexpected error" in caplog.text
    assert await server.export() == before
    caplog.clear()


async def test_help_fits_a_phone_screen(server):
    for system, preset in PRESETS.items():
        text = server.told(await server.command(server.aria, "help", system=system))
        assert preset.title in text
        assert len(text) < 900, system


async def test_rules_are_read_by_anyone_and_set_by_the_gm(server):
    await server.skirmish()
    assert "Only the GM" in server.told(
        await server.command(server.aria, "rules", rule="die", value="d8")
    )
    await server.command(server.gm, "rules", rule="die", value="2D8")
    assert "`die`\xa0**2d8**" in server.told(await server.command(server.aria, "rules"))
    values = await server.gm.autocomplete(server.channel, "init rules", "value", "", rule="first")
    assert [choice["value"] for choice in values] == [
        "winner",
        "loser",
        "choice",
        "toss",
        "alternate",
        "players",
        "monsters",
    ]


async def test_the_log_recaps_dice_and_turns_a_page_at_a_time(server):
    await server.skirmish("classic", "A very long name for one goblin x96")
    await server.command(server.gm, "next")
    await server.command(server.gm, "next")
    log = (await server.command(server.aria, "log")).response
    assert f"✅ {(await server.turns())[0]}" in server.text(log)
    while "Earlier" in labels_of(server.components(log)):
        await server.press(server.aria, "Earlier", log)
    assert "### Round 1\nAria joined." in server.text(log)
    assert "Aria rolled" in server.text(log)


async def test_a_button_behind_more_plays_on_the_board(server):
    await server.skirmish("interrupts", "Ghoul")
    await server.command(server.gm, "next")
    assert "Extra actions" not in server.buttons
    await server.fill(server.aria, await server.press(server.aria, "Extra actions"), extra=["2"])
    assert "Aria takes 2 extra actions" in server.text()
