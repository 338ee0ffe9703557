"""The registry. A new system is one file beside this one, imported here and listed below."""

from dataclasses import replace
from functools import cache

from bot.engine.contract.game import Game
from bot.engine.contract.preset import OWN_LINE, Preset
from bot.engine.systems import (
    classic,
    demon_lord,
    games,
    genesys,
    popcorn,
    savage_worlds,
    shadowrun,
    static,
    ticks,
    troika,
    year_zero,
)
from bot.engine.systems.cards import for_sides as cards
from bot.engine.systems.old_school_scene import OLD_SCHOOL
from bot.engine.systems.sides import draw_steel, lancer
from bot.engine.systems.sides import presets as sides
from bot.engine.systems.world_of_darkness import declare, interrupts

GAMES = games.GAMES
_NAMESAKES = {game.system: game for game in GAMES if game.names_its_system}
_OTHER_GAMES = {(game.system, game.key): game for game in GAMES if not game.names_its_system}


def _with_game(preset: Preset, game: Game | None) -> Preset:
    if game is None:
        return preset
    summary, terms = game.summary or preset.summary, (*game.terms, *preset.terms)
    demo = OLD_SCHOOL if game.rules.get("attacks") in OLD_SCHOOL.attacks else preset.demo
    return replace(preset, game=game, summary=summary, terms=terms, demo=demo)


PRESETS = {
    preset.name: _with_game(preset, _NAMESAKES.get(preset.name))
    for preset in (
        *sides.PRESETS,
        lancer.PRESET,
        draw_steel.PRESET,
        cards.PRESET,
        interrupts.PRESET,
        declare.PRESET,
        classic.PRESET,
        static.PRESET,
        popcorn.PRESET,
        savage_worlds.PRESET,
        troika.PRESET,
        year_zero.PRESET,
        genesys.PRESET,
        shadowrun.PRESET,
        demon_lord.PRESET,
        ticks.PRESET,
    )
}
DEFAULT_PRESET = "sides"
COMMONEST_PRESET = "classic"  # Offered for an edition that has no row, as most games roll like it.


def preset_of(system: str, game: str = "") -> Preset:
    """The system as the game of that key plays it. With no such game, it is just the system."""
    is_known = game == OWN_LINE or (system, game) in _OTHER_GAMES
    return _as_played(PRESETS[system], game) if is_known else PRESETS[system]


@cache
def _as_played(preset: Preset, game_key: str) -> Preset:
    if game_key == OWN_LINE:
        return replace(preset, game_key=game_key)
    game = _OTHER_GAMES[preset.name, game_key]
    return replace(_with_game(preset, game), game_key=game_key, title=game.title)
