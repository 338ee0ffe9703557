"""`attacks=descending`: the old school's way, with a lower armour class the better."""

from bot.engine.base.words import tr_later
from bot.engine.features.attack_rules.ascending import Ascending


class Descending(Ascending):
    name = "descending"
    games = tr_later("Old-School Essentials, B/X, AD&D: a lower AC is better")
    armour_descends = True
