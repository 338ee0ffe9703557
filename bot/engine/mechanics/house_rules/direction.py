"""Which way the order runs: the rule `order`."""

from collections.abc import Mapping

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.rules import Clash, Rule
from bot.engine.model.fight import Combatant, Fight

_BY_SEAT = tr_later("Round the table, seats give the order and totals do not.")
ORDER = Rule(
    "order",
    tr_later("Which way the order runs"),
    "high",
    ("high", "low", "clockwise"),
    waits=True,
    clashes=(
        Clash(("clockwise",), "ties", ("together",), _BY_SEAT),
        Clash(("clockwise",), "shift", ("round", "fight"), _BY_SEAT),
    ),
    told={
        "high": tr_later("The highest goes first."),
        "low": tr_later("The lowest goes first."),
        "clockwise": tr_later(
            "The highest goes first. Play then passes round the table in the order of joining, "
            "with the GM's monsters in the last seat."
        ),
    },
)

# A total, a tiebreak, a claim to win ties, a bonus, and then whatever settles the rest.
Standing = tuple[int, ...]


def facing(fight: Fight, standings: dict[int, Standing]) -> dict[int, Standing]:
    """The standings, turned so that the greatest is first to act."""
    if ORDER.of(fight) != "low":
        return standings
    return {
        who: (-total, tiebreak, claim, -bonus, *rest)
        for who, (total, tiebreak, claim, bonus, *rest) in standings.items()
    }


def round_the_table(fight: Fight, totals: Mapping[int, Standing], opener: int | None) -> list[int]:
    """Everyone with a total, from the opener's seat on. The GM's monsters share one seat."""
    seated = sorted((c for c in fight.known if c.id in totals), key=_seat)
    if (first := next((c for c in seated if c.id == opener), None)) is not None:
        seated.sort(key=lambda c: (c is not first, _seat(c)[0] < _seat(first)[0]))
    return [c.id for c in seated]


def _seat(combatant: Combatant) -> tuple[tuple[bool, int], int]:
    is_gms = combatant.player is None
    return (is_gms, 0 if is_gms else combatant.id), combatant.id


def order_title(fight: Fight) -> str:
    titles = {"low": tr_later("Lowest first"), "clockwise": tr_later("Round the table")}
    return tr(titles.get(ORDER.of(fight), tr_later("Highest first")))
