"""Rolling what was asked for, as a formula or as a pool, and wording the dice."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.names import first_few, listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_count
from bot.engine.contract.step import Step
from bot.engine.dice.cup import Cup, Face, Working
from bot.engine.dice.grammar import MAX_ASKED
from bot.engine.dice.pools import D10, DIFFICULTIES, USUAL_DIFFICULTY, Pool, PoolTerms
from bot.engine.dice.roll_line import RollLine
from bot.engine.dice.terms import D20, Handful, Term, bounds, handfuls, summands
from bot.engine.features.rolls.action import RollDice
from bot.engine.features.rolls.labels import Purpose, kind_of_damage, mentions_willpower, purpose_of
from bot.engine.features.rolls.rollers import Roller
from bot.engine.model.fight import Combatant

MOST_SHOWN = 100
_CHECK_DICE = (D20, range(1, 101))
_ROOM = 2400  # Characters for showing the dice of repeats. Later ones show only results.


class Result(Struct, frozen=True):
    working: Working
    number: int  # The total, or the successes.
    text: str
    by_kind: dict[
        str, int
    ] = {}  # How much of a total is of each kind of damage, if it has several.


class Throw(Struct, frozen=True):
    name: str
    roller: Combatant | None
    label: str
    is_secret: bool
    results: list[Result]
    terms: list[str]  # A pool's conditions in words, such as "difficulty 7".

    purpose: Purpose
    is_check: bool  # A lone d20 or d100, which is not damage unless its label says so.

    @property
    def is_action(self) -> bool:
        """Whether it is rolled for something that the roller does, in the open."""
        return not (self.is_secret or self.purpose in (Purpose.SOAK, Purpose.WILLPOWER))

    @property
    def may_be_damage(self) -> bool:
        is_unsaid = self.purpose is Purpose.UNKNOWN and not self.is_check
        return is_unsaid or self.purpose is Purpose.DAMAGE

    def lines(self, *, dropped: str, result: str) -> Iterator[str]:
        """A line for each repeat. `dropped` formats a die that does not count, `result` a total."""
        dice_left, room = MOST_SHOWN, _ROOM
        for one in self.results:
            if dice_left <= 0 or room <= 0:
                yield result.format(one.text)
                continue
            parts = []
            for part in one.working:
                if isinstance(part, str):
                    parts.append(part)
                else:
                    parts.append(_faces(part, max(0, dice_left), dropped))
                    dice_left -= len(part)
            working = "".join(parts)
            room -= len(working)
            yield " = ".join(filter(None, [working, result.format(one.text)]))


def _faces(faces: list[Face], most: int, dropped: str) -> str:
    shown = [str(f.number) if f.counts else dropped.format(f.number) for f in faces]
    return f"({', '.join(first_few(shown, most))})"


def throw(step: Step, action: RollDice, roller: Roller) -> Throw:
    line, cup = RollLine.parse(action.dice), Cup(step.dice)
    action, purpose = _with_typed_options(action, line), purpose_of(line.label)
    character = roller.could_be[0] if len(roller.could_be) == 1 else None
    results: list[Result] = []
    terms: list[str] = []
    if (size := _pool_size(step, action, line)) is None:
        results = [_total(cup, line) for _ in range(line.times)]
    else:
        if purpose is not Purpose.WILLPOWER and mentions_willpower(line.words):
            raise Refusal(
                tr("To spend Willpower, give willpower:True. For a label, put # before it.")
            )
        pool, terms = _pool(step, action, roller, size, purpose)
        for _ in range(line.times):
            verdict, faces = pool.roll(cup)
            results.append(Result([faces], verdict.successes, str(verdict)))
    is_secret = action.secret or (character is not None and character.hidden)
    is_check = _is_lone_check_die(line.term)
    return Throw(roller.name, character, line.label, is_secret, results, terms, purpose, is_check)


def _total(cup: Cup, line: RollLine) -> Result:
    """Roll a formula. A part that names no kind of damage is of the first kind that is named."""
    kinds = [kind_of_damage(words) for _, words in line.parts]
    if len(named := dict.fromkeys(filter(None, kinds), 0)) < 2:
        total, working = cup.roll(line.term)
        return Result(working, total, str(total))
    working = []
    for (term, _), kind in zip(line.parts, kinds, strict=True):
        amount, dice = cup.roll(term)
        named[kind or next(iter(named))] += amount
        working += [" + ", *dice] if working else dice
    total = sum(named.values())
    return Result(working, total, str(total), {kind: n for kind, n in named.items() if n > 0})


def _with_typed_options(action: RollDice, line: RollLine) -> RollDice:
    """The action with the options that were typed among its dice, as in `7 diff 8`."""
    if None not in (line.difficulty, action.difficulty) and line.difficulty != action.difficulty:
        raise Refusal(tr("The difficulty is given twice. Leave one out."))
    difficulty = action.difficulty if line.difficulty is None else line.difficulty
    return replace(action, difficulty=difficulty, specialty=action.specialty or line.specialty)


def _is_lone_check_die(term: Term) -> bool:
    """Whether the first dice come to one d20 or d100. Others, like Bless's d4, may follow."""
    first = next(handfuls(term), None)
    if first is None or first.faces not in _CHECK_DICE:
        return False
    return (first.keeps or first.count - first.drops) == 1


def _pool_size(step: Step, action: RollDice, line: RollLine) -> int | None:
    term = line.term
    is_bare = all(isinstance(part, int) for _, part in summands(term))  # `7` or `3+4`
    if is_bare and (action.asks_for_pool or step.system.pool_game):
        return bounds(term)[0]
    if isinstance(term, int):
        raise Refusal(
            tr(
                "A number alone has no dice. Write it like d20+{number}, "
                "or give a difficulty to roll a pool of d10s.",
                number=term,
            )
        )
    if not action.asks_for_pool:
        return None
    if isinstance(term, Handful) and term == Handful(term.count, D10):
        return term.count
    raise Refusal(
        tr("Difficulty, specialty and willpower are for a pool. Give its number of d10s, like 5.")
    )


def _pool(
    step: Step, action: RollDice, roller: Roller, size: int, purpose: Purpose
) -> tuple[Pool, list[str]]:
    difficulty = USUAL_DIFFICULTY if action.difficulty is None else action.difficulty
    if not 1 <= size <= MAX_ASKED:
        raise Refusal(tr("A pool has 1 to {most} dice, not {size}.", most=MAX_ASKED, size=size))
    if difficulty not in DIFFICULTIES:
        raise Refusal(tr("The difficulty is from 2 to 10, not {typed}.", typed=difficulty))

    def terms_for(combatant: Combatant | None) -> PoolTerms:
        game = step.system.pool_game
        return game.terms(step.fight, combatant) if game else PoolTerms()

    can_botch = purpose not in (Purpose.DAMAGE, Purpose.SOAK)
    feels_wounds = can_botch and purpose is not Purpose.WILLPOWER
    wounds, *others = {terms_for(c).wounds for c in roller.could_be if feels_wounds} or {0}
    if others:
        names = listing((c.name for c in roller.could_be), "or")
        raise Refusal(tr("Wounds come off a pool, so give who: {names}.", names=names))
    if size <= wounds:
        raise Refusal(
            tr(
                "Wounds take {wounds} off {name}'s pool of {size}, so there is no roll.",
                wounds=wounds,
                name=roller.name,
                size=size,
            )
        )
    explode = terms_for(None).tens_explode
    pool = Pool(
        size - wounds,
        difficulty,
        tens_double=action.specialty and not explode,
        tens_explode=action.specialty and explode,
        willpower=action.willpower,
        ones_cancel=can_botch,
    )
    terms = [
        tr_count("{count} die", "{count} dice", size),
        tr("-{count} for wounds", count=wounds) if wounds else "",
        tr("difficulty {number}", number=difficulty),
        tr("specialty") if action.specialty else "",
        tr("+1 for Willpower") if action.willpower else "",
    ]
    return pool, list(filter(None, terms))
