"""Cutting a paste into lines, and taking off emphasis, links, bullets and HTML.

No pattern is run over more than one line, as a search holds up every other thread.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice, takewhile

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import tidy
from bot.engine.base.words import tr
from bot.engine.lists import obsidian
from bot.engine.lists.grammar import Grammar
from bot.engine.lists.language import ENGLISH_WORDS

MAX_LINES, MAX_PARTS = 100_000, 5000
BOLD, CAPITALS, PLAIN, BULLETED = 7, 8, 9, 10  # Ranks as a heading, after the six of `#`.
_LONGEST = 6000  # A longer line is cut into several.
_FENCE = re.compile(r"[> ]*+(?:```|~~~)([\w-]*+) *+")
_UNSEEN = re.compile(
    r"!\[[^\[\]]*+\]\([^()\s]++\)|\ufeff|=="
    r"|</?(?:[biup]|hr|em|strong|table|thead|tbody|t[rdh]|details|summary|div|span)\b[^<>]*+>"
)
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*+\||(?:[^\[\]/]*+/)*+)([^\[\]#]++)[^\[\]]*+\]\]")
_LINK = re.compile(r"\[([^\[\]]++)\]\((?=[^()\s]{0,200}?[/.#])[^()\s]++\)")
_EMPHASIS = re.compile(r"(\*\*\*?|__|`{1,3})(?=\S)([^*_`]++)\1")
_START = re.compile(
    r"(?:> ?)*+([-*+–—](?= )|-(?=[^\W\d])|[•◦▪‣●○·☐☑]|(?:\d{1,3}[.)]|[a-z]\))(?= )|)"
    r" ?(?:\[[ xX]\] )?(#{1,6} |\[!\w+\][-+]? ?|)(.*)"
)


class Line(Struct, frozen=True, gc=False):
    """One line of a paste, and how it was formatted."""

    text: str  # Tidy, and without its bullet or `#`.
    cells: str = ""  # Not tidied, so it still has its tabs.
    bullet: str = ""
    indent: int = 0
    rank: int = PLAIN
    after_gap: bool = False
    is_note: bool = False  # Never a creature: front matter, or a line of a broken fence.
    block: str | None = None  # The text of a `statblock` fence. Empty if it cannot be read.

    @property
    def level(self) -> int:
        """The number of `#` before it."""
        return self.rank if self.rank < BOLD else 0


def too_long() -> Refusal:
    return Refusal(tr("That is too much to read at once. Split it, and send each part."))


def lines_of(text: str, grammar: Grammar) -> list[Line]:
    """The lines of a paste without their markup, leaving out empty lines and rules."""
    typed = text.strip("\ufeff\r\n").splitlines()
    if len(typed) > MAX_LINES:
        raise too_long()
    typed = [x[at : at + _LONGEST] for x in typed for at in range(0, len(x) or 1, _LONGEST)]
    if len(typed) == 1:  # A command's option has spaces where its line ends were.
        titles = f"{grammar.say.creatures}|{grammar.say.hidden}|{grammar.say.asides}"
        line = re.sub(rf"(?i)\*\*(?:(?:{titles}):? ?){{1,2}}\*\*", "\n\\g<0>\n", typed[0])
        if mark := re.match(r"([-*+•]) |\d{1,3}[.)] ", line):
            again = re.escape(mark[1]) if mark[1] else r"\d{1,3}[.)]"
            line = re.sub(rf" {again} (?:\[[ xX]\] )?", ", ", line)
        typed = line.split("\n")
    lines, after_gap = [], False
    for one in _joined(typed):
        found = one if isinstance(one, Line) else _line(one, after_gap, grammar)
        if not (after_gap := not found.text.strip("-*_=>:| ")):
            lines.append(found)
    return lines


def _joined(typed: list[str]) -> Iterator[str | Line]:
    """Each line, with what spans several made one: a fence, a row of HTML, a wrapped bracket."""
    at = 0
    if typed[:1] == ["---"] and "---" in typed[2:-1] and re.match(r"\w+:", typed[1]):
        at = typed.index("---", 2)
        yield from (Line(tidy(line), is_note=True) for line in typed[1:at])
    while at < len(typed):
        line, more, fence = typed[at], list[str](), _FENCE.fullmatch(typed[at])
        below = (typed[place] for place in range(at + 1, len(typed)))
        if (fence and fence[1] in ("statblock", "encounter")) or line.strip() == "creatures:":
            quote = len(line) - len(line.lstrip("> ")) if line.startswith(">") else 0
            more = [one[quote:] for one in takewhile(lambda one: not _FENCE.fullmatch(one), below)]
            if not (fence and fence[1] == "statblock"):
                yield from obsidian.encounter(more)
            elif block := [without_italics(_unformatted(x)) for x in obsidian.stat_block(more)]:
                yield Line(block[0], block="\n".join(block))
            else:
                yield Line(obsidian.name_in(more), is_note=True, block="")
                yield from (Line(tidy(one), is_note=True) for one in more)
        elif not fence:
            if "<tr" in line and "</tr>" not in line:
                more = list(takewhile(lambda one: "</tr>" not in one, islice(below, 30)))
            else:
                rest = [line, *takewhile(str.strip, islice(below, 3))]
                depths = list(accumulate(one.count("(") - one.count(")") for one in rest))
                more = rest[1 : depths.index(0) + 1] if depths[0] > 0 and 0 in depths else []
            yield " ".join([line, *map(str.strip, more)])[:_LONGEST]
        at += 1 + len(more)


def _unformatted(text: str) -> str:
    text = _UNSEEN.sub("", re.sub(r"</t[dh]>|<br ?/?>", " ", text))
    text = re.sub(r"&#?\w{2,8};", _character_of, text)
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text)))


def _character_of(entity: re.Match[str]) -> str:
    import html  # Its tables take a megabyte, and most bots never meet an entity.

    return html.unescape(entity[0])


def without_italics(text: str) -> str:
    """A line of a stat block, in which a star is kept only after a number, as in `HD 3*`."""
    return " ".join(re.sub(r"[_>]|(?<![\d*])\*+", "", text).split())


def _line(typed: str, after_gap: bool, grammar: Grammar) -> Line:
    # The table's letter for a die, with no number before it, is one only where an amount is due.
    due = rf"\d|^(?:[-*] )?|[,;] |\b(?:{grammar.say.hp}|{grammar.say.joins}):? "
    typed = re.sub(rf"(?i)({due})(?!d)(?:{grammar.say.die})(?=\d)", r"\1d", typed)
    plain = _unformatted(obsidian.renamed(typed))
    bullet, marks, text = _START.findall(tidy(re.sub(r"(?<=\w) *\t\s*(?=[^xX\s])", ", ", plain)))[0]
    text = re.sub(
        r"^\|\|([^|]++)\|\|$", rf"\1 ({ENGLISH_WORDS.hidden})", text
    )  # Discord's spoiler.
    if not text and grammar.facts.hidden.search(marks.strip("[!]-+ ")):  # `> [!secret]`
        text = marks.strip("[!]-+ ")
    is_bold = re.fullmatch(r"[> ]*+(?:\*\*|__)[^*]+(?:\*\*|__)[: ]*+", typed)
    rank = BULLETED if bullet else BOLD if is_bold else CAPITALS if text.isupper() else PLAIN
    indent = len(spaced := plain.expandtabs(4)) - len(spaced.lstrip())
    return Line(text, plain, bullet, indent, marks.count("#") or (6 if marks else rank), after_gap)
