"""A rolled order under the house rules: what is rolled, and who has to roll off."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import field

from bot.engine.base.dice import Die
from bot.engine.base.formulas import Bonus
from bot.engine.base.words import tr
from bot.engine.contract.offers import ROLL
from bot.engine.contract.rules import ROLLS, rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.mechanics.house_rules.direction import ORDER, Standing
from bot.engine.mechanics.house_rules.modifiers import (
    DIE_OR_NONE,
    MODIFIER,
    Modifiers,
    add_modifier,
    ask_modifiers,
    read_modifier,
    set_modifier,
)
from bot.engine.mechanics.house_rules.ruled_order import RuledOrder
from bot.engine.mechanics.house_rules.shifted_order import HouseState
from bot.engine.mechanics.house_rules.ties import TIES, ties_are_shared
from bot.engine.mechanics.rolled_order import RolledOrder
from bot.engine.mechanics.totals import Rank, sort_keys
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

_FOR_ROLL_OFFS = Die(1, 20)


class RuledRolls(RuledOrder, RolledOrder):
    verbs = (ROLL, *RuledOrder.verbs)

    house: HouseState = field(default_factory=HouseState)
    modifiers: Modifiers = {}

    def die(self, fight: Fight) -> Die:
        return Die.parse(DIE_OR_NONE.of(fight)) if _has_die(fight) else _FOR_ROLL_OFFS

    def total(self, combatant: Combatant) -> int | None:
        return RolledOrder.total(self, combatant)

    def standings(self, fight: Fight) -> dict[int, Standing]:
        return sort_keys(self.ranks)

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        if rerolls_each_round(step.fight):
            self.forget_totals()

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.modifiers:
            self.modifiers[leaver.id] = self.modifiers[group.id]

    def roll(self, step: Step, request: RollRequest) -> None:
        if request.shift is not None:
            self.shift_typed(step, request)
            return
        if request.modifier is not None and self._is_rolled_unasked(step.fight, request):
            set_modifier(step, self.modifiers, request)
            return
        were = {**self.ranks}
        super().roll(step, request)
        if request.result is not None:  # A typed total is meant as it stands.
            for who in [who for who, rank in were.items() if self.ranks[who] is not rank]:
                self.house.shifted.pop(who, None)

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
        seat = [c for c in combatants if c.player is None and ORDER.of(fight) == "clockwise"]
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

    def ties(self, fight: Fight, up: Sequence[Combatant]) -> list[tuple[int, list[Combatant]]]:
        if ties_are_shared(fight):
            return []
        clockwise = ORDER.of(fight) == "clockwise"
        if not (clockwise or self.house.shifted or TIES.of(fight) == "players"):
            return super().ties(fight, up)
        standings, placed = self.ruled_standings(fight), {one.who for one in self.reorderings}
        level: dict[Standing, list[Combatant]] = defaultdict(list)
        for c in up:
            if c.id not in placed:
                standing, roll_offs = standings[c.id], self.ranks[c.id].roll_offs
                level[standing[: len(standing) - len(roll_offs)]].append(c)
        # Round the table, nothing but the first place is at stake.
        at_stake = [level[max(level)]] if clockwise and level else level.values()
        return [(self.shifted_total(tied[0]) or 0, tied) for tied in at_stake]


def _has_die(fight: Fight) -> bool:
    return DIE_OR_NONE.of(fight) != "none"
