"""The few Components V2 pieces that every message is built from."""

from collections.abc import Iterable, Sequence
from typing import Any

import discord
from discord import ui

from bot.ui.controls import Control
from bot.ui.text import clip

MAX_TEXT = 4000
MAX_OPTIONS = 25
_ROW = 5

Part = ui.Item[Any]


def card(*parts: Part | str, colour: int | None = None) -> ui.LayoutView:
    """A message of one container. A string is markdown."""
    view = ui.LayoutView(timeout=None)
    items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts]
    view.add_item(ui.Container(*items, accent_colour=colour))
    # The router answers every press. A view that is not stopped would be kept in memory.
    view.stop()
    return view


def spaced(*blocks: str) -> list[Part | str]:
    """Blocks of markdown with a little air between them."""
    parts: list[Part | str] = []
    for block in blocks:
        parts += [ui.Separator(visible=False), block]
    return parts[1:]


def button(
    label: str, control: Control, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> Part:
    return ui.Button(label=clip(label, 80), custom_id=control.id, style=style)


def rows(buttons: Sequence[Part]) -> list[Part]:
    return [ui.ActionRow(*buttons[start : start + _ROW]) for start in range(0, len(buttons), _ROW)]


def option(label: str, value: object, about: str = "") -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100), value=str(value), description=clip(about, 100) or None
    )


def menu(
    placeholder: str,
    control: Control,
    options: Iterable[discord.SelectOption],
    *,
    several: bool = False,
) -> list[Part]:
    """A menu in its row, or nothing if there is nothing to pick."""
    if not (listed := list(options)):
        return []
    select: Part = ui.Select(
        custom_id=control.id,
        placeholder=clip(placeholder, 150),
        options=listed,
        max_values=len(listed) if several else 1,
    )
    return [ui.ActionRow(select)]
