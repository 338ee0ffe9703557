"""The values of the rule `first`: who rolls, and what order of sides comes of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.rows import Prompt
from bot.engine.contract.rules import Clash, Rule
from bot.engine.contract.step import Step
from bot.engine.dice.die import Die
from bot.engine.mechanics.player_sides import players_sides
from bot.engine.model.fight import Fight
from bot.engine.model.wording import side_title
from bot.engine.systems.sides.rolls import SideRoll, in_order

Rolls = Mapping[str, SideRoll]


@dataclass(frozen=True, kw_only=True)
class First(ABC):
    """One value of the rule `first`: a way of deciding the order of the sides."""

    chooses: bool = False  # The side at the top may go last instead.
    anyone_rolls: bool = False  # The die is the whole table's, rather than a side's own.
    has_die: bool = True
    alternates: bool = False  # Each round's order follows from the last.

    @abstractmethod
    def rollers(self, fight: Fight, sides: list[str]) -> list[str]:
        """Those of these sides that have to roll before the order is known."""

    @abstractmethod
    def order(self, step: Step, sides: list[str], rolls: Rolls, die: Die) -> list[str]: ...

    def roll_prompt(self, sides: list[str], die: Die) -> Prompt:
        """What the board says while it waits for these sides to roll."""
        return Prompt(
            tr("{names} to roll", names=listing(map(side_title, sides))),
            tr("One {die} a side. Anyone on it may roll.", die=die),
        )


@dataclass(frozen=True, kw_only=True)
class Contest(First):
    """Every side rolls."""

    lowest_first: bool = False

    def rollers(self, fight: Fight, sides: list[str]) -> list[str]:
        return sides

    def order(self, step: Step, sides: list[str], rolls: Rolls, die: Die) -> list[str]:
        rolled = {side: rolls[side] for side in sides if side in rolls}
        return in_order(step, rolled, die, lowest_first=self.lowest_first)


class Toss(First):
    """One die for the table, stored as the players' roll. They win if it is above average."""

    def rollers(self, fight: Fight, sides: list[str]) -> list[str]:
        # Monsters that are alone may yet be joined by players.
        return _players_first(fight, sides)[:1] if sides[1:] or players_sides(fight) else []

    def order(self, step: Step, sides: list[str], rolls: Rolls, die: Die) -> list[str]:
        ours, *others = _players_first(step.fight, sides)
        lost = ours in rolls and rolls[ours].total < _upper_half(die)
        return [*others, ours] if lost else [ours, *others]

    def roll_prompt(self, sides: list[str], die: Die) -> Prompt:
        odds = tr(
            "On {upper_half} or more, {names} choose who goes first.",
            upper_half=_upper_half(die),
            names=listing(map(side_title, sides)),
        )
        return Prompt(tr("Anyone: roll the {die}", die=die), odds)


@dataclass(frozen=True, kw_only=True)
class NoRoll(First):
    """No die is rolled: the players' sides go first, or else last."""

    has_die: bool = False
    players_open: bool = True

    def rollers(self, fight: Fight, sides: list[str]) -> list[str]:
        return []

    def order(self, step: Step, sides: list[str], rolls: Rolls, die: Die) -> list[str]:
        ours = players_sides(step.fight)
        return sorted(sides, key=lambda side: (side in ours) != self.players_open)


def _players_first(fight: Fight, sides: list[str]) -> list[str]:
    ours = players_sides(fight)
    return sorted(sides, key=lambda side: side not in ours)


def _upper_half(die: Die) -> int:
    """The lowest result that is above the average."""
    return die.count * (die.faces + 1) // 2 + 1


FIRSTS: dict[str, First] = {
    "winner": Contest(),
    "loser": Contest(lowest_first=True),
    "choice": Contest(chooses=True),
    "toss": Toss(chooses=True, anyone_rolls=True),
    "alternate": NoRoll(alternates=True),
    "players": NoRoll(),
    "monsters": NoRoll(players_open=False),
}

FIRST = Rule(
    "first",
    tr_later("Which side goes first"),
    "winner",
    tuple(FIRSTS),
    waits=True,
    clashes=(
        Clash(
            tuple(name for name, first in FIRSTS.items() if not isinstance(first, Contest)),
            "ties",
            ("players", "monsters", "together"),
            tr_later("Sides that do not roll against each other cannot tie."),
        ),
    ),
    help={
        "winner": tr_later(
            "**Roll**: one {die} a side, and the winner goes first. One player rolls for all."
        ),
        "loser": tr_later(
            "**Roll**: one {die} a side, and the lowest goes first. One player rolls for all."
        ),
        "choice": tr_later(
            "**Roll**: one {die} a side, and the winner chooses who goes first. One player rolls "
            "for all."
        ),
        "toss": tr_later(
            "Anyone may **Roll** the {die}. Above its average the players choose who opens, "
            "otherwise the GM."
        ),
        "alternate": tr_later(
            "No dice. The players open the fight, and the side that did not act last opens "
            "each round."
        ),
        "players": tr_later("No dice. The players open every round."),
        "monsters": tr_later("No dice. The monsters open every round."),
    },
)
