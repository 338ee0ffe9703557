"""Change action: the one Willpower check that frees a combatant from what they declared."""

from collections.abc import Mapping
from functools import partial

from bot.engine.base.text import parse_text
from bot.engine.base.words import labelled, tr, tr_later
from bot.engine.contract.offers import Offer, Verb, why_spent
from bot.engine.contract.questions import Field
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about
from bot.engine.systems.world_of_darkness import willpower
from bot.engine.systems.world_of_darkness.intents import ROUND_IS_OVER, Intents

CHANGE = Verb(
    "change",
    tr_later("Change action"),
    stale=ROUND_IS_OVER,
    question=tr_later("Who changes action?"),
    seldom=True,
)


def change_offer(intents: Intents, fight: Fight, *, on_board: bool) -> Offer:
    return Offer(
        CHANGE,
        fight.round,
        [c for c in fight.placed.roster if c.id in intents.of and c.turns_left],
        partial(_change, intents),
        objection=lambda c: why_spent(fight, c) or why_no_check(intents, c),
        seldom=not on_board,
        costly=True,
    )


def why_no_check(intents: Intents, combatant: Combatant) -> str | None:
    intent = intents.get(combatant)
    if intent.rolled:
        return tr("Too late: {name}'s dice are already rolled.", name=combatant.name)
    if not intent.is_binding:
        return tr(
            "Nothing holds {name} to an action yet, so no check is needed.", name=combatant.name
        )
    if intent.checked_at == intent.bound_at:
        return tr_about(
            combatant,
            "{name} has had their one Willpower check.",
            "{name} have had their one Willpower check.",
        )
    return None


def how_to_change(intents: Intents, combatant: Combatant) -> str:
    return why_no_check(intents, combatant) or tr("Change action takes a Willpower check.")


def passes_check(
    intents: Intents, step: Step, combatant: Combatant, answers: Mapping[str, str]
) -> bool:
    """Use up the combatant's one check, as the filled-in form says."""
    intent = intents.of[combatant.id]
    intent.checked_at = intent.bound_at
    passed = willpower.check(step, combatant, answers)
    if not passed:
        step.tell(
            tr("The action stands: “{text}”.", text=intent.text)
            if intent.text
            else tr("The action stands.")
        )
    return passed


def _change(intents: Intents, step: Step, combatant: Combatant) -> None:
    hint = tr("Or leave it empty, and say it or press Attack.")
    action = Field("action", tr("New action"), hint, required=False)
    title = labelled(tr("Change action"), combatant.name)
    answers = step.ask(title, [action, *willpower.fields(step, combatant)])
    text = parse_text(answers.get("action", ""), tr("An action"))
    if passes_check(intents, step, combatant, answers):
        intent = intents.of[combatant.id]
        intent.text, intent.targets = text, ()
        step.tell(
            tr("New action: “{text}”.", text=text)
            if text
            else tr_about(combatant, "{name} changes action.", "{name} change action.")
        )
