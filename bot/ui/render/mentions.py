"""Turning the commands that our messages name into mentions, which can be tapped."""

import re
from collections.abc import Mapping, Sequence

from bot.engine.base.words import COMMAND_MARK
from bot.ui.render.text import fit, width

MAX_MESSAGE = 2000
_NAME = rf"{COMMAND_MARK}/([a-z]+)( [a-z]+)?"
# A marked command. If it opens a span of code, in which no mention is drawn, the rest of that too.
_MARKED = re.compile(rf"(?<!\\)`{_NAME}([^`\n]*)`|{_NAME}")

_ids: dict[str, int] = {}  # Of the registered commands, by names such as `roll` and `init add`.


def know_commands(ids: Mapping[str, int]) -> None:
    """Replace the commands that can be mentioned. Any other is shown by its plain name."""
    _ids.clear()
    _ids.update(ids)


def unmarked(text: str) -> str:
    """The text for a place that draws no markup, such as a button, a menu or a form."""
    return text.replace(COMMAND_MARK, "")


def with_mentions(texts: Sequence[str], most: int) -> Sequence[str]:
    """One message's texts with their commands as mentions, unless that takes them past `most`."""
    if COMMAND_MARK not in "".join(texts):
        return texts
    linked = [unmarked(_MARKED.sub(_mention, text)) for text in texts]
    return linked if sum(map(width, linked)) <= most else [*map(unmarked, texts)]


def plain_message(text: str) -> str:
    """The content of a message that has no layout."""
    return with_mentions([fit(text, MAX_MESSAGE)], MAX_MESSAGE)[0]


def _mention(found: re.Match[str]) -> str:
    is_code = found[1] is not None
    name, word, rest = found.group(1, 2, 3) if is_code else (found[4], found[5], "")
    if word and name + word in _ids:
        name += word
    else:
        rest = (word or "") + rest
    if name not in _ids:
        return found[0]
    if is_code and rest:
        rest = f" `{rest.strip()}`"
    return f"</{name}:{_ids[name]}>{rest}"
