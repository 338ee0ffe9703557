"""Finding a system by its name, or by the name of a game that it is for."""

import re
from collections import Counter
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote, unaccented
from bot.engine.base.words import current_catalogue, sentences, tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import WhichSystem
from bot.engine.systems import COMMONEST_PRESET, GAMES, PRESETS, preset_of

_EDITION = re.compile(r"(?<=[^\d\s]) ?\(?(\d[\d.]{0,3})(?:e|st|nd|rd|th)?(?: ed(?:ition)?)?\)?$")
_MOST_ASKED_ABOUT = 15  # Each is a button.


class Fit(IntEnum):
    """How well what was typed fits a system, best first."""

    NAME = auto()  # What `typed_as` or `key_of` gives.
    GAME = auto()  # Its title, or another of its game's names.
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
    """The one system or game that is meant. If that is in doubt, raise `WhichSystem`."""
    fits = _fits(typed)
    best = min(fits.values(), default=Fit.LOOSE)
    found = [preset for preset, fit in fits.items() if fit is best]
    is_one_game = len(found) > 1 and len({preset.title for preset in found}) == 1
    names = listing((p.name if is_one_game else typed_as(p) for p in found), "or")
    if best is Fit.LOOSE or len(found) > _MOST_ASKED_ABOUT:
        if 0 < len(found) < 4:
            hint = tr("Did you mean {names}?", names=names)
        else:
            systems = listing(PRESETS, "or", most=len(PRESETS))
            hint = tr("Type your game's name, or choose {names}.", names=systems)
        raise Refusal(sentences(tr("There is no system {typed}.", typed=quote(typed)), hint))
    edition = _EDITION.search(unaccented(_without_summary(typed)))
    if edition and not any(p.game and edition[1] in p.game.editions for p in found):
        nearest = [*dict.fromkeys([*found, PRESETS[COMMONEST_PRESET]])]
        prompt = tr(
            "I do not have the rules of {typed}. Choose the nearest, {names}, and then change "
            "what differs with /init rules.",
            typed=quote(typed),
            names=listing(map(typed_as, nearest), "or"),
        )
        raise _which_of(nearest, prompt)
    if len(found) > 1:
        prompt = tr(
            "{typed} fits several systems. Choose {names}.", typed=quote(typed), names=names
        )
        raise _which_of(found, prompt)
    return found[0]


def _which_of(presets: list[Preset], prompt: str) -> WhichSystem:
    """The question, in which a game that is offered in two systems goes by their titles."""
    titles = Counter(preset.title for preset in presets)
    shown = {key_of(p): p if titles[p.title] == 1 else PRESETS[p.name] for p in presets}
    return WhichSystem(prompt, {key: tr(preset.title) for key, preset in shown.items()})


def is_a_name(typed: str) -> bool:
    """Whether it is the whole name of a system or a game."""
    index, wanted = _index(), _spelt(typed)
    return bool(wanted) and (wanted in index.names or _heading(typed) in index.headings)


def typed_as(preset: Preset) -> str:
    """The name that finds just this system or game."""
    if not preset.is_named_game:
        return preset.name
    return f"{preset.title} ({preset.name})" if _has_several_systems(preset) else preset.title


def key_of(preset: Preset) -> str:
    """As `typed_as`, but in the letters that a button's id can hold."""
    if not preset.is_named_game:
        return preset.name
    return f"{preset.game_key}-{preset.name}" if _has_several_systems(preset) else preset.game_key


def _has_several_systems(preset: Preset) -> bool:
    return sum(game.key == preset.game_key for game in GAMES) > 1


def presets_like(typed: str) -> list[Preset]:
    """The systems and games that fit, best first. With nothing typed, every system."""
    fits = _fits(typed)
    return sorted(fits, key=fits.__getitem__) if _words(typed) else list(PRESETS.values())


def games_like(preset: Preset, typed: str = "") -> list[str]:
    """The games that a system is for, with any that was typed in front."""
    wanted, games = _spelt(typed), [game for game in GAMES if game.system == preset.name]
    names = [*(tr(game.title) for game in games), *(name for game in games for name in game.also)]
    return sorted(names, key=lambda name: not _any_begins(_parts(name), wanted))


def _candidates() -> dict[Preset, list[str]]:
    """Every system and game, each with the names that find it."""
    names = {preset: [preset.name, preset.title, tr(preset.title)] for preset in PRESETS.values()}
    for game in GAMES:
        names.setdefault(preset_of(game.system, game.key), []).extend((*game.names, tr(game.title)))
    return names


def _index() -> _Index:
    return _index_for(tuple(PRESETS.values()), current_catalogue())


@cache
def _index_for(*_: object) -> _Index:
    """The names to search, spelt once for each registry and language."""
    spellings = {
        preset: _Spellings(
            _spelt(typed_as(preset)),
            _spelt(key_of(preset)),
            tuple(map(_spelt, names)),
            tuple({part for name in names for part in _parts(name)}),
            () if preset.is_named_game else _parts(tr(preset.summary)),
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
    return _spelt(_without_summary(typed))


def _without_summary(typed: str) -> str:
    """The name in `name: summary`, which Discord sends if a suggestion is picked and edited."""
    parts = typed.split(":", 2)  # A name may have a colon of its own.
    names = (":".join(parts[:count]) for count in (1, 2))
    return next((name for name in names if _spelt(name) in _index().headings), typed)


def _any_begins(parts: tuple[str, ...], wanted: str) -> bool:
    return any(part.startswith(wanted) for part in parts)


def _parts(text: str) -> tuple[str, ...]:
    words = _words(text)
    return tuple("".join(words[start:]) for start in range(len(words)))


def _spelt(text: str) -> str:
    """The form in which two spellings of a game's name are equal."""
    return "".join(_words(text))


def _words(text: str) -> list[str]:
    """A name's words, less its edition and any “the”. `D&D 5e`, `D and D` and `DnD` spell dnd."""
    plain = _EDITION.sub("", unaccented(text)).replace("&", " and ")
    return [
        "n" if word == "and" else word for word in re.findall(r"[^\W_]+", plain) if word != "the"
    ]
