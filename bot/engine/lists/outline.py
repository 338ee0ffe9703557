"""The outline of a paste: every creature that it might mean, and the text that is left over."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_NAME, quote
from bot.engine.base.words import tr
from bot.engine.lists.blocks import Page
from bot.engine.lists.entry import SECTION, YES, Entry, Fact
from bot.engine.lists.facts import unlabelled
from bot.engine.lists.grammar import Grammar, Item, Piece, grammar_of
from bot.engine.lists.guesses import as_name, guess, is_another_creature, is_prose, ranges_as_dice
from bot.engine.lists.headings import LONGEST_HEADING, Heading, heading_at, meaning_of, opened
from bot.engine.lists.markup import MAX_PARTS, Line, lines_of, too_long
from bot.engine.lists.obsidian import LONGEST_BLOCK
from bot.engine.lists.shapes import AMOUNT
from bot.engine.lists.tables import rows_in, unlabelled_row
from bot.engine.lists.vocabulary import NOTE, Vocabulary
from bot.engine.lists.writing import needs_quotes

_MOST_READ = 60_000  # Characters outside blocks and tables.
# JSON, or a command with its prefix.
_FOR_A_PROGRAM = re.compile(r'\s*+(?:\{\s*+"|\[\s*+["{]|[!/$.?][a-z]+ ).*')
_COUNTED = re.compile(rf"\b{AMOUNT}x? (?:[A-Z][a-z]{{2,20}}|[a-z]{{3,20}}s)\b")  # In a sentence.
_HIDDEN = Fact("hidden", YES, implied=True)


class Candidate(Struct, frozen=True, omit_defaults=True):
    """A creature that a paste might mean."""

    entry: Entry  # What is said beside its name. A block's numbers are not in it.
    text: str = ""  # What it was read from, which goes to the notes if it does not come.
    comes: bool = True
    block: str = ""
    as_name: Entry | None = None  # Its other reading, if more of its words could be just a name.
    is_bare: bool = False  # Its name was in quotes, so it takes no block from the bestiary.


class Outline(Struct):
    """All that was found in a paste."""

    is_sure: bool  # The paste is one line that needs no preview.
    parts: list[Candidate | str] = []  # In the order of the paste. A string is leftover text.
    unread: list[str] = []  # The names of the blocks and rows that could not be read.
    refusals: list[Refusal] = []  # Why each plainly listed creature past a limit was left out.


@dataclass
class _Found:
    """A candidate while later lines may still add to it."""

    item: Item
    comes: bool = True
    is_plain: bool = False  # It can only be a creature, so a number past its limit is refused.
    block: str = ""
    as_name: Item | None = None
    indent: int = 0


def read_outline(
    text: str, vocabulary: Vocabulary, names: Collection[str] = (), *, is_book: bool = False
) -> Outline:
    """Find the creatures, stat blocks and leftover text of a paste.

    `names` are those of known monsters, which are kept whole, as `Bear, Black` must be.
    With `is_book`, only stat blocks and tables are read.
    """
    grammar = grammar_of(vocabulary)
    lines = lines_of(text, grammar)
    rows = rows_in(lines, grammar)
    if _FOR_A_PROGRAM.match(text[:1000]):
        raise Refusal(
            tr(
                "{text} is meant for another program. List names like this: Goblin x6, Ogre +2",
                text=quote(text[:1000]),
            )
        )
    if len(lines) == 1 and rows:
        raise Refusal(
            tr(
                "{text} is a header with no rows under it. Paste a table into the form, which "
                "keeps its lines, or write it like this: Goblin x6 hp 7, Ogre +2",
                text=quote(text),
            )
        )
    walk = _Walk(grammar, [name for name in names if needs_quotes(name, vocabulary)])
    taken = {*rows, *(at for at, line in enumerate(lines) if line.is_note or line.block)}
    page, header = Page(lines, taken, grammar), min(rows, default=0)
    blocks, end, room = {block.start: block for block in page.blocks()}, 0, _MOST_READ
    is_one_line = len(lines) == 1 == len(text.strip().splitlines())
    walk.result.is_sure = is_one_line and not (blocks or re.search(r"\w *\t", text))
    for at, line in enumerate(lines):
        walk.open = [h for h in walk.open if h.indent is None or line.indent > h.indent + 1]
        if block := blocks.get(at):
            walk.block(*page.read(block))
            end = block.end
        elif at < end:
            continue
        elif line.block:
            walk.block(Item(line.text, line.text), line.block)
        elif isinstance(row := rows.get(at, line.text), Item):
            walk.creature(_Found(row, is_plain=True))
        elif at in taken or is_book:
            walk.parts += [row] if row and not is_book else []
            walk.result.unread += [line.text] if line.block == "" else []
        elif (room := room - len(line.text)) < 0:
            raise Refusal(
                tr(
                    "That is too much text for one list. To fill your bestiary, use /init prep "
                    "with a file and no name."
                )
            )
        elif heading := heading_at(lines, at, grammar, over_table=0 < header - at < 5):
            walk.heading(heading, line.text.rstrip(":,; "))
        else:
            walk.line(line, is_last=at == len(lines) - 1)
        if len(walk.parts) > MAX_PARTS:
            raise too_long()
    return walk.finished(text)


class _Walk:
    """What has been found so far, on the way down a paste."""

    def __init__(self, grammar: Grammar, names_to_quote: list[str]) -> None:
        self.result, self.parts, self.open = Outline(True), list[_Found | str](), list[Heading]()
        self._grammar, self._names_to_quote = grammar, sorted(names_to_quote, key=len, reverse=True)
        self._coming: list[_Found] = []

    def creature(self, found: _Found) -> None:
        allies = Fact("side", self._grammar.vocabulary.allies, implied=True)
        said = [_HIDDEN for one in self.open if one.hides][:1]
        said += [allies for one in self.open if one.is_allied][:1]
        found.item, found.as_name = (
            found.item.plus(*said),
            found.as_name and found.as_name.plus(*said),
        )
        self.parts.append(found)
        self._coming += [found] if found.comes else []
        for heading in self.open if found.comes else ():
            heading.is_empty = False

    def block(self, named: Item | None, text: str) -> None:
        self.open = [one for one in self.open if not one.is_aside]
        if named and len(text) <= LONGEST_BLOCK and len(named.name) <= MAX_NAME:
            self.creature(_Found(named, block=text if "\n" in text else "", is_plain=True))
        else:
            self.result.unread.append(text.partition("\n")[0][:LONGEST_HEADING])
            self.parts.append(text)

    def heading(self, heading: Heading, text: str) -> None:
        self.open = opened(self.open, heading)
        items = [] if heading.is_known else self._grammar.sure_line(text[: 3 * MAX_NAME])
        if len(items) == 1 and not heading.is_aside:
            self.creature(_Found(items[0], comes=False))
        elif not heading.heads_creatures:
            self.parts.append(SECTION + text if len(text) <= MAX_NAME else text)

    def line(self, line: Line, *, is_last: bool) -> None:
        """Take in the creatures of a line that is no heading, and keep the rest as text."""
        grammar, text, start = self._grammar, ranges_as_dice(line.text), len(self.parts)
        self.result.is_sure &= text == line.text
        for name in (name for name in self._names_to_quote if name.lower() in text.lower()):
            text = re.sub(rf'(?i)(^|[,;] |\dx? )({re.escape(name)})(?![\w"”»])', r"\1«\2»", text)
        title, text = self._without_label(text, line.indent)
        telling = [one for one in (*self.open, title) if one.is_aside or one.heads_creatures]
        is_aside = any(one.is_aside for one in telling[-1:])
        above = [one.indent for one in self._coming[-1:] if line.bullet and not one.block]
        is_nested = any(line.indent > indent + 1 for indent in above)
        if not (is_aside or is_nested) and (row := unlabelled_row(text, grammar)):
            self.result.is_sure = False
            self.creature(_Found(row, indent=line.indent))
        elif text and not is_prose(text, grammar):
            left = None
            for piece in grammar.pieces(text):
                left = self._piece(piece, line.indent, left, is_aside or is_nested) or left
        offered: list[_Found] = []
        if not (is_aside or any(isinstance(one, _Found) for one in self.parts[start:])):
            for words in _COUNTED.findall(text or line.text):
                offered.append(_Found(grammar.items(words)[0], comes=False))
                self.creature(offered[-1])
        found = [one for one in self.parts[start:] if isinstance(one, _Found)]
        if not any(one.comes for one in found):
            if [one.item.text for one in found] != [line.text]:  # A sentence stays whole.
                self.parts[start:] = [line.text, *found]
                for one in found:
                    one.item = replace(one.item, text="")
            self._hide_by_remark(line.text.lower(), offered, is_aside, is_last or is_nested)

    def _without_label(self, text: str, indent: int) -> tuple[Heading, str]:
        """Split off a label such as `Hidden:` or `The gate —`, which heads the rest of its line.

        Returns the label's meaning, and the text in which to look for creatures.
        """
        grammar, (label, *after) = self._grammar, re.split(r"(: | [-–—] )", text, maxsplit=1)
        title = meaning_of(label if after else "", grammar)
        if not after or (after[0] != ": " and grammar.is_name(label) and not title.is_known):
            return title, text  # In `Ogre — 2 Javelins`, the dash sets a remark apart.
        listed = grammar.sure_line(after[1])
        if not (title.heads_creatures or (after[0] == ": " and grammar.facts.hidden.match(label))):
            is_counted = any(one.counted for one in listed[:1])
            has_numbers = any(one.has("count", "hp", "bonus") for one in grammar.line(label))
            if title.is_aside or not (listed if title.is_known else is_counted and not has_numbers):
                return title, "" if title.is_known else text
            # `Chest: 2 potions` and `Location: Mill` could be anything, so they wait for a tick.
            title.is_aside = not (is_counted and (title.is_known or listed[0].name[0].isupper()))
        self.result.is_sure &= title.is_plain_list and title.is_known
        self.parts += [] if title.heads_creatures else [label]
        self.open, title.indent = [*self.open, title], indent
        return title, after[1]

    def _piece(
        self, piece: Piece, indent: int, left: _Found | None, is_aside: bool
    ) -> _Found | None:
        """Take in a piece, and return its creature. `left` is the one before it on its line."""
        grammar, facts = self._grammar, self._grammar.facts
        before = next((one.item for one in self._coming[-1:] if not one.block), None)
        items = grammar.items(piece.first, piece.more)
        fits = bool(items) and all(map(grammar.is_sure, items))
        is_sure = fits and (not before or is_another_creature(items[0], before, grammar))
        # In `Orla, level 2 Fighter (hp 10)`, the second piece says what the first is.
        is_phrase = re.match(rf"(?i:{grammar.say.ranks}) \d|[a-z]+ [A-Z]", piece.text)
        if (
            left
            and is_phrase
            and not left.item.facts
            and [i.has("hp", NOTE) for i in items] == [True]
        ):
            self.result.is_sure = False
            left.item = left.item.plus(*facts.remark(items[0].name), *items[0].facts)
            return None
        self.result.is_sure &= is_sure
        if left and (title := meaning_of(piece.text, grammar)).hides and title.is_known:
            self.open, title.indent = [*self.open, title], indent
            return None
        items, comes = (items, True) if is_sure else guess(piece, before, grammar)
        comes = is_sure and items[0].has("hp") if is_aside else comes
        is_state = re.fullmatch(grammar.say.states, piece.text)
        if left and not is_sure and (is_state or not (comes or fits)):
            is_number = re.fullmatch(AMOUNT, piece.text)
            said = [unlabelled(piece.text)] if is_number else facts.clauses(piece.text)
            left.item = grammar.settled(left.item.plus(*said))
            return None
        self.parts += [] if items else [piece.text]
        for item in items:
            # Wherever there is a preview, `Hidden Bugbear x2` is taken at its word.
            words = "" if item.quoted or self.result.is_sure else item.name
            item = (
                item.plus(_HIDDEN)
                if facts.hidden.search(words if is_sure else piece.text)
                else item
            )
            # `500 gold` after a creature is no creature past its limit.
            found = _Found(item, comes, is_sure and comes and not (before and item.counted))
            if len(items) == 1:
                found.item = replace(item, text=piece.text)
                found.as_name = None if is_sure else as_name(piece, grammar)
            found.indent = indent
            self.creature(found)
        return self._coming[-1] if items and comes else None

    def _hide_by_remark(
        self, remark: str, counted_in_it: list[_Found], is_aside: bool, is_about_last: bool
    ) -> None:
        """If a remark speaks of hiding, hide those it names, the one before it or those below."""
        if not self._grammar.facts.hidden.search(remark):
            return
        meant = [one for one in self._coming if one.item.name.lower().removesuffix("s") in remark]
        meant += counted_in_it
        is_aside = is_aside or bool(re.search(rf"\b(?:{self._grammar.say.asides})\b", remark))
        if not (meant or is_aside or len(remark) > 3 * LONGEST_HEADING):
            if is_about_last or re.match(f"(?:{self._grammar.say.pronouns}) ", remark):
                meant = self._coming[-1:]
            self.open = self.open if meant else opened(self.open, Heading(hides=True))
        for one in meant:
            one.item = one.item.plus(_HIDDEN)

    def finished(self, text: str) -> Outline:
        """The outline, with each creature checked against the limits. `text` is the whole paste."""
        result, vocabulary = self.result, self._grammar.vocabulary
        for one in self.parts:
            part: Candidate | str = one if isinstance(one, str) else one.block or one.item.text
            if isinstance(one, _Found) and isinstance(part, str):
                try:
                    entry, other = one.item.entry(vocabulary), None
                except Refusal as refusal:
                    if one.is_plain or len(self.parts) == 1:
                        result.refusals.append(refusal)
                        result.unread.append(one.item.name)
                else:
                    with suppress(Refusal):
                        if one.as_name and one.as_name.name != entry.name:
                            other = one.as_name.entry(vocabulary)
                    # The quotes that keep a known name whole are not the GM's.
                    is_bare = one.item.quoted and ("«" not in part or f"«{entry.name}»" in text)
                    part = Candidate(entry, part, one.comes, one.block, other, is_bare)
            result.parts.append(part)
            result.is_sure &= isinstance(part, Candidate) and part.comes
        return result
