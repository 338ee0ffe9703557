"""Checking a prepared encounter. It needs no fight, and its dice are left for each use."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.reading import describe_entry
from bot.engine.base.text import parse_name, quote, require_short
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import Choice, Field, Form, Question
from bot.engine.model.actions import Action
from bot.engine.play.adding import require_room_for
from bot.engine.play.catalogue import vocabulary_of
from bot.engine.play.previewing import MAX_EDITED, NAMES, ListDraft

_REPLACE = "replace"


class Prepare(Action, frozen=True, kw_only=True):
    name: str
    names: str | None = None  # None: asked for in a form.


class Checked(Struct, frozen=True):
    text: str
    picks: str
    lines: list[str]  # One for each kind that was read.


def encounter_name(typed: str) -> str:
    return parse_name(typed, tr("An encounter's name"))


def check(action: Prepare, saved: str | None, preset: Preset) -> Checked:
    """The list to save. The form that asks for one opens with what is `saved` now."""
    try:
        _ask_before_replacing(action, saved)
        draft = _draft(action, saved, preset)
        draft.reopen(action.name, replace(action, names=None))
        draft.confirm(action, action.name, tr("Save"), lambda: require_room_for(draft.entries()))
    except Question as question:
        question.action = question.action or action
        raise
    return Checked(draft.text, draft.choices, [describe_entry(one) for one in draft.entries()])


def _ask_before_replacing(action: Prepare, saved: str | None) -> None:
    """No undo brings back a saved list. The form needs no question, as it shows that list."""
    if saved is None or action.names in (None, saved) or _REPLACE in action.choices:
        return
    prompt = tr(
        "You already have an encounter called {name}: {text}. Replace it? There is no undo.",
        name=quote(action.name),
        text=quote(saved),
    )
    raise Choice(prompt, {"yes": tr("Replace it")}, _REPLACE, as_buttons=True)


def _draft(action: Prepare, saved: str | None, preset: Preset) -> ListDraft:
    if action.names is None and action.answers is None:
        example = tr("Goblin x6 hp 7 (group)\nBugbear +2 hp 27 (hidden)")
        hint = tr("One kind a line")
        box = Field(NAMES, tr("Who is in it"), hint, saved, example=example, lines=True)
        raise Form(action.name, [box])
    answers = action.answers or {}
    text = action.names or answers.get(NAMES, "")
    # Any of them can then be opened and changed.
    require_short(text, MAX_EDITED, action.name)
    return ListDraft.typed(text, vocabulary_of(preset), answers)
