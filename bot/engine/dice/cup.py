"""Rolling what has been read, with every die kept for showing."""

from typing import Protocol

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.dice.terms import OPERATIONS, Bracket, Handful, Negative, Operation, Term

MAX_ROLLED = 1000


class Dice(Protocol):
    """The engine's only source of chance. `random.Random` fits."""

    def randint(self, a: int, b: int) -> int: ...


class Face(Struct):
    number: int
    counts: bool = True  # False once it is dropped or rerolled.


Working = list[str | list[Face]]  # The formula, with each handful's dice after it.


def too_many_rolled() -> Refusal:
    return Refusal(tr("That takes more than {most} dice. Roll fewer.", most=MAX_ROLLED))


class Cup:
    """Rolls the dice of one request, up to a limit, so that no roll goes on for ever."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = MAX_ROLLED

    def roll(self, term: Term) -> tuple[int, Working]:
        match term:
            case int():
                return term, [str(term)]
            case Handful():
                faces = self.throw(term)
                total = sum(term.worth(face.number) for face in faces if face.counts)
                return total, [f"{term} ", faces]
            case Bracket(inside):
                total, working = self.roll(inside)
                return total, ["(", *working, ")"]
            case Negative(inside):
                total, working = self.roll(inside)
                return -total, ["-", *working]
            case Operation():
                (left, before), (right, after) = self.roll(term.left), self.roll(term.right)
                if term.sign == "/" and right == 0:  # Only an explosion can bring this about.
                    raise Refusal(tr("That roll came to a division by zero."))
                sign = f" {term.sign.replace('*', '×')} "
                return OPERATIONS[term.sign](left, right), [*before, sign, *after]

    def throw(self, handful: Handful) -> list[Face]:
        faces: list[Face] = []
        for place in range(handful.count):
            face = self._settle(handful, faces)
            if handful.edge and place == 0:
                pair = [face, self._settle(handful, faces)]
                face, other = _best_first(pair, prefers_low=handful.edge == "dis")
                other.counts = False
            while handful.explodes_at is not None and face.number >= handful.explodes_at:
                face = self._settle(handful, faces)
        standing = _best_first([f for f in faces if f.counts], prefers_low=handful.prefers_low)
        for face in standing[handful.keeps or len(standing) - handful.drops :]:
            face.counts = False
        return faces

    def _settle(self, handful: Handful, faces: list[Face]) -> Face:
        """Add one die to `faces`, after any that had to be rerolled."""
        faces.append(self._one(handful))
        while faces[-1].number in handful.rerolls:
            faces[-1].counts = False
            faces.append(self._one(handful))
            if handful.rerolls_once:
                break
        return faces[-1]

    def _one(self, handful: Handful) -> Face:
        if not self._left:
            raise too_many_rolled()
        self._left -= 1
        return Face(handful.faces[self._dice.randint(1, len(handful.faces)) - 1])


def _best_first(faces: list[Face], *, prefers_low: bool) -> list[Face]:
    return sorted(faces, key=lambda face: face.number, reverse=not prefers_low)
