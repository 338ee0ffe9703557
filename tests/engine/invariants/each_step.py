"""What must be true of every action that is accepted."""

import math
from collections import Counter

from msgspec.structs import replace

from bot.engine.mechanics.holding import HOLD
from bot.engine.mechanics.house_rules.phases import PASS, PHASES, PHASING
from bot.engine.model import actions
from bot.engine.model.fight import Status, individuals_of
from bot.engine.play.undo import undo
from bot.store import codec
from tests.kit.systems import (
    HOLDS_REPLACE_A_TURN,
    ROLLS_GIVE_TURNS,
    TURNS_BY_LOT,
    TURNS_BY_TICKS,
    VERBS_THAT_ALTER_TURNS,
)
from tests.kit.table import GM


def only_turns_that_were_owed_are_taken(twins, step):
    taken = _taken(twins, step)
    if step.before.fight.in_parts:  # The export knows of the next part, and a phase may hold two.
        taken = Counter(set(taken))
    assert step.is_undo or taken <= _turns_left(step.exported_before)


def no_round_is_passed_over(twins, step):
    if not step.is_undo and step.before.fight.preset not in TURNS_BY_LOT | TURNS_BY_TICKS:
        assert twins.fight.round - step.before.fight.round in (0, 1)


def a_round_in_phases_ends_only_when_everyone_has_played_each(twins, step):
    before, fight = step.before.fight, twins.fight
    if before.in_parts and fight.round > before.round and isinstance(step.action, actions.Move):
        for one in before.ready if step.action.verb not in VERBS_THAT_ALTER_TURNS else ():
            name = next(m.name for m in one.individuals if m.status is Status.UP)
            taken, most = one.used + _taken(twins, step)[name], _turns_in_all(before, one)
            # A follower who came in a later phase has missed the earlier ones.
            assert taken == most or (one.follows and 0 < taken < most)


def phases_only_go_forward_for_a_side(twins, step):
    before, after = step.exported_before, twins.plain.export
    fight, parts = twins.fight, (before["round_part"], after["round_part"])
    if isinstance(step.action, actions.Move) and all(parts) and before["round"] == after["round"]:
        was, now = map(PHASES.of(fight).split(",").index, parts)
        assert was <= now or PHASING.of(fight) == "by-side"


def nobody_is_kept_up_without_a_shared_turn(twins, step):
    sharing = individuals_of(twins.system.simultaneous(twins.fight))
    assert not twins.fight.falling or any(one.id in twins.fight.falling for one in sharing)


def a_press_loses_no_turn_and_gives_none(twins, step):
    """Judged by the export alone."""
    before, after, system = step.exported_before, twins.plain.export, twins.fight.preset
    if (
        not isinstance(step.action, actions.Move | actions.Next)
        or getattr(step.action, "verb", "") in VERBS_THAT_ALTER_TURNS
        or system in TURNS_BY_LOT
        or _fallen(before) != _fallen(after)  # From an attack, or as their turn started.
        or step.before.fight.acting_follower  # The system has yet to count what led up to it.
        or (system in TURNS_BY_TICKS and after["round"] > before["round"])
        or (system in ROLLS_GIVE_TURNS | TURNS_BY_TICKS and before["phase"] == "rolling")
    ):
        return
    left, taken = _turns_left(after), _taken(twins, step)
    if after["round"] > before["round"]:
        holders = twins.fight.held if twins.system.holds_outlast_rounds else []
        everyone = [one for who in holders for one in twins.fight.find(who).individuals]
        left = Counter(one.name for one in everyone if one.status is Status.UP)
    owed = _turns_left(before) - taken
    if system in HOLDS_REPLACE_A_TURN:
        for name in _holders(step):
            owed[name] -= owed[name] == left[name] + 1
    # Whether an open-ended turn was their last is the system's to say.
    open_ended = [c for c in step.before.fight.roster if c.goes_on]
    for name in taken.keys() & {one.name for c in open_ended for one in c.individuals}:
        del left[name]
    # A follower's goes with its leader's, also when that is held into the next round.
    for follower in (c for c in step.before.fight.roster if c.follows):
        if follower.goes_on or step.before.fight.find(follower.follows).name in _holders(step):
            del owed[follower.name], left[follower.name]
    # A late arrival's roll may give a place that has passed, and that may end the round.
    for arrival in step.before.system.unrolled(step.before.fight):
        if after["round"] > before["round"] or twins.fight.find(arrival.id).late:
            for one in arrival.individuals:
                del owed[one.name]
    # Ongoing damage, or the close of a shared slot, may strike down someone with turns left.
    for one in twins.fight.individuals:
        if one.status is Status.DOWN:
            del owed[one.name]
    assert +owed == +left


def nobody_has_a_turn_too_many_in_a_round(twins, step):
    most, before = twins.most_turns, step.before.fight
    for fight in (before, twins.fight):
        for combatant in fight.roster:
            for key in ((fight.round, one.id) for one in combatant.individuals):
                allowed = _turns_in_all(fight, combatant)
                most[key] = max(most[key], allowed)
    # The GM may give a turn back as often as they like.
    if getattr(step.action, "acted", None) is False:
        for one in before.taker_of(step.action.who).individuals:
            most[before.round, one.id] = math.inf
    assert twins.turns_taken() <= most


def a_press_spends_only_the_turns_of_whoever_it_is_for(twins, step):
    if step.is_undo:
        return
    action, fight = step.action, step.before.fight
    spent = {fight.taker_of(event.turn_of) for event in step.events if event.turn_of}
    # A follower's turn may end with its leader's.
    spent = {one for one in spent if fight.find(one.follows or 0) not in spent}
    if getattr(action, "verb", "") == PASS.key:
        assert len({combatant.side for combatant in spent}) <= 1
    elif step.by is not GM:
        assert all(combatant.player == step.by.id for combatant in spent)
    elif isinstance(action, actions.Move) and spent:
        [offer] = [one for one in step.before.offers() if one.verb.key == action.verb]
        if action.who is not None and offer.asks_who:
            assert spent == {fight.taker_of(action.who)}
        elif len(offer.choices) > 1 and offer.named not in spent:
            assert offer.label or not any(combatant.player for combatant in spent)


def an_open_turn_is_one_that_is_owed(twins, step):
    holders = [twins.fight.holder(turn) for turn in twins.fight.floor]
    assert len(set(holders)) == len(holders)
    assert all(holder.turns_left for holder in holders)


def undo_would_restore_everything(twins, step):
    if not step.is_undo:
        table = twins.plain
        undone = undo(
            table.encounter, table.history[-1][0], actions.Undo(), GM, table.dice, table.party
        )
        assert _restorable(undone.encounter) == _restorable(step.before)


def undo_goes_back_one_step_at_a_time(twins, step):
    if step.is_undo:
        assert twins.plain.export == twins.exports.pop()
    else:
        twins.exports.append(step.exported_before)


def _turns_in_all(fight, combatant):
    if fight.in_parts:
        return combatant.turns * len(PHASES.of(fight).split(",")) + combatant.extra
    return combatant.used + 1 if combatant.goes_on else combatant.turns + combatant.extra


def _fallen(export):
    return {one["name"] for one in export["combatants"] if one["status"] == "down"}


def _turns_left(export):
    return Counter({c["name"]: c["turns_left"] for c in export["combatants"] if not c["hidden"]})


def _holders(step):
    """The names of those who held before this step, or by it."""
    fight = step.before.fight
    holders = [fight.find(who) for who in fight.held]
    holders += [fight.acting] * (getattr(step.action, "verb", "") == HOLD.key)
    return {one.name for combatant in holders if combatant for one in combatant.individuals}


def _taken(twins, step):
    new = twins.plain.export["turns"][len(step.exported_before["turns"]) :]
    return Counter(turn["name"] for turn in new)


def _restorable(encounter):
    """All of the state, less the counters that only go forward and the line about the last step."""
    fight = replace(encounter.fight, last="", serial=0, undos=0)
    link = replace(encounter.link, revision=0)
    return codec.encode(replace(encounter, fight=fight, hidden_serial=0, link=link))
