"""World of Darkness pools: d10s against a difficulty."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.base.words import tr, tr_count
from bot.engine.dice.cup import Cup, Face
from bot.engine.dice.terms import Handful

EASIEST, USUAL_DIFFICULTY, HARDEST = 2, 6, 10
DIFFICULTIES = range(EASIEST, HARDEST + 1)
D10 = range(1, 11)


class PoolTerms(Struct, frozen=True):
    """What a game and a roller's state do to a pool."""

    wounds: int = 0  # The dice that come off.
    tens_explode: bool = False  # With a specialty. Otherwise they count twice.


class Verdict(Struct, frozen=True):
    successes: int
    is_botch: bool = False

    def __str__(self) -> str:
        if self.successes:
            return tr_count("{count} success", "{count} successes", self.successes)
        return tr("botch") if self.is_botch else tr("failure")


class Pool(Struct, frozen=True):
    size: int
    difficulty: int = USUAL_DIFFICULTY
    tens_double: bool = False
    tens_explode: bool = False
    willpower: bool = False  # One more success, which nothing cancels.
    ones_cancel: bool = True  # Whether 1s cancel successes. If not, the pool cannot botch.

    def roll(self, cup: Cup) -> tuple[Verdict, list[Face]]:
        faces = cup.throw(Handful(self.size, D10, explodes_at=10 if self.tens_explode else None))
        return self.judge([face.number for face in faces]), faces

    def judge(self, faces: Sequence[int]) -> Verdict:
        hits = sum(face >= self.difficulty for face in faces)
        if self.tens_double:
            hits += faces.count(10)
        ones = faces.count(1) if self.ones_cancel else 0
        is_botch = bool(ones) and not hits and not self.willpower
        return Verdict(max(0, hits - ones) + self.willpower, is_botch)
