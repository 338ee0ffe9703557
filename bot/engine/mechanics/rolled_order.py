"""An order by die + bonus, shared by the systems in which everyone rolls for themselves."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

from msgspec.structs import replace

from bot.engine.base.dice import Die, roll_off
from bot.engine.base.formulas import MAX_BONUS, Bonus
from bot.engine.base.names import listing, split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_TOTAL, within
from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.carrying import FOR_ONE_FIGHT, WITH_THE_BONUS
from bot.engine.contract.offers import why_no_roll
from bot.engine.contract.rows import Mark, Prompt, Row, Section, describe, out_section, titled
from bot.engine.contract.rules import rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.contract.traits import AnyTrait, Trait, number
from bot.engine.mechanics.ordering import Ordered
from bot.engine.mechanics.required_values import RequiredValue
from bot.engine.mechanics.totals import Rank, sort_keys
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import names_of, tr_about

FIXED: Trait[int | None] = Trait(
    "fixed",
    tr_later("An initiative that is never rerolled"),
    None,
    number(-MAX_TOTAL, MAX_TOTAL, 20, 10, 0),
    gm_sets=True,
    gives_place=True,
    carrying=FOR_ONE_FIGHT,
    may_be_total=True,
)
TIEBREAK: Trait[int] = Trait(
    "tiebreak",
    tr_later("The higher wins a tied total"),
    0,
    number(-MAX_BONUS, MAX_BONUS, 1, 10, 20),
    gives_place=True,
    carrying=WITH_THE_BONUS,
)


def set_tiebreak(step: Step, combatants: Sequence[Combatant], tiebreak: int) -> None:
    within(tiebreak, -MAX_BONUS, MAX_BONUS, tr("A tiebreak"))
    for combatant in combatants:
        TIEBREAK.put(combatant, tiebreak)
    turns.note_new_place(step)
    step.tell(tr("{names}: tiebreak {tiebreak}.", names=names_of(combatants), tiebreak=tiebreak))


def is_lair(combatant: Combatant) -> bool:
    """A place in the order, as far as anyone has said: fixed, with no bonus and no player."""
    return FIXED.of(combatant) is not None and (combatant.bonus, combatant.player) == (None, None)


class RolledOrder(Ordered):
    traits: ClassVar[tuple[AnyTrait, ...]] = (FIXED, TIEBREAK)
    bonus_is = "modifier"
    takes_totals = True
    opens_in = Phase.ROLLING
    lowest_first: ClassVar[bool] = False
    # Set where a player cannot roll without their bonus.
    rating: ClassVar[RequiredValue | None] = None

    ranks: dict[int, Rank] = {}

    @abstractmethod
    def die(self, fight: Fight) -> Die: ...

    def throw(self, die: Die, combatant: Combatant) -> tuple[Die, Bonus]:
        """What this combatant rolls in a round of that die, and what is added to it."""
        return die, combatant.bonus or Bonus()

    def score(self, rank: Rank) -> int:
        """What a total counts for just now."""
        return rank.total - rank.spent

    def penalty(self, combatant: Combatant) -> int:
        """What is added to the roll besides the bonus: 0 or less."""
        return 0

    def order(self, fight: Fight) -> list[int]:
        keys = sort_keys(self.ranks)
        return sorted(sorted(keys), key=keys.__getitem__, reverse=not self.lowest_first)

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        fight = step.fight
        if rerolls_each_round(fight):
            self.ranks, self.reorderings = {}, []
            turns.await_order(fight)
        known = [c for c in fight.known if c.id in self.ranks]
        self.ranks = {c.id: self.ranks[c.id] for c in known}
        for combatant in known:
            self.ranks[combatant.id].suffer(self.penalty(combatant))
            self.ranks[combatant.id].spent = 0

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if (rank := self.ranks.get(group.id)) is not None:
            rank.together = rank.together or fight.new_id()
            self.ranks[leaver.id] = replace(rank, roll_offs=[*rank.roll_offs])

    def settle_ranks(self, step: Step) -> bool:
        """Rank newcomers and settle ties. Say whether the order is known."""
        fight = step.fight
        up, self.ranks = fight.placed.up, fight.of_the_known(self.ranks)
        for combatant in up:
            self._follow_edits(combatant)
        unrolled = self.unrolled(fight)
        if not fight.begun:
            self.rewind()
            if unrolled or not up:
                turns.await_order(fight)
                turns.withdraw(step)
        if fight.phase is Phase.ROLLING:
            if unrolled or not up:
                return False
            turns.open_play(fight)
        self.roll_for(step, unrolled)
        self._settle_ties(step, up)
        self.note_arrivals(fight)
        return True

    def _follow_edits(self, combatant: Combatant) -> None:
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

    def ties(self, fight: Fight, up: Sequence[Combatant]) -> list[tuple[int, list[Combatant]]]:
        """Those whom only a roll-off can put in order, with the score that they tie on."""
        keys = sorted(map(sort_keys(self.ranks).__getitem__, [c.id for c in up]))
        if not any(high[: len(low)] == low for low, high in pairwise(keys)):
            return []
        level: dict[tuple[int, ...], list[Combatant]] = defaultdict(list)
        for c in up:
            level[self.ranks[c.id].standing].append(c)
        return [(self.score(self.ranks[tied[0].id]), tied) for tied in level.values()]

    def _settle_ties(self, step: Step, up: Sequence[Combatant]) -> None:
        for score, tied in self.ties(step.fight, up):
            teams: dict[int, list[Combatant]] = defaultdict(list)
            for c in tied:
                teams[self.ranks[c.id].together or c.id].append(c)
            if len(teams) > 1:
                self._roll_off(step, score, list(teams.values()))

    def _roll_off(self, step: Step, score: int, teams: list[list[Combatant]]) -> None:
        rolls = {n: self.ranks[team[0].id].roll_offs for n, team in enumerate(teams)}
        if not roll_off(rolls, self.die(step.fight), step.dice):
            return
        told = []
        for team, dice in zip(teams, rolls.values(), strict=True):
            for combatant in team:
                self.ranks[combatant.id].roll_offs = [*dice]
            told.append(f"{names_of(team)} ({' '.join(map(str, dice))})")
        step.show(tr("Tie on {score}. Roll-off: {details}.", score=score, details=", ".join(told)))

    def unrolled(self, fight: Fight) -> list[Combatant]:
        return [c for c in fight.placed.up if c.id not in self.ranks and FIXED.of(c) is None]

    def has_rolled(self, fight: Fight) -> bool:
        return any(not rank.fixed for rank in self.ranks.values())

    def joined(self, step: Step, combatant: Combatant) -> None:
        # A late arrival's die is about to be rolled.
        if self.rating and step.fight.begun and step.fight.phase is not Phase.ROLLING:
            self.rating.ask(step, [combatant])

    def roll(self, step: Step, request: RollRequest) -> None:
        unrolled = self.unrolled(step.fight)
        rolling = [c for c in request.combatants if c in unrolled]
        if step.by_gm and request.named and request.result is not None:
            rolled = (c for c in request.combatants if c.id in self.ranks and FIXED.of(c) is None)
            rolling += rolled
        if request.tiebreak is not None:
            whose = self._whose_tiebreak(step, rolling or request.combatants, request)
            set_tiebreak(step, whose, request.tiebreak)
            if not rolling and request.result is None:
                return
        if not rolling:
            raise Refusal(why_no_roll(request.combatants, self._already_rolled))
        if (request.result, request.bonus, request.modifier) == (None, None, None):
            rolling = self.rating.ask(step, rolling) if self.rating else rolling
        elif not request.named:
            rolling = [step.one_of(rolling, tr("Whose roll is that?"))]
        if request.bonus is not None:
            for combatant in rolling:
                combatant.bonus = request.bonus
        if request.result is None:
            self.roll_for(step, self.make_ready(step, rolling, request))
        else:
            self._take_total(step, rolling, request.result)

    def _whose_tiebreak(
        self, step: Step, whose: Sequence[Combatant], request: RollRequest
    ) -> Sequence[Combatant]:
        if not whose:
            raise Refusal(tr("Say whose tiebreak that is."))
        return whose if request.named else [step.one_of(whose, tr("Whose roll is that?"))]

    def make_ready(
        self, step: Step, rolling: Sequence[Combatant], request: RollRequest
    ) -> Sequence[Combatant]:
        """Take or ask for whatever else a roll needs. Return those who can now be rolled for."""
        return rolling

    def thrown(self, step: Step, combatant: Combatant) -> Rank:
        die, bonus = self.throw(self.die(step.fight), combatant)
        return Rank.rolled(die, bonus, self.penalty(combatant), step.dice)

    def roll_for(self, step: Step, combatants: Sequence[Combatant]) -> None:
        for c in combatants:
            rank = self.ranks[c.id] = self.thrown(step, c)
            result = f"{rank.total} ({rank})" if str(rank) else rank.total
            step.show(
                tr_about(c, "{name} rolled {result}.", "{name} rolled {result}.", result=result)
            )
            if c.bonus is None and c.player == step.actor.id and step.fight.round == 1:
                step.asides.append(
                    tr_about(
                        c,
                        "{name} rolled at +0. /init edit who:{name} bonus:+3 sets a bonus, "
                        "which counts for this roll and is remembered.",
                        "{name} rolled at +0. /init edit who:{name} bonus:+3 sets a bonus, "
                        "which counts for this roll and is remembered.",
                    )
                )

    def _take_total(self, step: Step, combatants: Sequence[Combatant], total: int) -> None:
        fight = step.fight
        before = {self.total(c) for c in combatants}
        kinds: dict[str, int] = defaultdict(fight.new_id)
        for c in combatants:
            if c.id in self.ranks:
                self.will_change_place(step, c)
            self.reorderings = [one for one in self.reorderings if one.who != c.id]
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

    def _already_rolled(self, combatant: Combatant) -> str:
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
            total=self.total(combatant),
        )

    def total(self, combatant: Combatant) -> int | None:
        rank = self.ranks.get(combatant.id)
        return None if rank is None else rank.total

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        rank = self.ranks.get(combatant.id)
        return {"initiative": None if rank is None else self.score(rank)}

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        row = describe(fight, combatant, ready)
        if (rank := self.ranks.get(combatant.id)) is not None:
            # The log has every die. On the board they are news for one round, and then clutter.
            row.score, row.dice = self.score(rank), rank if fight.round == 1 else ""
        return row

    def unranked(self, fight: Fight) -> list[Section]:
        """Those with no place in the order: yet to roll, or out of the fight."""
        rows = [describe(fight, c, Mark.TO_ROLL) for c in self.unrolled(fight)]
        return titled(tr("To roll"), rows, ranked=False) + out_section(fight)

    def what_is_rolled(self, fight: Fight) -> str:
        return f"{self.die(fight)} + {tr(self.rating.title) if self.rating else tr('bonus')}."

    def rolling_prompt(self, fight: Fight) -> Prompt | None:
        if fight.placed.floor or not (unrolled := self.unrolled(fight)):
            return None
        names = listing((c.name for c in unrolled), most=3)
        return Prompt(tr("{names} to roll", names=names), self.what_is_rolled(fight))
