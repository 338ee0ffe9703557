"""A feature's lasting message, such as an attack, and the buttons under it."""

from itertools import accumulate

import discord

from bot.engine.base.words import labelled, tr
from bot.engine.contract.posts import Post
from bot.ui.render.controls import Control
from bot.ui.render.parts import MAX_TEXT, Layout, button, rows
from bot.ui.render.text import fit, width

_LONGEST_LINE = 400
_ROOM = MAX_TEXT - 300


def draw_post(post: Post) -> Layout:
    heading = fit(post.heading, 200)
    if post.is_undone:
        return Layout(f"-# ~~{heading}~~ · {tr('Undone')}", apart=True)
    lines = [(fit(line.text, _LONGEST_LINE), _small(line.detail)) for line in post.lines]
    if len(lines) == 1:
        text = f"⚔️ {labelled(heading, lines[0][0])}{lines[0][1]}"
    else:
        text = "\n".join([f"⚔️ **{heading}**", *_within_room(lines)])

    def style(is_main: bool) -> discord.ButtonStyle:
        return discord.ButtonStyle.primary if is_main else discord.ButtonStyle.secondary

    controls = [
        [button(b.label, Control(b.verb, post.scope, b.who), style(b.is_main)) for b in row]
        for row in post.buttons
    ]
    return Layout(text, *(part for row in controls for part in rows(row)), apart=True)


def _small(detail: str) -> str:
    return "".join(f"\n-# {fit(line, _LONGEST_LINE)}" for line in detail.split("\n") if line)


def _within_room(lines: list[tuple[str, str]]) -> list[str]:
    """The small print goes first, and then the last lines."""
    if sum(width(text + small) + 1 for text, small in lines) <= _ROOM:
        return [text + small for text, small in lines]
    widths = accumulate(width(text) + 1 for text, _ in lines)
    fitting = [text for (text, _), total in zip(lines, widths, strict=True) if total <= _ROOM]
    return fitting + ["-# " + tr("The rest is in `/init log`.")] * (len(fitting) < len(lines))
