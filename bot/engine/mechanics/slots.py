"""Slots: the runs of turns that sides take in rotation, and the rule `slots` that sizes them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_number
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import PressCounter
from bot.engine.contract.rules import Rule
from bot.engine.model.fight import Combatant, Fight

MAX_PATTERN = 10


def _read_pattern(text: str) -> str:
    sizes = [parse_number(size, 1, 10, "slots") for size in re.split("[,;/ ]+", text.strip(",;/ "))]
    if len(sizes) > MAX_PATTERN:
        raise Refusal(tr("slots takes a pattern of up to {most} numbers.", most=MAX_PATTERN))
    return ",".join(map(str, sizes))


SLOTS = Rule(
    "slots",
    tr_later("Turns a side takes at a time"),
    "1",
    ("proportional", "front-loaded", "all"),
    _read_pattern,
    ("1", "2", "3", "2,1"),
    help={
        "1": tr_later("The sides alternate, one turn at a time. Your side chooses who goes."),
        "2": tr_later("The sides alternate, two turns at a time. Your side chooses who goes."),
        "proportional": tr_later(
            "The sides alternate. A side with twice as many left to act moves two at a "
            "time. Your side chooses who goes."
        ),
        "front-loaded": tr_later(
            "The sides alternate. A side with more left to act moves its spare ones early. "
            "Your side chooses who goes."
        ),
        "all": tr_later(
            "A whole side acts, in any order, and then the next. Your side chooses who goes."
        ),
        "": tr_later(
            "The sides alternate, {slots} turns at a time, and the last number repeats. "
            "Your side chooses who goes."
        ),
    },
)


class Slots(Struct, omit_defaults=True):
    """The slot that is being played: whose it is, and how much of it is used.

    A cycle gives each side one slot. The next slot is worked out from who still has turns.
    """

    side: str | None = None  # The side that is up.
    claimed: int = 0  # Turns taken up in this slot.
    size: int | None = None  # Turns in this slot, or None for the whole side.
    cycle: dict[str, int] = {}  # Turns each side had left when this cycle began.
    cycles: int = 0  # How many cycles have begun this round.
    shared_by: list[str] = []  # If several sides act at once, all of them.
    done: PressCounter = field(default_factory=PressCounter)
    last: int | None = None  # The id of whoever acted last this round, in a slot or not.
    last_side: str | None = None  # The side of `last`, kept in case they leave.
    kept: bool = False  # `last_side` has cut in to go again, and no other side has gone since.

    @property
    def sides(self) -> Sequence[str | None]:
        return self.shared_by or (self.side,)

    @property
    def is_full(self) -> bool:
        return self.size is not None and self.claimed >= self.size

    def note_turn(self, combatant: Combatant) -> None:
        self.kept &= combatant.side == self.last_side
        self.last, self.last_side = combatant.id, combatant.side

    def keep_initiative(self) -> None:
        self.kept = True

    def share(self, sides: list[str]) -> None:
        """Open this slot to all these tied sides, with no limit on its turns."""
        if len(sides) > 1:
            self.shared_by, self.size = sides, None

    def rename(self, old: str, new: str) -> None:
        self.side = new if self.side == old else self.side
        self.last_side = new if self.last_side == old else self.last_side
        self.shared_by = [new if side == old else side for side in self.shared_by]
        self.cycle = {new if side == old else side: left for side, left in self.cycle.items()}

    def open(self, fight: Fight, side: str | None, size: int | None) -> None:
        # Leftovers keep their buttons from slot to slot, so that simultaneous presses all count.
        if side != self.side:
            self.done = PressCounter(fight.new_id())
        self.side, self.size, self.claimed, self.shared_by = side, size, 0, []

    def advance(
        self,
        fight: Fight,
        order: Sequence[str],
        due: Mapping[Combatant, int],
        *,
        from_the_top: bool,
    ) -> None:
        """Open the slot of the next side in `order` that has turns in `due`, if any has."""
        left: Counter[str] = Counter()
        for combatant, turns in due.items():
            left[combatant.side] += turns
        later = [] if from_the_top or self.side is None else order[order.index(self.side) + 1 :]
        if not any(left[side] for side in later):
            later, self.cycle = order, dict(left)
            self.cycles = 1 if from_the_top else self.cycles + any(left)
        side = next((side for side in later if left[side]), None)
        self.open(fight, side, None if side is None else self._size(SLOTS.of(fight), side))

    def _size(self, rule: str, side: str) -> int | None:
        if rule == "all":
            return None
        if rule[0].isdigit():
            return int(rule.split(",")[: self.cycles or 1][-1])
        fewest = min(self.cycle.values())
        whole, rest = divmod(self.cycle.get(side, fewest), fewest)
        return whole + 1 if rest and rule == "front-loaded" else whole
