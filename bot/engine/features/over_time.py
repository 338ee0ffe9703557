"""Notes such as `Burning -1d6 hp a turn`, which hurt or heal as their bearer's turn starts."""

from bot.engine.base.words import labelled, tr
from bot.engine.contract.feature import Feature
from bot.engine.contract.state import FightValue
from bot.engine.contract.step import Hurt, Step
from bot.engine.features.hit_points import cure, strike
from bot.engine.features.notes import HP_A_TURN, NOTES, additions_to
from bot.engine.features.retainers import with_retainers
from bot.engine.model.events import EventKind
from bot.engine.model.fight import Combatant, Status

# For each taker whose notes have had their effect: their id, the round, and the number of the turn.
# A turn can be called, taken back and called again, and counts once.
_DONE_FOR: FightValue[tuple[tuple[int, int, int], ...]] = FightValue(
    "over-time", tuple[tuple[int, int, int], ...], ()
)


class OverTime(Feature):
    idles_in_plain_fights = True
    kept = (_DONE_FOR,)

    def turn_started(self, step: Step, combatant: Combatant) -> None:
        for taker in with_retainers(step.fight, [combatant]):
            self._take_effect(step, taker)

    def _take_effect(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        bearers = [
            c for c in combatant.individuals if NOTES.key in c.traits and c.status is Status.UP
        ]
        due = [(bearer, one) for bearer in bearers for one in additions_to(step, bearer, HP_A_TURN)]
        turn = combatant.id, fight.round, combatant.used
        if not due or turn in _DONE_FOR.of(fight):
            return
        _DONE_FOR.put(fight, (*(one for one in _DONE_FOR.of(fight) if one[1] == fight.round), turn))
        for bearer, (name, sign, dice, kind) in due:
            amount = max(0, dice.roll(step.dice).total)
            if sign < 0:
                effect, _ = strike(step, bearer, {kind: amount}, Hurt(0, True, is_from_attack=True))
            elif bearer.status is Status.UP:
                effect = cure(step, bearer, amount)
            else:
                continue
            said = labelled(tr("{note} on {names}", note=name, names=bearer.name), effect)
            step.tell(said, EventKind.CHANCE if dice.dice else EventKind.PLAIN)
