import pytest

from bot.engine.contract.questions import Form
from bot.engine.model import actions
from tests.kit.table import ARIA, BORIN, CASS, Table


def cellar():
    return Table("static").join(ARIA, bonus="70").join(BORIN, bonus="45").add("Ghoul +65")


def test_the_highest_goes_first_from_the_moment_two_are_in():
    table = Table("static").add("Ghoul +65")
    assert (table.acting, table.buttons) == (None, [])
    assert table.join(BORIN, bonus="45").acting == "Ghoul"
    assert table.join(ARIA, bonus="70").acting == "Aria"
    assert [table.play_round() for _ in range(2)] == [["Aria", "Ghoul", "Borin"]] * 2
    assert table.one("Ghoul")["initiative"] == 65


@pytest.mark.parametrize("way_in", [actions.Join, actions.Roll])
def test_the_number_is_asked_for_once_and_returns_with_the_party(way_in):
    table = Table("static")
    with pytest.raises(Form, match="DEX or Speed"):
        table.do(way_in(), ARIA)
    with table.refused("two decimals, not “5.755”"):
        table.do(way_in(answers={"score": "5.755"}), ARIA)
    table.do(way_in(answers={"score": "5,75"}), ARIA)
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert (table.add("Orc +5.5").acting, table.buttons) == ("Aria", ["Done", "Hold"])


def test_a_party_from_another_system_sets_its_numbers_by_a_button():
    table = Table("sides").join(ARIA).join(BORIN, bonus="10")
    table.do(actions.End())
    table.do(actions.Start(fight=2, system="static"))
    assert "` ?` Aria" in table.board
    with table.refused("Borin has 10"):
        table.press("score", BORIN)
    table.press("score", ARIA, score="60")
    assert (table.acting, table.buttons) == ("Aria", ["Done", "Hold"])


def test_roll_sets_the_number_and_never_rolls():
    table = cellar().roll(by=CASS, result=80).roll("Ghoul", bonus="75")
    assert table.play_round() == ["Cass", "Ghoul", "Aria", "Borin"]
    with table.refused("nothing to roll"):
        table.roll(by=ARIA)


def test_bonuses_run_to_999():
    table = Table("static").add("Slug -999, Flash +999, Man")
    assert table.play_round() == ["Flash", "Man", "Slug"]
    with table.refused("-999 to 999"):
        table.roll("Man", 1000)


def test_a_tie_goes_to_the_tiebreak_then_a_player_then_the_first_in():
    table = Table("static").add("A +50, B +50, C +50").join(ARIA, bonus="50").roll("C", tiebreak=1)
    assert table.play_round() == ["C", "Aria", "A", "B"]


def test_a_held_turn_is_taken_at_will_or_at_the_end():
    table = cellar()
    table.tap("hold", ARIA)
    assert table.play_round() == ["Ghoul", "Borin", "Aria"]
    table.tap("hold", ARIA)
    table.tap("go", ARIA)
    assert table.play_round() == ["Aria", "Ghoul", "Borin"]


def test_further_turns_come_in_passes():
    table = cellar().add("Spawn +99", turns=2)
    assert table.play_round() == ["Spawn", "Aria", "Ghoul", "Borin", "Spawn"]


def test_an_arrival_whose_place_has_passed_waits():
    table = cellar().next().add("Hound +90, Slug +5")
    assert table.play_round() == ["Aria", "Ghoul", "Borin", "Slug"]
    assert table.acting == "Hound"


def test_a_changed_number_costs_nobody_a_turn():
    table = cellar().add("Rat +50").next()
    table.edit("Borin", fixed=95)
    table.edit("Aria", bonus="1")
    assert table.play_round() == ["Aria", "Ghoul", "Borin", "Rat"]
    assert table.play_round() == ["Borin", "Ghoul", "Rat", "Aria"]


def test_a_player_readies_a_gun_for_one_fight():
    table = cellar()
    table.edit("Borin", by=BORIN, fixed=110)
    assert table.play_round() == ["Borin", "Aria", "Ghoul"]
    with table.refused("not your character"):
        table.edit("Aria", by=BORIN, fixed=1)
    table.do(actions.End())
    table.do(actions.Start(fight=1))
    assert table.one("Borin")["initiative"] == 45


def test_a_typed_result_says_that_it_is_for_good():
    aside = cellar().do(actions.Roll(result=110), BORIN).aside
    assert "for good" in aside
    assert "fixed:110" in aside


def test_a_player_fixes_no_place_where_dice_are_rolled():
    table = Table("classic").join(ARIA)
    with table.refused("Only the GM"):
        table.edit("Aria", by=ARIA, fixed=30)


def test_a_speed_is_the_number_that_was_written():
    table = Table("GURPS").join(ARIA, bonus="7").join(BORIN, bonus="5.75")
    table.add("Automaton Speed 6").add("Thug Basic Speed 5.25").add("Rat", bonus="5.8")
    assert table.play_round() == ["Aria", "Automaton", "Rat", "Borin", "Thug"]
    assert [table.one("Borin")[key] for key in ("bonus", "initiative")] == [5.75, 5.75]
    assert ("`5.75` Borin" in table.board, "` 6` Automaton" in table.board) == (True, True)


def test_a_shift_keeps_the_decimals_exact():
    table = Table("static shift=fight ties=together").add("A +9, B +5.07, C +4.07")
    assert "from 4.07 to 5.07" in table.roll("C", shift=1).last
    assert table.next().export["called"] == ["B", "C"]


def test_a_bonus_to_a_die_has_no_decimals():
    table = Table("classic")
    with table.refused("not a bonus"):
        table.join(ARIA, bonus="2.5")


def test_speeds_in_hundredths_are_divided_for_good_once_they_meet_a_plain_one():
    table = Table("static").join(ARIA, bonus="575").join(BORIN, bonus="700")
    table.do(actions.End())
    table.do(actions.Start(fight=2, system="GURPS"))
    assert "Divide by 100" not in table.buttons
    assert "575 means a Speed of 5.75" in table.add("Automaton Speed 6").board
    with table.refused("GM"):
        table.tap("divide", ARIA)
    table.tap("divide")
    assert "Divide" not in table.buttons
    assert table.play_round() == ["Borin", "Automaton", "Aria"]
    assert table.elsewhere().one("Aria")["bonus"] == 5.75
