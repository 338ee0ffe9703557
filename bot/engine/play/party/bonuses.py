"""A character's bonus from one system to the next, in which it may stand for something else."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.contract.carrying import Returns
from bot.engine.model.fight import BonusMeanings, Combatant, Score
from bot.engine.model.party import Character
from bot.engine.play.catalogue import every_trait

Scored = TypeVar("Scored", Character, Combatant)


def given_as(elsewhere: BonusMeanings | None, bonus_is: str) -> BonusMeanings | None:
    """Their other scores, noting what the present one stands for if this system says."""
    return replace(elsewhere or BonusMeanings(), bonus_is=bonus_is) if bonus_is else elsewhere


def converted(one: Scored, bonus_is: str) -> Scored:
    """With their score put aside, and the one for this kind of system if they have it."""
    was = one.elsewhere
    if was is None or not bonus_is or was.bonus_is == bonus_is:
        return one
    keys = {
        key for key, trait in every_trait().items() if trait.carrying.returns is Returns.WITH_BONUS
    }
    aside = {key: value for key, value in one.traits.items() if key in keys}
    others = {key: value for key, value in one.traits.items() if key not in keys}
    scores = was.scores | {was.bonus_is: Score(one.bonus, aside)}
    taken_up = scores.pop(bonus_is, Score())
    elsewhere = BonusMeanings(bonus_is, scores)
    return replace(one, bonus=taken_up.bonus, traits=others | taken_up.traits, elsewhere=elsewhere)
