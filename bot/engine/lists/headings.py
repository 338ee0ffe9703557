"""Which lines of a paste are headings, and which headings a line stands under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.lists.grammar import Grammar
from bot.engine.lists.markup import PLAIN, Line

LONGEST_HEADING = 60
_DEEPEST = 30
_LOWEST_MARKED = 6  # The rank of `######`.


@dataclass
class Heading:
    """What a heading says of the lines under it, and how far it reaches."""

    hides: bool = False
    is_allied: bool = False
    is_plain_list: bool = False  # It heads creatures that are in sight.
    is_aside: bool = False  # It heads tactics, treasure or the like.
    is_known: bool = False  # Its words are a title's, so it is no creature.
    rank: float = PLAIN  # The lower the number, the greater the heading.
    indent: int | None = None  # It heads only what is indented further than this.
    is_empty: bool = True  # No creature has been found under it yet.

    @property
    def heads_creatures(self) -> bool:
        says = self.hides or self.is_allied or self.is_plain_list
        return self.is_known and says and not self.is_aside

    def is_closed_by(self, new: "Heading") -> bool:
        """Whether the new heading replaces this. Where it is unclear, one that hides stays open."""
        is_marked = self.rank <= _LOWEST_MARKED
        if self.indent is not None or (is_marked and new.rank > self.rank):
            return False
        if not self.hides or self.is_aside or (new.is_plain_list and not self.is_empty):
            return True
        is_peer = new.rank == self.rank or new.rank <= min(self.rank, _LOWEST_MARKED)
        return is_peer and not new.is_aside


def opened(headings: Sequence[Heading], new: Heading) -> list[Heading]:
    """The open headings after a new one. One that hides outranks a heading straight under it."""
    for old in headings:
        if old.hides and old.is_empty and not new.rank < old.rank <= _LOWEST_MARKED:
            old.rank = min(old.rank, new.rank - 0.5)
    return [*(old for old in headings if not old.is_closed_by(new)), new][-_DEEPEST:]


def meaning_of(text: str, grammar: Grammar) -> Heading:
    """What the text would say as a heading."""
    say, text = grammar.say, re.sub(r"^[^\w(]++|[^\w)]++$", "", text[: 2 * LONGEST_HEADING]).lower()
    visible = rf"\b(?:(?:{say.no}) (?:{say.hidden})|{say.visible})\b"
    state = rf"(?:[-–— (]*+(?:{visible}|{say.hidden}|{say.hiding}|secret)[-–— )]*+)?"
    subject = f"(?:{say.creatures}|{say.allies}|{say.titles}|{say.asides}|ones)?"
    return Heading(
        hides=bool(grammar.facts.hidden.search(text) and not re.search(visible, text)),
        is_allied=bool(re.match(rf"(?:the )?(?:{say.allies})(?:$| \()", text)),
        is_plain_list=bool(re.search(f"^(?:the )?(?:{say.creatures})$|{visible}", text)),
        is_aside=bool(re.fullmatch(rf"(?:{say.asides})(?: (?:{say.joins}) \w+| \(.*)?", text)),
        is_known=bool(
            text and re.fullmatch(rf"(?:the )?{state}{subject}{state}(?: \(\d+\))?", text)
        ),
    )


def heading_at(
    lines: Sequence[Line], at: int, grammar: Grammar, *, over_table: bool
) -> Heading | None:
    """The heading that a line is, judged by its words, its looks and the lines below."""
    line, below = lines[at], lines[at + 1 : at + 9]
    text, is_marked = line.text.rstrip(":,; "), line.level or line.text[-1] == ":" or over_table
    if not is_marked and (len(text) > LONGEST_HEADING or ": " in text or len(lines) == 1):
        return None
    heading, items = meaning_of(text, grammar), grammar.line(text[: 2 * LONGEST_HEADING])
    nested = [x for x in below[:1] if x.bullet and (x.indent > line.indent + 1 or not line.bullet)]
    heading.rank, heading.indent = line.rank, line.indent if line.bullet and nested else None
    if heading.is_known or heading.is_aside:
        return heading
    if any(i.quoted or (i.has("hp", "bonus", "count") and not i.counted.isalpha()) for i in items):
        return None
    opens_so = grammar.facts.hidden.match(text) or meaning_of(text.split(" ")[0], grammar).is_known
    if is_marked or (heading.hides and (nested or (below and opens_so))):
        return heading
    if not heading.hides and (text.endswith(".") or any(item.facts for item in items)):
        return None
    # A list of creatures under a bare name makes a heading of it, but `parry (1)` does not.
    listed = [one for x in nested for one in grammar.sure_line(x.text[: 2 * LONGEST_HEADING])]
    if any(not line.bullet or (one.has("hp", "count") and one.text[-1] != ")") for one in listed):
        return heading
    # So does being bold or in capitals, unless it is one of a list of names that all are.
    unlike = [x.rank != line.rank or meaning_of(x.text, grammar).is_known for x in below[:1]]
    stands_out = line.rank < PLAIN and any(unlike) and any(x.rank != line.rank for x in below)
    return heading if stands_out and (heading.hides or not re.search(r"\W \d", text)) else None
