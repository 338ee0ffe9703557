"""The Count button: a menu that spends with one pick, and a form for anything else."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import labelled, tr
from bot.engine.contract.picking import whom_fields, whom_picked
from bot.engine.contract.questions import MAX_OPTIONS, Choice, Field
from bot.engine.contract.step import Step
from bot.engine.features.counters import legendary
from bot.engine.features.counters.changes import Change, how_to_write
from bot.engine.features.counters.command import count, known_counters
from bot.engine.features.counters.refills import REFILLS
from bot.engine.features.counters.stored import Counter
from bot.engine.model.fight import Combatant, Status

_PICK, _THE_FORM = "counter", "form"
_MOST_TAPS = 4 * MAX_OPTIONS - 1
_DEAREST_ACTION = 3


class Tap(NamedTuple):
    bearer: Combatant
    counter: Counter
    by: int

    @property
    def key(self) -> str:
        """The menu's value. It holds the count, so that a pick made twice spends once."""
        return f"{self.bearer.id} {self.by} {self.counter}"


def ask(step: Step) -> None:
    picked = step.choices.get(_PICK)
    own = [c for c in step.visible if step.controls(c)]
    if not own:
        raise Refusal(tr("You have no character in this fight. /init join adds one."))
    # The GM's own come first, and of those whoever is acting.
    likely = sorted(own, key=lambda c: (c.player is not None, c is not step.fight.acting))
    taps = {tap.key: tap for taker in likely for tap in _taps(step, taker)}
    if picked == _THE_FORM or (picked is None and (step.answers is not None or not taps)):
        _fill_in(step, own)
    elif picked is None:
        raise _menu([*taps.values()][:_MOST_TAPS])
    elif tap := taps.get(picked):
        count(step, tap.bearer.individuals, tap.counter.name, Change(by=tap.by), None)
    else:
        raise Refusal(tr("That counter has changed since. Press Count again."))


def _taps(step: Step, taker: Combatant) -> Iterator[Tap]:
    is_able = step.by_gm and taker.status is Status.UP and not taker.hidden
    if is_able and legendary.why_not(step.fight, step.called, taker) is None:
        for actions in legendary.as_counters(taker):
            costs = range(1, min(actions.value, _DEAREST_ACTION) + 1)
            yield from (Tap(taker, actions, -cost) for cost in costs)
    for bearer in taker.individuals:
        if bearer.player is not None or bearer.status is not Status.DOWN:
            for counter, _ in known_counters(step, bearer):
                if 0 <= counter.value + counter.tap <= counter.most:
                    yield Tap(bearer, counter, counter.tap)


def _menu(taps: list[Tap]) -> Choice:
    labels = {tap.key: labelled(tap.bearer.name, f"{tap.counter.name} {tap.by:+}") for tap in taps}
    about = {
        tap.key: tr("Now {value} of {most}", value=tap.counter.value, most=tap.counter.most)
        for tap in taps
    }
    labels[_THE_FORM], about[_THE_FORM] = tr("Something else…"), tr("Add, set, refill or remove")
    return Choice(tr("Which counter?"), labels, _PICK, about)


def _fill_in(step: Step, own: list[Combatant]) -> None:
    def about(bearer: Combatant) -> str:
        return ", ".join(str(counter) for counter, _ in known_counters(step, bearer))

    is_alone = len(own) == 1 and not own[0].members
    refills = {word: tr(label) for word, label in REFILLS.items()}
    fields = [
        *([] if is_alone else whom_fields(about, 2, own)),
        Field("name", tr("Counter"), example=tr("Arrows")),
        Field("amount", tr("Change"), how_to_write(), example="5/5"),
        Field("refill", tr("When it refills"), required=False, options=refills),
    ]
    answers = step.ask(tr("Count"), fields)
    bearers, change = own if is_alone else whom_picked(step, answers), answers.get("amount", "")
    count(
        step, bearers, answers.get("name", ""), Change.parse(change), answers.get("refill") or None
    )
