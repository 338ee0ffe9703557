import pytest

from bot.engine.systems import PRESETS
from tests.engine.invariants import always, play_at_random


@pytest.mark.parametrize("system", PRESETS)
def test_any_fight_keeps_the_invariants(system):
    play_at_random(system, fights=7)


def test_a_failure_lists_the_steps_that_led_to_it(monkeypatch):
    monkeypatch.setattr(always, "assert_within_limits", lambda board: 1 / 0)
    with pytest.raises(ZeroDivisionError, match=r"Fight 0 in .*\n  GM: Start\("):
        play_at_random(next(iter(PRESETS)), fights=1)
