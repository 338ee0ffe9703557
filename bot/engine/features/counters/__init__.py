"""Counters: ki, arrows, death saves, a breath that recharges, and legendary actions."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.rows import Rows
from bot.engine.contract.state import Secrets
from bot.engine.contract.step import Called, Points, Rest, Step
from bot.engine.features.counters import legendary, menu, stored
from bot.engine.features.counters.by_name import (
    counter_line,
    counters_known,
    find_counter,
    read_counter,
    set_counter,
    spend,
)
from bot.engine.features.counters.changes import Change
from bot.engine.features.counters.command import count
from bot.engine.features.counters.refills import REFILLS, refill, start_turn, with_its_refill
from bot.engine.features.counters.stored import COUNTERS, SECRET_COUNTERS
from bot.engine.features.counters.terms import TERMS, give_listed
from bot.engine.lists import Entry
from bot.engine.model.actions import Actor, Press
from bot.engine.model.fight import Combatant, Fight, individuals_of

__all__ = [
    "REFILLS",
    "Count",
    "Counters",
    "counter_line",
    "counters_known",
    "find_counter",
    "names_known_to",
    "read_counter",
    "set_counter",
    "spend",
]

COUNT = Verb("count", tr_later("Count"))
_WITHIN_A_FIGHT = (stored.TURN, stored.ROUND, stored.RECHARGE)


class Count(Press, frozen=True, kw_only=True):
    """A change to a counter, from `/init count`. With no `who`, a menu asks what to change."""

    between_fights = True

    verb: str = COUNT.key
    name: str = ""
    change: str | None = None
    refill: str | None = None


def _count(step: Step, action: Count) -> None:
    if action.who is None:
        menu.ask(step)
        return
    change = None if action.change is None else Change.parse(action.change)
    count(step, step.find_unfallen(action.who), action.name, change, action.refill)


def _any_is_public(fight: Fight) -> bool:
    return fight.anyone_has(COUNTERS.key)


def _any_is_kept(fight: Fight, secrets: Secrets) -> bool:
    return (
        _any_is_public(fight)
        or any(map(legendary.as_counters, fight.roster))
        or any(SECRET_COUNTERS.key in theirs for theirs in secrets.values())
    )


def names_known_to(
    actor: Actor, fight: Fight, secrets: Secrets, visible: list[Combatant]
) -> list[str]:
    """The names of the counters that this person may change."""
    is_gm = fight.is_gm(actor)
    names = [
        counter.name
        for bearer in individuals_of(visible)
        if is_gm or fight.owns(actor, bearer)
        for secret in {False, is_gm}
        for counter in stored.counters_of(secrets, bearer, secret=secret)
    ]
    return names + [one.name for c in visible if is_gm for one in legendary.as_counters(c)]


class Counters(Feature):
    idles_in_plain_fights = True
    how_to_use = tr_later("**Counters:** `/init count`.")
    commands = (Command(Count, _count, COUNT, _any_is_public, in_panel=_any_is_kept),)
    verbs = (legendary.SPEND,)
    traits = (COUNTERS, legendary.LEGENDARY, legendary.SPENT)
    secrets = (SECRET_COUNTERS,)
    terms = TERMS

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        give_listed(step, arrivals, entry)

    def turn_started(self, step: Step, combatant: Combatant) -> None:
        if combatant.traits or combatant.members or step.secrets:
            legendary.SPENT.put(combatant, 0)
            for bearer in combatant.individuals:
                start_turn(step, combatant, bearer)

    def round_opened(self, step: Step) -> None:
        refill(step, (*step.fight.individuals, *step.hidden), (stored.ROUND,))

    def fight_ended(self, step: Step) -> None:
        refill(step, step.fight.individuals, _WITHIN_A_FIGHT)

    def rested(self, step: Step, combatant: Combatant, rest: Rest) -> None:
        long = (stored.LONG_REST,) if rest is Rest.LONG else ()
        refill(step, combatant.individuals, (*_WITHIN_A_FIGHT, stored.SHORT_REST, *long))
        never = (one for one in COUNTERS.of(combatant) if one.refill == stored.NEVER)
        if spent := [str(one) for one in never if one.value != (0 if one.tap > 0 else one.most)]:
            told = tr(
                "No rest refills {name}'s {counters}.", name=combatant.name, counters=listing(spent)
            )
            step.report.for_receipt.append(told)

    def points(self, step: Step, combatant: Combatant, name: str) -> Points | None:
        known = find_counter(step, combatant, name)
        return known and Points(known.counter.name, known.counter.value, known.counter.most)

    def spend(self, step: Step, combatant: Combatant, name: str, amount: int) -> None:
        if now := spend(step, combatant, name, amount):
            step.tell_of(combatant, tr("{names}: {counter}.", names=combatant.name, counter=now))

    def offers(self, fight: Fight, called: Called) -> list[Offer]:
        return legendary.offers(fight, called)

    def annotate(self, fight: Fight, rows: Rows) -> None:
        for combatant, row in rows:
            row.tags += map(str, legendary.as_counters(combatant))
            row.notes += map(str, COUNTERS.of(combatant))

    def for_gm(self, fight: Fight, combatant: Combatant) -> list[str]:
        return [str(one) for one in (*legendary.as_counters(combatant), *COUNTERS.of(combatant))]

    def secrets_of(self, fight: Fight, secrets: Secrets, combatant: Combatant) -> list[str]:
        return [with_its_refill(one) for one in SECRET_COUNTERS.of(secrets, combatant)]

    def exported(self, secrets: Secrets, combatant: Combatant) -> dict[str, object]:
        counters = (
            *(replace(c, name=legendary.LEGENDARY.key) for c in legendary.as_counters(combatant)),
            *SECRET_COUNTERS.of(secrets, combatant),
            *COUNTERS.of(combatant),
        )
        return {"counters": {one.name: {"value": one.value, "max": one.most} for one in counters}}
