"""A system under its public name, with all that the rest of the bot needs to present it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.base.words import tr_later
from bot.engine.contract.game import Game
from bot.engine.contract.rules import Rule
from bot.engine.contract.system import System
from bot.engine.lists import Term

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


@dataclass(frozen=True)
class OrderedBy:
    """What a system orders monsters by. The GM is told of any that are listed without it."""

    any_of: tuple[str, ...]  # Keys of traits, or `bonus`.
    otherwise: str  # A sentence that shows {names}.


@dataclass(frozen=True, eq=False, kw_only=True)
class Preset:
    name: str  # It is typed and stored, so it never changes.
    title: str
    summary: str
    system: type[System]
    # Markdown, one step a line. It may name a rule in braces, or be a rule that is `told`.
    how_to_play: tuple[str | Rule, ...]
    rules: tuple[Rule, ...] = ()  # Its own. One named like a general rule replaces that.
    defaults: Mapping[str, str] = field(default_factory=dict)  # For general rules and features'.
    terms: tuple[Term, ...] = ()  # Its games' own words in a list, such as Stamina.
    ordered_by: OrderedBy | None = None
    demo: Scene = field(default_factory=Scene)
    game: Game | None = None  # Only the registry sets it, for a system as one game plays it.

    @property
    def game_key(self) -> str:
        return self.game.key if self.game else ""

    def __post_init__(self) -> None:
        """A verb that could not be pressed is found at import, not at a table."""
        for verb in self.system.verbs:
            if not _KEY.fullmatch(verb.key):
                raise ValueError(
                    f"{self.name}: the key {verb.key!r} must be up to 20 small letters, digits "
                    "and hyphens, start with a letter, and not start with gm-"
                )
