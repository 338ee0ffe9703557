"""A whole roll as it is typed: how often, the dice, advantage and a label."""

import re
import unicodedata
from typing import Self

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import plain_signs
from bot.engine.base.typed import any_of, in_english
from bot.engine.base.words import tr, tr_as
from bot.engine.dice.cup import MAX_ROLLED, too_many_rolled
from bot.engine.dice.formula import EDGE, edge_words
from bot.engine.dice.grammar import NotDice, Reader, any_die, one_line
from bot.engine.dice.pool_words import take_pool_words
from bot.engine.dice.spelt_out import denials, has_unread_words, in_notation, without_denials
from bot.engine.dice.terms import Edge, Term, handfuls

MAX_REPEATS = 20

_DAMAGE_WORDS = (
    "damage|dmg|slashing|piercing|bludgeoning|fire|cold|acid|poison|lightning|thunder|force"
    "|necrotic|radiant|psychic|bashing|lethal|aggravated|agg"
)
_EDGE = re.compile(rf"(?: |(?<=\d)){EDGE}(?![\w'-])", re.IGNORECASE)
# Matches a label that looks like more of the roll. It is refused, rather than ignored.
_MORE_DICE = r"^(?:[-+*/×<>=≤≥!)\d]|[a-z]{1,2}[<>=]*\d|[kd][hl]\b|x ?\d)|[-+*] ?\d"


def damage_words() -> str:
    # Translators: Words that may follow an amount of damage, as in "2d6 fire damage".
    own = tr_as("typed", "damage, slashing, piercing, bludgeoning, fire, cold, acid, poison")
    return f"{any_of(own)}|{_DAMAGE_WORDS}"


class RollLine(Struct, frozen=True):
    term: Term
    times: int = 1
    label: str = ""
    words: str = ""  # The part of the label that comes before any `#`.
    difficulty: int | None = None  # This and `specialty` are for a pool.
    specialty: bool = False
    # Of `1d8+3 slashing + 2d6 fire`, each part with the words after it. They add up to `term`.
    parts: tuple[tuple[Term, str], ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        line, times, die = one_line(text), 1, any_die()
        if repeats := re.match(rf"(?i)(\d{{1,9}}) ?# ?(?=[-+(]|\d*{die}(?:[\d%]|f\b)|\d+\b)", line):
            line, times = line[repeats.end() :], int(repeats[1])
        if not 1 <= times <= MAX_REPEATS:
            raise Refusal(tr("A roll can be repeated 1 to {most} times.", most=MAX_REPEATS))
        dice, _, comment = line.partition("#")
        dice = in_english(unicodedata.normalize("NFKC", dice).strip(), **edge_words())
        dice, difficulty, specialty = take_pool_words(in_notation(without_denials(dice)))
        edges = {edge.lower() for edge in _EDGE.findall(dice)}
        edge: Edge = "adv" if edges == {"adv"} else "dis" if edges == {"dis"} else ""
        if edges and re.search(rf"(?i)(?:\b(?:{denials()})|n['’]t)\b[^,;]*{_EDGE.pattern}", dice):
            raise Refusal(
                tr(
                    "Is that with advantage or without? "
                    "Say it once, or put # before any other words."
                )
            )
        dice = _EDGE.sub("", dice)
        between_terms = re.compile(rf"(?i)(?<=[\d)!])(?: ?(?:{damage_words()}))+(?= ?\+)")
        kinds = between_terms.findall(dice)

        reader = Reader(between_terms.sub("", dice), edge)
        term, words = reader.sum(), reader.rest
        asked, rest = list(handfuls(term)), plain_signs(words[1:])
        more = re.search(rf"(?i){_MORE_DICE}|\b\d*{die}\d", rest) or has_unread_words(rest, asked)
        if words and (words[0] != " " or more):
            reader.give_up()
        reader.check(term)
        if reader.edge:
            raise Refusal(tr("Advantage needs a die to roll twice, like d20+5 adv."))
        if times * sum(one.count for one in asked) > MAX_ROLLED:
            raise too_many_rolled()
        label = " + ".join(filter(None, map(str.strip, [*kinds, words])))
        parts = _parts(between_terms.split(dice), kinds, edge) if kinds else ()
        full_label = f"{label} {comment.strip()}".strip()
        return cls(term, times, full_label, label, difficulty, specialty, parts)


def _parts(pieces: list[str], kinds: list[str], edge: Edge) -> tuple[tuple[Term, str], ...]:
    """Read the pieces of a sum one by one. There are none if a bracket spans two of them."""
    terms = []
    for piece in pieces:
        reader = Reader(piece.lstrip(" +"), edge)
        try:
            terms.append(reader.sum())
        except NotDice:
            return ()
        edge = reader.edge  # The first dice take it.
    return tuple(zip(terms, [*kinds, reader.rest], strict=True))
