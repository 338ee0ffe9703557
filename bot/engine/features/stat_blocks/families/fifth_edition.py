"""Fifth edition, in the wording of 2014 and of 2024: saves and defences, and then its actions."""

import re
from collections.abc import Iterator

from bot.engine.features.stat_blocks.families.fifth_actions import action_lines

_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_ABILITY = r"\b(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
WORDING = re.compile(r"(?:Weapon|Spell) Attack:|Attack Roll:|Saving Throw: DC")
# A score, which 2024 follows with the modifier and the save.
ABILITY = re.compile(rf"(?i){_ABILITY}:? (\d\d?)\b(?:\s[-+]\d\d?\s([-+]?\d\d?)\b)?")
_LISTED_SAVES = re.compile(
    rf"(?i)\b(?:saving throws|saves):?((?:,?\s{_ABILITY}:? [-+]?\d\d?){{1,6}})"
)
_DEFENCE = re.compile(
    r"(?<!Condition )\b(Resistance|Immunit|Vulnerabilit)(?:s|ies):?\s(.{1,300}?)"
    r"(?=$| (?:Damage|Condition|Resistances|Immunities|Gear|Senses|Languages|Challenge|CR)\b)",
    re.MULTILINE,
)
_DEFENCE_WORDS = {"Resistance": "resists", "Immunit": "immune", "Vulnerabilit": "vulnerable"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")


def stat_lines(text: str) -> list[str]:
    text = re.sub(r"\n(?=[a-z(])|(?<=,)\n", " ", text)  # A page's columns wrap its lines.
    return [*_saves(text), *_defences(text), *action_lines(text)]


def _saves(text: str) -> Iterator[str]:
    saves: dict[str, int] = {}
    listed = _LISTED_SAVES.search(text)
    for name, score, save in ABILITY.findall(_LISTED_SAVES.sub("", text)):
        saves.setdefault(name.title(), int(save) if save else int(score) // 2 - 5)
    if len(saves) < len(_ABILITIES):  # A lone `DEX 15` is there for initiative, in any game.
        saves = {}
    for name, bonus in re.findall(rf"(?i){_ABILITY}:? ([-+]?\d+)", listed[1] if listed else ""):
        saves[name.title()] = int(bonus)
    if saves:
        yield "saves " + ", ".join(f"{one} {saves[one]:+}" for one in _ABILITIES if one in saves)


def _defences(text: str) -> Iterator[str]:
    for label, listed in dict(reversed(_DEFENCE.findall(text))).items():
        for group in listed.lower().split(";"):
            yield from (f"{_DEFENCE_WORDS[label]} {one}" for one in _kinds(group.strip(" .")))


def _kinds(group: str) -> list[str]:
    """The kinds in a list, without any that has a qualifier which the grammar cannot say."""
    listed = re.fullmatch(r"((?:\w+(?:,? and |, ))*+\w+)(?: damage)?(.*)", group)
    if listed is None:
        return []
    kinds, qualifier = re.split(",? and |, ", listed[1]), listed[2]
    if not qualifier or qualifier.startswith(","):
        return kinds
    if kinds[-1] not in _PHYSICAL:
        return []
    is_mundane = re.fullmatch(r" from non-?magical (?:attacks|weapons)", qualifier)
    mundane = [f"{kind} unless magical" for kind in kinds if kind in _PHYSICAL and is_mundane]
    return [kind for kind in kinds if kind not in _PHYSICAL] + mundane
