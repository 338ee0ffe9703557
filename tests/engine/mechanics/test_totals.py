"""Totals can be put right, and those still to act are then ordered again."""

import pytest

from tests.kit.table import ARIA, BORIN, Table


def test_a_slip_at_the_top_is_put_right_before_it_costs_a_turn():
    table = Table("classic").ranked(Ann=81, Bo=20, Cy=10).roll("Ann", 18)
    assert table.last == "Ann now has 18, in place of 81."
    assert table.play_round() == ["Bo", "Ann", "Cy"]


@pytest.mark.parametrize(
    ("who", "total", "order"),
    [("Ann", 1, "Ann Bo Cy Di"), ("Bo", 1, "Ann Cy Di Bo"), ("Di", 30, "Ann Bo Di Cy")],
)
def test_a_correction_in_mid_round_gives_and_takes_no_turn(who, total, order):
    table = Table("classic").ranked(Ann=20, Bo=15, Cy=10, Di=5).next().roll(who, total)
    assert table.play_round() == order.split()


@pytest.mark.parametrize("system", ["interrupts", "declare"])
def test_totals_are_corrected_in_world_of_darkness(system):
    table = Table(system).ranked(Ann=3, Bo=9, Cy=12).next().roll("Bo", 20)
    assert table.acting == "Cy"


def test_only_the_gm_replaces_a_total():
    table = Table("classic").join(ARIA).ranked(Aria=3, Orc=9)
    with table.refused("already has 3"):
        table.roll("Aria", 20, by=ARIA)


@pytest.mark.parametrize("how", ["fixed", "result"])
def test_a_late_arrival_moved_to_a_place_still_to_come_acts(how):
    table = Table("classic").ranked(Ann=30, Bo=25, Cy=10).next()
    table.dice.load(20)
    table.add("Imp +8")
    assert table.one("Imp")["turns_left"] == 0
    table.edit("Imp", fixed=20) if how == "fixed" else table.roll("Imp", 20)
    assert table.play_round() == ["Ann", "Bo", "Imp", "Cy"]


def test_a_hidden_monsters_total_waits_for_it():
    table = Table("classic").ranked(Ann=30, Bo=10).add("Lurker", hidden=True)
    before = table.board
    assert table.roll("Lurker", 15).board == before
    table.edit("Lurker", hidden=False)
    assert table.play_round() == ["Ann", "Lurker", "Bo"]


@pytest.mark.parametrize("typed", ["Goblin", "goblins", "all Goblin", "Goblin 1-3"])
def test_a_whole_kind_shares_a_total_and_stays_together(typed):
    table = Table("classic").add("Goblin x3, Ann").roll(typed, 12)
    table.dice.load(4, 9)
    table.roll("Ann", 12)
    assert "Roll-off: Goblin 1–3 (4), Ann (9)." in table.last
    assert table.play_round() == ["Ann", "Goblin 1", "Goblin 2", "Goblin 3"]


def test_roll_goes_once_nobody_needs_it_and_comes_back_for_a_newcomer():
    table = Table("classic").roll(by=ARIA).ranked(Orc=3)
    assert "Roll" not in table.buttons
    table.join(BORIN).tap("roll", BORIN)
    assert table.one("Borin")["initiative"] is not None
    assert "Roll" not in table.buttons


def test_a_new_die_waits_until_everyone_has_rolled_the_old_one():
    table = Table("classic", reroll="round").add("Ann, Bo").roll("Ann", 5)
    table.rule("die", "d6")
    assert "d20 + bonus" in table.board
    table.begin().play_round()
    assert "d6 + bonus" in table.board


@pytest.mark.parametrize("status", ["down", "away"])
def test_a_wound_counts_for_someone_out_as_the_round_opens(status):
    table = Table("interrupts", reroll="never").ranked(Ann=3, Bo=9)
    table.edit("Bo", health="wounded", status=status)
    table.play_round()
    table.edit("Bo", status="up")
    assert table.one("Bo")["initiative"] == 7


def test_healing_never_lifts_a_typed_total_above_what_was_typed():
    table = Table("interrupts", reroll="never").add("Ann, Bo")
    table.edit("Bo", health="wounded")
    table.ranked(Ann=3, Bo=9)
    for health, total in (("unhurt", 9), ("crippled", 6), ("unhurt", 9)):
        table.edit("Bo", health=health)
        table.play_round()
        assert table.one("Bo")["initiative"] == total


def test_a_willpower_point_is_spent_without_giving_the_rating():
    table = Table("interrupts").join(ARIA, bonus="5").ranked(Aria=3, Bo=9)
    table.press("interrupt")
    with table.refused("Change action") as asked:
        table.press("change", ARIA)
    assert not any(field.required for field in asked.value.fields)
    table.press("change", ARIA, check="spend", action="flee")
    assert "spends a Willpower point" in table.last


def test_a_late_arrival_acts_if_the_call_goes_back_above_them():
    table = Table("classic").ranked(Ann=15, Bo=10).next(2)
    table.dice.load(20)
    table.add("Imp").roll("Ann", 30)
    assert table.one("Imp")["turns_left"] == 1
