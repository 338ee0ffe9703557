"""The die that a system rolls for initiative, and the roll-offs that settle ties."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Self, TypeVar

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.dice.cup import Dice
from bot.engine.dice.formula import MAX_DICE, MAX_FACES, Formula
from bot.engine.dice.grammar import too_many_dice

Contender = TypeVar("Contender")


class Die(Struct, frozen=True):
    """Plain dice of one size, such as `d20` or `2d6`."""

    count: int
    faces: int

    @classmethod
    def parse(cls, text: str) -> Self:
        formula = Formula.read(text.replace(" ", ""), MAX_DICE)
        if formula is None or formula != Formula(dice=formula.dice[:1]) or formula.least < 1:
            raise Refusal(tr("Write the die like d6 or 2d6."))
        die = cls(*formula.dice[0])
        if not 2 <= die.faces <= MAX_FACES:  # A die with one face could never settle a tie.
            raise too_many_dice(text, MAX_DICE, 2, MAX_FACES)
        return die

    def roll(self, dice: Dice) -> list[int]:
        return [dice.randint(1, self.faces) for _ in range(self.count)]

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.faces}"


def roll_off(tied: Mapping[Contender, list[int]], die: Die, dice: Dice) -> bool:
    """Extend each contender's list of roll-offs until all differ. Say whether any die was rolled.

    Lists only grow, so a newcomer to a settled tie never reorders the others.
    """
    rolled = False
    while True:
        in_order = sorted(tied.values())
        unsettled = [low for low, high in pairwise(in_order) if high[: len(low)] == low]
        if not unsettled:
            return rolled
        level = list(unsettled[0])
        for rolls in tied.values():
            if rolls == level:
                rolls.append(sum(die.roll(dice)))
        rolled = True
