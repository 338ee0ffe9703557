"""`order=rotate`: round the table, from one seat further on each round."""

import pytest

from tests.kit.table import ARIA, BORIN, CASS, Table


def rotating(system="classic"):
    table = Table(system, order="rotate").join(ARIA, BORIN)
    return table.ranked(Aria=7, Borin=12, Orc=3, Imp=2)


@pytest.mark.parametrize("system", ["classic", "static"])
def test_the_opener_moves_on_one_seat_and_the_monsters_are_one(system):
    table = rotating(system)
    assert [table.play_round() for _ in range(4)] == [
        ["Borin", "Orc", "Imp", "Aria"],
        ["Orc", "Imp", "Aria", "Borin"],
        ["Aria", "Borin", "Orc", "Imp"],
        ["Borin", "Orc", "Imp", "Aria"],
    ]


@pytest.mark.parametrize("leaves", [False, True])
def test_the_seat_after_a_fallen_or_departed_opener_is_next(leaves):
    table = rotating().next()
    table.remove("Borin") if leaves else table.edit("Borin", status="down")
    table.play_round()
    assert table.play_round() == ["Orc", "Imp", "Aria"]


def test_a_seat_with_nobody_up_is_passed_over():
    table = rotating().next()
    table.edit("Monsters", status="down")
    table.play_round()
    assert table.play_round() == ["Aria", "Borin"]


def test_a_late_arrival_opens_when_their_seat_comes_round():
    table = rotating().next().join(CASS)
    assert table.play_round() == ["Borin", "Orc", "Imp", "Aria"]
    assert table.play_round() == ["Cass", "Orc", "Imp", "Aria", "Borin"]


def test_a_corrected_total_says_who_opens_only_in_the_first_round():
    table = rotating().roll("Aria", 15)
    assert table.play_round()[0] == "Aria"
    assert table.roll("Orc", 30).play_round()[0] == "Borin"


@pytest.mark.parametrize(("rule", "value"), [("reroll", "round"), ("modifier", "ask")])
def test_rolling_every_round_is_refused(rule, value):
    table = rotating()
    with table.refused("seats say who opens"):
        table.rule(rule, value)
