"""The few Components V2 pieces that every message is built from."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import discord
from discord import ui
from msgspec.structs import replace

from bot.engine.base.words import tr, tr_as
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.model.actions import Scope
from bot.ui.render.controls import Control
from bot.ui.render.mentions import unmarked, with_mentions
from bot.ui.render.text import clip

MAX_TEXT, MAX_LABEL = 4000, 80
_BUTTONS_A_ROW = 5
_APART = 7000  # The container id that marks a message as not a board. It must never change.

Part = ui.Item[Any]


class Layout(ui.LayoutView):
    """A message of one container. A string among its parts is markdown.

    A public one with buttons is taken for a board, to be redrawn or deleted, unless it is `apart`.
    """

    def __init__(self, *parts: Part | str, colour: int | None = None, apart: bool = False) -> None:
        super().__init__(timeout=None)
        texts = iter(with_mentions([part for part in parts if isinstance(part, str)], MAX_TEXT))
        inside = [ui.TextDisplay(next(texts)) if isinstance(one, str) else one for one in parts]
        self.container: ui.Container[Any] = ui.Container(
            *inside, accent_colour=colour, id=_APART if apart else None
        )
        self.add_item(self.container)
        self.stop()  # A view that is not stopped is kept in memory.

    def close(self) -> None:
        """Release the layout once it is sent, so that a subclass may reuse it."""


def is_board(message: discord.Message) -> bool:
    """Whether a message that the bot posted is a board."""
    return bool(message.components) and not (message.flags.ephemeral or is_apart(message))


def is_apart(message: discord.Message) -> bool:
    return any(getattr(part, "id", 0) == _APART for part in message.components[:1])


def has_button(message: discord.Message, verb: str) -> bool:
    """Whether a message that the bot posted has a button with this verb."""
    parts = ui.LayoutView.from_message(message).walk_children()
    ids = (part.custom_id for part in parts if isinstance(part, ui.Button))
    return any(one and Control.parse(one).verb == verb for one in ids)


def label_text(text: str, most: int) -> str:
    """Text for a button, a menu or a form, none of which draws markup."""
    return clip(unmarked(text), most)


def divider() -> Part:
    return ui.Separator()


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(blocks)


def headed(title: str, *lines: str) -> str:
    return "\n".join([f"### {title}", *lines])


def button(
    label: str,
    control: Control,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> Part:
    return ui.Button(
        label=label_text(label, MAX_LABEL), custom_id=control.id, style=style, disabled=not enabled
    )


def page_turners(control: Control, page: int, pages: int) -> list[Part]:
    """The buttons Earlier and Later, if there is more than one page."""

    def turn(label: str, way: str, to: int) -> Part:
        # Two controls of one message cannot share an id, and these may lead to the same page.
        leads = replace(control, scope=Scope(control.scope.fight, way), page=max(0, to))
        return button(label, leads, enabled=0 <= to < pages)

    if pages < 2:
        return []
    return [turn(tr("Earlier"), "back", page - 1), turn(tr_as("page", "Later"), "next", page + 1)]


def rows(buttons: Sequence[Part]) -> list[Part]:
    starts = range(0, len(buttons), _BUTTONS_A_ROW)
    return [ui.ActionRow(*buttons[start : start + _BUTTONS_A_ROW]) for start in starts]


def option(
    label: str, value: object, about: str = "", emoji: str | None = None
) -> discord.SelectOption:
    description = label_text(about, 100) or None
    return discord.SelectOption(
        label=label_text(label, 100), value=str(value), description=description, emoji=emoji
    )


def menu(
    placeholder: str,
    control: Control,
    options: Iterable[discord.SelectOption],
    *,
    several: bool = False,
) -> Part:
    """A menu in its row."""
    listed = list(options)
    select: ui.Select[Any] = ui.Select(
        custom_id=control.id,
        placeholder=label_text(placeholder, 150),
        options=listed,
        max_values=len(listed) if several else 1,
    )
    return ui.ActionRow(select)


def menus(
    placeholder: str,
    control: Control,
    options: Sequence[discord.SelectOption],
    brief: Callable[[str], str] = str,
) -> list[Part]:
    """As few menus as hold all the options. Each of several says where it starts and ends."""
    if len(options) <= MAX_OPTIONS:
        return [menu(placeholder, control, options)]
    size = math.ceil(len(options) / math.ceil(len(options) / MAX_OPTIONS))
    pages = (options[start : start + size] for start in range(0, len(options), size))
    return [
        menu(
            tr("{first} to {last}", first=brief(some[0].label), last=brief(some[-1].label)),
            replace(control, page=page),
            some,
        )
        for page, some in enumerate(pages)
    ]
