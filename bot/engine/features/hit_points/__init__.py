"""Hit points: the command, the Damage button, and what the board and the export hold."""

from collections.abc import Sequence
from itertools import cycle

from bot.engine.base.reading import Entry
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.offers import Verb
from bot.engine.contract.picking import picked, some_of, whom_fields, whom_picked
from bot.engine.contract.questions import MAX_FIELDS, Field
from bot.engine.contract.rows import Rows
from bot.engine.contract.state import Secrets
from bot.engine.contract.step import Rest, Step
from bot.engine.features.hit_points.amounts import Change, Kind, how_to_write
from bot.engine.features.hit_points.changing import BELOW_ZERO, TEMP_HP, change_points
from bot.engine.features.hit_points.points import LOST, MOST, TEMP, are_kept, is_spent, left
from bot.engine.features.hit_points.showing import HP_SHOWN, exact, shown_in
from bot.engine.features.hit_points.terms import ARMOUR_CLASS, TERMS
from bot.engine.model.actions import Join, Press
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import names_of

DAMAGE = Verb("damage", tr_later("Damage"))
_HALF = "half"


class ChangeHp(Press, frozen=True, kw_only=True):
    between_fights = True
    verb: str = DAMAGE.key
    change: str = ""  # With no `who`, a form asks, and starts from this.
    half: str | None = None  # Those of `who` who saved.


def _change_hp(step: Step, action: ChangeHp) -> None:
    if action.who is None:
        _fill_in(step, action.change)
        return
    change, targets = Change.parse(action.change, Kind.SET), step.find_unfallen(action.who)
    halved = [] if action.half is None else step.find.several(action.half)
    if strays := [c for c in halved if c not in step.find.several(action.who)]:
        raise Refusal(tr("Half is for some of who. Add {names} to who.", names=names_of(strays)))
    change_points(step, targets, change, halved, may_mean_damage=change.is_bare)


def _fill_in(step: Step, amount: str) -> None:
    shown = shown_in(step.fight)

    def about(combatant: Combatant) -> str:
        if not step.by_gm:
            return shown(combatant)
        return " · ".join(
            filter(None, [ARMOUR_CLASS.of(step.secrets, combatant), exact(combatant)])
        )

    whom = whom_fields(about, (MAX_FIELDS - 1) // 2, step.visible)
    how = (
        tr("2 is lethal, and +1 heals. Also: 2 bashing, 2 aggravated, full.")
        if step.system.wound_kinds
        else how_to_write(Kind.HURT)
    )
    how_much = Field("amount", tr("How much"), how, amount or None, example="7")
    half = some_of(whom, _HALF, tr("Half for those who saved"))
    answers = step.ask(tr("Damage"), [*whom, how_much, *half])
    change = Change.parse(answers.get("amount", ""), Kind.HURT)
    halved = step.find_unfallen(saved) if (saved := picked(answers, _HALF)) else []
    # Nobody should have to be picked twice.
    change_points(step, [*dict.fromkeys(whom_picked(step, answers) + halved)], change, halved)


class HitPoints(Feature):
    how_to_use = tr_later(
        "**Hit points:** `/init join hp:24`, or `Ogre hp 59` in a list. Then **Damage**."
    )
    commands = (
        Command(
            ChangeHp, _change_hp, DAMAGE, are_kept, with_total=lambda n: ChangeHp(change=str(n))
        ),
    )
    traits = (MOST, LOST, TEMP)
    terms = TERMS
    secrets = (ARMOUR_CLASS,)
    rules = (HP_SHOWN, BELOW_ZERO, TEMP_HP)

    def joined(self, step: Step, combatant: Combatant, action: Join) -> None:
        if action.hp is None:
            return
        change = Change.parse(action.hp, Kind.SET)
        if change.kind is not Kind.SET:
            raise Refusal(tr("Give hit points like 24, or 12/30. /init hp hurts and heals."))
        change_points(step, [combatant], change)

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        if armour := dict(entry.claimed).get(ARMOUR_CLASS.key):
            for combatant in arrivals:
                ARMOUR_CLASS.put(step.secrets, combatant, armour)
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
