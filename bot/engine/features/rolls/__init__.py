"""`/roll`: dice for anything but initiative. A roll is logged, but it is no step to undo."""

from functools import partial

from msgspec.structs import replace

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.step import Step
from bot.engine.features.rolls.action import RollDice
from bot.engine.features.rolls.labels import Purpose, wound_kind_in
from bot.engine.features.rolls.rollers import roller_of
from bot.engine.features.rolls.throws import Throw, throw
from bot.engine.model.events import Event, EventKind, naming

__all__ = ["Purpose", "RollDice", "Rolls", "Throw", "roll", "wound_kind_in"]

_LONGEST_LOGGED = 300  # A roll whose dice take more characters is logged by its results alone.
_WITH_LABEL = tr_later("{name} rolled for “{label}”: {dice}.")
_WITHOUT_LABEL = tr_later("{name} rolled {dice}.")


def roll(step: Step, action: RollDice) -> Throw:
    """Roll the dice without logging them, which is all that `/roll` does with no fight on."""
    return throw(step, action, roller_of(step, action))


def _roll_in_fight(step: Step, action: RollDice) -> None:
    step.report.result = thrown = roll(step, action)
    step.report.log_only.append(_log_line(step, thrown))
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
    how_to_use = tr_later("**Dice:** `/roll d20+5`.")
    commands = (Command(RollDice, _roll_in_fight),)
