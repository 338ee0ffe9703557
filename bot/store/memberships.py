"""Which bot each server's records belong to, and since when that bot has missed the server.

To another bot, started on this file by mistake, every server would look as if it had left. So a
server counts as missing only to the bot that was last used there or last seen in it.
"""

from collections.abc import Collection

import msgspec

from bot.store.database import Records

GRACE_SECONDS = 30 * 24 * 3600

# This runs in a trigger, as a fight opens, an encounter is prepared or a monster is remembered.
CLAIM = "INSERT OR REPLACE INTO memberships SELECT new.guild_id, bot_id, NULL FROM this_bot;"

VIEWS = f"""
    CREATE TEMP TABLE this_bot (only INTEGER PRIMARY KEY, bot_id INTEGER NOT NULL);
    CREATE TEMP VIEW servers AS SELECT guild_id FROM channels
    UNION SELECT guild_id FROM prepared UNION SELECT guild_id FROM parties
    UNION SELECT guild_id FROM bestiary;
    CREATE TEMP TRIGGER claim_bestiary AFTER INSERT ON main.bestiary BEGIN {CLAIM} END;
    CREATE TEMP TRIGGER claim_party AFTER INSERT ON main.party_channels BEGIN {CLAIM} END;
    CREATE TEMP TRIGGER claim_prepared AFTER INSERT ON main.prepared BEGIN {CLAIM} END;
"""

_IS_MEMBER = "guild_id IN (SELECT value FROM json_each(?1))"
_UNCLAIMED = "FROM servers WHERE guild_id NOT IN (SELECT guild_id FROM memberships)"
_THIS_BOT = "(SELECT bot_id FROM this_bot)"


class Memberships(Records):
    async def log_in_as(self, bot_id: int) -> None:
        await self.database.execute("INSERT OR REPLACE INTO this_bot VALUES (1, ?)", bot_id)

    async def departed(self, guild_ids: Collection[int], now: float) -> list[int]:
        """Note that the bot is in just these servers.

        Return the others that are due for erasure.
        """
        present = msgspec.json.encode(list(guild_ids)).decode()
        await self.database.execute("DELETE FROM memberships WHERE guild_id NOT IN servers")
        # A file from before this table names no bot. One that is in most of its servers will do.
        await self.database.execute(
            f"""INSERT INTO memberships SELECT guild_id, {_THIS_BOT}, NULL {_UNCLAIMED}
            AND (SELECT avg({_IS_MEMBER}) {_UNCLAIMED}) > 0.5""",
            present,
        )
        await self.database.execute(
            f"""INSERT OR REPLACE INTO memberships
            SELECT guild_id, {_THIS_BOT}, NULL FROM servers WHERE {_IS_MEMBER}
            EXCEPT SELECT * FROM memberships""",
            present,
        )
        await self.database.execute(
            f"""UPDATE memberships SET missing_since = ?2
            WHERE bot_id = {_THIS_BOT} AND missing_since IS NULL AND NOT {_IS_MEMBER}""",
            present,
            now,
        )
        # A server can install the commands without the bot, and then plays though it is missing.
        rows = await self.database.execute(
            f"""SELECT guild_id FROM memberships WHERE bot_id = {_THIS_BOT} AND missing_since <= ?1
            AND guild_id NOT IN (SELECT guild_id FROM channels WHERE waiting_since > ?1)""",
            now - GRACE_SECONDS,
        )
        return [guild_id for (guild_id,) in rows]
