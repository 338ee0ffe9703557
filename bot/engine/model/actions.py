"""What people can ask for. A button and its command make the same action.

Text fields hold what was typed: the engine parses them, so it words the refusals too.
"""

from collections.abc import Mapping
from typing import ClassVar, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model.drafts import Draft, Monster, PreparedList

# A typed name, or the id of a combatant picked from a menu.
Who = str | int
Several = Who | tuple[int, ...]
COMBATANT_FIELDS = WHO, TARGET = "who", "target"


class Actor(Struct, frozen=True):
    id: int
    name: str
    manages_server: bool = False


class Scope(Struct, frozen=True):
    """The fight, and the moment in it, that a button was drawn for."""

    fight: int
    moment: str = ""


class Action(Struct, frozen=True, kw_only=True, tag=True):
    """Any action may be met with a question, and then comes again with the answer."""

    # Typed, it brings the board to the bottom. Other commands edit it, with a private receipt.
    moves_play: ClassVar[bool] = False
    # Typed where no fight is on, it is carried out once a system has been chosen.
    opens_a_fight: ClassVar[bool] = False
    # Where no fight is on, it is played on the party.
    between_fights: ClassVar[bool] = False
    # In a new thread, a party is looked for first, as it is for any action between fights.
    picks_party: ClassVar[bool] = False

    scope: Scope | None = None  # None for a typed command, which always means now.
    target: Who | None = None  # Whom it is aimed at.
    answers: Mapping[str, str] | None = None  # None until a form has been filled in.
    choices: Mapping[str, str] = {}  # What was picked in answer to each `Choice`, by its name.
    party_id: int | None = None  # Once they have been asked which party.

    @property
    def may_take_long(self) -> bool:
        """Whether it reads so much text that it should be applied off the event loop."""
        return False

    def with_choice(self, name: str, value: str) -> Self:
        """The action with a `Choice` answered. `who` and `target` take a combatant's id."""
        if name in COMBATANT_FIELDS:
            return replace(self, **{name: int(value)})
        return replace(self, choices={**self.choices, name: value})


class Press(Action, frozen=True, kw_only=True):
    """An action that a button's id can stand for."""

    verb: str
    who: Who | None = None


class Move(Press, frozen=True, kw_only=True):
    """Take up one of the system's offers."""

    moves_play = True

    if_lacking: str = ""  # The message for a {system} that lacks this verb.


class Join(Press, frozen=True, kw_only=True):
    opens_a_fight = True

    verb: str = "join"
    name: str | None = None
    bonus: str | None = None
    side: str | None = None
    for_features: Mapping[str, str] = {}  # Options that a feature reads, by name.
    summon: bool = False
    retainer: bool = False


class JoinParty(Join, frozen=True, kw_only=True):
    opens_a_fight = False
    between_fights = True


class Roll(Press, frozen=True, kw_only=True):
    moves_play = True
    opens_a_fight = True

    verb: str = "roll"
    bonus: str | None = None
    result: int | None = None
    tiebreak: int | None = None
    modifier: str | None = None
    shift: int | None = None


class Act(Press, frozen=True, kw_only=True):
    """A player claims a turn. The GM gives anyone the floor."""

    moves_play = True

    verb: str = "act"


class Start(Action, frozen=True, kw_only=True):
    picks_party = True
    moves_play = True

    fight: int  # An id that no earlier fight in the channel had.
    system: str | None = None
    name: str | None = None
    party: bool = True
    as_gm: bool = True
    prepared: PreparedList | None = None

    @property
    def may_take_long(self) -> bool:
        return self.prepared is not None


class ListAction(Action, frozen=True, kw_only=True):
    """An action that reads a list of combatants, and may meet a preview."""

    names: str | None = None  # With no list of any sort, a form asks.
    upload: str | None = None  # The text of a file.
    bestiary: tuple[Monster, ...] = ()  # The GM's monsters that the list may name.
    draft: Draft | None = None

    @property
    def may_take_long(self) -> bool:
        return True


class Add(ListAction, frozen=True, kw_only=True):
    opens_a_fight = True

    prepared: PreparedList | None = None
    bonus: str | None = None
    side: str | None = None
    player: int | None = None
    turns: int | None = None
    hidden: bool = False
    group: bool | None = None  # None: as the house rule has it.
    fixed: int | None = None
    offered: tuple[str, ...] = ()  # The names of the encounters that its form offers.


class Edit(Action, frozen=True, kw_only=True):
    between_fights = True
    who: Several
    name: str | None = None
    bonus: str | None = None
    side: str | None = None
    player: int | None = None
    status: str | None = None
    acted: bool | None = None
    hidden: bool | None = None
    turns: int | None = None
    to_gm: bool | None = None  # Take it back from its player.
    stand_in: int | None = None
    no_stand_in: bool | None = None
    group: bool | None = None
    retainer: bool | None = None
    after: Who | None = None
    before: Who | None = None
    traits: Mapping[str, str | None] = {}  # Of any system, by key. None puts the default back.


class SetTrait(Action, frozen=True, kw_only=True):
    """Set one of this fight's traits or, with no value, put its default back."""

    between_fights = True

    who: Several
    trait: str
    value: str | None = None


class Remove(Action, frozen=True, kw_only=True):
    between_fights = True
    who: Several


class SetRule(Action, frozen=True, kw_only=True):
    picks_party = True
    rule: str
    value: str | None  # None: a form asks.
    system: str | None = None  # Between fights. Otherwise it is the channel's last.
    by_menu: bool = False  # It is answered with the rules as they now are.


class ToggleGm(Action, frozen=True, kw_only=True):
    between_fights = True
    user: Actor


class ClaimGm(Action, frozen=True, kw_only=True):
    """Become the GM of a fight that has none."""


class Next(Action, frozen=True, kw_only=True):
    """End the turn or, for the GM, take the obvious next step."""

    moves_play = True


class RollForTheRest(Action, frozen=True, kw_only=True):
    pass


class NextRound(Action, frozen=True, kw_only=True):
    moves_play = True


class End(Action, frozen=True, kw_only=True):
    moves_play = True


class Undo(Action, frozen=True, kw_only=True):
    moves_play = True


class TakeRest(Action, frozen=True, kw_only=True):
    between_fights = True

    kind: str
    who: str | None = None
    after: int | None = None  # For a button: how many rests the party had had when it was drawn.


class ShowParty(Action, frozen=True, kw_only=True):
    picks_party = True


class UseParty(Action, frozen=True, kw_only=True):
    """With neither a name nor a party that was picked, it makes a new one."""

    name: str | None = None


def dump_action(action: Action) -> bytes:
    """For an action that has to wait, across a restart too, for the answer to its question."""
    return msgspec.json.encode(action)


def load_action(stored: bytes) -> Action | None:
    """None if this release has no such action."""
    kinds = [Action]
    for kind in kinds:
        kinds += kind.__subclasses__()
    try:
        name = msgspec.json.decode(stored)["type"]
        return msgspec.json.decode(stored, type={kind.__name__: kind for kind in kinds}[name])
    except (KeyError, msgspec.MsgspecError):
        return None
