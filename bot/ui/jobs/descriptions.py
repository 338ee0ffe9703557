"""The commands' descriptions in each person's language. Names stay English, to paste anywhere."""

from gettext import NullTranslations

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.languages import language_for, read_catalogue

_DESCRIPTIONS = {
    Location.group_description,
    Location.command_description,
    Location.parameter_description,
}


class Descriptions(app_commands.Translator):
    def __init__(self) -> None:
        self._catalogues: dict[str, NullTranslations] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _DESCRIPTIONS or (language := language_for(locale)) is None:
            return None
        if language not in self._catalogues:
            self._catalogues[language] = read_catalogue(language)
        translated = self._catalogues[language].gettext(string.message)
        return None if translated == string.message else translated

    async def unload(self) -> None:
        """Drop the catalogues. Only registering needs them all."""
        self._catalogues.clear()
