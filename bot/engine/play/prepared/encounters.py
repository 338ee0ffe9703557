"""Checking a prepared encounter. It needs no fight, and its dice are left for each use."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_name, quote
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import Choice, Field, Form, Question
from bot.engine.lists import describe_entry
from bot.engine.model.actions import Add, ListAction, Start
from bot.engine.model.drafts import Draft, PreparedList
from bot.engine.play.prepared import draft as drafts
from bot.engine.play.prepared.preview import confirm, edit_form, is_previewed
from bot.engine.play.roster.additions import require_room_for

MAX_ENCOUNTER = 100_000  # Characters, with its stat blocks and notes.
_REPLACE = "replace"


class Prepare(ListAction, frozen=True, kw_only=True):
    """Save a list as a prepared encounter."""

    name: str
    then: Add | Start | None = None  # The action that uses the encounter once it is confirmed.


class Checked(Struct, frozen=True):
    """An encounter that is ready to save, with the draft that it came from."""

    prepared: PreparedList
    draft: Draft
    lines: list[str]  # One for each kind, to show.


def encounter_name(typed: str) -> str:
    return parse_name(typed, tr("An encounter's name"))


def check(action: Prepare, saved: PreparedList | str | None, preset: Preset) -> Checked:
    """The encounter to save. Raises a form, a question or a preview until the GM has confirmed it.

    `saved` is the encounter that has this name now. One from an earlier version is plain text.
    """
    try:
        draft = _confirmed(action, saved, preset)
    except Question as question:
        question.action = question.action or action
        raise
    lines = [describe_entry(entry) for entry in drafts.arrivals(draft, preset)]
    return Checked(drafts.written(draft, drafts.words_of(preset).for_storing), draft, lines)


def _confirmed(action: Prepare, saved: PreparedList | str | None, preset: Preset) -> Draft:
    draft, is_sure = action.draft, False
    if draft is None or not is_previewed(action):
        if action.draft is None and action.then is None:
            _ask_first(action, saved, preset)
        start, is_earlier = Draft(drafts.game_key(preset)), bool(action.then and not action.draft)
        draft, is_sure = drafts.read(action, preset, start, uses_bestiary=not is_earlier)
        if is_earlier:
            why = tr(
                "An earlier version saved this as text, which may now be read differently. "
                "Check it this once, and it will stay as you confirm it."
            )
            draft, is_sure = replace(draft, warnings=(why, *draft.warnings)), False

    def require_room() -> None:
        require_room_for(drafts.arrivals(draft, preset))
        blocks = (drafts.chosen(draft, at).block for at in draft.coming)
        if sum(map(len, [*blocks, drafts.notes_of(draft)])) > MAX_ENCOUNTER:
            raise Refusal(
                tr(
                    "An encounter takes up to {most:,} characters, with its stat blocks and notes.",
                    most=MAX_ENCOUNTER,
                )
            )

    if is_sure:
        require_room()
    else:
        accept = tr("Save") if action.then is None else tr("Save and use")
        confirm(action, draft, preset, action.name, accept, require_room)
    return draft


def _ask_first(action: Prepare, saved: PreparedList | str | None, preset: Preset) -> None:
    """With no list, open a form on what is saved. With one, ask before it replaces that."""
    if action.answers is not None:
        # A form for a confirmed encounter has a draft, so this one was saved since it opened.
        if not isinstance(saved, PreparedList):
            return
    elif action.names is None and action.upload is None:
        if isinstance(saved, PreparedList):
            raise edit_form(action.name, action, drafts.from_prepared(saved, preset), preset)
        example = tr("Goblin x6 hp 7 (group)\nBugbear +2 hp 27 (hidden)")
        hint = tr("One kind a line, or stat blocks")
        box = Field(drafts.NAMES, tr("Who is in it"), hint, saved, example=example, lines=True)
        raise Form(action.name, [box])
    text = saved.lines if isinstance(saved, PreparedList) else saved
    if text is not None and action.names != saved and _REPLACE not in action.choices:
        prompt = tr(
            "You already have an encounter called {name}: {text}. Replace it? There is no undo.",
            name=quote(action.name),
            text=quote(drafts.one_line(text)),
        )
        raise Choice(prompt, {"yes": tr("Replace it")}, _REPLACE, as_buttons=True)
