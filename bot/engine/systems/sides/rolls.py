"""A side's die, and ranking the sides by theirs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Self

from msgspec import Struct

from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.dice.cup import Dice
from bot.engine.dice.die import Die, roll_off
from bot.engine.dice.formula import Bonus
from bot.engine.mechanics.advantage import throws_of
from bot.engine.mechanics.house_rules.ties import sides_that_win_ties, ties_are_shared
from bot.engine.model.fight import Fight
from bot.engine.model.wording import side_title


class SideRoll(Struct, omit_defaults=True):
    total: int
    parts: list[int] = []  # The dice, then any bonus. Empty for a total from real dice.
    roll_offs: list[int] = []
    by: int | None = None  # The id of the character whose player rolled it, unless a GM did.

    @classmethod
    def thrown(cls, die: Die, bonuses: Sequence[Bonus], dice: Dice) -> Self:
        """Roll the die and add each bonus. Advantage and disadvantage cancel each other."""
        edges = {bonus.edge for bonus in bonuses if bonus.edge}
        parts = throws_of(die, Bonus(edge=edges.pop() if len(edges) == 1 else ""), dice)[0]
        for bonus in bonuses:
            parts += [*bonus.roll(dice).faces, *filter(None, [bonus.flat])]
        return cls(sum(parts), parts)

    def __str__(self) -> str:
        details = []
        if len(self.parts) > 1:
            details.append("".join(f"{part:+}" for part in self.parts).lstrip("+"))
        if self.roll_offs:
            details.append(tr("roll-off {details}", details=" ".join(map(str, self.roll_offs))))
        return f"{self.total} ({', '.join(details)})" if details else str(self.total)


def in_order(
    step: Step, rolls: Mapping[str, SideRoll], die: Die, *, lowest_first: bool
) -> list[str]:
    """The sides, first to act first. Ties that the house rules leave open are rolled off here."""
    favoured, sign = sides_that_win_ties(step.fight), -1 if lowest_first else 1
    ties: dict[tuple[int, bool], dict[str, list[int]]] = defaultdict(dict)
    for side, roll in rolls.items():
        ties[roll.total, side in favoured][side] = roll.roll_offs
    for (total, _), tied in ties.items():
        if not ties_are_shared(step.fight) and roll_off(tied, die, step.dice):
            dice = (
                f"{side_title(side)} {' '.join(map(str, faces))}" for side, faces in tied.items()
            )
            step.show(
                tr("Tie on {total}. Roll-off: {details}.", total=total, details=", ".join(dice))
            )

    def standing(side: str) -> tuple[int, ...]:
        roll = rolls[side]
        return sign * roll.total, side in favoured, *(sign * face for face in roll.roll_offs)

    return sorted(rolls, key=standing, reverse=True)


def tied_sides(fight: Fight, order: list[str], rolls: Mapping[str, SideRoll]) -> list[list[str]]:
    """Each set of sides that rolled the same, if `ties=together` has them act at once."""
    if not ties_are_shared(fight):
        return []
    places = groupby((side for side in order if side in rolls), lambda side: rolls[side].total)
    return [tied for _, sides in places if len(tied := list(sides)) > 1]
