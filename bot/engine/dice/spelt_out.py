"""Dice written in words, such as `d20 plus 5` or `4d6 drop lowest`, turned into notation."""

import re
from collections.abc import Sequence

from bot.engine.base.typed import any_of, in_english
from bot.engine.base.words import speaks_english, tr_as
from bot.engine.dice.formula import EDGE
from bot.engine.dice.grammar import any_die
from bot.engine.dice.pool_words import SPECIALTY
from bot.engine.dice.terms import D20, Handful

_SEVERAL = "two|three|four|five|six"
_PICKING = re.compile(
    r"(?i)(?<=\d),? (drop|keep|take)(?: the)?(?: (\d))? (low|high)(?:est)?(?: (\d{1,3}))?"
    rf"(?![\w'-]| (?:{_SEVERAL})\b)"
)
_SIGNS = {"plus": "+", "minus": "-", "times": "*"}
# Words that say what to do with dice. In a label they would be ignored, so the roll is refused.
_UNREAD = (
    r"\b(?:plus|minus|times|divided|(?:drop|keep|take)(?: the)? (?:\d+|low\w*|high\w*|best|worst)"
    r"|^(?:highest|lowest|best|worst|half|halved|doubled?)$|success(?:es)? (?:on |at )?\d+"
    r"|(?:best|worst|highest|lowest|add|subtract) \d+|rerolls?|rerolling|explodes?|exploding)"
)
# The same, of an amount. `save for half` and `half on a save` only describe a spell.
_SCALED = (
    r"halved|doubled|double (?:damage|dmg)"
    r"|(?<!for )(?<!save )half(?: damage| dmg|(?=\W*$))(?! on\b)"
)


def has_unread_words(label: str, dice: Sequence[Handful]) -> bool:
    """Whether a label says what to do with the dice, in English or in the table's language."""
    # Translators: Between dice and a number, as in "2d6 times 2".
    times = any_of(tr_as("typed", "times, divided by"))
    # Translators: The number in "2d6 times two".
    number = rf"(?:\d+|one|{_SEVERAL}|" + any_of(tr_as("typed", "two, three, four")) + r")\b"
    unread = [rf"{_UNREAD}\b", rf"^(?:{times}) ?{number}", rf"\b(?:{times}) ?{number}$"]
    if not any(one.faces == D20 for one in dice):  # A check is not scaled, and its label is prose.
        # Translators: Beside a roll, as in "8d6 fire halved". A roll with one in its label is
        # refused, so give none that could be part of a weapon's name.
        scaled = any_of(tr_as("typed", "half, halved, doubled"))
        unread += [rf"\b(?:x|{times}) ?{number}", rf"\b(?:{_SCALED}|{scaled})\b"]
    if sum(one.count for one in dice) > 1:
        # Translators: Words that pick among dice, as in "4d6 drop the lowest". A roll with one in
        # its label is refused, so give none that could be part of a spell's name.
        picking = any_of(tr_as("typed", "drop, keep, the lowest, the highest"))
        unread += [rf"\b(?:drop|keep) {number}", rf"\b(?:{picking})\b"]
    if not dice:
        unread.append(r"\bdiff\b")  # A pool's difficulty that could not be read.
    return re.search("|".join(unread), label, re.IGNORECASE) is not None


def denials() -> str:
    """A regular expression for the words that may deny what follows."""
    return f"{_without()}|{_not()}"


def _without() -> str:
    """Words that deny the noun after them. In another language, `no` may mean `in`."""
    # Translators: Before "advantage", to roll without it.
    own = any_of(tr_as("typed", "no, without"))
    return f"without|w/o|{'no' if speaks_english() else own}"


def _not() -> str:
    """Words that may deny a verb before them instead, as in `sees me not`."""
    # Translators: As in "not with advantage". Unlike "without", it can also deny a verb.
    return "not|never|" + any_of(tr_as("typed", "not"))


def in_notation(dice: str) -> str:
    dice = in_english(
        dice,
        # Translators: Between dice and a number, as in "d20 plus 5".
        plus=any_of(tr_as("typed", "plus")),
        # Translators: Between dice and a number, as in "d20 minus 1".
        minus=any_of(tr_as("typed", "minus")),
    )
    sign_words = rf"(?i)(?<=[\d)]) ?({'|'.join(_SIGNS)}) ?(?=[\d(]|{any_die()}\d)"
    dice = re.sub(sign_words, lambda word: _SIGNS[word[1].lower()], dice)
    return _PICKING.sub(
        lambda m: f"{'d' if m[1].lower() == 'drop' else 'k'}{m[3][0]}{m[2] or m[4] or 1}", dice
    )


def without_denials(dice: str) -> str:
    """Take out `no advantage`, `without specialty` and their like, which ask for a plain roll."""
    # Translators: After a pool, as in "7 specialty".
    dice = in_english(dice, specialty=any_of(tr_as("typed", "specialty")))
    gap = "(?: longer | more |[ '’])"
    specialty = rf",? \(?(?:no|{denials()}){gap}{SPECIALTY}"
    # In `sees me not, advantage` without its comma, `not` denies the verb. So it denies advantage
    # only where no verb can come before it: after the dice, a comma or a bracket.
    edge = rf"(?:,? \(?(?:no|{_without()})|(?:(?<=\d) |, | \()(?:{_not()})){gap}{EDGE}"
    return re.sub(rf"(?i)(?:{specialty}|{edge})(?![\w'-])", "", dice)
