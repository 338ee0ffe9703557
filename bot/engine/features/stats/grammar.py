"""Reading stats: a line each, or with `;` between them."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP, fold, require_short, tidy, within
from bot.engine.base.typed import and_words
from bot.engine.base.words import tr, tr_later
from bot.engine.dice.formula import Bonus
from bot.engine.features.counters import read_counter
from bot.engine.features.hit_points import (
    ARMOUR_CLASS,
    ArmourClass,
    Defence,
    kind_named,
)
from bot.engine.features.stats.attack_line import attack_shape, read_attack
from bot.engine.features.stats.stored import (
    ARMOR,
    DODGE_POOL,
    MAX_POOL,
    MORALE_SCORE,
    NATURE,
    NATURES,
    SAVES,
    SOAK,
    Save,
    Soak,
)
from bot.engine.features.stats.words import UnreadLine, in_grammar

MAX_LINES = 80
LONGEST_STAT = 400

# What some lines say, by key. A key is that of a trait, one of the next two, or the name of an
# attack or a counter after its prefix. A value of None removes the stat.
Stats = dict[str, Any]
BONUS_KEY, HP_KEY = "bonus", "hp"
ATTACK_PREFIX, COUNTER_PREFIX = "attack/", "counter/"

# The stats that may share a line, as in `+2 hp 27 AC 12`, by the word that each starts with.
SHORT_STATS = {
    "init": BONUS_KEY,
    "hp": HP_KEY,
    "ac": ARMOUR_CLASS.key,
    "morale": MORALE_SCORE.key,
    "armor": ARMOR.key,
    "dodge": DODGE_POOL.key,
    "soak": SOAK.key,
}
_SHORT_STAT = re.compile(
    rf"(?:({'|'.join(NATURES)})\b"
    r"|(?:(init)(?:iative)?:? ?|(?=[-+]))([-+]? ?\d[-+d\d]*(?: adv| dis)?|none)"
    r"|(hp|ac|morale|armou?r|dodge|soak):? ?"
    r"(none|-?\d{1,9}(?: ?\[\d{1,3}\]|(?: ?/ ?\d{1,9}){1,2})?)"
    r")(?:,? |,|\.?$)"
)
# The words that a list may start with, by the key of its trait.
_LIST_WORDS = {
    "saves": "saves|saving throws",
    "resists": "resists?|resistant|resistances?",
    "immune": "immune|immunity|immunities",
    "vulnerable": "vulnerable|vulnerability|vulnerabilities|weakness|weaknesses",
}
_LIST = re.compile(rf"({'|'.join(_LIST_WORDS.values())})(?: to)?:? (.+?)\.?", re.IGNORECASE)
_MOST_ARMOR = 9  # More than this was meant as an armour class.
# Translators: This and the like are examples of stats. They must be in words that can be typed.
FIRST_LINE = tr_later("+2 hp 27 AC 12")
_SHAPES = {
    "saves": tr_later("saves Dex +2, Con +1"),
    "resists": tr_later("resists fire, cold"),
    "immune": tr_later("immune poison"),
    "vulnerable": tr_later("vulnerable radiant"),
    "soak": tr_later("soak 3"),
    "dodge": tr_later("dodge 5"),
    "morale": tr_later("morale 7"),
    "armor": tr_later("armor 1"),
}


def lines_of(text: str) -> list[str]:
    lines = [line for part in re.split("[;\n\r]", text) if (line := tidy(part).lstrip("•* "))]
    if len(lines) > MAX_LINES:
        raise Refusal(tr("Stats take up to {most} lines.", most=MAX_LINES))
    return lines


def read_stats(text: str, forgiven: Collection[str] = ()) -> Stats:
    """Refuse the first line that has no reading, unless it is among the `forgiven`."""
    stats: Stats = {}
    for line in lines_of(text):
        try:
            said = _read_line(line)
        except Refusal:
            if line in forgiven:
                continue
            raise
        for key, value in said.items():
            is_list = key in _SHAPES and type(value) is tuple
            stats[key] = (stats.get(key) or ()) + value if is_list else value
    return stats


def _read_line(line: str) -> Stats:
    require_short(line, LONGEST_STAT, tr("Stats"))
    english = in_grammar(line)
    if (short := _read_short_stats(fold(english), line)) is not None:
        return short
    if listed := _LIST.fullmatch(english):
        word = next(k for k, words in _LIST_WORDS.items() if re.fullmatch(words, listed[1], re.I))
        if fold(listed[2]) == "none":
            return {word: None}
        if items := _read_saves(listed[2]) if word == SAVES.key else _read_defences(listed[2]):
            return {word: items}
        raise UnreadLine(line, _SHAPES[word])

    name, colon, body = line.rpartition(":" if ":" in line else " ")
    if name and fold(in_grammar(body)) == "none":
        prefix = ATTACK_PREFIX if colon == ":" else COUNTER_PREFIX
        return {prefix + fold(re.sub(r" [x×]\d+$", "", name)): None}
    if (counter := read_counter(line)) is not None:
        return {COUNTER_PREFIX + fold(counter.name): counter}
    if ":" not in line:
        raise UnreadLine(line, _nearest_shape(english))
    attack = read_attack(line)
    return {ATTACK_PREFIX + fold(attack.name): attack}


def _nearest_shape(line: str) -> str:
    typed = fold(line)
    if near := get_close_matches(typed.partition(" ")[0], _SHAPES, n=1):
        return _SHAPES[near[0]]
    if re.search(r"^[-+]|\b(?:hp|ac)\b", typed):
        return FIRST_LINE
    if re.search(r"\bsave [-+]", typed):
        return _SHAPES["saves"]
    is_a_count = re.fullmatch(r"[^-+\d]+\d+(?:/.*)?", typed) and "thac" not in typed
    return tr_later("Ki 4/4 short rest") if is_a_count else attack_shape(line)


def _read_short_stats(typed: str, line: str) -> Stats | None:
    """None unless the whole line is made of `SHORT_STATS` and a nature."""
    stats: Stats = {}
    at = 0
    while found := _SHORT_STAT.match(typed, at):
        nature, _, bonus, word, value = found.groups()
        at, word = found.end(), (word or "init").replace("armour", "armor")
        if nature:
            stats[NATURE.key] = nature
        else:
            stats[SHORT_STATS[word]] = _short_value(word, value or bonus, line)
    return stats if at == len(typed) else None


def _short_value(word: str, typed: str, line: str) -> object:
    if typed == "none":
        return None
    if word == "init":
        return Bonus.parse(typed)
    numbers = [int(number) for number in re.findall(r"-?\d+", typed)]
    if word == "ac" and "/" not in typed and abs(numbers[0]) < 100:
        return ArmourClass.find(typed)
    if word == "hp" and "[" not in typed and len(numbers) <= 2:
        most = within(numbers[-1], 1, MAX_HP, tr("Hit points"))
        return (within(numbers[0], 0, most, tr("Hit points")) if "/" in typed else None), most
    if word == "armor" and numbers[0] > _MOST_ARMOR:
        raise UnreadLine(line, FIRST_LINE)
    if word in _SHAPES and len(numbers) in ((1, 3) if word == "soak" else (1,)):
        pools = [within(number, 0, MAX_POOL, word) for number in numbers]
        return Soak(*pools) if word == "soak" else pools[0]
    raise UnreadLine(line, _SHAPES.get(word, FIRST_LINE))


def _read_saves(text: str) -> tuple[Save, ...] | None:
    one = r"([^\W\d][^\d,:+-]{0,23}?):? ?([-+]?) ?(\d{1,2})(?:, ?| |$)"
    if re.sub(one, "", text):
        return None
    saves = [Save(name.strip(), int(sign + n), not sign) for name, sign, n in re.findall(one, text)]
    return tuple({fold(save.name): save for save in saves}.values())[:12]


def _read_defences(text: str) -> tuple[Defence, ...] | None:
    listed, is_mundane = re.subn(r",? unless magical$", "", fold(text))
    defences = []
    for item in filter(None, re.split(rf", ?(?:and )?| (?:and|{and_words()}) ", listed)):
        word, _, number = item.removesuffix(" damage").partition(" ")
        kind = kind_named(word)
        if kind is None or not re.fullmatch(r"(?:[1-9]\d{0,2})?", number):
            return None
        defences.append(Defence(kind, int(number or 0), bool(is_mundane)))
    return tuple(dict.fromkeys(defences))
