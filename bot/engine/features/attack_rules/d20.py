"""`attacks=d20`: a natural 20 is critical, and rolls the damage dice twice."""

from bot.engine.base.words import tr_later
from bot.engine.features.attack_rules.way import Way


class D20(Way):
    name = "d20"
    games = tr_later("D&D: reach the AC, and a natural 20 is critical")
    has_save_targets = False
    has_criticals = True
