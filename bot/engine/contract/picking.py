"""Picking several combatants in a form."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.questions import MAX_OPTIONS, Field
from bot.engine.contract.step import Step
from bot.engine.model.actions import Several
from bot.engine.model.fight import Combatant, Status
from bot.engine.model.wording import status_word

_WHOM = "whom"


def whom_fields(
    about: Callable[[Combatant], str], menus: int, among: Sequence[Combatant]
) -> list[Field]:
    """Form fields to pick combatants: up to `menus` menus or, for more than fit, a text box."""
    options = {}
    for combatant in among:
        if len(combatant.members) > 1:
            options[str(combatant.id)] = tr("All of {name}", name=combatant.name)
        for one in combatant.individuals:
            hidden = tr("hidden") if one.hidden else ""
            status = "" if one.status is Status.UP else status_word(one)
            options[str(one.id)] = " · ".join(filter(None, [one.name, hidden, status, about(one)]))
    if not options:
        raise Refusal(tr("There is nobody to pick yet."))
    if len(options) > menus * MAX_OPTIONS:
        return [Field(_WHOM, tr("Whom"), example=tr("Goblin 2-4, Ogre"))]
    listed = list(options.items())
    return [
        Field(
            f"{_WHOM}-{start}",
            tr("And whom") if start else tr("Whom"),
            required=len(listed) <= MAX_OPTIONS,
            options=dict(listed[start : start + MAX_OPTIONS]),
            several=True,
        )
        for start in range(0, len(listed), MAX_OPTIONS)
    ]


def some_of(whom: Sequence[Field], key: str, label: str) -> list[Field]:
    """Optional copies of the `whom_fields` under another key, for a second pick in one form."""
    return [
        replace(one, key=one.key.replace(_WHOM, key), label=label, required=False, example=None)
        for one in whom
    ]


def picked(answers: Mapping[str, str], key: str) -> Several:
    """The answer to the picking fields under `key`: the names typed, or the ids picked."""
    picks = ",".join(value for name, value in answers.items() if name.startswith(f"{key}-"))
    return answers.get(key, "").strip() or tuple(int(pick) for pick in picks.split(",") if pick)


def whom_picked(
    step: Step, answers: Mapping[str, str], *, or_none: bool = False
) -> list[Combatant]:
    if not (whom := picked(answers, _WHOM)):
        if or_none:
            return []
        raise Refusal(tr("Pick at least one combatant."))
    return step.find_unfallen(whom)
