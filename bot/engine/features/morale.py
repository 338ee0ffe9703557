"""Morale: the GM is told when a side first loses one of its own, and when half of it is down."""

from collections.abc import Iterable, Sequence

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.offers import Verb
from bot.engine.contract.rules import Rule, Topic
from bot.engine.contract.state import FightValue, Secrets
from bot.engine.contract.step import Step
from bot.engine.features.stats import MORALE_SCORE
from bot.engine.mechanics.totals.traits import is_lair
from bot.engine.model.actions import Press
from bot.engine.model.events import Event, EventKind
from bot.engine.model.fight import Combatant, Fight, Status, individuals_of
from bot.engine.model.wording import side_title, tr_about

MORALE = Rule(
    "morale",
    tr_later("Tell the GM when a side's morale is tested"),
    "off",
    ("off", "on"),
    topic=Topic.TRACKING,
)

_STEADY, _FIRST_DEATH, _HALF_DOWN = range(3)
# The worst that the GM has been told of, by the ids of those who were on that side.
_TOLD: FightValue[tuple[tuple[int, int], ...]] = FightValue(
    "morale", tuple[tuple[int, int], ...], ()
)
_NEWS = {
    _FIRST_DEATH: tr_later("Morale: {side} have had their first death."),
    _HALF_DOWN: tr_later("Morale: {side} have lost half or more, {down} of {count}."),
}
_IN_THE_PANEL = {
    _FIRST_DEATH: tr_later("morale: first death"),
    _HALF_DOWN: tr_later("morale: half are down"),
}


ROLL_MORALE = Verb("morale", tr_later("Roll morale"))


class RollMorale(Press, frozen=True, kw_only=True):
    verb: str = ROLL_MORALE.key


def _scored(members: Iterable[Combatant]) -> list[Combatant]:
    return [c for c in members if MORALE_SCORE.of(c) is not None and c.status is Status.UP]


def _roll(step: Step, _: RollMorale) -> None:
    """Roll 2d6 for each side that is tested, or else for all. Over its score, one breaks."""
    step.require_gm(tr("Only the GM can roll morale."))
    sides = {side: some for side, all_ in _sides(step.fight).items() if (some := _scored(all_))}
    if not sides:
        raise Refusal(tr("Nobody who is up has a morale score. /character gives one: morale 7"))
    told = dict(_TOLD.of(step.fight))
    tested = {side: some for side, some in sides.items() if any(c.id in told for c in some)}
    for side, members in (tested or sides).items():
        total = step.dice.randint(1, 6) + step.dice.randint(1, 6)
        # A score of 2 never fights, and one of 12 never breaks.
        breaking = [c for c in members if (score := MORALE_SCORE.of(c) or 0) < total or score <= 2]
        holding = [c for c in members if c not in breaking]
        said = sentences(
            tr("Morale for {side}: {total}.", side=side_title(side), total=total),
            tr_about(breaking, "{name} breaks.", "{name} break.") if breaking else "",
            tr_about(holding, "{name} fights on.", "{name} fight on.") if holding else "",
        )
        step.report.for_actor.append(said)
        step.report.log_only.append(
            Event(step.fight.round, f"🔒 {said}", kind=EventKind.SECRET_ROLL)
        )


def _can_be_rolled(fight: Fight, _: Secrets) -> bool:
    return fight.anyone_has(MORALE_SCORE.key)


class Morale(Feature):
    commands = (Command(RollMorale, _roll, ROLL_MORALE, in_panel=_can_be_rolled),)
    rules = (MORALE,)
    kept = (_TOLD,)

    def settled(self, step: Step) -> None:
        fight = step.fight
        if not MORALE.is_on(fight):
            return
        for side, members in _sides(fight).items():
            _forget_reversed_losses(fight, members)
            told, state = dict(_TOLD.of(fight)), _state_of(members)
            down = sum(c.status is Status.DOWN for c in members)
            if state > max(told.get(c.id, _STEADY) for c in members) and down < len(members):
                _TOLD.put(fight, (*(told | {c.id: state for c in members}).items(),))
                news = tr(_NEWS[state], side=side_title(side), down=down, count=len(members))
                step.report.for_gms.append(news)
                if _scored(members):
                    step.report.buttons_for_gms.append(ROLL_MORALE)

    def secrets_of(self, fight: Fight, secrets: Secrets, combatant: Combatant) -> list[str]:
        state = dict(_TOLD.of(fight)).get(combatant.id)
        return [tr(_IN_THE_PANEL[state])] if state and MORALE.is_on(fight) else []


def _state_of(members: Sequence[Combatant]) -> int:
    down = sum(c.status is Status.DOWN for c in members)
    return _HALF_DOWN if 2 * down >= len(members) else min(down, _FIRST_DEATH)


def _forget_reversed_losses(fight: Fight, members: Sequence[Combatant]) -> None:
    """Take back a side's test if those who fell are up again, as when a blow was a mistake."""
    told = dict(_TOLD.of(fight))
    tested = [c for c in members if c.id in told]
    if tested and (state := _state_of(tested)) < max(told[c.id] for c in tested):
        told |= {c.id: state for c in tested}
        _TOLD.put(fight, tuple((who, worst) for who, worst in told.items() if worst != _STEADY))


def _sides(fight: Fight) -> dict[str, list[Combatant]]:
    """The GM's creatures by side. The dead who were taken off the board still count."""
    cleared = [c for c in individuals_of(fight.departed) if c.status is Status.DOWN]
    sides: dict[str, list[Combatant]] = {}
    for combatant in (*fight.individuals, *cleared):
        if combatant.player is None and not is_lair(combatant):
            sides.setdefault(combatant.side, []).append(combatant)
    return sides
