"""A pool's difficulty and specialty, where they are typed with its dice: `7 diff 8 specialty`."""

import re

from bot.engine.base.refusal import Refusal
from bot.engine.base.typed import any_of, in_english, of_words
from bot.engine.base.words import tr, tr_as
from bot.engine.dice.grammar import any_die
from bot.engine.dice.pools import DIFFICULTIES

SPECIALTY = "(?:with )?spec(?:iali?ty)?"
_BEFORE_WORD = r"(?:, ?| |(?<=[(\[]))"
_NUMBER = r"\.? ?[:=]? ?(\d{1,3})\b(?!:\d| ?[-+] ?\d)"  # Neither a time of day nor a sum.


def take_pool_words(dice: str) -> tuple[str, int | None, bool]:
    """Split a pool such as `7 diff 8 specialty` into its dice, difficulty and specialty."""
    is_bare = bool(re.match(rf"(?i)\d+(?: ?[-+] ?\d+)*(?: |$)(?![-+*/]|{any_die()}\d)", dice))
    if not (is_bare or re.match(rf"(?i)\d+{any_die()}10 (?![-+*/])", dice)):
        return dice, None, False
    dice = in_english(
        dice,
        # Translators: Before a pool's difficulty, as in "7 diff 8".
        diff=any_of(tr_as("typed", "diff, difficulty")),
    )
    dice, specialties = re.subn(rf"(?i){_BEFORE_WORD}{SPECIALTY}\b", "", dice)
    if difficulty := _find_difficulty(dice, is_bare=is_bare):
        dice = dice[: difficulty.start()] + dice[difficulty.end() :].removeprefix(",")
    without_empty_brackets = re.sub(r" [(\[][ ,]*[)\]]", "", dice)
    return without_empty_brackets, int(difficulty[1]) if difficulty else None, bool(specialties)


def _find_difficulty(dice: str, *, is_bare: bool) -> re.Match[str] | None:
    """Find `diff 8`, or else `vs 8`. `is_bare` is for `7`, which unlike `7d10` must be a pool.

    The number after `vs` may be something else, so `7 vs 2 ghouls` and `2d10 vs 8` are refused.
    """
    # Translators: Before a pool's difficulty, as in "7 against 8".
    against = "@|at|vs?|versus|against|target|" + any_of(tr_as("typed", "against"))
    labels = "diff?(?:iculty)?" + ("|dc|tn" if is_bare else "")
    named = rf"(?:(?:{against}|with|with a) )?(?:{labels})(?: of| (?:{of_words()}))?"
    if difficulty := re.search(rf"(?i){_BEFORE_WORD}{named}{_NUMBER}", dice):
        return difficulty
    for found in re.finditer(rf"(?i){_BEFORE_WORD}(?:{against}){_NUMBER}( \w)?", dice):
        number, word = found.groups()
        if is_bare and not word:
            return found
        if (is_bare or not word) and int(number) in DIFFICULTIES:
            raise Refusal(
                tr(
                    "Is {number} the difficulty? Write diff {number}, "
                    "or put # before any other words.",
                    number=number,
                )
            )
    return None
