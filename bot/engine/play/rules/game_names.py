"""Finding a system by its name, or by the name of a game that it is for."""

import re
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote, unaccented
from bot.engine.base.words import current_catalogue, sentences, tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import WhichSystem
from bot.engine.systems import GAMES, OWN, PRESETS, preset_of

_EDITION = re.compile(r"(?<=[^\d\s]) ?\(?\d[\d.]{0,3}(?:e|st|nd|rd|th)?(?: ed(?:ition)?)?\)?$")


_MOST_ASKED_ABOUT = 15  # Each is a button.


class Fit(IntEnum):
    """How well what was typed fits a system, best first."""

    NAME = auto()
    GAME = auto()  # Or its title.
    PART = auto()  # Of any of those, from the start of a word.
    LOOSE = auto()  # Enough to suggest it, but not to open a fight with it.


class _Spellings(NamedTuple):
    """All that finds one system or game, each as `_spelt` gives it."""

    heading: str  # What its suggestion begins with.
    key: str
    names: tuple[str, ...]
    parts: tuple[str, ...]  # Each name, from each of its words on.
    summary_parts: tuple[str, ...]

    def fit(self, heading: str, wanted: str) -> Fit | None:
        if heading == self.heading or wanted == self.key:
            return Fit.NAME
        if wanted in self.names:
            return Fit.GAME
        if _any_begins(self.parts, wanted):
            return Fit.PART
        if _any_begins(self.summary_parts, wanted) or wanted.startswith(self.names):
            return Fit.LOOSE
        return None


class _Index(NamedTuple):
    spellings: dict[Preset, _Spellings]
    headings: frozenset[str]
    names: frozenset[str]


def find_preset(typed: str) -> Preset:
    fits = _fits(typed)
    best = min(fits.values(), default=Fit.LOOSE)
    found = [preset for preset, fit in fits.items() if fit is best]
    # A fragment that opened a fight before there were more games still opens that one.
    if len(older := [one for one in found if not one.game or one.game.released]) == 1:
        found = older if best is Fit.PART else found
    names = listing(map(typed_as, found), "or")
    if best is Fit.LOOSE or len(found) > _MOST_ASKED_ABOUT:
        if 0 < len(found) < 4:
            hint = tr("Did you mean {names}?", names=names)
        else:
            systems = listing(PRESETS, "or", most=len(PRESETS))
            hint = tr("Type your game's name, or choose {names}.", names=systems)
        raise Refusal(sentences(tr("There is no system {typed}.", typed=quote(typed)), hint))
    if len(found) > 1:
        prompt = tr(
            "{typed} fits several systems. Choose {names}.", typed=quote(typed), names=names
        )
        raise WhichSystem(prompt, {p.game_key or p.name: tr(p.title) for p in found})
    return found[0]


def is_a_name(typed: str) -> bool:
    """Whether it is the whole name of a system or a game."""
    index, wanted = _index(), _spelt(typed)
    return bool(wanted) and (wanted in index.names or _heading(typed) in index.headings)


def typed_as(preset: Preset) -> str:
    return preset.game.title if preset.game and preset.game is not OWN else preset.name


def presets_like(typed: str) -> list[Preset]:
    """The best fit first. With nothing typed, every system."""
    fits = _fits(typed)
    return sorted(fits, key=fits.__getitem__) if _words(typed) else list(PRESETS.values())


def games_like(preset: Preset, typed: str = "") -> list[str]:
    """The games that a system is for, with any that was typed in front."""
    wanted, games = _spelt(typed), [game for game in GAMES if game.system == preset.name]
    names = [*(tr(game.title) for game in games), *(name for game in games for name in game.also)]
    return sorted(names, key=lambda name: not _any_begins(_parts(name), wanted))


def _candidates() -> dict[Preset, list[str]]:
    """Each with its names, its key first. A game that is only a name adds to its system's."""
    names = {preset: [preset.name, preset.title, tr(preset.title)] for preset in PRESETS.values()}
    for game in GAMES:
        names.setdefault(preset_of(game.system, game.key), [game.key]).extend(
            (*game.names, tr(game.title))
        )
    return names


def _index() -> _Index:
    return _index_for(tuple(PRESETS.values()), current_catalogue())


@cache
def _index_for(*_: object) -> _Index:
    """The names to search, spelt once for each registry and language."""
    spellings = {
        preset: _Spellings(
            _spelt(typed_as(preset)),
            _spelt(names[0]),
            tuple(map(_spelt, names)),
            tuple({part for name in names for part in _parts(name)}),
            () if preset.game else _parts(tr(preset.summary)),
        )
        for preset, names in _candidates().items()
    }
    headings = frozenset(one.heading for one in spellings.values())
    return _Index(spellings, headings, frozenset(n for s in spellings.values() for n in s.names))


def _fits(typed: str) -> dict[Preset, Fit]:
    if not (wanted := _spelt(typed)):
        return {}
    heading = _heading(typed)
    fits = {preset: one.fit(heading, wanted) for preset, one in _index().spellings.items()}
    return {preset: fit for preset, fit in fits.items() if fit is not None}


def _heading(typed: str) -> str:
    """Discord sends a suggestion's whole label, name first, if it is edited after being picked."""
    return _spelt(typed.partition(":")[0])


def _any_begins(parts: tuple[str, ...], wanted: str) -> bool:
    return any(part.startswith(wanted) for part in parts)


def _parts(text: str) -> tuple[str, ...]:
    words = _words(text)
    return tuple("".join(words[start:]) for start in range(len(words)))


def _spelt(text: str) -> str:
    """The form in which two spellings of a game's name are equal."""
    return "".join(_words(text))


def _words(text: str) -> list[str]:
    """Those that tell games apart. `D&D 5e`, `D and D` and `DnD` all spell dnd."""
    plain = _EDITION.sub("", unaccented(text)).replace("&", " and ")
    return [
        "n" if word == "and" else word for word in re.findall(r"[^\W_]+", plain) if word != "the"
    ]
