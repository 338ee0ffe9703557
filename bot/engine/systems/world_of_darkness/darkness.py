"""What both World of Darkness orders share: d10 + Wits + Dexterity, less wounds, and pools."""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, Offer, PressCounter, Verb
from bot.engine.contract.pool_game import PoolGame
from bot.engine.contract.preset import OrderedBy, Scene
from bot.engine.contract.rows import Mark, Row
from bot.engine.contract.rules import DIE, REROLL, Rule, Topic
from bot.engine.contract.step import Step
from bot.engine.dice.pools import PoolTerms
from bot.engine.mechanics.required_values import bonus_called
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rolled import RolledTotals
from bot.engine.model.fight import Combatant, Fight
from bot.engine.systems.world_of_darkness.intents import SPLIT_POOLS, Intents
from bot.engine.systems.world_of_darkness.willpower import DIFFICULTY, WILLPOWER
from bot.engine.systems.world_of_darkness.wounds import (
    HEALTH,
    KINDS,
    MARKS,
    penalty_of,
    wound,
)

TENS = Rule(
    "tens",
    tr_later("What a specialty does to a 10"),
    "double",
    ("double", "explode"),
    topic=Topic.TRACKING,
)
RULES = (DIE.defaulting_to("d10"), DIFFICULTY, TENS, SPLIT_POOLS, REROLL.defaulting_to("round"))
WOUNDS_HELP = tr_later("`/roll 5` is a pool, and `/init hp` marks wounds. **More** has the rest.")
SCENE = Scene(
    tr_later("Alley at midnight"),
    tr_later("Vampire +8, Ghoul x2 +4"),
    {"Marcus": "5", "Lena": "7", "Oskar": "4", "Yara": "6"},
)

BY_RATING = OrderedBy(
    ("bonus", "fixed"),
    tr_later(
        "No Wits + Dexterity was given for {names}, so it counts as 0. /init edit bonus sets it."
    ),
)


ROLL_DICE = Verb("rolling", tr_later("Rolling"))


class WitsAndDexterity(RolledTotals):
    rating = bonus_called(tr_later("Wits + Dexterity"), "3+4")

    def penalty(self, combatant: Combatant) -> int:
        return penalty_of(combatant)


class Pools(PoolGame):
    """Pools of d10s that wounds take dice from, and the health track."""

    wound_kinds = (*KINDS,)

    def terms(self, fight: Fight, roller: Combatant | None) -> PoolTerms:
        return PoolTerms(-penalty_of(roller) if roller else 0, TENS.of(fight) == "explode")

    def wound(self, combatant: Combatant, amount: int, kind: str | None) -> str:
        return wound(combatant, amount, kind)

    def dice_rolled(self, step: Step, combatant: Combatant) -> None:
        _system(step).dice_rolled(step, combatant)

    def declare_attack(
        self, step: Step, attacker: Combatant, targets: Sequence[Combatant], text: str
    ) -> bool:
        return _system(step).declare_attack(step, attacker, targets, text)

    def share_of(self, step: Step, combatant: Combatant, pool: int) -> int:
        """The earlier actions get any dice that are left over."""
        taker = step.fight.taker_of(combatant.id) or combatant
        actions = _system(step).intents.shares.get(taker.id, 1)
        return pool if taker.used >= actions else pool // actions + (taker.used < pool % actions)

    def is_dodging(self, step: Step, target: Combatant) -> bool:
        taker = step.fight.taker_of(target.id)
        return taker is not None and taker.id in _system(step).intents.dodging


def _system(step: Step) -> "Darkness":
    assert isinstance(step.system, Darkness)
    return step.system


class Darkness(Order):
    traits = (HEALTH, MARKS, WILLPOWER, *Order.traits)
    bonus_is = "wits-and-dexterity"
    pool_game = Pools()

    totals: WitsAndDexterity = field(default_factory=WitsAndDexterity)
    intents: Intents = field(default_factory=Intents)

    def dice_rolled(self, step: Step, combatant: Combatant) -> None:
        """Note that this combatant has rolled in the open for something that they do."""

    def may_declare_attack(self, fight: Fight, attacker: Combatant) -> bool:
        """Whether they have an action open, or to come, whose dice are yet to be rolled."""
        return fight.turn_of(attacker) is not None

    def may_be_answered(self, fight: Fight, attacker: Combatant) -> bool:
        """Whether anyone could still do something about this combatant's declared attack."""
        return bool(self.intents.who_may_dodge(fight, attacker))

    def declare_attack(
        self, step: Step, attacker: Combatant, targets: Sequence[Combatant], text: str
    ) -> bool:
        fight, intent = step.fight, self.intents.get(attacker)
        if attacker.follows or intent.rolled or not self.may_declare_attack(fight, attacker):
            return False
        if intent.targets and intent.bound_at:
            held = tr(
                "{name}'s attack is declared: “{text}”.", name=attacker.name, text=intent.text
            )
            raise Refusal(sentences(held, self.intents.how_to_change(attacker)))
        told_before, fight.begun = len(step.report.events), True
        self.intents.record(step, attacker, text, tuple(one.id for one in targets))
        if attacker is fight.placed.acting and not self.may_be_answered(fight, attacker):
            del step.report.events[told_before:]
            self.roll_attack(step, attacker)
        return True

    def roll_attack(self, step: Step, attacker: Combatant) -> None:
        intents = self.intents
        intents.of[attacker.id].rolled = True
        for listener in step.listeners:
            listener.attack_due(step, attacker)
        targets = filter(None, map(step.fight.taker_of, intents.of[attacker.id].targets))
        for taker in {one.id for one in targets}.intersection(intents.dodging):
            intents.dodging.remove(taker)

    def attack_offers(self, fight: Fight) -> list[Offer]:
        """Done and Rolling, if whoever is acting has declared an attack. Done rolls it too."""
        acting = fight.placed.acting
        if acting is None or not self.intents.get(acting).awaits_dice:
            return []

        def finish(step: Step, attacker: Combatant) -> None:
            if not step.unattended:
                self.roll_attack(step, attacker)
            turns.finish(step, attacker)

        moment = fight.placed.floor[-1].id
        return [
            Offer(DONE, moment, [acting], finish, named=acting),
            Offer(ROLL_DICE, moment, [acting], self.roll_attack, seldom=False, clears_board=True),
        ]

    def about_the_attack(self, fight: Fight) -> str:
        """What the board says under whose turn it is, while their attack waits for its dice."""
        acting = fight.placed.acting
        is_waiting = acting is not None and self.intents.get(acting).awaits_dice
        return tr("Rolling throws the dice.") if is_waiting else ""

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.intents = Intents(dodges=PressCounter(step.fight.new_id()))

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.intents.of:
            self.intents.of[leaver.id] = replace(self.intents.of[group.id])

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        return self.intents.annotate(super().row(fight, combatant, ready), combatant)
