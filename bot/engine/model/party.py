"""The party: the characters, GMs and rules that a table keeps from one fight to the next."""

from typing import Any

from msgspec import Struct

from bot.engine.dice.formula import Bonus
from bot.engine.model.actions import Actor
from bot.engine.model.events import Event
from bot.engine.model.fight import BonusMeanings


class Character(Struct, frozen=True, omit_defaults=True):
    """A player's character as the party keeps it."""

    id: int  # Never changes, while the name may.
    player: int
    name: str
    side: str
    bonus: Bonus | None = None
    # By key. Round numbers in them count from the next fight's first round.
    traits: dict[str, Any] = {}
    elsewhere: BonusMeanings | None = None
    down: bool = False
    absent: bool = False  # Taken out of the party, until their player joins again.
    retainer: bool = False
    known_to: tuple[int, ...] = ()  # For a concealed character, the GMs who know the secret.


class Party(Struct, frozen=True, omit_defaults=True):
    """A table's characters, GMs and rules. Its fights, in any channel, copy from this record."""

    id: int = 0
    name: str = ""
    gms: dict[int, str] = {}  # User id to display name.
    # The house rules that were set: keyed `system/name`, or `name` if they hold in every system.
    rules: dict[str, str] = {}
    characters: tuple[Character, ...] = ()  # As the table last saw them.
    concealed: tuple[Character, ...] = ()  # The true records of characters whom a GM has hidden.
    # How many it has had. A Rest button's id holds this, so that a double tap rests once.
    rests: int = 0
    revision: int = 0  # Goes up with every change, and is 0 until the party is stored.
    games_named: tuple[str, ...] = ()  # Each game that its GM has started, as `system/game`.
    # The log line of the latest step between fights, until a fight changes someone.
    last: Event | None = None

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters if not character.absent]

    def is_run_by(self, actor: Actor) -> bool:
        """Whether the actor may act as the party's GM. Anyone may, while it has none."""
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


NO_CHANGE = PartyChange()


class PartyStep(Struct, frozen=True):
    """A change made to the party between fights, kept so that it can be undone."""

    change: PartyChange
    account: Event
    actor: int
    gm_only: bool
    secret: bool = False  # Whether it changed only hidden characters.


class PartyLink(Struct, frozen=True, omit_defaults=True):
    """A fight's tie to its party: which party it is, where the two differ, and what undo needs."""

    party: int = 0  # The party's id.
    revision: int = 0  # The party's revision when the fight last copied from it.
    run_by_party: bool = False  # Whether the fight's GMs are the party's, rather than guests.
    # What was set for this fight only: rules by name, and characters' values by character id.
    own_rules: tuple[str, ...] = ()
    own_values: dict[int, tuple[str, ...]] = {}

    # How the fight opened.
    arrivals: tuple[int, ...] = ()  # The ids of the combatants who came with the party.
    without_party: bool = False
    is_first_fight: bool = False  # The party had never played or chosen a game.
    party_is_a_guess: bool = False  # The channel had no party, and nobody named one.
    system_was_typed: bool = False  # If not, a change of party also changes the system.
    rules_were_typed: bool = False  # If not, a change of party also changes the house rules.

    # For undo.
    replacements: int = 0  # How often the fight has changed party. Undo stops at such a change.
    # What the latest public step did to the party. Formats 1 and 2 did not keep it.
    wrote: PartyChange | None = None
    wrote_in_secret: PartyChange | None = None  # The same, for the latest secret step.
    steps_since: tuple[PartyStep, ...] = ()  # The steps taken on the party since the fight ended.
