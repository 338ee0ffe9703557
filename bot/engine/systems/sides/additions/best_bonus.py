"""The rule `side_bonus`: a side adds the best bonus among its members to its roll."""

from bot.engine.base.words import tr_later
from bot.engine.contract.rules import Rule
from bot.engine.dice.formula import Bonus
from bot.engine.model.fight import Fight
from bot.engine.systems.sides.additions.addition import Addition

SIDE_BONUS = Rule(
    "side_bonus",
    tr_later("Whose bonus a side adds to its roll"),
    "off",
    ("off", "best"),
    help={"best": tr_later("Each side adds the best bonus among its members who are up.")},
)


def _best(fight: Fight, side: str) -> Bonus:
    """Bonuses with dice compare by their averages, and then advantage decides."""
    bonuses = (c.bonus or Bonus() for c in fight.placed.up if c.side == side)
    return max(bonuses, key=lambda one: (one.least + one.most, one.edge == "adv", not one.edge))


BEST_BONUS = Addition(SIDE_BONUS, _best, reads_bonuses=True)
