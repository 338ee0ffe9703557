"""What a tie comes to: the rule `ties`."""

from bot.engine.base.words import tr_later
from bot.engine.contract.rules import Rule
from bot.engine.mechanics.player_sides import players_sides
from bot.engine.mechanics.totals.source import Standing
from bot.engine.model.fight import Fight

TIES = Rule(
    "ties",
    tr_later("What a tie comes to"),
    "roll-off",
    ("roll-off", "players", "together"),
    waits=True,
    help={
        "roll-off": tr_later("A tie goes to the better bonus, then to a roll-off."),
        "players": tr_later("The players win a tie with the monsters."),
        "together": tr_later(
            "Those who tie act at once, in any order. Whoever is struck down meanwhile keeps "
            "that turn, and falls after."
        ),
    },
)


def ties_are_shared(fight: Fight) -> bool:
    return TIES.of(fight) == "together"


def sides_that_win_ties(fight: Fight) -> set[str]:
    return players_sides(fight) if TIES.of(fight) == "players" else set()


def favouring(fight: Fight, standings: dict[int, Standing]) -> dict[int, Standing]:
    """The standings, with any claim to win a tie put just after the total."""
    if not (sides := sides_that_win_ties(fight)):
        return standings
    ours = {c.id for c in fight.known if c.side in sides}
    return {who: (total, who in ours, *rest) for who, (total, *rest) in standings.items()}
