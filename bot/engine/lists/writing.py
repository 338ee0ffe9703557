"""Writing an entry back as a line of the small grammar that reads the same."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.dice.formula import Formula
from bot.engine.lists.entry import Entry, make_entry
from bot.engine.lists.grammar import Grammar, Item, grammar_of, is_capitalised
from bot.engine.lists.shapes import QUOTED
from bot.engine.lists.vocabulary import Vocabulary


def write_entry(
    entry: Entry, vocabulary: Vocabulary, typed: str = "", *, is_bare: bool = False
) -> str:
    """The plainest line that reads as the entry. `is_bare` puts the name in quotes.

    `typed` is tried first, as it keeps words such as `Initiative 8` for another game to read.
    """
    grammar = grammar_of(vocabulary)
    is_quoted = is_bare or needs_quotes(entry.name, vocabulary)
    as_typed = [typed, f"{typed} ({tr('hidden')})"] if typed else []
    for line in as_typed:
        if _reads_as(line, entry, grammar, is_quoted) and not _needs_count(entry, grammar):
            return line
    for quotes in (is_quoted, True):
        for line in _lines(entry, _quoted(entry.name) if quotes else entry.name, grammar):
            if _reads_as(line, entry, grammar, quotes):
                return line
    return line


def read_written(line: str, vocabulary: Vocabulary) -> Item:
    """Read back a line from `write_entry`, with the small grammar alone and no guesses."""
    item, *others = grammar_of(vocabulary).line(line)
    # In another game's words, the end of a name may be a statistic that cuts the line in two.
    return item.plus(*(fact for other in others for fact in other.facts))


def needs_quotes(name: str, vocabulary: Vocabulary) -> bool:
    """Whether the name, written alone, would be read as anything but that name."""
    grammar = grammar_of(vocabulary)
    is_marked = name[0] in "#>-*+" or grammar.facts.hidden.search(name)
    return bool(is_marked) or [item.name for item in grammar.sure_line(name)] != [name]


def _reads_as(line: str, entry: Entry, grammar: Grammar, is_quoted: bool) -> bool:
    with suppress(Refusal):
        read = [(item.entry(grammar.vocabulary), item.quoted) for item in grammar.sure_line(line)]
        return read == [(entry, is_quoted)]
    return False


def _quoted(text: str) -> str:
    is_simple = re.fullmatch(QUOTED, f'"{text}"')
    return f'"{text}"' if is_simple else f"«{text.replace('»', '›')}»"


def _needs_count(entry: Entry, grammar: Grammar) -> bool:
    """Whether, among other lines, the name with no count could pass for a heading or a remark."""
    name = entry.name
    is_title = re.match(f"(?i){grammar.say.creatures}|{grammar.say.allies}", name)
    is_odd = is_title or name.isupper() or not is_capitalised(name)
    return bool(is_odd) and entry.count == Formula(1) and not entry.hp


def _lines(entry: Entry, name: str, grammar: Grammar) -> Iterator[str]:
    """Ways to write an entry, the plainest first. Numbers that its note implies are left out."""
    secret = entry.reference or entry.note
    noted = grammar.facts.noted(secret) if secret else []
    implied = Entry("-")
    with suppress(Refusal):
        implied = make_entry("-", noted, secret, grammar.vocabulary)
    words = [name]
    if entry.count != Formula(1) or _needs_count(entry, grammar):
        words.append(f"x{entry.count}")
    if entry.bonus not in (None, implied.bonus):
        # Straight after `x2d4`, a bonus could be part of the count.
        words.insert(1, str(entry.bonus))
    if entry.hp and entry.hp != implied.hp:
        words.append(f"hp {', '.join(map(str, entry.hp))}")
    clauses = [
        *(["hidden"] if entry.hidden else []),
        *([] if entry.group is None else ["group" if entry.group else "no group"]),
        *([] if entry.turns in (None, implied.turns) else [f"turns {entry.turns}"]),
        *(f"{key} {value}" for key, value in entry.traits),
        *(text for _, text in entry.claimed if grammar.facts.claim(text)),
    ]
    sides = [[f"side {one}"] for one in (entry.side, _quoted(entry.side))] if entry.side else [[]]
    for side in sides:
        for inside, after in (([secret], ""), ([], f" // {secret}")) if secret else (([], ""),):
            bracket = ", ".join([*clauses, *side, *inside])
            yield " ".join(words) + (f" ({bracket})" if bracket else "") + after
