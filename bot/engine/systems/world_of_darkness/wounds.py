"""The health track: its marks, the level that they come to, and that level's penalty."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_as, tr_later
from bot.engine.contract.carrying import AS_HARM
from bot.engine.contract.traits import Trait, one_of
from bot.engine.model.fight import Combatant, Status

_OUT = "incapacitated"
PENALTIES = {
    "unhurt": 0,
    "bruised": 0,
    "hurt": -1,
    "injured": -1,
    "wounded": -2,
    "mauled": -2,
    "crippled": -5,
    _OUT: -5,
}


_LEVELS = tuple(PENALTIES)  # By how many boxes are marked.
_BOXES = len(_LEVELS) - 1
KINDS = {"aggravated": "*", "lethal": "X", "bashing": "/"}  # Each kind's mark, the worst first.
_USUAL_KIND = "lethal"


def _in_order(marks: str) -> str:
    return "".join(mark * marks.count(mark) for mark in KINDS.values())


def _shown(level: str) -> str:
    return {
        "unhurt": tr_as("health level", "unhurt"),
        "bruised": tr_as("health level", "bruised"),
        "hurt": tr_as("health level", "hurt"),
        "injured": tr_as("health level", "injured"),
        "wounded": tr_as("health level", "wounded"),
        "mauled": tr_as("health level", "mauled"),
        "crippled": tr_as("health level", "crippled"),
        _OUT: tr_as("health level", "incapacitated"),
    }[level]


def _reading(marks: str) -> str:
    level = _LEVELS[len(marks)]
    return f"{marks} {_shown(level)} {PENALTIES[level] or ''}".strip()


def wound(combatant: Combatant, amount: int, kind: str | None) -> str:
    """Mark wounds, or heal them with a negative amount, and return the track in words.

    Healing clears the lightest unless it names a kind. Wounds beyond a full track are only
    reported.
    """
    marks, mark = MARKS.of(combatant), KINDS[kind or _USUAL_KIND]
    left_over = max(0, len(marks) + amount - _BOXES)
    if amount >= 0:
        marks = _in_order(marks + mark * (amount - left_over))
    elif kind is None:
        marks = marks[:amount]
    elif mark in marks:
        marks = marks.replace(mark, "", -amount)
    else:
        raise Refusal(tr("{name} has no {kind} damage to heal.", name=combatant.name, kind=kind))
    MARKS.put(combatant, marks)
    HEALTH.put(combatant, _LEVELS[len(marks)])
    if left_over:
        return tr("{track}, with {count} left over", track=_reading(marks), count=left_over)
    return _reading(marks)


def penalty_of(combatant: Combatant) -> int:
    """What wounds add to a roll: 0 or less. A group keeps the pace of its least hurt."""
    return max(PENALTIES[HEALTH.of(one)] for one in combatant.individuals)


def _follow_level(combatant: Combatant, was: str) -> None:
    """Make the marks match a health level that was set: add lethal ones, or clear the lightest."""
    marks, boxes = MARKS.of(combatant), _LEVELS.index(HEALTH.of(combatant))
    MARKS.put(combatant, _in_order(marks.ljust(boxes, KINDS[_USUAL_KIND]))[:boxes])
    if HEALTH.of(combatant) == _OUT:
        combatant.status = Status.DOWN
    elif was == _OUT and combatant.status is Status.DOWN:
        combatant.status = Status.UP


def _rise_crippled(combatant: Combatant) -> None:
    if HEALTH.of(combatant) == _OUT:
        HEALTH.put(combatant, "crippled")


HEALTH: Trait[str] = Trait(
    "health",
    tr_later("Health level"),
    "unhurt",
    one_of(*PENALTIES, listed_as=tr_later("Health"), shown=_shown),
    personal=True,
    carrying=AS_HARM,
    on_change=_follow_level,
    on_back_up=_rise_crippled,
)
MARKS: Trait[str] = Trait(
    "marks", "", "", None, personal=True, everywhere=True, carrying=AS_HARM, tag=_reading
)
