"""Actions kept for a later press. Each is one person's, in one channel.

Most wait for the answer to a question. The rest are kept for a button that repeats them. A person's
new action pushes out only their own oldest of the same sort, so nobody closes another's question.
"""

from bot.store.database import Records, write_only_view
from bot.store.records import Place

MAX_EACH = 10  # For one person in one channel.
MAX_IN_A_SERVER = 50  # For one person.
MAX_LARGE = 3  # For one person in one server, of those that hold a file's worth of text.
_LARGE = 100_000  # Bytes.

_COLUMNS = "channel_id, guild_id, parent_id, user_id, key, until, action, is_question"
_SAME_SORT = "user_id = new.user_id AND is_question = new.is_question"
_THEIRS = "channel_id = ? AND user_id = ? AND key = ?"

VIEWS = f"""
    {write_only_view("kept_actions", _COLUMNS)}
    CREATE TEMP TRIGGER keep_action INSTEAD OF INSERT ON kept_actions BEGIN
        INSERT INTO waiting VALUES (
            NULL, new.channel_id, new.guild_id, new.parent_id,
            new.user_id, new.key, new.until, new.action, new.is_question
        );
        DELETE FROM waiting WHERE id IN (
            SELECT id FROM waiting WHERE channel_id = new.channel_id AND {_SAME_SORT}
            ORDER BY id DESC LIMIT -1 OFFSET {MAX_EACH}
        );
        DELETE FROM waiting WHERE id IN (
            SELECT id FROM waiting WHERE guild_id = new.guild_id AND {_SAME_SORT}
            ORDER BY id DESC LIMIT -1 OFFSET {MAX_IN_A_SERVER}
        );
        DELETE FROM waiting WHERE id IN (
            SELECT id FROM waiting WHERE guild_id = new.guild_id AND {_SAME_SORT}
            AND length(action) > {_LARGE} ORDER BY id DESC LIMIT -1 OFFSET {MAX_LARGE}
        );
    END;
"""


class Waiting(Records):
    async def save_waiting(
        self, place: Place, user_id: int, key: str, action: bytes, until: float, is_question: bool
    ) -> None:
        where = (place.channel_id, place.guild_id, place.parent_id)
        await self.database.insert("kept_actions", *where, user_id, key, until, action, is_question)

    async def waiting(self, place: Place, user_id: int, key: str, now: float) -> bytes | None:
        query = f"SELECT action FROM waiting WHERE {_THEIRS} AND until > ?"
        rows = await self.database.execute(query, place.channel_id, user_id, key, now)
        return rows[0][0] if rows else None

    async def drop_waiting(self, place: Place, user_id: int, key: str) -> bool:
        """Delete a waiting action, and return whether it was there. Only one caller gets True."""
        query = f"DELETE FROM waiting WHERE {_THEIRS}"
        return bool(await self.database.change(query, place.channel_id, user_id, key))

    async def drop_expired(self, now: float) -> None:
        await self.database.execute("DELETE FROM waiting WHERE until <= ?", now)
