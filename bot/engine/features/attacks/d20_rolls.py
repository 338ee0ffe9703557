"""Rolling to hit and rolling a save. Of a monster's roll, the table sees only the total."""

from typing import NamedTuple

from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.dice.terms import Edge
from bot.engine.features.attack_rules import Result, Way
from bot.engine.features.attacks.stored import Blow
from bot.engine.features.hit_points import ARMOUR_CLASS
from bot.engine.features.notes import TO_AC, TO_HIT, TO_SAVES, additions
from bot.engine.features.stats import Attack, save_named
from bot.engine.model.fight import Combatant


class Check(NamedTuple):
    """A d20 with what is added to it."""

    natural: int
    total: int
    working: str


def roll_check(step: Step, roller: Combatant, bonus: Formula, what: str, edge: Edge = "") -> Check:
    """`what` says which of the roller's notes add to it."""
    faces = [step.dice.randint(1, 20) for _ in range(2 if edge else 1)]
    natural = min(faces) if edge == "dis" else max(faces)
    own, added = bonus.roll(step.dice).total, additions(step, roller, what)
    dice = f"d20 {edge}".strip() + f" ({', '.join(map(str, faces))})" + (f" {own:+}" if own else "")
    shown = [dice if roller.player is not None else "", added.working]
    return Check(natural, natural + own + added.total, ", ".join(filter(None, shown)))


def roll_to_hit(
    step: Step, way: Way, blow: Blow, pair: tuple[Combatant, Combatant], bonus: Bonus
) -> None:
    """`pair` is the attacker and the target."""
    attacker, target = pair
    check = roll_check(step, attacker, bonus, TO_HIT, bonus.edge)
    armour, shield = ARMOUR_CLASS.of(target), additions(step, target, TO_AC)
    to_beat = armour.to_beat(descends=way.armour_descends) + shield.total if armour else None
    blow.result = way.hit(check.natural, check.total, to_beat)
    blow.roll = str(check.total)
    if attacker.player is None and check.natural in (1, 20) and not blow.is_open:
        # Beside the natural number, the total would give the bonus away.
        blow.roll = tr("A natural {number}", number=check.natural)
    blow.working += [check.working, shield.working and tr("AC {number}", number=shield.working)]


def roll_save(step: Step, way: Way, blow: Blow, target: Combatant, attack: Attack) -> None:
    assert attack.save is not None
    save = save_named(target, attack.save.name)
    bonus = Formula(save.number if save and not save.is_target else 0)
    check = roll_check(step, target, bonus, TO_SAVES)
    to_beat = save and (save.number if save.is_target else attack.save.dc)
    is_known = to_beat is not None
    blow.result = (
        way.save(check.natural, check.total, to_beat or 0) if is_known else Result.UNDECIDED
    )
    blow.roll = str(check.total)
    blow.working.append(check.working)
