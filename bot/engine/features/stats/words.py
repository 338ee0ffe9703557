"""The words of the stats grammar, which a table may also type in its own language."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import plain_signs
from bot.engine.base.typed import any_of, hit_point_words, in_english, none_words
from bot.engine.base.words import quoted, tr, tr_as


def in_grammar(text: str) -> str:
    """The text with plain signs, and with the table's words for the grammar's as English ones."""
    return in_english(
        plain_signs(text),
        # Translators: This and the following are words in a character's stats, which /character
        # takes. This one comes before a list, as in "saves Dex +2".
        saves=any_of(tr_as("typed", "saves")),
        # Translators: As in "Fireball: save Dex 15 half".
        save=any_of(tr_as("typed", "save")),
        half=any_of(tr_as("typed", "half")),
        resists=any_of(tr_as("typed", "resists")),
        immune=any_of(tr_as("typed", "immune")),
        vulnerable=any_of(tr_as("typed", "vulnerable")),
        # Translators: As in "resists slashing unless magical".
        unless=any_of(tr_as("typed", "unless")),
        magical=any_of(tr_as("typed", "magical")),
        morale=any_of(tr_as("typed", "morale")),
        ac=any_of(tr_as("typed", "AC, armor class")),
        # Translators: Cairn's Armor, which comes off damage.
        armor=any_of(tr_as("typed", "armor")),
        hp=hit_point_words(),
        heal=any_of(tr_as("typed", "heal, heals")),
        # Translators: As in "Stealth: roll d20+5".
        roll=any_of(tr_as("typed", "roll")),
        # Translators: Before the name of a counter, as in "uses Slots 3".
        uses=any_of(tr_as("typed", "uses")),
        # Translators: As in "note Paralyzed, 10 rounds, concentration".
        note=any_of(tr_as("typed", "note")),
        rounds=any_of(tr_as("typed", "round, rounds")),
        concentration=any_of(tr_as("typed", "concentration")),
        # Translators: As in "Machete: pool 7".
        pool=any_of(tr_as("typed", "pool")),
        diff=any_of(tr_as("typed", "diff, difficulty")),
        dodge=any_of(tr_as("typed", "dodge")),
        soak=any_of(tr_as("typed", "soak")),
        vampire=any_of(tr_as("typed", "vampire")),
        werewolf=any_of(tr_as("typed", "werewolf")),
        none=none_words(),
    )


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
                shape=shape,
            )
        )
