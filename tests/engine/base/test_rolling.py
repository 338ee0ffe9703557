"""The grammar of dice, and the odds of each of its parts."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from math import comb

import msgspec
import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.dice.cup import Cup
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.dice.pools import Pool
from bot.engine.dice.roll_line import RollLine
from tests.kit.dice import LoadedDice


def total(typed, *faces):
    dice = LoadedDice()
    dice.load(*faces)
    result, _ = Cup(dice).roll(RollLine.parse(typed).term)
    assert not dice.loaded
    return result


class Script:
    """Rolls these faces, and then stops the roll to say what kind of die it wants next."""

    class Out(Exception):
        pass

    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, _, sides):
        if (face := next(self.faces, None)) is None:
            raise self.Out(sides)
        return face


def odds(roll, longest=9):
    """The exact chance of each result, by trying every way that so many dice can fall."""
    chances, ways = Counter(), [((), Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        try:
            chances[roll(Cup(Script(faces)))] += chance
        except Script.Out as out:
            [sides] = out.args
            if len(faces) < longest:
                ways += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


def odds_of(typed, longest=9):
    term = RollLine.parse(typed).term
    return odds(lambda cup: cup.roll(term)[0], longest)


@pytest.mark.parametrize(
    ("typed", "faces", "result"),
    [
        ("2D6 + 3", (4, 5), 12),
        ("2w6−1", (4, 5), 8),
        ("2 + 3*4", (), 14),
        ("( 2+3 ) × d4", (4,), 20),
        ("15/2", (), 7),
        ("10-15/2", (), 3),
        ("d20+-1", (5,), 4),
        ("4d6 k3", (1, 6, 3, 3), 12),
        ("4d6dh1", (1, 6, 3, 3), 7),
        ("d20+d4 adv", (3, 17, 2), 19),
        ("d20 (dis) + 5", (3, 17), 8),
        ("d20 adv dis", (3,), 3),
        ("2d6!", (6, 6, 1, 2), 15),
        ("2d10!8", (8, 7, 2), 17),
        ("2d6ro<3", (2, 1, 3), 4),
        ("d6rr1", (1, 1, 4), 4),
        ("4d6ro1kh3", (1, 5, 2, 3, 4), 12),
        ("4d10>>7f1", (7, 10, 1, 6), 1),
        ("4dF+1", (1, 2, 3, 3), 2),
        ("d%", (100,), 100),
        ("1d8+3 slashing + 2d6 fire", (8, 1, 2), 14),
    ],
)
def test_rolls(typed, faces, result):
    assert total(typed, *faces) == result


@pytest.mark.parametrize(
    ("typed", "times", "label"),
    [
        ("d20+5 Stealth", 1, "Stealth"),
        ("d20+5 to hit Goblin 2", 1, "to hit Goblin 2"),
        ("d20+5 disarm adv", 1, "disarm"),
        ("d20 # with 2d6 and adv", 1, "with 2d6 and adv"),
        ("5 # soak", 1, "soak"),
        ("5 # 2nd try", 1, "2nd try"),
        ("6#4d6kh3 stats", 6, "stats"),
        ("3 # d20", 3, ""),
    ],
)
def test_labels_and_repeats(typed, times, label):
    line = RollLine.parse(typed)
    assert (line.times, line.label) == (times, label)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3d6e6", "3d6!"),
        ("3d6 e6", "3d6!"),
        ("2d6r1", "2d6ro1"),
        ("6d10>=7", "6d10t7"),
        ("d20+5 >= 15", "disagree"),
        ("4d6x2", "cannot read “x2”"),
        ("4d6 x2", "cannot read"),
        ("2d6foo", "cannot read"),
        ("2d6 1d8", "cannot read"),
        ("d20 attack +5", "put # before"),
        ("4d6kh3kl1", "cannot read"),
        ("d20+", "stops short"),
        ("(d20", "stops short"),
        ("fireball", "is not dice"),
        ("101d6", "1 to 100 dice"),
        ("d1001", "1000 faces"),
        ("d0!", "1000 faces"),
        ("21#d6", "1 to 20 times"),
        ("20#51d6", "more than 1000 dice"),
        ("d6 " + "a" * 198, "200 characters"),
        ("1/0", "zero"),
        ("6/(1/(d2-1))", "zero"),
        ("d1!", "for ever"),
        ("d6rr<7", "for ever"),
        ("2d6kh3", "more dice than"),
        ("2d6dl2", "no dice"),
        ("6d10f1", "6d10t7f1"),
        ("5 adv", "needs a die"),
        ("999999999*999999999", "too large"),
    ],
)
def test_refusals_name_their_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        RollLine.parse(typed)


def test_dice_that_keep_exploding_run_out():
    with pytest.raises(Refusal, match="more than 1000 dice"):
        total("d6!", *[6] * 1000)


@pytest.mark.parametrize(
    ("typed", "mean"),
    [
        ("2d6+3", "10"),
        ("d6/2", "3/2"),
        ("d4*d4", "25/4"),
        ("4d6kh3", "15869/1296"),
        ("4d6dl1", "15869/1296"),
        ("3d6dh1", "133/24"),
        ("2d20kl1", "287/40"),
        ("d20 adv", "553/40"),
        ("d20 dis", "287/40"),
        ("d6ro1", "47/12"),
        ("2d6ro<3", "25/3"),
        ("3d10t7", "6/5"),
        ("3d10t7f1", "9/10"),
        ("d%", "101/2"),
    ],
)
def test_exact_means(typed, mean):
    chances = odds_of(typed)
    assert sum(chances.values()) == 1
    assert sum(result * chance for result, chance in chances.items()) == Fraction(mean)


def test_exact_odds_of_fate_and_of_dice_without_end():
    assert [odds_of("4dF")[n] * 81 for n in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]
    exploding = odds_of("d6!")
    assert [exploding[n] * 216 for n in (5, 6, 7, 12, 13)] == [36, 0, 6, 0, 1]
    assert odds_of("d10!8", longest=3)[10] == Fraction(2, 100)  # An 8 and a 2, or a 9 and a 1.
    assert odds_of("d6rr1") == dict.fromkeys(range(2, 7), (1 - Fraction(1, 6**9)) / 5)


def test_exact_odds_of_a_pool():
    chances = odds(lambda cup: str(Pool(3).roll(cup)[0]))
    assert chances["botch"] == Fraction(5**3 - 4**3, 1000)
    assert chances["botch"] + chances["failure"] == Fraction(260, 1000)
    assert chances["2 successes"] == Fraction(comb(3, 2) * 5 * 5 * 4, 1000)
    exploding = odds(lambda cup: Pool(1, tens_explode=True).roll(cup)[0].successes)
    assert exploding[2] == Fraction(1, 10) * Fraction(4, 10) + Fraction(4, 1000) + Fraction(
        1, 10**4
    )


@pytest.mark.parametrize(
    ("faces", "options", "result"),
    [
        ((1, 3, 6, 8, 10), {}, "2 successes"),
        ((1, 3, 6, 8, 10), {"tens_double": True}, "3 successes"),
        ((1, 1, 7), {}, "failure"),
        ((1, 1, 7), {"willpower": True}, "1 success"),
        ((1, 4, 5), {}, "botch"),
        ((1, 4, 5), {"willpower": True}, "1 success"),
        ((1, 4, 5), {"ones_cancel": False}, "failure"),
        ((1, 1, 7), {"ones_cancel": False}, "1 success"),
    ],
)
def test_pools(faces, options, result):
    assert str(Pool(len(faces), **options).judge(faces)) == result


def test_a_plain_bonus_is_stored_as_it_was_released_and_any_other_survives_too():
    assert msgspec.json.encode(Bonus.parse("2+d4 adv")) == b'{"flat":2,"dice":[[1,4]],"edge":"adv"}'
    bonus = Bonus.parse("2 + 2d4kh1 - d6/2")
    assert msgspec.json.decode(msgspec.json.encode(bonus), type=Bonus) == bonus
    assert (str(bonus), bonus.least, bonus.most) == ("+2+2d4kh1-1d6/2", 0, 6)


def test_whatever_is_typed_is_refused_or_rolls_within_its_bounds():
    chance, read = random.Random(1), 0
    pieces = [*"d+-*/()!#%f<> 012", *["d6", "4d6", "2d10", "3"] * 4, "kh", "dl", "ro", "rr", "t"]
    pieces += ["adv", "fire", "٣", "²", "−", "\n", "999"]
    for _ in range(4000):
        typed = "".join(chance.choices(pieces, k=chance.randint(0, 7)))
        with suppress(Refusal):
            Cup(chance).roll(RollLine.parse(typed).term)
        with suppress(Refusal):
            if formula := Formula.read(typed):
                read += 1
                rolled = formula.roll(chance)
                assert rolled.total == formula.flat + sum(rolled.faces)
                assert "!" in typed or formula.least <= rolled.total <= formula.most
                assert Formula.read(str(formula)) == formula
    assert read > 300


def test_a_reroll_above_a_number_leaves_that_number_alone():
    assert total("2d6ro>4", 4, 1) == 5
    assert total("d20ro>15", 15) == 15
    assert total("d20ro>15", 16, 2) == 2
