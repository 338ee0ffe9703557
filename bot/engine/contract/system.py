"""What a system of initiative can do. Only `settle` has to be written."""

from abc import ABCMeta, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct, StructMeta

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.offers import ROLL, Offer, Verb, finish_offer, why_spent
from bot.engine.contract.pool_game import PoolGame
from bot.engine.contract.rows import Prompt, Section, by_side, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.contract.traits import AnyTrait
from bot.engine.dice.formula import Bonus
from bot.engine.model.fight import Combatant, Fight, Phase


@dataclass(frozen=True)
class RollRequest:
    combatants: Sequence[Combatant]
    named: bool = True  # False if nobody was named, and these are all that the roller owns.
    bonus: Bonus | None = None
    result: int | None = None
    tiebreak: int | None = None
    modifier: str | None = None
    shift: int | None = None
    may_ask: bool = False  # Whether a form may be raised. Not when the bot rolls for someone.


class _AbstractStruct(StructMeta, ABCMeta):
    pass


class System(Struct, metaclass=_AbstractStruct):
    """A way of taking turns. Its fields are its stored state, and its methods the rules.

    The core changes the roster without telling the system. It calls `settle` after every public
    step instead, and the system works out from who is left what happens next. It reads
    `fight.placed`, and leaves summons and retainers to the core.
    """

    verbs: ClassVar[tuple[Verb, ...]] = ()  # Every button that it can offer, besides Done.
    traits: ClassVar[tuple[AnyTrait, ...]] = ()
    # Traits that a player may set on their own character. In other systems only the GM may.
    players_may_set: ClassVar[tuple[AnyTrait, ...]] = ()
    has_order: ClassVar[bool] = True  # False where people choose who goes.
    holds_outlast_rounds: ClassVar[bool] = False
    opens_in: ClassVar[Phase] = Phase.ACTING  # The phase in which a fight starts.
    # A stored key for what the bonus stands for, such as "wits-and-dexterity", or "" if it is
    # unused. A character keeps one bonus for each such key.
    bonus_is: ClassVar[str] = ""
    takes_totals: ClassVar[bool] = False  # Whether each combatant's total can be typed in.
    takes_decimals: ClassVar[bool] = False  # Whether a bonus may have two, as 5.75 has.
    pool_game: ClassVar[PoolGame | None] = None

    @abstractmethod
    def settle(self, step: Step) -> None:
        """Bring the order up to date with the roster, and call whoever is next."""

    def open_round(self, step: Step) -> None:
        """Reset what the system keeps for a round. Not called for the first round."""

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        """Hear that the named house rules have changed, before any turn of the round is taken."""

    def round_is_over(self, fight: Fight) -> bool:
        """Whether the round is over. Asked only when nobody has the floor."""
        return not fight.placed.ready

    def counts_bonus(self, fight: Fight) -> bool:
        """Whether a combatant's bonus bears on the order, under this fight's house rules."""
        return bool(self.bonus_is)

    def is_open_ended(self, fight: Fight) -> bool:
        """Whether everyone goes on until they `turns.run_out`, with no set number of turns."""
        return False

    def allot_turns(self, fight: Fight) -> None:
        """Set each combatant's `extra` turns, if the system decides them. Runs before `settle`."""

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        """Let a combatant with a turn left act now, at the GM's word."""
        turns.begin(step, combatant, in_order=False)

    def joined(self, step: Step, combatant: Combatant) -> None:
        """Hear that a player has joined. A form may be raised here for what the system needs."""

    def rescored(self, step: Step, combatant: Combatant, was: Combatant) -> None:
        """Hear that a combatant's bonus, or a trait that `gives_place`, has been edited."""

    def rename_side(self, old: str, new: str) -> None:
        """Move whatever is kept under a side's name."""

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        """Give one who leaves a group the group's place. Otherwise it counts as a newcomer."""

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        """Put a combatant just after or before another, until the order is made anew."""
        raise Refusal(tr("This system has no order to move anyone in. /init act gives the floor."))

    # What the table sees and can press. These change nothing.

    def offers(self, fight: Fight) -> list[Offer]:
        """What can be pressed now, with the GM's obvious next step first."""
        return finish_offer(fight)

    def prompt(self, fight: Fight) -> Prompt:
        return turn_prompt(fight)

    def sections(self, fight: Fight) -> list[Section]:
        return by_side(fight)

    def acting(self, fight: Fight) -> Combatant | None:
        return fight.placed.acting

    def called(self, fight: Fight) -> list[Combatant]:
        """The combatants whom the table is waiting for."""
        if (acting := self.acting(fight)) is not None:
            return [acting]
        return self.unrolled(fight) if fight.phase is Phase.ROLLING else []

    def simultaneous(self, fight: Fight) -> list[Combatant]:
        """The combatants who are acting at one instant. None of them falls until all have acted."""
        return []

    def why_spent(self, fight: Fight, combatant: Combatant) -> str | None:
        """Why this combatant has no turn to take, or None if it has one."""
        return why_spent(fight, combatant)

    def exported(self, fight: Fight) -> dict[str, object]:
        """What the system adds to the fight's export."""
        return {}

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        """What the system adds to this combatant's part of the export."""
        return {}

    # For systems with dice or cards.

    def unrolled(self, fight: Fight) -> list[Combatant]:
        """The combatants who have still to roll."""
        return []

    def has_rolled(self, fight: Fight) -> bool:
        """Whether anyone has rolled yet for the order that is being made."""
        return False

    def invites_rolls(self, fight: Fight) -> bool:
        """Whether the board has a Roll button, by which newcomers also join."""
        is_gathering = not fight.begun and len(fight.placed.sides) < 2
        return (fight.phase is Phase.ROLLING or is_gathering) and ROLL in self.verbs

    def roll(self, step: Step, request: RollRequest) -> None:
        """Roll or deal, or refuse without changing anything."""
        raise Refusal(tr("This system has no dice, so there is nothing to roll."))
