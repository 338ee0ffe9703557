"""Which module carries out each action."""

from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.model import actions
from bot.engine.model.actions import Action
from bot.engine.play import start_and_end
from bot.engine.play.catalogue import COMMANDS
from bot.engine.play.encounter import Encounter
from bot.engine.play.party import rests
from bot.engine.play.party.gms import claim_gm, toggle_gm
from bot.engine.play.roster import additions, corrections, joins, limits
from bot.engine.play.rules import rules_command
from bot.engine.play.turns import initiative, moves, progress, skips


def perform(encounter: Encounter, step: Step, action: Action) -> None:
    match action:
        case actions.Move():
            moves.move(encounter, step, action)
        case actions.Roll():
            initiative.roll(encounter, step, action)
        case actions.RollForTheRest():
            initiative.roll_for_the_rest(encounter, step, action)
        case actions.Next():
            progress.next_step(encounter, step, action)
        case actions.Act():
            progress.act(encounter, step, action)
        case actions.NextRound():
            progress.next_round(encounter, step, action)
        case skips.Skip():
            skips.skip(encounter, step, action)
        case actions.Join():
            joins.join(encounter, step, action)
        case actions.Add():
            claim_gm(encounter, step)
            additions.add(encounter, step, action)
        case actions.Remove():
            limits.remove(encounter, step, action)
        case actions.Edit():
            corrections.edit(encounter, step, action)
        case actions.SetTrait():
            corrections.set_trait(encounter, step, action)
        case actions.Start():
            start_and_end.take_over(encounter, step, action)
            add_prepared(encounter, step, action)
        case actions.ClaimGm():
            claim_gm(encounter, step)
            step.require_gm(tr("Only the GM can open the GM panel."))
        case actions.ToggleGm():
            toggle_gm(encounter, step, action)
        case actions.SetRule():
            rules_command.in_a_fight(encounter, step, action)
        case actions.TakeRest():
            rests.rest(step, action)
        case actions.End():
            start_and_end.end(encounter, step)
        case _:
            [command] = [one for one in COMMANDS if type(action) is one.action]
            command.perform(step, action)


def add_prepared(encounter: Encounter, step: Step, action: actions.Start) -> None:
    if action.prepared is not None:
        # The reply is private, as anyone could read the encounter's name in a public one.
        step.report.touched_secret = True
        additions.add(encounter, step, actions.Add(prepared=action.prepared))
