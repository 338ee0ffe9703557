"""What becomes of a player's character at 0 hit points: dying, dead, or death saves."""

from collections.abc import Iterable
from zlib import crc32

from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.carrying import AS_HARM
from bot.engine.contract.feature import Feature
from bot.engine.contract.offers import Offer, Tone, Verb
from bot.engine.contract.rows import Rows
from bot.engine.contract.rules import Rule, Topic
from bot.engine.contract.state import FightValue
from bot.engine.contract.step import Called, Ending, Hurt, Rest, Step
from bot.engine.contract.traits import Trait
from bot.engine.features.hit_points import cure, is_spent, left, maximum_of
from bot.engine.features.notes import TO_SAVES, additions
from bot.engine.features.stats import ATTACKS
from bot.engine.model.fight import Combatant, Fight, Phase, Status

DYING, DEAD, DEATH_SAVES = "dying", "dead", "death-saves"
# After a value in a game's line: it counts only once a player's character has an attack.
_LATER = "-later"
_ENOUGH = 3
_TO_SUCCEED = 10


AT_ZERO = Rule(
    "at_zero",
    tr_later("What becomes of a player's character at 0 hit points"),
    DYING,
    (DYING, DEAD, DEATH_SAVES, DEAD + _LATER, DEATH_SAVES + _LATER),
    topic=Topic.TRACKING,
)
DEATH_SAVE = Verb(
    "death-save",
    tr_later("Death save"),
    Tone.URGENT,
    stale=tr_later("That death save is already rolled, or its turn is over."),
)
_SUCCESSES: Trait[int] = Trait("death-successes", "", 0, None, personal=True, carrying=AS_HARM)
_FAILURES: Trait[int] = Trait("death-failures", "", 0, None, personal=True, carrying=AS_HARM)
# For each who has rolled: their id, and the round and the number of the turn.
_ROLLED_IN: FightValue[tuple[tuple[int, int, int], ...]] = FightValue(
    "death-saves-rolled", tuple[tuple[int, int, int], ...], ()
)


# The ids of those for whom Done rolls no save this turn: they have rolled it, or only just fallen.
_SPARED: FightValue[tuple[int, ...]] = FightValue("death-saves-spared", tuple[int, ...], ())


def _rule_in_force(fight: Fight) -> str:
    value = AT_ZERO.of(fight)
    if not value.endswith(_LATER):
        return value
    is_armed = any(c.player is not None and ATTACKS.key in c.traits for c in fight.individuals)
    return value.removesuffix(_LATER) if is_armed else DYING


def _is_stable(combatant: Combatant) -> bool:
    return _SUCCESSES.of(combatant) >= _ENOUGH


def _turn(fight: Fight, combatant: Combatant) -> tuple[int, int, int]:
    return combatant.id, fight.round, 0 if fight.in_parts else combatant.used


def _dying_among(fight: Fight, combatants: Iterable[Combatant]) -> list[Combatant]:
    """Those of these combatants who have to make death saves."""
    dying = [
        c
        for c in combatants
        if c.player and is_spent(c) and c.status is Status.UP and not _is_stable(c)
    ]
    return dying if dying and _rule_in_force(fight) == DEATH_SAVES else []


def _whose_turn_it_is(dying: Iterable[Combatant], called: Iterable[Combatant]) -> list[Combatant]:
    """Those of the dying who are called, or whose leader is."""
    up_now = {c.id for c in called}
    return [c for c in dying if {c.id, c.follows} & up_now and c.turns_left]


def _spare(fight: Fight, combatant: Combatant) -> None:
    _SPARED.put(fight, (*_SPARED.of(fight), combatant.id))


def _has_rolled(fight: Fight, combatant: Combatant) -> bool:
    return _turn(fight, combatant) in _ROLLED_IN.of(fight)


def _has_begun_turn(fight: Fight, combatant: Combatant) -> bool:
    """Whether their turn is under way. Being called is not enough, as an ally may go first."""
    return fight.has_open_turn(combatant) or combatant.mid_turn or _has_rolled(fight, combatant)


def _go_down(step: Step, combatant: Combatant) -> None:
    combatant.status, step.someone_fell = Status.DOWN, True
    _clear(combatant)


def _clear(combatant: Combatant) -> None:
    _SUCCESSES.put(combatant, 0)
    _FAILURES.put(combatant, 0)


def _fail(step: Step, combatant: Combatant, failures: int) -> None:
    if _is_stable(combatant):
        _clear(combatant)
    _FAILURES.put(combatant, _FAILURES.of(combatant) + failures)
    if _FAILURES.of(combatant) >= _ENOUGH:
        _go_down(step, combatant)


def _tally(combatant: Combatant) -> str:
    if _is_stable(combatant):
        return tr("stable")
    return " ".join(filter(None, ["✓" * _SUCCESSES.of(combatant), "✗" * _FAILURES.of(combatant)]))


def _roll_in_turn(step: Step, combatant: Combatant) -> None:
    fight = step.fight
    others = (turn for turn in _ROLLED_IN.of(fight) if turn[0] != combatant.id)
    _ROLLED_IN.put(fight, (*others, _turn(fight, combatant)))
    _spare(fight, combatant)
    _roll(step, combatant)


def _roll(step: Step, combatant: Combatant) -> None:
    face = step.dice.randint(1, 20)
    added = additions(step, combatant, TO_SAVES)
    total = face + added.total
    if face == 20:
        _clear(combatant)
        cure(step, combatant, 1 - min(0, left(combatant) or 0))
        outcome = tr("Back up, on 1 hit point.")
    else:
        if total >= _TO_SUCCEED and face > 1:
            _SUCCESSES.put(combatant, _SUCCESSES.of(combatant) + 1)
        else:
            _fail(step, combatant, 2 if face == 1 else 1)
        is_down = combatant.status is Status.DOWN
        outcome = tr("Down.") if is_down else f"{_tally(combatant).capitalize()}."
    roll = f"{total} ({face}, {added.working})" if added.working else total
    step.show(
        sentences(tr("{name}'s death save: {roll}.", name=combatant.name, roll=roll), outcome)
    )


class AtZero(Feature):
    idles_in_plain_fights = True
    rules = (AT_ZERO,)
    verbs = (DEATH_SAVE,)
    traits = (_SUCCESSES, _FAILURES)
    kept = (_ROLLED_IN, _SPARED)

    def turn_started(self, step: Step, combatant: Combatant) -> None:
        """Stop sparing someone who claims their turn after they fell.

        A turn that Done both starts and ends is no such claim: it may have begun before the fall.
        """
        fight, who = step.fight, combatant.id
        spared = _SPARED.of(fight)
        if who in spared and who not in step.finished and not _has_rolled(fight, combatant):
            _SPARED.put(fight, tuple(other for other in spared if other != who))

    def turn_ended(self, step: Step, combatant: Combatant, ending: Ending) -> None:
        """Roll a death save that was not pressed, so that Done never skips one."""
        fight = step.fight
        spared = _SPARED.of(fight)
        is_owed = ending is Ending.PLAYED and combatant.id not in spared
        if is_owed and _dying_among(fight, [combatant]):
            _roll(step, combatant)
        if spared and ending is not Ending.WITHDRAWN:
            others = (c for c in fight.roster if c.id in spared and c is not combatant)
            _SPARED.put(fight, tuple(c.id for c in others if _has_begun_turn(fight, c)))

    def round_opened(self, step: Step) -> None:
        _SPARED.put(step.fight, ())

    def hurt(self, step: Step, combatant: Combatant, hurt: Hurt) -> None:
        is_dying = combatant.player and combatant.status is not Status.DOWN and is_spent(combatant)
        if not is_dying or (rule := _rule_in_force(step.fight)) == DYING:
            return
        if rule == DEAD or hurt.past_zero >= (maximum_of(combatant) or 0):
            _go_down(step, combatant)
        elif hurt.was_at_zero:
            _fail(step, combatant, 2 if hurt.is_critical else 1)
        elif _whose_turn_it_is([combatant], step.called(step.fight)):
            _spare(step.fight, combatant)
        if combatant.status is Status.DOWN and not hurt.is_from_attack:
            step.tell_of(combatant, tr("{name} goes down.", name=combatant.name))

    def rested(self, step: Step, combatant: Combatant, rest: Rest) -> None:
        if is_spent(combatant) and _is_stable(combatant):
            cure(step, combatant, 1 - (left(combatant) or 0))

    def settled(self, step: Step) -> None:
        """Healing clears both counts, however it came."""
        for one in step.fight.roster:
            if (_SUCCESSES.key in one.traits or _FAILURES.key in one.traits) and not is_spent(one):
                _clear(one)

    def is_stable(self, fight: Fight, combatant: Combatant) -> bool:
        return _is_stable(combatant)

    def offers(self, fight: Fight, called: Called) -> list[Offer]:
        if fight.phase is not Phase.ACTING or AT_ZERO.of(fight) == DYING:
            return []
        if not (dying := _dying_among(fight, fight.roster)):
            return []
        due = [c for c in _whose_turn_it_is(dying, called(fight)) if not _has_rolled(fight, c)]
        moment = crc32(repr([_turn(fight, c) for c in due]).encode())
        return [Offer(DEATH_SAVE, moment, due, _roll_in_turn)]

    def annotate(self, fight: Fight, rows: Rows) -> None:
        for combatant, row in rows:
            if tally := _tally(combatant):
                row.tags.append(tally)
