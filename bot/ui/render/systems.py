"""Choosing a system or a game, from a menu or a suggestion."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.engine.base.text import unaccented
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.play.rules.game_names import games_like, typed_as
from bot.engine.systems import GAMES, OWN, PRESETS, preset_of
from bot.ui.render.controls import BY_GAME, BY_SYSTEM, OPEN, Control
from bot.ui.render.parts import Layout, Part, button, headed, menus, option, rows
from bot.ui.render.text import clip, width

AS_LAST_TIME = "-"
_LINE = 100
_MOST_GAMES = 2  # A phone cuts a line short, and the summary should be begun by then.


def summary_of(preset: Preset) -> str:
    """A game's own rules may make its system's summary untrue."""
    return preset.game.line if preset.game and preset.game.rules else tr(preset.summary)


def line_about(preset: Preset, typed: str = "", heading: str = "") -> str:
    """A system's games come first, since they are what people look for."""
    games = [] if preset.game else [g for g in games_like(preset, typed) if g != preset.title]
    lines = [
        heading + " · ".join(filter(None, [", ".join(games[:count]), summary_of(preset)]))
        for count in range(_MOST_GAMES, 0, -1)
    ]
    return next((line for line in lines if width(line) <= _LINE), clip(lines[-1], _LINE))


def draw_no_fight(waiting: str, last: Preset, *, by_game: bool = False) -> Layout:
    heading = headed(tr("No fight is on here"), tr("Choose a system or a game to open one."))
    return Layout(heading, *chooser(Control(OPEN, waiting=waiting), last, by_game=by_game))


def chooser(
    control: Control, last: Preset | None, *, by_game: bool, buttons: Sequence[Part] = ()
) -> list[Part]:
    """Menus of the systems or of the games, and a button that swaps one for the other."""
    if by_game:
        swap = button(tr("Systems"), replace(control, fills=BY_SYSTEM))
        games = menus(tr("Choose a game…"), control, _games(), lambda title: title.split()[0])
        return [*games, *rows([swap, *buttons])]
    presets = sorted(PRESETS.values(), key=lambda preset: preset is not last)
    options = [option(tr(p.title), p.name, line_about(p)) for p in presets]
    if last is not None and last.game is not None:
        title = tr("Your own rules") if last.game is OWN else typed_as(last)
        options.insert(0, option(title, AS_LAST_TIME, tr("As last time")))
    swap = button(tr("Find your game"), replace(control, fills=BY_GAME))
    return [*menus(tr("Choose a system…"), control, options), *rows([swap, *buttons])]


def _games() -> list[discord.SelectOption]:
    """One that has several systems is listed once, and asks which."""
    about: dict[str, list[str]] = {}
    for game in sorted(GAMES, key=lambda game: unaccented(game.title)):
        about.setdefault(game.title, []).append(summary_of(preset_of(game.system, game.key)))
    return [option(title, title, " / ".join(lines)) for title, lines in about.items()]
