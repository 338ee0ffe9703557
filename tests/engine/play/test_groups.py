import pytest

from tests.kit.systems import EVERYONE_ACTS
from tests.kit.table import ARIA, Table

# Where monsters draw on a pool, the turns that one of them has left are not its own.
OWN_TURNS = EVERYONE_ACTS


def goblins(system="classic"):
    table = Table(system).join(ARIA, bonus="1").add("Goblin x4 hp 7", group=True)
    return table.roll("Goblins", 20).roll("Aria", 10) if system == "classic" else table.begin()


def test_a_group_shares_one_roll_and_one_done_and_keeps_its_own_wounds():
    table = goblins()
    table.hp("Goblin 2", "-7")
    table.hp("Goblin 3", "-4")
    table.note("Goblin 3", "Prone")
    assert "**Goblin 1, 3–4**" in table.board
    assert "#2 down · #3 bloodied, Prone" in table.board
    table.tap("done")
    assert (table.turns(), table.acting) == (["Goblin 1", "Goblin 3", "Goblin 4"], "Aria")


def test_in_a_group_of_several_kinds_no_member_goes_by_its_number_alone():
    table = Table("classic").add("Orc x2 hp 8, Half Orc x2 hp 8")
    table.edit("Orc 2, Half Orc 1, Half Orc 2", group=True)
    table.note("Orc 2", "Prone")
    table.note("Half Orc 2", "Blinded")
    assert "Orc 2 Prone · Half Orc 2 Blinded" in table.board


def test_it_acts_while_any_member_is_up():
    table = goblins()
    table.edit("Goblin 1-3", status="down")
    assert table.acting == "Goblin 4"
    table.hp("Goblins", "-7")
    assert table.acting == "Aria"


def test_groups_are_on_only_where_the_game_has_them():
    released = ("sides", "batches", "proportional", "whole-sides", "cards", "interrupts", "declare")
    for system in (*released, "classic", "savage-worlds"):
        grouped = len(Table(system).add("Orc x3").fight.roster) == 1
        assert grouped == (system == "savage-worlds")
    assert len(Table(groups="on").add("Orc x3").add("Imp x2", group=False).fight.roster) == 3


@pytest.mark.parametrize("system", OWN_TURNS)
@pytest.mark.parametrize("steps", [0, 1])
@pytest.mark.parametrize("change", ["one out", "all out", "some changed", "hidden"])
def test_leaving_a_group_gives_and_takes_no_turn(system, steps, change):
    table = goblins(system).next(steps)
    before = table.export
    match change:
        case "one out":
            table.edit("Goblin 2", group=False)
        case "all out":
            table.edit("all Goblin", group=False)
        case "some changed":
            table.edit("Goblin 2-3", turns=1)
        case "hidden":
            table.edit("Goblin 2-3", hidden=True)
            table.edit("Goblin 2-3", hidden=False)
    for was in before["combatants"]:
        now = table.one(was["name"])
        assert (now["turns_left"], now["hp"]) == (was["turns_left"], was["hp"])


def test_one_taken_out_keeps_the_groups_place():
    table = goblins()
    table.edit("Goblin 2", group=False)
    assert table.play_round() == ["Goblin 1", "Goblin 3", "Goblin 4", "Goblin 2", "Aria"]
    assert table.one("Goblin 2")["initiative"] == 20


def test_a_hidden_group_comes_out_as_one():
    table = goblins().add("Wolf x3", group=True, hidden=True)
    table.act("Wolf 2")
    assert table.acting == "Wolf 1–3"


def test_removing_members_leaves_the_rest_acting():
    table = goblins()
    table.remove("Goblin 1, Goblin 4")
    assert (table.acting, table.play_round()) == ("Goblin 2–3", ["Goblin 2", "Goblin 3", "Aria"])


def test_a_scattered_horde_is_counted_and_a_shared_note_is_said_once():
    table = Table().add("Goblin x30 hp 7", group=True)
    table.note("Goblins", "Frightened")
    table.hp("Goblin 1, 5, 15, 24, 26", "-7")
    table.hp("Goblin 2", "-1")
    assert "Goblin ×25" in table.board
    assert table.board.count("Frightened") == 1
    table.hp("Goblin ×25", "-9")
    assert not table.fight.up


@pytest.mark.parametrize("system", OWN_TURNS)
def test_any_monsters_can_be_made_one_group(system):
    table = Table(system).join(ARIA, bonus="1").add("Goblin x2", group=True)
    table.add("Captain, Wolf, Bat").begin()
    table.edit("Goblins, Captain", group=True)
    table.edit("Wolf, Bat", group=True)
    assert sorted(table.play_round()) == sorted(table.names)
    assert [len(c.individuals) for c in table.fight.roster] == [1, 3, 2]


def test_a_group_of_those_who_are_out_of_step_waits_for_the_next_round():
    table = goblins().ranked(Captain=15).next()
    with table.refused("Leave out Aria"):
        table.edit("Goblins, Aria", group=True)
    assert "from the next round" in table.edit("Goblins, Captain", group=True).account
    assert sorted(table.play_round()) == sorted(table.names)
    assert table.acting == "Goblin 1–4 and Captain"


def test_the_hidden_are_grouped_in_secret():
    table = goblins().add("Imp, Quasit", hidden=True)
    assert not table.edit("Imp, Quasit", group=True).public
    table.act("Imp")
    assert table.acting == "Imp and Quasit"


def test_one_who_changes_sides_stays_out_of_the_group_that_was_to_form():
    table = Table("classic").ranked(Orc=20, Imp=15, Wolf=10, Ann=5).next()
    assert "from the next round" in table.edit("Orc, Imp, Wolf", group=True).account
    table.edit("Wolf", side="Players")
    table.play_round()
    assert table.acting == "Orc and Imp"
    assert table.next().acting == "Wolf"


def test_the_last_one_standing_is_not_called_a_group():
    table = goblins()
    table.hp("Goblin 1-2", "-7")
    assert "group" in table.board
    table.hp("Goblin 3", "-7")
    assert "group" not in table.board
