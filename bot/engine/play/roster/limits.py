"""Removing combatants, and the limits on a fight's size, sides and names."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_COMBATANTS, fold
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.model.actions import Remove
from bot.engine.model.fight import MAX_SIDES, Combatant, Fight, Phase
from bot.engine.model.wording import tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster import groups
from bot.engine.play.roster.departures import depart, forget_the_long_gone, leaving_line


def remove(encounter: Encounter, step: Step, action: Remove) -> None:
    leavers = step.find.several(action.who)
    for combatant in leavers:
        step.require_owner(combatant)
        step.refuse_stand_in(combatant, tr("A stand-in cannot remove a character."))
    if step.fight.phase is Phase.BETWEEN_FIGHTS:
        step.tell_apart(
            leavers, lambda some: tr_about(some, "{name} left the party.", "{name} left the party.")
        )
    else:
        step.tell_apart(leavers, leaving_line)
    encounter.hidden = [e for e in encounter.hidden if e.combatant not in leavers]
    seen = groups.set_apart(encounter, step, [c for c in leavers if not c.hidden])
    for combatant in seen:
        depart(step, combatant)
    forget_the_long_gone(encounter)


def require_free_name(name: str, company: list[Combatant]) -> None:
    if any(fold(c.name) == fold(name) for c in company):
        raise Refusal(
            tr("There is already a combatant called {name}. Choose another name.", name=name)
        )


def require_within_limits(fight: Fight) -> None:
    """Refuse too many combatants or sides. Between fights, the party has no such limit."""
    if fight.phase is not Phase.BETWEEN_FIGHTS:
        require_room(len(fight.individuals))
        require_sides(fight.roster)


def require_room(total: int) -> None:
    if total > MAX_COMBATANTS:
        raise Refusal(
            tr(
                "A fight holds {most} combatants, and that would make {total}.",
                most=MAX_COMBATANTS,
                total=total,
            )
        )


def require_sides(company: list[Combatant]) -> None:
    if len({c.side for c in company}) > MAX_SIDES:
        raise Refusal(
            tr("A fight holds up to {most} sides. Use one that is already in it.", most=MAX_SIDES)
        )
