"""More actions in a round: extra ones from Celerity or Rage, and a turn that is split."""

from functools import partial

from bot.engine.base.text import MAX_TURNS, parse_number
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.questions import Field
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import tr_about
from bot.engine.systems.world_of_darkness.intents import ROUND_IS_OVER, Intents

SPLIT_POOLS = Rule(
    "split_pools", tr_later("Split a turn into several actions"), "off", ("off", "on")
)
_NO_SPLITS = tr_later("Splitting is off at this table. /init rules split_pools turns it on.")
SPLIT = Verb(
    "split", tr_later("Split"), stale=ROUND_IS_OVER, question=tr_later("Who splits?"), seldom=True
)
EXTRA = Verb(
    "extra",
    tr_later("Extra actions"),
    stale=ROUND_IS_OVER,
    question=tr_later("Who takes them?"),
    seldom=True,
    begins=False,
)
_PAID_FROM = (tr_later("Blood"), tr_later("Rage"))  # The names of counters.


def split_offer(intents: Intents, fight: Fight) -> Offer:
    split = partial(_split, intents)
    if not SPLIT_POOLS.is_on(fight):
        return Offer(SPLIT, fight.round, (), split, objection=lambda _: tr(_NO_SPLITS))
    objection = partial(_why_no_split, intents)
    return Offer(SPLIT, fight.round, fight.placed.ready, split, objection=objection, costly=True)


def extra_offer(intents: Intents, fight: Fight) -> Offer:
    in_time = [c for c in fight.placed.up if not c.late]
    return Offer(EXTRA, fight.round, in_time, partial(_take_extra, intents))


def _take_extra(intents: Intents, step: Step, combatant: Combatant) -> None:
    """Ask how many extra actions a combatant takes. A second answer replaces the first."""
    had = intents.extra.get(combatant.id, 0)
    most = max(1, MAX_TURNS - combatant.turns - combatant.extra + had)
    options = {str(number): str(number) for number in range(0 if had else 1, most + 1)}
    how_many = Field(
        "extra", tr("How many"), tr("For this round only."), str(had or 1), True, options
    )
    payer = combatant.individuals[0]
    pools = {name: points for name in _PAID_FROM if (points := step.points(payer, name))}
    prices = {name: f"{one.name} {one.left}/{one.most}" for name, one in pools.items()}
    pay = Field("pay", tr("Pay a point each from"), None, next(iter(prices), None), False, prices)
    title = tr("Extra actions: {name}", name=combatant.name)
    answers = step.ask(title, [how_many, pay] if pools else [how_many])
    extra = parse_number(answers.get("extra", ""), 0, most, tr("Extra actions"))
    combatant.extra += extra - had
    intents.extra[combatant.id] = extra
    actions = tr_count("{count} extra action", "{count} extra actions", extra)
    step.tell(
        tr_about(
            combatant,
            "{name} takes {actions} this round.",
            "{name} take {actions} this round.",
            actions=actions,
        )
    )
    if answers.get("pay") in pools:
        _pay(intents, step, combatant, answers["pay"], extra - had)
    intents.paid[combatant.id] = min(extra, intents.paid.get(combatant.id, 0))


def _pay(intents: Intents, step: Step, combatant: Combatant, counter: str, more: int) -> None:
    """Take a point for each action more. For each one fewer, give back a point that was paid."""
    paid = intents.paid.get(combatant.id, 0)
    cost = max(more, -paid)
    intents.paid[combatant.id] = paid + cost
    for one in combatant.individuals:
        points = step.points(one, counter) if one.status is Status.UP else None
        if points and (due := max(cost, points.left - points.most)):
            step.spend(one, counter, due)


def _why_no_split(intents: Intents, combatant: Combatant) -> str | None:
    intent = intents.get(combatant)
    if combatant.id in intents.split:
        return tr_about(
            combatant,
            "{name} has already split this round.",
            "{name} have already split this round.",
        )
    if combatant.used:
        return tr_about(
            combatant,
            "Too late: {name} has to split before acting.",
            "Too late: {name} have to split before acting.",
        )
    if not combatant.turns_left:
        return tr_about(
            combatant,
            "{name} has no action left to split.",
            "{name} have no action left to split.",
        )
    if intent.rolled:
        return tr("Too late: {name}'s dice are already rolled.", name=combatant.name)
    if intent.is_binding:
        return tr_about(
            combatant,
            "Too late: {name} is already held to an action.",
            "Too late: {name} are already held to an action.",
        )
    if combatant.turns >= MAX_TURNS:
        return tr_about(
            combatant,
            "{name} already has the most actions there can be: {most}.",
            "{name} already have the most actions there can be: {most}.",
            most=MAX_TURNS,
        )
    return None


def _split(intents: Intents, step: Step, combatant: Combatant) -> None:
    how_many = Field(
        "actions", tr("Into how many actions?"), tr("For this round only."), default="2"
    )
    answers = step.ask(tr("Split: {name}", name=combatant.name), [how_many])
    most = MAX_TURNS - combatant.turns + 1
    actions = parse_number(answers.get("actions") or "2", 2, most, tr("A split"))
    combatant.extra += actions - 1
    intents.split.append(combatant.id)
    intents.shares[combatant.id] = actions
    step.tell(
        tr_about(
            combatant,
            "{name} splits into {actions} actions.",
            "{name} split into {actions} actions.",
            actions=actions,
        )
    )
