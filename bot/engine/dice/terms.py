"""The parts of a formula once it is read, and the least and most that each can come to."""

from collections.abc import Iterator
from operator import add, floordiv, mul, sub
from typing import Literal

from msgspec import Struct

Edge = Literal["", "adv", "dis"]  # Roll twice, and keep the higher or the lower.
OPERATIONS = {"+": add, "-": sub, "*": mul, "/": floordiv}
FATE, D20 = range(-1, 2), range(1, 21)


class Handful(Struct, frozen=True):
    """Dice of one size, such as `4d6kh3`. Their modifiers apply in the order of these fields."""

    count: int
    faces: range
    suffix: str = ""  # What was typed after the faces.
    edge: Edge = ""  # Advantage or disadvantage, on the first die only.
    rerolls: range = range(0)
    rerolls_once: bool = False
    explodes_at: int | None = None
    keeps: int | None = None
    drops: int = 0
    prefers_low: bool = False  # Whether it is the lowest that are left after a keep or a drop.
    succeeds_at: int | None = None
    fails_at: int | None = None

    def worth(self, face: int) -> int:
        if self.succeeds_at is None:
            return face
        return (face >= self.succeeds_at) - (self.fails_at is not None and face <= self.fails_at)

    def __str__(self) -> str:
        return f"{self.count}d{'F' if self.faces == FATE else len(self.faces)}{self.suffix}"


class Operation(Struct, frozen=True):
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


class Bracket(Struct, frozen=True):
    inside: "Term"

    def __str__(self) -> str:
        return f"({self.inside})"


class Negative(Struct, frozen=True):
    of: "Term"

    def __str__(self) -> str:
        return f"-{self.of}"


Term = int | Handful | Operation | Bracket | Negative


def handfuls(term: Term) -> Iterator[Handful]:
    match term:
        case Handful():
            yield term
        case Operation(left, _, right):
            yield from handfuls(left)
            yield from handfuls(right)
        case Bracket(inside) | Negative(inside):
            yield from handfuls(inside)


def summands(term: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    """The terms that a formula adds up, each with its sign as 1 or -1."""
    match term:
        case Operation(left, "+" | "-" as between, right):
            yield from summands(left, sign)
            yield from summands(right, sign if between == "+" else -sign)
        case Negative(inside):
            yield from summands(inside, -sign)
        case _:
            yield sign, term


def bounds(term: Term) -> tuple[int, int]:
    """The least and the most that a term can come to, leaving out dice that explosions add."""
    match term:
        case int():
            return term, term
        case Handful():
            left = term.keeps or term.count - term.drops
            faces = [face for face in term.faces if term.rerolls_once or face not in term.rerolls]
            return left * term.worth(faces[0]), left * term.worth(faces[-1])
        case Bracket(inside):
            return bounds(inside)
        case Negative(inside):
            least, most = bounds(inside)
            return -most, -least
        case Operation():
            rights = bounds(term.right)
            ends = [OPERATIONS[term.sign](a, b) for a in bounds(term.left) for b in rights]
            return min(ends), max(ends)
