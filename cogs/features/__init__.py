"""The commands of features. Each file is named like its feature, and is listed here."""

from cogs.base import BaseCog
from cogs.features.attacks import AttackCommands
from cogs.features.counters import CounterCommands
from cogs.features.hit_points import HitPointCommands
from cogs.features.notes import NoteCommands
from cogs.features.rolls import RollCommands
from cogs.features.stats import StatCommands

# Cogs with top-level commands, which also answer the buttons named in their `verbs`.
FEATURE_COGS: tuple[type[BaseCog], ...] = (RollCommands, StatCommands, AttackCommands)


class FeatureCommands(HitPointCommands, NoteCommands, CounterCommands):
    """The features' part of `/init`, which already has all 25 commands that Discord allows."""
