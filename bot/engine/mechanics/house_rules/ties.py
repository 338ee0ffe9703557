"""The rule `ties`: who goes first when totals or sides' rolls are equal."""

from dataclasses import replace

from bot.engine.base.words import tr_later
from bot.engine.contract.rules import Rule
from bot.engine.mechanics.player_sides import players_sides
from bot.engine.mechanics.totals.source import Standing
from bot.engine.model.fight import Fight

TIES = Rule(
    "ties",
    tr_later("What a tie comes to"),
    "roll-off",
    ("roll-off", "players", "monsters", "together"),
    waits=True,
    help={
        "players": tr_later("The players win a tie with the monsters."),
        "monsters": tr_later("The monsters win a tie with the players."),
        "together": tr_later(
            "Those who tie act at once, in any order. Whoever is struck down meanwhile keeps "
            "that turn, and falls after."
        ),
    },
)


def ties_rule(by_default: str) -> Rule:
    """The rule `ties`, with a system's own line of help on how it settles a tie by default."""
    return replace(TIES, help={TIES.default: by_default, **TIES.help})


def ties_are_shared(fight: Fight) -> bool:
    return TIES.of(fight) == "together"


def sides_that_win_ties(fight: Fight) -> set[str]:
    if TIES.of(fight) == "monsters":
        return set(fight.placed.sides) - players_sides(fight)
    return players_sides(fight) if TIES.of(fight) == "players" else set()


def with_tie_winners(fight: Fight, standings: dict[int, Standing]) -> dict[int, Standing]:
    """Sort keys by id, with whether each one's side wins ties inserted just after the total."""
    if not (sides := sides_that_win_ties(fight)):
        return standings
    winners = {c.id for c in fight.known if c.side in sides}
    return {who: (total, who in winners, *rest) for who, (total, *rest) in standings.items()}
