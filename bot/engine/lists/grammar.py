"""The small grammar: reading a line word for word, and whether it fits without doubt."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.text import MAX_NAME
from bot.engine.lists.entry import FIELDS, MENTION, Entry, Fact, make_entry, note
from bot.engine.lists.facts import Facts, unlabelled
from bot.engine.lists.language import ENGLISH_WORDS
from bot.engine.lists.shapes import AMOUNT, BRACKET, CLOSE, DICE, OPEN, QUOTED, SIGN
from bot.engine.lists.vocabulary import HEADING, NOTE, Vocabulary

_LONGEST_NAME = 3  # In words, unless they are capitalised.
_WORD = re.compile(rf"{BRACKET}| ?.[^ :.×{OPEN}]*")
_BRACKET = re.compile(rf" ?{BRACKET}")
_QUOTED = re.compile(QUOTED)
_COMMENT = re.compile(rf"(?<!\S)(?:{QUOTED})|(?P<mark> // )")
# A word of a name is no number, mark or label, and has no number after a mark.
_NAME_WORD = re.compile(
    rf"(?!(?:[^\w<]|x)*+d?\d[\W\ddx]*+$|[!-/:-@\[-`{{-~–—]+$|-\w|[^:]+:$)"
    rf"(?:(?![:/=*×✕{{]\d|~~|\]\{{|\[/)[^{OPEN}{CLOSE}])+"
)


class Item(Struct, frozen=True):
    """A name and the facts beside it, not yet checked against any limit."""

    text: str
    name: str
    facts: tuple[Fact, ...] = ()
    counted: str = ""  # The count before the name, as it was written.
    quoted: bool = False
    runs_on: bool = False  # Only a space sets it apart from the item before.

    def has(self, *keys: str) -> bool:
        return any(fact.key in keys for fact in self.facts)

    def plus(self, *facts: Fact) -> "Item":
        return replace(self, facts=(*self.facts, *facts))

    def entry(self, vocabulary: Vocabulary) -> Entry:
        return make_entry(self.name, self.facts, self.text, vocabulary)


class Piece(NamedTuple):
    """A part of a line between commas, with the labelled facts that follow: `Ogre, hp 30`."""

    first: str
    more: list[Fact]
    text: str


def is_capitalised(name: str) -> bool:
    """Whether each word has a capital. Short ones may link the rest, as in `Seven of Nine`."""
    words = _BRACKET.sub("", name).split()
    lesser = [word for word in words if word[0].islower()]
    return not lesser or (
        all(len(w) <= 3 for w in lesser) and not {words[0], words[-1]} & {*lesser}
    )


class Grammar:
    """The small grammar in one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.facts = vocabulary, Facts(vocabulary)
        self.say = say = vocabulary.language
        numbers = f"(?ai:{'|'.join(say.numbers)})"
        self._count = re.compile(
            rf"(?:x|\()?(?P<amount>{AMOUNT})(?:\) | ?[xX] |x(?=[A-Z])| ?[×:] ?| )"
            # `Two goblins` and `Two Goblins` are counted, but not `Two Face` or `Seven of Nine`.
            rf"|(?P<word>{numbers}) (?!(?:{say.of}) )"
            r"(?=[a-z]|(?:[A-Z][a-z]{1,20} ){0,2}[A-Z][a-z]{1,20}s\b(?! [A-Z]))"
            rf"|(?P<own>(?ai:{say.own_numbers})) (?!(?:{say.of}) )(?=[^\W\d])"
        )
        self._and = re.compile(rf"(?: |^)(?:{say.joins}) ")
        # A first word that could be a count, as in `One Ogre` and `Two Face`.
        self.spelt_count = re.compile(rf"{numbers}(?= (?!(?:{say.of}) )[^\W\dx])").match
        self.is_title = re.compile(
            f"(?i){say.titles}|{say.asides}|{vocabulary.phrases(HEADING)}"
            f"|(?:{say.hidden}|{say.hiding}|secret) (?:{say.creatures}|ones)"
        ).fullmatch
        labels = "|".join([say.hp, *(word.label for word in vocabulary.words if not word.means)])
        self._has_statistic = re.compile(rf"(?i)\b(?:{labels}) \d").search  # Mistyped: `AC 15a`.
        self.is_plural = re.compile(f"(?i)(?:{say.plural})$").search

    def pieces(self, line: str) -> list[Piece]:
        comment = next((found for found in _COMMENT.finditer(line) if found["mark"]), None)
        pieces: list[Piece] = []
        for separator, part in self.facts.cut(line[: comment.start()] if comment else line):
            if pieces and (facts := self._labelled(part)):
                first, more, text = pieces.pop()
                pieces.append(Piece(first, more + facts, f"{text}{separator} {part}"))
            else:
                pieces.append(Piece(part, [], part))
        if comment and pieces:
            first, more, text = pieces.pop()
            more += self.facts.noted(line[comment.end() :])
            pieces.append(Piece(first, more, text + line[comment.start() :]))
        return pieces

    def _labelled(self, part: str) -> list[Fact]:
        """The facts of a part that holds only facts, as `hp 30` does. A bare `+2` is in doubt."""
        facts, end = self.facts.run(part)
        if not facts or part[end:] not in ("", ".") or _BRACKET.match(part):
            return []
        is_labelled = any(pattern.match(part) for pattern, _ in self.facts.labelled)
        return facts if is_labelled or facts[0].key not in ("count", "bonus") else []

    def line(self, line: str) -> list[Item]:
        return [item for first, more, _ in self.pieces(line) for item in self.items(first, more)]

    def items(self, part: str, more: Sequence[Fact] = ()) -> list[Item]:
        """One item, or more where `and` joins them or a line end has become a space."""
        at, items = 0, list[Item]()
        while part[at:] not in ("", ".", ":"):
            joined = self._and.match(part, at)
            start = joined.end() if joined else at + part.startswith(" ", at)
            item, at = self._item(part, start)
            items.append(replace(item, runs_on=bool(items) and not joined))
        return [*map(self.settled, [*items[:-1], *(last.plus(*more) for last in items[-1:])])]

    def _item(self, part: str, start: int) -> tuple[Item, int]:
        count = self._count_at(part, start)
        spelt = count and (count["word"] or count["own"])
        begin = count.end() if count else start
        quoted = _QUOTED.match(part, begin)
        # The quotes hold the name in `"Wave 2 Orc" x4`, but not in `"Lucky" Pete`.
        if quoted and quoted.end() < len(part) and not self._keys_at(part, quoted.end()):
            quoted = None
        at = quoted.end() if quoted else self._end_of_name(part, begin, bool(count))
        facts, end = self.facts.run(part, at)
        if spelt and any(fact.key == "count" for fact in facts):
            # The word is an article in `a goblin x4`, and part of the name in `Two Bears x2`.
            is_article = re.fullmatch(self.say.articles, spelt.lower())
            count, begin = None, begin if is_article else start
        name = (quoted[0][1:-1] if quoted else part[begin:at]).strip()
        if count:
            amount = str(self.say.numbers[spelt.lower()]) if spelt else count["amount"]
            facts.insert(0, Fact("count", amount))
            name = name if quoted else name.removesuffix(".")
        counted = count[0].strip() if count else ""
        return Item(part[start:end], name, tuple(facts), counted, bool(quoted)), max(end, start + 1)

    def _count_at(self, part: str, at: int) -> re.Match[str] | None:
        """Match the `4` of `4 Orcs`, but not the `7` of `7 hp` or the `A` of `A Team`."""
        count = self._count.match(part, at)
        if count is None or count.end() == len(part):
            return None
        if not count["amount"]:
            is_initial = count["word"] in ("a", "A") and part[count.end()].isupper()
            return None if is_initial or self._keys_at(part, count.end()) else count
        return None if any(form.match(part, at) for form, _ in self.facts.labelled) else count

    def _keys_at(self, part: str, at: int) -> set[str]:
        return {fact.key for fact in self.facts.next(part, at)[0]}

    def _end_of_name(self, part: str, start: int, is_counted: bool) -> int:
        at = start
        while at - start <= MAX_NAME and (word := _WORD.match(part, at)):
            facts, end = self.facts.next(part, at)
            keys, has_number = {f.key for f in facts}, any(map(str.isnumeric, part[at:end]))
            if bracket := _BRACKET.match(part, at):
                # A bracket of mere words, as in `Bandit (archer)`, is part of the name.
                if keys - {NOTE} or has_number or any(fact.doubtful for fact in facts):
                    return at
                word = bracket
            elif (keys and not re.fullmatch(f" ?(?:{self.say.group})", word[0])) or (
                at > start and self._starts_another(part, start, at, is_counted)
            ):
                return at
            at = word.end()
        return at if at - start <= MAX_NAME else len(part)

    def _starts_another(self, part: str, start: int, at: int, is_counted: bool) -> bool:
        if (joined := self._and.match(part, at)) and self._count_at(part, joined.end()):
            return True
        is_rank = re.fullmatch(self.say.ranks, part[start:at].rpartition(" ")[2].lower())
        count = None if is_rank or not is_counted else self._count_at(part, at + 1)
        return bool(count and count["amount"] and not self._keys_at(part, count.end() - 1))

    def settled(self, item: Item) -> Item:
        """The item with each ambiguous fact given its likeliest meaning, and marked doubtful."""
        return replace(item, facts=tuple(self._settle(item)))

    def _settle(self, item: Item) -> Iterator[Fact]:
        said, words = dict[str, str](), self.vocabulary
        once = {*FIELDS, *words.traits} - {word.fills for word in words.words if word.means}
        bracketed = set(re.findall(rf"[{OPEN}] ?({AMOUNT})", item.text))
        for fact in item.facts:
            key, value = fact.key, fact.value
            if key in once and not fact.implied and said.setdefault(key, value) != value:
                fact = note(value, doubtful=True)
            elif key == "bonus" and (die := re.match(DICE, value)):  # It is the whole roll.
                fact = Fact(key, value[die.end() :] or "0", doubtful=True)
            elif key == "count" and value in bracketed:
                guess = unlabelled(value)
                if not (self.is_plural(item.name) or guess.key == key) or item.name[-1:].isdigit():
                    fact = guess
            elif key == "side" and re.fullmatch(r"\d\d+", value):  # Some languages call a page so.
                fact = note(value, doubtful=True)
            elif key == "hp" and (others := value.count(", ")) and not item.has("count"):
                yield Fact("count", str(others + 1), doubtful=True)
            yield fact

    def is_name(self, name: str) -> bool:
        """Whether the text looks like a creature's name, and so like no sentence or statistic."""
        say = self.say
        if len(name) > MAX_NAME or self.is_title(name) or self._has_statistic(name):
            return False
        plain = re.sub(rf"(?i)\b({say.ranks})\.? \d+|{BRACKET}", r"\1", name)
        *words, last = plain.split() or [name and "X"]
        if words and re.fullmatch(r"#?\d{1,3}", last) and plain == name:
            label = words[-1]
            is_word = label[:1].isupper() and not label.isupper()
            if len(words) > 1 and (not is_word or label.lower() in self.vocabulary.traits):
                return False
        else:
            words.append(last)
        labels = rf"\W*(?:{say.hp}|{say.initiative}|{say.hidden}|{say.side})(?:$|[:=])"
        is_prose = len(words) > _LONGEST_NAME or name[-1:] in ".!?"
        is_prose |= any(re.fullmatch(f"{say.small}|{say.vague}", word.lower()) for word in words)
        return (
            all(map(_NAME_WORD.fullmatch, words))
            and not any(re.match(labels, word.lower()) for word in words[len(words) > 1 :])
            and (is_capitalised(" ".join(words)) or not is_prose)
        )

    def takes_from_name(self, item: Item) -> bool:
        """Whether its count or its side could be words of the name, as in `Two headed troll`."""
        say = self.say
        if (word := item.counted.lower()) in say.numbers and not re.fullmatch(say.articles, word):
            is_plain = " " not in item.name or self.is_plural(item.name)
            is_small = item.counted.islower() and re.fullmatch(say.own_numbers, item.counted)
            return not (is_small or (item.name.islower() and is_plain))
        after = item.text.partition(item.name or " ")[2]
        return bool(re.match(rf" (?:{say.side}) | ?\((?:{say.side}) [a-z][^,;]*\)", after))

    def is_sure(self, item: Item) -> bool:
        """Whether the item fits the grammar, and could mean nothing else."""
        bare, stated = _BRACKET.sub("", item.text), {f.key for f in item.facts if not f.implied}
        # Where an adjective follows its noun, the table's word for “hidden” may end a name.
        after = "".join(bare.partition(item.name or " ")[2].split()[:1])
        is_doubtful_name = not item.quoted and (
            not self.is_name(item.name)
            # A raised or circled digit, as in `hp7²`, may be a mistyped number.
            or any(mark.isdigit() and not mark.isdecimal() for mark in item.name)
            or (after != ENGLISH_WORDS.hidden and re.fullmatch(self.say.hidden, after))
            or self.takes_from_name(item)
            or (self._and.search(item.name) if item.has("count") else self.spelt_count(item.text))
        )
        return not (
            is_doubtful_name
            or item.runs_on
            or any(f.doubtful or (f.key == MENTION and f.value not in stated) for f in item.facts)
            # In `hp 2d8 +2`, a space is all that tells a bonus from more hit points.
            or re.search(rf"{DICE} {SIGN}\d", bare)
            or any(
                a.key == "hp" and a.implied and b.key == "bonus" and not b.implied
                for a, b in pairwise(item.facts)
            )
        )

    def sure_line(self, line: str) -> list[Item]:
        """The items of a line, or none if any is in doubt."""
        items = self.line(line)
        return items if all(map(self.is_sure, items)) else []


grammar_of = lru_cache(maxsize=64)(Grammar)
