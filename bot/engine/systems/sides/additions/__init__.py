"""House rules that add to a side's roll. Each is one file beside this one, and is listed below."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.systems.sides.additions.addition import Addition
from bot.engine.systems.sides.additions.best_bonus import BEST_BONUS
from bot.engine.systems.sides.first import FIRST, FIRSTS, Contest

ADDITIONS: tuple[Addition, ...] = (BEST_BONUS,)


def _sides_contest(rules: Mapping[str, str]) -> bool:
    return isinstance(FIRSTS[rules.get(FIRST.name, FIRST.default)], Contest)


ADDITION_RULES = tuple(replace(one.rule, waits=True, applies=_sides_contest) for one in ADDITIONS)


def additions_under(rules: Mapping[str, str]) -> list[Addition]:
    """The additions that these rules turn on. None counts unless sides roll against each other."""
    turned_on = [one for one in ADDITIONS if rules.get(one.rule.name, "off") != "off"]
    return turned_on if _sides_contest(rules) else []
