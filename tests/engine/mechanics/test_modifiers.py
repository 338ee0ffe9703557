"""`modifier=ask`: nobody is rolled at a speed that they were never asked for."""

import pytest

from bot.engine.contract.questions import Form
from bot.engine.model import actions
from tests.kit.table import ARIA, BORIN, CASS, Table


def by_speed(**rules):
    """With no die and the lowest first, a total is just the speed: Aria 3, Orc 5, Borin 8."""
    table = Table("classic", die="none", modifier="ask", order="low", **rules)
    table.join(ARIA, BORIN).add("Orc")
    return table.roll(by=ARIA, modifier="3").roll(by=BORIN, modifier="8").roll(modifier="5")


def total(table, name):
    return table.one(name)["initiative"]


def test_the_rule_alone_asks_every_round():
    table = by_speed()
    table.play_round()
    with pytest.raises(Form):
        table.roll(by=ARIA)


def test_a_player_who_joins_late_is_asked_at_once():
    table = by_speed().next()
    with pytest.raises(Form) as asked:
        table.do(actions.Join(), CASS)
    table.do(actions.Join(answers={asked.value.fields[0].key: "6"}), CASS)
    assert table.play_round() == ["Aria", "Orc", "Cass", "Borin"]


@pytest.mark.parametrize("rolls", ["ask", "auto"])
@pytest.mark.parametrize("hidden", [False, True])
def test_a_late_monster_waits_to_be_rolled_while_the_turn_goes_on(hidden, rolls):
    table = by_speed(rolls=rolls).next().add("Imp", hidden=hidden)
    if hidden:
        table.edit("Imp", hidden=False)
    assert (total(table, "Imp"), table.acting, "Roll" in table.buttons) == (None, "Orc", True)
    table.press("done")
    assert table.export["called"] == ["Imp"]
    assert table.roll(modifier="6").play_round() == ["Aria", "Orc", "Imp", "Borin"]


def test_a_late_monster_whose_speed_has_passed_waits_for_the_next_round():
    table = by_speed().next().add("Imp").roll(modifier="1")
    assert table.play_round() == ["Aria", "Orc", "Borin"]


def test_a_shared_slot_stays_open_while_a_late_monster_is_rolled():
    table = by_speed(ties="together").roll("Orc", 3)
    table.hp("Orc", "5/5")
    table.hp("Orc", "-5")
    table.press("done", ARIA)
    table.add("Imp")
    assert table.one("Orc")["status"] == "up"
    assert table.roll("Imp", modifier="6").play_round() == ["Aria", "Orc", "Imp", "Borin"]


def test_a_late_monster_takes_the_monsters_seat_unasked():
    table = Table("classic", modifier="ask", order="clockwise").join(ARIA).ranked(Aria=9, Orc=4)
    assert total(table.next().add("Imp"), "Imp") == 4


def test_the_bot_rolls_by_itself_only_for_those_who_have_given_a_modifier():
    table = Table("classic", die="none", modifier="ask", rolls="auto").join(ARIA).add("Orc")
    assert table.export["called"] == ["Aria", "Orc"]
    table.roll(by=ARIA, modifier="5").roll(modifier="2").play_round()
    assert (table.phase, total(table, "Aria"), total(table, "Orc")) == ("acting", 5, 2)


def test_a_roll_that_the_gm_makes_for_the_rest_says_who_had_no_modifier():
    table = Table("classic", modifier="ask").join(ARIA).add("Orc").roll(modifier="2")
    assert "No modifier was given for Aria, so it counts as 0." in table.next().last


def test_a_mistyped_modifier_is_typed_again_and_the_die_stands():
    table = Table("classic", modifier="ask", order="low").join(ARIA, bonus="1").ranked(Orc=9)
    table.dice.load(4)
    table.roll(by=ARIA, modifier="30").roll(by=ARIA, modifier="3")
    assert table.last == "Aria: modifier 3, for a total of 8."
    assert "4+1+3" in table.board
    assert table.acting == "Aria"


def test_the_same_dice_cannot_be_typed_again_for_a_better_roll():
    table = by_speed().roll(by=ARIA, modifier="d8")
    with table.refused("already has"):
        table.roll(by=ARIA, modifier="d8")


def test_after_the_rounds_first_turn_a_modifier_stands():
    table = by_speed().next()
    with table.refused("already has 8"):
        table.roll(by=BORIN, modifier="1")


def test_the_monsters_seat_is_corrected_as_one():
    table = Table("classic", die="none", modifier="ask", order="clockwise").add("Orc x2")
    table.roll("Orc", modifier="50").roll("Orc", modifier="5")
    assert [total(table, name) for name in table.names] == [5, 5]


def test_a_modifier_is_added_to_a_result_from_real_dice():
    table = Table("classic", modifier="ask").join(ARIA).add("Orc").add("Imp", hidden=True)
    table.roll(result=7, by=ARIA, modifier="5").roll("Imp", 2, modifier="4")
    table.edit("Imp", hidden=False)
    assert (total(table, "Aria"), total(table, "Imp")) == (12, 6)
    assert total(table.roll(by=ARIA, modifier="2"), "Aria") == 9


@pytest.mark.parametrize(("game", "is_urged"), [("Weapon speed", False), ("Speed factor", True)])
def test_nobody_is_urged_to_set_a_bonus_that_would_make_them_slower(game, is_urged):
    outcome = Table(game).join(ARIA).do(actions.Roll(modifier="3"), ARIA)
    assert ("sets a bonus" in outcome.aside) is is_urged


def test_an_arrival_whose_place_has_passed_is_shown_so_while_another_has_yet_to_roll():
    table = by_speed().next(2).add("Imp, Bat").roll("Imp", modifier="1")
    assert (table.one("Imp")["turns_left"], table.one("Bat")["turns_left"]) == (0, 1)
