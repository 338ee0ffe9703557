"""The demo's fight for old-school games, whichever system they take turns by."""

from bot.engine.base.words import tr_later
from bot.engine.contract.preset import Scene

OLD_SCHOOL = Scene(
    party=dict.fromkeys(("Aria", "Borin", "Cass", "Dara"), "0"),
    stats={
        "Aria": tr_later("hp 8 AC 4 [15]; Sword: +1, 1d8+1"),
        "Borin": tr_later("hp 9 AC 2 [17]; Axe: +1, 1d8+1"),
        "Cass": tr_later("hp 4 AC 9 [10]; Dagger: +0, 1d4"),
        "Dara": tr_later("hp 6 AC 4 [15]; Mace: +0, 1d6"),
        tr_later("Goblin"): tr_later("hp 3 AC 6 [13]; morale 7; Spear: +0, 1d6"),
    },
    attacks=("ascending", "descending"),
)
