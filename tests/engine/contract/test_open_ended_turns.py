"""A system in which nobody knows how many turns a round will hold."""

import pytest

from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, Offer
from bot.engine.contract.preset import Preset
from bot.engine.contract.system import System
from bot.engine.play.turns.skips import a_round_on, skippable
from bot.engine.systems import PRESETS
from tests.engine.invariants import play_at_random
from tests.kit.table import ARIA, Table


class Breath(System):
    """Everyone has 1 + bonus breath a round. The freshest goes, and each turn takes 3."""

    def is_open_ended(self, fight):
        return True

    def settle(self, step):
        if turns.may_call(step):
            turns.call(step, max(step.fight.ready, key=breath, default=None))

    def offers(self, fight):
        acting = fight.acting
        return [Offer(DONE, fight.floor[-1].id, [acting], finish, acting)] if acting else []


def breath(combatant):
    return 1 + combatant.modifier - 3 * combatant.used


def finish(step, combatant):
    turns.finish(step, combatant)
    if breath(combatant) <= 0:
        turns.run_out(combatant)


@pytest.fixture
def table(monkeypatch):
    preset = Preset(name="breath", title="Breath", summary="", system=Breath, how_to_play=())
    monkeypatch.setitem(PRESETS, preset.name, preset)
    return Table(preset.name).join(ARIA, bonus="7").add("Orc +3")


def test_it_keeps_the_invariants(table):
    play_at_random("breath", fights=10)


def test_everyone_goes_on_until_they_run_out(table):
    assert table.play_round() == table.play_round() == ["Aria", "Aria", "Orc", "Aria", "Orc"]


def test_the_board_counts_no_turns_and_the_export_knows_of_the_next(table):
    table.next()
    assert "left" not in table.board
    assert table.one("Aria")["turns_left"] == 1
    with table.refused("no set number of turns"):
        table.edit("Aria", turns=2)


def test_marking_as_acted_ends_their_round_and_can_be_taken_back(table):
    table.next().edit("Aria", acted=True)
    assert table.play_round() == ["Aria", "Orc", "Orc"]
    table.next(4).edit("Aria", acted=False)
    assert table.one("Aria")["turns_left"] == 1


def test_a_timed_note_counts_turns_however_many_rounds_they_take(table):
    table.note("Orc", "Slowed", 3, until="turn-end")
    assert "Slowed (3 turns)" in table.board
    table.play_round()
    assert table.next(2).one("Orc")["notes"] == ["Slowed"]
    assert table.next().one("Orc")["notes"] == []


def test_skipping_stops_once_everyone_could_have_had_a_turn(table):
    table.edit("Aria", bonus="99")
    until = a_round_on(table.rule("skip", 24).fight)
    assert skippable(table.next().encounter, until)
    assert not skippable(table.next().encounter, until)
