"""Rows: under a header, from a spreadsheet or a Markdown table, or in Obsidian's fixed order."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote, tidy
from bot.engine.base.words import tr
from bot.engine.lists.entry import NO, YES, Fact, note
from bot.engine.lists.grammar import Grammar, Item
from bot.engine.lists.markup import MAX_PARTS, Line, too_long
from bot.engine.lists.shapes import AMOUNT, SIGN
from bot.engine.lists.vocabulary import NOTE

_EMPTY = re.compile(r"[-–—: ]*|n/a", re.IGNORECASE)
# A spreadsheet may write 4 as 4.0, or put an apostrophe before +2 to keep it as text.
_FORMATTED = re.compile(r"^'|(?<=\d)[.,]00?$")
_MOST_COLUMNS = 60
_TALLEST_CELL = 12


class Header(Struct, frozen=True):
    """The first row of a table, with what each of its columns holds."""

    delimiter: str
    cells: list[str]
    keys: list[str]


def _cells(text: str, delimiter: str) -> list[str]:
    row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [tidy(cell) for cell in row]


def _header(text: str, grammar: Grammar) -> Header | None:
    """The line as a header, if it has a heading for names and one other that is known."""
    columns = grammar.say.columns
    names = f"(?i){columns['name']}|{columns['kind']}"
    for delimiter in (mark for mark in "\t|;," if mark in text):
        cells = _cells(text, delimiter)[:_MOST_COLUMNS]
        headings = [c.lower().partition("(")[0].replace("_", " ").strip(" .:?") for c in cells]
        if any(re.fullmatch(names, heading) for heading in headings):
            keys = [_key(heading, grammar) for heading in headings]
            if {*keys} - {"", "name", "kind", "group"} and {*keys} & {"name", "kind"}:
                return Header(delimiter, cells, keys)
    return None


def _nameless_header(lines: Sequence[Line], grammar: Grammar) -> Header | None:
    """The header of a sheet with no heading for names, whose first column is taken to hold them."""
    delimiter = next((mark for mark in "\t;," if mark in lines[0].cells), "\t")
    cells, *rows = (_cells(line.cells, delimiter) for line in lines[:4])
    is_grid = all(len(row) == len(cells) and any(map(str.isdecimal, row)) for row in rows)
    if not (rows and is_grid and 1 < len(cells) <= _MOST_COLUMNS) or re.search(
        r"\d", lines[0].text
    ):
        return None
    if not all(re.search(r"[^\W\d]{2}", row[0]) for row in rows):
        raise Refusal(
            tr(
                "{text} has no column of names. Add one, like this: Name, Qty, HP",
                text=quote(lines[0].text),
            )
        )
    return Header(delimiter, cells, ["name", *(_key(cell, grammar) for cell in cells[1:])])


def _key(heading: str, grammar: Grammar) -> str:
    """What a column with this heading holds, such as `hp`. Empty if the heading is not known."""
    say, vocabulary = grammar.say, grammar.vocabulary
    known = [
        *((key, key) for key in vocabulary.traits),
        ("hp", say.hp),
        *(("stat", word.label) for word in vocabulary.words if not word.means),
        *say.columns.items(),
        ("bonus", say.initiative),
        *((key, getattr(say, key)) for key in ("count", "side", "hidden", "group", "turns")),
    ]
    return next((key for key, label in known if re.fullmatch(label, heading, re.IGNORECASE)), "")


def rows_in(lines: Sequence[Line], grammar: Grammar) -> dict[int, Item | str]:
    """The lines that belong to a table, by number. Each names a creature, or is left as text."""
    rows: dict[int, Item | str] = {}
    header = None
    for at, line in enumerate(lines):
        if len(rows) > MAX_PARTS:
            raise too_long()
        if at in rows or line.is_note:
            continue
        if found := _header(line.cells, grammar) or (at == 0 and _nameless_header(lines, grammar)):
            header, rows[at] = found, ""
        elif header and (header.delimiter in line.cells or line.text[0] == '"') and not line.bullet:
            texts = [one.cells for one in lines[at : at + _TALLEST_CELL]]
            # A cell in quotes may hold line ends. A quote that is never closed is taken off.
            is_open = re.search(rf'(?:^|[{header.delimiter}]) ?"[^"]*$', texts[0])
            quotes = enumerate(accumulate(text.count('"') for text in texts), 1)
            height = next((n for n, count in quotes if count % 2 == 0), 0) if is_open else 1
            whole = " ".join(texts[:height]) or "".join(texts[0].rsplit('"', 1))
            if (row := _row(_cells(whole, header.delimiter), header, grammar)) is not None:
                rows |= dict.fromkeys(range(at, at + height), "") | {at: row}
        elif header and header.delimiter == "|":
            header = None
    return rows


def _row(row: list[str], header: Header, grammar: Grammar) -> Item | str | None:
    """The creature in a row, or its text if it names none. None if it is not in the table."""
    column = header.keys.index("name" if "name" in header.keys else "kind")
    name, text = "".join(row[column : column + 1]), ", ".join(filter(None, row))
    if all(map(_EMPTY.fullmatch, row)):
        return ""
    if re.fullmatch(grammar.say.total, fold(name)):
        return text
    is_title = name == text and (grammar.is_title(name) or grammar.facts.hidden.match(name))
    is_prose = row[-1].endswith(".") and not grammar.is_name(name)
    if any(row[len(header.keys) :]) or _EMPTY.fullmatch(name) or is_title or is_prose:
        return None
    said = list(_facts(header, row, column, grammar))
    items = grammar.items(name, said)
    # The header says that the cell is a name, so only a count or a fact in digits is taken out.
    if len(items) != 1 or not (re.search(r"\d", name) or items[0].has("hidden")):
        items = [grammar.settled(Item(text, name, tuple(said)))]
    return replace(items[0], text=text)


def _facts(header: Header, row: list[str], column: int, grammar: Grammar) -> Iterator[Fact]:
    say, facts = grammar.say, grammar.facts
    for place, (heading, key, cell) in enumerate(zip(header.cells, header.keys, row, strict=False)):
        # A column of numbers before the names, or beside a count, only numbers the rows.
        is_index = key == "number" and (place < column or "count" in header.keys)
        if place == column or _EMPTY.fullmatch(cell) or is_index:
            continue
        value = _FORMATTED.sub("", cell)
        labelled = cell if key == "remark" else f"{heading} {value}".strip()
        found, end = facts.run(labelled)
        if key in ("count", "number"):
            yield Fact("count", value.strip("xX× "))
        elif key in ("hidden", "group"):
            is_no = re.fullmatch(f"{say.no}|n|0", fold(value))
            yield Fact(key, NO if is_no else YES)
            if not (is_no or re.fullmatch(f"{say.yes}|{getattr(say, key)}|.", fold(value))):
                yield note(labelled)
        elif key == "hp":
            points = re.sub(rf"(?<=\d) ?\(\d*d\d[-+−–\d ]*\)$| (?:{say.each})\.?$", "", fold(value))
            points = re.sub(r"^(\d)[ .'’](\d{3})$", r"\1\2", points)  # Thousands, set apart.
            yield Fact(key, points) if re.fullmatch(r"[-+−–\dd,; ]+", points) else note(labelled)
        elif key not in ("", "name", "kind", "stat", "remark"):
            yield Fact(key, value)
        elif key == "stat" and found and found[0].key != NOTE and end == len(labelled):
            yield from found
        elif facts.hidden.fullmatch(cell):
            yield Fact("hidden", YES)
        else:
            yield from facts.remark(labelled)


def unlabelled_row(text: str, grammar: Grammar) -> Item | None:
    """Read a row such as `2: Goblin, 7, 15, 2, ally`: hit points, AC and initiative, in order."""
    say, (row, _, remark) = grammar.say, text.partition(" // ")
    first, *cells = (cell.strip(' "') for cell in re.sub(r"[\[\]]", "", row).split(","))
    if cells[2:] and re.fullmatch(r"[a-z]+ \D+", cells[0]) and cells[1].isdecimal():
        first = f"{first}, {cells.pop(0)}"  # As in `Aldric, the Grey, 97, 15`.
    numbers = [cell for cell in cells if re.fullmatch(f"{SIGN}?{AMOUNT}|", cell)]
    allies = [Fact("side", grammar.vocabulary.allies) for c in cells if re.fullmatch(say.allies, c)]
    hidden = [Fact("hidden", YES) for cell in cells if re.fullmatch(say.hidden, cell)]
    is_row = len(numbers) + len(allies + hidden) == len(cells) and (any(numbers) or allies)
    if not is_row or len(numbers) > len(say.unlabelled) or len(items := grammar.items(first)) != 1:
        return None
    if items[0].has("hp", NOTE, "bonus") or not grammar.is_name(items[0].name.partition(",")[0]):
        return None
    labels = ["init"] if len(numbers) == 1 and re.match(SIGN, numbers[0]) else say.unlabelled
    labelled = (f"{label} {n}" for label, n in zip(labels, numbers, strict=False) if n)
    said = grammar.facts.clauses(", ".join(filter(None, [remark, *labelled])))
    return replace(items[0], text=text).plus(*allies, *hidden, *said)
