"""What systems with cards or tokens share: shuffling, and the GM's deal."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import Offer, Tone, Verb
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.cup import Dice
from bot.engine.model.fight import Fight, Phase

DEALT = tr_later("Those cards are already dealt.")
DEAL = Verb("deal", tr_later("Deal"), Tone.MAIN, stale=DEALT, begins=False)

_SEED_BYTES = 7

Card = TypeVar("Card")


class Shuffler(Struct):
    """Random numbers from a seed that is stored with the fight.

    Undoing a draw restores the seed, so drawing again gives the same card or token.
    """

    seed: int | None = None

    def seed_once(self, dice: Dice) -> None:
        """Choose the seed, if there is none. Call this from `settle`, before any step to undo."""
        if self.seed is None:
            self.seed = dice.randint(0, 256**_SEED_BYTES - 1)

    def randint(self, a: int, b: int) -> int:
        assert self.seed is not None
        digest = blake2b(self.seed.to_bytes(_SEED_BYTES), digest_size=_SEED_BYTES).digest()
        self.seed = int.from_bytes(digest)
        return a + self.seed % (b - a + 1)


def shuffled(cards: Iterable[Card], dice: Dice) -> list[Card]:
    deck: list[Card] = []
    for card in cards:
        deck.insert(dice.randint(0, len(deck)), card)
    return deck


def dealer_offer(fight: Fight, verb: Verb, deal: Callable[[Step], None]) -> Offer:
    """The GM's button that deals or draws for the round."""
    return Offer(
        verb,
        fight.round,
        fight.placed.ready,
        lambda step, _: deal(step),
        gm_only=True,
        asks_who=False,
    )


def require_deal(step: Step, request: RollRequest) -> None:
    """Refuse a roll that is not the GM's call to deal."""
    if request.result is not None:
        raise Refusal(tr("This fight has no dice, so there is no result to type in."))
    if request.bonus is not None:
        raise Refusal(tr("A bonus does nothing in this system."))
    if not step.by_gm:
        raise Refusal(tr("There is nothing to roll: the GM deals."))
    if step.fight.phase is not Phase.ROLLING:
        raise Refusal(tr("This round is already dealt."))
    if not step.fight.placed.up:
        raise Refusal(tr("There is nobody to deal to."))
