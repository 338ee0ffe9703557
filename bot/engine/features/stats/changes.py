"""Giving a combatant the stats that were read."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.contract.traits import AnyTrait
from bot.engine.features.attack_rules import way_of
from bot.engine.features.counters import counters_known, set_counter
from bot.engine.features.hit_points import ARMOUR_CLASS, DEFENCES, set_maximum
from bot.engine.features.stats.attack_line import attack_line, attack_shape
from bot.engine.features.stats.grammar import ATTACK_PREFIX, HP_KEY, Stats
from bot.engine.features.stats.known_attacks import attack_named, stored_line
from bot.engine.features.stats.stored import (
    ARMOR,
    ATTACKS,
    DODGE_POOL,
    MAX_ATTACKS,
    MORALE_SCORE,
    NATURE,
    SAVES,
    SOAK,
    Attack,
    name_in,
)
from bot.engine.features.stats.words import UnreadLine
from bot.engine.model.fight import Combatant

OWN_TRAITS: tuple[AnyTrait, ...] = (ATTACKS, SAVES, MORALE_SCORE, ARMOR, DODGE_POOL, SOAK, NATURE)
_TRAITS: dict[str, AnyTrait] = {t.key: t for t in (*OWN_TRAITS, ARMOUR_CLASS, *DEFENCES)}


def give_stats(step: Step, combatant: Combatant, stats: Stats) -> None:
    """Everything but the initiative bonus, which the order of turns has to hear of."""
    attacks = {name_in(line): line for line in ATTACKS.of(combatant)}
    for key, value in sorted(stats.items(), key=lambda stat: stat[1] is not None):
        name = key.partition("/")[2]
        if key == HP_KEY:
            set_maximum(step, combatant, *(value or (None, None)))
        elif key in _TRAITS:
            _TRAITS[key].put(combatant, value)
        elif key.startswith(ATTACK_PREFIX) and value is not None:
            attacks[name] = stored_line(value)
        elif key.startswith(ATTACK_PREFIX) and name in attacks:
            del attacks[name]
        elif name:
            set_counter(step, combatant, name, value)
    if len(attacks) > MAX_ATTACKS:
        raise Refusal(
            tr("{name} can have up to {most} attacks.", name=combatant.name, most=MAX_ATTACKS)
        )
    ATTACKS.put(combatant, tuple(attacks.values()))


def require_usable(step: Step, combatant: Combatant, stats: Stats) -> None:
    """Refuse any of the stats that were just given which could never work for them."""
    way, counters = way_of(step.fight), {fold(c.name) for c in counters_known(step, combatant)}
    if way and not way.has_save_targets and any(s.is_target for s in stats.get(SAVES.key) or ()):
        raise Refusal(tr("In this game a save is a bonus, so give its sign: saves Dex +2, Con +1"))
    for attack in (one for one in stats.values() if isinstance(one, Attack)):
        if attack.uses and fold(attack.uses) not in counters:
            raise Refusal(
                tr(
                    "{attack} uses a counter that is not there. Add a line like: {shape}",
                    attack=attack.name,
                    shape=tr("{name} 3/3 long rest", name=attack.uses),
                )
            )
        if way and not way.has_save_targets and attack.save and attack.save.dc is None:
            raise UnreadLine(attack_line(attack), attack_shape("save"))
        parts_of(combatant, attack)


def parts_of(combatant: Combatant, attack: Attack) -> list[Attack]:
    """The attacks that a routine names, or else the attack alone."""
    parts = []
    for name in attack.routine:
        if (part := attack_named(combatant, name)) is None or part.routine or part.roll:
            raise Refusal(
                tr("{name} has no attack called {typed}.", name=combatant.name, typed=quote(name))
            )
        parts.append(part)
    return parts or [attack]
