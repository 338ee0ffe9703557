"""Long texts, such as stat blocks. A fight holds only their keys, so a press never copies one."""

from bot.store.database import Records

# These statements run in the triggers of `fights.py`, once the snapshots are up to date.
FILE = """
    INSERT OR IGNORE INTO texts
    SELECT new.channel_id, new.guild_id, key, value FROM json_each(new.texts);
"""
_UNUSED = """
    channel_id = new.channel_id AND NOT instr(new.encounter, key) AND NOT EXISTS (
        SELECT 1 FROM steps WHERE channel_id = new.channel_id AND instr(encounter, texts.key)
    )
"""
DROP_UNUSED = f"DELETE FROM texts WHERE {_UNUSED};"
# Searching the snapshots is slow, so only a step that stores a text does it.
MAKE_ROOM = f"DELETE FROM texts WHERE new.texts != '{{}}' AND {_UNUSED};"


class Texts(Records):
    async def text(self, channel_id: int, key: str) -> str | None:
        query = "SELECT text FROM texts WHERE channel_id = ? AND key = ?"
        rows = await self.database.execute(query, channel_id, key)
        return rows[0][0] if rows else None
