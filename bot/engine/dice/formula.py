"""Numbers with dice in them as they are stored, and initiative bonuses such as `+3 adv`."""

import re
from functools import lru_cache
from typing import Self

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_NAME, MAX_TOTAL, fold, plain_signs, quote
from bot.engine.base.typed import any_of, in_english
from bot.engine.base.words import tr, tr_as
from bot.engine.dice.cup import Cup, Dice
from bot.engine.dice.grammar import MAX_ASKED, NotDice, Reader, read_whole, too_many_dice
from bot.engine.dice.terms import FATE, Edge, Handful, Term, bounds, handfuls, summands

MAX_BONUS = 999
MAX_DICE, MAX_FACES = 10, 100  # For an initiative die, and for the dice in a bonus.

EDGE = r"(?:with )?\(?(adv|dis)(?:advantage|antage|adv)?\.?\)?"
_DECIMAL = re.compile(r"[-+]?[0-9]{1,3}[.,][0-9]{1,2}")
_LAST_EDGE = re.compile(rf"(?:^|(?<=[\d ])){EDGE}$")


def two_decimals(number: float) -> float:
    """A sum of numbers with two decimals, as it is written: 6.1 or 6, and never 6.0."""
    rounded = round(number, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def edge_words() -> dict[str, str]:
    return {
        # Translators: After dice or a bonus: roll twice, and keep the better.
        "adv": any_of(tr_as("typed", "advantage, with advantage")),
        # Translators: After dice or a bonus: roll twice, and keep the worse.
        "dis": any_of(tr_as("typed", "disadvantage, with disadvantage")),
    }


class Rolled(Struct, frozen=True):
    total: int
    faces: tuple[int, ...]  # What the dice add to the flat part. Negative where they take off.
    thrown: tuple[int, ...]  # The dice that count, before any is halved, doubled or counted.


class Formula(Struct, frozen=True, omit_defaults=True):
    """A sum in its stored form: a number, plain dice, and any other terms as text."""

    flat: int = 0
    dice: tuple[tuple[int, int], ...] = ()  # Each is a count, negative to take off, and its faces.
    rest: str = ""  # Any other terms with dice in them, each after its sign: `+4d6kh3`.

    @classmethod
    def read(cls, text: str, most_dice: int = MAX_ASKED) -> Self | None:
        """Read a formula, or return None if the text is not one. One that cannot be rolled is
        refused.

        Without dice only a sum counts, as `1/4` and `12/30` usually mean something else.
        """
        try:
            term = read_whole(text, most_dice)
        except NotDice:
            return None
        is_sum = all(isinstance(part, int) for _, part in summands(term))
        return cls.of(term) if is_sum or any(handfuls(term)) else None

    @classmethod
    def of(cls, term: Term) -> Self:
        flat, dice, rest = 0, [], ""
        for sign, part in summands(term):
            if isinstance(part, Handful) and not part.suffix and part.faces != FATE:
                dice.append((sign * part.count, len(part.faces)))
            elif any(handfuls(part)):
                rest += f"{'+' if sign > 0 else '-'}{part}"
            else:
                flat += sign * bounds(part)[0]
        return cls(flat, tuple(dice), rest)

    @property
    def least(self) -> int:
        plain = sum(min(count, count * faces) for count, faces in self.dice)
        return self.flat + plain + (bounds(_term(self.rest))[0] if self.rest else 0)

    @property
    def most(self) -> int:
        """The highest total, leaving out the dice that explosions add."""
        plain = sum(max(count, count * faces) for count, faces in self.dice)
        return self.flat + plain + (bounds(_term(self.rest))[1] if self.rest else 0)

    def roll(self, dice: Dice) -> Rolled:
        plain = tuple(
            dice.randint(1, faces) * (1 if count > 0 else -1)
            for count, faces in self.dice
            for _ in range(abs(count))
        )
        if not self.rest:
            return Rolled(self.flat + sum(plain), plain, plain)
        more, working = Cup(dice).roll(_term(self.rest))
        thrown = [f.number for part in working if isinstance(part, list) for f in part if f.counts]
        return Rolled(self.flat + sum(plain) + more, (*plain, more), (*plain, *thrown))

    @property
    def _dice_text(self) -> str:
        return "".join(f"{count:+}d{faces}" for count, faces in self.dice) + self.rest

    def __str__(self) -> str:
        terms = self._dice_text
        if self.flat or not terms:
            terms += f"{self.flat:+}"
        return terms.removeprefix("+")


@lru_cache(maxsize=256)
def _term(rest: str) -> Term:
    return Reader(rest).sum()


class Bonus(Formula, frozen=True, omit_defaults=True):
    """What is added to an initiative roll."""

    edge: Edge = ""  # Advantage or disadvantage on the initiative die, not on the bonus's own dice.

    hundredths: int = 0  # Added to `flat`, with its sign, in a system that takes decimals.

    @property
    def number(self) -> float:
        """The bonus without its dice."""
        return two_decimals(self.flat + self.hundredths / 100) if self.hundredths else self.flat

    @classmethod
    def of_hundredths(cls, hundredths: int) -> Self:
        whole = int(hundredths / 100)
        return cls(whole, hundredths=hundredths - 100 * whole)

    @classmethod
    def parse(cls, text: str, *, decimals: bool = False) -> Self:
        if decimals and _DECIMAL.fullmatch(number := plain_signs(fold(text)).replace(" ", "")):
            return cls.of_hundredths(round(100 * float(number.replace(",", "."))))
        typed = in_english(fold(text), **edge_words())
        edge = _LAST_EDGE.search(typed[-MAX_NAME:])
        numbers = typed.removesuffix(edge[0]).strip() or "0" if edge else typed
        formula = Formula.read(numbers, MAX_DICE) if len(numbers) <= 2 * MAX_NAME else None
        if formula is None:
            message = tr(
                "{typed} is not a bonus. Write it like +3, 3+4, +2+1d4 or +3 adv.",
                typed=quote(text),
            )
            raise Refusal(message)
        # A system may roll these as its initiative dice, and a d1 could never settle a tie.
        if not all(2 <= faces <= MAX_FACES for _, faces in formula.dice):
            raise too_many_dice(text, MAX_DICE, 2, MAX_FACES)
        if abs(formula.flat) > MAX_BONUS or max(-formula.least, formula.most) > MAX_TOTAL:
            raise Refusal(
                tr(
                    "A bonus must be from {low} to {high}, not {typed}.",
                    low=-MAX_BONUS,
                    high=MAX_BONUS,
                    typed=formula,
                )
            )
        if edge is None:
            return cls(formula.flat, formula.dice, formula.rest)
        return cls(formula.flat, formula.dice, formula.rest, "adv" if edge[1] == "adv" else "dis")

    def __str__(self) -> str:
        number = f"{self.number:+}" if self.number or not self._dice_text else ""
        return f"{number}{self._dice_text} {self.edge}".rstrip()
