"""Legendary actions, lairs, places in the order, and bonuses with dice."""

import pytest

from bot.engine.features.counters import Count
from tests.kit.table import ARIA, Table


def dragon():
    table = Table("classic").join(ARIA).add("Dragon (legendary 2), Bo")
    return table.ranked(Aria=20, Dragon=15, Bo=10)


def test_legendary_actions_spend_no_turn_and_refill_as_its_own_starts():
    table = dragon()
    first = table.scope("legendary")
    table.tap("legendary")
    with table.refused("already counted"):
        table.press("legendary", scope=first)
    with table.refused("Only the GM"):
        table.press("legendary", ARIA)
    assert "legendary 1/2" in table.board
    table.tap("legendary")
    assert (table.acting, "Legendary" in table.buttons) == ("Aria", False)
    assert "legendary 2/2" in table.next().board
    assert (table.acting, "Legendary" in table.buttons) == ("Dragon", False)
    assert "Legendary" in table.next().buttons


def test_a_lair_is_one_command_and_loses_ties():
    table = Table("classic").add("Lair", fixed=20).add("Ann -1").roll("Ann", 20)
    assert table.play_round() == ["Ann", "Lair"]


def test_a_fixed_place_with_a_bonus_wins_ties_by_it():
    table = Table("classic").add("Ann +3", fixed=12).add("Ogre").roll("Ogre", 12)
    assert table.play_round() == ["Ann", "Ogre"]


@pytest.mark.parametrize(
    ("who", "where", "now", "then"),
    [
        ("Ann", {"after": "Cy"}, "Ann Bo Cy Di", "Bo Cy Ann Di"),
        ("Bo", {"after": "Di"}, "Ann Cy Di Bo", "Ann Cy Di Bo"),
        ("Di", {"before": "Ann"}, "Ann Bo Di Cy", "Di Ann Bo Cy"),
    ],
)
def test_a_move_gives_and_takes_no_turn(who, where, now, then):
    table = Table("classic").ranked(Ann=20, Bo=15, Cy=10, Di=5).next()
    table.edit(who, **where)
    assert (table.play_round(), table.play_round()) == (now.split(), then.split())


@pytest.mark.parametrize("system", ["classic", "interrupts", "declare", "cards", "savage-worlds"])
def test_the_last_is_moved_to_be_first(system):
    def fresh():
        return Table(system).add("Ann, Bo, Cy").begin()

    *others, last = fresh().play_round()
    table = fresh()
    table.edit(last, before=others[0])
    assert table.play_round() == [last, *others]


def test_a_move_lasts_as_long_as_the_totals():
    table = Table("classic", reroll="round").ranked(Ann=20, Bo=15)
    table.edit("Ann", after="Bo")
    table.play_round()
    assert table.ranked(Ann=20, Bo=15).play_round() == ["Ann", "Bo"]


def test_a_system_with_no_order_says_so():
    with (table := Table("popcorn").add("Ann, Bo")).refused("no order"):
        table.edit("Ann", after="Bo")


def test_a_tiebreak_comes_before_the_bonus():
    table = Table("classic").add("Ann +5, Bo").roll("Ann", 12).roll("Bo", 12, tiebreak=14)
    assert table.play_round() == ["Bo", "Ann"]


@pytest.mark.parametrize(
    ("bonus", "faces", "total", "shown"),
    [
        ("+2+1d4", [10, 3], 15, "10+2+3"),
        ("+3 adv", [4, 17], 20, "17+3, dropped 4"),
        ("-1 dis", [4, 17], 3, "4-1, dropped 17"),
    ],
)
def test_a_bonus_with_dice_is_used_at_every_roll(bonus, faces, total, shown):
    table = Table("classic", reroll="round").add("Ann", bonus=bonus)
    for _ in range(2):
        table.dice.load(*faces)
        assert table.begin().one("Ann")["initiative"] == total
        assert shown in table.board
        table.play_round()


@pytest.mark.parametrize("system", ["interrupts", "declare"])
def test_extra_actions_are_for_this_round_only(system):
    table = Table(system, reroll="never").join(ARIA, bonus="5").ranked(Aria=9, Ghoul=5)
    for extra in ("3", "2"):
        table.press("extra", ARIA, extra=extra)
    assert table.play_round().count("Aria") == 3
    assert table.play_round().count("Aria") == 1


def test_a_dragon_alone_on_its_side_has_no_legendary_action_in_its_own_slot():
    table = Table().join(ARIA).add("Dragon (legendary 3, Legendary Resistance 3/day)")
    assert "Legendary" in table.sides_roll().buttons
    assert "Legendary" not in table.next().buttons
    assert table.one("Dragon")["counters"]["Legendary Resistance"] == {"value": 3, "max": 3}


def test_a_group_has_its_legendary_actions_in_a_fight_of_only_turns():
    table = Table("classic").join(ARIA).add("Sphinx x2 (legendary 3)", group=True)
    table.roll("Aria", 20).roll("Sphinx", 5)
    assert "Legendary" in [button.verb.label for button in table.every_button]
    table.do(Count(who="all Sphinx", name="legendary", change="-2"))
    assert "legendary 3/3" in table.next(2).board
