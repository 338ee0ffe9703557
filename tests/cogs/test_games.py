"""Games by name in Discord: what comes along to one, Reset, and the menus."""

import re
from itertools import pairwise

from tests.cogs.test_bestiary import OWLBEAR, upload
from tests.cogs.test_house_rules import rules_screen
from tests.kit.components import MENU, ROW, labels_of, of_type


async def offers(server, result):
    texts = {message: server.text(message) for message in result.followups}
    return [message for message, text in texts.items() if "`classic`" in text]


async def test_rules_and_monsters_are_offered_to_a_game_the_first_time_it_is_named(server):
    gm = server.gm
    await server.command(gm, "start", system="classic")
    await upload(server, OWLBEAR)
    await server.command(gm, "rules", rule="die", value="d10")
    await server.command(gm, "end")
    [offer] = await offers(server, await server.command(gm, "start", system="D&D"))
    assert ("`die=d10`" in server.text(offer), "1 monster" in server.text(offer)) == (True, True)
    assert (await server.export())["rules"]["die"] == "d20"
    await server.restart()
    await server.press(gm, "Bring them along", offer)
    assert "die=d10. Copied 1 monster" in server.text(offer)
    await server.command(gm, "add", names="Owlbear")
    export = await server.export()
    assert (export["rules"]["die"], export["combatants"][0]["hp"]) == ("d10", 59)
    await server.command(gm, "end")
    assert len(await offers(server, await server.command(gm, "start", system="Mythras"))) == 1
    await server.command(gm, "end")
    assert await offers(server, await server.command(gm, "start", system="Mythras")) == []


async def test_reset_is_the_gms_and_is_there_only_with_something_to_reset(server):
    await server.command(server.gm, "start", system="Shadowdark")
    assert "Reset" not in labels_of(server.components(await rules_screen(server)))
    await server.command(server.gm, "rules", rule="die", value="d12")
    assert "Reset" not in labels_of(server.components(await rules_screen(server, server.aria)))
    await server.command(server.gm, "end")
    await server.command(server.gm, "rules", rule="system", value="cards")
    screen = await rules_screen(server, system="Shadowdark")
    await server.press(server.gm, "Reset", screen)
    assert server.text(screen).endswith("`classic order=clockwise`")


async def test_a_waiting_change_is_called_off_by_a_tap(server):
    await server.skirmish()
    await server.press(server.aria, "Done")
    await server.command(server.gm, "rules", rule="system", value="GURPS")
    assert "Next round: GURPS" in server.text()
    await server.press(server.gm, "Call off the change", await rules_screen(server))
    assert "GURPS" not in server.text()


async def test_another_edition_opens_only_once_the_gm_has_chosen(server):
    question = (await server.command(server.gm, "start", system="WFRP 2e")).response
    assert server.public == []
    await server.press(server.gm, "Warhammer Fantasy 4e", question)
    assert "Warhammer Fantasy 4e" in server.text()


async def test_the_games_are_listed_by_letter_in_words_and_in_the_tables_language(server):
    await server.command(server.gm, "rules", rule="language", value="German")
    offer = (await server.command(server.aria, "join")).response
    await server.press(server.aria, labels_of(server.components(offer))[0], offer)
    menus = of_type(server.components(offer), MENU)
    letters = [re.fullmatch("([A-Z])–([A-Z])", menu["placeholder"]).groups() for menu in menus]
    assert all(one[1] < other[0] for one, other in pairwise(letters))
    options = [option for menu in menus for option in menu["options"]]
    assert not [one for one in options if "=" in one["description"]]
    assert not {"Weapon speed", "Homebrew"} & {one["label"] for one in options}
    await server.pick(server.aria, offer, "Waffengeschwindigkeit")
    assert "Waffengeschwindigkeit" in server.text()


async def test_a_speed_prepared_for_gurps_is_no_part_of_a_name_in_another_game(server):
    gm = server.gm
    await server.command(gm, "start", system="GURPS")
    await server.command(gm, "prep", name="Alley", names="Thug +5.75")
    for system, bonus in (("GURPS", 5.75), ("D&D", 5)):
        await server.command(gm, "end")
        await server.command(gm, "start", system=system, encounter="Alley")
        [thug] = (await server.export())["combatants"]
        assert (thug["name"], thug["bonus"]) == ("Thug", bonus)


async def test_no_button_takes_the_place_of_reset(server):
    await server.command(server.gm, "start", system="classic")
    await server.command(server.gm, "rules", rule="die", value="d10")
    await server.command(server.gm, "rules", rule="system", value="D&D die=d10")
    screen = await rules_screen(server)
    await server.press(server.gm, "Reset", screen)
    rows = [labels_of([row]) for row in of_type(server.components(screen), ROW)]
    assert rows[-2:] == [["Change system"], ["Bring them along"]]
