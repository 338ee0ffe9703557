"""The part of a system that only games of d10 pools and health tracks have."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bot.engine.base.words import tr_later
from bot.engine.dice.pools import PoolTerms
from bot.engine.model.fight import Combatant, Fight

if TYPE_CHECKING:
    from bot.engine.contract.step import Step


def share(pool: int, parts: int, place: int) -> int:
    """One of the even parts of a pool, counted from 0. The earlier ones get any odd dice."""
    return pool // parts + (place < pool % parts)


# The name of the question to which "yes" rolls an attack out of turn, without declaring it.
AT_ONCE = "now"
# The counter that a spent point comes off. Its maximum is the permanent rating.
WILLPOWER_COUNTER = tr_later("Willpower")


class PoolGame(ABC):
    """What `/roll`, `/attack` and `/init hp` ask of a system such as the World of Darkness's."""

    wound_kinds: tuple[str, ...]  # The kinds of wound that a health track takes, such as "lethal".

    @abstractmethod
    def terms(self, fight: Fight, roller: Combatant | None) -> PoolTerms:
        """What the house rules and the roller's wounds do to a pool."""

    @abstractmethod
    def wound(self, combatant: Combatant, amount: int, kind: str | None) -> str:
        """Mark wounds on a health track, or heal with a negative amount. Return it in words."""

    @abstractmethod
    def dice_rolled(self, step: "Step", combatant: Combatant) -> None:
        """Hear that a combatant has made a public `/roll` for an action."""

    @abstractmethod
    def declare_attack(
        self, step: "Step", attacker: Combatant, targets: Sequence[Combatant], text: str
    ) -> bool:
        """Put an attack on the board until its dice are due. False if they have no turn for it."""

    @abstractmethod
    def share_of(self, step: "Step", combatant: Combatant, pool: int) -> int:
        """How much of a pool this action gets, if they have split their turn."""

    @abstractmethod
    def is_dodging(self, step: "Step", target: Combatant) -> bool:
        """Whether the target has pressed Dodge, and no attack has met that dodge yet."""

    @abstractmethod
    def use_up_dodges(self, step: "Step", targets: Iterable[int]) -> None:
        """Hear that an attack has been rolled at the individuals with these ids."""
