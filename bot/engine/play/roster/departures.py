"""Combatants who leave the fight. A record of each stays, so that rejoining gains no turn."""

from collections.abc import Sequence

from bot.engine.base.names import split_number
from bot.engine.base.text import MAX_COMBATANTS, fold
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.model.events import EventKind
from bot.engine.model.fight import Combatant, Fight, Phase, Status, individuals_of
from bot.engine.model.wording import tr_about
from bot.engine.play.encounter import Encounter

MAX_DEPARTED = 2 * MAX_COMBATANTS  # Each member of a group counts.


def depart(step: Step, combatant: Combatant) -> None:
    """Take someone off the roster. Hiding does the same, so the table cannot tell the two apart."""
    fight = step.fight
    turns.lose(step, combatant)
    fight.roster.remove(combatant)
    record = combatant.copy()
    record.left_in = fight.round if fight.begun else None
    fight.departed.append(record)


def forget_the_long_gone(encounter: Encounter) -> None:
    """Drop the oldest records of the departed when there are too many, and their secrets."""
    fight = encounter.fight
    excess = len(individuals_of(fight.departed)) - MAX_DEPARTED
    for record in sorted(fight.departed, key=lambda c: c.player is not None):
        if excess > 0:
            fight.departed.remove(record)
            excess -= len(record.individuals)
    kept = individuals_of([*fight.roster, *fight.departed, *encounter.hidden_combatants])
    for who in encounter.secrets.keys() - {one.id for one in kept}:
        del encounter.secrets[who]


def forget_departure(fight: Fight, combatant_id: int | None) -> None:
    for record in fight.departed.copy():
        others = [one for one in record.individuals if one.id != combatant_id]
        if not others or record.id == combatant_id:
            fight.departed.remove(record)
        elif record.members:
            record.members = tuple(others)


def come_back(fight: Fight, player: int | None, name: str | None) -> Combatant | None:
    """Take back the record of a player's departed character: the one named, or the last."""
    if player is None:
        return None
    for record in reversed(fight.departed):
        if record.player == player and (name is None or fold(record.name) == fold(name)):
            forget_departure(fight, record.id)
            record.left_in = record.stand_in = None
            if record.status is Status.AWAY:
                record.status = Status.UP
            return record
    return None


def take_spent_turn(fight: Fight, newcomer: Combatant) -> None:
    """Spend a newcomer's turn, if their player already acted with a character who has left."""
    if newcomer.player is None:
        return
    for gone in fight.departed:
        if gone.player != newcomer.player or not (gone.used or gone.extra < 0):
            continue
        if gone.goes_on:
            newcomer.used, newcomer.extra, newcomer.goes_on = gone.used, gone.extra, True
        else:
            turns.run_out(newcomer)


def retired_names(fight: Fight) -> list[str]:
    """The names of monsters that are gone or renamed, which newcomers must not be given.

    An unnumbered one removed before the fight began is left out, as it is likely being added anew.
    """
    return [*fight.former_names] + [
        one.name
        for record in fight.departed
        for one in record.individuals
        if one.player is None
        and (record.left_in or one.status is Status.DOWN or split_number(one.name)[1])
    ]


def tell_of_arrival(step: Step, arrivals: Sequence[Combatant]) -> None:
    """Tell the table who arrived, in the same words whether they were added or revealed."""
    if step.fight.phase is Phase.BETWEEN_FIGHTS:
        told = tr_about(arrivals, "{name} joined the party.", "{name} joined the party.")
    else:
        told = tr_about(arrivals, "{name} joined the fight.", "{name} joined the fight.")
    step.tell(told, EventKind.ARRIVAL)


def leaving_line(leavers: Sequence[Combatant]) -> str:
    """The line for those who leave, which is the same whether they were removed or hidden."""
    return tr_about(leavers, "{name} left the fight.", "{name} left the fight.")
