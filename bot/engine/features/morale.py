"""Morale: the GM is told when a side first loses one of its own, and when half of it is down."""

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Feature
from bot.engine.contract.rules import Rule, Topic
from bot.engine.contract.state import FightValue, Secrets
from bot.engine.contract.step import Step
from bot.engine.mechanics.totals.traits import is_lair
from bot.engine.model.fight import Combatant, Fight, Status, individuals_of
from bot.engine.model.wording import side_title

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


class Morale(Feature):
    rules = (MORALE,)
    kept = (_TOLD,)

    def settled(self, step: Step) -> None:
        fight = step.fight
        if not MORALE.is_on(fight):
            return
        for side, members in _sides(fight).items():
            told = dict(_TOLD.of(fight))
            down = sum(c.status is Status.DOWN for c in members)
            state = _HALF_DOWN if 2 * down >= len(members) else min(down, _FIRST_DEATH)
            if state > max(told.get(c.id, _STEADY) for c in members) and down < len(members):
                _TOLD.put(fight, (*(told | {c.id: state for c in members}).items(),))
                news = tr(_NEWS[state], side=side_title(side), down=down, count=len(members))
                step.report.for_gms.append(news)

    def secrets_of(self, fight: Fight, secrets: Secrets, combatant: Combatant) -> list[str]:
        state = dict(_TOLD.of(fight)).get(combatant.id)
        return [tr(_IN_THE_PANEL[state])] if state and MORALE.is_on(fight) else []


def _sides(fight: Fight) -> dict[str, list[Combatant]]:
    """The GM's creatures by side. The dead who were taken off the board still count."""
    cleared = [c for c in individuals_of(fight.departed) if c.status is Status.DOWN]
    sides: dict[str, list[Combatant]] = {}
    for combatant in (*fight.individuals, *cleared):
        if combatant.player is None and not is_lair(combatant):
            sides.setdefault(combatant.side, []).append(combatant)
    return sides
