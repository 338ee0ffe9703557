"""`/roll`: dice for anything but initiative. A roll is logged, but it is no step to undo."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.pool_game import WILLPOWER_COUNTER
from bot.engine.contract.step import Step
from bot.engine.features.rolls.action import RollDice
from bot.engine.features.rolls.labels import Purpose, kind_of_damage
from bot.engine.features.rolls.rollers import roller_of
from bot.engine.features.rolls.throws import Throw, throw
from bot.engine.features.stats import attack_named, attacks_of
from bot.engine.model.events import Event, EventKind, naming
from bot.engine.model.fight import Combatant

__all__ = [
    "Purpose",
    "RollDice",
    "Rolls",
    "Throw",
    "kind_of_damage",
    "named_rolls",
    "roll",
]

_LONGEST_LOGGED = 300  # A roll whose dice take more characters is logged by its results alone.
_WITH_LABEL = tr_later("{name} rolled for “{label}”: {dice}.")
_WITHOUT_LABEL = tr_later("{name} rolled {dice}.")


def roll(step: Step, action: RollDice) -> Throw:
    """Roll the dice without logging them, which is all that `/roll` does with no fight on."""
    roller = roller_of(step, action)
    for one in roller.could_be if len(roller.could_be) == 1 else ():
        if (named := attack_named(one.individuals[0], action.dice)) and named.roll:
            action = replace(action, dice=f"{named.roll} # {named.name}")
    return throw(step, action, roller)


def named_rolls(combatants: Iterable[Combatant]) -> list[str]:
    """The names that `/roll` takes in place of dice, for these combatants."""
    return [attack.name for one in combatants for attack in attacks_of(one) if attack.roll]


def _roll_in_fight(step: Step, action: RollDice) -> None:
    step.report.result = thrown = roll(step, action)
    step.report.log_only.append(_log_line(step, thrown))
    if action.willpower and thrown.roller is not None:
        step.spend(thrown.roller.individuals[0], WILLPOWER_COUNTER, len(thrown.results))
        step.report.showed_chance = True
    if _may_be_for_initiative(step, thrown):
        step.report.for_actor.append(
            tr("That did not count for initiative. Use the board's button, or /init roll.")
        )
    if step.system.pool_game and thrown.roller is not None and thrown.is_action:
        step.system.pool_game.dice_rolled(step, step.find.one(thrown.roller.id))


def _log_line(step: Step, thrown: Throw) -> Event:
    dice = "; ".join(thrown.lines(dropped="{}✗", result="{}"))
    if len(dice) > _LONGEST_LOGGED:
        dice = "; ".join(result.text for result in thrown.results)
    message = _WITH_LABEL if thrown.label else _WITHOUT_LABEL
    line = partial(_worded, message, thrown, dice)
    kind = EventKind.SECRET_ROLL if thrown.is_secret else EventKind.ROLL
    if thrown.roller is not None:
        return Event(step.fight.round, line(thrown.name), kind=kind)
    return replace(naming(step.fight.round, step.actor.id, thrown.name, line), kind=kind)


def _worded(message: str, thrown: Throw, dice: str, name: str) -> str:
    line = tr(message, name=name, label=thrown.label, dice=dice)
    return f"🔒 {line}" if thrown.is_secret else line


def _may_be_for_initiative(step: Step, thrown: Throw) -> bool:
    if thrown.label and not thrown.label.casefold().startswith("init"):
        return False
    return any(step.fight.owns(step.actor, c) for c in step.system.unrolled(step.fight))


class Rolls(Feature):
    idles_in_plain_fights = True
    how_to_use = tr_later("**Dice:** `/roll d20+5`.")
    commands = (Command(RollDice, _roll_in_fight),)
