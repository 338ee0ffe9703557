"""Stats: the numbers that a table would otherwise retype, such as attacks and saves."""

from bot.engine.base.words import tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.state import Secrets
from bot.engine.features.attack_rules import ATTACKS_RULE
from bot.engine.features.hit_points import ARMOUR_CLASS
from bot.engine.features.stats.attack_line import what_it_does
from bot.engine.features.stats.changes import OWN_TRAITS, give_stats, parts_of
from bot.engine.features.stats.command import CHARACTER, SetStats, set_stats
from bot.engine.features.stats.grammar import MAX_LINES, Stats, read_stats
from bot.engine.features.stats.known_attacks import attack_named, attacks_of
from bot.engine.features.stats.stored import (
    ARMOR,
    ATTACKS,
    DODGE_POOL,
    MAX_ATTACKS,
    MAX_POOL,
    MORALE_SCORE,
    NATURE,
    NATURES,
    SOAK,
    VAMPIRE,
    Attack,
    Soak,
    save_named,
    soak_against,
)
from bot.engine.model.fight import Combatant, Fight

__all__ = [
    "ARMOR",
    "ATTACKS",
    "CHARACTER",
    "DODGE_POOL",
    "MAX_ATTACKS",
    "MAX_LINES",
    "MAX_POOL",
    "MORALE_SCORE",
    "NATURE",
    "NATURES",
    "SOAK",
    "VAMPIRE",
    "Attack",
    "CharacterStats",
    "SetStats",
    "Soak",
    "Stats",
    "anyone_attacks",
    "attack_named",
    "attacks_of",
    "give_stats",
    "parts_of",
    "read_stats",
    "save_named",
    "soak_against",
    "what_it_does",
]


def anyone_attacks(fight: Fight) -> bool:
    return fight.anyone_has(ATTACKS.key)


class CharacterStats(Feature):
    idles_in_plain_fights = True
    how_to_use = tr_later("**Attacks:** `/character`.")
    commands = (
        Command(
            SetStats,
            set_stats,
            CHARACTER,
            anyone_attacks,
            for_newcomer=tr_later("If you like, add a name, a bonus, hit points and attacks."),
        ),
    )
    rules = (ATTACKS_RULE,)
    traits = OWN_TRAITS

    def exported(self, secrets: Secrets, combatant: Combatant) -> dict[str, object]:
        armour = ARMOUR_CLASS.of(combatant)
        return {"ac": armour and armour.number, "attacks": [*ATTACKS.of(combatant)]}
