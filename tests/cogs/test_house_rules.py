"""House rules and games by taps."""

from bot.engine.systems import GAMES
from tests.kit.components import MENU, labels_of, of_type


async def rules_screen(server, member=None, **options):
    return (await server.command(member or server.gm, "rules", **options)).response


async def test_the_gm_changes_a_rule_by_taps_and_the_line_follows(server):
    await server.command(server.gm, "start", system="classic die=d10")
    screen = await rules_screen(server)
    assert "`phasing`" not in server.text(screen)
    await server.pick(server.gm, screen, "phases: off")
    await server.restart()
    await server.press(server.gm, "move,fight", screen)
    assert "`phasing`\xa0**choose**" in server.text(screen)
    assert server.text(screen).endswith("`classic die=d10 phases=move,fight`")
    assert "phases is move,fight" in server.text()


async def test_another_value_is_typed_into_a_form_also_between_fights(server):
    screen = await rules_screen(server)
    await server.pick(server.gm, screen, "die: d6")
    form = await server.press(server.gm, "Other", screen)
    refused = await server.fill(server.gm, form, value="d1")
    form = await server.press(server.gm, "Try again", refused.response)
    done = await server.fill(server.gm, form, value="3d8")
    assert server.text(done.response).endswith("`sides die=3d8`")


async def test_a_player_reads_about_a_rule_and_cannot_set_it(server):
    await server.command(server.gm, "start", system="classic")
    screen = await rules_screen(server, server.aria)
    await server.pick(server.aria, screen, "order: high")
    assert "The lowest goes first" in server.text(screen)
    assert labels_of(server.components(screen)) == ["Back"]


async def test_the_system_is_changed_by_taps(server):
    await server.skirmish()
    await server.press(server.aria, "Done")
    screen = await rules_screen(server)
    await server.press(server.gm, "Change system", screen)
    await server.press(server.gm, "Find your game", screen)
    await server.pick(server.gm, screen, "Bolt Action")
    assert "Bolt Action from the next round" in server.text(screen)
    await server.command(server.gm, "round")
    assert (await server.export())["rules"]["cards_for"] == "sides"


async def test_help_describes_this_tables_round(server):
    await server.command(server.gm, "start", system="classic die=d12 order=low blocks=on")
    text = server.told(await server.command(server.aria, "help"))
    assert [part for part in ("d12", "lowest goes first", "neighbours") if part not in text] == []
    assert "highest" not in text
    assert "REF" in server.told(await server.command(server.aria, "help", system="cyberpunk"))


async def test_the_first_menu_reaches_every_game_and_then_offers_it_again(server):
    offer = (await server.command(server.aria, "join")).response
    await server.press(server.aria, "Find your game", offer)
    menus = of_type(server.components(offer), MENU)
    assert {o["label"] for menu in menus for o in menu["options"]} == {g.title for g in GAMES}
    await server.pick(server.aria, offer, "Shadowdark")
    assert ("Shadowdark" in server.text(), "Aria" in server.text()) == (True, True)
    await server.command(server.gm, "start")
    await server.command(server.gm, "end")
    offer = (await server.command(server.gm, "add", names="Orc")).response
    await server.pick(server.gm, offer, "Shadowdark")
    assert (await server.export())["rules"]["order"] == "clockwise"


async def test_a_game_with_two_systems_asks_which_and_loses_nothing(server):
    offer = (await server.command(server.gm, "add", names="Ghoul +4")).response
    await server.press(server.gm, "Find your game", offer)
    await server.pick(server.gm, offer, "World of Darkness")
    await server.press(server.gm, labels_of(server.components(offer))[1], offer)
    assert "Ghoul" in server.text()
    await server.command(server.gm, "end")
    question = (await server.command(server.gm, "start", system="Vampire die=d6")).response
    await server.press(server.gm, labels_of(server.components(question))[0], question)
    export = await server.export()
    assert (export["system"], export["rules"]["die"]) == ("interrupts", "d6")


async def test_a_game_and_a_recipe_are_suggested(server):
    async def suggested(typed):
        found = await server.gm.autocomplete(server.channel, "init start", "system", typed)
        return [choice["value"] for choice in found]

    assert await suggested("shadowd") == ["Shadowdark"]
    assert await suggested("classic die=d10") == ["classic die=d10"]
    assert await suggested("classic die=") == []


async def test_the_rules_are_the_coming_systems_and_the_help_is_still_this_rounds(server):
    await server.skirmish()
    await server.press(server.aria, "Done")
    await server.command(server.gm, "rules", rule="system", value="Shadowdark")
    text = server.text(await rules_screen(server))
    assert "Shadowdark from the next round" in text
    assert text.endswith("`classic order=clockwise`")
    assert "The sides alternate" in server.told(await server.command(server.aria, "help"))


async def test_a_group_of_one_rule_has_a_button(server):
    screen = await rules_screen(server)
    await server.press(server.gm, "language: English", screen)
    assert "Deutsch" in labels_of(server.components(screen))


async def test_a_cost_and_a_retainer_can_be_typed(server):
    await server.command(server.gm, "start", system="ticks")
    for name in ("Aria", "Mule"):
        await server.command(server.aria, "join", name=name)
    await server.command(server.aria, "edit", who="Mule", retainer=True)
    await server.command(server.gm, "roll", who="Aria", result=9)
    await server.command(server.aria, "next", cost=5)
    assert await server.turns() == ["Aria", "Mule"]
    assert (await server.export())["combatants"][0]["initiative"] == 4
