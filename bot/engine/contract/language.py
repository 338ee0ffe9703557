"""A table's language. It is a house rule, so it belongs to the party and can be undone."""

from bot.engine.base.languages import LANGUAGES
from bot.engine.base.text import same_word, unaccented
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.rules import Rule, Topic

_IN_ENGLISH = {
    "en": tr_later("English"),
    "de": tr_later("German"),
    "es": tr_later("Spanish"),
    "fr": tr_later("French"),
    "pt-BR": tr_later("Portuguese"),
}


class _LanguageRule(Rule):
    def parse(self, text: str) -> str:
        """Take a code with any region or none, or a name: its own, English or the table's."""
        typed = unaccented(text).replace("_", "-")
        for code, own_name in LANGUAGES.items():
            names = own_name, _IN_ENGLISH.get(code, own_name), tr(_IN_ENGLISH.get(code, own_name))
            is_code = typed.partition("-")[0] == code.partition("-")[0]
            if is_code or any(same_word(unaccented(name), typed) for name in names):
                return code
        return super().parse(text)


LANGUAGE: Rule = _LanguageRule(
    "language",
    tr_later("The table's language"),
    "en",
    tuple(LANGUAGES),
    channel_wide=True,
    topic=Topic.TABLE,
    labels=LANGUAGES,
)
