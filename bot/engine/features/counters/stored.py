"""What a counter is, and where it is kept: a player's in the open, and the GM's in secret."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.text import fold
from bot.engine.contract.carrying import Carrying
from bot.engine.contract.state import Secret, Secrets
from bot.engine.contract.traits import Trait
from bot.engine.model.fight import Combatant

MAX_COUNTERS = 10
MAX_COUNT = 9999

NEVER, TURN, ROUND = "never", "turn", "round"
SHORT_REST, LONG_REST, RECHARGE = "short-rest", "long-rest", "recharge"


class Counter(Struct, frozen=True, omit_defaults=True):
    name: str
    value: int
    most: int
    refill: str = NEVER
    recharges_on: int = 0  # The least that the d6 must show.
    rolled_in: int = 0  # The turn of its last recharge roll, so that no turn gets two.
    counts_up: bool = False  # Whether it began at 0, so that counting it adds one.

    @property
    def tap(self) -> int:
        return 1 if self.counts_up and self.refill == NEVER else -1

    def __str__(self) -> str:
        return f"{self.name} {self.value}/{self.most}"


Counters = tuple[Counter, ...]


def _as_they_began(counters: Counters) -> Counters:
    return tuple(replace(one, value=0 if one.tap > 0 else one.most) for one in counters)


def _is_spent_or_refilled(old: Counter | None, new: Counter | None) -> bool:
    if old is None or new is None:
        return False
    return replace(old, value=new.value, rolled_in=new.rolled_in) == new


COUNTERS: Trait[Counters] = Trait(
    "counters",
    "",
    (),
    None,
    personal=True,
    shape=Counters,
    carrying=Carrying(
        lasts_from_anyone=_is_spent_or_refilled,
        item_name=lambda counter: fold(counter.name),
        restored=_as_they_began,
    ),
)
SECRET_COUNTERS: Secret[Counters] = Secret("counters", Counters, ())


def counters_of(secrets: Secrets, bearer: Combatant, *, secret: bool) -> Counters:
    return SECRET_COUNTERS.of(secrets, bearer) if secret else COUNTERS.of(bearer)


def keep(secrets: Secrets, bearer: Combatant, counters: Iterable[Counter], *, secret: bool) -> None:
    if secret:
        SECRET_COUNTERS.put(secrets, bearer, tuple(counters))
    else:
        COUNTERS.put(bearer, tuple(counters))


def revise(
    secrets: Secrets, bearer: Combatant, revised: Callable[[Counter, bool], Counter]
) -> None:
    """Replace each of the bearer's counters with `revised(counter, is_secret)`."""
    if COUNTERS.key in bearer.traits or bearer.id in secrets:
        for secret in (False, True):
            if counters := counters_of(secrets, bearer, secret=secret):
                keep(secrets, bearer, [revised(one, secret) for one in counters], secret=secret)
