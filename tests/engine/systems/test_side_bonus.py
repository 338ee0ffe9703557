"""`side_bonus=best`: a side adds its best bonus to its roll."""

import pytest

from bot.engine.model import actions
from tests.kit.table import ARIA, BORIN, CASS, Table


def two_sides(monsters="Orc -1, Imp -2", **rules):
    table = Table("sides", side_bonus="best", **rules)
    return table.join(ARIA, bonus="1").join(BORIN, bonus="4").add(monsters)


def test_each_side_adds_its_best_bonus():
    table = two_sides()
    table.dice.load(2, 6)
    assert table.roll(by=ARIA).last == "Players rolled 6 (2+4)."
    assert table.roll().last == "Monsters rolled 5 (6-1)."
    assert table.side_up == "Players"


def test_the_fallen_do_not_count():
    table = two_sides()
    table.edit("Borin", status="down")
    table.dice.load(2)
    assert table.roll(by=ARIA).last == "Players rolled 3 (2+1)."


@pytest.mark.parametrize(("bonus", "rolled"), [("2d4", "8 (1+3+4)"), ("+4 adv", "7 (3+4)")])
def test_the_best_bonus_brings_its_dice_and_its_advantage(bonus, rolled):
    table = two_sides().join(CASS, bonus=bonus)
    table.dice.load(1, 3, 4)
    assert table.roll(by=ARIA).last == f"Players rolled {rolled}."


@pytest.mark.parametrize("roller", [ARIA, CASS])
def test_a_bonus_typed_with_the_roll_is_the_rollers_own_and_counts_once(roller):
    table = two_sides()
    table.dice.load(2)
    assert table.roll(by=roller, bonus="5").last.endswith("Players rolled 7 (2+5).")
    assert table.one(roller.name)["bonus"] == 5


def test_a_result_from_real_dice_has_the_bonus_in_it():
    assert two_sides().sides_roll(players=3, monsters=4).side_up == "Monsters"


def test_an_edited_bonus_is_said_to_do_nothing_only_where_that_is_so():
    table = two_sides()
    assert "does not change the order" not in table.edit("Aria", bonus="2").account
    table.rule("side_bonus", "off")
    assert "does not change the order" in table.edit("Aria", bonus="3").account


def test_a_toss_takes_no_bonus():
    table = two_sides(first="toss")
    assert "makes no difference" in table.rule("side_bonus", "best").last
    table.dice.load(2)
    assert table.roll(by=ARIA).last == "Players rolled 2."


def test_the_board_says_that_the_bonus_is_added():
    assert "adds the best bonus" in two_sides().board
    assert "adds the best bonus" not in two_sides(first="toss").board


@pytest.mark.parametrize("way", ["line", "rule", "change of system"])
def test_a_dex_from_another_game_is_put_aside_for_the_modifier(way):
    table = Table("D&D").join(ARIA, bonus="2")
    table.do(actions.End())
    table = table.elsewhere("Call of Cthulhu")
    table.edit("Aria", bonus="65")
    if way == "change of system":
        table.rule("system", "sides side_bonus=best")
    else:
        table.do(actions.End())
        table = table.elsewhere("sides side_bonus=best" if way == "line" else "sides")
    if way == "rule":
        table.rule("side_bonus", "best")
    table.dice.load(3)
    assert table.add("Orc").roll(by=ARIA).last == "Players rolled 5 (3+2)."
    table.edit("Aria", bonus="4")
    table.do(actions.End())
    assert table.elsewhere("Call of Cthulhu").one("Aria")["bonus"] == 65
    assert table.elsewhere("D&D").one("Aria")["bonus"] == 4


def test_undoing_the_rule_leaves_a_dex_as_it_was():
    table = Table("Call of Cthulhu").join(ARIA, bonus="65").rule("system", "sides")
    table.rule("side_bonus", "best").undo()
    assert table.rule("system", "Call of Cthulhu").one("Aria")["bonus"] == 65
