"""The live board. What the table waits for sits by the buttons, where a phone's eye rests."""

from collections.abc import Sequence

import discord

from bot.engine.base.names import listing
from bot.engine.base.words import labelled, tr
from bot.engine.contract.offers import Tone
from bot.engine.model.actions import TARGET
from bot.engine.model.fight import Phase
from bot.engine.views.board import View
from bot.engine.views.buttons import Button, Buttons
from bot.ui.render.board_frame import Face, framed
from bot.ui.render.controls import Control
from bot.ui.render.lines import roster_blocks
from bot.ui.render.parts import (
    MAX_TEXT,
    Layout,
    Part,
    button,
    menu,
    option,
    paragraphs,
    rows,
)
from bot.ui.render.text import clip_name, fit, width

STYLES = {
    Tone.ONWARD: discord.ButtonStyle.success,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.URGENT: discord.ButtonStyle.danger,
    Tone.PLAIN: discord.ButtonStyle.secondary,
}
_BETWEEN_TURNS, _PLAYERS_UP, _GM_UP = 0xF0B232, 0x23A55A, 0xDA373C


def draw_board(view: View, waiting_since: float | None) -> Layout:
    top, bottom = _title(view), _status(view, waiting_since)
    roster = roster_blocks(
        view.sections, MAX_TEXT - width(top) - width(bottom) - 2 * len(view.sections)
    )
    moves, table = view.buttons.moves, view.buttons.table
    text, colour = paragraphs(top, *roster), _colour(view)
    return framed(text, bottom, _menus(moves), _faces(moves), _faces(table), colour=colour)


def draw_more(buttons: Buttons) -> Layout:
    """The private answer to More: the buttons that the board has no room for."""
    if not buttons.more:
        return Layout(tr("Just now, the board has every button."))
    return Layout(*_menus(buttons.more), *rows([button(*face) for face in _faces(buttons.more)]))


def draw_retired() -> Layout:
    return Layout("-# " + tr("The board has moved down. `/init show` brings it to the bottom."))


def _title(view: View) -> str:
    name = f"**{fit(view.name, 120)}** · " if view.name else ""
    return f"## {tr('Round {round}', round=view.round)}\n-# {name}{view.system}"


def _status(view: View, waiting_since: float | None) -> str:
    lines = [f"### {fit(view.prompt.title, 200)}"]
    if view.prompt.detail:
        lines.append(fit(view.prompt.detail, 300))
    lines += [fit(notice, 310) for notice in view.notices]
    if view.last:
        lines.append(f"-# {fit(view.last, 400)}")
    gms = (
        tr("run by {names}", names=fit(listing(view.gms, most=3), 150))
        if view.gms
        else tr("no GM yet")
    )
    if waiting_since is None:
        lines.append(f"-# {gms}")
    else:
        since = tr("Waiting since {time}", time=f"<t:{int(waiting_since)}:R>")
        lines.append(f"-# {since} · {gms}")
    return "\n".join(lines)


def _menus(offered: Sequence[Button]) -> list[Part]:
    return [_menu(one) for one in offered if one.is_menu]


def _menu(one: Button) -> Part:
    control = Control(one.verb.key, one.scope, one.who, fills=TARGET)
    placeholder = labelled(clip_name(one.name, 14), one.question) if one.name else one.question
    return menu(placeholder, control, (option(name, who) for who, name in one.targets.items()))


def _faces(offered: Sequence[Button]) -> list[Face]:
    return [
        (label_of(one), Control(one.verb.key, one.scope, one.who), STYLES[one.verb.tone])
        for one in offered
        if not one.is_menu
    ]


def label_of(offered: Button) -> str:
    return labelled(offered.label, clip_name(offered.name, 24)) if offered.name else offered.label


def _colour(view: View) -> int:
    if view.phase in (Phase.GATHERING, Phase.ROLLING, Phase.CHOOSING):
        return _BETWEEN_TURNS
    return _PLAYERS_UP if view.players_called else _GM_UP
