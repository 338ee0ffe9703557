"""`side_bonus=best`: a side adds its best bonus to its roll."""

import pytest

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
