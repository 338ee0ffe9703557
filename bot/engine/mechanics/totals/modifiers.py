"""What is rolled: a die or none, and the rule `modifier`, for what changes from round to round."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.questions import MAX_FIELDS, Field
from bot.engine.contract.rules import DIE, Rule
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.cup import Dice
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.mechanics.totals.rank import Rank
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of

DIE_OR_NONE = replace(
    DIE,
    words=("none",),
    help={
        "none": tr_later("**Roll** takes no die: only what you add to it counts."),
        "": tr_later("**Roll** {die} + bonus. `/init roll bonus:3` sets your bonus too."),
    },
)
MODIFIER = Rule(
    "modifier",
    tr_later("Whether Roll asks what to add this round"),
    "off",
    ("off", "ask"),
    waits=True,
    help={
        "ask": tr_later(
            "**Roll** asks for this round's number or dice, such as a weapon's speed. "
            "`/init roll modifier:` types it."
        )
    },
)

Modifiers = dict[int, Bonus]  # The last that each combatant was given.


def read_modifier(typed: str) -> Bonus:
    try:
        modifier = Bonus.parse(typed.strip() or "0")
    except Refusal:
        modifier = None
    if modifier is None or modifier.edge:
        raise Refusal(
            tr(
                "{typed} is not a modifier. Write a number or dice, like -2, d8 or d6+d8.",
                typed=quote(typed),
            )
        )
    return modifier


def set_modifier(step: Step, last: Modifiers, request: RollRequest) -> None:
    """For the rolls that will be made for them."""
    modifier, whose = read_modifier(request.modifier or ""), request.combatants
    if not request.named:
        whose = [step.one_of(whose, tr("Whose roll is that?"))]
    last |= dict.fromkeys((c.id for c in whose), modifier)
    step.tell(
        tr(
            "{names}: modifier {modifier}, from the next roll.",
            names=names_of(whose),
            modifier=_written(modifier),
        )
    )


def _written(modifier: Bonus) -> str:
    return str(Formula(modifier.flat, modifier.dice, modifier.rest))


def ask_modifiers(step: Step, last: Modifiers, rolling: Sequence[Combatant]) -> list[Combatant]:
    """Ask about the actor's own, one box a kind. Return all but those who did not fit the form."""
    alike: dict[object, list[Combatant]] = defaultdict(list)
    for c in rolling:
        if step.fight.owns(step.actor, c):
            alike[c.id if c.player else split_number(c.individuals[0].name)[0]].append(c)
    kinds = {f"modifier-{kind[0].id}": kind for kind in alike.values()}
    if not kinds:
        return list(rolling)
    fields = [_box(key, kind, last.get(kind[0].id)) for key, kind in kinds.items()]
    answers = step.ask(tr("This round's modifier"), fields[:MAX_FIELDS])
    if answers.keys().isdisjoint(kinds):
        raise Refusal(tr("That roll is over."))
    for key in answers.keys() & kinds.keys():
        last |= dict.fromkeys((c.id for c in kinds[key]), read_modifier(answers[key]))
    unasked = [c for key in kinds.keys() - answers.keys() for c in kinds[key]]
    return [c for c in rolling if c not in unasked]


def _box(key: str, kind: list[Combatant], last: Bonus | None) -> Field:
    filled = None if last is None else _written(last)
    hint = tr("A number or dice. Empty is 0.")
    return Field(key, names_of(kind), hint, filled, required=False, example="3")


def add_modifier(rank: Rank, modifier: Bonus, dice: Dice) -> None:
    added = modifier.roll(dice)
    rank.total += added.total
    rank.extra += (*added.faces, modifier.flat) if modifier.flat else added.faces
