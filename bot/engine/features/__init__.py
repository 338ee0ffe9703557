"""What works under any system. A new feature is one file beside this one, and an entry below."""

from bot.engine.contract.feature import Feature
from bot.engine.features.at_zero import AtZero
from bot.engine.features.attacks import Attacks
from bot.engine.features.counters import Counters
from bot.engine.features.hit_points import HitPoints
from bot.engine.features.morale import Morale
from bot.engine.features.notes import Concentration, Notes
from bot.engine.features.over_time import OverTime
from bot.engine.features.rolls import Rolls
from bot.engine.features.stat_blocks import StatBlocks
from bot.engine.features.stats import CharacterStats

FEATURES: tuple[Feature, ...] = (
    Attacks(),
    HitPoints(),
    AtZero(),
    OverTime(),  # After `AtZero`, for which a turn has to start before anyone can fall in it.
    Notes(),
    Concentration(),
    Counters(),
    CharacterStats(),
    Morale(),
    Rolls(),
    StatBlocks(),
)
