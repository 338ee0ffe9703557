"""Hurting, healing and setting."""

from collections.abc import Collection, Sequence

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.pool_game import PoolGame
from bot.engine.contract.rules import Rule, Topic
from bot.engine.contract.step import Step
from bot.engine.features.hit_points.amounts import Change, Kind
from bot.engine.features.hit_points.points import LOST, MOST, TEMP, is_spent, left
from bot.engine.features.hit_points.report import Effect, is_known, tell_of_change
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import tr_about

BELOW_ZERO = Rule(
    "below_zero", tr_later("Hit points can go below 0"), "off", ("off", "on"), topic=Topic.TRACKING
)
TEMP_HP = Rule(
    "temp_hp",
    tr_later("Keep the newest temporary points, or the greater until the fight ends"),
    "newest",
    ("newest", "greater"),
    topic=Topic.TRACKING,
    on_request=True,
)


def change_points(
    step: Step,
    targets: Sequence[Combatant],
    change: Change,
    halved: Collection[Combatant] = (),
) -> None:
    if change.kind in (Kind.SET, Kind.FULL, Kind.NONE):
        for combatant in targets:
            step.require_owner(combatant)
    if halved and change.kind is not Kind.HURT:
        raise Refusal(tr("Only damage can be halved. Write it like -28 or -8d6."))
    if change.kind is Kind.HURT:  # An area attack skips fallen monsters, unless all are.
        fallen = [c for c in targets if c.player is None and c.status is Status.DOWN]
        targets = [c for c in targets if c not in fallen] or targets
    rolled = change.amount.roll(step.dice)
    total = min(MAX_HP, max(0, rolled.total) if change.maximum is None else rolled.total)
    if total < 0 and not BELOW_ZERO.is_on(step.fight):
        raise Refusal(tr("Hit points stop at 0, unless the rule below_zero is on."))
    effects = [_affect(step, c, change, total // 2 if c in halved else total) for c in targets]
    step.report.showed_chance |= bool(rolled.faces)
    tell_of_change(step, change, rolled, effects)
    if change.kind is Kind.HURT:
        is_public = is_known(step, [one for one in effects if not one.now.hidden])
        for hurt in (one for one in effects if one.amount):
            for listener in step.listeners:
                listener.hurt(step, hurt.now, hurt.amount, is_public=is_public)


def _affect(step: Step, combatant: Combatant, change: Change, amount: int) -> Effect:
    was, track = combatant.copy(), ""
    game = step.system.pool_game if MOST.of(combatant) is None else None
    if game and change.kind in (Kind.HURT, Kind.HEAL, Kind.FULL):
        track = _move_track(game, combatant, change, amount)
    else:
        _move_points(step.fight, combatant, change, amount)
    return Effect(combatant, was, amount, track)


def _move_track(game: PoolGame, combatant: Combatant, change: Change, amount: int) -> str:
    kind, *others = change.wounds.intersection(game.wound_kinds) or [None]
    if others:
        raise Refusal(tr("A health track takes one kind of damage at a time."))
    temp, tally = TEMP.of(combatant), LOST.of(combatant) or 0
    if change.kind is Kind.HURT:
        TEMP.put(combatant, max(0, temp - amount))
        marks = max(0, amount - temp)
    else:
        marks = -MAX_HP if change.kind is Kind.FULL else -amount
    # Setting LOST shows the Damage button, and lets damage from another system heal.
    LOST.put(combatant, max(0, tally + min(0, marks)))
    if marks < 0 and combatant.status is Status.DOWN:
        combatant.status = Status.UP
    return game.wound(combatant, marks, kind)


def _move_points(fight: Fight, combatant: Combatant, change: Change, amount: int) -> None:
    most, temp = MOST.of(combatant), TEMP.of(combatant)
    below_zero = MAX_HP if BELOW_ZERO.is_on(fight) else 0
    deepest = MAX_HP if most is None else most + below_zero
    lost = min(deepest, LOST.of(combatant) or 0)
    is_kept_down = False
    match change.kind:
        case Kind.HURT:
            lost, temp = min(deepest, lost + max(0, amount - temp)), max(0, temp - amount)
        case Kind.HEAL:
            lost = max(0, lost - amount)
        case Kind.TEMP:
            temp = max(temp, amount) if amount and TEMP_HP.of(fight) == "greater" else amount
        case Kind.FULL:
            lost = 0
        case Kind.NONE:
            most, lost, temp = None, 0, 0
        case Kind.SET:
            if not (most := change.maximum or max(most or 0, amount)):
                raise Refusal(
                    tr_about(
                        combatant,
                        "{name} has no maximum yet. Give it too, like 0/12.",
                        "{name} have no maximum yet. Give it too, like 0/12.",
                    )
                )
            # A new maximum does not revive the fallen, unless it comes as a pair like 12/30.
            is_kept_down = combatant.status is Status.DOWN and MOST.of(combatant) != most
            points = left(combatant) if is_kept_down and not change.maximum else None
            lost = most - (amount if points is None else points)
    MOST.put(combatant, most)
    LOST.put(combatant, None if change.kind is Kind.NONE else lost)
    TEMP.put(combatant, temp)
    heals = change.kind is Kind.FULL or (change.kind in (Kind.HEAL, Kind.SET) and amount > 0)
    if is_spent(combatant) and combatant.player is None:
        combatant.status = Status.DOWN
    elif heals and not (is_spent(combatant) or is_kept_down) and combatant.status is Status.DOWN:
        combatant.status = Status.UP
