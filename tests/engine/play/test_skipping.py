"""Going on without idle players, in every system."""

import pytest

from bot.engine.contract.scopes import undo_scope
from bot.engine.play.turns.skips import CLOCK, Skip, a_round_on, skippable
from bot.engine.systems import PRESETS
from tests.kit.systems import EVERYONE_ACTS
from tests.kit.table import ARIA, BORIN, PARTY, Table

FAR_OFF = (99, 0)


def skip(table, until=FAR_OFF):
    return table.do(Skip(until=until), CLOCK).account


def duel(system="classic"):
    table = Table(system, skip=24).join(ARIA, BORIN, bonus="0")
    return table.ranked(Aria=20, Borin=15, Orc=10)


@pytest.mark.parametrize("system", PRESETS)
def test_a_gm_plays_three_rounds_with_players_who_never_press(system):
    table = Table(system, skip=24).join(*PARTY).add("Orc x2")
    while table.round <= 3:
        if skippable(table.encounter, FAR_OFF):
            assert skip(table).startswith("After 24 hours, the bot")
        else:
            table.next()
    assert {turn["name"] for turn in table.export["turns"]} == {"Orc 1", "Orc 2"}
    if system in EVERYONE_ACTS:
        assert [sorted(table.turns(number)) for number in (1, 2, 3)] == [["Orc 1", "Orc 2"]] * 3
        assert len(table.export["turns"]) == 6


def test_a_skip_says_so_and_only_the_gm_undoes_it():
    table = duel()
    assert skip(table) == "After 24 hours, the bot skipped Aria."
    assert (table.acting, table.turns()) == ("Borin", [])
    with table.refused("only the GM"):
        table.undo(BORIN)
    table.undo()
    assert table.acting == "Aria"


@pytest.mark.parametrize(
    ("system", "skipped"),
    [
        ("sides", "Aria"),
        ("batches", "Aria and Borin"),
        ("whole-sides", "Aria, Borin, Cass and Dara"),
    ],
)
def test_a_side_loses_only_the_turns_of_its_slot(system, skipped):
    table = Table(system, skip=1).join(*PARTY).add("Orc x4").sides_roll()
    assert skip(table) == f"After 1 hour, the bot skipped {skipped}."
    assert table.side_up == "Monsters"


def test_the_gms_ally_keeps_its_turn():
    table = Table("whole-sides", skip=1).join(ARIA).add("Orc").add("Hireling", side="Players")
    skip(table.sides_roll())
    assert (table.side_up, table.one("Hireling")["turns_left"]) == ("Players", 1)
    with table.refused("nobody is skipped"):
        skip(table)


def test_a_second_turn_has_a_wait_of_its_own():
    table = Table("whole-sides", skip=1).join(ARIA).add("Orc").sides_roll()
    table.edit("Aria", turns=2)
    skip(table)
    assert table.one("Aria")["turns_left"] == 1


def test_a_roll_is_made_and_costs_no_turn():
    table = Table("classic", skip=24).join(ARIA).ranked(Orc=-5)
    assert skip(table).startswith("After 24 hours, the bot rolled for Aria. Aria rolled")
    assert table.acting == "Aria"


def test_a_choice_is_made():
    table = Table(skip=24, first="choice").join(ARIA).add("Orc").sides_roll()
    assert "the bot chose for Aria" in skip(table)
    assert (table.side_up, table.one("Aria")["turns_left"]) == ("Players", 1)


def test_a_skipped_declaration_is_not_said_to_be_made():
    table = Table("declare", skip=24).join(ARIA, bonus="0").ranked(Aria=1, Orc=10)
    assert skip(table) == "After 24 hours, the bot skipped the declaration of Aria."
    assert table.acting == "Orc"


def test_popcorn_hands_over_to_a_foe():
    table = Table("popcorn", skip=24).join(ARIA, BORIN).add("Orc")
    table.act(by=ARIA)
    skip(table)
    assert table.acting == "Orc"


def test_a_press_that_comes_first_wins():
    table = duel()
    late = Skip(scope=undo_scope(table.fight), until=FAR_OFF)
    table.next(by=ARIA)
    with table.refused("moved on"):
        table.do(late, CLOCK)


def test_it_stops_one_round_after_the_last_press():
    table = duel()
    table.remove("Orc")
    until = a_round_on(table.next(by=ARIA).fight)
    assert "stops" not in skip(table, until)
    assert "skipping stops until someone does" in skip(table, until)
    assert (table.round, table.acting, skippable(table.encounter, until)) == (2, "Borin", [])
