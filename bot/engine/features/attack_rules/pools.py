"""`attacks=pools`: an attack, a dodge, damage and a soak, each a pool of d10s."""

from bot.engine.base.words import tr_later
from bot.engine.features.attack_rules.way import Way


class Pools(Way):
    name = "pools"
    games = tr_later("World of Darkness: attack, dodge, damage and soak")
