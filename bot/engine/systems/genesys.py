"""Genesys and Star Wars: each roll makes a slot for its side, and anyone on it may take that."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Self

from msgspec import Struct

from bot.engine.base.names import first_few, listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote, within
from bot.engine.base.words import sentences, tr, tr_count, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import ROLL, why_no_roll
from bot.engine.contract.preset import OrderedBy, Preset, Scene
from bot.engine.contract.rows import Mark, Prompt, Section, by_side, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.contract.traits import Trait, Values
from bot.engine.dice.cup import Dice
from bot.engine.dice.formula import MAX_DICE
from bot.engine.mechanics.player_sides import players_sides
from bot.engine.mechanics.required_values import RequiredValue
from bot.engine.mechanics.side_turns import SideTurns, side_to_act
from bot.engine.mechanics.slots import Slots
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import side_title, tr_about

# S is a success and A an advantage. The last yellow face is the Triumph.
FACES = {
    "g": ("", "S", "S", "SS", "A", "A", "SA", "AA"),
    "y": ("", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "S"),
    "b": ("", "", "S", "SA", "AA", "A"),
}
_NAMES = {
    "green": "g",
    "ability": "g",
    "yellow": "y",
    "proficiency": "y",
    "blue": "b",
    "boost": "b",
}
_DIE = re.compile(rf"([0-9]{{1,9}})? ?(?:({'|'.join(_NAMES)})s?|([gyb]))")
_UNTRAINED = "2g"
_MOST_SYMBOLS = 99
_SLOTS_SHOWN, _RUNS_SHOWN = 8, 3


def _dice_in(pool: str) -> Counter[str]:
    dice = Counter[str]()
    for count, name, letter in _DIE.findall(pool):
        dice[letter or _NAMES[name]] += int(count or 1)
    return dice


def _read_pool(text: str, key: str) -> str:
    typed = re.sub(r"\band\b|[,+]", " ", fold(text))
    dice = _dice_in(typed)
    if _DIE.sub("", typed).strip() or not dice.total():
        raise Refusal(
            tr(
                "A {key} is green, yellow and blue dice, like 2g1y1b, not {typed}.",
                key=key,
                typed=quote(text),
            )
        )
    within(max(dice.values()), 1, MAX_DICE, tr("The dice of one colour"))
    return "".join(f"{dice[colour]}{colour}" for colour in FACES if dice[colour])


POOL: Trait[str | None] = Trait(
    "pool",
    tr_later("Dice for Cool or Vigilance"),
    None,
    Values(_read_pool, ("2g", "3g", "2g1y", "1g2y1b")),
)
_POOL_NEEDED = RequiredValue(
    tr_later("Cool or Vigilance dice"),
    "2g1y1b",
    lambda combatant: POOL.of(combatant) is not None,
    lambda combatant, typed: POOL.put(combatant, _read_pool(typed, POOL.key)),
)


class Result(Struct, frozen=True, order=True, array_like=True):
    successes: int
    advantage: int

    @classmethod
    def rolled(cls, pool: str, dice: Dice) -> Self:
        symbols = "".join(
            FACES[colour][dice.randint(1, len(FACES[colour])) - 1]
            for colour in _dice_in(pool).elements()
        )
        return cls(symbols.count("S"), symbols.count("A"))

    def __str__(self) -> str:
        return f"{self.successes}/{self.advantage}"


class Genesys(SideTurns):
    verbs = (ROLL, *SideTurns.verbs)
    traits = (POOL,)
    opens_in = Phase.ROLLING
    takes_totals = True

    # Below, a slot is named by the id of the combatant who rolled it.
    results: dict[int, Result] = {}
    order: list[int] = []
    split_off: list[int] = []  # Those who got their slot by leaving a group, and rolled none.
    reached: int | None = None  # The slot that is up.

    def open_round(self, step: Step) -> None:
        self.slots, self.reached = Slots(), None

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.results:
            self.results[leaver.id] = self.results[group.id]
            self.split_off.append(leaver.id)
            self.order.insert(self.order.index(group.id) + 1, leaver.id)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        for one in (combatant, other):
            if one.id not in self.results:
                raise Refusal(
                    tr_about(
                        one,
                        "{name} has not rolled a slot yet.",
                        "{name} have not rolled a slot yet.",
                    )
                )
        self._take_out(step, combatant)
        self.order.insert(self.order.index(other.id) + after, combatant.id)

    def _take_out(self, step: Step, combatant: Combatant) -> None:
        """Remove this combatant's slot, without changing how far the round has come."""
        place = self.order.index(combatant.id)
        del self.order[place]
        turns.note_new_place(step)
        if self.reached == combatant.id:
            self.reached = self.order[place - 1] if place else None
            self.slots.claimed = 1

    def settle(self, step: Step) -> None:
        fight = step.fight
        known = fight.of_the_known(self.results)
        self.order = [slot for slot in self.order if slot in known or slot == self.reached]
        self.results = {slot: self.results[slot] for slot in self.order}
        unrolled = self.unrolled(fight)
        if (unrolled or not fight.placed.up) and (fight.phase is Phase.ROLLING or not fight.begun):
            self.slots = Slots()
            turns.await_order(fight)
            return
        turns.open_play(fight)
        self._roll(step, unrolled)
        if fight.placed.floor:
            return
        if turns.starts_from_the_top(step):
            self.reached = None
        if self.reached is None or not self.takers(fight):
            self.reached, side = next(self._to_come(fight), (None, None))
            self.slots.open(fight, side, 1)

    def _sides(self, fight: Fight) -> dict[int, str]:
        """The side of each slot, in order. Whoever left before the first turn leaves no slot."""
        gone = (c for c in fight.departed if c.left_in and c.id not in self.split_off)
        sides = {c.id: c.side for c in (*fight.placed.roster, *gone)}
        return {slot: sides[slot] for slot in self.order if slot in sides}

    def _to_come(self, fight: Fight, *, after_this: bool = False) -> Iterator[tuple[int, str]]:
        """The slots still to be played, each with its side.

        The order repeats for as long as anyone has a turn left.
        """
        sides, left = self._sides(fight), Counter[str]()
        for combatant in fight.placed.ready:
            left[combatant.side] += combatant.turns_left
        if after_this and self.slots.side is not None:
            left[self.slots.side] -= 1
        lap = list(sides.items())
        if self.reached in sides:
            start = list(sides).index(self.reached) + 1
            lap = lap[start:] + lap[:start]
        while lap := [(slot, side) for slot, side in lap if left[side] > 0]:
            for slot, side in lap:
                if left[side] > 0:
                    left[side] -= 1
                    yield slot, side

    def unrolled(self, fight: Fight) -> list[Combatant]:
        return [c for c in fight.placed.up if c.id not in self.results]

    def joined(self, step: Step, combatant: Combatant) -> None:
        # A late arrival's dice are about to be rolled.
        fight = step.fight
        if fight.begun and fight.phase is Phase.ACTING and combatant.id not in self.results:
            _POOL_NEEDED.ask(step, [combatant])

    def roll(self, step: Step, request: RollRequest) -> None:
        if request.bonus is not None:
            raise Refusal(tr("A bonus does nothing here. /init set trait:pool sets your dice."))
        if request.result is None and request.tiebreak is not None:
            raise Refusal(tr("Give the successes too, like result:2 tiebreak:1."))
        unrolled = self.unrolled(step.fight)
        corrects = step.by_gm and request.named and request.result is not None
        rolling = [c for c in request.combatants if corrects or c in unrolled]
        if not rolling:
            raise Refusal(why_no_roll(request.combatants, self._already_rolled))
        if request.result is None:
            self._roll(step, _POOL_NEEDED.ask(step, rolling, monsters_too=not request.named))
            return
        result = Result(
            within(request.result, 0, _MOST_SYMBOLS, tr("Successes")),
            within(request.tiebreak or 0, 0, _MOST_SYMBOLS, tr("Advantage")),
        )
        rolling = rolling if request.named else [step.one_of(rolling, tr("Whose roll is that?"))]
        for combatant in rolling:
            self._make_slot(step, combatant, result)
        step.tell(
            tr_about(
                rolling,
                "{name} rolled {result} at the table.",
                "{name} rolled {result} at the table.",
                result=result,
            )
        )

    def _roll(self, step: Step, combatants: Sequence[Combatant]) -> None:
        for combatant in combatants:
            pool = POOL.of(combatant) or _UNTRAINED
            result = Result.rolled(pool, step.dice)
            self._make_slot(step, combatant, result)
            step.show(
                tr_about(
                    combatant,
                    "{name} rolled {result} on {pool}.",
                    "{name} rolled {result} on {pool}.",
                    result=result,
                    pool=pool,
                )
            )

    def _make_slot(self, step: Step, combatant: Combatant, result: Result) -> None:
        if combatant.id in self.results:
            self._take_out(step, combatant)
        self.results[combatant.id] = result
        sides, players = self._sides(step.fight), players_sides(step.fight)
        rank = (result, combatant.side in players)
        beaten = (
            place
            for place, slot in enumerate(self.order)
            if (self.results[slot], sides.get(slot) in players) < rank
        )
        self.order.insert(next(beaten, len(self.order)), combatant.id)

    def _already_rolled(self, combatant: Combatant) -> str:
        return tr_about(
            combatant,
            "{name} already rolled {result}.",
            "{name} already rolled {result}.",
            result=self.results[combatant.id],
        )

    def prompt(self, fight: Fight) -> Prompt:
        if not fight.placed.floor and (unrolled := self.unrolled(fight)):
            names = listing((c.name for c in unrolled), most=3)
            return Prompt(
                tr("{names} to roll", names=names), tr("Cool or Vigilance, once a fight.")
            )
        if self.reached is None or not all(turn.in_order for turn in fight.placed.floor):
            return super().prompt(fight)
        if fight.placed.floor:
            return turn_prompt(fight, self._what_follows(fight))
        names = listing((c.name for c in self.takers(fight)), "or")
        slot = tr("Slot {result}: {names}.", result=self.results[self.reached], names=names)
        return Prompt(
            side_to_act(self.slots.side or ""), sentences(slot, self._what_follows(fight))
        )

    def _what_follows(self, fight: Fight) -> str:
        sides = (side for _, side in self._to_come(fight, after_this=True))
        runs = [(side_title(side), len(list(run))) for side, run in groupby(sides)]
        words = [f"{side} ×{size}" if size > 1 else side for side, size in runs[:_RUNS_SHOWN]]
        if rest := sum(size for _, size in runs[_RUNS_SHOWN:]):
            words.append(tr_count("{count} more", "{count} more", rest))
        return tr("Then {details}.", details=", ".join(words)) if words else ""

    def sections(self, fight: Fight) -> list[Section]:
        sides = self._sides(fight)
        called = () if fight.placed.floor else self.takers(fight)
        sections = by_side(fight, called, list(sides.values()))
        unrolled = {c.id for c in self.unrolled(fight)}
        for section in sections:
            made = [str(self.results[slot]) for slot in sides if sides[slot] == section.side]
            section.dice = " · ".join(first_few(made, _SLOTS_SHOWN))
            for row in section.rows:
                if row.who in unrolled and row.mark is Mark.READY:
                    row.mark = Mark.TO_ROLL
        return sections

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        result = self.results.get(combatant.id)
        return {"initiative": result and result.successes, "advantage": result and result.advantage}


PRESET = Preset(
    name="genesys",
    title=tr_later("Genesys"),
    summary=tr_later("Each roll makes a slot for its side, and anyone on it may take that"),
    system=Genesys,
    ordered_by=OrderedBy(
        (POOL.key,),
        tr_later("No dice were given for {names}. /init set pool gives them, or Roll asks."),
    ),
    how_to_play=(
        tr_later(
            "**Roll** Cool or Vigilance once a fight. Real dice: `/init roll result:2 tiebreak:1`."
        ),
        tr_later("Each result is a slot for your side. `2/1` is two successes and one advantage."),
        tr_later(
            "At your side's slot, anyone who has not acted takes a turn and presses **Done**."
        ),
        tr_later("**I'll go** first tells the others that it is yours."),
    ),
    demo=Scene(
        tr_later("Docking bay ambush"),
        tr_later("Trooper x3, Bounty hunter"),
        dict.fromkeys(("Kira", "Oro", "Vex", "Tal"), "0"),
    ),
)
