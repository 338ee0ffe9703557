"""The catalogues: a `.po` file a language, and the `.mo` file that is compiled from it."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from bot.engine.base.languages import LANGUAGES
from bot.engine.base.words import ENGLISH, MarkingCommands, speaking
from bot.engine.contract.language import LANGUAGE
from bot.engine.model.fight import Fight


def read_catalogue(language: str) -> NullTranslations:
    if language == LANGUAGE.default or language not in LANGUAGES:
        return ENGLISH
    with Path(__file__).with_name(f"{language}.mo").open("rb") as compiled:
        return GNUTranslations(compiled)


@cache
def catalogue(language: str) -> NullTranslations:
    """The catalogue that the bot speaks. Each is read when a table first speaks it."""
    return MarkingCommands(read_catalogue(language))


def in_language(language: str) -> AbstractContextManager[None]:
    return speaking(catalogue(language))


def in_language_of(fight: Fight) -> AbstractContextManager[None]:
    return in_language(LANGUAGE.of(fight))


@cache
def language_for(locale: Hashable) -> str | None:
    """Ours for one of Discord's locales, if we have it. `es-ES` and `es-419` are both `es`."""
    code = str(locale)
    return next((one for one in (code, code.partition("-")[0]) if one in LANGUAGES), None)
