"""Totals of a die + a bonus, for systems in which everyone rolls for themselves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.offers import why_no_roll
from bot.engine.contract.rules import DIE, MODIFIER, rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.die import Die, roll_off
from bot.engine.dice.formula import Bonus
from bot.engine.mechanics.new_roll import tell_of_new_roll
from bot.engine.mechanics.required_values import RequiredValue
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rank import Rank, sort_keys
from bot.engine.mechanics.totals.source import Standing, Totals
from bot.engine.mechanics.totals.traits import FIXED, TIEBREAK, set_tiebreak
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import names_of, tr_about


class RolledTotals(Totals):
    """Each combatant's roll. A system subclasses this to say what is rolled and what is added."""

    # In a system where nobody can roll without a bonus, how a player is asked for it.
    rating: ClassVar[RequiredValue | None] = None

    ranks: dict[int, Rank] = {}  # By combatant id.

    def die(self, fight: Fight) -> Die:
        return Die.parse(DIE.of(fight))

    def throw(self, die: Die, combatant: Combatant) -> tuple[Die, Bonus]:
        """What this combatant rolls in a round of that die, and what is added to it."""
        return die, combatant.bonus or Bonus()

    def penalty(self, combatant: Combatant) -> int:
        """What is added to the roll besides the bonus: 0 or less."""
        return 0

    def prepare_roll(
        self, step: Step, rolling: Sequence[Combatant], request: RollRequest
    ) -> Sequence[Combatant]:
        """Take or ask for anything else that a roll needs, and return those who can now roll."""
        return rolling

    def must_be_asked(self, fight: Fight, combatant: Combatant) -> bool:
        """Whether play waits for this late arrival to press Roll. Otherwise the bot rolls."""
        return False

    def what_is_rolled(self, fight: Fight) -> str:
        return f"{self.die(fight)} + {tr(self.rating.title) if self.rating else tr('bonus')}."

    def standings(self, fight: Fight) -> dict[int, Standing]:
        return sort_keys(self.ranks)

    def total(self, combatant: Combatant) -> int | None:
        rank = self.ranks.get(combatant.id)
        return None if rank is None else rank.total

    def score(self, combatant: Combatant) -> int | None:
        rank = self.ranks.get(combatant.id)
        return None if rank is None else rank.total - rank.spent

    def working(self, combatant: Combatant) -> object:
        return self.ranks.get(combatant.id, "")

    def unrolled(self, fight: Fight) -> list[Combatant]:
        return [c for c in fight.placed.up if c.id not in self.ranks and FIXED.of(c) is None]

    def has_rolled(self) -> bool:
        return any(not rank.fixed for rank in self.ranks.values())

    def rules_changed(self, step: Step, names: Collection[str]) -> bool:
        if {DIE.name, MODIFIER.name}.isdisjoint(names):
            return False
        if self.has_rolled():
            tell_of_new_roll(step)
        self.ranks = {}
        turns.await_order(step.fight)
        return True

    def open_round(self, step: Step) -> bool:
        fight = step.fight
        if is_anew := rerolls_each_round(fight):
            self.ranks = {}
            turns.await_order(fight)
        known = [c for c in fight.known if c.id in self.ranks]
        self.ranks = {c.id: self.ranks[c.id] for c in known}
        for combatant in known:
            self.ranks[combatant.id].set_penalty(self.penalty(combatant))
            self.ranks[combatant.id].spent = 0
        return is_anew

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if (rank := self.ranks.get(group.id)) is not None:
            rank.together = rank.together or fight.new_id()
            self.ranks[leaver.id] = replace(rank, roll_offs=[*rank.roll_offs])

    def joined(self, step: Step, combatant: Combatant) -> None:
        # A late arrival's die is about to be rolled.
        if self.rating and step.fight.begun and step.fight.phase is not Phase.ROLLING:
            self.rating.ask(step, [combatant])

    def settle(self, step: Step, order: Order) -> bool:
        """Roll for late arrivals and settle ties, unless the table is still rolling."""
        fight = step.fight
        up, self.ranks = fight.placed.up, fight.of_the_known(self.ranks)
        for combatant in up:
            self._follow_edits(combatant)
        unrolled = self.unrolled(fight)
        if not fight.begun and (unrolled or not up):
            turns.await_order(fight)
            turns.withdraw(step)
        elif any(self.must_be_asked(fight, c) for c in unrolled):
            turns.await_order(fight)
        if fight.phase is Phase.ROLLING:
            if unrolled or not up:
                return False
            turns.open_play(fight)
        self.roll_for(step, unrolled)
        for tied in order.ties(fight, up):
            teams: dict[int, list[Combatant]] = defaultdict(list)
            for c in tied:
                teams[self.ranks[c.id].together or c.id].append(c)
            if len(teams) > 1:
                self._roll_off(step, order.score(tied[0]) or 0, list(teams.values()))
        return True

    def roll_offs(self, combatant: Combatant) -> int:
        return len(self.ranks[combatant.id].roll_offs)

    def roll(self, step: Step, request: RollRequest, order: Order) -> None:
        """Carry out Roll or `/init roll`: set a bonus or a tiebreak, take a result, or roll."""
        unrolled = self.unrolled(step.fight)
        rolling = [c for c in request.combatants if c in unrolled]
        if step.by_gm and request.named and request.result is not None:
            rolling += [c for c in request.combatants if c.id in self.ranks and FIXED.of(c) is None]
        if request.tiebreak is not None:
            whose = self._whose_tiebreak(step, rolling or request.combatants, request)
            set_tiebreak(step, whose, request.tiebreak)
            if not rolling and request.result is None:
                return
        if not rolling:
            raise Refusal(why_no_roll(request.combatants, partial(self.already_rolled, order)))
        if (request.result, request.bonus, request.modifier) == (None, None, None):
            rolling = self.rating.ask(step, rolling) if self.rating else rolling
        elif not request.named:
            rolling = [step.one_of(rolling, tr("Whose roll is that?"))]
        if request.bonus is not None:
            for combatant in rolling:
                combatant.bonus = request.bonus
        if request.result is None:
            self.roll_for(step, self.prepare_roll(step, rolling, request))
        else:
            self.take_result(step, order, rolling, request)

    def _follow_edits(self, combatant: Combatant) -> None:
        """Bring a combatant's rank in line with their bonus, `fixed` and `tiebreak`."""
        rank, bonus = self.ranks.get(combatant.id), combatant.modifier
        is_set = FIXED.key in combatant.traits or TIEBREAK.key in combatant.traits
        if rank and rank.bonus == bonus and not (is_set or rank.fixed or rank.tiebreak):
            return
        if (fixed := FIXED.of(combatant)) is not None:
            if rank is None or not rank.fixed or (rank.total, rank.bonus) != (fixed, bonus):
                self.ranks[combatant.id] = Rank(fixed, bonus, fixed=True)
            self.ranks[combatant.id].lair = combatant.bonus is None
        elif rank is not None and rank.fixed:
            del self.ranks[combatant.id]
        elif rank is not None and rank.bonus != bonus:
            # A total from real dice already had its bonus in it, and is kept.
            rank.total += 0 if rank.die is None else bonus - rank.bonus
            rank.bonus, rank.roll_offs, rank.together = bonus, [], None
        if (rank := self.ranks.get(combatant.id)) is not None:
            rank.tiebreak = TIEBREAK.of(combatant)

    def _roll_off(self, step: Step, score: float, teams: list[list[Combatant]]) -> None:
        """Settle a tie with dice. A team is those who share one total, and rolls once."""
        rolls = {n: self.ranks[team[0].id].roll_offs for n, team in enumerate(teams)}
        if not roll_off(rolls, self.die(step.fight), step.dice):
            return
        told = []
        for team, dice in zip(teams, rolls.values(), strict=True):
            for combatant in team:
                self.ranks[combatant.id].roll_offs = [*dice]
            told.append(f"{names_of(team)} ({' '.join(map(str, dice))})")
        step.show(tr("Tie on {score}. Roll-off: {details}.", score=score, details=", ".join(told)))

    def _whose_tiebreak(
        self, step: Step, whose: Sequence[Combatant], request: RollRequest
    ) -> Sequence[Combatant]:
        if not whose:
            raise Refusal(tr("Say whose tiebreak that is."))
        return whose if request.named else [step.one_of(whose, tr("Whose roll is that?"))]

    def thrown(self, step: Step, combatant: Combatant) -> Rank:
        """Roll the dice for one combatant, without storing or announcing the result."""
        die, bonus = self.throw(self.die(step.fight), combatant)
        return Rank.rolled(die, bonus, self.penalty(combatant), step.dice)

    def roll_for(self, step: Step, combatants: Sequence[Combatant]) -> None:
        """Roll for each of them, store the totals, and tell the table."""
        for c in combatants:
            rank = self.ranks[c.id] = self.thrown(step, c)
            result = f"{rank.total} ({rank})" if str(rank) else rank.total
            step.show(
                tr_about(c, "{name} rolled {result}.", "{name} rolled {result}.", result=result)
            )
            if c.bonus is None and c.player == step.actor.id and _suggests_a_bonus(step.fight):
                step.report.for_actor.append(
                    tr_about(
                        c,
                        "{name} rolled at +0. /character sets a bonus, "
                        "which counts for this roll and is remembered.",
                        "{name} rolled at +0. /character sets a bonus, "
                        "which counts for this roll and is remembered.",
                    )
                )

    def take_result(
        self, step: Step, order: Order, combatants: Sequence[Combatant], request: RollRequest
    ) -> None:
        """Give these combatants the request's `result`, a total from real dice."""
        fight, total = step.fight, request.result or 0
        before = {self._shifted_total(order, c) for c in combatants}
        kinds: dict[str, int] = defaultdict(fight.new_id)
        for c in combatants:
            if c.id in self.ranks:
                order.will_change_place(step, c)
            order.forget_moves(c)
            penalty = self.penalty(c)
            together = kinds[split_number(c.name)[0]] if len(combatants) > 1 else None
            spent = self.ranks[c.id].spent if c.id in self.ranks else 0
            self.ranks[c.id] = Rank(
                total, c.modifier, penalty, included=penalty, together=together, spent=spent
            )
        names = names_of(combatants)
        if before == {None}:
            step.tell(
                tr_about(
                    combatants,
                    "{name} rolled {total} at the table.",
                    "{name} rolled {total} at the table.",
                    total=total,
                )
            )
        elif len(combatants) == 1 and before != {total}:
            step.tell(
                tr_about(
                    combatants,
                    "{name} now has {total}, in place of {was}.",
                    "{name} now have {total}, in place of {was}.",
                    total=total,
                    was=before.pop(),
                )
            )
        else:
            step.tell(tr("{names}: total {total}.", names=names, total=total))

    def _shifted_total(self, order: Order, combatant: Combatant) -> float | None:
        total = self.total(combatant)
        return None if total is None else total + order.shifted_by(combatant)

    def already_rolled(self, order: Order, combatant: Combatant) -> str:
        """The refusal for one who has a total, and asks to roll again."""
        if (fixed := FIXED.of(combatant)) is not None:
            return tr_about(
                combatant,
                "{name} is fixed at {fixed}. /init edit fixed changes that.",
                "{name} are fixed at {fixed}. /init edit fixed changes that.",
                fixed=fixed,
            )
        return tr_about(
            combatant,
            "{name} already has {total}.",
            "{name} already have {total}.",
            total=self._shifted_total(order, combatant),
        )


def _suggests_a_bonus(fight: Fight) -> bool:
    """Whether a player with no bonus is told how to set one. Not where it would slow them."""
    return fight.round == 1 and fight.rules.get("order") != "low"
