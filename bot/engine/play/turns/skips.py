"""Going on without idle players. The engine has no clock, so it is told when their time is up."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.contract.offers import Aim
from bot.engine.contract.rules import SKIP
from bot.engine.contract.scopes import undo_scope
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.model.actions import Action, Actor
from bot.engine.model.events import Event
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import names_of
from bot.engine.play.encounter import Encounter
from bot.engine.play.turns import followers, progress
from bot.engine.play.turns.moves import take_up

# The actor of a skip. No user has this id, so only a GM can undo one.
CLOCK = Actor(0, "The clock")

Progress = tuple[int, int]  # A round, and how many turns of it are spent.


class Skip(Action, frozen=True, kw_only=True):
    moves_play = True

    until: Progress  # Where skipping stops, unless someone presses first.


def a_round_on(fight: Fight) -> Progress:
    if any(c.goes_on for c in fight.roster):  # Such a round may never end.
        return fight.round, _spent(fight) + len(fight.up)
    return fight.round + 1, _spent(fight)


def skippable(encounter: Encounter, until: Progress) -> list[Combatant]:
    """The players' characters that the table waits for, unless skipping is off or has stopped."""
    fight = encounter.fight
    if encounter.is_over or not SKIP.is_on(fight) or (fight.round, _spent(fight)) >= until:
        return []
    return _awaited(encounter)


def skip(encounter: Encounter, step: Step, action: Skip) -> None:
    """Skip every idle player who was warned, in one step, as far as the order allows."""
    fight = step.fight
    idle = skippable(encounter, action.until)
    if not idle or action.scope not in (None, undo_scope(fight)):
        raise Refusal(tr("Play has moved on, so nobody is skipped."))
    step.unattended = True
    round_then, phase = fight.round, Phase.ACTING if fight.floor else fight.phase
    if phase is Phase.ROLLING:
        followers.roll(step, RollRequest(idle))
        progress.settle(encounter, step)
    else:
        idle = _pass_turns(encounter, step, idle)

    text = _what_was_done(phase, SKIP.number(fight), names_of(idle))
    if _awaited(encounter) and not skippable(encounter, action.until):
        text = sentences(
            text,
            tr("Nobody has pressed anything for a round, so skipping stops until someone does."),
        )
    # It goes first, because the board cuts a long account short.
    step.report.events.insert(0, Event(round_then, text))


def _pass_turns(encounter: Encounter, step: Step, idle: list[Combatant]) -> list[Combatant]:
    fight = step.fight
    moment, passed = (fight.round, fight.phase), []
    for combatant in idle:
        if (fight.round, fight.phase) != moment or combatant not in _awaited(encounter):
            break
        _take_obvious_step(encounter, step, combatant)
        passed.append(combatant)
        progress.settle(encounter, step)
    return passed


def _take_obvious_step(encounter: Encounter, step: Step, combatant: Combatant) -> None:
    """Take the step that the GM's `/init next` would, so that no system needs a rule for skips."""
    offer = next((offer for offer in encounter.offers() if combatant in offer.choices), None)
    if offer is None:
        raise Refusal(tr("This system has no way to go on without {name}.", name=combatant.name))
    aim = offer.perform
    target = aim.obvious.id if isinstance(aim, Aim) else None
    take_up(step, offer, combatant, target)


def _awaited(encounter: Encounter) -> list[Combatant]:
    fight = encounter.fight
    return [c for c in encounter.called if fight.is_played(c)]


def _spent(fight: Fight) -> int:
    return sum(c.used for c in fight.roster)


def _what_was_done(phase: Phase, hours: int, names: str) -> str:
    time = tr_count("{count} hour", "{count} hours", hours)
    match phase:
        case Phase.ROLLING:
            return tr("After {time}, the bot rolled for {names}.", time=time, names=names)
        case Phase.CHOOSING:
            return tr("After {time}, the bot chose for {names}.", time=time, names=names)
        case Phase.DECLARING:
            return tr(
                "After {time}, the bot skipped the declaration of {names}.", time=time, names=names
            )
    return tr("After {time}, the bot skipped {names}.", time=time, names=names)
