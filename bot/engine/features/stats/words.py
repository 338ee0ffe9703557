"""The words of the stats grammar, which a table may also type in its own language."""

from functools import lru_cache
from gettext import NullTranslations

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import plain_signs
from bot.engine.base.typed import any_of, in_english, own_words
from bot.engine.base.words import current_catalogue, quoted, tr, tr_as


@lru_cache(maxsize=16)
def _own_words(catalogue: NullTranslations) -> dict[str, str]:
    """The table's list of words for each English one. A longer phrase comes before its parts."""
    return {
        # Translators: This and the following are words in a character's stats. The first of your
        # words is also shown. This one comes before a list, as in "saves Dex +2".
        "saves": tr_as("typed", "saves"),
        # Translators: As in "Fireball: save Dex 15 half".
        "save": tr_as("typed", "save"),
        "half": tr_as("typed", "half"),
        "resists": tr_as("typed", "resists"),
        "immune": tr_as("typed", "immune"),
        "vulnerable": tr_as("typed", "vulnerable"),
        # Translators: As in "resists slashing unless magical".
        "unless": tr_as("typed", "unless"),
        "magical": tr_as("typed", "magical"),
        "agile": tr_as("typed", "agile"),
        "morale": tr_as("typed", "morale"),
        "AC": tr_as("typed", "AC, armor class"),
        # Translators: Cairn's Armor, which comes off damage.
        "armor": tr_as("typed", "armor"),
        "hp": tr_as("typed", "hp, hit points"),
        "heal": tr_as("typed", "heal, heals"),
        # Translators: As in "Stealth: roll d20+5".
        "roll": tr_as("typed", "roll"),
        # Translators: Before the name of a counter, as in "uses Slots 3".
        "uses": tr_as("typed", "uses"),
        # Translators: As in "note Paralyzed, 10 rounds, concentration".
        "note": tr_as("typed", "note"),
        "rounds": tr_as("typed", "rounds, round"),
        "concentration": tr_as("typed", "concentration"),
        # Translators: As in "Machete: pool 7".
        "pool": tr_as("typed", "pool"),
        "diff": tr_as("typed", "diff, difficulty"),
        "dodge": tr_as("typed", "dodge"),
        "soak": tr_as("typed", "soak"),
        "vampire": tr_as("typed", "vampire"),
        "werewolf": tr_as("typed", "werewolf"),
        "none": tr_as("typed", "none"),
    }


def in_grammar(text: str) -> str:
    """The text with plain signs, and with the table's words for the grammar's as English ones."""
    own = _own_words(current_catalogue())
    return in_english(plain_signs(text), **{word: any_of(own[word]) for word in own})


def own_word(english: str) -> str:
    """A word of the grammar as the table's language shows it."""
    return next(iter(own_words(_own_words(current_catalogue())[english])), english)


def after_first_word(text: str) -> str:
    """What follows a line's or a clause's keyword, as it was typed."""
    return text.partition(" ")[2].strip()


class UnreadLine(Refusal):
    """A line has no reading. Its message gives the nearest shape."""

    def __init__(self, line: str, shape: str) -> None:
        super().__init__(
            tr(
                "I cannot read {typed}. Write it like: {shape}",
                typed=quoted(line[:120]),
                shape=tr(shape),
            )
        )
