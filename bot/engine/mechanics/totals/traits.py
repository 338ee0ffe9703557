"""The traits that set a total, or settle a tie, without any die."""

from collections.abc import Sequence

from bot.engine.base.text import MAX_TOTAL, within
from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.carrying import FOR_ONE_FIGHT, WITH_THE_BONUS
from bot.engine.contract.step import Step
from bot.engine.contract.traits import Trait, number
from bot.engine.dice.formula import MAX_BONUS
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of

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
    """Whether this is only a place in the order: fixed, with no bonus and no player."""
    return FIXED.of(combatant) is not None and (combatant.bonus, combatant.player) == (None, None)
