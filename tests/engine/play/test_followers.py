"""Summons and retainers, in every system."""

import pytest

from bot.engine.contract.rows import Mark
from bot.engine.model import actions
from bot.engine.systems import PRESETS
from tests.kit.systems import EVERYONE_ACTS
from tests.kit.table import ARIA, BORIN, Table

WITH_AN_ORDER = [name for name, preset in PRESETS.items() if preset.system.has_order]


def with_follower(system, role, **rules):
    table = Table(system, seed=1, **rules).join(ARIA, BORIN, bonus="5").add("Orc +3")
    table.do(actions.Join(name="Wolf", **{role: True}), ARIA)
    return table


def in_classic(role="summon", **rules):
    return with_follower("classic", role, **rules).ranked(Aria=15, Orc=9, Borin=3)


@pytest.mark.parametrize(
    ("system", "role"),
    [*((name, "summon") for name in WITH_AN_ORDER), *((name, "retainer") for name in PRESETS)],
)
def test_a_follower_rolls_nothing_and_acts_right_after_its_leader(system, role):
    table = with_follower(system, role)
    played = [name for _ in range(3) for name in table.play_round()]
    assert {played[place - 1] for place, name in enumerate(played) if name == "Wolf"} == {"Aria"}
    if system in EVERYONE_ACTS:
        assert played.count("Wolf") == 3
    assert [e.text for e in table.log if "Wolf" in e.text and not e.turn_of] == ["Wolf joined."]


@pytest.mark.parametrize("system", ["classic", "sides", "whole-sides", "demon-lord"])
def test_a_retainer_shares_its_leaders_done_with_no_question(system):
    table = with_follower(system, "retainer").begin()
    while "Aria" not in table.export["called"]:
        table.next()
    table.press("done", ARIA)
    assert table.turns()[-2:] == ["Aria", "Wolf"]


def test_a_summon_has_a_done_of_its_own_and_is_listed_under_its_leader():
    table = in_classic()
    assert [row.name for row in table.view.sections[0].rows] == ["Aria", "Wolf", "Orc", "Borin"]
    assert "Wolf goes straight after" in table.board
    table.press("done", ARIA)
    assert table.export["called"] == ["Wolf"]
    table.press("done", ARIA)
    assert table.acting == "Orc"
    table.undo(ARIA)
    assert table.acting == "Wolf"


def test_a_summon_that_was_cut_in_on_is_said_to_resume():
    table = in_classic().next()
    table.act("Borin")
    assert table.view.prompt.detail == "Then Wolf resumes."
    assert table.next().acting == "Wolf"


def test_a_turn_that_waits_for_a_summon_is_shown_as_suspended():
    table = in_classic()
    for verb in ("hold", "go", "done"):
        table.tap(verb, ARIA)
    marks = {row.name: row.mark for row in table.view.sections[0].rows}
    assert (marks["Wolf"], marks["Orc"]) == (Mark.ACTING, Mark.SUSPENDED)


def test_where_a_side_chooses_a_summon_goes_when_it_is_chosen():
    table = with_follower("whole-sides", "summon").sides_roll()
    table.press("done", ARIA, who="Wolf")
    assert table.turns() == ["Wolf"]


def test_summoned_on_its_leaders_turn_it_goes_next_and_afterwards_at_the_rounds_end():
    table = in_classic().join(ARIA, name="Hawk", summon=True).next(4)
    table.join(ARIA, name="Bear", summon=True)
    assert table.play_round() == ["Aria", "Hawk", "Wolf", "Orc", "Borin", "Bear"]


def test_it_follows_a_held_turn():
    table = in_classic()
    table.press("hold", ARIA)
    assert table.play_round() == ["Orc", "Borin", "Aria", "Wolf"]


def test_it_keeps_the_place_of_a_fallen_leader_and_follows_again_when_they_are_up():
    table = in_classic()
    table.edit("Aria", status="down")
    assert table.play_round() == table.play_round() == ["Wolf", "Orc", "Borin"]
    table.next().edit("Aria", status="up")
    table.play_round()
    assert table.play_round() == ["Aria", "Wolf", "Orc", "Borin"]


def test_it_has_no_total_to_type():
    table = in_classic()
    with table.refused("Wolf acts with Aria"):
        table.roll("Wolf", 20)
    assert table.one("Wolf")["initiative"] == 15


def test_it_follows_in_every_phase():
    table = in_classic(phases="move,fight", phasing="each")
    assert table.play_round() == ["Aria", "Wolf", "Orc", "Borin"] * 2


def test_a_note_on_it_ends_with_anothers_turn():
    table = in_classic()
    table.note("Wolf", "Marked", until="turn-start", of="Orc")
    assert "Marked" in table.next().board
    assert table.next().one("Wolf")["notes"] == []


@pytest.mark.parametrize("system", PRESETS)
def test_a_move_that_is_pressed_for_a_follower_is_refused_with_a_reason(system):
    table = with_follower(system, "retainer").begin()
    for _ in range(3):
        for offer in [*table.encounter.offers()]:
            with table.refused("Wolf|Only the GM"):
                table.press(offer.verb.key, ARIA, who="Wolf")
        table.next()


def test_a_follower_is_told_why_it_cannot_interrupt():
    table = with_follower("interrupts", "summon").ranked(Aria=15, Borin=9, Orc=3)
    with table.refused("Wolf acts with Aria, and has no roll or place of their own."):
        table.press("interrupt", ARIA, who="Wolf")


def test_a_player_with_a_follower_is_told_why_their_own_character_cannot():
    table = with_follower("shadowrun", "summon").ranked(Aria=7, Borin=25, Orc=3)
    with table.refused("Aria has 7, and cannot spend 10."):
        table.press("spend-10", ARIA)
    table = with_follower("interrupts", "summon").ranked(Aria=3, Borin=9, Orc=15)
    table.edit("Aria", acted=True)
    with table.refused("Aria .3. has already acted"):
        table.press("interrupt", ARIA)


def test_a_player_whose_summon_is_suspended_is_told_of_that():
    table = in_classic()
    table.next()
    table.act("Orc")
    with table.refused("Wolf's turn is waiting until Orc has finished."):
        table.press("done", ARIA)


@pytest.mark.parametrize(("system", "verb"), [("year-zero", "swap"), ("popcorn", "done")])
def test_a_follower_cannot_be_the_target_of_a_move(system, verb):
    table = with_follower(system, "retainer").begin()
    if system == "popcorn":
        table.act("Borin")
    with table.refused("Wolf acts with Aria"):
        table.press(verb, target="Wolf")
