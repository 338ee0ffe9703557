"""Telling of a change to hit points: the table no more than it may know, and the GM the rest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.engine.base.words import labelled, sentences, tr, tr_later
from bot.engine.contract.step import Step
from bot.engine.dice.formula import Rolled
from bot.engine.features.hit_points.amounts import Change, Kind
from bot.engine.features.hit_points.visibility import exact, is_open, shown_in
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import names_of


class Effect(NamedTuple):
    """What a change did to one of its targets."""

    now: Combatant
    was: Combatant
    amount: int
    track: str  # Their health track in words, if that took the change instead. It is public.
    remark: str = ""  # Which of their defences counted, if the table may know.
    unreduced: int | None = None  # The amount to tell of, if it may not.

    @property
    def told_amount(self) -> int:
        return self.amount if self.unreduced is None else self.unreduced


_WITH_AMOUNT = {
    Kind.HURT: tr_later("{amount} damage to {outcome}."),
    Kind.HEAL: tr_later("{amount} healing for {outcome}."),
    Kind.TEMP: tr_later("{amount} temporary hit points for {outcome}."),
}
_WITHOUT_AMOUNT = {
    Kind.HURT: tr_later("Damage to {outcome}."),
    Kind.HEAL: tr_later("Healing for {outcome}."),
    Kind.TEMP: tr_later("Temporary hit points for {outcome}."),
    Kind.SET: tr_later("Hit points set for {outcome}."),
    Kind.FULL: tr_later("Full hit points for {outcome}."),
    Kind.NONE: tr_later("No more hit points kept for {outcome}."),
}


def is_known(step: Step, effects: Sequence[Effect]) -> bool:
    """Whether the table may know the amount: a player typed it, or it shows in public numbers."""
    return not step.by_gm or any(one.track or is_open(step.fight, one.now) for one in effects)


def tell_of_change(step: Step, change: Change, rolled: Rolled, effects: Sequence[Effect]) -> None:
    fight, dice = step.fight, ""
    if rolled.faces:
        faces = " ".join(map(str, rolled.thrown))
        dice = tr("Rolled {dice}: {faces}.", dice=change.amount, faces=faces)
    for hidden in (False, True):
        if not (some := [one for one in effects if one.now.hidden is hidden]):
            continue
        if hidden or is_known(step, some):
            message = (_WITHOUT_AMOUNT | _WITH_AMOUNT)[change.kind]
            if change.kind is Kind.FULL and all(one.track for one in some):
                message = _WITHOUT_AMOUNT[Kind.HEAL]
            lines = []
            for amount, remark in sorted({(e.told_amount, e.remark) for e in some}, reverse=True):
                alike = [e for e in some if (e.told_amount, e.remark) == (amount, remark)]
                lines += [tr(message, amount=amount, outcome=_outcome(fight, alike)), remark]
            told = sentences(*lines, dice)
        else:
            told = tr(_WITHOUT_AMOUNT[change.kind], outcome=_outcome(fight, some))
        if hidden or all(fight.owns(step.actor, one.now) for one in some):
            step.tell_of(some[0].now, told)
        else:
            _tell_by_whom(step, told)
    if step.by_gm and (secret := [one for one in effects if not is_known(step, [one])]):
        if dice and len(secret) == len(effects):
            step.report.for_actor += [dice, tr("That is {amount}.", amount=max(0, rolled.total))]
        numbers = _by_name(secret, lambda one: exact(one.now) or tr("no hit points"))
        step.report.for_actor.append(f"{numbers}.")


def _tell_by_whom(step: Step, told: str) -> None:
    def line(name: str) -> str:
        return sentences(told, tr("By {name}.", name=name))

    own = [c for c in step.fight.roster if c.player == step.actor.id]
    if step.by_gm:
        step.tell(sentences(told, tr("By the GM.")))
    elif own:
        step.tell(line(own[0].name))
    else:
        step.tell_by_name(line)


def _outcome(fight: Fight, effects: Sequence[Effect]) -> str:
    shown = shown_in(fight)

    def state(one: Effect) -> str:
        if one.track or one.now.status is one.was.status:
            return one.track or shown(one.now)
        if one.now.status is Status.DOWN:
            return tr("down")
        points = exact(one.now) if is_open(fight, one.now) else ""
        return tr("back up, {points}", points=points) if points else tr("back up")

    names, (first, *others) = names_of(one.now for one in effects), set(map(state, effects))
    if others:
        return f"{names}. {_by_name(effects, state)}"
    return labelled(names, first) if first else names


def _by_name(effects: Sequence[Effect], state: Callable[[Effect], str]) -> str:
    alike: dict[str, list[Combatant]] = {}
    for one in effects:
        alike.setdefault(state(one), []).append(one.now)
    return "; ".join(labelled(names_of(some), told) for told, some in alike.items() if told)
