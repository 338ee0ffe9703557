"""Features that say they idle in a plain fight are passed over there, which must change nothing."""

import random

import pytest

from bot.engine.features import FEATURES
from bot.engine.systems import PRESETS
from bot.store import codec
from tests.engine.invariants import functions_of, moves
from tests.engine.invariants.twins import CachingTable, Twins
from tests.kit.table import ARIA, BORIN

MOVES_IN_A_FIGHT = 30


def states_of(system, seed):
    """Each state and board of a random fight that starts with only turns."""
    twins = Twins(system, random.Random(f"{system} {seed}"), [])
    tables = [CachingTable(system, seed, morale="on") for _ in range(2)]
    twins.plain, twins.secret = tables
    for table in tables:
        table.join(ARIA, BORIN).add("Orc x2 +4").add("Ogre").begin()
        table.opening, table.history = table.log, []
    every_move = functions_of(moves)
    choices = every_move + [moves.take_an_offer] * len(every_move)
    states = []
    for move in twins.chance.choices(choices, k=MOVES_IN_A_FIGHT):
        move(twins)
        states += [(one.fight.is_plain, codec.encode(one.encounter), one.view) for one in tables]
    return states


@pytest.mark.parametrize("system", PRESETS)
def test_a_fight_goes_the_same_way_when_no_feature_is_passed_over(system, monkeypatch):
    passed_over = [states_of(system, seed) for seed in range(2)]
    assert any(is_plain for states in passed_over for is_plain, *_ in states)
    for feature in FEATURES:
        monkeypatch.setattr(type(feature), "idles_in_plain_fights", False)
    assert [states_of(system, seed) for seed in range(2)] == passed_over
