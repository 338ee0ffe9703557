"""The ways into a fight by taps: the greeting, and choosing the game or the encounter."""

from collections.abc import Sequence

import discord

from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.ui.render.controls import BY_GAME, HELP, START, Control
from bot.ui.render.parts import Layout, button, headed, menus, option, rows
from bot.ui.render.systems import chooser

SAME_GAME, ENCOUNTER = "same", "encounter"  # What a control that starts a fight `fills`.
_MAIN = discord.ButtonStyle.primary


def draw_greeting() -> Layout:
    lines = [
        tr("**I keep track of whose turn it is** in your fights."),
        tr("The GM starts one, and everyone else taps **Join**."),
        "-# " + tr("To play in another channel, use `/init start` there."),
    ]
    buttons = [
        button(tr("Start a fight"), Control(START), _MAIN),
        button(tr("How it works"), Control(HELP)),
    ]
    return Layout("\n".join(lines), *rows(buttons), apart=True)


def draw_which_game(*, by_game: bool) -> Layout:
    heading = headed(tr("Which game?"), tr("The fight opens here, with you as its GM."))
    if by_game:
        heading += "\n-# " + tr("Not listed? Press **Systems**.")
    return Layout(heading, *chooser(Control(START), None, by_game=by_game))


def draw_next_fight(last: Preset, encounters: Sequence[str]) -> Layout:
    """The question before the next fight, with the GM's prepared encounters if there are any."""
    heading = headed(
        tr("Next fight"),
        tr("The game is {game}.", game=tr(last.title)),
        "-# " + tr("Once it opens, the last fight cannot be undone."),
    )
    options = [option(name, name) for name in encounters]
    prepared = Control(START, fills=ENCOUNTER)
    buttons = [
        button(tr("Same game"), Control(START, fills=SAME_GAME), _MAIN),
        button(tr("Another game"), Control(START, fills=BY_GAME)),
    ]
    return Layout(
        heading,
        *(menus(tr("A prepared encounter"), prepared, options) if options else []),
        *rows(buttons),
    )


def draw_change_of_game(control: Control, *, by_game: bool) -> Layout:
    heading = headed(tr("Change game"), tr("Everyone stays, with their hit points and notes."))
    return Layout(heading, *chooser(control, None, by_game=by_game))
