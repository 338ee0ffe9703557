"""The words that stat blocks are written in, whichever system the fight is in."""

from bot.engine.base.words import tr_as
from bot.engine.lists import HEADING, NOTE, SUBTITLE, Phrase, Term, Word

# These label numbers for the GM alone, which go to the secret note.
_STATISTICS = (
    Word("ac|cr|xp|hd", signed=True, trails=True),
    Word(
        "aac|thac0|mv|ml|dc|dmg|atk|#at|perception|stealth|(?-i:STR|DEX|CON|INT|WIS|CHA)",
        signed=True,
    ),
    Word("(?<!animated )armou?r(?! [a-z])", trails=True),
    Word(
        "armou?r class|hit dice|challenge(?: rating)?|exp|att|attacks?|damage|morale|move|speed"
        "|health|parry|toughness|pace|wounds|str|dex|con|int|wis|cha|stamina|skill|hits|wits"
        r"|defen[cs]e|(?-i:LV|PV|MM(?: ?p\.?)?|pg\.?|p\.)"
    ),
    Phrase(r"(?-i:D \d+[-–d]\d+(?:\+\d+)?|(?:AL|SZ) [A-Z]{1,2})", NOTE, anywhere=True),
)
_SIZES = "tiny|small|medium|large|huge|gargantuan"
_TYPES = (
    "aberration|animal|beast|celestial|construct|creature|dragon|elemental|fey|fiend|giant"
    "|humanoid|monstrosity|ooze|outsider|plant|swarm|undead|vermin"
)
_PARTS = (
    "(?:bonus |legendary |lair |villain )?actions|traits|reactions|abilities|special|statistics"
    "|defen[cs]e|offen[cs]e|ecology|mien|description|senses|languages|skills|items|gear|source"
    "|saves|saving throws|immunities|resistances|weaknesses|spells|spellcasting|melee|ranged"
    "|bite|claws?|slam|gore|tail|fists?|to hit|(?:multi)?attacks?|mod|save|size|type|alignment"
)


def _own_labels() -> str:
    # Translators: Any other labels of numbers in a stat block. They go to the GM's secret note.
    return tr_as("typed", "CR, XP, speed, morale, damage, STR, CON, INT, WIS, CHA")


TERMS: tuple[Term, ...] = (
    *_STATISTICS,
    Word("(?-i:STR|DEX|WIL)", trails=True),
    Word("ferocity|strength|dexterity|constitution|intelligence|wisdom|charisma", own=_own_labels),
    Phrase(
        rf"(?:(?:[LNC][GNE]|N|unique|rare|uncommon) )+(?:{_SIZES})\b|creature [-–−]?\d"
        rf"|(?:{_SIZES})(?:$|,| or | (?:\w+ )?(?:{_TYPES})\b)",
        SUBTITLE,
    ),
    Phrase(_PARTS, HEADING),
)
