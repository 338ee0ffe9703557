"""Rolled totals under the house rules: a die or none, a modifier, and one roll for one seat."""

from collections.abc import Sequence

from bot.engine.base.words import tr
from bot.engine.contract.rules import ROLLS
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.die import Die
from bot.engine.dice.formula import Bonus
from bot.engine.mechanics.totals.directions import direction_of
from bot.engine.mechanics.totals.modifiers import (
    DIE_OR_NONE,
    MODIFIER,
    Modifiers,
    add_modifier,
    ask_modifiers,
    read_modifier,
    set_modifier,
)
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rank import Rank
from bot.engine.mechanics.totals.rolled import RolledTotals
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

_FOR_ROLL_OFFS = Die(1, 20)


class HouseRolledTotals(RolledTotals):
    modifiers: Modifiers = {}

    def die(self, fight: Fight) -> Die:
        return super().die(fight) if _has_die(fight) else _FOR_ROLL_OFFS

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.modifiers:
            self.modifiers[leaver.id] = self.modifiers[group.id]

    def roll(self, step: Step, request: RollRequest, order: Order) -> None:
        if request.modifier is not None and self._is_rolled_unasked(step.fight, request):
            set_modifier(step, self.modifiers, request)
        else:
            super().roll(step, request, order)

    def _is_rolled_unasked(self, fight: Fight, request: RollRequest) -> bool:
        """Whether the bot has rolled before a modifier could be given, as it always will."""
        is_alone = bool(request.combatants) and (request.bonus, request.tiebreak) == (None, None)
        has_rolled = all(c.id in self.ranks for c in request.combatants)
        return is_alone and has_rolled and ROLLS.of(fight) == "auto"

    def make_ready(
        self, step: Step, rolling: Sequence[Combatant], request: RollRequest
    ) -> Sequence[Combatant]:
        if request.modifier is not None:
            self.modifiers |= dict.fromkeys(
                (c.id for c in rolling), read_modifier(request.modifier)
            )
        elif request.may_ask and MODIFIER.is_on(step.fight):
            return ask_modifiers(step, self.modifiers, rolling)
        return rolling

    def roll_for(self, step: Step, combatants: Sequence[Combatant]) -> None:
        """Round the table, the GM's monsters are one seat, which rolls once with its best bonus."""
        fight = step.fight
        seat = [c for c in combatants if c.player is None and direction_of(fight).goes_by_seat]
        ranks = (self.ranks.get(c.id) for c in fight.placed.roster if c.player is None)
        shared = next((rank for rank in ranks if rank and not rank.fixed), None)
        best = max(seat, key=lambda c: c.modifier) if seat and shared is None else None
        super().roll_for(step, [c for c in combatants if c is best or c not in seat])
        if seat and (shared := self.ranks[best.id] if best else shared):
            shared.together = shared.together or fight.new_id()
            for c in (c for c in seat if c is not best):
                self.ranks[c.id] = Rank(shared.total, c.modifier, die=0, together=shared.together)
            if best is None and len(seat) == len(combatants):
                step.tell(
                    tr_about(
                        seat, "{name} sits with the monsters.", "{name} sit with the monsters."
                    )
                )

    def thrown(self, step: Step, combatant: Combatant) -> Rank:
        if _has_die(step.fight):
            rank = super().thrown(step, combatant)
        else:
            rank = Rank.without_die(combatant.bonus or Bonus(), step.dice)
        if MODIFIER.is_on(step.fight) and combatant.id in self.modifiers:
            add_modifier(rank, self.modifiers[combatant.id], step.dice)
        return rank

    def what_is_rolled(self, fight: Fight) -> str:
        if not MODIFIER.is_on(fight):
            return (
                super().what_is_rolled(fight) if _has_die(fight) else tr("No die: just the bonus.")
            )
        if _has_die(fight):
            return tr("{die} + bonus + this round's modifier.", die=self.die(fight))
        return tr("Bonus + this round's modifier.")


def _has_die(fight: Fight) -> bool:
    return DIE_OR_NONE.of(fight) != "none"
