"""When a counter fills up by itself."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, plain_signs, quote, same_word
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.step import Step
from bot.engine.features.counters import stored
from bot.engine.features.counters.stored import Counter
from bot.engine.model.fight import Combatant, Status

# Each way to refill, from the word that is typed to its label.
REFILLS = {
    stored.NEVER: tr_later("Never"),
    stored.TURN: tr_later("As their turn starts"),
    stored.ROUND: tr_later("Every round"),
    stored.SHORT_REST: tr_later("On any rest"),
    stored.LONG_REST: tr_later("On a long rest"),
    "recharge 5": tr_later("Recharge 5–6"),
    "recharge 6": tr_later("Recharge 6"),
}
_RECHARGE = re.compile(r"recharges?[-_ ]?([1-6])(?: ?(?:-|to) ?6|\+)?")
_RECHARGED = tr_later("{name}'s {counter} recharges on a {face}.")
_NOT_RECHARGED = tr_later("{name}'s {counter} does not recharge on a {face}.")


def with_refill(counter: Counter, typed: str) -> Counter:
    if recharge := _RECHARGE.fullmatch(plain_signs(fold(typed))):
        return replace(counter, refill=stored.RECHARGE, recharges_on=int(recharge[1]))
    for word in REFILLS:
        if same_word(word, typed) or same_word(word.removesuffix("-rest"), typed):
            return replace(counter, refill=word, recharges_on=0)
    raise Refusal(
        tr(
            "Refill is never, turn, round, short-rest, long-rest or recharge 5, not {typed}.",
            typed=quote(typed),
        )
    )


def with_its_refill(counter: Counter) -> str:
    """A counter in words, with its refill as it could be typed: `Ki 3/5 (short-rest)`."""
    if counter.refill == stored.NEVER:
        return str(counter)
    recharge = f" {counter.recharges_on}" if counter.recharges_on else ""
    return f"{counter} ({counter.refill}{recharge})"


def refill(step: Step, bearers: Iterable[Combatant], due: Collection[str]) -> None:
    def refilled(counter: Counter, _: bool) -> Counter:
        return (
            replace(counter, value=counter.most, rolled_in=0) if counter.refill in due else counter
        )

    for bearer in bearers:
        stored.revise(step.secrets, bearer, refilled)


def start_turn(step: Step, taker: Combatant, bearer: Combatant) -> None:
    """Refill or recharge the bearer's counters. The turn's taker is the bearer, or its group."""

    def revised(counter: Counter, secret: bool) -> Counter:
        if counter.refill == stored.TURN:
            return replace(counter, value=counter.most)
        is_due = counter.refill == stored.RECHARGE and counter.rolled_in != taker.turns_begun
        if not is_due or counter.value == counter.most or bearer.status is not Status.UP:
            return counter
        face = step.dice.randint(1, 6)
        recharges = face >= counter.recharges_on
        message = _RECHARGED if recharges else _NOT_RECHARGED
        told = tr(message, name=bearer.name, counter=counter.name, face=face)
        if secret:
            step.report.for_gms.append(told)
        else:
            step.show(told)
        value = counter.most if recharges else counter.value
        return replace(counter, value=value, rolled_in=taker.turns_begun)

    stored.revise(step.secrets, bearer, revised)
