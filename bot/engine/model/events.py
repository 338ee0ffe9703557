"""The lines of a fight's log. What code needs to know of a line is stored beside its text."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.words import sentences, tr, tr_count

MAX_ACCOUNT = 300


class EventKind(StrEnum):
    PLAIN = "plain"
    CHANCE = "chance"  # Shows a die roll.
    DRAW = "drawn"  # Shows a card or a token, which an undo puts back.
    ARRIVAL = "arrival"  # The GM added or revealed someone.
    NOTICE = "notice"  # A feature shows it elsewhere, so the board's last line leaves it out.
    ROLL = "roll"  # A `/roll`, which is not a step of the fight.
    SECRET_ROLL = "secret-roll"  # The one kind that only a GM may read.
    EARLIER = "earlier"  # Stored by an older release, which kept only the text.


LASTING = (EventKind.ROLL, EventKind.SECRET_ROLL)  # The kinds that an undo leaves in the log.


class Event(Struct, frozen=True, omit_defaults=True):
    """A line of the log. For a finished turn, `text` is the name of combatant `turn_of`."""

    round: int
    text: str
    turn_of: int | None = None
    kind: EventKind = EventKind.PLAIN
    person: int | None = None  # The id of the Discord user whom the text names, if any.
    unnamed: str = ""  # The text to show once that user's data is erased.


def naming(round_number: int, user_id: int, name: str, line: Callable[[str], str]) -> Event:
    """A log line that names a person, and can be anonymised. `line` words it for any name."""
    return Event(round_number, line(name), person=user_id, unnamed=line(tr("Someone")))


def recount(events: Sequence[Event]) -> Event:
    """Join a step's events into one short line. They may name one person at most."""
    text = _joined(events)
    if named := next((event for event in events if event.person is not None), None):
        unnamed = _joined(replace(event, text=event.unnamed or event.text) for event in events)
        return Event(named.round, text, person=named.person, unnamed=unnamed)
    return Event(events[-1].round if events else 0, text)


def _joined(events: Iterable[Event]) -> str:
    parts = []
    for are_turns, group in groupby(events, key=lambda event: event.turn_of is not None):
        texts = [event.text for event in group]
        if are_turns:
            texts = [tr_count("{names} acted.", "{names} acted.", len(texts), names=listing(texts))]
        parts += texts
    account = sentences(*parts)
    return account if len(account) <= MAX_ACCOUNT else account[: MAX_ACCOUNT - 1] + "…"
