"""A change to hit points as it is typed: `-7`, `+2d4`, `12/30`, `full` or `temp 5`."""

import re
from enum import Enum, auto
from typing import Self

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP, fold, plain_signs, quote
from bot.engine.base.typed import (
    and_words,
    any_of,
    die_letters,
    full_words,
    hit_point_words,
    in_english,
    none_words,
    wound_words,
)
from bot.engine.base.words import sentences, tr, tr_as
from bot.engine.dice.formula import Formula
from bot.engine.dice.grammar import MAX_LENGTH, NotDice, read_whole
from bot.engine.dice.roll_line import damage_words
from bot.engine.features.hit_points.damage import Damage, kind_in, kind_words, read_damage


class Kind(Enum):
    HURT = auto()
    HEAL = auto()
    TEMP = auto()
    SET = auto()
    FULL = auto()
    NONE = auto()  # Stop tracking hit points.


_WORDS = {"full": Kind.FULL, "max": Kind.FULL, "none": Kind.NONE}
_WOUND = "bashing|lethal|aggravated"
_TEMP = re.compile(r"(?:temp(?:orary)?(?: hp)?|thp) ?\+?(.+)|\+?(.+?) ?(?:temp|thp)")
_HEAL = re.compile(rf"(?:\+|heals? \+?)(.+?)(?: ?(?:{_WOUND}))?")
_OF_MOST = re.compile(r"(-?)([^/dw(]+)/([^/dw)]+)")


class Change(Struct, frozen=True):
    kind: Kind
    amount: Formula = Formula()
    maximum: int | None = None
    is_bare: bool = False  # A number with no sign, which could hurt, heal or set.
    wounds: frozenset[str] = frozenset()  # The kinds of wound that it names.
    parts: tuple[Damage, ...] = ()  # The amount kind by kind, if it names any kind of damage.
    is_magical: bool = False

    @classmethod
    def parse(cls, text: str, bare: Kind) -> Self:
        """Read a typed change. `bare` is what a number with no sign means."""
        typed = _in_english(plain_signs(fold(text))) if len(text) <= MAX_LENGTH else ""
        typed = re.sub(r"agg\b", "aggravated", re.sub(r"(?<!t) ?hp$", "", typed))
        wounds = frozenset(re.findall(_WOUND, typed))
        if typed.startswith("="):
            typed, bare = typed[1:].strip(), Kind.SET
            if "/" not in typed:
                return cls(Kind.SET, _amount(typed, text, bare))
        if typed in _WORDS:
            return cls(_WORDS[typed])
        if temp := _TEMP.fullmatch(typed):
            return cls(Kind.TEMP, _amount(temp[1] or temp[2], text, bare))
        if heal := _HEAL.fullmatch(typed):
            return cls(Kind.HEAL, _amount(heal[1], text, bare), wounds=wounds)
        typed, is_magical = re.subn(r" magical\b", "", typed)
        words = f"{kind_words()}|{damage_words()}"
        kinds = rf"(?: ?(?:{words}))+(?:(,| and| plus)(?= ?(?:[\d(d]|{die_letters()})))?"
        numbers = re.sub(kinds, lambda word: "+" if word[1] else "", typed)
        if numbers == typed and (pair := _OF_MOST.fullmatch(typed)):
            now, most = (_amount(part, text, bare).flat for part in pair.groups()[1:])
            # -10/40 is a pair, as the board prints it. -15/2 is half of 15 damage.
            if not pair[1] or now < most:
                return cls(Kind.SET, Formula(-now if pair[1] else now), _most(now, most, text))
        if numbers != typed or typed.startswith("-"):
            amount = _amount(numbers.removeprefix("-"), text, bare)
            parts = read_damage(typed.removeprefix("-").strip()) or ()
            if len(parts) < 2:
                kind = (
                    parts[0].kind
                    if parts
                    else kind_in(typed) * (len(re.findall(kinds, typed)) == 1)
                )
                parts = (Damage(amount, kind),) if kind else ()
            return cls(Kind.HURT, amount, wounds=wounds, parts=parts, is_magical=bool(is_magical))
        amount = _amount(typed, text, bare)
        if bare is Kind.SET and "/" in typed:
            raise _not_a_pair(text)
        return cls(bare, amount, is_bare=True)


def _in_english(typed: str) -> str:
    return in_english(
        typed,
        full=full_words(),
        none=none_words(),
        # Translators: Before or after a number of temporary hit points, as in "temp 5".
        temp=any_of(tr_as("typed", "temp, temporary")),
        hp=hit_point_words(),
        # Translators: Before a number of hit points, as in "heal 5".
        heal=any_of(tr_as("typed", "heal, heals")),
        plus=and_words(),
        magical=any_of(tr_as("typed", "magical")),
        **wound_words(),
    )


def _most(now: int, most: int, text: str) -> int:
    if most <= 0 or now > most:
        raise _not_a_pair(text)
    return most


def _not_a_pair(text: str) -> Refusal:
    return Refusal(
        tr("{typed}: write what is left and then the maximum, like 12/30.", typed=quote(text))
    )


def how_to_write(bare: Kind) -> str:
    if bare is Kind.HURT:
        return tr("7 or 2d6+3 hurts, and +5 heals. Also: temp 5, 12/30, full.")
    return tr("-7 or -2d6+3 hurts, +5 heals, and =12 or 12/30 sets. Also: temp 5, full.")


def _amount(part: str, text: str, bare: Kind) -> Formula:
    try:
        formula: Formula | None = Formula.of(read_whole(part))
    except NotDice:
        formula = None
    if formula is None or part.strip()[0] in "+-" or formula.most < 0:
        raise Refusal(
            sentences(tr("{typed} is not an amount.", typed=quote(text)), how_to_write(bare))
        )
    if formula.most > MAX_HP:
        raise Refusal(
            tr("{typed} is too much. Hit points go up to {most}.", typed=quote(text), most=MAX_HP)
        )
    return formula
