"""Dice written in words, such as `d20 plus 5` or `4d6 drop lowest`, turned into notation."""

import re

from bot.engine.base.refusal import Refusal
from bot.engine.base.typed import any_of, in_english
from bot.engine.base.words import speaks_english, tr, tr_as
from bot.engine.dice.formula import EDGE
from bot.engine.dice.grammar import any_die
from bot.engine.dice.pools import DIFFICULTIES

_PICKING = re.compile(
    r"(?i)(?<=\d),? (drop|keep|take)(?: the)?(?: (\d))? (low|high)(?:est)?(?: (\d{1,3}))?(?![\w'-])"
)
_SIGNS = {"plus": "+", "minus": "-", "times": "*"}
_SPECIALTY = "spec(?:iali?ty)?"
# Words that say what to do with dice. In a label they would be ignored, so the roll is refused.
_UNREAD = (
    r"\b(?:plus|minus|times|divided|(?:drop|keep|take)(?: the)? (?:\d+|low\w*|high\w*|best|worst)"
    r"|^(?:highest|lowest|best|worst|half|halved|doubled?)$|success(?:es)? (?:on |at )?\d+"
    r"|(?:best|worst|highest|lowest|add|subtract) \d+|rerolls?|rerolling|explodes?|exploding)"
)


def has_unread_words(label: str, *, has_several_dice: bool) -> bool:
    """Whether a label says what to do with the dice, in English or in the table's language."""
    # Translators: Between dice and a number, as in "2d6 times 2".
    times = any_of(tr_as("typed", "times, divided by"))
    # Translators: The number in "2d6 times two".
    number = r"(?:\d+|one|two|three|" + any_of(tr_as("typed", "two, three, four")) + r")\b"
    unread = rf"{_UNREAD}\b|^(?:{times}) ?{number}|\b(?:{times}) ?{number}$"
    if has_several_dice:
        # Translators: At the end of a roll, as in "8d6 fire halved".
        scaled = "half|halved|doubled?|" + any_of(tr_as("typed", "half, halved, doubled"))
        unread += rf"|\b(?:{scaled})(?: damage)?$|\b(?:drop|keep) {number}"
        # Translators: Words that pick among dice, as in "4d6 drop the lowest". A roll with one in
        # its label is refused, so give none that could be part of a spell's name.
        unread += rf"|\b(?:{any_of(tr_as('typed', 'drop, keep, the lowest, the highest'))})\b"
    return re.search(rf"(?i){unread}", label) is not None


def denials() -> str:
    """A regular expression for the words that deny what follows. Elsewhere, `no` may mean `in`."""
    # Translators: Before "advantage", to roll without it.
    own = any_of(tr_as("typed", "no, without"))
    return f"not|never|without|w/o|{'no' if speaks_english() else own}"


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
    denied = rf"(?:no|{denials()})(?: longer | more |[ '’])(?:{EDGE}|{_SPECIALTY})"
    return re.sub(rf"(?i),? \(?{denied}(?![\w'-])", "", dice)


def take_pool_words(dice: str) -> tuple[str, int | None, bool]:
    """Split a pool such as `7 diff 8 specialty` into its dice, difficulty and specialty."""
    is_bare = re.match(rf"(?i)\d+(?: ?[-+] ?\d+)*(?: |$)(?![-+*/]|{any_die()}\d)", dice)
    if not (is_bare or re.match(rf"(?i)\d+{any_die()}10 (?![-+*/])", dice)):
        return dice, None, False
    dice = in_english(
        dice,
        # Translators: Before a pool's difficulty, as in "7 diff 8".
        diff=any_of(tr_as("typed", "diff, difficulty")),
    )
    dice, specialties = re.subn(rf"(?i),?(?: with)? {_SPECIALTY}\b", "", dice)
    # Translators: Before a pool's difficulty, as in "7 against 8".
    against = "at|vs|against|" + any_of(tr_as("typed", "against"))
    labels = "diff?(?:iculty)?" + ("|dc|tn" if is_bare else "")
    number = r"\.? ?[:=]? ?(\d{1,3})\b"
    difficulty = re.search(rf"(?i),?(?: (?:{against}))? (?:{labels}){number}", dice)
    if is_bare and not difficulty:
        difficulty = _loose_difficulty(dice, rf"(?i),? (?:{against}){number}( \w)?")
    rest = dice.replace(difficulty[0], "", 1) if difficulty else dice
    return rest, int(difficulty[1]) if difficulty else None, bool(specialties)


def _loose_difficulty(dice: str, pattern: str) -> re.Match[str] | None:
    """Find `vs 8`. With a word after it, the number may count enemies, as in `vs 2 ghouls`."""
    for found in re.finditer(pattern, dice):
        number, word = found.groups()
        if not word:
            return found
        if int(number) in DIFFICULTIES:
            raise Refusal(
                tr(
                    "Is {number} the difficulty? Write diff {number}, "
                    "or put # before any other words.",
                    number=number,
                )
            )
    return None
