"""Numbering like monsters, and naming many of them briefly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from gettext import NullTranslations
from itertools import groupby
from typing import Literal

from bot.engine.base.text import fold, unaccented
from bot.engine.base.typed import plural_endings
from bot.engine.base.words import current_catalogue, tr, tr_count, tr_later


@lru_cache(maxsize=1024)  # Every press reads every name.
def split_number(name: str) -> tuple[str, int | None]:
    """Split a name into kind and number: `Goblin 3` is ("Goblin", 3). `HK-47` has no number."""
    kind, _, digits = name.rpartition(" ")
    if kind and digits.isascii() and digits.isdigit() and digits[0] != "0":
        return kind, int(digits)
    return name, None


def numbered(wanted: Sequence[str], taken: Iterable[str], retired: Iterable[str] = ()) -> list[str]:
    """Make names unique. One of a kind gets no number; more carry the numbers on.

    A `retired` name is given again only if it is asked for with its number.
    """
    used, gone = {fold(name) for name in taken}, {fold(name) for name in retired}
    repeats = Counter(map(fold, wanted))
    kinds = {split_number(name)[0] for name in used | gone} | used
    as_typed = {key for key, count in repeats.items() if count == 1 and key not in kinds}

    highest = Counter(used | gone)  # A plain "Goblin" stands for Goblin 1.
    for kind, number in map(split_number, used | gone | as_typed):
        highest[kind] = max(highest[kind], number or 0)

    names = []
    for name in wanted:
        key = fold(name)
        if key not in as_typed:
            highest[key] += 1
            name = f"{name} {highest[key]}"
        names.append(name)
    return names


def plurals(kind: str) -> set[str]:
    """How several of this kind might be written. Some of these are not words, and do no harm."""
    return {kind.removesuffix(one) + several for one, several in _endings() if kind.endswith(one)}


def singulars(name: str) -> list[str]:
    """The kinds of which this name might be the plural, likeliest first."""
    return [name.removesuffix(end) + one for one, end in _endings() if name.endswith(end)]


def _endings() -> list[tuple[str, str]]:
    """Pairs of a singular and a plural ending, in English and in the table's language."""
    endings = {"": ("s", "es"), "y": ("ies",), "f": ("ves",), "fe": ("ves",), "man": ("men",)}
    pairs = [(one, several) for one, ways in endings.items() for several in ways]
    return pairs + [(unaccented(one), unaccented(several)) for one, several in plural_endings()]


def number_runs(numbers: Sequence[int]) -> str:
    """Write numbers as ranges: 1 2 3 7 is `1–3, 7`."""
    runs = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        runs.append(f"{first}–{rest[-1]}" if rest else str(first))
    return ", ".join(runs)


def first_few(words: Sequence[str], most: int) -> list[str]:
    return [*words[:most], "…"] if len(words) > most else [*words]


def listing(names: Iterable[str], last: Literal["and", "or"] = "and", most: int = 6) -> str:
    """Join names, as in `Aria, Borin and Goblin 3–30`. Those past `most` are only counted."""
    everyone = tuple(names)
    return (
        everyone[0] if len(everyone) == 1 else _listing(everyone, last, most, current_catalogue())
    )


@lru_cache(maxsize=128)  # A board lists the same names round after round.
def _listing(everyone: tuple[str, ...], last: str, most: int, catalogue: NullTranslations) -> str:
    parts: list[tuple[str, int]] = []
    for kind, group in groupby(map(split_number, everyone), key=lambda pair: pair[0]):
        members = [number for _, number in group]
        parts += [(kind, 1)] * members.count(None)
        if numbers := sorted(number for number in members if number is not None):
            parts.append((f"{kind} {number_runs(numbers)}", len(numbers)))
        if len(parts) > most:
            break
    words = [text for text, _ in parts]
    if len(parts) > most:
        rest = len(everyone) - sum(count for _, count in parts[: most - 1])
        words[most - 1 :] = [tr_count("{count} more", "{count} more", rest)]
    if len(words) < 2:
        return "".join(words)
    joined = tr_later("{some} or {last}") if last == "or" else tr_later("{some} and {last}")
    return tr(joined, some=", ".join(words[:-1]), last=words[-1])
