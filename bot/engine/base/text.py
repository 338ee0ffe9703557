"""Tidying, comparing and checking what people type: names, notes and numbers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import quoted, tr

MAX_NAME = 40
MAX_TEXT = 200
MAX_TOTAL = 1999  # 10d100 + 999
MAX_COMBATANTS = 100
MAX_TURNS = 10
MAX_HP = 9999

# The joiners and tags that emoji and some scripts are spelt with. Other format characters, such
# as direction marks, could rearrange the text around a name.
_SPELLING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Letters by their Unicode category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_SIGNS = str.maketrans("−‐‑‒–—―－＋", "--------+")
_QUOTES = str.maketrans("‘’ʼ´`“”„", "'''''\"\"\"")  # Phones type curly ones.
_SERVER_EMOJI = re.compile(r"<a?:(\w{2,32}):[0-9]{1,20}>")


def emoji_named(text: str) -> str:
    """Replace a server's emoji, which Discord sends as `<:name:id>`, with its name."""
    return _SERVER_EMOJI.sub(r" \1 ", text) if "<" in text else text


def tidy(text: str) -> str:
    """One line with single spaces and no control characters."""
    spaced = " ".join(emoji_named(text).split())
    if not spaced.isascii() or not spaced.isprintable():
        spaced = " ".join("".join(filter(_is_kept, spaced)).split())
    return unicodedata.normalize("NFC", spaced)


def _is_kept(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return _SPELLING.match(character) is not None
    return character not in _BLANKS


@lru_cache(maxsize=1024)  # Finding one name folds them all.
def fold(text: str) -> str:
    """The text in a form for comparing, which ignores capitals, spacing and curly quotes."""
    return unicodedata.normalize("NFKC", tidy(text).translate(_QUOTES)).casefold()


@lru_cache(maxsize=1024)
def unaccented(text: str) -> str:
    """The folded text without accents, so that `Zoe` finds Zoë."""
    letters = unicodedata.normalize("NFKD", fold(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def same_word(word: str, typed: str) -> bool:
    """Whether two words match, ignoring capitals and separators: `Per card` is `per_card`."""
    return re.sub("[-_ ]", "", fold(word)) == re.sub("[-_ ]", "", fold(typed))


def word_among(words: Iterable[str], typed: str) -> str | None:
    return next((word for word in words if same_word(word, typed)), None)


def plain_signs(text: str) -> str:
    """The text with every kind of dash and plus replaced by the ASCII one."""
    return text.translate(_SIGNS)


def quote(text: str) -> str:
    """Typed text, short enough to repeat in a refusal."""
    text = tidy(text)
    return quoted(f"{text[:MAX_NAME]}…" if len(text) > MAX_NAME else text)


def require_short(text: str, most: int, what: str) -> None:
    """Refuse text that is too long, as typed or once normalised (one character can become 18)."""
    if len(text) > most or len(unicodedata.normalize("NFKC", text)) > most:
        raise Refusal(
            tr(
                "That is too long for {what}, which takes up to {most} characters.",
                what=quoted(what),
                most=most,
            )
        )


def is_visible(text: str) -> bool:
    return any(
        unicodedata.category(character)[0] not in "MZ" for character in _SPELLING.sub("", text)
    )


def parse_name(text: str, what: str = "") -> str:
    name, what = tidy(text), what or tr("A name")
    if not is_visible(name):
        raise Refusal(tr("{what} cannot be blank.", what=what))
    if len(name) > MAX_NAME:
        raise Refusal(
            tr(
                "{what} takes up to {most} characters. {typed} has {count}.",
                what=what,
                most=MAX_NAME,
                typed=quote(name),
                count=len(name),
            )
        )
    return name


def parse_text(text: str, what: str) -> str:
    """Tidy a note or a declared action, and refuse it if it is too long. It may be empty."""
    line = tidy(text)
    if len(line) > MAX_TEXT:
        raise Refusal(
            tr(
                "{what} takes up to {most} characters. That one has {count}.",
                what=what,
                most=MAX_TEXT,
                count=len(line),
            )
        )
    return line


def parse_number(text: str, low: int, high: int, what: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,9}", digits := plain_signs(tidy(text))):
        raise Refusal(
            tr(
                "{what} is a number from {low} to {high}, not {typed}.",
                what=what,
                low=low,
                high=high,
                typed=quote(text),
            )
        )
    return within(int(digits), low, high, what)


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refusal(
            tr(
                "{what} must be from {low} to {high}, not {number}.",
                what=what,
                low=low,
                high=high,
                number=number,
            )
        )
    return number
