"""Who wins a tie, and what the help says of it."""

import pytest

from bot.engine.play.catalogue import rules_of
from bot.engine.views.help import told
from tests.kit.table import ARIA, Table


@pytest.mark.parametrize("order", ["high", "low", "clockwise"])
@pytest.mark.parametrize("system", ["classic", "static"])
def test_monsters_win_ties(system, order):
    table = Table(system, ties="monsters", order=order).join(ARIA, bonus="4").add("Orc +4")
    table.set("Aria", "tiebreak", "9")
    assert table.ranked(Aria=4, Orc=4).play_round() == ["Orc", "Aria"]


def test_monsters_who_tie_with_each_other_still_roll_off():
    table = Table("classic", ties="monsters").add("Orc, Imp").roll("Orc", 4)
    table.dice.load(1, 20)
    assert table.roll("Imp", 4).play_round() == ["Imp", "Orc"]


@pytest.mark.parametrize("first", ["winner", "loser"])
def test_the_monsters_side_wins_a_tie(first):
    table = Table("sides", ties="monsters", first=first).join(ARIA).add("Orc").sides_roll(3, 3)
    assert (table.side_up, "Roll-off" in table.last) == ("Monsters", False)


def test_sides_that_do_not_roll_cannot_give_ties_to_the_monsters():
    table = Table("sides", first="players")
    with table.refused("cannot tie"):
        table.rule("ties", "monsters")


def test_in_pathfinder_foes_win_ties():
    table = Table("Pathfinder").join(ARIA, bonus="9").add("Orc")
    assert table.ranked(Aria=12, Orc=12).play_round() == ["Orc", "Aria"]


@pytest.mark.parametrize(
    ("line", "help_on_ties"),
    [
        ("classic", "A tie goes to the higher bonus, then to a roll-off."),
        ("classic order=low", "A tie goes to the lower bonus, then to a roll-off."),
        ("static", "A tie goes to a player, then to whoever came first."),
        ("sides", "Sides that tie roll again."),
    ],
)
def test_the_help_says_how_this_system_settles_a_tie(line, help_on_ties):
    table = Table(line)
    assert told(rules_of(table.encounter.preset)["ties"], table.fight.rules) == help_on_ties
