"""The shape of a house rule that adds something to a side's initiative roll."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.contract.rules import Rule
from bot.engine.dice.formula import Bonus
from bot.engine.model.fight import Fight


@dataclass(frozen=True)
class Addition:
    rule: Rule  # Nothing is added while its value is `off`.
    amount: Callable[[Fight, str], Bonus]  # For the side of that name, as it rolls.
    reads_bonuses: bool = False  # Whether the amount depends on the members' own bonuses.
