"""The preview of a list: the question that shows its draft, and what each control does to that."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import LONGEST_PARAGRAPH, MAX_OPTIONS, Field, Form, Question
from bot.engine.lists import Entry
from bot.engine.model.actions import ListAction
from bot.engine.model.drafts import Draft
from bot.engine.play.prepared.draft import (
    NAMES,
    NOTES,
    arrival,
    candidates,
    chosen,
    editable_notes,
    words_of,
    written,
)

# The buttons. KEEP_OLD accepts a draft, and lets every block that the bestiary has stay.
ACCEPT, KEEP_OLD, EDIT, EARLIER, LATER = "accept", "keep", "edit", "earlier", "later"
# The menus.
COMES, HIDDEN, JUST_A_NAME, REPLACE = "comes", "hidden", "name", "replace"

Asked = TypeVar("Asked", bound=ListAction)


class Kind(NamedTuple):
    """One kind of creature on a page of the preview."""

    at: int  # Its place in the draft.
    entry: Entry  # As it would arrive.


class Preview(Question):
    """A draft to confirm or correct. It holds secrets, so it is for the person who asked alone."""

    def __init__(
        self, title: str, accept: str, draft: Draft, kinds: Sequence[Kind], warning: str = ""
    ) -> None:
        super().__init__(title)
        self.accept, self.draft, self.kinds = accept, draft, kinds
        self.warnings = [*draft.warnings, *filter(None, [warning])]
        self.can_edit = False
        self.is_for_bestiary = False  # Nobody is to arrive, so nobody is hidden or edited.


def pages_of(draft: Draft) -> list[list[int]]:
    places = list(candidates(draft))
    return [places[at : at + MAX_OPTIONS] for at in range(0, len(places) or 1, MAX_OPTIONS)]


def answered(action: Asked, control: str, picked: Sequence[str] = ()) -> Asked:
    """The action with its draft changed by a press, or by a pick in a menu of the page shown."""
    assert action.draft is not None
    draft, pages = replace(action.draft, wish=""), pages_of(action.draft)
    page = frozenset(pages[draft.page])
    ticked = frozenset(at for at in page if str(at) in picked)
    if control == COMES:
        draft = replace(draft, coming=draft.coming - page | ticked)
    elif control == HIDDEN:
        draft = replace(draft, hidden=draft.hidden - (page & draft.coming) | ticked)
    elif control == JUST_A_NAME:
        draft = replace(draft, just_names=draft.just_names - (page & draft.coming) | ticked)
    elif control == REPLACE:
        draft = replace(draft, keeping_old=(draft.keeping_old | page & draft.clashing) - ticked)
    elif control in (EARLIER, LATER):
        to = draft.page + (1 if control == LATER else -1)
        draft = replace(draft, page=min(max(to, 0), len(pages) - 1))
    elif control == KEEP_OLD:
        draft = replace(draft, keeping_old=draft.clashing, wish=ACCEPT)
    else:
        draft = replace(draft, wish=control)
    return replace(action, draft=draft)


def holding(action: Asked, draft: Draft) -> Asked:
    """The action to keep while a question waits. The draft takes the place of all its text."""
    return replace(action, names=None, upload=None, answers=None, bestiary=(), draft=draft)


def is_previewed(action: ListAction) -> bool:
    """Whether the action comes from its preview, with no text that is yet to be read."""
    return action.draft is not None and action.answers is None


def edit_form(title: str, action: ListAction, draft: Draft, preset: Preset) -> Form:
    """The form that edits a list as it was read. Notes too long for a box stay as they are."""
    lines, notes = written(draft, words_of(preset)).lines, editable_notes(draft)
    if not _fits_box(lines):
        raise Refusal(tr("That list is too long for a form. Replace it with a file."))
    hint = tr("One kind a line. A stat block stays with its name")
    fields = [Field(NAMES, tr("Who"), hint, lines, lines=True)]
    if _fits_box(notes):
        fields.append(Field(NOTES, tr("Your private notes"), None, notes, False, lines=True))
    form = Form(title, fields)
    form.action = holding(action, replace(draft, wish=EDIT))
    return form


def _fits_box(text: str) -> bool:
    return len(text.encode("utf-16-le")) <= 2 * LONGEST_PARAGRAPH


def confirm(
    action: ListAction,
    draft: Draft,
    preset: Preset,
    title: str,
    accept: str,
    carry_out: Callable[[], object],
    *,
    arriving: Callable[[Entry], Entry] = lambda entry: entry,
    is_for_bestiary: bool = False,
) -> None:
    """Carry out a draft that is accepted, or raise its preview. A refusal brings that back."""
    warning = ""
    if draft.wish == EDIT:
        raise edit_form(title, action, draft, preset)
    if draft.wish == ACCEPT:
        try:
            carry_out()
        except Refusal as refusal:
            warning = str(refusal)
        else:
            return
    draft = replace(draft, wish="")
    shown = pages_of(draft)[draft.page]
    kinds = [Kind(at, arriving(arrival(chosen(draft, at), preset))) for at in shown]
    preview = Preview(title, accept, draft, kinds, warning)
    preview.action, preview.is_for_bestiary = holding(action, draft), is_for_bestiary
    preview.can_edit = not is_for_bestiary and _fits_box(written(draft, words_of(preset)).lines)
    raise preview
