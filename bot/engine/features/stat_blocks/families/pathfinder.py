"""Pathfinder's second edition: saves, defences, Strikes, and damage with a basic save."""

import re
from collections.abc import Iterator

from bot.engine.features.hit_points import kind_named
from bot.engine.features.stat_blocks.families.shared import DICE, TITLE, capitalised

_BONUS = r":? ([-+]\d\d?)\b"
WORDING = re.compile(rf"\bFort{_BONUS}.{{0,80}}?\bRef{_BONUS}.{{0,80}}?\bWill{_BONUS}")
_DEFENCE = re.compile(r"\b(Immunities|Resistances|Weaknesses):? ([^;\n]{1,300})")
_DEFENCE_WORDS = {"Immunities": "immune", "Resistances": "resists", "Weaknesses": "vulnerable"}
_REMASTERED = {"negative": "void", "positive": "vitality"}
# The mark for a number of actions, as books, sites and apps write it.
_ACTIONS = r"(?:\[[\w -]{1,16}\]|:\w{1,3}:|(?:Single|Two|Three) Actions?|[^-+\w\s(\[]{1,3})"
_STRIKE = re.compile(
    rf"\b(Melee|Ranged)[.:]? (?:{_ACTIONS} ?)?(?:\+\d )?([^\W\d][\w' -]{{0,39}}?) ([-+]\d\d?)"
    r"(?: ?\[[-+\d/ ]{1,12}\]|(?:/[-+]\d\d?){2})?(?: \(([^()]{0,200})\))?"
    r"[,;]?\sDamage:? ([^\n]{1,200})"
)
_AMOUNT = re.compile(rf"({DICE}|\d{{1,3}}) (\w{{1,12}})(?: damage)?")
_DAMAGE = re.compile(rf"\b({DICE}) (\w{{1,12}}) damage")
_ABILITY = re.compile(rf"({TITLE})(?:[.:] | {_ACTIONS}| \(| (?=The |A |An |When ))")
_NO_NAME = re.compile(r"(?:Melee|Ranged|Effect|Trigger|Requirements?|Critical|Success|Failure)\b")
_BASIC_SAVE = re.compile(
    r"DC (\d\d?) basic (Fort|Ref|Will)|basic (Fort|Ref|Will)\w* save DC (\d\d?)"
)


def stat_lines(text: str) -> list[str]:
    text = re.sub(r"\n(?=[a-z(])|(?<=,)\n", " ", text)  # A page's columns wrap its lines.
    saves = [f"saves Fort {a}, Ref {b}, Will {c}" for a, b, c in WORDING.findall(text)[:1]]
    text = re.sub(rf"(?<=\d) \({DICE}\)", "", text)  # Obsidian repeats dice, for its roller.
    text = re.sub(r"\b(?:negative|positive)\b", lambda old: _REMASTERED[old[0]], text)
    return [*saves, *_defences(text), *_strikes(text), *_basic_saves(text)]


def _defences(text: str) -> Iterator[str]:
    bare = re.sub(r"\([^()]{0,200}\)", "()", text)  # A bracket's commas set no kinds apart.
    for label, listed in dict(reversed(_DEFENCE.findall(bare))).items():
        shape = r"\w+" if label == "Immunities" else r"\w+ \d+"
        for one in re.split(r" (?:Resistances|Weaknesses|Speed)\b", listed)[0].split(","):
            if re.fullmatch(shape, one.strip()):
                yield f"{_DEFENCE_WORDS[label]} {one}"


def _strikes(text: str) -> Iterator[str]:
    names = set()
    for reach, name, bonus, traits, dealt in _STRIKE.findall(
        re.sub(r" (?=Melee|Ranged)", "\n", text)
    ):
        parts = [
            _AMOUNT.fullmatch(one.strip(" .;")) for one in re.split(",? (?:plus|and) |, ", dealt)
        ]
        amounts = [f"{one[1]} {one[2]}" if one and kind_named(one[2]) else "" for one in parts]
        if amounts[0]:
            title = capitalised(f"{name} ({reach.lower()})" if name in names else name)
            flags = [flag for flag in ("agile", "magical") if flag in traits.lower().split(", ")]
            names.add(name)
            yield ", ".join([f"{title}: {bonus}", " + ".join(filter(None, amounts)), *flags])


def _basic_saves(text: str) -> Iterator[str]:
    """Abilities with one basic save, in a sentence that holds one amount of damage."""
    for line in text.split("\n"):
        name, saves = _ABILITY.match(line), _BASIC_SAVE.findall(line)
        if not name or _NO_NAME.match(line) or len(saves) != 1 or "following" in line:
            continue
        sentence = next(filter(_BASIC_SAVE.search, line.split(". ")), "")
        dealt = _DAMAGE.findall(sentence)
        is_sole = len(dealt) == 1 == len(re.findall(r"\dd\d", sentence))
        if is_sole and not re.search(r"\b(?:Strike|ways|additional|extra|per|each \d)", line):
            dc, save, other_save, other_dc = saves[0]
            damage = " ".join(dealt[0])
            yield f"{name[1]}: save {save or other_save} {dc or other_dc} half, {damage}"
