"""The one owner of turns: nothing else changes who has the floor, who is holding, or the phase.

Each turn starts once and ends once. One that is suspended or held has started, and does not start
again when it is taken up.
"""

from collections.abc import Iterable

from bot.engine.contract.step import Ending, Step
from bot.engine.model.events import Event
from bot.engine.model.fight import Combatant, Fight, Phase, Status, Turn


def begin(step: Step, combatant: Combatant, *, in_order: bool, place: int | None = None) -> None:
    """Give the floor. Whoever was acting is suspended, and resumes afterwards.

    With `place`, the turn goes in that far up `fight.placed.floor`, and waits for those above it.
    """
    fight = step.fight
    turn = Turn(fight.new_id(), combatant.id, in_order)
    above = [] if place is None else fight.placed.floor[place:]
    fight.floor.insert(fight.floor.index(above[0]) if above else len(fight.floor), turn)
    held = fight.held.count(combatant.id)
    # When the order calls someone who has a turn besides the held ones, those stay held.
    if held and not (in_order and combatant.turns_left > held):
        fight.held.remove(combatant.id)
    else:
        _started(step, combatant)


def call(step: Step, combatant: Combatant | None) -> None:
    """Give the floor to whoever the order names, taking it from one who has not yet acted."""
    if step.fight.placed.acting is not combatant:
        withdraw(step)
        if combatant is not None:
            begin(step, combatant, in_order=True)


def withdraw(step: Step, *, from_followers_too: bool = False) -> None:
    """Take the floor back without spending anyone's turn."""
    fight = step.fight
    for turn in (fight if from_followers_too else fight.placed).floor[::-1]:
        fight.floor.remove(turn)
        combatant = fight.holder(turn)
        if fight.phase not in (Phase.GATHERING, Phase.ROLLING):
            combatant.put_off += 1
        _ended(step, combatant, Ending.WITHDRAWN)


def put_off(step: Step, combatant: Combatant) -> None:
    """Make a combatant wait, taking the floor if they have it. They will be pinged again."""
    if combatant is step.fight.placed.acting:
        withdraw(step)
    else:
        combatant.put_off += 1


def note_new_place(step: Step, *moved: Combatant) -> None:
    """Note that these combatants moved.

    The call is redone if it was theirs, or nobody has acted.
    """
    step.call_in_doubt |= step.fight.placed.acting in moved or not step.fight.played


def call_afresh(step: Step) -> None:
    """Note that the order changed, so that the call is redone however far the round has come."""
    step.call_in_doubt = True


def is_in_doubt(step: Step) -> bool:
    """Whether this step has changed the order so that whoever is called may not be first."""
    return step.call_in_doubt


def may_call(step: Step) -> bool:
    """Whether the floor is free, or may be taken back from one who has only been called."""
    floor = step.fight.placed.floor
    only_called = step.call_in_doubt and [turn.in_order for turn in floor] == [True]
    return only_called or not (floor and step.fight.begun)


def starts_from_the_top(step: Step) -> bool:
    """Whether the round's first call is still to be made, or to be made again."""
    return not step.fight.begun or (step.call_in_doubt and not step.fight.played)


def finish(step: Step, combatant: Combatant) -> None:
    """End a turn as played. One that nobody had claimed starts here too."""
    fight = step.fight
    step.finished.append(combatant.id)  # First, so that `turn_started` can see that it also ends.
    if fight.turn_of(combatant) is None:
        begin(step, combatant, in_order=True)
    _close(step, combatant)
    combatant.used += 1
    if step.unattended:
        _ended(step, combatant, Ending.LOST)
        return
    acted = [one for one in combatant.individuals if one.status is Status.UP]
    fight.played.append(combatant.id)
    fight.rounds_played = fight.round
    step.report.events += [Event(fight.round, one.name, one.id) for one in acted]
    _ended(step, combatant, Ending.PLAYED)


def hold(step: Step, combatant: Combatant) -> None:
    _close(step, combatant)
    step.fight.held.append(combatant.id)


def resume(step: Step, combatant: Combatant) -> None:
    """Bring a suspended turn to the top, ahead of those it was waiting for."""
    step.fight.floor.sort(key=lambda turn: turn.who == combatant.id)


def let_lapse(step: Step, combatant: Combatant) -> None:
    """Spend the turns that a combatant was holding, unplayed."""
    combatant.used += step.fight.held.count(combatant.id)
    _let_go(step, combatant, keep=0)


def run_out(combatant: Combatant) -> None:
    """Leave a combatant with no further turn this round."""
    if combatant.goes_on is None:
        combatant.used = max(combatant.used, combatant.turns + combatant.extra)
    else:
        combatant.goes_on = False


def give_back(combatant: Combatant) -> None:
    """Give a combatant this round's turns again. They keep any that they gained."""
    combatant.used, combatant.extra, combatant.late = 0, max(0, combatant.extra), False
    combatant.goes_on = None


def go_on(combatant: Combatant) -> None:
    """Give a combatant another turn, in a round with no set number of turns."""
    combatant.goes_on = True


def leave_open_ended(fight: Fight) -> None:
    """Let everyone keep taking turns this round until they `run_out`."""
    for combatant in fight.roster:
        if combatant.goes_on is None:
            combatant.goes_on = combatant.used < combatant.turns + combatant.extra


def play_in_parts(fight: Fight) -> None:
    """Treat each combatant's turns this round as one, which features hear start and end once."""
    fight.in_parts = True
    leave_open_ended(fight)


def count_anew(fight: Fight) -> None:
    """Go back to counted turns after a change of rules. Whoever sits the round out still does."""
    fight.in_parts = False
    for combatant in fight.known:
        sits_out, combatant.goes_on = combatant.goes_on is False, None
        if sits_out:
            run_out(combatant)


def lose(step: Step, combatant: Combatant) -> None:
    """End this combatant's open and held turns unplayed. An open one is spent all the same."""
    fight = step.fight
    if fight.turn_of(combatant) is not None:
        _close(step, combatant)
        combatant.used += 1
        _ended(step, combatant, Ending.LOST)
    _let_go(step, combatant, keep=0)
    _last_part_ended(step, combatant)


def share(fight: Fight, group: Combatant, leaver: Combatant) -> None:
    """Give a member who leaves a group the group's turns so far, but not one that is still open."""
    leaver.take_round_of(group)
    if fight.turn_of(group) is not None and not group.mid_turn:
        leaver.turns_begun -= 1
    fight.played = with_shadow(fight.played, group.id, leaver.id)
    fight.held = with_shadow(fight.held, group.id, leaver.id)


def with_shadow(ids: Iterable[int], leader: int, shadow: int) -> list[int]:
    """The same ids, with `shadow` just after each `leader`."""
    followed = []
    for who in ids:
        followed += [who, shadow] if who == leader else [who]
    return followed


def drop_unplayable(step: Step) -> None:
    """End the turns of those who are no longer up, or are no longer owed them."""
    fight = step.fight
    under_way = dict.fromkeys([*(turn.who for turn in fight.floor), *fight.held])
    for combatant in filter(None, map(fight.find, under_way)):
        is_open = fight.turn_of(combatant) is not None
        if combatant.status is not Status.UP:
            lose(step, combatant)
        elif is_open and not combatant.turns_left:
            _close(step, combatant)
            _ended(step, combatant, Ending.LOST)
        _let_go(step, combatant, keep=max(0, combatant.turns_left - is_open))
    if fight.in_parts:
        for combatant in fight.roster:
            if not combatant.turns_left:
                _last_part_ended(step, combatant)


def lay_down_the_falling(fight: Fight) -> None:
    """Mark as down everyone who was kept up only until a simultaneous turn was over."""
    for one in fight.individuals:
        if one.id in fight.falling:
            one.status, one.fell_in = Status.DOWN, fight.round
    fight.falling = ()


def keep_up(fight: Fight, among: Iterable[Combatant]) -> None:
    """Keep those who were struck down during a simultaneous turn up until it is over."""
    falling = [one for one in among if one.status is Status.DOWN]
    for one in falling:
        one.status = Status.UP
    fight.falling = tuple(one.id for one in falling)


def end_round(step: Step, *, keep_holds: bool = False) -> None:
    """Forfeit what is under way, and give everyone their turns again."""
    fight = step.fight
    while fight.floor:
        _ended(step, fight.holder(fight.floor.pop()), Ending.LOST)
    for combatant in fight.roster:
        if not keep_holds:
            _let_go(step, combatant, keep=0)
        _last_part_ended(step, combatant)
    for combatant in fight.known:
        combatant.refresh()
    fight.played, fight.in_parts, fight.to_follow = [], False, ()


def await_company(step: Step) -> None:
    """Put the fight in the phase in which it waits for more combatants."""
    step.fight.phase = Phase.GATHERING
    withdraw(step)


def await_order(fight: Fight) -> None:
    """Put the fight in the phase in which it waits for dice or cards."""
    fight.phase = Phase.ROLLING


def await_choice(fight: Fight) -> None:
    fight.phase = Phase.CHOOSING


def await_declarations(fight: Fight) -> None:
    fight.phase = Phase.DECLARING


def open_play(fight: Fight) -> None:
    """Put the fight in the phase in which turns are called."""
    fight.phase = Phase.ACTING


def start_over(step: Step, phase: Phase) -> None:
    """Reset the round as if no turn had been taken, for a fight that changes system."""
    withdraw(step, from_followers_too=True)
    end_round(step)
    step.fight.phase, step.fight.begun = phase, False


def end_fight(step: Step) -> None:
    withdraw(step, from_followers_too=True)
    step.fight.phase = Phase.ENDED


def _close(step: Step, combatant: Combatant) -> None:
    step.fight.floor = [turn for turn in step.fight.floor if turn.who != combatant.id]


def _let_go(step: Step, combatant: Combatant, keep: int) -> None:
    for _ in range(step.fight.held.count(combatant.id) - keep):
        step.fight.held.remove(combatant.id)
        _ended(step, combatant, Ending.LOST)


def _started(step: Step, combatant: Combatant) -> None:
    if combatant.mid_turn:
        return
    combatant.turns_begun += 1
    for listener in step.turn_listeners:
        listener.turn_started(step, combatant)


def _ended(step: Step, combatant: Combatant, ending: Ending) -> None:
    combatant.mid_turn |= step.fight.in_parts and ending is not Ending.WITHDRAWN
    if combatant.mid_turn:
        return
    if ending is Ending.WITHDRAWN:
        combatant.turns_begun -= 1
    for listener in step.turn_listeners:
        listener.turn_ended(step, combatant, ending)


def _last_part_ended(step: Step, combatant: Combatant) -> None:
    if combatant.mid_turn:
        combatant.mid_turn = False
        ending = Ending.PLAYED if combatant.id in step.fight.played else Ending.LOST
        for listener in step.turn_listeners:
            listener.turn_ended(step, combatant, ending)
