"""A clock of ticks: each action costs some, and whoever's tick comes next goes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import ceil

from msgspec import field

from bot.engine.base.text import parse_number
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, ROLL, Offer, Verb
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.questions import Field
from bot.engine.contract.rows import Prompt, Section, titled, turn_prompt
from bot.engine.contract.rules import DIE, Rule, number_from
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.mechanics.arrivals import Arrivals
from bot.engine.mechanics.totals.directions import ORDER
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rolled import RolledTotals
from bot.engine.model.fight import Combatant, Fight, Phase

MAX_COST = 99
TICKS_A_ROUND = 10  # Where ticks count up. Counting down, a round ends at 0.

COST = Rule(
    "cost",
    tr_later("The ticks that an action costs, until you pay another"),
    "3",
    other=number_from(1, MAX_COST, "cost"),
    examples=("1", "3", "5", "10"),
    waits=True,
)
COUNT = replace(
    ORDER,
    about=tr_later("Whether ticks count down from the highest, or up from the lowest"),
    words=("high", "low"),
    help={
        "high": tr_later(
            "Ticks count down. At 0 or less you are done, and when all are, everyone rolls again."
        ),
        "low": tr_later("Ticks count up, and nobody rolls again. Ten ticks are a round."),
    },
)
PAY = Verb("cost", tr_later("Cost"))


class NextTicks(RolledTotals):
    """Each combatant's next tick: their roll, less what is `spent` in their rank.

    `ranks` is kept in the order in which the ticks were reached, which settles ties.
    """

    def total(self, combatant: Combatant) -> int | None:
        return self.score(combatant)

    def roll(self, step: Step, request: RollRequest, order: Order) -> None:
        were = {**self.ranks}
        super().roll(step, request, order)
        for who, rank in were.items():
            if self.ranks[who] is not rank:  # A corrected total is their next tick.
                self.ranks[who].spent = 0

    def working(self, combatant: Combatant) -> object:
        rank = self.ranks[combatant.id]
        return "" if rank.spent else rank  # The dice no longer add up to a later tick.


class Ticks(Order):
    verbs = (ROLL, PAY)

    totals: NextTicks = field(default_factory=NextTicks)
    now: int | None = None  # The furthest tick that has been called.
    round_ends: int = TICKS_A_ROUND  # Counting up, the last tick of this round.
    costs: dict[int, int] = {}  # By id, the last cost that each chose.
    placed: list[int] = []  # Who has a tick on this clock. Anyone else's roll counts from now.
    counted_out: list[int] = []  # Who has reached 0 this round.

    def is_open_ended(self, fight: Fight) -> bool:
        return True

    def ties(self, fight: Fight, up: Sequence[Combatant]) -> list[list[Combatant]]:
        return []

    def order(self, fight: Fight) -> list[int]:
        ranks, sign = self.totals.ranks, _sign(fight)
        return sorted(
            ranks,
            key=lambda who: (sign * (ranks[who].total - ranks[who].spent), -ranks[who].tiebreak),
        )

    def _tick(self, combatant: Combatant) -> int:
        return self.totals.score(combatant) or 0

    def _set_tick(self, combatant: Combatant, tick: int) -> None:
        rank = self.totals.ranks[combatant.id] = self.totals.ranks.pop(combatant.id)
        rank.spent = rank.total - tick

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        if self.totals.rules_changed(step, names) or COUNT.name in names:
            self._start_over(step.fight)

    def _start_over(self, fight: Fight) -> None:
        self.totals.ranks, self.now, self.round_ends, self.counted_out = {}, None, TICKS_A_ROUND, []
        self.placed, self.arrivals = [], Arrivals()
        turns.await_order(fight)

    def open_round(self, step: Step) -> None:
        fight = step.fight
        if not _counts_up(fight) or fight.phase is Phase.ROLLING:
            self._start_over(fight)
            return
        self.now = max(self.now or 0, self.round_ends + 1)
        self.round_ends += TICKS_A_ROUND
        for combatant in self.in_order(fight, fight.placed.up):
            if self._tick(combatant) < self.now:  # They sat the round out, or it was forfeited.
                self._set_tick(combatant, self.now)

    def round_is_over(self, fight: Fight) -> bool:
        return not (self._due(fight) or (fight.placed.ready and fight.phase is Phase.ROLLING))

    def _due(self, fight: Fight) -> list[Combatant]:
        ready = self.in_order(fight, fight.placed.ready)
        if _counts_up(fight) and fight.begun:
            return [c for c in ready if self._tick(c) <= self.round_ends]
        return ready

    def settle(self, step: Step) -> None:
        fight = step.fight
        if not fight.begun:
            self.now = None
        if not self.settle_totals(step):
            return
        if not _counts_up(fight):
            self._count_out(fight)
        elif not fight.begun:
            soonest = min(map(self._tick, fight.placed.up), default=0)
            self.round_ends = TICKS_A_ROUND * max(1, ceil(soonest / TICKS_A_ROUND))
        if turns.may_call(step):
            first = next(iter(self._due(fight)), None)
            turns.call(step, first)
            self.now = self._tick(first) if first else self.now

    def place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        """Count each newcomer's first tick from the current one, so that nobody is late."""
        if self.now is not None:
            for combatant in arrivals:
                self._set_tick(combatant, self._tick_on_arrival(fight, combatant, self.now))
        self.placed = [*self.totals.ranks]

    def _tick_on_arrival(self, fight: Fight, combatant: Combatant, now: int) -> int:
        tick = self._tick(combatant)
        if not _counts_up(fight):
            return min(tick, now)
        has_just_rolled = (
            combatant.id not in self.placed and not self.totals.ranks[combatant.id].fixed
        )
        return max(now, now + tick if has_just_rolled else tick)

    def _count_out(self, fight: Fight) -> None:
        """End the round of those who reach 0, and reopen it for any corrected to above 0.

        Each is ended only once, so that a turn which the GM gives back is kept.
        """
        for combatant in fight.placed.up:
            is_out, was_out = self._tick(combatant) <= 0, combatant.id in self.counted_out
            if is_out and not was_out and not (fight.begun and fight.turn_of(combatant)):
                self.counted_out.append(combatant.id)
                turns.run_out(combatant)
            elif was_out and not is_out:
                self.counted_out.remove(combatant.id)
                turns.go_on(combatant)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        self.reorderings = []
        for ids in (self.placed, self.counted_out):
            if group.id in ids:
                ids.append(leaver.id)
        if group.id in self.costs:
            self.costs[leaver.id] = self.costs[group.id]
        if group.id in self.totals.ranks:
            self._queue(leaver, group, after=True)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        self.require_places(step.fight, combatant, other)
        turns.note_new_place(step, combatant)
        tick = self._tick(other)
        if not _counts_up(step.fight):  # To cross 0 would cost them a turn, or give them one.
            tick = max(tick, 1) if self._tick(combatant) > 0 else min(tick, 0)
        self._set_tick(combatant, tick)
        self._queue(combatant, other, after=after)

    def _queue(self, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        """Put a combatant just after or before another, among those on the same tick."""
        queue = [who for who in self.totals.ranks if who != combatant.id]
        queue.insert(queue.index(other.id) + after, combatant.id)
        self.totals.ranks = {who: self.totals.ranks[who] for who in queue}

    def _cost(self, fight: Fight, combatant: Combatant) -> int:
        return self.costs.get(combatant.id) or COST.number(fight)

    def offers(self, fight: Fight) -> list[Offer]:
        if (acting := fight.placed.acting) is None:
            return []
        turn = fight.placed.floor[-1].id
        return [
            Offer(DONE, turn, [acting], self._finish, acting),
            Offer(PAY, turn, [acting], self._pay_another),
        ]

    def _pay_another(self, step: Step, combatant: Combatant) -> None:
        last = str(self._cost(step.fight, combatant))
        box = Field("cost", tr("Ticks"), tr("Done pays the same from now on."), last)
        answers = step.ask(tr("Cost: {name}", name=combatant.name), [box])
        self.costs[combatant.id] = parse_number(answers.get("cost", ""), 1, MAX_COST, tr("A cost"))
        self._finish(step, combatant)

    def _finish(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        turns.finish(step, combatant)
        if combatant.id in self.totals.ranks:  # The GM can give the floor before the roll.
            cost = _sign(fight) * self._cost(fight, combatant)
            self._set_tick(combatant, self._tick(combatant) + cost)
        self.counted_out = [who for who in self.counted_out if who != combatant.id]

    def prompt(self, fight: Fight) -> Prompt:
        if (acting := fight.placed.acting) is None or acting.id not in self.totals.ranks:
            return self.rolling_prompt(fight) or turn_prompt(fight)
        detail = tr_count(
            "Tick {tick}. Done pays {count} tick.",
            "Tick {tick}. Done pays {count} ticks.",
            self._cost(fight, acting),
            tick=self._tick(acting),
        )
        return turn_prompt(fight, detail)

    def sections(self, fight: Fight) -> list[Section]:
        title = (
            tr("Next tick, counting up") if _counts_up(fight) else tr("Next tick, counting down")
        )
        return titled(title, self.rows(fight)) + self.unranked(fight)


def _counts_up(fight: Fight) -> bool:
    return COUNT.of(fight) == "low"


def _sign(fight: Fight) -> int:
    return 1 if _counts_up(fight) else -1


PRESET = Preset(
    name="ticks",
    title=tr_later("Ticks"),
    summary=tr_later("Each action costs ticks, so the quick act more often"),
    system=Ticks,
    rules=(DIE.defaulting_to("d10"), COUNT, COST),
    how_to_play=(
        tr_later("**Roll** {die} + bonus for your first tick."),
        COUNT,
        tr_later("Take your turn, then press **Done**. It pays your last cost, or else {cost}."),
        tr_later("**Cost**, or `/init next cost:`, ends your turn and pays another."),
    ),
    demo=Scene(tr_later("The teahouse"), tr_later("Mook x3 +2, Killer +6")),
)
