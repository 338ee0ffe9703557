"""`attacks=armor`: every attack hits, for its die less the target's Armor."""

from bot.engine.base.words import tr_later
from bot.engine.features.attack_rules.way import Result, Way


class Armor(Way):
    name = "armor"
    games = tr_later("Cairn, Into the Odd: no roll to hit, and the die less Armor")
    rolls_to_hit = False
    keeps_highest = True
    has_hit_protection = True

    def save(self, natural: int, total: int, to_beat: int) -> Result:
        """A save is a d20 at or under an attribute."""
        is_saved = natural == 1 or (natural < 20 and total <= to_beat)
        return Result.SAVED if is_saved else Result.FAILED
