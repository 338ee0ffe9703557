"""The core of a fight: who is in it, who has acted, and whose turns are open.

Everything here is public except some traits, such as a monster's hit points, which only the feature
or system that owns them may show. These shapes are stored, so a change needs an upgrader.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.dice.formula import Bonus
from bot.engine.model.actions import Actor
from bot.engine.model.events import Event

PLAYERS = "Players"
MONSTERS = "Monsters"
MAX_SIDES = 8
FELL_ELSEWHERE = 0  # The `fell_in` of a character who went down in another fight.

Value = TypeVar("Value")


class Status(StrEnum):
    UP = "up"
    DOWN = "down"
    AWAY = "away"


_UP = Status.UP  # Looking up a member is slow, and a press tests this hundreds of times.
_MEMBERS, _SIDE, _TRAITS = attrgetter("members"), attrgetter("side"), attrgetter("traits")


class Phase(StrEnum):
    GATHERING = "gathering"  # Waiting for combatants. The export calls it "rolling".
    ROLLING = "rolling"
    CHOOSING = "choosing"
    DECLARING = "declaring"
    ACTING = "acting"
    ENDED = "ended"
    # For a stand-in fight made of the party's characters. It is never stored.
    BETWEEN_FIGHTS = "between-fights"


class Role(StrEnum):
    """The kind of follower that a player runs besides their own character."""

    SUMMON = "summon"
    RETAINER = "retainer"


class Score(Struct, frozen=True, omit_defaults=True):
    """A bonus, and the traits that go with it."""

    bonus: Bonus | None = None
    traits: dict[str, int] = {}


class BonusMeanings(Struct, frozen=True, omit_defaults=True):
    """A character's bonuses for other kinds of system, since a DEX of 40 is no bonus to a d20."""

    bonus_is: str = ""  # What the present bonus stands for (`System.bonus_is`), if known.
    scores: dict[str, Score] = {}  # The other bonuses, by what they stand for.


class Combatant(Struct, omit_defaults=True, eq=False, gc=False):
    id: int  # Negative while hidden, so that public ids show no gap.
    name: str
    side: str
    player: int | None = None  # A Discord user id, or None if the GM runs them.
    bonus: Bonus | None = None  # None if it was never given.
    elsewhere: BonusMeanings | None = None
    turns: int = 1
    status: Status = Status.UP
    traits: Mapping[str, Any] = {}  # Those that are set, by key. Read them through their `Trait`.
    turns_begun: int = 0
    character: int | None = None  # Their id in the party, if they are one of its characters.
    fell_in: int | None = None  # The round in which they went down, or `FELL_ELSEWHERE`.
    stand_in: int | None = None  # A user who may act for its player, and is pinged in their place.
    left_in: int | None = None  # The round in which they left a fight that had begun.
    came_from: str | None = None  # The side they began the fight on, if they have changed.
    members: tuple["Combatant", ...] = ()  # If this is a group, which takes its turns as one.

    role: Role | None = None
    # The id of the leader after whose turns they act. A follower has no place in the order.
    follows: int | None = None
    # This round only.
    used: int = 0  # Turns finished or lost.
    extra: int = 0  # Turns gained, or given up when negative.
    late: bool = False  # Arrived after their place had passed.
    put_off: int = 0  # How often they were called and then made to wait.
    # Whether they have another turn. None unless the system has no set number of turns.
    goes_on: bool | None = None
    mid_turn: bool = False  # They have played a part of a turn that has several.

    @property
    def hidden(self) -> bool:
        return self.id < 0

    @property
    def individuals(self) -> list["Combatant"]:
        return [*self.members] or [self]

    @property
    def modifier(self) -> int:
        """The bonus without its dice."""
        return 0 if self.bonus is None else self.bonus.flat

    @property
    def turns_left(self) -> int:
        """How many turns remain this round, with an open one. At most 1 if turns are open-ended."""
        left = self.turns + self.extra - self.used if self.goes_on is None else int(self.goes_on)
        return left if left > 0 and self.status is _UP and not self.late else 0

    def refresh(self) -> None:
        self.used, self.extra, self.late, self.put_off, self.goes_on = 0, 0, False, 0, None
        self.mid_turn = False

    def take_round_of(self, other: "Combatant") -> None:
        """Copy the other's count of turns, as a group's member does from the group."""
        self.used, self.extra, self.late = other.used, other.extra, other.late
        self.goes_on, self.turns_begun = other.goes_on, other.turns_begun
        self.mid_turn = other.mid_turn

    def copy(self) -> "Combatant":
        """A copy that is safe to change. Traits are only ever replaced, so they are shared."""
        if self.members:
            return replace(self, members=tuple(one.copy() for one in self.members))
        return replace(self)


def individuals_of(combatants: Iterable[Combatant]) -> list[Combatant]:
    everyone = list(combatants)
    if not any(map(_MEMBERS, everyone)):  # A fast path, as most fights have no groups.
        return everyone
    return [one for combatant in everyone for one in combatant.members or (combatant,)]


class Turn(Struct, frozen=True):
    id: int
    who: int
    in_order: bool  # False for a turn taken out of order: given by the GM, held or cut in with.


class WayOfPlaying(Struct, frozen=True):
    """A stored choice of system, with its game and house rules."""

    system: str
    game: str
    rules: dict[str, str]


class Lineup(Struct, kw_only=True):
    """Some combatants, and those of their turns that are open."""

    roster: list[Combatant] = []
    floor: list[Turn] = []  # Open turns. The last is acting, and the rest are suspended.

    def holder(self, turn: Turn) -> Combatant:
        return next(c for c in self.roster if c.id == turn.who)

    @property
    def acting(self) -> Combatant | None:
        return self.holder(self.floor[-1]) if self.floor else None

    @property
    def up(self) -> list[Combatant]:
        return [c for c in self.roster if c.status is _UP]

    @property
    def out(self) -> list[Combatant]:
        """The combatants who are down or away."""
        return [c for c in self.roster if c.status is not _UP]

    @property
    def ready(self) -> list[Combatant]:
        """Everyone with a turn left, in roster order."""
        return [c for c in self.roster if c.turns_left]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(map(_SIDE, self.roster)))


class Fight(Lineup, kw_only=True):
    """The public state of a fight. `roster` has everyone, while systems read `placed`."""

    id: int
    name: str | None
    preset: str
    game: str = ""  # The `game_key` of its preset: which game it is, or a line of the table's own.
    rules: Mapping[str, str]
    # The old values of changed rules, which count until this round ends.
    outgoing_rules: Mapping[str, str] = {}
    next_system: WayOfPlaying | None = None  # The system that takes over when the next round opens.
    gms: Mapping[int, str] = {}  # User id to display name.
    round: int = 1
    phase: Phase
    # Whether the first turn has been taken up. Until then, newcomers reopen the order.
    begun: bool = False
    departed: list[Combatant] = []  # Those who left, as they were then, in case they come back.
    former_names: tuple[str, ...] = ()  # What renamed monsters were called, the latest last.
    held: list[int] = []  # The ids of those who are holding a turn for later, earliest first.
    played: list[int] = []  # Whose turns have been finished this round, in order.
    has_followers: bool = False  # Whether anyone in this fight has ever followed another.
    to_follow: tuple[int, ...] = ()  # Followers whose leader has just acted, the next first.
    # Whether, this round, all of a combatant's turns count as one long turn.
    in_parts: bool = False
    # The ids of those struck down in a simultaneous turn, who stay up until it is over.
    falling: tuple[int, ...] = ()
    rounds_played: int = 0
    kept: Mapping[str, Any] = {}  # What features store, by key. Read it through their `FightValue`.
    last: Event = Event(0, "")  # The latest thing that happened.
    steps: int = 0  # Public steps since the start, less those undone.
    undos: int = 0  # Part of every scope, so that a button from before an undo is stale.
    serial: int = 0  # The last id given to a combatant, a turn or a slot.

    @property
    def placed(self) -> Lineup:
        """The combatants with a place of their own in the order: everyone but followers."""
        if not self.has_followers:
            return self
        followers = {c.id for c in self.roster if c.follows is not None}
        return Lineup(
            roster=[c for c in self.roster if c.id not in followers],
            floor=[turn for turn in self.floor if turn.who not in followers],
        )

    @property
    def known(self) -> list[Combatant]:
        """Everyone in the fight, and everyone who has left it and may come back."""
        return self.roster + self.departed

    @property
    def not_playing(self) -> list[Combatant]:
        """Everyone whom a system may call later but not now: the out, the departed, followers."""
        placed = set(self.placed.up)
        return [c for c in self.known if c not in placed]

    @property
    def acting_follower(self) -> Combatant | None:
        acting = self.acting if self.has_followers else None
        return acting if acting is not None and acting.follows is not None else None

    @property
    def has_had_a_turn(self) -> bool:
        """Whether anyone has played, held or claimed a turn in this fight. A roll is no turn."""
        if self.round > 1 or self.played or (self.begun and (self.floor or self.held)):
            return True
        return any(c.mid_turn for c in self.roster)

    @property
    def awaits_monsters(self) -> bool:
        """Whether the board is empty or, before the first turn, has only players' characters."""
        if self.roster and self.has_had_a_turn:
            return False
        return all(c.player is not None for c in self.roster)

    def followers_of(self, leader_id: int) -> list[Combatant]:
        return [c for c in self.roster if c.follows == leader_id]

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    def is_gm(self, actor: Actor) -> bool:
        return actor.id in self.gms

    def owns(self, actor: Actor, combatant: Combatant) -> bool:
        if combatant.player is None:
            return self.is_gm(actor)
        return actor.id in (combatant.player, combatant.stand_in)

    def is_played(self, combatant: Combatant) -> bool:
        """Whether a player, rather than a GM, runs this combatant."""
        return combatant.player is not None and combatant.player not in self.gms

    def has_acted(self, combatant: Combatant) -> bool:
        """Whether they played or gave up a turn this round, rather than sat it out."""
        return combatant.extra < 0 or combatant.id in self.played

    def find(self, combatant_id: int) -> Combatant | None:
        return next((c for c in self.roster if c.id == combatant_id), None)

    def of_the_known(self, by_id: dict[int, Value]) -> dict[int, Value]:
        """Drop the entries of combatants who are neither in the fight nor among its departed."""
        if len(by_id) <= len(self.roster) + len(self.departed):
            return by_id  # A few too many do no harm, and this is asked at every step.
        known = {c.id for c in self.known}
        return {who: value for who, value in by_id.items() if who in known}

    def taker_of(self, individual_id: int) -> Combatant | None:
        """The combatant who takes this individual's turns: the individual, or its group."""
        return next(
            (c for c in self.roster if any(one.id == individual_id for one in (c, *c.members))),
            None,
        )

    def leader_of(self, follower: Combatant) -> Combatant | None:
        """The character whom a summon or a retainer follows, while that one is up."""
        if follower.role is None or follower.player is None:
            return None
        return next((c for c in self.up if c.player == follower.player and c.role is None), None)

    @property
    def is_plain(self) -> bool:
        """Whether it has only turns: no combatant or group has a trait, and no value is kept."""
        return not (self.kept or any(map(_TRAITS, chain(self.roster, self.individuals))))

    def anyone_has(self, trait_key: str) -> bool:
        return trait_key in chain.from_iterable(map(_TRAITS, self.individuals))

    def turn_of(self, combatant: Combatant) -> Turn | None:
        for turn in self.floor:
            if turn.who == combatant.id:
                return turn
        return None

    def has_open_turn(self, combatant: Combatant) -> bool:
        """Whether they have a turn on the floor, or are holding one."""
        return self.turn_of(combatant) is not None or combatant.id in self.held

    @property
    def individuals(self) -> list[Combatant]:
        """Everyone in the fight, with each group's members in place of the group."""
        return individuals_of(self.roster)
