"""What a table keeps from one fight to the next, in however many channels it plays."""

from typing import Any

from msgspec import Struct

from bot.engine.dice.formula import Bonus
from bot.engine.model.actions import Actor
from bot.engine.model.events import Event
from bot.engine.model.fight import BonusMeanings


class Character(Struct, frozen=True, omit_defaults=True):
    """A player's character as the party keeps it."""

    id: int  # It never changes. The name is only a label.
    player: int
    name: str
    side: str
    bonus: Bonus | None = None
    traits: dict[str, Any] = {}  # Rounds in them are counted as from a fight's first.
    elsewhere: BonusMeanings | None = None
    down: bool = False
    absent: bool = False  # They were taken out, and come back only if their player joins.
    retainer: bool = False
    known_to: tuple[int, ...] = ()  # For a concealed character, the GMs who know the secret.


class Party(Struct, frozen=True, omit_defaults=True):
    """The truth about a table's characters, GMs and rules. Each of its fights follows it."""

    id: int = 0
    name: str = ""
    gms: dict[int, str] = {}  # User id to display name.
    # Those that were set: as `system/name`, or by name alone if they hold in every system.
    rules: dict[str, str] = {}
    characters: tuple[Character, ...] = ()  # As the table last saw them.
    concealed: tuple[Character, ...] = ()  # Those whom a GM has hidden, as they really are.
    rests: int = 0  # Stands in the id of a Rest button, so that a double tap rests once.
    revision: int = 0  # Goes up with every change, and is 0 until the party is stored.
    last: Event | None = None  # The latest step between fights, until a fight changes someone.

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters if not character.absent]

    def is_run_by(self, actor: Actor) -> bool:
        """A party with no GM goes to whoever asks."""
        return actor.id in self.gms or not self.gms

    def includes(self, user_id: int) -> bool:
        return user_id in self.gms or any(one.player == user_id for one in self.present)


NO_PARTY = Party()

# A character before and after a change. None stands for one that the party does not have.
Pair = tuple[Character | None, Character | None]


class PartyChange(Struct, frozen=True, omit_defaults=True):
    """What a step does to a party. Each pair is how something was, and how it is now."""

    characters: tuple[Pair, ...] = ()
    rules: tuple[dict[str, str], dict[str, str]] = ({}, {})
    concealed: tuple[Pair, ...] = ()

    def backwards(self) -> "PartyChange":
        characters, concealed = (
            tuple((now, was) for was, now in reversed(pairs))
            for pairs in (self.characters, self.concealed)
        )
        return PartyChange(characters, (self.rules[1], self.rules[0]), concealed)

    @property
    def everyone(self) -> list[Character]:
        return [one for pair in (*self.characters, *self.concealed) for one in pair if one]


class PartyStep(Struct, frozen=True):
    """A step that was taken between fights, and can be undone."""

    change: PartyChange
    account: Event
    actor: int
    gm_only: bool
    secret: bool = False  # It changed only those who are hidden.


class PartyLink(Struct, frozen=True, omit_defaults=True):
    """How a channel's fight stands to its party."""

    party: int = 0  # Its id.
    revision: int = 0  # The revision of the party that the fight has taken up.
    run_by_party: bool = False  # Its GMs are the party's. Otherwise they are guests.
    # What holds for this fight only: rules by name, and characters' values by character id.
    own_rules: tuple[str, ...] = ()
    own_values: dict[int, tuple[str, ...]] = {}

    # How the fight opened.
    arrivals: tuple[int, ...] = ()  # The combatants who came with the party.
    without_party: bool = False
    party_is_a_guess: bool = False  # The channel had none, and nobody named one.
    system_was_typed: bool = False  # Otherwise another party would bring its own.

    # For undo.
    replacements: int = 0  # How often another party has come. Undo does not reach back past one.
    wrote: PartyChange | None = None  # By the latest public step. Formats 1 and 2 did not keep it.
    wrote_in_secret: PartyChange | None = None  # By the latest secret step.
    steps_since: tuple[PartyStep, ...] = ()  # Those taken on the party since the fight ended.
