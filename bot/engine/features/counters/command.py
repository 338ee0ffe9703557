"""Making, changing and removing a counter, and who may."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_name, quote
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.step import Step
from bot.engine.features.counters import legendary
from bot.engine.features.counters.changes import Change
from bot.engine.features.counters.refills import with_its_refill, with_refill
from bot.engine.features.counters.stored import MAX_COUNTERS, Counter, counters_of, keep
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of

_SET = tr_later("{names}: {counter}.")
_REMOVED = tr_later("{names}: {counter} is no longer counted.")


class Known(NamedTuple):
    counter: Counter
    secret: bool


def known_counters(step: Step, bearer: Combatant) -> list[Known]:
    """The bearer's counters that the actor may know of: the secret ones only for a GM."""
    return [
        Known(counter, secret)
        for secret in ((False, True) if step.by_gm else (False,))
        for counter in counters_of(step.secrets, bearer, secret=secret)
    ]


def count(
    step: Step, bearers: Sequence[Combatant], name: str, change: Change | None, refill: str | None
) -> None:
    """Make, change or remove each bearer's counter. With no change or refill, count it by one."""
    for bearer in bearers:
        step.require_owner(bearer)
    name = parse_name(name)
    if legendary.is_meant(name):
        for taker in step.find.takers(bearers):
            legendary.count(step, taker, change, refill)
        return
    alike: dict[tuple[str, str, bool], list[Combatant]] = {}
    for bearer in bearers:
        alike.setdefault(_count(step, bearer, name, change, refill), []).append(bearer)
    for (message, counter, secret), some in alike.items():
        for hidden in (False, True):
            if names := names_of(c for c in some if c.hidden is hidden):
                told = tr(message, names=names, counter=counter)
                if secret or hidden:
                    step.report.secret_changes.append(told)
                else:
                    step.tell(told)


def _count(
    step: Step, bearer: Combatant, name: str, change: Change | None, refill: str | None
) -> tuple[str, str, bool]:
    """Change one bearer's counter.

    Return the message, the counter in words, and if it is secret.
    """
    could_make = (change.to if change else refill) is not None
    found = _find(step, bearer, name, whole=change is not None and change.most is not None)
    if found and could_make and _means_a_new_one(step, name, found.counter):
        found = None
    was, secret = found or Known(_new(step, bearer, name, change, refill), bearer.player is None)
    counters = counters_of(step.secrets, bearer, secret=secret)
    if change is not None and change.removes:
        keep(step.secrets, bearer, (one for one in counters if one is not was), secret=secret)
        return _REMOVED, was.name, secret
    now = (change or Change(by=None if refill else was.tap)).applied(was, bearer.name)
    now = with_refill(now, refill) if refill else now
    revised = [now if one is was else one for one in counters] if found else [*counters, now]
    keep(step.secrets, bearer, revised, secret=secret)
    return _SET, with_its_refill(now) if refill else str(now), secret


def _find(step: Step, bearer: Combatant, name: str, *, whole: bool) -> Known | None:
    """Find a counter by its name or, unless `whole`, by the beginning of its name."""
    known, typed = known_counters(step, bearer), fold(name)
    exact = [one for one in known if fold(one.counter.name) == typed]
    begun = [] if whole else [one for one in known if fold(one.counter.name).startswith(typed)]
    if not exact and len(begun) > 1:
        names = listing((quote(one.counter.name) for one in begun), "or")
        raise Refusal(tr("{typed} could be {counters}.", typed=quote(name), counters=names))
    return next(iter(exact or begun), None)


def _means_a_new_one(step: Step, typed: str, found: Counter) -> bool:
    """Ask whether `Slots` is a new counter, or short for `Slots 2`."""
    if fold(typed) == fold(found.name):
        return False
    options = {
        "new": tr("Make {typed}", typed=quote(typed)),
        "old": tr("Change {counter}", counter=quote(found.name)),
    }
    return step.choose("meant", tr("Which counter?"), options) == "new"


def _new(
    step: Step, bearer: Combatant, name: str, change: Change | None, refill: str | None
) -> Counter:
    start = Change(to=1) if change is None and refill else change
    if start is None or start.to is None:
        raise Refusal(
            tr(
                "{name} has no counter {typed}. To make it, give its numbers, like 5/5.",
                name=bearer.name,
                typed=quote(name),
            )
        )
    require_room(len(known_counters(step, bearer)) + 1, bearer.name)
    return Counter(name, start.to, start.to, counts_up=start.to == 0)


def require_room(counters: int, name: str) -> None:
    if counters > MAX_COUNTERS:
        raise Refusal(tr("{name} can have up to {most} counters.", name=name, most=MAX_COUNTERS))
