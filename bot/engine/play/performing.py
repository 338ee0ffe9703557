"""Which module carries out each action."""

from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.model import actions
from bot.engine.model.actions import Action
from bot.engine.play import (
    adding,
    corrections,
    flow,
    joining,
    moves,
    opening,
    rolling,
    roster,
    setting_rules,
    skipping,
)
from bot.engine.play.catalogue import COMMANDS
from bot.engine.play.encounter import Encounter
from bot.engine.play.party import resting
from bot.engine.play.party.gms import claim_gm, toggle_gm


def perform(encounter: Encounter, step: Step, action: Action) -> None:
    match action:
        case actions.Move():
            moves.move(encounter, step, action)
        case actions.Roll():
            rolling.roll(encounter, step, action)
        case actions.RollForTheRest():
            rolling.roll_for_the_rest(encounter, step, action)
        case actions.Next():
            flow.next_step(encounter, step, action)
        case actions.Act():
            flow.act(encounter, step, action)
        case actions.NextRound():
            flow.next_round(encounter, step, action)
        case skipping.Skip():
            skipping.skip(encounter, step, action)
        case actions.Join():
            joining.join(encounter, step, action)
        case actions.Add():
            claim_gm(encounter, step)
            adding.add(encounter, step, action)
        case actions.Remove():
            roster.remove(encounter, step, action)
        case actions.Edit():
            corrections.edit(encounter, step, action)
        case actions.SetTrait():
            corrections.set_trait(encounter, step, action)
        case actions.Start():
            opening.take_over(encounter, step, action)
            add_prepared(encounter, step, action)
        case actions.ClaimGm():
            claim_gm(encounter, step)
            step.require_gm(tr("Only the GM can open the GM panel."))
        case actions.ToggleGm():
            toggle_gm(encounter, step, action)
        case actions.SetRule():
            setting_rules.in_a_fight(encounter, step, action)
        case actions.TakeRest():
            resting.rest(step, action)
        case actions.End():
            opening.end(encounter, step)
        case _:
            [command] = [one for one in COMMANDS if type(action) is one.action]
            command.perform(step, action)


def add_prepared(encounter: Encounter, step: Step, action: actions.Start) -> None:
    if action.prepared is not None:
        step.touched_secret = True  # Anyone could read the encounter's name in a public reply.
        adding.add(encounter, step, actions.Add(prepared=action.prepared))
