"""The one guess at a piece that does not fit the grammar. It errs towards secrecy."""

import re

from bot.engine.lists.facts import unlabelled
from bot.engine.lists.grammar import Grammar, Item, Piece, is_capitalised
from bot.engine.lists.shapes import AMOUNT, BRACKET, OPEN, SIGN
from bot.engine.lists.vocabulary import NOTE

# Capitalised words with a number among them, as in `Area 51 Alien`.
_TITLED = re.compile(r"[^\W\da-z]\w*+(?: (?:[^\W\da-z]\w*+|\d+))*(?: [^\W\da-z]\w*| \(\D+\))")


_RANGE = re.compile(
    r"(?:^|(?<=[,;:—–] ))([1-9]\d?)[-–](\d\d?)(?= (?:[A-Z]|[a-z ]+s\b)[^()]*+(?:$|\())"
)


def ranges_as_dice(text: str) -> str:
    """The line with each count such as `2-8 orcs` written as dice with that range: `2d4 orcs`."""

    def dice(found: re.Match[str]) -> str:
        least, most = int(found[1]), int(found[2])
        if most / least in (4, 6, 8, 10, 12):
            return f"{least}d{most // least}"
        return f"1d{most - least + 1}+{least - 1}" if least < most else found[0]

    return _RANGE.sub(dice, text)


def is_another_creature(item: Item, before: Item, grammar: Grammar) -> bool:
    """Whether an item reads as a further creature, and not as a remark on the one before it."""
    if not item.facts and re.fullmatch(grammar.say.states, item.text):
        return False
    is_lesser = item.name[:1].islower() and (before.name[:1].isupper() or before.has("hp", NOTE))
    if item.has("count") and item.text.endswith(")") and not item.has("hp", NOTE):
        return not is_lesser and item.name != before.name  # `parry (1)`
    return not is_lesser or item.quoted or item.has("count", "hp", NOTE)


def is_prose(text: str, grammar: Grammar) -> bool:
    """Whether a line reads as a sentence that does not start by listing a creature."""
    words, say = re.sub(BRACKET, "", text).lower().split(), grammar.say
    is_sentence = text[:1] == "|" or (len(words) >= 4 and re.search(r"\w[.!?](?: |$)", text))
    is_long = len(words) >= 7 and any(re.fullmatch(say.small, word) for word in words)
    if not (is_sentence or is_long) or grammar.sure_line(text):
        return False
    keys = ("hp",) if re.fullmatch(say.articles, "".join(words[:1])) else ("hp", "count")
    opening = (one for piece in grammar.pieces(text)[:1] for one in _trimmed(piece, grammar))
    stated = next((match.start() for match, _ in grammar.facts.statistics(text)), len(text) + 9)
    return not any(
        one.has(*keys) or one.text.startswith(f"{one.name} (") or stated <= len(one.name) + 3
        for one in opening
        if not re.fullmatch(say.others, one.name)
    )


def as_name(piece: Piece, grammar: Grammar) -> Item:
    """The piece with all its words in its name, up to the first labelled number."""
    text, facts = piece.first, grammar.facts
    ends = [match.start() for match, _ in facts.statistics(text)][:1]
    ends += [mark.start() for mark in re.finditer(rf" [x×+] ?\d| [{OPEN}][^)]*\d|$", text)]
    name = text[: min(ends)].rstrip(" (:")
    return Item(piece.text, name, (*facts.clauses(text[len(name) :].strip()), *piece.more))


def guess(piece: Piece, before: Item | None, grammar: Grammar) -> tuple[list[Item], bool]:
    """The creatures that a piece might mean, and whether they look enough like ones to come."""
    # Before a count, `+` or a short word of another language joins two creatures.
    text = re.sub(r"(?<=s) (?:\+|und|et|y|e) (?=\d+ [^\W\d]{3})", " and ", piece.first)
    items = grammar.items(text, piece.more)
    are_apart = len(items) == 1 or all(one.facts and one.name.count(" ") < 2 for one in items)
    if items and are_apart and all(one.quoted or grammar.is_name(one.name) for one in items):
        if grammar.takes_from_name(items[0]) and not grammar.is_plural(items[0].name):
            return [as_name(piece, grammar)], True
        if not items[0].name[:1].islower() or not grammar.spelt_count(items[0].name):
            first = items[0]
            if (
                not before
                or not first.name.islower()
                or is_another_creature(first, before, grammar)
            ):
                return items, True
            is_state = re.fullmatch(grammar.say.states, first.text)
            return items, not (is_state or first.facts or before.has("hp", NOTE))
    if len(items) == 1 and _TITLED.fullmatch(items[0].name) and re.search(r"\d", items[0].name):
        return items, not grammar.is_title(items[0].name)
    for one in _trimmed(piece, grammar):
        # After a name, a mark or a number sets a remark apart. A word makes a sentence of it.
        is_set_apart = not re.match(r" [a-z]+ |: ", one.text[len(one.name) :] + " ")
        is_named = is_capitalised(one.name) and (is_set_apart or one.has("hidden"))
        return [one], is_named or one.has("count", "hp", "bonus")
    is_short = piece.first.count(" ") < 4 and not piece.first.endswith(".")
    return [Item(piece.text, piece.first, tuple(piece.more))] if is_short else [], False


def _trimmed(piece: Piece, grammar: Grammar) -> list[Item]:
    """The first item, with a name that ends where it stops being one. The rest is a note."""
    say, text = grammar.say, piece.first
    if spelt := grammar.spelt_count(text):
        count = "" if re.search(r" [x×] ?\d", text) else str(say.numbers[spelt[0].lower()])
        text = (count + text[spelt.end() :]).strip()
    ends = rf"[:.!] | ?[{OPEN}]| (?:{say.small}|[a-z]+ing) (?![A-Z])| \W| \w{{1,3}} \d| d?\d|$"
    ends += rf"|(?i: (?:{'|'.join([say.hidden, say.hp, *grammar.vocabulary.traits])})\b)"
    for item in grammar.items(text)[:1]:
        name, facts = re.split(ends, item.name, maxsplit=1)[0], list(item.facts)
        for rest in (item.name[len(name) :], text[len(item.text) :]):
            if number := re.fullmatch(rf"[ :=–—(-]*+({SIGN}?{AMOUNT})\)?", rest):
                facts.append(unlabelled(number[1]))
            else:
                facts += grammar.facts.clauses(rest.strip(" :.–—-"))
        if grammar.is_name(name) and not re.fullmatch(say.small, name.lower()):
            return [grammar.settled(Item(text, name, (*facts, *piece.more), item.counted))]
    return []
