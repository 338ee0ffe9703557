"""From the invite to the end of a fight and into the next, by taps."""

import discord
import pytest
from simcord.backend import serializers

from bot.engine.systems import PRESETS
from tests.kit.components import MENU, TEXT_BOX, labels_of, of_type


async def announce(server, **flags):
    """Send the server to the bot as the gateway does. A new one has no `unavailable` at all."""
    backend = server.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload | flags)
    await server.env.settle()


def with_system_channel(server):
    server.env.backend.edit_guild(server.guild.id, {"system_channel_id": server.channel.id})


async def invite(server, **flags):
    with_system_channel(server)
    await announce(server, **flags)
    [greeting] = server.public
    return greeting


async def start(server, greeting, game):
    asked = (await server.press(server.gm, "Start a fight", greeting)).response
    await server.pick(server.gm, asked, game)


async def add_monsters(server, names):
    return await server.fill(server.gm, await server.press(server.gm, "Add monsters"), names=names)


async def join(server, player, **filled_in):
    offer = await server.press(player, "Join")
    if offer.modal:  # The system needs a number.
        [box] = of_type(offer.modal["components"], TEXT_BOX)
        await server.fill(player, offer, **{box["custom_id"]: "5"})
    offer = server.channel.history(viewer=player)[-1]
    assert offer.flags.ephemeral and server.text(offer).startswith("You are in, as")
    await server.fill(player, await server.press(player, "Character", offer), **filled_in)


async def finish(server, *monsters):
    panel = (await server.press(server.gm, "GM")).response
    await server.pick(server.gm, panel, *monsters, menu="Mark down")
    await server.press(server.gm, "End fight")
    return server.board


@pytest.mark.parametrize(
    ("game", "stats"),
    [
        ("D&D", "+2 hp 20 AC 14\nSword: +5, 1d8+3"),
        ("interrupts", "+6\ndodge 5, soak 3\nMachete: pool 7, 5 lethal"),
    ],
)
async def test_three_friends_play_a_fight_and_open_the_next_without_a_command(server, game, stats):
    gm, friends = server.gm, server.players[:3]
    greeting = await invite(server)
    asked = (await server.press(gm, "Start a fight", greeting)).response
    if game == "interrupts":
        await server.press(gm, "Systems", asked)
    await server.pick(gm, asked, game if game == "D&D" else PRESETS[game].title)
    for friend, name in zip(friends, ["Ann", "Bo", "Cy"], strict=True):
        await join(server, friend, stats=stats, **{"character-name": name})
    await add_monsters(server, "Ghoul x2 +4")
    for person in (*friends, gm):
        await server.press(person, "Roll")
    while "Round 2" not in server.text():
        assert len(server.buttons) <= 8
        await server.play_on()
    summary = await finish(server, "Ghoul 1", "Ghoul 2")
    assert "Last standing: **Players**" in server.text(summary)

    asked = (await server.press(gm, "Next fight", summary)).response
    await server.press(gm, "Same game", asked)
    assert "Change game" not in server.buttons
    await add_monsters(server, "Wolf +3")
    for person in (*friends, gm):
        await server.press(person, "Roll")
    await server.play_on()
    assert all(name in server.text() for name in ["Ann", "Bo", "Cy", "Wolf"])
    assert [m.id for m in server.public if m.components] == [
        greeting.id,
        summary.id,
        server.board.id,
    ]
    assert server.commands == 0


async def test_the_greeting_is_three_lines_in_the_servers_language(server):
    greeting = await invite(server, preferred_locale="de")
    assert len(server.text(greeting).splitlines()) == 3
    assert labels_of(server.components(greeting))[1] == "So geht es"
    assert not server.boards


async def test_no_greeting_after_a_restart_a_reconnection_or_an_outage(server):
    with_system_channel(server)
    await server.restart()
    await announce(server, unavailable=False)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await announce(server, unavailable=False)
    assert not server.public


async def test_no_greeting_is_tried_where_the_bot_may_not_post(server):
    await announce(server)  # It has no system channel.
    everyone = server.guild.default_role
    closed = server.guild.create_text_channel(
        "rules", overwrites={everyone: discord.PermissionOverwrite(send_messages=False)}
    )
    await announce(server, system_channel_id=str(closed.id))
    assert not [call for call in server.env.http_requests if call.path.endswith("/messages")]


async def test_the_help_offers_games_to_read_about_and_opens_nothing(server):
    pressed = await server.press(server.aria, "How it works", await invite(server))
    for shown in (pressed, await server.command(server.aria, "help")):
        assert "How it works" in server.told(shown)
        await server.pick(server.aria, shown.response, "Shadowdark")
        assert server.text(shown.response).startswith("### Shadowdark")
        await server.pick(server.aria, shown.response, "D&D")
        assert server.text(shown.response).startswith("### D&D")
    assert await server.env.bot.responder.service.state(server.channel.id) is None
    await server.command(server.gm, "start")
    assert not of_type(server.components((await server.command(server.gm, "help")).response), MENU)


async def test_the_greeting_opens_no_second_fight(server):
    greeting = await invite(server)
    await start(server, greeting, "D&D")
    assert "already on" in server.told(await server.press(server.aria, "Start a fight", greeting))
    assert server.public[0].id == greeting.id and len(server.boards) == 1


async def test_change_game_is_the_gms_until_the_first_turn_of_the_first_fight(server):
    await server.skirmish()
    assert "Only the GM" in server.told(await server.press(server.aria, "Change game"))
    await server.pick(server.gm, (await server.press(server.gm, "Change game")).response, "D&D")
    assert "D&D" in server.text()
    await server.command(server.gm, "next")
    assert "Change game" in server.buttons
    await server.press(server.gm, "Done")
    assert "Change game" not in server.buttons


async def test_add_monsters_stays_until_the_table_can_see_one(server):
    await server.command(server.gm, "start", system="D&D")
    await server.press(server.aria, "Join")
    assert "Only the GM" in server.told(await server.press(server.aria, "Add monsters"))
    before = server.components(server.board)
    await add_monsters(server, "Lurker hidden")
    assert server.components(server.board) == before
    await add_monsters(server, "Orc")
    assert "Orc" in server.text() and "Add monsters" not in server.buttons


async def test_only_a_new_character_that_a_button_made_is_offered_the_form(server):
    def offers(player):
        seen = server.channel.history(viewer=player)
        return sum("Character" in labels_of(server.components(message)) for message in seen)

    await server.command(server.gm, "start", system="D&D")
    await server.press(server.aria, "Join")
    await server.press(server.borin, "Roll")
    await server.command(server.cass, "join")
    await server.command(server.gm, "remove", who="Aria")
    await server.press(server.aria, "Join")
    assert "Aria" in server.text()
    assert [offers(player) for player in server.players] == [1, 1, 0, 0]


async def test_the_offer_of_the_form_changes_nobody_once_its_fight_is_over(server):
    await server.command(server.gm, "start", system="D&D")
    await server.press(server.aria, "Join")
    offer = server.channel.history(viewer=server.aria)[-1]
    await server.command(server.gm, "end")
    assert "That fight is over" in server.told(await server.press(server.aria, "Character", offer))


async def test_next_fight_is_the_gms_and_asks_before_it_ends_the_undo(server):
    await server.skirmish("D&D", "Orc")
    await server.command(server.gm, "prep", name="Den", names="Wolf x2")
    await server.command(server.gm, "end")
    assert "the GM's to open" in server.told(await server.press(server.aria, "Next fight"))
    asked = await server.press(server.gm, "Next fight")
    assert "cannot be undone" in server.told(asked)
    await server.command(server.gm, "undo")
    assert "Orc" in server.text() and len(server.boards) == 1
    assert "already on" in server.told(await server.pick(server.gm, asked.response, "Den"))

    await server.command(server.gm, "end")
    summary = server.board
    await server.restart()
    await server.pick(server.gm, (await server.press(server.gm, "Next fight")).response, "Den")
    assert "Wolf" in server.text() and "D&D" in server.text()
    await server.command(server.gm, "show")
    assert "already on" in server.told(await server.press(server.gm, "Next fight", summary))
    assert "is over" in server.text(server.boards[0]) and len(server.boards) == 2


async def test_the_next_fight_may_be_in_another_game(server):
    await server.skirmish("D&D", "Orc")
    await server.command(server.gm, "end")
    asked = (await server.press(server.gm, "Next fight")).response
    await server.press(server.gm, "Another game", asked)
    await server.pick(server.gm, asked, "Shadowdark")
    assert "Shadowdark" in server.text() and "Aria" in server.text()


async def test_a_second_roll_for_a_side_says_who_rolled_and_what_comes_next(server):
    await server.command(server.gm, "start")
    await add_monsters(server, "Orc")
    await server.press(server.borin, "Join")
    server.dice.load(4)
    await server.press(server.aria, "Roll")
    told = "Aria already rolled 4 for Players. Now: Monsters to roll."
    assert server.told(await server.press(server.borin, "Roll")) == told
    await server.press(server.cass, "Roll")  # This also joins.
    assert told in server.text(server.channel.history(viewer=server.cass)[-1])


@pytest.mark.parametrize("game", ["D&D", "interrupts", "sides"])
async def test_the_gms_roll_on_an_empty_board_says_what_to_press(server, game):
    await server.command(server.gm, "start", system=game)
    assert "Add monsters" in server.told(await server.press(server.gm, "Roll"))


async def test_a_player_who_skipped_the_form_is_sent_back_to_it(server):
    await server.command(server.gm, "start", system="D&D")
    await server.press(server.aria, "Join")
    await add_monsters(server, "Orc")
    assert "/character changes" in server.told(await server.press(server.aria, "Join"))
    server.dice.load(10)
    await server.press(server.aria, "Roll")
    hint = server.channel.history(viewer=server.aria)[-1]
    assert "/character sets a bonus, which counts for this roll" in server.text(hint)
    await server.fill(server.aria, await server.aria.slash(server.channel, "character"), stats="+3")
    assert "`13` Aria" in server.text()


async def test_attack_without_attacks_says_where_to_add_them(server):
    await server.skirmish()
    await server.aria.slash(server.channel, "character", stats="Sword: +5, 1d8")
    refused = await server.press(server.borin, "Attack")
    assert server.told(refused) == "You have no attacks yet. Add them with /character."


async def test_a_game_of_two_systems_has_short_buttons(server):
    await start(server, await invite(server), "Vampire: the Masquerade")
    asked = server.channel.history(viewer=server.gm)[-1]
    assert labels_of(server.components(asked)) == ["Interrupts", "Declare"]
    await server.press(server.gm, "Interrupts", asked)
    assert (await server.export())["system"] == "interrupts"
