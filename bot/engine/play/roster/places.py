"""Edits that reach past one combatant: its place in the order, and its side."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.model.actions import Edit
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster import groups
from bot.engine.play.turns.followers import require_own_place


def move(encounter: Encounter, step: Step, targets: list[Combatant], action: Edit) -> None:
    if action.after is not None and action.before is not None:
        raise Refusal(tr("Give after or before, not both."))
    after = action.after is not None
    named = step.find.several(action.after or action.before or "", sides=True, kinds=True)
    if hidden := [c for c in (*targets, *named) if c.hidden]:
        raise Refusal(
            tr_about(
                hidden,
                "{name} is hidden, and has no place until it is revealed.",
                "{name} are hidden, and have no place until they are revealed.",
            )
        )
    movers = groups.set_apart(encounter, step, targets)
    if not (others := [c for c in step.find.takers(named) if c not in movers]):
        raise Refusal(tr("Name someone else to go after or before."))
    other = others[-1] if after else others[0]
    if action.hidden is False:
        encounter.system.settle(step)  # This gives a place to whoever has just been revealed.
    for combatant in reversed(movers) if after else movers:
        require_own_place(step.fight, [combatant, other])
        encounter.system.move(step, combatant, other, after=after)
    groups.tidy(step.fight)
    step.tell(
        tr_about(
            targets,
            "{name} now goes after {other}.",
            "{name} now go after {other}.",
            other=other.name,
        )
        if after
        else tr_about(
            targets,
            "{name} now goes before {other}.",
            "{name} now go before {other}.",
            other=other.name,
        )
    )


def follow_sides(encounter: Encounter, step: Step, before: dict[Combatant, str]) -> None:
    """Record changes of side. If a whole side moved to a new name, rename the side instead."""
    fight = step.fight
    moved = {c: side for c, side in before.items() if c.side != side}
    old, new = set(moved.values()), {c.side for c in moved}
    if len(old) == 1 and old.isdisjoint(fight.sides) and new.isdisjoint(before.values()):
        _rename_side(encounter, *old, *new)
    elif fight.begun:
        for combatant, side in moved.items():
            first = combatant.came_from or side
            if taker := fight.taker_of(combatant.id):
                taker.came_from = None if first == combatant.side else first


def _rename_side(encounter: Encounter, old: str, new: str) -> None:
    fight = encounter.fight
    encounter.system.rename_side(old, new)
    for combatant in (*fight.departed, *encounter.hidden_combatants):
        if combatant.side == old:
            combatant.side = new
