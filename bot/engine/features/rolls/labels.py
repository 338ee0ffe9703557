"""What the words beside a roll say that it is for."""

import re
from enum import Enum, auto

from bot.engine.base.typed import any_of, in_english, wound_words
from bot.engine.base.words import tr_as
from bot.engine.dice.spelt_out import denials
from bot.engine.features.hit_points import kind_in

_WOUNDS = ("bashing", "lethal", "aggravated")


class Purpose(Enum):
    DAMAGE = auto()
    HEALING = auto()
    SOAK = auto()
    DODGE = auto()
    WILLPOWER = auto()
    UNKNOWN = auto()


def english_words(label: str) -> list[str]:
    """The label's words, with those that matter here in English, and without any it denies."""
    english = in_english(
        label,
        # Translators: As the label of a roll. Wounds do not come off such a pool.
        damage=any_of(tr_as("typed", "damage roll")),
        # Translators: As the label of a roll to resist damage in the World of Darkness.
        soak=any_of(tr_as("typed", "soak")),
        # Translators: As the label of a roll.
        healing=any_of(tr_as("typed", "healing, heal, cure")),
        # Translators: As the label of a roll.
        dodge=any_of(tr_as("typed", "dodge")),
        # Translators: As the label of a roll.
        willpower=any_of(tr_as("typed", "willpower")),
        **wound_words(),
    )
    english = re.sub(rf"(?i)\b(?:{denials()}) \w+", "", english.casefold())
    english = re.sub(r"^\s*bash(?= (?:damage|dmg)\b)", "bashing", english)
    return re.findall(r"\w+", re.sub(r"\bagg\b", "aggravated", english))


def mentions_willpower(label: str) -> bool:
    return not {"willpower", "wp"}.isdisjoint(english_words(label))


def purpose_of(label: str) -> Purpose:
    words = english_words(label)
    if words and mentions_willpower(words[0]):
        return Purpose.WILLPOWER
    for purpose, signs in (
        (Purpose.SOAK, ("soak",)),
        (Purpose.DODGE, ("dodge",)),
        (Purpose.DAMAGE, ("damage", "dmg", *_WOUNDS)),
        (Purpose.HEALING, ("healing", "heal", "heals", "cure")),
    ):
        if not set(signs).isdisjoint(words):
            return purpose
    return Purpose.UNKNOWN


def kind_of_damage(label: str) -> str:
    """The kind of damage or wound that the label names, if it names just one."""
    return kind_in(" ".join(english_words(label)))
