"""What is typed: ordinary values, and hostile text as long as an option or a box allows.

A new option or box needs nothing here, unless `ANY_TEXT` would be refused before its real work.
"""

import unicodedata

LONGEST_OPTION, LONGEST_BOX, LONGEST_FILE = 6000, 4000, 100_000  # Where none is stated.
FILLERS = ("a ", "1 ", "ﷺ ", "(", "1d6+", "Goblin 1, ", "gob1,", "a:")

PREPARED = "Crypt"
LONG_LIST = ", ".join(f"Beast{chr(97 + n % 26)}{chr(97 + n // 26)} +2 hp 4d8" for n in range(80))
STAT_BLOCK = """Ogre
Large giant, chaotic evil
Armor Class 11 (hide armor)
Hit Points 59 (7d10 + 21)
Speed 40 ft.
STR DEX CON INT WIS CHA
19 (+4) 8 (-1) 16 (+3) 5 (-3) 7 (-2) 7 (-2)
Challenge 2 (450 XP)
Actions
Greatclub. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) damage."""

STATS = (
    "AC 12; saves Dex +2, Con +1; resists fire; morale 7; Hit: +4, 1d4+1 slashing; "
    "Blast: save Dex 12 half, 1d6 fire, note Dazed, 2 rounds; Flurry x10: +4, 1d4"
)
MANY_ATTACKS = "; ".join(f"Weapon {n}: +{n}, 2d8+4 slashing + 2d6 fire, magical" for n in range(21))
ANY_TEXT = "Goblin 2"

# By the name of an option or a box. Each value is tried, and the first also stands in while
# another option is.
ORDINARY = {
    "who": ["Goblin 1", "Players", "Players, Monsters"],
    "names": ["Wolf +2 hp 11", f"{LONG_LIST}, Orc 3 7", "Orc 3 7", LONG_LIST, STAT_BLOCK],
    "name": ["Zed", PREPARED, "Blast"],
    "stats": ["hp 99; Axe: +3, 1d8", MANY_ATTACKS],
    "target": ["Aria", "Players, Monsters", "Players"],
    "add": ["2d6"],
    "bonus": ["+2"],
    "side": ["Monsters"],
    "hp": ["12/30"],
    "change": ["-3", "5/5", "7"],
    "refill": ["round"],
    "dice": ["2d6+3 damage", "20#50d1000"],
    "encounter": [PREPARED],
    "file": [STAT_BLOCK],
    "monster": ["Ogre"],
    "system": ["classic", "classic die=d10", "dark"],
    "rule": ["system", "language"],
    "value": ["2", "classic"],
    "trait": ["legendary"],
}

# Optional options without which a command would do little.
ALONGSIDE = {
    "/attack": {"name": "Hit", "who": "Goblin 1", "target": "Aria"},
    "/character": {"who": "Goblin 1"},
    "/init edit": {"bonus": "+1"},
    "/init note": {"text": "Prone"},
    "/init prep": {"name": "Cave", "names": "Bat x3"},
    "/init rules": {"rule": "system"},
}


def ordinary(name):
    return ORDINARY.get(name, [ANY_TEXT])


def hostile(length):
    """Yield each filler at this length, and at the longest that is within it once normalised."""
    for filler in FILLERS:
        sizes = dict.fromkeys([len(filler), len(unicodedata.normalize("NFKC", filler))])
        yield from (filler * max(1, length // size) for size in sizes)


def brief(value):
    """A value, short enough for a table."""
    text = str(value)
    return f"`{text}`" if len(text) < 20 else f"`{' '.join(text[:12].split())}…` ({len(text):,})"
