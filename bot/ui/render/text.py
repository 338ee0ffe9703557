"""Making plain text safe for Discord's markdown, and short enough for its limits."""

import re
from functools import lru_cache

from bot.engine.base.text import emoji_named

_BREAK = "\u200b"
_FORMATTING = re.compile(r"[\\*_~`|\[\]]|^[-#>+]")
_LIST_ITEM = re.compile(r"^(\d+)([.)])")
# Mentions, timestamps, emoji codes and links are matched whole, so one unseen character ends them.
_TOKENS = re.compile(r"[@<]|:(?=\S)|(?<=\w)\.(?=[^\W\d]{2})")


@lru_cache(maxsize=256)  # A board has much the same text from press to press.
def escape(text: str) -> str:
    """Escape a line so that it cannot ping, format or link, as discord.py's escape still can."""
    plain = _LIST_ITEM.sub(r"\1\\\2", _FORMATTING.sub(r"\\\g<0>", emoji_named(text)))
    return _TOKENS.sub(rf"\g<0>{_BREAK}", plain)


def width(text: str) -> int:
    """The length in UTF-16 units, the stricter of the two ways to count an emoji."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    if width(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def clip_name(name: str, most: int) -> str:
    """Shorten the words and keep the number, which is what tells one monster from the next."""
    if width(name) <= most:
        return name
    numbers = re.search(r" \d[\d–, ]{0,11}$", name)
    tail = numbers[0] if numbers else ""
    return clip(name.removesuffix(tail), most - len(tail)) + tail


def fit(text: str, most: int) -> str:
    """Escape the text, and then clip it to `most`."""
    return clip(escape(text), most)
