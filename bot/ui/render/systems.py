"""Choosing a system or a game, from a menu or a suggestion."""

import math
from collections.abc import Sequence
from itertools import groupby

import discord
from msgspec.structs import replace

from bot.engine.base.text import unaccented
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.play.rules.game_names import games_like
from bot.engine.systems import GAMES, PRESETS, preset_of
from bot.ui.render.controls import BY_GAME, BY_SYSTEM, OPEN, Control
from bot.ui.render.parts import Layout, Part, button, headed, menu, menus, option, rows
from bot.ui.render.text import clip, width

AS_LAST_TIME = "-"
_LINE = 100
_MOST_GAMES = 2  # A phone cuts a line short, and the summary should be begun by then.


def line_about(preset: Preset, typed: str = "", heading: str = "") -> str:
    """A description for a menu. A system's names its games first, as people look for those."""
    games = [] if preset.game_key else [g for g in games_like(preset, typed) if g != preset.title]
    lines = [
        heading + " · ".join(filter(None, [", ".join(games[:count]), tr(preset.summary)]))
        for count in range(_MOST_GAMES, 0, -1)
    ]
    return next((line for line in lines if width(line) <= _LINE), clip(lines[-1], _LINE))


def draw_no_fight(waiting: str, last: Preset, *, by_game: bool = False) -> Layout:
    """The offer to open a fight. `waiting` is the key of a command to carry out once it is open."""
    heading = headed(tr("No fight is on here"), tr("Choose a system or a game to open one."))
    return Layout(heading, *chooser(Control(OPEN, waiting=waiting), last, by_game=by_game))


def chooser(
    control: Control, last: Preset | None, *, by_game: bool, buttons: Sequence[Part] = ()
) -> list[Part]:
    """Menus of the systems or of the games, and a button that swaps one for the other."""
    if by_game:
        swap = button(tr("Systems"), replace(control, fills=BY_SYSTEM))
        return [*_game_menus(control), *rows([swap, *buttons])]
    presets = sorted(PRESETS.values(), key=lambda preset: preset is not last)
    options = [option(tr(p.title), p.name, line_about(p)) for p in presets]
    if last is not None and last.game_key:
        title = tr(last.title) if last.is_named_game else tr("Your own rules")
        options.insert(0, option(title, AS_LAST_TIME, tr("As last time")))
    swap = button(tr("Find your game"), replace(control, fills=BY_GAME))
    return [*menus(tr("Choose a system…"), control, options), *rows([swap, *buttons])]


def _game_menus(control: Control) -> list[Part]:
    """Menus of about one size, called such as A–F. No letter is split between two."""
    games = _games()
    size = len(games) / math.ceil(len(games) / MAX_OPTIONS)
    pages: list[list[discord.SelectOption]] = [[]]
    for _, group in groupby(games, _initial):
        alike = list(group)
        if len(pages[-1]) >= size or len(pages[-1]) + len(alike) > MAX_OPTIONS:
            pages.append([])
        pages[-1] += alike
    return [
        menu(f"{_initial(some[0])}–{_initial(some[-1])}", replace(control, page=page), some)
        for page, some in enumerate(pages)
    ]


def _initial(game: discord.SelectOption) -> str:
    """The letter that a game is listed under. One that starts with a digit heads the A's."""
    return max("A", unaccented(game.label)[0].upper())


def _games() -> list[discord.SelectOption]:
    """The games by their translated names. One with several systems is listed once."""
    about: dict[str, list[str]] = {}
    for game in sorted(GAMES, key=lambda game: unaccented(tr(game.title))):
        about.setdefault(game.title, []).append(tr(preset_of(game.system, game.key).summary))
    return [option(tr(title), title, " / ".join(lines)) for title, lines in about.items()]
