"""Dodge: giving up an action to defend against the next attack."""

from functools import partial

from bot.engine.base.words import labelled, tr, tr_later
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about
from bot.engine.systems.world_of_darkness import willpower
from bot.engine.systems.world_of_darkness.change_action import passes_check, why_no_check
from bot.engine.systems.world_of_darkness.intents import Intents

DODGE = Verb(
    "dodge",
    tr_later("Dodge"),
    stale=tr_later("That dodge is already counted, or its round is over."),
    question=tr_later("Who dodges?"),
)


def dodge_offer(intents: Intents, fight: Fight) -> Offer:
    """While an attack waits for its dice, Dodge is on the board only if a target can use it."""
    acting = fight.placed.acting
    dodgers = who_may_dodge(intents, fight, acting) if acting else []
    return Offer(
        DODGE,
        intents.dodges.moment,
        fight.placed.ready,
        partial(_dodge, intents),
        named=dodgers[0] if len(dodgers) == 1 else None,
        seldom=not dodgers if acting and intents.get(acting).awaits_dice else None,
        objection=partial(_why_no_dodge, intents),
        accepts_earlier=intents.dodges.accepts_earlier,
        costly=True,
    )


def who_may_dodge(intents: Intents, fight: Fight, attacker: Combatant) -> list[Combatant]:
    """The targets of this combatant's declared attack who could still dodge it."""
    if not (intent := intents.get(attacker)).awaits_dice:
        return []
    return [
        one
        for one in fight.placed.ready
        if one is not attacker and intent.is_aimed_at(one) and one.id not in intents.dodging
        if _why_no_dodge(intents, one) is None
    ]


def _takes_a_check(intents: Intents, combatant: Combatant) -> bool:
    """Whether a dodge would replace an action that they are held to, having no spare one."""
    intent = intents.get(combatant)
    return combatant.turns_left == 1 and (intent.is_binding or intent.rolled)


def _why_no_dodge(intents: Intents, combatant: Combatant) -> str | None:
    if not combatant.turns_left:
        return tr_about(
            combatant,
            "{name} has no action left to dodge with.",
            "{name} have no action left to dodge with.",
        )
    return why_no_check(intents, combatant) if _takes_a_check(intents, combatant) else None


def _dodge(intents: Intents, step: Step, combatant: Combatant) -> None:
    takes_a_check = _takes_a_check(intents, combatant)
    # One form asks for everything, as a second would have the check made twice.
    fields = [field for one in step.listeners for field in one.dodge_fields(step, combatant)]
    fields += willpower.fields(step, combatant) if takes_a_check else []
    answers = step.ask(labelled(tr("Dodge"), combatant.name), fields) if fields else {}
    for listener in step.listeners:
        listener.dodge_answered(step, combatant, answers)
    if takes_a_check and not passes_check(intents, step, combatant, answers):
        return
    # A dodge spends the round's last action, so one with a spare still acts in this pass.
    combatant.extra -= 1
    intents.dodging.append(combatant.id)
    intents.dodges.counted.append(step.actor.id)
    intents.dodged.append(combatant.id)
    step.tell(tr_about(combatant, "{name} dodges.", "{name} dodge."))
