"""Translation: everything that a person reads goes through these functions, to gettext.

A message is a whole sentence or a whole label, with its values named in braces. Catalogues are
loaded outside the engine, and made current with `speaking`.
"""

import re
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations

ENGLISH = NullTranslations()

_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


# An unseen character that tells a command in one of our messages from the same letters in a name.
# It is put in before a message's values are, and `tidy` takes it out of what people type.
COMMAND_MARK = "\N{INVISIBLE SEPARATOR}"
_BEFORE_A_COMMAND = re.compile(r"(?<![\w}])(?=/[a-z])")


class MarkingCommands(NullTranslations):
    """A catalogue whose messages have `COMMAND_MARK` before each command that they name."""

    def __init__(self, words: NullTranslations) -> None:
        super().__init__()
        self.words = words

    def gettext(self, message: str) -> str:
        text = self.words.gettext(message)
        return _BEFORE_A_COMMAND.sub(COMMAND_MARK, text) if "/" in text else text

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _BEFORE_A_COMMAND.sub(COMMAND_MARK, self.words.ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return self.words.pgettext(context, message)  # Only a few words have a context.


class speaking:  # noqa: N801 (it is used as a function is, like contextlib's own)
    def __init__(self, catalogue: NullTranslations) -> None:
        self._catalogue = catalogue

    def __enter__(self) -> None:
        self._token = _catalogue.set(self._catalogue)

    def __exit__(self, *_: object) -> None:
        _catalogue.reset(self._token)


def speak(catalogue: NullTranslations) -> None:
    """Make a catalogue current until the enclosing `speaking` block, or else the task, ends."""
    _catalogue.set(catalogue)


def current_catalogue() -> NullTranslations:
    """The current catalogue, which belongs in the key of any cache of translated text."""
    return _catalogue.get()


def speaks_english() -> bool:
    spoken = _catalogue.get()
    return (spoken.words if isinstance(spoken, MarkingCommands) else spoken) is ENGLISH


def tr(message: str, /, **values: object) -> str:
    text = _translated(_catalogue.get(), message)
    return text.format_map(values) if values else text


@lru_cache(maxsize=256)
def _translated(catalogue: NullTranslations, message: str) -> str:
    return catalogue.gettext(message) if message else ""


def tr_count(one: str, several: str, count: int, /, **values: object) -> str:
    """Translate the singular or plural message, as `count` needs. It may show {count}."""
    return _catalogue.get().ngettext(one, several, count).format(count=count, **values)


def tr_as(context: str, message: str, /, **values: object) -> str:
    """Translate a short message that has another meaning elsewhere, told apart by `context`."""
    return _catalogue.get().pgettext(context, message).format_map(values)


def tr_later(message: str) -> str:
    """Mark a message that is declared at import. Whoever shows it passes it to `tr`."""
    return message


def sentences(*parts: str) -> str:
    """Join whole sentences with spaces, leaving out the empty ones."""
    return " ".join(filter(None, parts))


def labelled(label: str, value: object) -> str:
    """`label: value`, punctuated as the language does it."""
    return tr("{label}: {value}", label=label, value=value)


def quoted(text: str) -> str:
    return tr("“{text}”", text=text)
