"""Legendary actions: a counter with a button of its own, which everyone sees.

They are spent between others' turns, and refilled as the monster's own begins. A whole group shares
them and `/init set` gives them, so they are kept as two traits.
"""

from functools import partial

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import same_word, within
from bot.engine.base.words import tr, tr_as, tr_later
from bot.engine.contract.carrying import FOR_ONE_FIGHT
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.step import Called, Step
from bot.engine.contract.traits import Trait, number
from bot.engine.features.counters.changes import Change
from bot.engine.features.counters.stored import TURN, Counter
from bot.engine.lists import Phrase, Word
from bot.engine.model.fight import Combatant, Fight, Phase, Status
from bot.engine.model.wording import tr_about

MAX_LEGENDARY = 10

LEGENDARY: Trait[int] = Trait(
    "legendary",
    tr_later("Legendary actions a round"),
    0,
    number(0, MAX_LEGENDARY, 1, 2, 3),
    gm_sets=True,
    terms=(
        Word(
            "legendary action(?:s| uses)?",
            "legendary",
            trails=True,
            # Translators: As in "Dragon (3 legendary actions)".
            own=lambda: ", ".join([tr_as("typed", "legendary actions"), _title()]),
        ),
        Phrase("legendary actions", "legendary", implies="3"),
    ),
)
SPENT: Trait[int] = Trait("legendary-spent", "", 0, None, carrying=FOR_ONE_FIGHT)
SPEND = Verb(
    "legendary",
    tr_later("Legendary"),
    stale=tr_later("That legendary action is already counted."),
    question=tr_later("Whose legendary action?"),
    begins=False,
)


def is_meant(name: str) -> bool:
    english = (f"{LEGENDARY.key}{more}" for more in ("", "action", "actions"))
    return any(same_word(word, name) for word in (*english, _title()))


def _title() -> str:
    # Translators: The counter of legendary actions, as in "Dragon · legendary 2/3".
    return tr("legendary")


def as_counters(combatant: Combatant) -> list[Counter]:
    """A combatant's legendary actions as a list of one counter, or an empty list."""
    most = LEGENDARY.of(combatant)
    return [Counter(_title(), _left(combatant), most, TURN)] if most else []


def _left(combatant: Combatant) -> int:
    return max(0, LEGENDARY.of(combatant) - SPENT.of(combatant))


def offers(fight: Fight, called: Called) -> list[Offer]:
    if not (bosses := [c for c in fight.roster if LEGENDARY.key in c.traits]):
        return []
    # Each one spent changes the button, so that a double tap spends one.
    moment = f"{sum(c.turns_begun for c in bosses)}-{sum(map(SPENT.of, bosses))}"
    up = [c for c in bosses if c.status is Status.UP]
    objection = partial(why_not, fight, called)
    return [Offer(SPEND, moment, up, _spend, objection=objection, gm_only=True)]


def why_not(fight: Fight, called: Called, combatant: Combatant) -> str | None:
    if not LEGENDARY.of(combatant):
        return tr_about(
            combatant, "{name} has no legendary actions.", "{name} have no legendary actions."
        )
    is_its_turn = fight.turn_of(combatant) or combatant is _sole_taker(fight, called)
    if is_its_turn or (fight.phase is not Phase.ACTING and not fight.begun):
        return tr_about(
            combatant,
            "{name} takes legendary actions between others' turns.",
            "{name} take legendary actions between others' turns.",
        )
    if _left(combatant):
        return None
    return tr_about(
        combatant, "{name} has none left until its turn.", "{name} have none left until their turn."
    )


def _sole_taker(fight: Fight, called: Called) -> Combatant | None:
    """The only combatant who may go now, if nobody has claimed the turn yet."""
    waited_for = [] if fight.floor or fight.phase is not Phase.ACTING else called(fight)
    return waited_for[0] if len(waited_for) == 1 else None


def _spend(step: Step, combatant: Combatant, cost: int = 1) -> None:
    SPENT.put(combatant, SPENT.of(combatant) + cost)
    if cost == 1:
        told = tr_about(
            combatant,
            "{name} takes a legendary action: {left} left.",
            "{name} take a legendary action: {left} left.",
            left=_left(combatant),
        )
    else:
        told = tr_about(
            combatant,
            "{name} takes a legendary action that costs {cost}: {left} left.",
            "{name} take a legendary action that costs {cost}: {left} left.",
            cost=cost,
            left=_left(combatant),
        )
    step.tell(told)


def count(step: Step, taker: Combatant, change: Change | None, refill: str | None) -> None:
    step.require_gm(tr("Only the GM can count legendary actions."))
    if refill and not same_word(TURN, refill):
        raise Refusal(tr("Legendary actions always refill as their own turn starts."))
    change = change or Change(by=None if refill else -1)
    cost = max(0, -(change.by or 0))
    if cost and (taker.hidden or taker.status is not Status.UP):
        raise Refusal(tr("Only those who are up and in sight take legendary actions."))
    if (cost or not (change.to or change.most or LEGENDARY.of(taker))) and (
        reason := why_not(step.fight, step.called, taker)
    ):
        raise Refusal(reason)
    [was] = as_counters(taker) or [Counter(_title(), 0, change.to or 0)]
    now = Counter(was.name, 0, 0) if change.removes else change.applied(was, taker.name)
    if cost:
        _spend(step, taker, cost)
        return
    LEGENDARY.put(taker, within(now.most, 0, MAX_LEGENDARY, LEGENDARY.key))
    SPENT.put(taker, now.most - now.value)
    step.tell_of(taker, tr("{names}: {counter}.", names=taker.name, counter=now))
