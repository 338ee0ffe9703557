"""When a counter fills up by itself."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, plain_signs, quote, same_word
from bot.engine.base.typed import any_of, in_english, own_words
from bot.engine.base.words import tr, tr_as, tr_later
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


def _own_words() -> dict[str, str]:
    """The table's list of words for each refill."""
    return {
        # Translators: This and the following say when a counter fills up, as in "Ki 4/4 short
        # rest". The first of your words is also shown.
        stored.SHORT_REST: tr_as("typed", "short rest"),
        stored.LONG_REST: tr_as("typed", "long rest"),
        stored.TURN: tr_as("typed", "turn, each turn"),
        stored.ROUND: tr_as("typed", "round, each round"),
        stored.RECHARGE: tr_as("typed", "recharge"),
        stored.NEVER: tr_as("typed", "never"),
    }


def refill_text(counter: Counter) -> str:
    """A counter's refill in the table's words, as it could be typed. Empty if it has none."""
    if counter.refill == stored.NEVER:
        return ""
    [word, *_] = own_words(_own_words()[counter.refill]) or [counter.refill.replace("-", " ")]
    return f"{word} {counter.recharges_on}" if counter.recharges_on else word


def with_refill(counter: Counter, typed: str) -> Counter:
    english = in_english(fold(typed), **{key: any_of(own) for key, own in _own_words().items()})
    english = re.sub("^(?:each|every|per) ", "", english)
    if recharge := _RECHARGE.fullmatch(plain_signs(english)):
        return replace(counter, refill=stored.RECHARGE, recharges_on=int(recharge[1]))
    for word in REFILLS:
        if same_word(word, english) or same_word(word.removesuffix("-rest"), english):
            return replace(counter, refill=word, recharges_on=0)
    raise Refusal(
        tr(
            "Refill is never, turn, round, short-rest, long-rest or recharge 5, not {typed}.",
            typed=quote(typed),
        )
    )


def with_its_refill(counter: Counter) -> str:
    """A counter in words, with its refill as it could be typed: `Ki 3/5 (short rest)`."""
    return f"{counter} ({refill})" if (refill := refill_text(counter)) else str(counter)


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
