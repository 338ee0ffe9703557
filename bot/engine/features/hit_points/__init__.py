"""Hit points: the command, the Damage button, and what the board and the export hold."""

from collections.abc import Sequence
from itertools import cycle

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.rows import Rows
from bot.engine.contract.state import Secrets
from bot.engine.contract.step import Rest, Step
from bot.engine.features.hit_points.amounts import Change, Kind
from bot.engine.features.hit_points.armour import ARMOUR_CLASS, TO_ASCENDING, ArmourClass
from bot.engine.features.hit_points.blows import (
    Condition,
    condition_of,
    cure,
    damage_text,
    put_back,
    strike,
)
from bot.engine.features.hit_points.changes import BELOW_ZERO, TEMP_HP, change_points, set_maximum
from bot.engine.features.hit_points.command import DAMAGE, ROLLS_TAKEN, ChangeHp, change_hp
from bot.engine.features.hit_points.damage import (
    DEFENCES,
    WOUNDS,
    Damage,
    Defence,
    kind_in,
    kind_named,
    kind_title,
    kind_words,
    read_damage,
)
from bot.engine.features.hit_points.points import (
    LOST,
    MOST,
    TEMP,
    are_kept,
    is_spent,
    left,
    maximum_of,
)
from bot.engine.features.hit_points.terms import TERMS
from bot.engine.features.hit_points.visibility import HP_SHOWN, exact, is_open, shown_in
from bot.engine.lists import Entry
from bot.engine.model.actions import Join
from bot.engine.model.fight import Combatant, Fight

__all__ = [
    "ARMOUR_CLASS",
    "DAMAGE",
    "DEFENCES",
    "TO_ASCENDING",
    "WOUNDS",
    "ArmourClass",
    "ChangeHp",
    "Condition",
    "Damage",
    "Defence",
    "HitPoints",
    "are_kept",
    "condition_of",
    "cure",
    "damage_text",
    "is_open",
    "is_spent",
    "kind_in",
    "kind_named",
    "kind_title",
    "kind_words",
    "left",
    "maximum_of",
    "put_back",
    "read_damage",
    "set_maximum",
    "shown_in",
    "strike",
]


class HitPoints(Feature):
    idles_in_plain_fights = True
    how_to_use = tr_later(
        "**Hit points:** `/init join hp:24`, or `Ogre hp 59` in a list. Then **Damage**."
    )
    commands = (Command(ChangeHp, change_hp, DAMAGE, are_kept),)
    traits = (MOST, LOST, TEMP, ROLLS_TAKEN, ARMOUR_CLASS, *DEFENCES)
    terms = TERMS
    rules = (HP_SHOWN, BELOW_ZERO, TEMP_HP)

    def joined(self, step: Step, combatant: Combatant, action: Join) -> None:
        if (typed := action.for_features.get("hp")) is None:
            return
        change = Change.parse(typed, Kind.SET)
        if change.kind is not Kind.SET:
            raise Refusal(tr("Give hit points like 24, or 12/30. /init hp hurts and heals."))
        change_points(step, [combatant], change)

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        if armour := dict(entry.claimed).get(ARMOUR_CLASS.key):
            for combatant in arrivals:
                ARMOUR_CLASS.put(combatant, ArmourClass.find(armour))
        for combatant, most in zip(arrivals, cycle(entry.hp)):
            MOST.put(combatant, min(MAX_HP, max(1, most.roll(step.dice).total)))

    def fight_ended(self, step: Step) -> None:
        if TEMP_HP.of(step.fight) == "greater":
            for combatant in step.fight.individuals:
                TEMP.put(combatant, 0)

    def rested(self, step: Step, combatant: Combatant, rest: Rest) -> None:
        if rest is Rest.LONG:
            TEMP.put(combatant, 0)
            if LOST.of(combatant):
                LOST.put(combatant, 0)

    def annotate(self, fight: Fight, rows: Rows) -> None:
        shown = shown_in(fight)
        for combatant, row in rows:
            if told := shown(combatant):
                row.tags.append(told)

    def is_beaten(self, combatant: Combatant) -> bool:
        return combatant.player is not None and is_spent(combatant)

    def for_gm(self, fight: Fight, combatant: Combatant) -> list[str]:
        return [told] if (told := exact(combatant)) else []

    def exported(self, secrets: Secrets, combatant: Combatant) -> dict[str, object]:
        return {
            "hp": left(combatant),
            "max_hp": MOST.of(combatant),
            "temp_hp": TEMP.of(combatant) or None,
            "damage": LOST.of(combatant),
        }
