"""For games that know only the players and their foes, at tables that name their own sides."""

from bot.engine.model.fight import MONSTERS, PLAYERS, Fight


def players_sides(fight: Fight) -> set[str]:
    """The side Players, and any other with a player on it. Monsters never counts as one."""
    ours = (
        c for c in fight.placed.roster if c.side == PLAYERS or (c.player and fight.is_played(c))
    )
    return {c.side for c in ours} - {MONSTERS}
