"""Rolling the initiative die twice, for a bonus with advantage or disadvantage."""

from bot.engine.dice.cup import Dice
from bot.engine.dice.die import Die
from bot.engine.dice.formula import Bonus


def throws_of(die: Die, bonus: Bonus, dice: Dice) -> list[list[int]]:
    """The throw that counts, and then the one that is dropped, if there is one."""
    throws = [die.roll(dice) for _ in range(2 if bonus.edge else 1)]
    return sorted(throws, key=sum, reverse=bonus.edge == "adv")
