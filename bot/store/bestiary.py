"""Bestiaries. Each is one person's stat blocks for one game, in every channel of one server."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import tr
from bot.engine.model.drafts import Monster
from bot.store.database import Database

# For one person in one server, over all games.
MAX_MONSTERS = 2000
MAX_MEGABYTES = 5
_THEIRS = "guild_id = ?1 AND user_id = ?2"
_LISTED = "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?3)"


class Listed(NamedTuple):
    id: int
    game: str
    name: str


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Bestiary:
    """Each person's stat blocks, by game and name. `Owlbear` and `owlbear` are the same name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, guild_id: int, user_id: int, monsters: Sequence[Monster]) -> None:
        """Add all the monsters, replacing any of the same name, or refuse and add none."""
        if not monsters:
            return
        rows = [(m.game, fold(m.name), m.name, len(m.block.encode()), m.block) for m in monsters]
        values = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(5))
        statement = f"""
            INSERT OR REPLACE INTO bestiary SELECT NULL, ?1, ?2, {values} FROM json_each(?4)
            WHERE (
                SELECT count(*) <= ?5 AND total(size) <= ?6 FROM bestiary
                WHERE {_THEIRS} AND (game, key) NOT IN ({_LISTED})
            )
        """
        room = MAX_MONSTERS - len(rows), MAX_MEGABYTES * 2**20 - sum(row[3] for row in rows)
        keys = _json([row[:2] for row in rows])
        if not await self._database.change(statement, guild_id, user_id, keys, _json(rows), *room):
            raise Refusal(
                tr(
                    "Your bestiary in this server holds up to {most:,} monsters and {size} MB, "
                    "and has no room for these. /init prep lists and deletes them.",
                    most=MAX_MONSTERS,
                    size=MAX_MEGABYTES,
                )
            )

    async def listed(self, guild_id: int, user_id: int) -> list[Listed]:
        """All of a person's monsters, by game and then by name."""
        query = f"SELECT id, game, name FROM bestiary WHERE {_THEIRS} ORDER BY game, key"
        return [Listed(*row) for row in await self._database.execute(query, guild_id, user_id)]

    async def named(self, guild_id: int, user_id: int, names: Collection[str]) -> list[Monster]:
        """The monsters of any game that have these names, as `listed` spells them."""
        query = f"""SELECT game, name, block FROM bestiary
            WHERE {_THEIRS} AND name IN (SELECT value FROM json_each(?3))"""
        rows = await self._database.execute(query, guild_id, user_id, _json(list(names)))
        return [Monster(*row) for row in rows]

    async def missing_from(self, guild_id: int, user_id: int, game: str, source: str) -> list[str]:
        """The names of a person's monsters for `source` that they do not have for `game`."""
        query = f"""SELECT name FROM bestiary WHERE {_THEIRS} AND game = ?4
            AND key NOT IN (SELECT key FROM bestiary WHERE {_THEIRS} AND game = ?3)"""
        rows = await self._database.execute(query, guild_id, user_id, game, source)
        return [name for (name,) in rows]

    async def copy(self, guild_id: int, user_id: int, game: str, source: str) -> int:
        """Give `game` the monsters of `source` that it lacks, and say how many those were."""
        names = await self.missing_from(guild_id, user_id, game, source)
        found = await self.named(guild_id, user_id, names)
        copies = [Monster(game, one.name, one.block) for one in found if one.game == source]
        await self.save(guild_id, user_id, copies)
        return len(copies)

    async def delete(self, guild_id: int, user_id: int, which: Sequence[tuple[str, str]]) -> int:
        """Delete monsters by game and name, and return how many there were."""
        statement = f"DELETE FROM bestiary WHERE {_THEIRS} AND (game, name) IN ({_LISTED})"
        return await self._database.change(statement, guild_id, user_id, _json(which))
