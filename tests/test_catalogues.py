"""Each catalogue is whole, current and fits. `python3 run.py words` brings them in step."""

import re
from collections import Counter
from string import Formatter

import pytest

from tests import catalogues
from tests.kit.components import units

# What is typed stays English: a command, and the names of its options.
TYPED = re.compile(r"/(?:init|party) [a-z]+(?: [a-z_]+:)?|/roll\b")
BOLD = re.compile(r"\*\*(.+?)\*\*")


@pytest.fixture(scope="module")
def source():
    return catalogues.messages_in_source()


@pytest.fixture(scope="module", params=catalogues.languages())
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return catalogues.read(language)


def keys_of(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def pairs_in(catalogue):
    """Each translated form, with its message and the English that it stands for."""
    for message in filter(lambda message: message.id, catalogue):
        english = message.id[-1] if message.pluralizable else message.id
        for form in filter(None, message.string if message.pluralizable else [message.string]):
            yield message, english, form


def values_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_list_of_languages_is_current():
    assert catalogues.LIST.read_text("utf-8") == catalogues.list_of(catalogues.languages())


def test_no_message_is_missing_or_stale(source, catalogue):
    assert keys_of(catalogue) == keys_of(source)
    assert not [message.id for message in catalogues.untranslated(catalogue)]


def test_the_compiled_file_is_current(language, catalogue):
    is_current = (
        catalogues.compiled(catalogue) == (catalogues.FOLDER / f"{language}.mo").read_bytes()
    )
    assert is_current


def test_it_says_who_made_it(catalogue):
    assert "model-made" in catalogue.header_comment or catalogue.last_translator != "none"


def test_placeholders_are_the_same(catalogue):
    def differs(message, english, form):
        is_first = message.pluralizable and form == message.string[0]
        return values_in(form) not in (values_in(english), is_first and values_in(message.id[0]))

    assert not [
        form for message, english, form in pairs_in(catalogue) if differs(message, english, form)
    ]


def test_commands_and_formatting_are_kept(catalogue):
    def shape(text):
        return Counter(TYPED.findall(text)), text.count("**"), text.count("`"), text.count("\n")

    assert not [form for _, english, form in pairs_in(catalogue) if shape(english) != shape(form)]


def test_buttons_are_called_what_they_say(source, catalogue):
    note = catalogues.ROOM_NOTE.format(catalogues.BUTTON)
    buttons = {m.id for m in source if note in m.auto_comments and not m.context}
    assert "Done" in buttons
    wrong = [
        (form, name)
        for _, english, form in pairs_in(catalogue)
        for name in buttons.intersection(BOLD.findall(english))
        if catalogue[name].string not in BOLD.findall(form)
    ]
    assert not wrong


def test_labels_and_titles_fit(catalogue):
    notes = re.compile(catalogues.ROOM_NOTE.format(r"(\d+)"))
    too_long = [
        (form, room)
        for message, _, form in pairs_in(catalogue)
        for room in notes.findall(" ".join(message.auto_comments))
        if units(form) > int(room)
    ]
    assert not too_long


def test_no_catalogue_holds_another_languages_sentences():
    sentences = Counter(
        form
        for language in catalogues.languages()
        for form in {form for _, _, form in pairs_in(catalogues.read(language))}
        if len(re.findall(r"(?<![{/])\b[^\W\d]{3,}", form)) > 8
    )
    assert [form for form, languages in sentences.items() if languages > 1] == []
