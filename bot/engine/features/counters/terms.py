"""Counters in a list: `ki 5/5`, `legendary resistance 3/day` and `breath recharge 5-6`."""

import re
from collections.abc import Sequence

from bot.engine.base.names import listing
from bot.engine.base.text import MAX_NAME, fold
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.features.counters import legendary, stored
from bot.engine.features.counters.stored import Counter
from bot.engine.lists import Entry, Phrase
from bot.engine.model.fight import Combatant

_KEY = "counter"
# Labels that never name a counter: `hp 20/20` is a statistic.
_STATISTICS = "hps?|hit ?points|health|stamina|cr|challenge|hd|ac|range|reach|speed|move|mv"
_NAME = rf"(?!(?:{_STATISTICS})\b[ :=]*\d)([^\W\d][^,;:()/]{{0,{MAX_NAME - 1}}}?)[ :=(]+"
_SHAPE = (
    rf"{_NAME}(?:([1-9]\d{{0,3}}) ?/ ?(?:\2|(day)(?:,? or \d+/day in lair)?)"
    r"|recharges? ?(?:([1-6])(?: ?[-–—−] ?6|\+)?|after a (short|long)(?: or long)? rest))\)?\.?"
)
TERMS = (Phrase(_SHAPE, _KEY),)


def _read(text: str) -> Counter:
    found = re.fullmatch(_SHAPE, text, re.IGNORECASE)
    assert found is not None
    name, uses, daily, least, rest = found.groups()
    most, refill = int(uses or 1), stored.RECHARGE if least else stored.NEVER
    if daily or rest:
        refill = stored.SHORT_REST if fold(rest or "") == "short" else stored.LONG_REST
    return Counter(name, most, most, refill, int(least or 0))


def give_listed(step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
    claimed = [_read(text) for key, text in entry.claimed if key == _KEY]
    listed = {fold(one.name): one for one in claimed if not legendary.is_meant(one.name)}
    for actions in (one for one in claimed if legendary.is_meant(one.name)):
        for taker in (step.fight.taker_of(one.id) or one for one in arrivals):
            legendary.LEGENDARY.put(taker, min(actions.most, legendary.MAX_LEGENDARY))
    if not listed:
        return
    left_out: list[Counter] = []
    for bearer in arrivals:
        secret = bearer.player is None
        had = stored.counters_of(step.secrets, bearer, secret=secret)
        counters = [*({fold(one.name): one for one in had} | listed).values()]
        stored.keep(step.secrets, bearer, counters[: stored.MAX_COUNTERS], secret=secret)
        left_out = counters[stored.MAX_COUNTERS :]
    if left_out:
        names = listing(one.name for one in left_out)
        step.report.for_actor.append(tr("There was no room to count {names}.", names=names))
