"""A change to what is rolled brings a new roll, even where the order is otherwise kept."""

import pytest

from tests.kit.table import ARIA, Table


def under_way(line):
    return Table(line).join(ARIA, bonus="3").add("Orc +2, Imp +1").begin().next()


@pytest.mark.parametrize(
    ("line", "rule", "value"),
    [
        ("classic", "die", "d10"),
        ("classic", "modifier", "ask"),
        ("classic modifier=ask", "modifier", "off"),
        ("classic", "system", "Cyberpunk RED"),
        ("interrupts reroll=never", "die", "d20"),
        ("declare reroll=never", "die", "d20"),
        ("ticks order=low", "die", "d6"),
        ("sides reroll=never", "die", "d10"),
        ("sides reroll=never", "side_bonus", "best"),
        ("draw-steel", "die", "d6"),
    ],
)
def test_everyone_rolls_again_in_the_next_round_and_only_then(line, rule, value):
    table = under_way(line).rule(rule, value)
    assert "from the next round" in table.last
    table.play_round()
    assert table.phase == "rolling"
    table.begin().play_round()
    assert (table.phase == "rolling") == (value == "ask")


def test_the_table_is_told_why():
    table = under_way("classic").rule("die", "d10")
    table.play_round()
    assert "What is rolled has changed, so the order is rolled again." in table.last


def test_a_change_that_is_taken_back_leaves_the_totals():
    table = under_way("classic").rule("die", "d10").rule("die", "d20")
    table.play_round()
    assert table.phase == "acting"


def test_a_lasting_shift_goes_with_the_old_total():
    table = Table("classic", shift="fight").ranked(Orc=9, Imp=4).next().roll("Orc", shift=5)
    table.rule("die", "d10").play_round()
    table.dice.load(6, 2)
    assert table.roll().one("Orc")["initiative"] == 6
