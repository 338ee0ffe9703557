"""Cairn, whose block is one line: `5 HP, 1 Armor, 11 STR, 14 DEX, 6 WIL, bite (d8)`."""

import re

from bot.engine.features.stat_blocks.families.shared import capitalised

# A list takes the hit points out of its line, which may leave only Armor and an attack.
WORDING = re.compile(r"\d WIL\b|\bWIL:? \d|(?i:\b[1-3] armou?r, [^()\n]{1,60}\(d\d)")
_ARMOR = re.compile(r"(?i)(?:^|[,(] ?)([1-3]) armou?r\b|\barmou?r:? ([1-3])\b")
# The grammar cannot say `ignores armor`, so an attack with any other remark is left out.
_ATTACK = re.compile(
    r"(?:[,.;] |(?<=\)) or )([^\W\d][\w' -]{0,39}?) \((d\d\d?(?: ?\+ ?d\d\d?)?)"
    r"(?:, (?:blast|bulky)){0,2}\)"
)


def stat_lines(text: str) -> list[str]:
    line = next(filter(WORDING.search, text.split("\n")), "")
    armor = [f"armor {before or after}" for before, after in _ARMOR.findall(line)[:1]]
    return armor + [f"{capitalised(name)}: {dice}" for name, dice in _ATTACK.findall(line)]
