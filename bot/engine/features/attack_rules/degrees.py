"""`attacks=degrees`: four degrees of success, and a penalty for each further attack in a turn."""

from bot.engine.base.words import tr_later
from bot.engine.features.attack_rules.way import Result, Way

_HITS = (Result.MISS, Result.MISS, Result.HIT, Result.CRITICAL)
_SAVES = (Result.FAILED_BADLY, Result.FAILED, Result.SAVED, Result.AVOIDED)
_MARGIN = 10


class Degrees(Way):
    name = "degrees"
    games = tr_later("Pathfinder: 10 over is critical")
    has_save_targets = False
    has_criticals = True
    doubles_total = True

    def hit(self, natural: int, total: int, to_beat: int | None) -> Result:
        return Result.UNDECIDED if to_beat is None else _HITS[_degree(natural, total - to_beat)]

    def save(self, natural: int, total: int, to_beat: int) -> Result:
        return _SAVES[_degree(natural, total - to_beat)]

    def penalty(self, earlier_attacks: int, *, is_agile: bool) -> int:
        return min(earlier_attacks, 2) * (-4 if is_agile else -5)

    def half(self, amount: int) -> int:
        return amount // 2 or min(amount, 1)


def _degree(natural: int, over: int) -> int:
    """From 0, a critical failure, to 3, a critical success."""
    degree = (over > -_MARGIN) + (over >= 0) + (over >= _MARGIN)
    return max(0, min(3, degree + (natural == 20) - (natural == 1)))
