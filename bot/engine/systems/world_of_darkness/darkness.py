"""What both World of Darkness orders share: d10 + Wits + Dexterity, less wounds, and pools."""

from msgspec import field
from msgspec.structs import replace

from bot.engine.base.words import tr_later
from bot.engine.contract.offers import PressCounter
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
WOUNDS_HELP = tr_later(
    "`/roll 5` is a pool, and `/init hp` marks wounds. **More** has extra actions."
)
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
        assert isinstance(step.system, Darkness)
        step.system.dice_rolled(step, combatant)


class Darkness(Order):
    traits = (HEALTH, MARKS, WILLPOWER, *Order.traits)
    bonus_is = "wits-and-dexterity"
    pool_game = Pools()

    totals: WitsAndDexterity = field(default_factory=WitsAndDexterity)
    intents: Intents = field(default_factory=Intents)

    def dice_rolled(self, step: Step, combatant: Combatant) -> None:
        """Note that this combatant has rolled in the open for something that they do."""

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.intents = Intents(dodges=PressCounter(step.fight.new_id()))

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.intents.of:
            self.intents.of[leaver.id] = replace(self.intents.of[group.id])

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        return self.intents.annotate(super().row(fight, combatant, ready), combatant)
