"""Who follows whom, and when a summon or a retainer takes its turn."""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.model.fight import Combatant, Fight, Role, Status
from bot.engine.play.encounter import Encounter


def leader_in(encounter: Encounter, combatant: Combatant) -> Combatant | None:
    """The combatant whom this one follows, if any. In a system with no order, a summon has none."""
    if combatant.role is Role.SUMMON and not encounter.system.has_order:
        return None
    return encounter.fight.leader_of(combatant)


def update(encounter: Encounter, step: Step) -> None:
    """Update who follows whom. One whose leader falls or leaves takes over the leader's place."""
    fight = step.fight
    for combatant in [c for c in fight.roster if c.role or c.follows is not None]:
        leader = leader_in(encounter, combatant) if combatant.status is Status.UP else None
        if combatant.follows is None and fight.has_open_turn(combatant):
            continue  # The system has called them, and sees that turn through.
        was, combatant.follows = combatant.follows, leader.id if leader else None
        if leader is not None:
            fight.has_followers = True
            combatant.late = leader.late and not (combatant.used or fight.turn_of(combatant))
        elif was is not None and combatant.status is Status.UP:
            _take_place(encounter, combatant, was)


def _take_place(encounter: Encounter, follower: Combatant, leader_id: int) -> None:
    fight = encounter.fight
    if leader := next((c for c in fight.known if c.id == leader_id), None):
        encounter.system.share_place(fight, leader, follower)


def take_turns(step: Step) -> bool:
    """Play followers' turns after their leaders'. Return whether a follower now has the floor."""
    fight = step.fight
    finished, step.finished = step.finished, []
    if not fight.has_followers:
        return False
    fight.to_follow += tuple(c.id for who in finished for c in fight.followers_of(who))
    is_at_once = step.unattended or len(set(finished)) > 1  # A whole side passes with one press.
    while fight.to_follow and len(fight.floor) == len(fight.placed.floor):
        follower, fight.to_follow = fight.find(fight.to_follow[0]), fight.to_follow[1:]
        if follower is None or not _is_behind(fight, follower):
            continue
        turns.begin(step, follower, in_order=False)
        if follower.role is Role.RETAINER or is_at_once:
            turns.finish(step, follower)
    return fight.acting_follower is not None


def _is_behind(fight: Fight, follower: Combatant) -> bool:
    """Whether a follower is owed a turn now. With open-ended turns, it keeps its leader's pace."""
    if (leader := fight.find(follower.follows or 0)) is None or not follower.turns_left:
        return False
    return not follower.goes_on or follower.used * leader.turns < leader.used * follower.turns


def end_open_ended_turns(step: Step) -> None:
    """End the open-ended turns of each follower whose leader has run out of them."""
    fight = step.fight
    if not fight.has_followers:
        return
    for follower in [c for c in fight.roster if c.follows is not None]:
        is_due = follower.id in fight.to_follow or fight.turn_of(follower) or not follower.used
        if follower.goes_on and not (is_due or _leader_has_turns(fight, follower)):
            turns.run_out(follower)
            turns.drop_unplayable(step)


def call_left_over(step: Step) -> bool:
    """Give the floor to a follower who has turns left when its leader has none. Say if one did."""
    fight = step.fight
    for follower in fight.ready:
        if follower.follows is not None and not _leader_has_turns(fight, follower):
            turns.begin(step, follower, in_order=False)
            return True
    return False


def _leader_has_turns(fight: Fight, follower: Combatant) -> bool:
    return any(c.id == follower.follows for c in fight.ready)


def why_no_place(fight: Fight, combatant: Combatant) -> str | None:
    """Why a follower cannot roll, be moved or make a system's moves. None for anyone else."""
    if combatant.follows is None or (leader := fight.find(combatant.follows)) is None:
        return None
    return tr(
        "{name} acts with {other}, and has no roll or place of their own.",
        name=combatant.name,
        other=leader.name,
    )


def require_own_place(fight: Fight, combatants: Iterable[Combatant]) -> None:
    for reason in filter(None, (why_no_place(fight, one) for one in combatants)):
        raise Refusal(reason)


def roll(step: Step, request: RollRequest) -> None:
    """Have the system roll for the requested combatants, leaving out followers."""
    if not (placed := [c for c in request.combatants if c.follows is None]):
        require_own_place(step.fight, request.combatants)
    step.system.roll(step, replace(request, combatants=placed))
