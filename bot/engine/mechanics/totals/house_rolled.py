"""Rolled totals under the house rules `die`, `modifier` and `order`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.rules import DIE, MODIFIER, ROLLS
from bot.engine.contract.step import BOT, Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.die import Die
from bot.engine.dice.formula import Bonus
from bot.engine.mechanics.totals.directions import direction_of
from bot.engine.mechanics.totals.modifiers import (
    Modifiers,
    ask_modifiers,
    read_modifier,
    rolled_terms,
    written,
)
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rank import Rank
from bot.engine.mechanics.totals.rolled import RolledTotals
from bot.engine.mechanics.totals.traits import FIXED
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import names_of, tr_about

DIE_OR_NONE = replace(
    DIE,
    words=("none",),
    help={
        "none": tr_later("**Roll** takes no die: only what you add to it counts."),
        "": tr_later("**Roll** {die} + bonus. `/init roll bonus:3` sets your bonus too."),
    },
)
_FOR_ROLL_OFFS = Die(1, 20)  # Settles ties under `die=none`.


class HouseRolledTotals(RolledTotals):
    """Adds `die=none`, a modifier for each round, and one roll for the monsters' seat."""

    modifiers: Modifiers = {}

    def die(self, fight: Fight) -> Die:
        return super().die(fight) if _has_die(fight) else _FOR_ROLL_OFFS

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.modifiers:
            self.modifiers[leaver.id] = self.modifiers[group.id]

    def joined(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        is_late = fight.begun and fight.phase is not Phase.ROLLING
        if is_late and MODIFIER.is_on(fight) and combatant in self.unrolled(fight):
            self.roll_for(step, ask_modifiers(step, self.modifiers, [combatant]))

    def must_be_asked(self, fight: Fight, combatant: Combatant) -> bool:
        has_a_seat = _in_monsters_seat(fight, combatant) and self._monsters_rank(fight)
        return MODIFIER.is_on(fight) and not has_a_seat

    def roll(self, step: Step, request: RollRequest, order: Order) -> None:
        """A modifier typed after the roll corrects it, until the round's first turn is over."""
        fight = step.fight
        rolled = [c for c in request.combatants if c.id in self.ranks and FIXED.of(c) is None]
        is_alone = (request.bonus, request.result, request.tiebreak) == (None, None, None)
        is_waiting = not set(self.unrolled(fight)).isdisjoint(request.combatants)
        is_too_late = fight.played and ROLLS.of(fight) != "auto"
        if request.modifier is None or not (is_alone and rolled) or is_waiting or is_too_late:
            super().roll(step, request, order)
            return
        modifier = read_modifier(request.modifier)
        whose = rolled if request.named else [step.one_of(rolled, tr("Whose roll is that?"))]
        if fight.played:
            self._keep_for_next_roll(step, whose, modifier)
            return
        if modifier.least < modifier.most and self.modifiers.get(whose[0].id) == modifier:
            raise Refusal(self.already_rolled(order, whose[0]))  # It would be a free reroll.
        for combatant in whose:
            order.will_change_place(step, combatant)
        self._add_modifier(step, order, whose, modifier)

    def _keep_for_next_roll(self, step: Step, whose: Sequence[Combatant], modifier: Bonus) -> None:
        self.modifiers |= dict.fromkeys((c.id for c in whose), modifier)
        step.tell(
            tr(
                "{names}: modifier {modifier}, from the next roll.",
                names=names_of(whose),
                modifier=written(modifier),
            )
        )

    def _add_modifier(
        self, step: Step, order: Order, whose: Sequence[Combatant], modifier: Bonus
    ) -> None:
        """Put a modifier into totals that are already known, in place of any that they had."""
        terms = rolled_terms(modifier, step.dice)
        for combatant in whose:
            self.modifiers[combatant.id] = modifier
            self.ranks[combatant.id].set_modifier(terms)
            (step.show if modifier.least < modifier.most else step.tell)(
                tr(
                    "{name}: modifier {modifier}, for a total of {total}.",
                    name=combatant.name,
                    modifier=written(modifier),
                    total=order.score(combatant),
                )
            )

    def take_result(
        self, step: Step, order: Order, combatants: Sequence[Combatant], request: RollRequest
    ) -> None:
        super().take_result(step, order, combatants, request)
        if request.modifier is not None:
            self._add_modifier(step, order, combatants, read_modifier(request.modifier))

    def prepare_roll(
        self, step: Step, rolling: Sequence[Combatant], request: RollRequest
    ) -> Sequence[Combatant]:
        if not MODIFIER.is_on(step.fight):
            return rolling
        if step.actor is BOT:  # The bot cannot ask, so those who never gave one roll by hand.
            return [c for c in rolling if c.id in self.modifiers]
        if request.modifier is not None:
            modifier = read_modifier(request.modifier)
            self.modifiers |= dict.fromkeys((c.id for c in rolling), modifier)
        elif request.may_ask:
            rolling = ask_modifiers(step, self.modifiers, rolling)
        if unasked := [c for c in rolling if c.id not in self.modifiers]:
            step.tell(
                tr("No modifier was given for {names}, so it counts as 0.", names=names_of(unasked))
            )
        return rolling

    def _monsters_rank(self, fight: Fight) -> Rank | None:
        """The roll of the monsters' seat, if one of them has made it."""
        ranks = (self.ranks.get(c.id) for c in fight.placed.roster if c.player is None)
        return next((rank for rank in ranks if rank and not rank.fixed), None)

    def roll_for(self, step: Step, combatants: Sequence[Combatant]) -> None:
        """Roll for each of them, except that round the table the GM's monsters roll as one.

        They use their best bonus, and a monster that arrives later takes the same total.
        """
        fight = step.fight
        seat = [c for c in combatants if _in_monsters_seat(fight, c)]
        shared = self._monsters_rank(fight)
        best = max(seat, key=lambda c: c.modifier) if seat and shared is None else None
        super().roll_for(step, [c for c in combatants if c is best or c not in seat])
        if seat and (shared := self.ranks[best.id] if best else shared):
            shared.together = shared.together or fight.new_id()
            for c in (c for c in seat if c is not best):
                self.ranks[c.id] = Rank(
                    shared.total,
                    c.modifier,
                    die=0,
                    together=shared.together,
                    modifier=shared.modifier,
                )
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
            rank.set_modifier(rolled_terms(self.modifiers[combatant.id], step.dice))
        return rank

    def what_is_rolled(self, fight: Fight) -> str:
        if not MODIFIER.is_on(fight):
            return (
                super().what_is_rolled(fight) if _has_die(fight) else tr("No die: just the bonus.")
            )
        if _has_die(fight):
            return tr("{die} + bonus + this round's modifier.", die=self.die(fight))
        return tr("Bonus + this round's modifier.")


def _in_monsters_seat(fight: Fight, combatant: Combatant) -> bool:
    return combatant.player is None and direction_of(fight).goes_by_seat


def _has_die(fight: Fight) -> bool:
    return DIE_OR_NONE.of(fight) != "none"
