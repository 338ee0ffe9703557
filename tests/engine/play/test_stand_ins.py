"""Someone who acts for an absent player."""

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.contract.questions import Choice, Form
from bot.engine.model import actions
from bot.engine.systems import PRESETS
from bot.engine.views.calls import calls_of
from tests.kit.systems import EVERYONE_ACTS
from tests.kit.table import ARIA, BORIN, CASS, DARA, Table


def covered(system="whole-sides"):
    """Borin stands in for Aria."""
    table = Table(system).join(ARIA, BORIN, CASS).add("Orc")
    table.edit("Aria", by=ARIA, stand_in=BORIN.id)
    return table


@pytest.mark.parametrize("system", PRESETS)
def test_they_play_the_turn_in_every_system(system):
    table = Table(system).join(ARIA, bonus="0").add("Orc")
    table.edit("Aria", stand_in=DARA.id)
    table.begin()
    # By lot, a round may pass without a turn of hers.
    while table.round == 1 or "Aria" not in [turn["name"] for turn in table.export["turns"]]:
        called = {call.player for call in calls_of(table.encounter)}
        assert ARIA.id not in called
        if DARA.id in called:
            table.do(table.answering(actions.Next(), DARA), DARA)
        else:
            table.next()
    assert sorted(table.turns()) == ["Aria", "Orc"] or system not in EVERYONE_ACTS


def test_with_a_character_of_their_own_they_are_asked_which():
    table = covered().sides_roll()
    with pytest.raises(Choice) as asked:
        table.press("done", BORIN)
    assert list(asked.value.options.values()) == ["Aria", "Borin"]


@pytest.mark.parametrize("first", [ARIA, BORIN])
def test_a_second_press_for_the_same_turn_does_not_spend_their_own(first):
    table = covered().sides_roll()
    drawn = table.scope("done")
    table.press("done", first, who="Aria", scope=drawn)
    with pytest.raises(Refusal):
        table.press("done", BORIN, scope=drawn)
    table.press("done", CASS, scope=drawn)
    assert table.turns() == ["Aria", "Cass"]


def test_they_are_asked_for_a_rating_that_is_missing():
    table = Table("declare").join(ARIA)
    table.edit("Aria", stand_in=DARA.id)
    with pytest.raises(Form):
        table.roll(by=DARA)


def test_the_character_is_not_theirs_to_rename_remove_or_hand_on():
    table = covered()
    for change in ({"name": "Fool"}, {"stand_in": CASS.id}):
        with table.refused("A stand-in cannot"):
            table.edit("Aria", by=BORIN, **change)
    with table.refused("A stand-in cannot"):
        table.remove("Aria", by=BORIN)


def test_only_a_players_character_has_one_and_nobody_appoints_themselves():
    table = covered()
    with table.refused("not your character"):
        table.edit("Cass", by=BORIN, stand_in=BORIN.id)
    with table.refused("no player to stand in for"):
        table.edit("Orc", stand_in=BORIN.id)


@pytest.mark.parametrize(
    "change",
    [
        {"no_stand_in": True, "by": BORIN},
        {"stand_in": ARIA.id, "by": ARIA},
        {"player": DARA.id},
        {"to_gm": True},
    ],
)
def test_how_it_ends(change):
    table = covered()
    table.edit("Aria", **change)
    with table.refused("not your character"):
        table.edit("Aria", status="away", by=BORIN)


def test_it_does_not_outlast_the_fight():
    table = covered()
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    with table.refused("not your character"):
        table.hp("Aria", "full", by=BORIN)


def test_it_ends_when_the_character_leaves_and_comes_back():
    table = covered()
    table.remove("Aria", by=ARIA)
    table.join(ARIA)
    with table.refused("not your character"):
        table.edit("Aria", status="away", by=BORIN)
