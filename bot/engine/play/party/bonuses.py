"""A character's bonus from one game to the next, in which it may stand for something else."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.contract.carrying import Returns
from bot.engine.model.fight import BonusMeanings, Combatant, Score
from bot.engine.model.party import Character
from bot.engine.play.catalogue import every_trait

Scored = TypeVar("Scored", Character, Combatant)


def given_as(elsewhere: BonusMeanings | None, bonus_is: str) -> BonusMeanings | None:
    """A character's record of bonuses, noting what the present one stands for if that is known."""
    return replace(elsewhere or BonusMeanings(), bonus_is=bonus_is) if bonus_is else elsewhere


def converted(one: Scored, bonus_is: str) -> Scored:
    """The character with their present bonus put aside, and any that they have for this meaning."""
    was = one.elsewhere
    if was is None or not bonus_is or was.bonus_is == bonus_is:
        return one
    keys = {
        key for key, trait in every_trait().items() if trait.carrying.returns is Returns.WITH_BONUS
    }
    aside = {key: value for key, value in one.traits.items() if key in keys}
    others = {key: value for key, value in one.traits.items() if key not in keys}
    scores = dict(was.scores)
    if (present := Score(one.bonus, aside)) != _first_score(scores, was.bonus_is):
        scores[was.bonus_is] = present
    taken_up = scores.pop(bonus_is, None) or _first_score(scores, bonus_is)
    elsewhere = BonusMeanings(bonus_is, scores)
    return replace(one, bonus=taken_up.bonus, traits=others | taken_up.traits, elsewhere=elsewhere)


def _first_score(scores: dict[str, Score], bonus_is: str) -> Score:
    """What a character starts with for a meaning: nothing or, for `score/dex`, their `score`."""
    return scores.get(bonus_is.partition("/")[0], Score())
