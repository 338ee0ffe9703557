"""A list as it would arrive, with a menu of readings for each piece that is in doubt."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.engine.base.formulas import Formula
from bot.engine.base.names import listing
from bot.engine.base.reading import Entry, Piece, Reading, counted_name, details_of
from bot.engine.base.text import quote
from bot.engine.base.words import tr, tr_as
from bot.engine.model.actions import Action
from bot.engine.model.wording import side_title
from bot.engine.play import previewing
from bot.engine.play.previewing import ACCEPT, EDIT, MAX_EDITED, Preview
from bot.ui.render import panel
from bot.ui.render.controls import Control
from bot.ui.render.parts import Layout, Part, button, divider, headed, menu, option, rows
from bot.ui.render.text import fit, width

_PICK, _EARLIER, _LATER = "reading", "earlier", "later"
FILLS = (_PICK, _EARLIER, _LATER, ACCEPT, EDIT)
_MENUS_A_PAGE = 5
_ROOM = 2400

Line = tuple[str, int | None]  # Its text, and the number of the piece that it asks about.


def with_answer(action: Action, control: Control, picked: Sequence[str]) -> Action:
    """The action that a control of the preview stands for."""
    picks = {control.who or 0: picked[0]} if picked else {}
    return previewing.answered(action, control.page, control.fills, picks)


def draw_preview(preview: Preview, control: Control) -> Layout:
    draft, pages = preview.draft, _pages(preview)
    page = min(draft.page, len(pages) - 1)
    control = replace(control, page=page)
    kinds = [text for text, number in pages[page] if number is None]
    hidden = [entry.name for _, entry in preview.kinds if entry.hidden]
    names = fit(listing(hidden, most=12), 500)
    unseen = tr("🙈 Hidden: {names}", names=names) if hidden else tr("Nobody is hidden.")
    parts: list[Part | str] = [headed(fit(str(preview), 200), *kinds), f"-# {unseen}", divider()]
    for text, number in pages[page]:
        if number is not None:
            piece = draft.pieces[number]
            options = _options(piece, piece.picked(draft.picks.get(number)))
            parts += [
                text,
                menu(tr("Read it as…"), replace(control, fills=_PICK, who=number), options),
            ]

    lines = [f"⚠️ {fit(preview.warning, 400)}"] if preview.warning else []
    lines.append("-# " + tr("Nothing has changed yet."))
    buttons = [button(preview.accept, replace(control, fills=ACCEPT), discord.ButtonStyle.success)]
    if width(draft.text) <= MAX_EDITED:
        buttons.append(button(tr("Edit"), replace(control, fills=EDIT)))
    if control.panel is not None:
        buttons.append(button(tr("Back"), Control(panel.SHOW, control.scope, page=control.panel)))
    turning = []
    if len(pages) > 1:
        lines.append("-# " + tr("Page {page} of {pages}", page=page + 1, pages=len(pages)))
        earlier = replace(control, fills=_EARLIER, page=max(0, page - 1))
        later = replace(control, fills=_LATER, page=page + 1)
        turning = [
            button(tr("Earlier"), earlier, enabled=page > 0),
            button(tr_as("page", "Later"), later, enabled=page + 1 < len(pages)),
        ]
    return Layout(*parts, "\n".join(lines), *rows(turning), *rows(buttons))


def _pages(preview: Preview) -> list[list[Line]]:
    """Each page has the kinds of some pieces, and the questions about the same pieces."""
    named: dict[int, list[Line]] = {}
    for number, entry in preview.kinds:
        named.setdefault(number, []).append((_kind_line(entry), None))
    pages: list[list[Line]] = [[]]
    for number, piece in enumerate(preview.draft.pieces):
        lines = named.get(number, [])
        if not piece.sure:
            asked = tr("{text} is read as:", text=fit(quote(piece.text.partition("\n")[0]), 120))
            lines.append((f"-# {asked}", number))
        for line in lines:
            menus = sum(asks is not None for _, asks in pages[-1])
            if menus == _MENUS_A_PAGE or sum(width(t) + 1 for t, _ in (*pages[-1], line)) > _ROOM:
                pages.append([])
            pages[-1].append(line)
    return pages


def _kind_line(entry: Entry) -> str:
    """The public part is bold."""
    details = " · ".join(_details(replace(entry, hidden=False)))
    who = f"- {'🙈 ' if entry.hidden else ''}**{fit(counted_name(entry), 150)}**"
    return f"{who} · {fit(details, 350)}" if details else who


def _options(piece: Piece, chosen: Reading) -> list[discord.SelectOption]:
    options = []
    for reading in piece.readings:
        label, about = _describe(reading, is_title=bool(piece.level))
        # A phone cuts a label short, so hiding is marked at its start.
        hides = any(entry and entry.hidden for entry in (*reading.entries, reading.says))
        options.append(option(label, reading.key, about, "🙈" if hides else None))
        options[-1].default = reading is chosen
    return options


def _describe(reading: Reading, is_title: bool) -> tuple[str, str]:
    """A label, and a line to go under it."""
    match reading.entries:
        case [entry] if entry.reference:
            return tr("Stat block: {name}", name=counted_name(entry)), " · ".join(_details(entry))
        case [entry] if entry == Entry(entry.name):
            return entry.name, tr("Just a name")
        case [_, *_] as entries:
            return " / ".join(" · ".join([counted_name(e), *_details(e)]) for e in entries), ""
    if reading.says is None:
        return tr("A title") if is_title else tr("Leave it out"), ""
    details = _details(reading.says)
    if reading.says.count != Formula(1) or not details:
        details.insert(0, f"×{reading.says.count}")
    if reading.below:
        return " · ".join(details), tr("For all those under it")
    is_note = len(details) == 1 and reading.says.note
    return tr("A secret note") if is_note else " · ".join(details), tr("For the one before it")


def _details(entry: Entry) -> list[str]:
    return details_of(replace(entry, side=entry.side and side_title(entry.side)))
