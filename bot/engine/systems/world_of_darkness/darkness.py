"""What both World of Darkness orders share: d10 + Wits + Dexterity, less wounds, and pools."""

from collections.abc import Iterable, Sequence

from msgspec import field
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import labelled, sentences, tr, tr_later
from bot.engine.contract.offers import Offer, PressCounter
from bot.engine.contract.pool_game import PoolGame, share
from bot.engine.contract.preset import OrderedBy, Scene
from bot.engine.contract.rows import Mark, Row
from bot.engine.contract.rules import DIE, REROLL, Rule, Topic
from bot.engine.contract.step import Step
from bot.engine.dice.pools import PoolTerms
from bot.engine.mechanics.required_values import bonus_called
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rolled import RolledTotals
from bot.engine.model.fight import Combatant, Fight
from bot.engine.systems.world_of_darkness.change_action import change_offer, how_to_change
from bot.engine.systems.world_of_darkness.declared_attacks import roll_attack
from bot.engine.systems.world_of_darkness.dodges import dodge_offer, who_may_dodge
from bot.engine.systems.world_of_darkness.intents import Intents
from bot.engine.systems.world_of_darkness.more_actions import SPLIT_POOLS, extra_offer, split_offer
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
    stats={
        "Marcus": tr_later("dodge 5, soak 3; Willpower 6/6; Machetes: pool 7, 5 lethal"),
        "Lena": tr_later("dodge 6, soak 2; Willpower 5/5; Pistol: pool 6, 4 lethal"),
        "Oskar": tr_later("dodge 4, soak 4; Willpower 5/5; Axe: pool 5, 6 lethal"),
        "Yara": tr_later("dodge 6, soak 2; Willpower 7/7; Knife: pool 6, 3 lethal"),
        tr_later("Vampire"): tr_later(
            "vampire, dodge 6, soak 4; Willpower 7/7; Punch: pool 7, 5 bashing"
        ),
        tr_later("Ghoul"): tr_later("dodge 4, soak 3; Willpower 3/3; Knife: pool 5, 4 lethal"),
    },
    attacks=("pools",),
)

BY_RATING = OrderedBy(
    ("bonus", "fixed"),
    tr_later(
        "No Wits + Dexterity was given for {names}, so it counts as 0. /init edit bonus sets it."
    ),
)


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
        taker = step.fight.taker_of(combatant.id) or combatant
        actions = _system(step).intents.shares.get(taker.id, 1)
        return pool if taker.used >= actions else share(pool, actions, taker.used)

    def is_dodging(self, step: Step, target: Combatant) -> bool:
        taker = step.fight.taker_of(target.id)
        return taker is not None and taker.id in _system(step).intents.dodging

    def use_up_dodges(self, step: Step, targets: Iterable[int]) -> None:
        dodging = _system(step).intents.dodging
        for who in {one.id for one in filter(None, map(step.fight.taker_of, targets))}:
            if who in dodging:
                dodging.remove(who)


def _system(step: Step) -> "Darkness":
    assert isinstance(step.system, Darkness)
    return step.system


class Darkness(Order):
    """The base of both orders, which says when an attack is declared and when it is rolled."""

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
        return bool(who_may_dodge(self.intents, fight, attacker))

    def declare_attack(
        self, step: Step, attacker: Combatant, targets: Sequence[Combatant], text: str
    ) -> bool:
        fight, intent = step.fight, self.intents.get(attacker)
        if attacker.follows or intent.rolled or not self.may_declare_attack(fight, attacker):
            return False
        if intent.targets and intent.is_binding:
            held = tr(
                "{name}'s attack is declared: “{text}”.", name=attacker.name, text=intent.text
            )
            raise Refusal(sentences(held, how_to_change(self.intents, attacker)))
        if intent.text and intent.is_binding:
            # Only the table can judge whether this attack is what the typed words meant.
            text = labelled(intent.text, text)
        told_before, fight.begun = len(step.report.events), True
        self.intents.record(step, attacker, text, tuple(one.id for one in targets))
        if attacker is fight.placed.acting and not self.may_be_answered(fight, attacker):
            del step.report.events[told_before:]  # The roll says it all.
            roll_attack(self.intents, step, attacker)
        return True

    def shared_offers(self, fight: Fight, *, change_is_due: bool = False) -> list[Offer]:
        """Dodge, Change action, Split and Extra actions."""
        return [
            dodge_offer(self.intents, fight),
            change_offer(self.intents, fight, on_board=change_is_due),
            split_offer(self.intents, fight),
            extra_offer(self.intents, fight),
        ]

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.intents = Intents(dodges=PressCounter(step.fight.new_id()))

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.intents.of:
            self.intents.of[leaver.id] = replace(self.intents.of[group.id])

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        return self.intents.annotate(super().row(fight, combatant, ready), combatant)
