"""Parties, and which one each channel plays."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress

from bot.engine.model.party import Party
from bot.store import codec
from bot.store.database import Records, write_only_view
from bot.store.errors import UnreadableFight
from bot.store.records import Place

COLUMNS = "party_id, party_revision, party"

# These run in the triggers of `fights.py`, so that a step and its party are saved together.
_SAVE = """
    INSERT OR REPLACE INTO parties
    SELECT new.party_id, new.guild_id, new.party_revision, new.format, new.party
    WHERE new.party IS NOT NULL;
"""
SAVE = f"""
    {_SAVE}
    INSERT INTO party_channels SELECT new.channel_id, new.guild_id, new.party_id, NULL, 0
    WHERE new.party IS NOT NULL
    ON CONFLICT (channel_id) DO UPDATE SET party_id = new.party_id, drawn = 0
    WHERE party_id != new.party_id;
"""
# This runs as a channel is erased.
DROP_IF_UNUSED = """
    DELETE FROM parties
    WHERE party_id = (SELECT party_id FROM party_channels WHERE channel_id = new.channel_id)
    AND NOT new.keep_party AND NOT EXISTS (
        SELECT 1 FROM party_channels AS others
        WHERE others.party_id = parties.party_id AND channel_id != new.channel_id
    );
"""

VIEWS = f"""
    {write_only_view("saved_parties", f"guild_id, format, {COLUMNS}")}
    CREATE TEMP TRIGGER save_party INSTEAD OF INSERT ON saved_parties BEGIN {_SAVE} END;
"""


def row(party: Party | None) -> tuple[object, ...]:
    """The values of `COLUMNS`. With no party, the stored one stays as it is."""
    return (None,) * 3 if party is None else (party.id, party.revision, codec.encode(party))


def count_parties(db: sqlite3.Connection) -> tuple[int, int]:
    """How many stored parties can be read, and how many cannot."""
    rows = db.execute("SELECT format, party FROM parties").fetchall()
    return (readable := len(_readable(rows))), len(rows) - readable


def _readable(rows: list[tuple[int, bytes]]) -> list[Party]:
    parties = []
    for stored_format, stored in rows:
        with suppress(UnreadableFight):
            parties.append(codec.decode_party(stored_format, stored))
    return parties


class Parties(Records):
    async def party(self, party_id: int) -> Party | None:
        """The party with this id, or None if it is gone or unreadable. An unreadable one stays."""
        query = "SELECT format, party FROM parties WHERE party_id = ?"
        return next(iter(_readable(await self.database.execute(query, party_id))), None)

    async def party_id_of(self, channel_id: int) -> int | None:
        query = "SELECT party_id FROM party_channels WHERE channel_id = ?"
        return next((one for (one,) in await self.database.execute(query, channel_id)), None)

    async def parties_under(self, parent_id: int, user_id: int) -> list[tuple[Party, bool]]:
        """The parties that may hold this person: a channel's own, then its threads' by last use.

        With each comes whether they were a GM of its last fight in any of those channels.
        """
        query = """
            SELECT parties.format, party, max(
                CASE WHEN json_valid(CAST(encounter AS TEXT))
                THEN json_type(CAST(encounter AS TEXT), ?3) IS NOT NULL END
            ) FROM channels JOIN party_channels USING (channel_id) JOIN parties USING (party_id)
            WHERE (channel_id = ?1 OR parent_id = ?1) AND (instr(party, ?2) OR instr(encounter, ?2))
            GROUP BY party_id ORDER BY max(channel_id = ?1) DESC, max(waiting_since) DESC
        """
        as_gm = f'$.fight.gms."{user_id:d}"'
        rows = await self.database.execute(query, parent_id, codec.encode(user_id), as_gm)
        return [(party, bool(ran)) for *stored, ran in rows for party in _readable([(*stored,)])]

    async def last_played(self, party_ids: Collection[int]) -> dict[int, tuple[int, float]]:
        """The channel where each party last played, and when, by party id."""
        query = """
            SELECT party_id, channel_id, max(waiting_since) FROM party_channels
            JOIN channels USING (channel_id)
            WHERE party_id IN (SELECT value FROM json_each(?)) GROUP BY party_id
        """
        rows = await self.database.execute(query, codec.encode([*party_ids]).decode())
        return {party_id: (channel_id, when) for party_id, channel_id, when in rows}

    async def parties_holding(self, guild_id: int, mark: int | str) -> list[Party]:
        """The server's parties whose stored text contains this user id or name."""
        query = "SELECT format, party FROM parties WHERE guild_id = ? AND instr(party, ?)"
        return _readable(await self.database.execute(query, guild_id, codec.encode(mark)))

    async def save_party(self, guild_id: int, party: Party) -> None:
        await self.database.insert("saved_parties", guild_id, codec.current_format(), *row(party))

    async def delete_party(self, party_id: int, *, only_if_unused: bool = False) -> None:
        await self.database.execute(
            """DELETE FROM parties WHERE party_id = ?1
            AND NOT (?2 AND EXISTS (SELECT 1 FROM party_channels WHERE party_id = ?1))""",
            party_id,
            only_if_unused,
        )

    async def sheet_id(self, channel_id: int) -> int | None:
        query = "SELECT sheet_id FROM party_channels WHERE channel_id = ?"
        return next((one for (one,) in await self.database.execute(query, channel_id)), None)

    async def save_sheet(self, channel_id: int, message_id: int | None, drawn: int = 0) -> None:
        """Record a channel's sheet message, and the revision of the party that it shows."""
        statement = "UPDATE party_channels SET sheet_id = ?, drawn = ? WHERE channel_id = ?"
        await self.database.execute(statement, message_id, drawn, channel_id)

    async def note_sheet_drawn(self, channel_id: int, message_id: int, drawn: int | None) -> None:
        """Record the revision that a sheet shows or, with None, give it up. A newer sheet stays."""
        await self.database.execute(
            """UPDATE party_channels
            SET sheet_id = CASE WHEN ?3 THEN ?2 END, drawn = coalesce(?3, 0)
            WHERE channel_id = ?1 AND sheet_id = ?2""",
            channel_id,
            message_id,
            drawn,
        )

    async def sheets_behind(self, party_id: int | None) -> list[tuple[Place, int, int]]:
        """The channel, party id and message id of each outdated sheet, of one party or of all."""
        rows = await self.database.execute(
            f"""SELECT channel_id, party_channels.guild_id, party_id, sheet_id
            FROM party_channels LEFT JOIN parties USING (party_id)
            WHERE sheet_id IS NOT NULL AND drawn IS NOT revision
            {"AND party_id = ?" if party_id else ""}""",
            *filter(None, [party_id]),
        )
        return [(Place(channel, guild), party, message) for channel, guild, party, message in rows]
