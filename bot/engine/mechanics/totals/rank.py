"""One combatant's initiative total, and how it came about."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from bot.engine.base.words import tr
from bot.engine.dice.cup import Dice
from bot.engine.dice.die import Die
from bot.engine.dice.formula import Bonus
from bot.engine.mechanics.advantage import throws_of


class Rank(Struct, omit_defaults=True):
    """A total, the dice and numbers that made it, and whatever settles a tie on it."""

    total: int
    bonus: int
    penalty: int = 0  # For wounds, 0 or less, as of the roll or the round's start.
    die: int | None = None  # None for a fixed place or a total from real dice, and 0 for no die.
    fixed: bool = False
    lair: bool = False  # A fixed place with no bonus, which loses ties.
    roll_offs: list[int] = []
    tiebreak: int = 0
    dropped: int | None = None  # The other die, with advantage or disadvantage.
    extra: tuple[int, ...] = ()  # What the dice in the bonus came to, each by itself.
    included: int = 0  # The penalty that a total from real dice already had in it.
    together: int | None = None  # An id common to those who share a total and roll off as one.
    spent: int = 0  # Points of the total that have been spent this round.
    modifier: tuple[int, ...] = ()  # What the rule `modifier` added: its dice, then its number.

    @classmethod
    def rolled(cls, die: Die, bonus: Bonus, penalty: int, dice: Dice) -> Self:
        face, *dropped = map(sum, throws_of(die, bonus, dice))
        added = bonus.roll(dice)
        total = face + added.total + penalty
        other = next(iter(dropped), None)
        return cls(total, bonus.flat, penalty, face, dropped=other, extra=added.faces)

    @classmethod
    def without_die(cls, bonus: Bonus, dice: Dice) -> Self:
        added = bonus.roll(dice)
        return cls(added.total, bonus.flat, die=0, extra=added.faces)

    def set_penalty(self, penalty: int) -> None:
        """Change the wound penalty, and the total with it.

        Healing never lifts a total from real dice, as the wound may not have been taken off it.
        """
        if penalty != self.penalty and not self.fixed:
            self.total += min(penalty, self.included) - min(self.penalty, self.included)
            self.penalty, self.roll_offs, self.together = penalty, [], None

    def set_modifier(self, terms: tuple[int, ...]) -> None:
        """Replace the part of the total that came from this round's modifier."""
        self.total += sum(terms) - sum(self.modifier)
        self.modifier, self.roll_offs = terms, []

    @property
    def rating(self) -> int:
        """The bonus, less wounds."""
        return self.bonus + self.penalty

    @property
    def standing(self) -> tuple[int, ...]:
        """The sort key before roll-offs. Two combatants whose keys are equal are tied."""
        return self.total - self.spent, self.tiebreak, not self.lair, self.bonus + self.penalty

    def __str__(self) -> str:
        """How the total came about, if there is more to it than one die."""
        if self.die is None:
            parts = [
                tr("fixed") if self.fixed else tr("own dice, {bonus}", bonus=f"{self.rating:+}")
            ]
        elif not self.die:
            terms = [term for term in (self.bonus, *self.extra, *self.modifier) if term]
            is_own_sum = len(terms) > 1 and sum(terms) == self.total  # A shared total may not be.
            parts = ["".join(f"{n:+}" for n in terms).removeprefix("+")] if is_own_sum else []
        elif self.extra or self.modifier or self.penalty:
            added = filter(None, (self.bonus, *self.extra, *self.modifier, self.penalty))
            parts = [f"{self.die}{''.join(f'{n:+}' for n in added)}"]
        else:
            parts = [f"{self.die}{self.bonus:+}"] if self.bonus else []
        if self.dropped is not None:
            parts.append(tr("dropped {dropped}", dropped=self.dropped))
        if self.spent:
            parts.append(tr("spent {spent}", spent=self.spent))
        if self.tiebreak:
            parts.append(tr("tiebreak {tiebreak}", tiebreak=self.tiebreak))
        if self.roll_offs:
            parts.append(tr("roll-off {details}", details=" ".join(map(str, self.roll_offs))))
        return ", ".join(parts)


def sort_keys(ranks: Mapping[int, Rank]) -> dict[int, tuple[float, ...]]:
    """Each rank's `standing` and then its roll-offs, by id.

    The standing is written out again here, because this is the slowest part of a large fight.
    """
    return {
        who: (r.total - r.spent, r.tiebreak, not r.lair, r.bonus + r.penalty, *r.roll_offs)
        for who, r in ranks.items()
    }
