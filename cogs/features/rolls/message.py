"""A roll as the table sees it. Only its result is bold."""

from collections.abc import Sequence

from discord import ui

from bot.engine.base.words import tr
from bot.engine.features.rolls import Throw
from bot.ui.render.parts import MAX_TEXT, Layout, Part, rows
from bot.ui.render.text import clip, fit, width


def draw_roll(thrown: Throw, buttons: Sequence[Part]) -> Layout:
    title = " · ".join(filter(None, [fit(thrown.name, 100), fit(thrown.label, 400)]))
    lines = [
        f"{'🔒' if thrown.is_secret else '🎲'} {title}",
        *thrown.lines(dropped="~~{}~~", result="**{}**"),
        *([f"-# {' · '.join(thrown.terms)}"] if thrown.terms else []),
    ]
    return Layout("\n".join(lines), *rows(buttons), apart=True)


def with_use(roll: Layout, names: str) -> Layout:
    """The roll again, with a line that says on whom its total was used."""
    text, *controls = roll.container.children
    assert isinstance(text, ui.TextDisplay)
    used = "\n-# " + tr("Used on {names}.", names=fit(names, 300))
    return Layout(
        clip(text.content.replace(used, ""), MAX_TEXT - width(used)) + used, *controls, apart=True
    )
