"""Counters as other features and systems use them: by name, and as a line of stats."""

import re
from itertools import chain

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_name, quote
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.features.counters import stored
from bot.engine.features.counters.changes import Change
from bot.engine.features.counters.command import Known, known_counters, require_room
from bot.engine.features.counters.refills import refill_text, with_refill
from bot.engine.features.counters.stored import Counter
from bot.engine.model.fight import Combatant

_LINE = re.compile(r"([^:]+?):? (\d{1,9}) ?/ ?(\d{1,9})(?:,? \(?(.+?)\)?)?\.?")


def read_counter(line: str) -> Counter | None:
    """Read a line such as `Ki 4/4 short rest`. None if it has another shape."""
    if (found := _LINE.fullmatch(line)) is None:
        return None
    name, left, most, refill = parse_name(found[1]), int(found[2]), int(found[3]), found[4]
    counter = Change(to=left, most=most).applied(Counter(name, 0, 0), name)
    return with_refill(counter, refill) if refill else counter


def counter_line(counter: Counter) -> str:
    """The counter as `read_counter` takes it."""
    return f"{counter} {refill_text(counter)}".rstrip()


def counters_known(step: Step, bearer: Combatant) -> list[Counter]:
    return [known.counter for known in known_counters(step, bearer)]


def set_counter(step: Step, bearer: Combatant, name: str, counter: Counter | None) -> None:
    """Put a counter in place of the one of this name, or with None remove that one."""
    known = known_counters(step, bearer)
    was = next((one for one in known if fold(one.counter.name) == fold(name)), None)
    if was is None and counter is None:
        raise Refusal(tr("{name} has nothing called {typed}.", name=bearer.name, typed=quote(name)))
    require_room(len(known) + (was is None), bearer.name)
    secret = was.secret if was else bearer.player is None
    theirs = {fold(c.name): c for c in stored.counters_of(step.secrets, bearer, secret=secret)}
    if counter is None:
        del theirs[fold(name)]
    else:
        counts_up = was.counter.counts_up if was else not counter.value
        theirs[fold(name)] = replace(counter, counts_up=counts_up)
    stored.keep(step.secrets, bearer, theirs.values(), secret=secret)


def find_counter(step: Step, bearer: Combatant, name: str) -> Known | None:
    """The counter of this name, whoever is acting. `Blood` also finds `Blood pool`."""
    names = {fold(name), fold(tr(name))}
    known = [
        Known(counter, secret)
        for secret in (False, True)
        for counter in stored.counters_of(step.secrets, bearer, secret=secret)
    ]
    exact = (one for one in known if fold(one.counter.name) in names)
    longer = (o for o in known if re.sub(" (?:pool|points?)$", "", fold(o.counter.name)) in names)
    return next(chain(exact, longer), None)


def spend(step: Step, bearer: Combatant, name: str, amount: int = 1) -> str:
    """Take points off a counter if they have it. Return how it stands, unless that is secret."""
    if (known := find_counter(step, bearer, name)) is None:
        return ""
    was, secret = known
    now = Change(by=-amount).applied(was, bearer.name)
    stored.revise(step.secrets, bearer, lambda one, _: now if one is was else one)
    return "" if secret else str(now)
