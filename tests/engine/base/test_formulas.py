from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.base.refusal import Refusal
from bot.engine.dice.formula import Bonus, Formula
from tests.kit.dice import LoadedDice


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("3", "+3"),
        (" + 3", "+3"),
        ("−1", "-1"),
        ("3 - 4", "-1"),
        ("３", "+3"),
        ("+2+1d4", "+2+1d4"),
        ("9 + 3D6", "+9+3d6"),
        ("-d4", "-1d4"),
        ("+3 adv", "+3 adv"),
        ("+3 (Advantage)", "+3 adv"),
        ("-1 disadvantage", "-1 dis"),
        ("adv", "+0 adv"),
        ("999", "+999"),
    ],
)
def test_bonuses(typed, read):
    assert str(Bonus.parse(typed)) == read
    assert Bonus.parse(read) == Bonus.parse(typed)


@pytest.mark.parametrize(
    "typed", ["", "three", "3 4", "3+", "1.5", "1000", "-1000", "9" * 6000, "11d6", "d1", "0d6"]
)
def test_bad_bonuses_are_refused(typed):
    with pytest.raises(Refusal, match=r"bonus|cannot be rolled"):
        Bonus.parse(typed)


def test_a_formula_is_rolled_term_by_term():
    dice, formula = LoadedDice(), Formula.read("2d6 - d4 + 3")
    dice.load(6, 5, 2)
    assert formula.roll(dice).total == 12
    assert (formula.least, formula.most, str(formula)) == (1, 14, "2d6-1d4+3")


@given(st.text(st.characters()) | st.text("d+-−0123456789٣² advis"))
def test_any_bonus_is_read_or_refused(text):
    with suppress(Refusal):
        assert abs(Bonus.parse(text).flat) <= 999
