"""The words that a list may use. Systems, traits and features declare them, for what they fill."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from gettext import NullTranslations

from bot.engine.base.typed import NOTHING, any_of
from bot.engine.base.words import current_catalogue, speaking, speaks_english
from bot.engine.lists.language import ENGLISH_WORDS, Language, table_language

NOTE = "note"
# What a phrase may fill besides a value. Neither is a name.
HEADING = "heading"  # It begins a part of a stat block, as “Actions” does.
SUBTITLE = "subtitle"  # It follows the name in a stat block, as a size does.


@dataclass(frozen=True)
class Word:
    """A label for a number, as in `Stamina 6`."""

    label: str  # A regular expression, in which case is ignored.
    fills: str = NOTE  # `hp`, `bonus`, `turns`, a trait's key, or a feature's own key.
    signed: bool = False  # Otherwise `Speed +2` is someone with a bonus.
    trails: bool = False  # It may also follow its number.
    means: str = ""  # It takes no number, and stands in a bracket for this value.
    # The value that its number implies, if any. The words then stay in the note, and fill only
    # what nothing else does.
    implies: Callable[[str], str | None] | None = None
    own: Callable[[], str] | None = None  # A translated list of the table's labels for it.


@dataclass(frozen=True)
class Phrase:
    """A shape of text that is claimed whole, as a clause in a bracket or a title in a stat block.

    With a key of a feature's own, the text comes to it in `Entry.claimed`.
    """

    pattern: str  # A regular expression with no named groups, in which case is ignored.
    fills: str
    anywhere: bool = False  # It may also follow a name with no bracket.
    implies: str = ""  # The value that it stands for, unless another is stated.


Term = Word | Phrase


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """All the words that a list may use in one game and language."""

    terms: tuple[Term, ...] = ()  # Where two fit, the first counts.
    # Each trait's key is a word too. Its function refuses a value that the trait cannot have.
    traits: Mapping[str, Callable[[str, str], object]] = field(default_factory=dict)
    language: Language = ENGLISH_WORDS
    has_totals: bool = False  # A large initiative with no sign might be a total, and no bonus.
    allies: str = ""  # The side that an ally is on.
    has_decimals: bool = False  # Whether a bonus may be such as +5.75.

    @cached_property
    def for_storing(self) -> "Vocabulary":
        """The same terms with English grammar and decimals, so a line is the same at any table."""
        if self.language is ENGLISH_WORDS and self.has_decimals:
            return self
        return replace(self, language=ENGLISH_WORDS, has_decimals=True)

    @property
    def words(self) -> list[Word]:
        return [term for term in self.terms if isinstance(term, Word)]

    def phrases(self, fills: str) -> str:
        found = (t.pattern for t in self.terms if isinstance(t, Phrase) and t.fills == fills)
        return "|".join(found) or NOTHING

    def spoken(self) -> "Vocabulary":
        """This vocabulary with the words of the table's language beside the English ones."""
        return self if speaks_english() else _spoken(self, current_catalogue())


@lru_cache(maxsize=64)
def _spoken(vocabulary: Vocabulary, catalogue: NullTranslations) -> Vocabulary:
    with speaking(catalogue):
        terms = tuple(
            replace(term, label=f"{any_of(term.own())}|{term.label}")
            if isinstance(term, Word) and term.own
            else term
            for term in vocabulary.terms
        )
        return replace(vocabulary, terms=terms, language=table_language())
