"""What the bot says is true."""

import pytest

from bot.engine.model import actions
from tests.kit.table import ARIA, BORIN, Table


def brawl(system="interrupts", **rules):
    table = Table(system, **rules).join(ARIA, BORIN, bonus="5")
    return table.ranked(Aria=5, Borin=9, Vampire=12)


def test_a_suspended_turn_is_not_called_over():
    table = brawl()
    done = table.scope("done")
    table.press("interrupt", BORIN)
    with table.refused("Aria's turn is waiting until Borin has finished"):
        table.press("done", ARIA, scope=done)


@pytest.mark.parametrize("verb", ["interrupt", "dodge", "done", "change"])
def test_someone_down_is_told_so(verb):
    table = brawl().next()
    table.edit("Aria", status="down")
    with table.refused("^Aria is down"):
        table.press(verb, ARIA)


def test_the_one_acting_is_never_told_that_it_is_not_their_turn():
    table = Table("classic").ranked(Ann=9, Vampire=3).next()
    with table.refused("^Hold is not open to Vampire"):
        table.press("hold", who="Vampire")


def test_a_button_from_before_an_undo_says_so():
    table = brawl()
    done = table.scope("done")
    table.note("Borin", "Prone")
    table.undo()
    with table.refused("before an Undo"):
        table.press("done", ARIA, scope=done)


def test_the_refusal_to_split_gives_the_reason():
    with (table := brawl()).refused("split_pools"):
        table.press("split", ARIA)
    table = brawl(split_pools="on")
    table.press("interrupt", BORIN)
    with table.refused("Aria is already held to an action"):
        table.press("split", ARIA)


def test_nobody_is_said_to_interrupt_someone_they_tie_with():
    table = Table("interrupts")
    table.dice.load(9, 2)
    table.ranked(Low=3, Yara=9, Lena=9).press("interrupt", who="Lena")
    table.press("interrupt", who="Yara")
    assert (table.last, table.acting) == ("Yara interrupts Low.", "Yara")


@pytest.mark.parametrize(
    ("system", "change"),
    [("sides", {"fixed": 20}), ("cards", {"fixed": 20}), ("popcorn", {"bonus": "3"})],
)
def test_a_setting_that_does_nothing_here_says_so(system, change):
    table = Table(system).add("Orc")
    assert f"does not change the order in {system}" in table.edit("Orc", **change).account


def test_a_new_player_rolled_at_nothing_is_told_how_to_set_a_bonus():
    table = Table("classic").add("Orc")
    assert "/character sets a bonus" in table.tap("roll", ARIA).aside
    assert not table.roll(by=BORIN, bonus="0").history[-1][0].secret


def test_next_names_a_holder_when_only_holders_are_left():
    table = Table("classic").ranked(Ann=9, Bo=5)
    table.press("hold")
    assert "Next: Ann." in table.board


def test_a_surprised_side_is_not_ticked_as_having_acted():
    table = Table().join(ARIA, BORIN).add("Orc x2").sides_roll()
    table.edit("Monsters", acted=True)
    table.press("done", ARIA)
    assert "✅ Aria" in table.board
    assert "⏭️ Orc 1–2 · sits out" in table.board


def test_names_keep_their_numbers_and_stay_text():
    table = Table("classic").add("Ancient Crimson Dragon Wyrmling x12").join(ARIA, name="100. Qq")
    table.roll("100. Qq", 1).roll("Ancient Crimson Dragon Wyrmling 12", 40).begin()
    assert "Done: Ancient Crimson Drag… 12" in str(table.components)
    assert "100\\. Qq" in table.board.replace("\u200b", "")


def test_a_newcomer_whose_form_cannot_be_read_is_told_so():
    table = Table("interrupts")
    with table.refused("not a bonus"):
        table.do(actions.Roll(answers={"rating-1": "quick"}), ARIA)


def test_a_newcomer_whose_total_does_not_count_is_told_so():
    table = Table().roll(by=ARIA, result=2)
    assert (
        table.do(actions.Roll(result=6), BORIN).aside
        == "Aria already rolled 2 for Players. Now: Waiting for a second side."
    )
    assert table.names == ["Aria", "Borin"]
