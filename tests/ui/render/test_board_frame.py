from contextlib import closing

from bot.ui.render.board_layout import draw_board
from tests.kit.components import labels_of, text_of
from tests.kit.table import ARIA, BORIN, Table


def at_the_turn_of(player, monster, system="classic"):
    table = Table(system)
    table.join(player)
    table.add(f"{monster}, Wolf")
    table.ranked(**{player.name: 20, monster: 10, "Wolf": 5})
    return table


def test_a_board_that_is_used_again_shows_nothing_of_the_table_before():
    here, there = at_the_turn_of(ARIA, "Ogre"), at_the_turn_of(BORIN, "Troll")
    here.next()
    there.next()
    fresh = draw_board(there.view, 0).to_components()
    with closing(draw_board(here.view, 0)) as first:
        pass
    second = draw_board(there.view, 0)
    assert second is first
    assert second.to_components() == fresh


def test_a_board_that_is_on_its_way_to_discord_is_not_drawn_on():
    here, there = at_the_turn_of(ARIA, "Ogre"), at_the_turn_of(BORIN, "Troll")
    draw_board(here.view, 0).close()
    with closing(draw_board(here.view, 0)) as first, closing(draw_board(there.view, 0)):
        assert "Ogre" in text_of(first.to_components())
        assert "Done: Aria" in labels_of(first.to_components())


def test_a_menu_does_not_stay_on_for_the_next_board():
    table = Table("popcorn")
    table.join(ARIA, BORIN)
    table.add("Ogre, Wolf")
    table.act("Aria")
    with closing(draw_board(table.view, 0)) as with_menu:
        assert any(button.is_menu for button in table.view.buttons.moves)
    assert draw_board(table.view, 0) is not with_menu


def test_a_board_that_is_closed_twice_is_not_given_to_two_tables():
    table = at_the_turn_of(ARIA, "Ogre")
    with closing(draw_board(table.view, 0)) as board:
        board.close()
    assert draw_board(table.view, 0) is not draw_board(table.view, 0)
