"""A game is a row of data: its names, a system, house rules and its own words."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.engine.base.text import unaccented
from bot.engine.lists import Term


@dataclass(frozen=True, eq=False)
class Game:
    title: str
    line: str  # A system's name and its rules, as `/init start` would take them.
    also: tuple[str, ...] = ()  # Other names that it is found by.
    advice: str = ""  # A line of Markdown for its help.
    terms: tuple[Term, ...] = ()  # Its own words in a list, such as REF.
    # Its name has always kept the rules that the table set for its system, and still does.
    released: bool = False

    @cached_property
    def key(self) -> str:
        """It is stored, so a title never changes by more than its punctuation."""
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

    @property
    def is_only_a_name(self) -> bool:
        """Whether it is just another way to say its system."""
        return self.released and not self.rules
