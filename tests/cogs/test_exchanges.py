"""World of Darkness exchanges on the real bot, by taps."""

from tests.kit.components import MENU, of_type

MARCUS = "+5; dodge 3, soak 2; Willpower 3/3; Machetes: pool 4, 3 lethal; Knee: pool 5, 4 bashing"
VAMPIRE = "vampire, dodge 2, soak 2; Punch: pool 3, 3 bashing"


async def alley(server, vampire=VAMPIRE):
    """Aria plays Marcus, who is on 11 and so acts first. The vampire is on 15."""
    await server.command(server.gm, "start", system="interrupts")
    await server.command(server.aria, "join", name="Marcus", bonus="5")
    await server.aria.slash(server.channel, "character", stats=MARCUS)
    await server.command(server.gm, "add", names="Vampire +8")
    await server.gm.slash(server.channel, "character", stats=vampire, who="Vampire")
    await server.command(server.gm, "roll", who="Marcus", result=11)
    await server.command(server.gm, "roll", who="Vampire", result=15)


async def attack(server, member, name):
    """Press Attack and pick this one. The form opens with the only foe chosen."""
    asked = await server.press(member, "Attack")
    menus = {m["custom_id"]: m["options"] for m in of_type(asked.modal["components"], MENU)}
    foe = [one["value"] for one in menus["whom-0"] if one.get("default")]
    await server.fill(member, asked, **{"attack": [name], "whom-0": foe})


def row_of(server, name):
    lines = server.text().replace("\u200b", "").splitlines()
    return next(line for line in lines if name in line and "`" in line)


async def test_marcus_is_punched_passes_his_check_and_strikes_back(server):
    marcus, gm = server.aria, server.gm
    await alley(server)
    server.commands = 0

    await attack(server, marcus, "Machetes")
    assert "Machetes at Vampire" in server.text()
    await server.press(gm, "Interrupt")
    await attack(server, gm, "Punch")
    # Two successes add a die to the damage. Three get through to a soak of one.
    server.dice.load(*(7, 8, 2), *(6, 6, 1, 9), *(6, 2))
    await server.press(gm, "Done")
    assert row_of(server, "Marcus").endswith("· // hurt -1")

    assert "Change action" in server.buttons
    asked = await server.press(marcus, "Change action")
    server.dice.load(6, 2, 2)  # Wounds spare Willpower.
    await server.fill(marcus, asked, action="", check=["roll"])
    # His wound takes a die from the attack. Of five damage, one is soaked and the rest is halved.
    server.dice.load(*(6, 7, 2, 3), *(8, 8, 8, 8, 8), *(2, 9))
    await attack(server, marcus, "Knee")

    assert row_of(server, "Vampire").endswith("· // hurt -1")
    assert row_of(server, "Marcus").endswith("· // hurt -1")
    assert (server.commands, server.dice.loaded) == (0, [])
    await server.press(marcus, "Done")
    assert "Round 2" in server.text()


async def test_an_attack_out_of_turn_is_rolled_by_the_button_that_offers_to(server):
    await alley(server)
    asked = await server.gm.slash(
        server.channel, "attack", name="Punch", target="Marcus", who="Vampire"
    )
    server.dice.load(*(7, 2, 2), *(6, 6, 6), *(2, 2))
    await server.press(server.gm, "Roll it now", asked.response)
    assert row_of(server, "Marcus").endswith("· /// injured -1")


async def test_the_gm_is_told_of_a_soak_that_is_still_owed_when_the_fight_ends(server):
    await alley(server, vampire="Punch: pool 3, 3 bashing")
    await attack(server, server.aria, "Machetes")
    server.dice.load(*(7, 2, 2, 2), *(6, 6, 6))
    await server.press(server.aria, "Done")
    await server.command(server.gm, "end")
    seen = [server.text(message) for message in server.channel.history(viewer=server.gm)]
    assert any("was still waiting for Vampire" in text for text in seen)
