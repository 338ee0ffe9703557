"""A game is a row of data: its names, a system, house rules and its own words."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.engine.base.text import unaccented
from bot.engine.lists import Term


@dataclass(frozen=True, eq=False)
class Game:
    title: str
    line: str  # A system's name and any rules that are not channel-wide, as typed at a start.
    summary: str = ""  # How a round goes, for menus, where the system's own summary is untrue.
    also: tuple[str, ...] = ()  # Other names that it is found by.
    editions: tuple[str, ...] = ()  # The numbers of those that the line fits. Any other is queried.
    # A stored key for what a bonus stands for, if not what it does in the system. A key such as
    # `score/dex` is a kind of `score`, and starts from a character's number for that.
    bonus_is: str = ""
    names_its_system: bool = False  # The system is called after it, and the two are one name.
    advice: str = ""  # A line of Markdown for its help.
    full_rules: str = ""  # Rules of the book that many tables skip. Its help offers them.
    terms: tuple[Term, ...] = ()  # Its own words in a list, such as REF.

    @cached_property
    def key(self) -> str:
        """The title as it is stored, so a title never changes by more than its punctuation."""
        return "-".join(re.findall("[a-z0-9]+", unaccented(self.title).replace("&", " and ")))

    @property
    def names(self) -> tuple[str, ...]:
        return self.title, *self.also

    @property
    def system(self) -> str:
        return self.line.partition(" ")[0]

    @cached_property
    def rules(self) -> dict[str, str]:
        return dict(re.findall(r"(\w+)=(\S+)", self.line))
