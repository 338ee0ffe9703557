"""Reading dice and arithmetic from the start of a line."""

import re
import unicodedata
from typing import Any, NoReturn

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import plain_signs, quote, tidy
from bot.engine.base.typed import die_letters
from bot.engine.base.words import tr, tr_later
from bot.engine.dice.terms import (
    FATE,
    Bracket,
    Edge,
    Handful,
    Negative,
    Operation,
    Term,
    bounds,
    handfuls,
)

MAX_ASKED = 100
MAX_FACES = 1000
MAX_LENGTH = 200
MAX_RESULT = 10**12

_N = r"\d{1,9}(?!\d)"
_NUMBER = re.compile(_N)
_SUM, _PRODUCT = re.compile(" ?([-+]) ?"), re.compile(" ?([*/]) ?")
_OPEN, _CLOSE = re.compile(r"\( ?"), re.compile(r" ?\)")
# A modifier such as `kh3`. After a space it needs its number, or it could be the start of a label.
_SUFFIX = re.compile(
    rf"(?: (?=[a-z<>!]+\d|!))?(?:(k[hl]?|d[hl]|!)({_N})?|(r[or][<>]?|t|>>|f)({_N}))", re.IGNORECASE
)
# Notation that other dice bots disagree about, which is refused with advice.
_DISPUTED = {
    re.compile(r" ?i?e(\d+)\b|i?e()\b", re.IGNORECASE): tr_later(
        "Dice bots disagree about {typed}. To explode dice, write 3d6! or 5d10!8."
    ),
    re.compile(r" ?i?r[<>=]*\d+", re.IGNORECASE): tr_later(
        "Dice bots disagree about {typed}. To reroll once, write 2d6ro1 or 2d6ro<3. "
        "To reroll until none is left, write 2d6rr1."
    ),
    re.compile(r" ?[<>=≤≥]+ ?\d+"): tr_later(
        "Dice bots disagree about {typed}. To count the dice at 7 or more, write 6d10t7."
    ),
}
_TYPOGRAPHY = str.maketrans("×÷", "*/")


class NotDice(Refusal):
    """Raised for text that is not dice at all, as opposed to dice beyond the limits."""


def any_die() -> str:
    return f"(?:[dw]|{die_letters()})"


def one_line(text: str) -> str:
    if len(text) > 10 * MAX_LENGTH or len(line := tidy(text)) > MAX_LENGTH:
        raise NotDice(tr("A roll takes up to {most} characters.", most=MAX_LENGTH))
    return line


def read_whole(text: str, most_dice: int = MAX_ASKED) -> Term:
    reader = Reader(unicodedata.normalize("NFKC", one_line(text)))
    term = reader.sum()
    if reader.rest:
        reader.give_up()
    reader.check(term, most_dice)
    return term


class Reader:
    def __init__(self, line: str, edge: Edge = "") -> None:
        self.edge = edge  # Advantage or disadvantage, until the first dice take it.
        self._line = line
        self._plain = plain_signs(line).translate(_TYPOGRAPHY)
        self._at = 0
        self._divisors: list[Term] = []

    @property
    def rest(self) -> str:
        return self._line[self._at :]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._plain, self._at):
            self._at = match.end()
        return match

    def give_up(self) -> NoReturn:
        for pattern, advice in _DISPUTED.items():
            if self._at and (match := pattern.match(self.rest)):
                raise NotDice(tr(advice, typed=quote(match[0])))
        if not self.rest:
            message = tr_later("{line} stops short. Write dice like d20+5, 2d6 or 4d6kh3.")
        elif self._at:
            message = tr_later(
                "I cannot read {rest} in {line}. Write dice like d20+5, 2d6 or 4d6kh3, "
                "and put # before any other words."
            )
        else:
            message = tr_later("{line} is not dice. Write them like d20+5, 2d6 or 4d6kh3.")
        raise NotDice(tr(message, line=quote(self._line), rest=quote(self.rest)))

    def sum(self) -> Term:
        term = self._product()
        while sign := self._take(_SUM):
            term = Operation(term, sign[1], self._product())
        return term

    def _product(self) -> Term:
        # The sign is for the whole product, so that -15/2 takes off what 15/2 would add.
        sign = self._take(_SUM)
        term = self._factor()
        while between := self._take(_PRODUCT):
            term = Operation(term, between[1], self._factor())
            if term.sign == "/":
                self._divisors.append(term.right)
        return Negative(term) if sign and sign[1] == "-" else term

    def _factor(self) -> Term:
        if self._take(_OPEN):
            inside = self.sum()
            return Bracket(inside) if self._take(_CLOSE) else self.give_up()
        if dice := self._take(re.compile(rf"(?i)({_N})?{any_die()}({_N}|f|%)")):
            return self._handful(int(dice[1] or 1), dice[2].lower())
        return int(number[0]) if (number := self._take(_NUMBER)) else self.give_up()

    def _handful(self, count: int, faces: str) -> Handful:
        sides = FATE if faces == "f" else range(1, (100 if faces == "%" else int(faces)) + 1)
        handful, self.edge = Handful(count, sides, edge=self.edge), ""
        given: set[str] = set()
        while suffix := _SUFFIX.match(self._plain, self._at):
            word, digits = (suffix[1] or suffix[3]).lower(), suffix[2] or suffix[4] or ""
            fields = _fields(word, int(digits) if digits else None, sides)
            if not given.isdisjoint(fields):
                self.give_up()
            given |= fields.keys()
            handful = replace(handful, suffix=f"{handful.suffix}{word}{digits}", **fields)
            self._at = suffix.end()
        return handful

    def check(self, term: Term, most_dice: int = MAX_ASKED) -> None:
        """Refuse what is in the grammar but cannot be rolled."""
        typed, dice = quote(self._line), list(handfuls(term))
        if sum(one.count for one in dice) > most_dice or not all(
            one.count and 1 <= len(one.faces) <= MAX_FACES for one in dice
        ):
            raise too_many_dice(self._line, most_dice, 1, MAX_FACES)
        for fault in filter(None, map(_fault, dice)):
            raise Refusal(tr(fault, typed=typed))
        for least, most in map(bounds, self._divisors):  # The innermost come first.
            if least <= 0 <= most:
                raise Refusal(tr("{typed} could divide by zero.", typed=typed))
        if max(map(abs, bounds(term))) > MAX_RESULT:
            raise Refusal(tr("{typed} comes to too large a number.", typed=typed))


def too_many_dice(text: str, most_dice: int, least_faces: int, most_faces: int) -> Refusal:
    return Refusal(
        tr(
            "{typed} cannot be rolled. Use 1 to {dice} dice, of {least} to {most} faces.",
            typed=quote(text),
            dice=most_dice,
            least=least_faces,
            most=most_faces,
        )
    )


def _fields(word: str, number: int | None, faces: range) -> dict[str, Any]:
    """What a suffix such as `kh3` says of its dice."""
    if word == "!":
        return {"explodes_at": faces.stop - 1 if number is None else number}
    number = 1 if number is None else number
    if word[0] == "k":
        return {"keeps": number, "prefers_low": word == "kl"}
    if word[0] == "d":
        return {"drops": number, "prefers_low": word == "dh"}
    if word[0] == "r":
        ways = {"<": range(faces.start, number), ">": range(number + 1, faces.stop)}
        rerolls = ways.get(word[2:], range(number, number + 1))
        return {"rerolls": rerolls, "rerolls_once": word[1] == "o"}
    return {"fails_at" if word == "f" else "succeeds_at": number}


def _fault(dice: Handful) -> str | None:
    left = [face for face in dice.faces if dice.rerolls_once or face not in dice.rerolls]
    if not left:
        return tr_later("{typed} would reroll every face, for ever.")
    if dice.explodes_at is not None and dice.explodes_at <= left[0]:
        return tr_later("{typed} would explode on every face, for ever.")
    if dice.keeps == 0 or dice.drops >= dice.count:
        return tr_later("{typed} leaves no dice to count.")
    if (dice.keeps or 0) > dice.count and dice.explodes_at is None:
        return tr_later("{typed} keeps more dice than it rolls.")
    if dice.fails_at is not None and dice.succeeds_at is None:
        return tr_later("{typed} counts failures but no successes. Write it like 6d10t7f1.")
    return None
