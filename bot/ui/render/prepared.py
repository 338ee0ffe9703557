"""What a person is shown of their prepared encounters and their bestiary. It is always private."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

import discord
from msgspec.structs import replace

from bot.engine.base.words import tr, tr_count
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.play.prepared.draft import one_line
from bot.store.bestiary import Listed
from bot.ui.render.controls import BESTIARY, MONSTER, Control
from bot.ui.render.parts import Layout, button, headed, menu, option, page_turners, rows
from bot.ui.render.text import fit, width

DELETE, DELETE_GAME = "delete", "game"  # What the menus of the list fill.
_ROOM = 2400


def draw_saved(name: str, lines: Sequence[str], replaced: str | None) -> Layout:
    title = tr("Saved: {name}", name=fit(name, 200))
    use = tr("Use it with `/init start encounter:`, `/init add encounter:` or the panel's **Add**.")
    # There is no undo for these, so what was lost can be copied back.
    was = [tr("It replaces: {text}", text=fit(one_line(replaced), 1000))] if replaced else []
    return Layout(f"### {title}\n{_bullets(lines, _ROOM)}", *(f"-# {line}" for line in (*was, use)))


def draw_deleted(name: str, text: str) -> Layout:
    title = tr("Deleted: {name}", name=fit(name, 200))
    was = tr("It was: {text}", text=fit(one_line(text), 3500))
    return Layout(f"### {title}\n-# {was}")


def draw_names(names: Sequence[str], monsters: int) -> Layout:
    text = tr("You have no encounters in this server. `/init prep name:` writes one.")
    if names:
        title = tr("Your encounters")
        hint = tr("`/init prep name:` opens one, and suggests names as you type.")
        text = f"### {title}\n{_bullets(names, 3400)}\n-# {hint}"
    if not monsters:
        return Layout(text, _empty_bestiary())
    label = tr_count("Bestiary: {count} monster", "Bestiary: {count} monsters", monsters)
    return Layout(text, *rows([button(label, Control(BESTIARY))]))


def _empty_bestiary() -> str:
    return tr("Your bestiary is empty. Add a stat block, or send a file with `/init prep file:`.")


def draw_bestiary(
    monsters: Sequence[Listed], page: int, title_of: Callable[[str], str], notice: str = ""
) -> Layout:
    """A page of a person's monsters. `title_of` names the game that a key stands for."""
    said = [fit(notice, 600)] if notice else []
    if not monsters:
        return Layout(*said, _empty_bestiary())
    pages = math.ceil(len(monsters) / MAX_OPTIONS)
    page = min(page, pages - 1)
    shown = monsters[page * MAX_OPTIONS : (page + 1) * MAX_OPTIONS]
    games = Counter(one.game for one in monsters)
    lines = [
        f"**{fit(title_of(game), 40)}** · " + ", ".join(fit(one.name, 60) for one in some)
        for game, some in groupby(shown, lambda one: one.game)
    ]
    small = [tr("`/init add` brings one in by its name.")]
    small += [tr("Page {page} of {pages}", page=page + 1, pages=pages)] if pages > 1 else []
    control = Control(BESTIARY, page=page)

    def options() -> list[discord.SelectOption]:
        return [option(one.name, one.id, title_of(one.game)) for one in shown]

    whole = [
        option(f"{title_of(game)} ({games[game]})", game)
        for game in dict.fromkeys(one.game for one in shown)
    ]
    return Layout(
        *said,
        headed(tr("Your bestiary"), *lines, "-# " + " ".join(small)),
        *rows(page_turners(control, page, pages)),
        menu(tr("Stat block…"), Control(MONSTER), options()),
        menu(tr("Delete…"), replace(control, fills=DELETE), options(), several=True),
        menu(tr("Delete all of a game…"), replace(control, fills=DELETE_GAME), whole),
    )


def _bullets(lines: Sequence[str], room: int) -> str:
    drawn: list[str] = []
    for line in lines:
        bullet = f"- {fit(line, 400)}"
        if (room := room - width(bullet) - 1) < 0:
            more = tr_count("… and {count} more", "… and {count} more", len(lines) - len(drawn))
            return "\n".join([*drawn, f"-# {more}"])
        drawn.append(bullet)
    return "\n".join(drawn)
