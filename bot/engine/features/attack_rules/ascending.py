"""`attacks=ascending`: the old school's way, with a higher armour class the better."""

from bot.engine.base.words import tr_later
from bot.engine.features.attack_rules.way import Way


class Ascending(Way):
    name = "ascending"
    games = tr_later("Basic Fantasy, Knave: reach the AC, with no criticals")
    least_damage = 1
