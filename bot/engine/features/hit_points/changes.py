"""Hurting, healing and setting."""

from collections.abc import Collection, Sequence

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.pool_game import PoolGame
from bot.engine.contract.rules import Rule, Topic
from bot.engine.contract.step import Hurt, Step
from bot.engine.dice.formula import Rolled
from bot.engine.features.hit_points.amounts import Change, Kind
from bot.engine.features.hit_points.damage import Damage, defended
from bot.engine.features.hit_points.points import LOST, MOST, TEMP, is_spent, left
from bot.engine.features.hit_points.report import Effect, is_known, tell_of_change
from bot.engine.features.hit_points.visibility import hides_defences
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
    for listener in step.listeners:
        listener.before_points_change(step, targets)
    if change.kind is Kind.HURT:  # An area attack skips fallen monsters, unless all are.
        fallen = [c for c in targets if c.player is None and c.status is Status.DOWN]
        targets = [c for c in targets if c not in fallen] or targets
    rolled, by_kind = _roll(step, change)
    total = min(MAX_HP, max(0, rolled.total) if change.maximum is None else rolled.total)
    if total < 0 and not BELOW_ZERO.is_on(step.fight):
        raise Refusal(tr("Hit points stop at 0, unless the rule below_zero is on."))
    effects = []
    for one in targets:
        share = 2 if one in halved else 1
        if by_kind:
            amounts = {kind: amount // share for kind, amount in by_kind.items()}
            effects.append(harm(step, one, amounts, is_magical=change.is_magical)[0])
        else:
            effects.append(affect(step, one, change, total // share))
    step.report.showed_chance |= bool(rolled.faces)
    tell_of_change(step, change, rolled, effects)
    if change.kind is Kind.HURT:
        is_public = is_known(step, [one for one in effects if not one.now.hidden])
        for effect in effects:
            tell_listeners(step, effect, Hurt(effect.amount, is_public))


def _roll(step: Step, change: Change) -> tuple[Rolled, dict[str, int]]:
    """The whole amount, and how much there is of each kind of damage that the change names."""
    rolls = [part.amount.roll(step.dice) for part in change.parts or [Damage(change.amount)]]
    by_kind: dict[str, int] = {}
    for part, one in zip(change.parts, rolls, strict=False):
        by_kind[part.kind] = by_kind.get(part.kind, 0) + max(0, one.total)
    faces, thrown = (
        sum(dice, ()) for dice in zip(*((r.faces, r.thrown) for r in rolls), strict=True)
    )
    return Rolled(sum(one.total for one in rolls), faces, thrown), by_kind


def harm(
    step: Step, target: Combatant, amounts: dict[str, int], *, is_magical: bool, armor: int = 0
) -> tuple[Effect, dict[str, int]]:
    """Deal damage, less the target's defences. Also return the amounts that the table may know."""
    past_armor = {}
    for kind, amount in amounts.items():
        past_armor[kind], armor = max(0, amount - armor), max(0, armor - amount)
    taken, remark = defended(target, past_armor, is_magical=is_magical)
    change = Change(Kind.HURT, wounds=frozenset(amounts))
    effect = affect(step, target, change, min(MAX_HP, sum(taken.values())))
    if hides_defences(step.fight, target):
        return effect._replace(unreduced=sum(amounts.values())), amounts
    return effect._replace(remark=remark), taken


def tell_listeners(step: Step, effect: Effect, hurt: Hurt) -> None:
    """Let the features hear of damage. `hurt` is completed from the effect."""
    if not (effect.amount or effect.told_amount):
        return
    hurt = hurt._replace(
        seeming=effect.told_amount,
        past_zero=past_zero(effect),
        was_at_zero=is_spent(effect.was),
    )
    for listener in step.listeners:
        listener.hurt(step, effect.now, hurt)


def past_zero(effect: Effect) -> int:
    """How much of some damage was left over once their hit points had reached 0."""
    if (points := left(effect.was)) is None:
        return 0
    return max(0, effect.amount - TEMP.of(effect.was) - max(0, points))


def set_maximum(step: Step, combatant: Combatant, points: int | None, most: int | None) -> None:
    """Give a new maximum, or none. Unless `points` are given, those left move by as much."""
    for listener in step.listeners:
        listener.before_points_change(step, [combatant])
    if most is None:
        affect(step, combatant, Change(Kind.NONE), 0)
    elif points is not None:
        affect(step, combatant, Change(Kind.SET, maximum=most), points)
    else:
        had, lost = left(combatant), LOST.of(combatant) or 0
        is_out = had is not None and had <= 0
        MOST.put(combatant, most)
        LOST.put(combatant, most - (had or 0) if is_out else min(lost, most - 1))


def affect(step: Step, combatant: Combatant, change: Change, amount: int) -> Effect:
    was, track = combatant.copy(), ""
    game = step.system.pool_game if MOST.of(combatant) is None else None
    if game and change.kind in (Kind.HURT, Kind.HEAL, Kind.FULL):
        track = _move_track(game, combatant, change, amount)
    else:
        _move_points(step.fight, combatant, change, amount)
    step.someone_fell |= combatant.status is Status.DOWN and was.status is not Status.DOWN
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
