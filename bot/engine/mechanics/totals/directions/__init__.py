"""The rule `order`: which way play runs. Each value is a `Direction`, listed below."""

from bot.engine.base.words import tr_later
from bot.engine.contract.rules import Clash, Rule
from bot.engine.mechanics.totals.directions.by_total import Direction, LowestFirst
from bot.engine.mechanics.totals.directions.clockwise import Clockwise
from bot.engine.mechanics.totals.directions.rotate import Rotate
from bot.engine.model.fight import Fight

DIRECTIONS: dict[str, Direction] = {
    direction.name: direction
    for direction in (
        Direction(),
        LowestFirst(),
        Clockwise(),
        Rotate(),
    )
}
ORDER = Rule(
    "order",
    tr_later("Which way the order runs"),
    Direction.name,
    tuple(DIRECTIONS),
    waits=True,
    clashes=tuple(
        Clash((name,), *clash)
        for name, direction in DIRECTIONS.items()
        for clash in direction.clashes
    ),
    help={name: direction.help for name, direction in DIRECTIONS.items()},
)


def direction_of(fight: Fight) -> Direction:
    return DIRECTIONS[ORDER.of(fight)]
