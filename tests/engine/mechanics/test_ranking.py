"""What `classic` and both World of Darkness systems share, and Hold."""

import pytest

from bot.engine.contract.questions import Choice, Form
from tests.kit.table import ARIA, BORIN, Table

RANKED = ["classic", "interrupts", "declare"]
DARKNESS = ["interrupts", "declare"]


def test_classic_is_highest_first_and_rolled_once():
    table = Table("classic").add("A +1, B +5, C")
    table.dice.load(10, 9, 20)
    assert table.play_round() == table.play_round() == ["C", "B", "A"]
    assert table.one("B")["initiative"] == 14


def test_a_full_tie_is_rolled_off_and_shown():
    table = Table("classic").add("A, B")
    table.dice.load(7, 7, 3, 18)
    assert table.begin().acting == "B"
    assert "roll-off 18" in table.board


def test_a_newcomer_to_a_settled_tie_leaves_the_others_in_order():
    table = Table("classic").add("Top, A, B")
    table.dice.load(20, 7, 7, 3, 18)
    table.begin().next()
    table.dice.load(7, 3, 1, 9)
    assert table.add("C").play_round() == ["Top", "B", "C", "A"]


@pytest.mark.parametrize("system", RANKED)
def test_extra_turns_come_in_further_passes(system):
    table = Table(system).add("A", turns=3).add("B", turns=2).ranked(A=5, B=10, C=15)
    first, second = ("ABC", "AB") if system == "interrupts" else ("CBA", "BA")
    assert "".join(table.play_round()) == first + second + "A"


@pytest.mark.parametrize("system", RANKED)
def test_until_the_first_turn_a_newcomer_rolls_like_the_rest(system):
    table = Table(system).ranked(A=5, B=10).add("C")
    assert (table.phase, table.acting) == ("rolling", None)
    assert sorted(table.roll("C", 20).play_round()) == ["A", "B", "C"]


@pytest.mark.parametrize(("total", "turns"), [(18, "ABC"), (3, "ABCL")])
def test_a_late_arrival_waits_if_its_place_has_passed(total, turns):
    table = Table("classic").ranked(A=20, B=10, C=5).next()
    table.dice.load(total)
    assert table.add("L").acting == "B"
    assert "".join(table.play_round()) == turns
    assert "L" in table.play_round()


def test_the_gm_can_give_the_floor_to_one_whose_place_has_passed():
    table = Table("classic").ranked(A=20, B=10).next()
    table.dice.load(15)
    assert "from next round" in table.add("L").board
    table.act("L")
    assert table.play_round() == ["A", "L", "B"]


def test_a_late_player_may_type_a_total():
    table = Table("classic").ranked(A=20, B=10).next().roll(by=ARIA, result=4)
    assert table.play_round() == ["A", "B", "Aria"]


def test_a_typed_total_with_several_characters_asks_whose():
    table = Table("classic").join(ARIA).join(ARIA, name="Hawk")
    with pytest.raises(Choice, match="Whose roll"):
        table.roll(by=ARIA, result=12)
    assert table.roll(by=ARIA).phase == "acting"


def test_a_corrected_bonus_moves_a_rolled_total_but_not_a_typed_one():
    table = Table("classic").add("A, B").roll("A", 12)
    table.dice.load(10)
    table.roll().edit("Monsters", bonus="+5")
    assert (table.one("A")["initiative"], table.one("B")["initiative"]) == (12, 15)


@pytest.mark.parametrize("system", DARKNESS)
@pytest.mark.parametrize(
    ("health", "penalty"),
    {
        "unhurt": 0,
        "bruised": 0,
        "hurt": 1,
        "injured": 1,
        "wounded": 2,
        "mauled": 2,
        "crippled": 5,
    }.items(),
)
def test_a_wound_counts_from_the_next_round_even_with_one_roll(system, health, penalty):
    table = Table(system, reroll="never").add("A +6, B")
    table.dice.load(9, 1)
    table.begin().edit("A", health=health)
    assert table.one("A")["initiative"] == 15
    table.play_round()
    assert table.one("A")["initiative"] == 15 - penalty


def test_incapacitated_is_down_and_healing_is_back_up():
    table = Table("interrupts").add("A")
    table.edit("A", health="incapacitated")
    assert table.one("A")["status"] == "down"
    table.edit("A", health="mauled")
    assert table.one("A")["status"] == "up"


@pytest.mark.parametrize("system", DARKNESS)
def test_a_missing_rating_is_asked_for_once(system):
    table = Table(system).add("Ghoul")
    with pytest.raises(Form, match="Wits"):
        table.roll(by=ARIA)
    table.roll(by=ARIA, answers={"rating-1": "3 + 4"}).roll().play_round()
    assert table.roll(by=ARIA).one("Aria")["bonus"] == 7


def holding_table(system):
    table = Table(system).join(ARIA, BORIN).add("Orc")
    while table.begin().acting != "Aria":
        table.undo()
        table.edit("Orc", status="away")
        table.edit("Orc", status="up")
    table.press("hold", by=ARIA)
    return table


@pytest.mark.parametrize("system", ["classic", "cards"])
def test_a_held_turn_is_called_at_the_end(system):
    table = holding_table(system)
    assert "Aria · " in table.board
    assert "holding" in table.board
    assert table.play_round()[2:] == ["Aria"]


@pytest.mark.parametrize("system", ["classic", "cards"])
def test_a_held_turn_suspends_whoever_is_acting(system):
    table = holding_table(system)
    suspended = table.acting
    table.act(by=ARIA)
    assert "Hold" not in table.buttons
    assert table.play_round()[:2] == ["Aria", suspended]


def test_a_call_in_a_further_pass_leaves_a_held_turn_held():
    table = Table("classic").add("Boss", turns=2).add("Imp", turns=2).ranked(Boss=20, Imp=5)
    table.press("hold")
    assert table.next().acting == "Boss"
    table.press("hold")
    assert table.acting == "Imp"
    assert table.play_round() == ["Imp", "Imp", "Boss", "Boss"]


def test_a_hidden_monster_keeps_the_tiebreak_typed_with_its_total():
    table = Table("classic").add("Ann +5").ranked(Ann=12).add("Orc", hidden=True)
    table.roll("Orc", 12, tiebreak=3).edit("Orc", hidden=False)
    assert table.play_round() == ["Orc", "Ann"]


@pytest.mark.parametrize("system", ["classic", "static"])
def test_places_changed_before_a_rounds_first_turn_change_who_is_called(system):
    table = Table(system).ranked(Ann=18, Bo=12)
    table.play_round()
    table.edit("Ann", fixed=12)
    table.edit("Bo", fixed=18)
    assert table.play_round() == ["Bo", "Ann"]


def test_the_dice_leave_the_lines_after_the_first_round():
    table = Table("classic").add("Ann +3, Bo")
    table.dice.load(17, 2)
    assert "17+3" in table.begin().board.partition("Ann ")[2]
    table.play_round()
    assert "17+3" not in table.board


def test_roll_goes_once_everyone_has_rolled():
    table = Table("classic").join(ARIA).add("Orc").roll("Orc", 5)
    assert "Roll" in table.buttons
    assert "Roll" not in table.roll("Aria", 9).buttons


def test_a_corrected_bonus_takes_no_old_roll_off_into_a_new_tie():
    table = Table("classic").add("Top, Ann, Bo, Cy +2")
    table.dice.load(20, 7, 7, 7, 18, 3)
    table.begin()
    table.dice.load(4, 11)
    table.edit("Ann", bonus="+2")
    assert "Tie on 9. Roll-off: Ann (4), Cy (11)." in table.last
    assert table.play_round() == ["Top", "Cy", "Ann", "Bo"]
