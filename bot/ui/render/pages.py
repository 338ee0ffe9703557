"""Messages that are only read: the log and help."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.engine.base.words import tr, tr_as
from bot.engine.features import FEATURES
from bot.engine.model.actions import Scope
from bot.engine.model.events import Event
from bot.engine.views.help import how_to_play
from bot.engine.views.rules import HouseRules
from bot.store.records import LogExcerpt
from bot.ui.render.controls import HELP, LOG, Control
from bot.ui.render.parts import Layout, Part, button, divider, headed, rows
from bot.ui.render.systems import chooser
from bot.ui.render.text import escape, fit, width

# Which way a button of the log turns. Its scope holds the number of the line to turn from.
EARLIER, LATER = "earlier", "later"

_PAGE = 3500
_LONGEST_LINE = _PAGE - 100
_TURNS_A_LINE = 10


def draw_log(excerpt: LogExcerpt, *, backwards: bool = True) -> Layout:
    """As much of the excerpt as fits on a page: its end if `backwards`, or else its start."""
    events = excerpt.events
    count = _lines_that_fit(events[::-1] if backwards else events)
    first = len(events) - count if backwards else 0
    start, end = excerpt.start + first, excerpt.start + first + count
    turning = []
    if start:
        turning.append(button(tr("Earlier"), Control(LOG, Scope(start), fills=EARLIER)))
    if end < excerpt.total:
        turning.append(button(tr_as("page", "Later"), Control(LOG, Scope(end), fills=LATER)))
    place = tr("Showing {first}–{last} of {count}", first=start + 1, last=end, count=excerpt.total)
    page = "\n".join(_log_page(events[first : first + count])) or tr("Nothing has happened yet.")
    return Layout(page, *([f"-# {place}"] if turning else []), *rows(turning))


def _lines_that_fit(events: Sequence[Event]) -> int:
    room, round_number = _PAGE, None
    for count, event in enumerate(events):
        room -= width(fit(event.text, _LONGEST_LINE)) + len(" → ")
        room -= 0 if event.round == round_number else width(_round_heading(event.round)) + 1
        if room < 0:
            return count
        round_number = event.round
    return len(events)


def _round_heading(number: int) -> str:
    return f"### {tr('Round {round}', round=number)}"


def _log_page(events: Sequence[Event]) -> Iterator[str]:
    for number, of_round in groupby(events, key=lambda event: event.round):
        yield _round_heading(number)
        yield from _log_lines(list(of_round))


def _log_lines(events: Sequence[Event]) -> Iterator[str]:
    for are_turns, group in groupby(events, key=lambda event: event.turn_of is not None):
        texts = [event.text for event in group]
        if not are_turns:
            yield from (fit(text, _LONGEST_LINE) for text in texts)
            continue
        for start in range(0, len(texts), _TURNS_A_LINE):
            yield "✅ " + " → ".join(map(escape, texts[start : start + _TURNS_A_LINE]))


def draw_introduction(*, by_game: bool) -> Layout:
    """The help for a channel that has no game yet."""
    steps = [
        tr("The GM picks a game with `/init start`, and presses **Add monsters**."),
        tr("Players press **Join**, and **Roll** if the game has initiative dice."),
        tr("The board says whose turn it is. Press **Done** after yours."),
    ]
    numbered = (f"{n}. {step}" for n, step in enumerate(steps, 1))
    return Layout(headed(tr("How it works"), *numbered), *_games_to_read(by_game))


def _games_to_read(by_game: bool) -> list[Part | str]:
    games = chooser(Control(HELP), None, by_game=by_game)
    return [divider(), tr("Read about a game:"), *games]


def draw_help(rules: HouseRules, *, by_game: bool | None = None) -> Layout:
    """How to play one game. Unless `by_game` is None, menus offer other games or systems."""
    preset = rules.preset
    steps = "\n".join(f"{n}. {step}" for n, step in enumerate(how_to_play(preset, rules.values), 1))
    lines = [
        tr("**GM:** `/init start`, then `/init add Goblin x6, Ogre +2`. **GM** opens your panel."),
        *(tr(feature.how_to_use) for feature in FEATURES if feature.how_to_use),
        tr("**A mistake?** **Undo**, or `/init edit`. **Lost the board?** `/init show`."),
        "-# " + tr("`/init rules` has the house rules that this follows."),
    ]
    others = [] if by_game is None else _games_to_read(by_game)
    return Layout(f"### {tr(preset.title)}\n{steps}", divider(), "\n".join(lines), *others)
