"""A change to a counter as it is typed: `5/5`, `3`, `-1`, `+1`, `full` or `none`."""

import re
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_NAME, fold, plain_signs, quote
from bot.engine.base.typed import full_words, in_english, none_words, of_words
from bot.engine.base.words import sentences, tr
from bot.engine.features.counters.stored import MAX_COUNT, Counter

_NUMBERS = re.compile(r"([-+]) ?(\d{1,9})|(\d{1,9})(?: ?(?:/|of) ?(\d{1,9}))?")


def how_to_write() -> str:
    return tr("5/5 sets it, -1 spends and +1 adds. Also: full, none.")


class Change(Struct, frozen=True):
    """A change to a counter's numbers. With no field set, it changes nothing."""

    by: int | None = None
    to: int | None = None
    most: int | None = None
    fills: bool = False
    removes: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        typed = plain_signs(fold(text[: 2 * MAX_NAME]))
        typed = in_english(typed, full=full_words(), none=none_words(), of=of_words())
        if typed in ("full", "max", "none"):
            return cls(fills=typed != "none", removes=typed == "none")
        if (numbers := _NUMBERS.fullmatch(typed)) is None:
            raise Refusal(
                sentences(tr("{typed} is not a count.", typed=quote(text)), how_to_write())
            )
        sign, by, to, most = numbers.groups()
        if sign:
            return cls(by=int(sign + by))
        return cls(to=int(to), most=None if most is None else int(most))

    def applied(self, counter: Counter, bearer: str) -> Counter:
        """The counter with this change made. `bearer` is its owner's name, for a refusal."""
        if self.by is not None:
            return replace(counter, value=_moved(counter, self.by, bearer))
        if self.fills:
            return replace(counter, value=counter.most)
        if self.to is None:
            return counter
        most = counter.most if self.most is None else self.most
        if not self.to <= most <= MAX_COUNT or not most:
            raise Refusal(
                tr(
                    "Write what is left and then the most, from 1 to {most}, like 3/5.",
                    most=MAX_COUNT,
                )
            )
        return replace(counter, value=self.to, most=most)


def _moved(counter: Counter, by: int, bearer: str) -> int:
    if counter.value + by < 0:
        raise Refusal(
            tr(
                "{name} has {counter}, and cannot spend {count}.",
                name=bearer,
                counter=counter,
                count=-by,
            )
        )
    if by > 0 and counter.value == counter.most:
        raise Refusal(tr("{name} already has {counter}.", name=bearer, counter=counter))
    return min(counter.most, counter.value + by)
