"""A list as it would arrive, with the menus that correct it."""

from collections.abc import Callable, Collection, Sequence

import discord
from discord import ui
from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_as, tr_count
from bot.engine.lists import Entry, counted_name, details_of
from bot.engine.model.wording import side_title
from bot.engine.play.prepared.draft import candidates, chosen, notes_of, one_line
from bot.engine.play.prepared.preview import (
    ACCEPT,
    COMES,
    EARLIER,
    EDIT,
    HIDDEN,
    JUST_A_NAME,
    KEEP_OLD,
    LATER,
    REPLACE,
    Kind,
    Preview,
    pages_of,
)
from bot.ui.render import panel
from bot.ui.render.controls import Control
from bot.ui.render.parts import Layout, Part, button, headed, option, rows
from bot.ui.render.text import fit, width

PREFIX = "list"  # Starts the `fills` of each control here, so that none is taken for a `Choice`.
_CONTROLS = (ACCEPT, KEEP_OLD, EDIT, EARLIER, LATER, COMES, HIDDEN, JUST_A_NAME, REPLACE)
FILLS = frozenset(PREFIX + name for name in _CONTROLS)
_KINDS_ROOM, _WARNINGS_ROOM, _NOTES_ROOM = 1900, 700, 350

Controls = Callable[[str], Control]


def draw_preview(preview: Preview, control: Control) -> Layout:
    def controls(name: str) -> Control:
        return replace(control, fills=PREFIX + name)

    draft, pages = preview.draft, len(pages_of(preview.draft))
    room = _WARNINGS_ROOM // max(1, len(preview.warnings))
    warnings = [f"⚠️ {fit(warning, room)}" for warning in preview.warnings]
    small, turning = [tr("Nothing has changed yet.")], []
    if pages > 1:
        small.append(tr("Page {page} of {pages}", page=draft.page + 1, pages=pages))
        turning = [
            button(tr("Earlier"), controls(EARLIER), enabled=draft.page > 0),
            button(tr_as("page", "Later"), controls(LATER), enabled=draft.page + 1 < pages),
        ]
    buttons = [button(preview.accept, controls(ACCEPT), discord.ButtonStyle.success)]
    if preview.can_edit:
        buttons.append(button(tr("Edit"), controls(EDIT)))
    if preview.is_for_bestiary and draft.clashing:
        buttons.append(button(tr("Save only the new"), controls(KEEP_OLD)))
    if control.panel is not None:
        buttons.append(button(tr("Back"), Control(panel.SHOW, control.scope, page=control.panel)))
    return Layout(
        headed(fit(str(preview), 150), *warnings, *_kind_lines(preview)),
        *filter(None, ["\n".join(_summary(preview))]),
        *_menus(preview, controls),
        "-# " + " ".join(small),
        *rows(turning),
        *rows(buttons),
    )


def _details(entry: Entry) -> str:
    shown = replace(entry, hidden=False, side=entry.side and side_title(entry.side))
    return " · ".join(details_of(shown))


def _kind_lines(preview: Preview) -> list[str]:
    """A line for each kind that comes, with its public part in bold."""
    coming = [kind for kind in preview.kinds if kind.at in preview.draft.coming]
    if preview.is_for_bestiary:  # One paragraph, so that a phone shows the buttons too.
        hp = (_details(Entry("", hp=entry.hp)) for _, entry in coming)
        names = (f"**{fit(entry.name, 45)}**" for _, entry in coming)
        return [
            ", ".join(f"{a} ({fit(b, 20)})" if b else a for a, b in zip(names, hp, strict=True))
        ]
    remembered = preview.draft.from_bestiary - preview.draft.just_names
    for name_room, room in ((150, 350), (60, 100), (45, 45), (40, 22)):
        lines = []
        for at, entry in coming:
            mark = "🙈 " * entry.hidden + "📖 " * (at in remembered)
            details = _details(entry)
            who = f"- {mark}**{fit(counted_name(entry), name_room)}**"
            lines.append(f"{who} · {fit(details, room)}" if details else who)
        if sum(map(width, lines)) <= _KINDS_ROOM:
            break
    return lines


def _summary(preview: Preview) -> list[str]:
    """Lines about the whole list, on every page: who is hidden, the notes and the bestiary."""
    draft, lines = preview.draft, []

    def names(places: Collection[int]) -> str:
        return fit(listing((chosen(draft, at).entry.name for at in sorted(places)), most=12), 150)

    if not preview.is_for_bestiary:
        hidden = draft.hidden & draft.coming
        unseen = (
            tr("🙈 Hidden: {names}", names=names(hidden)) if hidden else tr("Nobody is hidden.")
        )
        lines.append(unseen if draft.coming else tr("Nobody is ticked under “Who comes”."))
        if notes := notes_of(draft):
            text = fit(one_line(notes[: 2 * _NOTES_ROOM]), _NOTES_ROOM)
            lines.append(tr("🔒 Kept as your private notes: {text}", text=text))
        if others := candidates(draft).keys() - draft.coming:
            lines.append("-# " + tr("Not ticked under “Who comes”: {names}.", names=names(others)))
        if known := draft.from_bestiary & draft.coming - draft.just_names:
            lines.append("📖 " + tr("From your bestiary: {names}.", names=names(known)))
        if new := draft.pasted & draft.coming - draft.clashing:
            lines.append(tr("Your bestiary will remember {names}.", names=names(new)))
    if replaced := draft.clashing & draft.coming - draft.keeping_old:
        lines.append(
            tr_count(
                "This replaces {count} stat block in your bestiary: {names}.",
                "This replaces {count} stat blocks in your bestiary: {names}.",
                len(replaced),
                names=names(replaced),
            )
        )
    return lines


def _menus(preview: Preview, controls: Controls) -> list[Part | str]:
    draft, kinds, as_read = preview.draft, preview.kinds, candidates(preview.draft)

    def ticks(
        title: str, name: str, among: Sequence[Kind], ticked: Collection[int]
    ) -> list[Part | str]:
        options = [option(counted_name(entry), at, _details(entry)) for at, entry in among]
        for one, kind in zip(options, among, strict=True):
            one.default = kind.at in ticked
        select: ui.Select[ui.LayoutView] = ui.Select(
            custom_id=controls(name).id,
            placeholder=title,
            options=options,
            min_values=0,
            max_values=len(options) or 1,
        )
        # A menu with ticks shows those in place of its title.
        return [f"-# {title}", ui.ActionRow(select)] if options else []

    coming = [kind for kind in kinds if kind.at in draft.coming]
    clashing = [kind for kind in kinds if kind.at in draft.clashing]
    replacing = draft.clashing - draft.keeping_old
    replaces = ticks(tr("Replace in my bestiary"), REPLACE, clashing, replacing)
    if preview.is_for_bestiary:
        return [*ticks(tr("Which to keep"), COMES, kinds, draft.coming), *replaces]
    names = [
        Kind(at, as_read[at].as_name or as_read[at].entry)
        for at, _ in coming
        if as_read[at].as_name or at in draft.from_bestiary
    ]
    return [
        *ticks(tr("Who comes"), COMES, kinds, draft.coming),
        *ticks(tr("Who is hidden"), HIDDEN, coming, draft.hidden),
        *ticks(tr("Just a name"), JUST_A_NAME, names, draft.just_names),
        *replaces,
    ]
