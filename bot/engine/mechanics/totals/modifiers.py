"""Reading and asking for a modifier: what is added to one round's roll, such as weapon speed."""

from collections import defaultdict
from collections.abc import Sequence

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import tr
from bot.engine.contract.questions import MAX_FIELDS, Field
from bot.engine.contract.step import Step
from bot.engine.dice.cup import Dice
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of

Modifiers = dict[int, Bonus]  # By combatant id, the last modifier that each was given.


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


def written(modifier: Bonus) -> str:
    return str(Formula(modifier.flat, modifier.dice, modifier.rest))


def ask_modifiers(step: Step, last: Modifiers, rolling: Sequence[Combatant]) -> list[Combatant]:
    """Ask the actor for their own combatants' modifiers, in a form with one box for each kind.

    The answers go into `last`. Return `rolling`, less any for whom the form had no room.
    """
    alike: dict[object, list[Combatant]] = defaultdict(list)
    for c in rolling:
        if step.fight.owns(step.actor, c):
            alike[c.id if c.player else split_number(c.individuals[0].name)[0]].append(c)
    kinds = {f"modifier-{kind[0].id}": kind for kind in alike.values()}
    if not kinds:
        return list(rolling)
    if len(rolling) == 1 and rolling[0].player:  # A newcomer's id changes while the form is open.
        kinds = {"modifier": [*rolling]}
    fields = [_box(key, kind, last.get(kind[0].id)) for key, kind in kinds.items()]
    answers = step.ask(tr("This round's modifier"), fields[:MAX_FIELDS])
    if answers.keys().isdisjoint(kinds):
        raise Refusal(tr("That roll is over."))
    for key in answers.keys() & kinds.keys():
        last |= dict.fromkeys((c.id for c in kinds[key]), read_modifier(answers[key]))
    unasked = [c for key in kinds.keys() - answers.keys() for c in kinds[key]]
    return [c for c in rolling if c not in unasked]


def _box(key: str, kind: list[Combatant], last: Bonus | None) -> Field:
    filled = None if last is None else written(last)
    hint = tr("A number or dice. Empty is 0.")
    return Field(key, names_of(kind), hint, filled, required=False, example="3")


def rolled_terms(modifier: Bonus, dice: Dice) -> tuple[int, ...]:
    """Roll a modifier, and return each of its dice and then any plain number."""
    return *modifier.roll(dice).faces, *filter(None, [modifier.flat])
