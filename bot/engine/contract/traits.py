"""Traits: the properties that a system or a feature keeps on a combatant.

`/init set`, autocomplete, the panel, the board, the party and the export all go by these
declarations, so a new trait needs no code anywhere else.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_number, quote, same_word
from bot.engine.base.words import tr
from bot.engine.contract.carrying import FOR_GOOD, Carrying
from bot.engine.lists import Term
from bot.engine.model.fight import Combatant

Value = TypeVar("Value")
Read_co = TypeVar("Read_co", covariant=True)


@dataclass(frozen=True)
class Values(Generic[Read_co]):
    """The values that can be typed for a trait: how to read them, and which to suggest."""

    read: Callable[[str, str], Read_co]  # Takes the text, and the trait's key for use in a refusal.
    suggestions: tuple[str, ...] = ()
    # The title of a menu of the suggestions in the GM's panel, if they are the only values.
    listed_as: str = ""
    shown: Callable[[str], str] = str  # Translates a value. The translation can be typed too.


@dataclass(frozen=True, eq=False)
class Trait(Generic[Value]):
    key: str  # Stored, so it must never change.
    about: str
    default: Value
    values: Values[Value] | None  # None for a trait that only code sets.
    gm_sets: bool = False  # Whether only a GM may set it, and not the combatant's owner.
    secret: bool = False  # The table is told that it changed, but not to what.
    personal: bool = False  # Whether each member of a group has its own value.
    everywhere: bool = False  # Whether its tag also shows in systems that lack the trait.
    gives_place: bool = False  # Whether it decides a combatant's place in the order.
    carrying: Carrying = FOR_GOOD
    shape: object = None  # The type to decode it as, unless it is a number or a string.
    tag: Callable[[Value], str] | None = None  # What the board shows beside the name.
    terms: tuple[Term, ...] = ()  # Other words than its key that set it in a list of combatants.
    # Whether `init 20` in a list might mean this trait. A preview then asks.
    may_be_total: bool = False
    on_change: Callable[[Combatant, Value], None] | None = None  # Gets the old value.
    on_back_up: Callable[[Combatant], None] | None = None

    def of(self, combatant: Combatant) -> Value:
        value: Value = combatant.traits.get(self.key, self.default)
        return value

    def put(self, combatant: Combatant, value: Value) -> None:
        was = self.of(combatant)
        if value is None or value == self.default:
            combatant.traits = {
                key: one for key, one in combatant.traits.items() if key != self.key
            }
        else:
            combatant.traits = {**combatant.traits, self.key: value}
        if self.on_change is not None:
            self.on_change(combatant, was)

    def spelt(self, value: Value) -> str:
        """A value as text that could be typed back."""
        if value is None or value == ():
            return "none"
        if isinstance(value, tuple):
            return ", ".join(value)
        return self.values.shown(str(value)) if self.values else str(value)


AnyTrait = Trait[Any]


def number(low: int, high: int, *examples: int) -> Values[int]:
    suggestions = examples or range(low, high + 1)
    return Values(lambda text, key: parse_number(text, low, high, key), (*map(str, suggestions),))


def one_of(*words: str, listed_as: str = "", shown: Callable[[str], str] = str) -> Values[str]:
    def read(text: str, key: str) -> str:
        for word in words:
            if same_word(word, text) or same_word(shown(word), text):
                return word
        raise not_one_of(words, text, key)

    return Values(read, words, listed_as, shown)


def not_one_of(words: tuple[str, ...], text: str, key: str) -> Refusal:
    names = listing(words, "or", most=25)
    return Refusal(tr("{key} is {names}, not {typed}.", key=key, names=names, typed=quote(text)))


def any_of(*words: str) -> Values[tuple[str, ...]]:
    """Values that are any number of these words, with commas, spaces or “and” between them."""
    longest_first = sorted(words, key=len, reverse=True)
    known = re.compile("|".join(rf"\b{w.replace('-', '[-_ ]?')}\b" for w in longest_first))

    def read(text: str, key: str) -> tuple[str, ...]:
        typed = fold(text)
        if rest := re.sub(r"\b(?:and|none)\b|[ ,;+&/]", " ", known.sub("", typed)).strip():
            raise Refusal(
                tr(
                    "{key} is any of {names}, not {typed}.",
                    key=key,
                    names=listing(words, most=25),
                    typed=quote(rest),
                )
            )
        found = known.findall(typed)
        return tuple(word for word in words if any(same_word(word, one) for one in found))

    return Values(read, words)
