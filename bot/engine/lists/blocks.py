"""Stat blocks: a name, and then labelled statistics over one line or many.

A block is found by its statistics. It starts at the nearest name above them, and runs until they
come round again, or a heading or another creature follows. What is kept is its text, with the name
alone on the first line. Its numbers are read from that text, in the words of the game at hand.
"""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_NAME, tidy
from bot.engine.dice.formula import Formula
from bot.engine.lists.entry import SECTION, YES, Entry, Fact, make_entry
from bot.engine.lists.grammar import Grammar, Item, grammar_of, is_capitalised
from bot.engine.lists.headings import LONGEST_HEADING, meaning_of
from bot.engine.lists.markup import CAPITALS, MAX_PARTS, Line, too_long, without_italics
from bot.engine.lists.shapes import SIGN
from bot.engine.lists.vocabulary import HEADING, NOTE, SUBTITLE, Vocabulary

_MOST_STATISTICS = 40_000  # Twice as many as 2 MB of an SRD has.
_REACH = 12  # How many lines may stand between a name and its statistics.
_FEWEST_IN_A_LINE = 3  # With fewer statistics, and none at its start, a line is a sentence.
_SCORE = rf"{SIGN}?\d++(?: ?\({SIGN}?\d+\))?"
# What may stand before a line's first statistic: a bracket, or a label that is not known.
_LEAD_IN = re.compile(rf"\(?|[A-Z]{{2,5}}(?::? {SIGN}?|:)?\d+[,;].*")


class _Statistics(Struct, frozen=True, gc=False):
    """A summary of the labelled numbers in one line, such as `AC 15, HP 7`."""

    start: int
    count: int = 0
    leads: bool = False  # The line starts with one.
    keys: tuple[str, ...] = ()  # Those of which a creature has only one, such as `hp`.

    @property
    def are_stated(self) -> bool:
        """Whether the line lists statistics, and is not a sentence that mentions some."""
        return self.leads or self.count >= _FEWEST_IN_A_LINE


def _statistics(text: str, grammar: Grammar) -> tuple[_Statistics, list[Fact]]:
    found = list(islice(grammar.facts.statistics(text), 40)) if re.search(r"[\d½]", text) else []
    facts = [fact for _, some in found for fact in some]
    start = found[0][0].start() if found else len(text)
    repeatable = (NOTE, "bonus", *grammar.vocabulary.traits)
    # Hit dice, which imply hit points, are not a second count of them.
    keys = (f"implied {f.key}" if f.implied else f.key for f in facts if f.key not in repeatable)
    leads = bool(found and _LEAD_IN.fullmatch(text[:start]))
    return _Statistics(start, len(found), leads, tuple(keys)), facts


def with_block(entry: Entry, block: str, vocabulary: Vocabulary) -> Entry:
    """The entry with its block attached, whose numbers fill in what the entry does not say."""
    grammar, traits, said = grammar_of(vocabulary), vocabulary.traits, list[Fact]()
    for text in (line.removeprefix(SECTION) for line in block.split("\n")[1:]):
        found, facts = _statistics(text, grammar)
        key, _, values = text.lower().partition(": ")
        # A trait's words are its own, so they count in a sentence too.
        facts = [f for f in facts if f.key != NOTE and (found.are_stated or f.key in traits)]
        stated = {fact.key for fact in said if not fact.implied}  # The first of each counts.
        facts = [f for f in facts[::-1] if f.key not in stated and not f.implied] + [
            fact for fact in facts if fact.implied
        ]
        facts += [f for f in grammar.facts.clauses(values) if f.key == key] if key in traits else []
        title = re.split(r"[.:](?: |$)", text[: 2 * MAX_NAME])[0]
        for fact in facts + grammar.facts.claim(tidy(re.sub(r"[()]", " ", title))):
            if fact.key == "hp" and entry.count != Formula(fact.value.count(", ") + 1):
                fact = fact._replace(value=fact.value.partition(", ")[0])
            with suppress(Refusal):  # One number past its limit does not cost the GM the others.
                make_entry("-", [Fact("count", str(entry.count)), fact], "", vocabulary)
                said.append(fact)
    read = make_entry("-", [Fact("count", str(entry.count)), *said], "", vocabulary)
    typed = {key for key, _ in entry.claimed} & {word.fills for word in vocabulary.words}
    return replace(
        entry,
        bonus=read.bonus if entry.bonus is None else entry.bonus,
        hp=entry.hp or read.hp,
        turns=entry.turns or read.turns,
        traits=tuple(dict(read.traits + entry.traits).items()),
        claimed=(*(one for one in read.claimed if one[0] not in typed), *entry.claimed),
        reference="\n".join(filter(None, [block, entry.reference])),
    )


def _relabelled(texts: list[str], grammar: Grammar) -> list[str]:
    """The texts, with labels that head columns or stand alone put beside their numbers."""
    labels = [grammar.say.hp, grammar.say.initiative, *(w.label for w in grammar.vocabulary.words)]
    label, is_scores = f"(?:{'|'.join(labels)})", re.compile(rf"(?:{_SCORE} ?)++").fullmatch
    is_labels = re.compile(rf"(?i)(?>{label}\b:? ?)++").fullmatch
    row = re.compile(rf"(?i)((?>\b{label} ){{3,8}})({_SCORE}(?: {_SCORE}){{2,7}})")

    def paired(heads: Sequence[str], cells: Sequence[str]) -> str:
        return ", ".join(map("{} {}".format, heads, cells))

    for at in range(len(texts) - 1):
        span = list(takewhile(is_labels, texts[at : at + 8]))
        span += takewhile(is_scores, texts[at + len(span) : at + len(span) + 8] if span else ())
        heads, cells = (re.split(r" ?\| ?", text.strip("| ")) for text in texts[at : at + 2])
        is_numbers = len(heads) == len(cells) and (len(cells) > 1 or re.match(_SCORE, cells[0]))
        if row.fullmatch(" ".join(span)):
            texts[at : at + len(span)] = [" ".join(span)] + [""] * (len(span) - 1)
        elif is_numbers and sum(bool(is_labels(head)) for head in heads) * 2 > len(heads):
            texts[at : at + 2] = paired(heads, cells), ""
    spaced = (" ".join(text.replace("|", " ").split()) for text in texts)
    return [row.sub(lambda r: paired(r[1].split(), re.findall(_SCORE, r[2])), t) for t in spaced]


@dataclass
class Block:
    """The lines that a stat block spans, and the keys of the statistics found in it."""

    start: int
    end: int
    named: Item | None  # None if no name could be found.
    keys: set[str]


class Page:
    """The lines of a paste, looked over for stat blocks. None is in the lines that are `taken`."""

    def __init__(self, lines: Sequence[Line], taken: Collection[int], grammar: Grammar) -> None:
        self._lines, self._taken, self._grammar = lines, taken, grammar
        phrases, hidden = grammar.vocabulary.phrases, grammar.facts.hidden.pattern
        self._subtitle = re.compile(rf"(?i)(?:^| )(?:{phrases(SUBTITLE)})")
        self._section = re.compile(rf"(?i)(?:{phrases(HEADING)})(?:$|[ :])")
        self._hiding_mark = re.compile(
            rf"(?i)\({hidden}[^()]*\)|{hidden}: (?:{grammar.say.yes})"
            rf"|(?:{grammar.say.pronouns}) \w+ {hidden}.{{0,20}}"
        )
        texts = ["" if at in taken else without_italics(x.text) for at, x in enumerate(lines)]
        self._texts = _relabelled(texts, grammar)
        self._found, room = list[_Statistics](), _MOST_STATISTICS
        for text in self._texts:
            self._found.append(_statistics(text, grammar)[0])
            if (room := room - self._found[-1].count) < 0:
                raise too_long()

    def _head(self, at: int) -> str:
        """What a line has before any statistic or subtitle. `# Large Bat` has no subtitle."""
        text = self._texts[at][: min(self._found[at].start, 3 * MAX_NAME)]
        return self._subtitle.split(text)[0] or (text if self._lines[at].level else "")

    def _has_subtitle(self, at: int) -> bool:
        """Whether a size or a level is on this line or the next, past one line of statistics."""
        below = at + 1 + any(found.leads for found in self._found[at + 1 : at + 2])
        text, under = self._texts[at], "".join(self._texts[below : below + 1])
        has_one = self._subtitle.search(text[:LONGEST_HEADING]) or self._subtitle.match(under)
        is_sentence = ". " in self._head(at) or (text.endswith(".") and not self._found[at].count)
        return bool(has_one and self._head(at) and not is_sentence)

    def _is_title(self, at: int) -> bool:
        is_section = self._section.fullmatch(self._texts[at])
        return self._has_subtitle(at) or bool(self._lines[at].level and not is_section)

    def _name(self, at: int) -> Item | None:
        """The creature that a line names before any statistics, if it could head a block."""
        text = re.sub(r"(?i)^(?:name|title): ", "", self._head(at)).strip(" :,.;(–—-")
        items = self._grammar.items(text)
        if len(items) != 1 or meaning_of(text, self._grammar).is_known:
            return None
        items = [replace(items[0], name=items[0].name.rstrip(","))]
        # A bestiary writes `Bear, Black`.
        is_name = self._grammar.is_name(items[0].name.replace(",", "")) or items[0].quoted
        is_name = is_name and not (self._section.match(text) or re.search(r"\w{4}\. ", text))
        return items[0] if is_name or (self._is_title(at) and items[0].name) else None

    def _name_above(self, span: range) -> tuple[int, Item | None] | None:
        """The nearest title, or else the nearest name that is capitalised."""
        found: list[tuple[int, Item]] = []
        for at in takewhile(lambda at: not self._ends_any_block(at), reversed(span)):
            item = self._name(at)
            if item and (self._is_title(at) or (self._lines[at].bullet and item.counted)):
                return at, item
            if self._is_title(at) and not found:
                return at, None
            if self._is_title(at):
                break
            found += [(at, item)] if item else []
        return min(found, key=lambda one: not is_capitalised(one[1].name), default=None)

    def _ends_any_block(self, at: int) -> bool:
        """Whether the line is in a table, or heads creatures, and so is in no block."""
        text = self._texts[at]
        title = meaning_of(text.partition(": ")[0], self._grammar)
        is_short = len(text) <= LONGEST_HEADING and not re.search(r"\.(?: |$)|: |\d", text)
        hides = title.hides and (is_short or text.endswith(":")) and not self._has_subtitle(at)
        hides = hides and not self._heads_statistics(at)
        is_heading = (title.heads_creatures or hides) and not self._hiding_mark.fullmatch(text)
        return at in self._taken or is_heading

    def _heads_statistics(self, at: int) -> bool:
        """Whether the line is a name, and statistics follow it before any other name does."""
        below = range(at + 1, min(at + _REACH, len(self._lines)))
        ends = (one for one in below if self._found[one].leads or self._name(one))
        return bool(self._name(at)) and any(self._found[one].leads for one in islice(ends, 1))

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        last, top = None, 0  # No name is looked for above `top`.
        for at, found in enumerate(self._found):
            again, new = last is None or not last.keys.isdisjoint(found.keys), None
            if found.leads and (found.keys or again):
                above = self._name_above(range(max(top, at - _REACH), at))
                new = above if above and (again or self._is_title(above[0])) else None
            elif found.keys and (named := self._name(at)):
                is_new = found.are_stated or (again and self._is_listed(at))
                # Two sets of hit points in a line make it a list, unless it has a subtitle.
                is_one = found.keys.count("hp") <= 1
                is_wrapped = last and last.end > last.start + 1 and named.name[0].islower()
                if is_new and (is_one or self._has_subtitle(at)) and not is_wrapped:
                    new = at, named
            if new:
                for earlier in blocks[-1:]:
                    earlier.end = min(earlier.end, new[0])
                blocks.append(last := Block(new[0], at + 1, new[1], set()))
            elif last and not found.leads and self._ends(last, at):
                last = None
            if last:
                last.end = at + 1
            if last and (new or (found.keys and found.are_stated)):
                last.keys, top = last.keys.union(found.keys), at + 1
            if len(blocks) > MAX_PARTS:
                raise too_long()
        return [block for block in blocks if self._is_block(block)]

    def _is_block(self, block: Block) -> bool:
        """Whether a block has enough statistics, and is more than a list's line with remarks."""
        first, *rest = self._found[block.start : block.end]
        if any(found.are_stated for found in rest):
            return bool(block.keys) or sum(found.count for found in rest) > 1
        return first.are_stated and not self._is_listed(block.start)

    def _is_listed(self, at: int) -> bool:
        """Whether the small grammar reads the line as creatures, without doubt."""
        text = self._lines[at].text
        items = [] if self._section.match(text) else self._grammar.sure_line(text)
        return bool(items) and all(one.has("hp") or is_capitalised(one.name) for one in items[1:])

    def _ends(self, block: Block, at: int) -> bool:
        """Whether this line, after some statistics, lists a creature or heads something else."""
        line, text, level = self._lines[at], self._texts[at], self._lines[block.start].level
        if self._ends_any_block(at) or (line.level <= level and line.level and self._is_title(at)):
            return True
        is_inner = line.level > level > 0 or line.rank == CAPITALS or self._section.match(text)
        if is_inner or not text or ": " in text or line.text.startswith("|"):
            return False
        if meaning_of(text, self._grammar).is_known:
            return True
        # A wrapped sentence may leave `5 feet` on a line of its own, and a table has `1 Smug`.
        is_spaced, items = line.after_gap and not line.bullet, self._grammar.line(text[:200])
        if text[0].islower() or re.search(r"\.(?: |$)", text) or not items or not items[0].name:
            return False
        item, is_sure = items[0], all(map(self._grammar.is_sure, items))
        if item.name == text:
            below = range(at + 1, min(at + 4, len(self._lines)))
            is_listed = not below or (is_spaced and all(map(self._is_listed, below)))
            return is_listed and is_sure and is_capitalised(text) and text[-1].isalpha()
        if item.counted and not (is_spaced or self._grammar.is_plural(item.name)):
            return False
        keys = ("count", "hp", "hidden", "side", *self._grammar.vocabulary.traits)
        is_listed = item.has(*keys) and not (item.counted and self._lines[at - 1].level)
        return (is_listed and (is_sure or is_spaced)) or (
            is_sure and is_spaced and item.has("bonus")
        )

    def read(self, block: Block) -> tuple[Item | None, str]:
        """What is said beside a block's name, such as a count, and the block's text without it."""
        at, hidden = block.start, self._grammar.facts.hidden.pattern
        if (named := block.named) is None:
            return None, "\n".join(filter(None, self._texts[at : block.end]))
        rest = self._texts[at][len(self._head(at).removesuffix("(")) :]
        # A count or `(hidden)` may also end the line, after its statistics.
        while last := re.search(rf"(?i)(?<!d\d)[ ,]+(?:[x×] ?(\d+)|\(?{hidden}\)?)$", rest[-40:]):
            named = named.plus(Fact("count", last[1]) if last[1] else Fact("hidden", YES))
            rest = rest.removesuffix(last[0])
        lines = [named.name, rest.strip()]
        for below in range(at + 1, block.end):
            text = self._texts[below]
            is_section = text and (self._lines[below].level or self._section.fullmatch(text))
            if self._hiding_mark.fullmatch(text):
                named = named.plus(Fact("hidden", YES))
            else:
                lines.append(f"{SECTION}{text}" if is_section else text)
        facts = _statistics(self._texts[at], self._grammar)[1]
        each = [fact for fact in facts if fact.key == "hp" and ", " in fact.value]
        return self._grammar.settled(named.plus(*each)), "\n".join(filter(None, lines))
