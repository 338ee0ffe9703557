"""The board stays calm."""

import pytest

from bot.engine.contract.offers import ROLL
from bot.engine.model import actions
from bot.engine.systems import PRESETS
from tests.kit.components import labels_of
from tests.kit.table import ARIA, BORIN, CASS, Table


@pytest.mark.parametrize("system", PRESETS)
def test_a_busy_board_has_eight_buttons_at_most(system):
    table = Table(system).join(ARIA, BORIN, CASS, bonus="5", hp="9")
    table.add("Orc +3 hp 5, Dragon +9 (legendary 3)").note("Orc", "Prone")
    if system in ("interrupts", "declare"):
        table.rule("split_pools", "on")
    while table.round < 3:
        assert len(labels_of(table.components)) <= 8
        table.next()


def test_interrupt_stays_on_a_busy_board():
    table = Table("interrupts", split_pools="on").join(ARIA, BORIN, bonus="5", hp="9")
    table.add("Elder (legendary 3)").ranked(Aria=5, Borin=9, Elder=12).note("Elder", "Prone")
    assert {"Interrupt", "More", "Undo", "GM"} <= set(labels_of(table.components))
    behind = [button.label for button in table.view.buttons.more]
    assert behind == ["Rolling", "Dodge", "Split", "Extra actions", "Note", "Join", "Change game"]


@pytest.mark.parametrize("system", PRESETS)
def test_end_fight_is_offered_while_one_side_is_left_standing(system):
    table = Table(system).join(ARIA, bonus="1")
    assert "End fight" not in labels_of(table.components)
    table.add("Orc +1").begin().edit("Orc", status="down")
    assert "End fight" in labels_of(table.components)
    with table.refused("Only the GM"):
        table.tap("end", ARIA)
    table.add("Ghoul", hidden=True).edit("Ghoul", hidden=False)
    assert "End fight" not in labels_of(table.components)


@pytest.mark.parametrize("system", [n for n, p in PRESETS.items() if ROLL in p.system.verbs])
def test_roll_stays_while_only_one_side_is_in(system):
    table = Table(system)
    if "Roll" in table.buttons:
        table.do(table.answering(actions.Roll(), ARIA), ARIA)
        assert "Roll" in table.buttons


@pytest.mark.parametrize("system", PRESETS)
def test_removing_the_last_monster_in_the_first_turn_offers_the_end(system):
    table = Table(system).join(ARIA).add("Orc").begin()
    table.remove("Orc")
    assert "End fight" in table.buttons
    assert "Waiting for a second" not in table.board
