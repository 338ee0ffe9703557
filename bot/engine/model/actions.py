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
    """A request to the engine. If the engine asks a question, it is sent again with the answer."""

    # Whether typing it reposts the board at the bottom of the channel. Other commands edit the
    # board in place, and get a private receipt.
    moves_play: ClassVar[bool] = False
    # Whether typing it with no fight on asks for a system, starts a fight and then goes ahead.
    opens_a_fight: ClassVar[bool] = False
    # Whether it is applied to the party when no fight is on.
    between_fights: ClassVar[bool] = False
    # Whether a new thread must find its party first. `between_fights` implies this.
    picks_party: ClassVar[bool] = False
    # Whether, between fights, it also works on a party that has no characters yet.
    founds_party: ClassVar[bool] = False

    scope: Scope | None = None  # Set by a button. A typed command has none, and is never stale.
    target: Who | None = None  # Whom it is aimed at.
    # A form's answers by field key, once it has been filled in.
    answers: Mapping[str, str] | None = None
    choices: Mapping[str, str] = {}  # What was picked in answer to each `Choice`, by its name.
    party_id: int | None = None  # The answer to "Which party?"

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
    """A request to take one of the moves on offer, such as Done or Hold, named by its verb."""

    moves_play = True

    if_lacking: str = ""  # The refusal if the fight's {system} has no such verb.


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
    founds_party = True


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
    """A request for the floor: a player claims a turn, or the GM gives anyone one."""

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
    """An action that reads a list of combatants, which may be shown in a preview first."""

    # The list as typed. If no list is given in any way, a form asks for one.
    names: str | None = None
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
    group: bool | None = None  # None leaves it to the house rule `groups`.
    fixed: int | None = None
    offered: tuple[str, ...] = ()  # The names of the prepared encounters that its form offers.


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
    to_gm: bool | None = None  # Take the combatant from its player, for the GM to run.
    stand_in: int | None = None
    no_stand_in: bool | None = None
    group: bool | None = None
    retainer: bool | None = None
    after: Who | None = None
    before: Who | None = None
    traits: Mapping[str, str | None] = {}  # By key, and of any system. None puts the default back.


class SetTrait(Action, frozen=True, kw_only=True):
    """Set one of a combatant's traits or, with no value, put its default back."""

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
    value: str | None  # With None, a form asks for it.
    # Whose rule it is, between fights. By default, the channel's last system.
    system: str | None = None
    by_menu: bool = False  # Whether it came from the rules menu, which is then redrawn.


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
    founds_party = True

    kind: str
    who: str | None = None
    after: int | None = None  # For a button: how many rests the party had had when it was drawn.


class ShowParty(Action, frozen=True, kw_only=True):
    picks_party = True


class UseParty(Action, frozen=True, kw_only=True):
    """Make a party this channel's: the one named or picked, or else a new one."""

    name: str | None = None


def dump_action(action: Action) -> bytes:
    """Encode an action, to be stored while it waits for the answer to a question."""
    return msgspec.json.encode(action)


def load_action(stored: bytes) -> Action | None:
    """Decode a stored action, or return None if this release has no such action."""
    kinds = [Action]
    for kind in kinds:
        kinds += kind.__subclasses__()
    try:
        name = msgspec.json.decode(stored)["type"]
        return msgspec.json.decode(stored, type={kind.__name__: kind for kind in kinds}[name])
    except (KeyError, msgspec.MsgspecError):
        return None
