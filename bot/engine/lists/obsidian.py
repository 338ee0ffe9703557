"""The YAML of Obsidian's `statblock` and `encounter` fences, as stat blocks and lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bot.engine.base.text import tidy
from bot.engine.lists.entry import SECTION

LONGEST_BLOCK = 30_000
_NAMES = ("name", "creature", "monster")
_LABELS = {"ac": "AC", "hp": "HP", "modifier": "Initiative"}
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_LAYOUT = ("layout", "columns", "forcecolumns", "image", "dice", "bestiary")


def name_in(body: Sequence[str]) -> str:
    """What to call a fence that cannot be read."""
    names = (re.match(rf'"?(?:{"|".join(_NAMES)})"?: *"?([^"]{{1,60}})', line) for line in body)
    return tidy(next((found[1] for found in names if found), "")) or "statblock"


def stat_block(body: Sequence[str]) -> list[str]:
    """The fence as the lines of a stat block, its name first. Empty if it cannot be read."""
    import yaml  # Most bots never meet a fence, and need not hold the library in memory.

    text = "\n".join(body)
    try:
        # Nodes keep every value as the text that was written, and no object is ever built.
        root = yaml.compose(text if len(text) <= 2 * LONGEST_BLOCK else "", yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return []
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    nodes = {key.value.lower(): value for key, value in pairs if key.id == "scalar"}
    plain = {key: tidy(node.value[:200]) for key, node in nodes.items() if node.id == "scalar"}
    plain["modifier"] = re.sub(r"^(?=\d)", "+", plain.get("modifier", ""))
    lines = [next(filter(None, map(plain.get, _NAMES)), "")]
    lines += [f"{label} {plain[key]}" for key, label in _LABELS.items() if plain.get(key)]
    for key in (key for key in nodes if key not in (*_NAMES, *_LABELS, *_LAYOUT)):
        # Aliases let a few lines of YAML stand for millions of values, so only some are taken.
        texts = list(filter(None, islice(_flattened(nodes[key], 3), 500)))
        if sum(map(len, lines + texts)) > LONGEST_BLOCK:
            return []
        title, values = tidy(key).replace("_", " ").title(), "\n".join(texts).splitlines()
        if key == "stats" and len(values) == len(_ABILITIES):
            lines.append(", ".join(map("{} {}".format, _ABILITIES, values)))
        elif values:
            lines += (
                [f"{title}: {values[0]}", *values[1:]]
                if key in plain
                else [SECTION + title, *values]
            )
    return list(filter(None, map(tidy, lines))) if lines[0] else []


def _flattened(node: Any, depth: int) -> Iterator[str]:
    """The texts in a node. One with a `name` and a `desc` is a trait: `Bite. +4 to hit`."""
    yield node.value if node.id == "scalar" else ""
    inner = node.value if depth and node.id != "scalar" else []
    if node.id == "mapping":
        texts = {k.value: v.value for k, v in inner if k.id == v.id == "scalar"}
        yield ". ".join(filter(None, (texts.pop(key, "") for key in ("name", "desc"))))
        yield from (f"{key.title()}: {text}" for key, text in texts.items())
        inner = [value for _, value in inner if value.id != "scalar"]
    for one in inner:
        yield from _flattened(one, depth - 1)


def encounter(body: Sequence[str]) -> list[str]:
    """The fence's creatures, one a line. One may have had a line for each of its values."""
    lines: list[str] = []
    for line in (one.partition(" # ")[0].rstrip() for one in body):
        value = re.fullmatch(r" ++(\w+): (.*)", line) if lines else None
        if value and value[1] in ("creature", "name"):
            lines[-1] = "".join(re.findall(r"^-(?: \w+:)?", lines[-1])) + f" {value[2]}"
        elif value:
            lines[-1] += f" ({'init' if value[1] == 'mod' else value[1]} {value[2]})"
        elif not re.fullmatch(r"(?:name|party|players|rollHP): .*|creatures:", line):
            lines.append(line.strip().replace("- creature: ", "- "))
    return lines


def renamed(line: str) -> str:
    """Rewrite `[[Gnoll, Snagg], 12]`, which is a gnoll called Snagg, as `Snagg, 12 // Gnoll`."""
    found = re.fullmatch(r"([^\[]*+)\[\[([^\[\],|]++), ?([^\[\],|]++)\]([^\[\]]*+)\] *+", line)
    return f"{found[1]}{found[3]}{found[4]} // {found[2]}" if found else line
