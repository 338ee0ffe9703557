"""Finding a game in Discord, and reading its rules before a fight."""

import pytest

from bot.engine.play.rules.game_names import find_preset
from bot.engine.systems import PRESETS
from tests.cogs.test_threads import enter_thread
from tests.kit.components import MENU, labels_of, of_type


async def suggested(server, command, option, typed="", **others):
    found = await server.gm.autocomplete(server.channel, f"init {command}", option, typed, **others)
    return {choice["value"]: choice["name"] for choice in found}


@pytest.mark.parametrize("command", ["start", "help", "rules"])
async def test_a_game_is_suggested_with_a_line_about_its_system(server, command):
    assert await suggested(server, command, "system", "starf") == {
        "Starfinder": "Starfinder: d20 + bonus, highest first"
    }
    assert list(await suggested(server, command, "system", "Vampire")) == [
        f"Vampire: the Masquerade ({system})" for system in ("interrupts", "declare")
    ]


async def test_every_system_is_suggested_whole_and_its_label_can_be_sent(server):
    labels = await suggested(server, "start", "system")
    assert list(labels) == list(PRESETS)
    for name, label in labels.items():
        assert len(label) <= 100
        assert label.endswith(PRESETS[name].summary)
        assert find_preset(label).name == name


async def test_a_typed_game_opens_its_system_or_names_those_it_fits(server):
    answer = await server.command(server.gm, "start", system="Vampire")
    assert "fits several systems" in server.told(answer)
    assert server.public == []
    help_page = server.told(await server.command(server.gm, "help", system="Cthulhu"))
    assert help_page.startswith("### Call of Cthulhu")
    await server.command(server.gm, "start", system="D&D")
    assert (await server.export())["system"] == "classic"


async def test_the_picker_names_the_games(server):
    offer = await server.command(server.aria, "join")
    [menu] = of_type(server.components(offer.response), MENU)
    lines = "\n".join(option["description"] for option in menu["options"])
    assert [
        game
        for game in ("Dragonbane", "Star Wars", "Cthulhu", "Vampire", "D&D")
        if game not in lines
    ] == []


async def test_rules_are_read_and_set_before_any_fight(server):
    gm = server.gm
    assert "`die`\xa0**d6**" in server.told(await server.command(gm, "rules"))
    assert "slots" in await suggested(server, "rules", "rule")
    assert "per_card" in await suggested(server, "rules", "rule", system="cards")
    assert "others" in await suggested(server, "rules", "value", rule="last", system="popcorn")
    assert await suggested(server, "rules", "rule", system="Vampire") == {}

    await server.command(gm, "rules", rule="die", value="2d10", system="D&D")
    assert "`die`\xa0**2d10**" in server.told(await server.command(gm, "rules", system="dnd"))
    await server.command(gm, "start", system="D&D")
    assert (await server.export())["rules"]["die"] == "2d10"


async def test_between_fights_the_rules_are_the_next_ones(server):
    await server.skirmish()
    await server.command(server.gm, "end")
    await server.command(server.gm, "rules", rule="slots", value="3")
    assert "`slots`\xa0**3**" in server.told(await server.command(server.aria, "rules"))


async def test_in_a_fight_another_systems_rules_are_only_read(server):
    await server.skirmish()
    assert "`die`\xa0**d20**" in server.told(await server.command(server.gm, "rules", system="dnd"))
    refusal = await server.command(server.gm, "rules", rule="die", value="d8", system="dnd")
    assert "between fights" in server.told(refusal)


async def test_a_new_thread_reads_its_parents_rules(server):
    await server.command(server.gm, "start", system="cards")
    await server.command(server.gm, "rules", rule="per_card", value="2")
    await enter_thread(server, server.channel)
    assert "`per_card`\xa0**2**" in server.told(await server.command(server.gm, "rules"))
    assert "per_card" in await suggested(server, "rules", "rule")


async def test_a_game_with_two_systems_offers_them_as_buttons(server):
    question = (await server.command(server.gm, "start", system="Vampire", name="Alley")).response
    labels = labels_of(server.components(question))
    assert labels == ["Interrupts", "Declare"]
    assert "The lowest acts first" in server.text(question)
    await server.press(server.gm, labels[1], question)
    export = await server.export()
    assert (export["system"], export["name"]) == ("declare", "Alley")


async def test_help_names_only_the_buttons_that_these_rules_have(server):
    for system, has, lacks in (("OSE", "Finish side", "Pass"), ("S&W", "Pass phase", "Finish")):
        text = server.told(await server.command(server.gm, "help", system=system))
        assert (has in text, lacks in text) == (True, False)


async def test_help_asks_which_system_too_and_tells_of_hit_points_and_notes(server):
    question = (await server.command(server.aria, "help", system="Vampire")).response
    await server.press(server.aria, "Declare", question)
    assert "**Hit points:**" in server.text(question)
