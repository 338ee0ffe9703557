"""Prepared encounters. Each is one person's, in every channel of one server."""

from dataclasses import dataclass

import msgspec

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import tr
from bot.engine.model.drafts import PreparedList
from bot.store.database import Database

# For one person in one server.
MAX_PREPARED = 200
MAX_MEGABYTES = 5

_THEIRS = "guild_id = ?1 AND user_id = ?2"


@dataclass(frozen=True)
class Prepared:
    name: str
    content: PreparedList | str  # Only the text as typed, if an earlier release saved it.

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else self.content.lines


class PreparedEncounters:
    """Each person's prepared encounters, by name. `Crypt` and `crypt` are the same name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, guild_id: int, user_id: int, name: str, prepared: PreparedList) -> None:
        """Add an encounter, or replace the one of that name."""
        key = await self._key(guild_id, user_id, name)
        attached = msgspec.json.encode((prepared.blocks, prepared.notes))
        statement = f"""
            INSERT OR REPLACE INTO prepared SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE (
                SELECT count(*) < {MAX_PREPARED}
                AND total(length(text) + ifnull(length(attached), 0)) + length(?5) + length(?6)
                    <= {MAX_MEGABYTES * 2**20}
                FROM prepared WHERE {_THEIRS} AND key != ?3
            )
        """
        row = guild_id, user_id, key, name, prepared.lines, attached
        if not await self._database.change(statement, *row):
            raise Refusal(
                tr(
                    "I keep up to {most} prepared encounters for you in this server, and "
                    "{size} MB in all. Delete one first.",
                    most=MAX_PREPARED,
                    size=MAX_MEGABYTES,
                )
            )

    async def get(self, guild_id: int, user_id: int, name: str) -> Prepared | None:
        query = f"SELECT name, text, attached FROM prepared WHERE {_THEIRS} AND key = ?3"
        key = await self._key(guild_id, user_id, name)
        if not (rows := await self._database.execute(query, guild_id, user_id, key)):
            return None
        [(name, text, attached)] = rows
        if attached is None:
            return Prepared(name, text)
        blocks, notes = msgspec.json.decode(attached)
        return Prepared(name, PreparedList(text, tuple(blocks), notes))

    async def names(self, guild_id: int, user_id: int) -> list[str]:
        """The names of a person's encounters as they were typed, in alphabetical order."""
        query = f"SELECT name FROM prepared WHERE {_THEIRS} ORDER BY key"
        return [name for (name,) in await self._database.execute(query, guild_id, user_id)]

    async def delete(self, guild_id: int, user_id: int, name: str) -> bool:
        """Delete an encounter, and return whether there was one."""
        statement = f"DELETE FROM prepared WHERE {_THEIRS} AND key = ?3"
        key = await self._key(guild_id, user_id, name)
        return bool(await self._database.change(statement, guild_id, user_id, key))

    async def _key(self, guild_id: int, user_id: int, typed: str) -> str:
        """The stored key for a typed name. It is looked up, as releases fold names differently."""
        query = f"SELECT key, name FROM prepared WHERE {_THEIRS} ORDER BY name = ?3 DESC"
        rows = await self._database.execute(query, guild_id, user_id, typed)
        return next((key for key, name in rows if fold(name) == fold(typed)), fold(typed))
