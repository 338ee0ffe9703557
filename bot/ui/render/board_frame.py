"""A pool of boards' discord.py items, which are reused as making them costs more than a turn."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import chain
from typing import Any

import discord
from discord import ui

from bot.ui.render.controls import Control
from bot.ui.render.mentions import with_mentions
from bot.ui.render.parts import MAX_LABEL, MAX_TEXT, Layout, Part, divider, rows
from bot.ui.render.text import clip

Face = tuple[str, Control, discord.ButtonStyle]  # A button's label, id and style.
Shape = tuple[int, ...]  # How many buttons each group has.

_MOST_SPARE = 32  # How many unused frames of one shape are kept.


class _Frame(Layout):
    def __init__(self, shape: Shape, menus: Sequence[Part]) -> None:
        groups: list[list[ui.Button[Any]]] = [[ui.Button() for _ in range(size)] for size in shape]
        self.buttons = [*chain(*groups)]
        self.top: ui.TextDisplay[Any] = ui.TextDisplay("")
        self.bottom: ui.TextDisplay[Any] = ui.TextDisplay("")
        self._shape = None if menus else shape  # One with menus is not used again.
        super().__init__(self.top, divider(), self.bottom, *menus, *chain(*map(rows, groups)))

    def close(self) -> None:
        if self._shape is not None and self not in _spare[self._shape]:
            _spare[self._shape].append(self)


_spare: defaultdict[Shape, deque[_Frame]] = defaultdict(lambda: deque(maxlen=_MOST_SPARE))


def framed(
    top: str, bottom: str, menus: Sequence[Part], *groups: Sequence[Face], colour: int
) -> Layout:
    """A board's layout, in which each group of buttons starts a row. `close` gives it back."""
    shape = tuple(map(len, groups))
    frame = _spare[shape].pop() if _spare[shape] and not menus else _Frame(shape, menus)
    frame.top.content, frame.bottom.content = with_mentions((top, bottom), MAX_TEXT)
    frame.container.accent_colour = colour
    for button, (label, control, style) in zip(frame.buttons, chain(*groups), strict=True):
        button.label, button.custom_id, button.style = clip(label, MAX_LABEL), control.id, style
    return frame
