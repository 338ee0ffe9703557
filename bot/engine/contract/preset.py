"""A system under its public name, with all that the rest of the bot needs to present it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.base.words import tr_later
from bot.engine.contract.game import Game
from bot.engine.contract.rules import Rule
from bot.engine.contract.system import System
from bot.engine.lists import Term

OWN_LINE = "own"  # The `game_key` of a system that was started with rules typed after its name.
_KEY = re.compile(r"(?!gm-)[a-z][a-z0-9-]{0,19}")


@dataclass(frozen=True)
class Scene:
    """The fight that the demo opens with."""

    name: str = tr_later("Goblin ambush")
    monsters: str = tr_later("Goblin x6")
    # Each player's character and its bonus.
    party: Mapping[str, str] = field(
        default_factory=lambda: {"Aria": "4", "Borin": "0", "Cass": "2", "Dara": "1"}
    )
    # What `/character` is told, for each character or kind of monster.
    stats: Mapping[str, str] = field(default_factory=dict)
    attacks: tuple[str, ...] = ()  # The values of the rule `attacks` that those stats are good for.


@dataclass(frozen=True)
class OrderedBy:
    """What a system orders monsters by. The GM is told of any that are listed without it."""

    any_of: tuple[str, ...]  # Keys of traits, or `bonus`.
    otherwise: str  # What the GM is told, with those monsters as {names}.


@dataclass(frozen=True, eq=False, kw_only=True)
class Preset:
    name: str  # The system's name, which is typed and stored, and so never changes.
    title: str
    summary: str
    system: type[System]
    # The steps of its help: Markdown, where {die} is that rule's value, or a rule, for its `help`.
    how_to_play: tuple[str | Rule, ...]
    rules: tuple[Rule, ...] = ()  # Its own. One named like a general rule replaces that.
    defaults: Mapping[str, str] = field(default_factory=dict)  # For general rules and features'.
    terms: tuple[Term, ...] = ()  # Its games' own words in a list, such as Stamina.
    ordered_by: OrderedBy | None = None
    demo: Scene = field(default_factory=Scene)
    # Only the registry sets these two, as it makes a preset for each game from its system's.
    game: Game | None = None
    game_key: str = ""  # What its rules are stored under, unless that is just the system's name.

    @property
    def is_named_game(self) -> bool:
        """Whether it is a game with a name apart from its system's, as D&D is in `classic`."""
        return self.game_key not in ("", OWN_LINE)

    @property
    def bonus_is(self) -> str:
        """A stored key for what a bonus stands for here, or nothing if no bonus counts."""
        return (self.game and self.game.bonus_is) or self.system.bonus_is

    def __post_init__(self) -> None:
        """A verb that could not be pressed is found at import, not at a table."""
        for verb in self.system.verbs:
            if not _KEY.fullmatch(verb.key):
                raise ValueError(
                    f"{self.name}: the key {verb.key!r} must be up to 20 small letters, digits "
                    "and hyphens, start with a letter, and not start with gm-"
                )
