"""An attack between its declaration and its dice: rolling it, or dropping it."""

from functools import partial

from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, Offer, Verb
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.systems.world_of_darkness.intents import Intents

ROLL_DICE = Verb(
    "rolling",
    tr_later("Rolling"),
    stale=tr_later("Those dice are already rolled, or that turn is over."),
)


def roll_attack(intents: Intents, step: Step, attacker: Combatant) -> None:
    intents.of[attacker.id].rolled = True
    for listener in step.listeners:
        listener.attack_due(step, attacker)


def attack_offers(intents: Intents, fight: Fight) -> list[Offer]:
    """Done and Rolling, if whoever is acting has declared an attack. Done rolls it too."""
    acting = fight.placed.acting
    if acting is None or not intents.get(acting).awaits_dice:
        return []
    roll = partial(roll_attack, intents)

    def finish(step: Step, attacker: Combatant) -> None:
        if not step.unattended:
            roll(step, attacker)
        turns.finish(step, attacker)

    moment = fight.placed.floor[-1].id
    return [
        Offer(DONE, moment, [acting], finish, named=acting),
        Offer(ROLL_DICE, moment, [acting], roll, seldom=False, clears_board=True),
    ]


def attack_advice(intents: Intents, fight: Fight) -> str:
    """What the board says under whose turn it is, while their attack waits for its dice."""
    acting = fight.placed.acting
    return tr("Rolling throws the dice.") if acting and intents.get(acting).awaits_dice else ""


def drop_attacks_without_targets(intents: Intents, step: Step) -> None:
    """An attacker whose targets have all fallen or left chooses again, with no check."""
    fight = step.fight
    for who, intent in intents.of.items():
        takers = filter(None, map(fight.taker_of, intent.targets))
        if intent.awaits_dice and not any(map(intent.is_aimed_at, takers)):
            intent.text, intent.targets, intent.freed_at = "", (), intent.bound_at
            if (attacker := fight.find(who)) and attacker.status is Status.UP:
                step.tell(
                    tr("{name}'s target is gone, so they may choose again.", name=attacker.name)
                )
