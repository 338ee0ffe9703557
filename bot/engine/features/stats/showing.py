"""Writing a combatant's stats in the grammar that reads them."""

from bot.engine.contract.step import Step
from bot.engine.features.counters import counter_line, counters_known
from bot.engine.features.hit_points import ARMOUR_CLASS, DEFENCES, Defence, kind_title, maximum_of
from bot.engine.features.stats.attack_line import attack_line
from bot.engine.features.stats.known_attacks import attacks_of
from bot.engine.features.stats.stored import (
    ARMOR,
    DODGE_POOL,
    MORALE_SCORE,
    MORTAL,
    NATURE,
    SAVES,
    SOAK,
)
from bot.engine.features.stats.words import own_word
from bot.engine.model.fight import Combatant


def stat_lines(step: Step, combatant: Combatant) -> list[str]:
    """All of their stats that the actor may know of."""
    most, armour = maximum_of(combatant), ARMOUR_CLASS.of(combatant)
    first = [
        combatant.bonus and str(combatant.bonus),
        most and f"{own_word('hp')} {most}",
        armour and f"{own_word('AC')} {armour.numbers}",
    ]
    lines = [
        " ".join(part for part in first if isinstance(part, str)),
        *defence_lines(combatant),
        *map(counter_line, counters_known(step, combatant)),
        *map(attack_line, attacks_of(combatant)),
    ]
    return [line for line in lines if line]


def defence_lines(combatant: Combatant) -> list[str]:
    """The lines for what protects them, besides hit points and armour class."""
    soak, nature = SOAK.of(combatant), NATURE.of(combatant)
    numbers = {
        "morale": MORALE_SCORE.of(combatant),
        "armor": ARMOR.of(combatant),
        "dodge": DODGE_POOL.of(combatant),
        "soak": soak and "/".join(str(pool) for pool in soak if pool is not None),
    }
    short = [f"{own_word(word)} {number}" for word, number in numbers.items() if number is not None]
    saves = [f"{s.name} {s.number:{'' if s.is_target else '+'}}" for s in SAVES.of(combatant)]
    lines = [
        ", ".join(short if nature == MORTAL else [own_word(nature), *short]),
        f"{own_word('saves')} {', '.join(saves)}" if saves else "",
    ]
    for trait in DEFENCES:
        for ending in ("", f" {own_word('unless')} {own_word('magical')}"):
            if some := [one for one in trait.of(combatant) if one.unless_magical == bool(ending)]:
                lines.append(f"{own_word(trait.key)} {', '.join(map(_defence, some))}{ending}")
    return [line for line in lines if line]


def _defence(defence: Defence) -> str:
    return f"{kind_title(defence.kind)} {defence.by or ''}".strip()
