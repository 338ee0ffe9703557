"""What works under any system. A new feature is one file beside this one, and an entry below."""

from bot.engine.contract.feature import Feature
from bot.engine.features.counters import Counters
from bot.engine.features.hit_points import HitPoints
from bot.engine.features.morale import Morale
from bot.engine.features.notes import Concentration, Notes
from bot.engine.features.rolls import Rolls
from bot.engine.features.stat_blocks import StatBlocks

FEATURES: tuple[Feature, ...] = (
    HitPoints(),
    Notes(),
    Concentration(),
    Counters(),
    Morale(),
    Rolls(),
    StatBlocks(),
)
