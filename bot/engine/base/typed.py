"""A table's own words in what it types. They work beside the English ones, never in their place.

Each list of them is a message in the context `typed`, so a language needs nothing but its
catalogue. An English table has no words of its own.
"""

import re
from functools import lru_cache

from bot.engine.base.text import unaccented
from bot.engine.base.words import speaks_english, tr_as

NOTHING = "(?!)"  # A regular expression that never matches.


def own_words(listed: str) -> list[str]:
    """The words of a translated, comma-separated list. In English there are none."""
    if speaks_english():
        return []
    return [word for part in listed.split(",") if (word := part.strip())]


def spellings(word: str) -> set[str]:
    return {word, word.lower(), unaccented(word)}


def any_of(listed: str) -> str:
    """A regular expression that matches any word of a translated, comma-separated list."""
    return NOTHING if speaks_english() else _any_of(listed)


@lru_cache(maxsize=512)
def _any_of(listed: str) -> str:
    words = {one for word in own_words(listed) for one in spellings(word)}
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or NOTHING


def in_english(text: str, **meanings: str) -> str:
    """The text with the table's own words replaced by English ones.

    Each keyword is an English word, and its value a regular expression for the table's own.
    """
    if speaks_english():
        return text
    for english, own in meanings.items():
        text = re.sub(rf"(?i)(?<![^\W\d])(?:{own})(?![^\W\d])", english, text)
    return text


def and_words() -> str:
    # Translators: Each message in the context "typed" lists what people may type, with commas
    # between. Give your own words, as many as you like: the English ones work anyway, and so do
    # yours with no accents. These stand between two names. Include what "{some} and {last}" says.
    return any_of(tr_as("typed", "and"))


def of_words() -> str:
    # Translators: As in "Seven of Nine" and "3 of 5".
    return any_of(tr_as("typed", "of"))


def die_letters() -> str:
    # Translators: The letter in "2d6".
    return any_of(tr_as("typed", "d"))


def hit_point_words() -> str:
    # Translators: As in "Goblin hp 7". Include the short form that the board prints.
    return any_of(tr_as("typed", "hp, hit points"))


def full_words() -> str:
    # Translators: Typed alone, it fills hit points or a counter.
    return any_of(tr_as("typed", "full"))


def none_words() -> str:
    # Translators: Typed alone, it stops tracking hit points or a counter.
    return any_of(tr_as("typed", "none"))


def plural_endings() -> list[tuple[str, str]]:
    """The table's ways to form a plural, as pairs of a singular and a plural ending."""
    # Translators: How the name of a monster becomes plural. "s" is added to it, and "y/ies" puts
    # the second ending in the place of the first.
    endings = own_words(tr_as("typed", "s, es, y/ies"))
    return [(one, several) for one, _, several in (end.rpartition("/") for end in endings)]


def wound_words() -> dict[str, str]:
    """The kinds of wound in the World of Darkness, for `in_english`."""
    return {
        # Translators: The lightest kind of wound in the World of Darkness.
        "bashing": any_of(tr_as("typed", "bashing")),
        # Translators: The middle kind of wound in the World of Darkness.
        "lethal": any_of(tr_as("typed", "lethal")),
        # Translators: The worst kind of wound in the World of Darkness.
        "aggravated": any_of(tr_as("typed", "aggravated")),
    }
