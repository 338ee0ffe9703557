"""Making one group of monsters that are already in the fight, and taking members out again."""

from collections.abc import Sequence

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.state import FightValue
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Status, individuals_of
from bot.engine.model.wording import names_of, tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster import groups, hiding

# The ids of each group that waits for the round to end, since forming it now would give one of its
# members a second turn or cost them their own.
_FORMING: FightValue[list[list[int]]] = FightValue("groups-forming", list[list[int]], [])


def form_group(encounter: Encounter, step: Step, targets: list[Combatant]) -> None:
    fight = step.fight
    if played := [c for c in targets if c.player is not None]:
        raise Refusal(tr("A group is for monsters. Leave out {names}.", names=names_of(played)))
    if len(targets) < 2:
        raise Refusal(tr("Name everyone who is to be in the group, like: all Goblin, Captain."))
    if len({c.hidden for c in targets}) > 1 or len({c.side for c in targets}) > 1:
        raise Refusal(tr("A group is all on one side, and all hidden or all in sight."))
    _call_off(fight, targets)
    if targets[0].hidden:
        group_id = hiding.new_hidden_id(encounter)
        for entry in encounter.hidden:
            entry.group = group_id if entry.combatant in targets else entry.group
    elif fight.begun and not _are_in_step(fight, step.find.takers(targets)):
        _FORMING.put(fight, [*_FORMING.of(fight), [c.id for c in targets]])
        step.tell(tr("{names} will be one group from the next round.", names=names_of(targets)))
        return
    else:
        _merge(encounter, step, targets)
    step.tell_of(targets[0], tr("{names} are now one group.", names=names_of(targets)))


def form_waiting_groups(encounter: Encounter, step: Step) -> None:
    fight = step.fight
    for ids in _FORMING.of(fight):
        still = [c for c in fight.individuals if c.id in ids and c.player is None]
        members = [c for c in still if c.side == still[0].side]
        if any(c.id in fight.held for c in step.find.takers(members)):
            continue  # A turn that is held into this round is still owed.
        _FORMING.put(fight, [other for other in _FORMING.of(fight) if other != ids])
        if len(members) > 1:
            _merge(encounter, step, members)


def leave_group(encounter: Encounter, step: Step, targets: list[Combatant]) -> None:
    waiting = _call_off(step.fight, targets)
    if not (leavers := groups.take_out(encounter, step, targets) or waiting):
        raise Refusal(tr_about(targets, "{name} is not in a group.", "{name} are not in a group."))
    step.tell_apart(leavers, leaving_group_line)


def leaving_group_line(leavers: Sequence[Combatant]) -> str:
    return tr_about(leavers, "{name} has left the group.", "{name} have left the group.")


def _call_off(fight: Fight, combatants: Sequence[Combatant]) -> list[Combatant]:
    """Take these combatants out of any group that is waiting to form. Return those who were."""
    forming, ids = _FORMING.of(fight), {c.id for c in combatants}
    _FORMING.put(fight, [rest for one in forming if (rest := [n for n in one if n not in ids])])
    return [c for c in combatants if any(c.id in one for one in forming)]


def _leader(takers: Sequence[Combatant]) -> Combatant:
    """The combatant whose place a new group takes: the largest group, or else the first added."""
    return max(takers, key=lambda c: (c.status is Status.UP, len(c.members), -c.id))


def _are_in_step(fight: Fight, takers: Sequence[Combatant]) -> bool:
    leader = _leader(takers)
    if fight.turn_of(leader) and not leader.members:
        return False  # A turn that is under way cannot change hands.
    return all(
        (c.late and not c.used) or (c.used, c.turns_left) == (leader.used, leader.turns_left)
        for c in takers
        if c.status is Status.UP or c.used
    ) and not any(fight.has_open_turn(c) for c in takers if c is not leader)


def _merge(encounter: Encounter, step: Step, individuals: Sequence[Combatant]) -> None:
    fight, takers = step.fight, groups.set_apart(encounter, step, individuals)
    group = leader = _leader(takers)
    step.report.for_receipt.append(
        tr("They share the place, bonus and traits of {name}.", name=leader.name)
    )
    if not leader.members:
        group = groups.as_one(fight, [leader, *(c for c in individuals if c is not leader)])
        fight.roster.insert(fight.roster.index(leader), group)
        groups.share_place(encounter, leader, group)
    for other in takers:
        if other is not group:
            turns.lose(step, other)
            fight.roster.remove(other)
    groups.set_members(group, sorted(individuals_of(takers), key=lambda member: member.id))
    groups.tidy(fight)
