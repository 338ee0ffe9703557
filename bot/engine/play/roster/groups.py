"""Groups. To a system a group is one combatant, so no system needs rules for them.

A member has its own name, status and personal traits. All else is the group's.
"""

from collections.abc import Iterable, Sequence

from bot.engine.base.names import listing, split_number
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.play.catalogue import personal_traits
from bot.engine.play.encounter import Encounter

_MOST_RUNS = 3  # With more ranges than this in its name, a group is called `Goblin ×7`.


def as_one(fight: Fight, members: Sequence[Combatant]) -> Combatant:
    """A group with its first member's settings, or that one itself if it is alone."""
    first, *others = members
    if not others:
        return first
    personal = personal_traits()
    shared = {key: value for key, value in first.traits.items() if key not in personal}
    group = Combatant(fight.new_id(), "", first.side, traits=shared)
    _copy_settings(first, group)
    group.take_round_of(first)
    set_members(group, members)
    return group


def set_members(group: Combatant, members: Sequence[Combatant]) -> None:
    """Make these the group's members, dropping all but their personal traits."""
    personal, group.members = personal_traits(), tuple(members)
    for member in members:
        member.traits = {key: value for key, value in member.traits.items() if key in personal}
    _tidy(group)


def free(group: Combatant, members: Iterable[Combatant]) -> None:
    """Copy the group's settings, turns and traits to these members, so that they can leave it."""
    for member in members:
        _copy_settings(group, member)
        member.take_round_of(group)
        member.traits = {**group.traits, **member.traits}


def set_apart(
    encounter: Encounter, step: Step, individuals: Sequence[Combatant]
) -> list[Combatant]:
    """Return the turn-takers of these individuals, splitting any group that has others too."""
    apart = []
    for combatant in step.find.takers(individuals):
        some = [member for member in combatant.members if member in individuals]
        whole = len(some) == len(combatant.members)
        apart.append(combatant if whole else _split(encounter, combatant, some))
    return apart


def take_out(encounter: Encounter, step: Step, individuals: Sequence[Combatant]) -> list[Combatant]:
    """Take each individual out of its group, at the group's place. Return those who had one."""
    leavers = []
    for group in step.find.takers(individuals):
        # Each is put just after the group, so the last goes in first.
        for member in reversed([m for m in group.members if m in individuals]):
            leavers.append(_split(encounter, group, [member]))
            if not group.members:
                turns.lose(step, group)
                step.fight.roster.remove(group)
    for entry in encounter.hidden:
        if entry.group is not None and entry.combatant in individuals:
            entry.group = None
            leavers.append(entry.combatant)
    return [c for c in individuals if c in leavers]


def _split(encounter: Encounter, group: Combatant, leavers: list[Combatant]) -> Combatant:
    fight = encounter.fight
    free(group, leavers)
    group.members = tuple(member for member in group.members if member not in leavers)
    leaver = as_one(fight, leavers)
    fight.roster.insert(fight.roster.index(group) + 1, leaver)
    share_place(encounter, group, leaver)
    return leaver


def share_place(encounter: Encounter, group: Combatant, leaver: Combatant) -> None:
    turns.share(encounter.fight, group, leaver)
    encounter.system.share_place(encounter.fight, group, leaver)


def tidy(fight: Fight) -> None:
    """Update each group's name and status from its members: it is up while any of them is."""
    for combatant in fight.roster:
        if combatant.members:
            _tidy(combatant)


def _tidy(group: Combatant) -> None:
    statuses = {member.status for member in group.members}
    group.status = min(statuses, key=list(Status).index)
    names = [member.name for member in group.members if member.status is group.status]
    group.name = listing(names, most=3)
    has_many_runs = group.name.count(",") >= _MOST_RUNS
    if has_many_runs and len(kinds := {split_number(name)[0] for name in names}) == 1:
        group.name = f"{kinds.pop()} ×{len(names)}"
    for member in group.members:
        _copy_settings(group, member)


def _copy_settings(source: Combatant, to: Combatant) -> None:
    to.side, to.player, to.stand_in = source.side, source.player, source.stand_in
    to.bonus, to.turns, to.came_from = source.bonus, source.turns, source.came_from
