"""A combatant's attacks, to and from the lines that they are stored as."""

from functools import lru_cache

from bot.engine.base.text import fold
from bot.engine.base.words import ENGLISH, speaking
from bot.engine.features.stats.attack_line import attack_line, read_attack
from bot.engine.features.stats.stored import ATTACKS, Attack, name_in
from bot.engine.model.fight import Combatant


@lru_cache(maxsize=1024)
def _read(line: str) -> Attack:
    with speaking(ENGLISH):
        return read_attack(line)


@lru_cache(maxsize=256)
def stored_line(attack: Attack) -> str:
    """The line to store. It is refused now if it could not be read back later."""
    with speaking(ENGLISH):
        line = attack_line(attack)
    _read(line)
    return line


def attacks_of(combatant: Combatant) -> list[Attack]:
    return [*map(_read, ATTACKS.of(combatant))]


def attack_named(combatant: Combatant, name: str) -> Attack | None:
    wanted = fold(name)
    return next((_read(line) for line in ATTACKS.of(combatant) if name_in(line) == wanted), None)
