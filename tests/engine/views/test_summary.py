"""The summary is true, and tells a GM what the next fight starts from."""

import pytest

from bot.engine.model import actions
from bot.engine.systems import PRESETS
from tests.kit.table import ARIA, Table


def skirmish(system="classic", **rules):
    return Table(system, **rules).join(ARIA, hp="9/12", bonus="1").add("Orc +1 hp 15")


@pytest.mark.parametrize("system", PRESETS)
def test_it_tells_who_is_left_and_with_what(system):
    table = skirmish(system)
    table.note("Aria", "Cursed")
    table.hp("Orc", "-15")
    assert "Last standing: **Players**" in table.summary
    assert "Standing: Aria · 9/12 hp · Cursed" in table.summary
    assert "Down: Orc in round 1" in table.summary


def test_it_counts_those_removed_before_the_first_turn():
    table = skirmish().add("Imp, Rat").begin()
    table.hp("Orc", "-15")
    table.remove("Orc, Imp")
    assert "Down: Orc" in table.summary
    assert "Left: Imp" in table.summary


@pytest.mark.parametrize("system", PRESETS)
def test_a_round_that_the_bot_opened_and_nobody_played_is_not_counted(system):
    table = skirmish(system, rolls="auto")
    table.play_round()
    table.hp("Orc", "-15")
    table.do(actions.End())
    assert "1 round." in table.summary


def test_a_lair_and_a_character_at_no_hit_points_are_not_standing():
    table = skirmish().add("Lair", fixed=20)
    table.hp("Aria", "-9")
    assert [line for line in table.summary.splitlines() if "Standing" in line] == [
        "🛡️ Standing: Orc · unhurt"
    ]
    assert "Dying: Aria" in table.summary


def test_a_monster_that_fought_and_then_hid_was_not_never_revealed():
    table = skirmish().add("Spy", hidden=True).begin().next()
    table.edit("Orc", hidden=True)
    assert table.do(actions.End()).aside == "Never revealed: Spy. Still hidden: Orc."
    assert "Spy" not in table.summary


def test_monsters_that_were_given_a_fixed_place_together_are_no_lair():
    table = Table("classic").join(ARIA).add("Goblin x3", fixed=12)
    table.edit("Goblin 1", status="down")
    assert "Standing: Goblin 2–3" in table.summary
    assert "End fight" not in table.buttons


def test_the_dead_do_not_flee_with_the_rest_of_their_kind():
    table = skirmish().add("Kobold x3")
    table.edit("Kobold 2", status="down")
    table.edit("all Kobold", status="Away")
    assert "Down: Kobold 2" in table.summary
    assert "Away: Kobold 1, 3" in table.summary


def test_a_name_that_is_given_again_drops_no_death():
    table = Table().join(ARIA).add("Orc x3").sides_roll().next()
    table.edit("Orc 1", status="down")
    table.remove("Orc 1")
    table.edit("Orc 3", name="Snik")
    with table.refused("already a combatant called Orc 1"):
        table.edit("Orc 2", name="Orc 1")
    table.add("Orc").add("Orc 1")
    assert table.names == ["Aria", "Orc 2", "Snik", "Orc 4", "Orc 1"]
    assert "Down: Orc 1 in round 1" in table.summary


def test_the_fallen_are_told_in_the_order_that_they_fell():
    table = Table("classic").join(ARIA).ranked(Aria=20, Orc=10, Imp=5)
    table.edit("Imp", status="down")
    table.play_round()
    table.next().edit("Orc", status="down")
    assert "Down: Imp in round 1; Orc in round 2" in table.summary
