"""Where each channel's board and ping are, and which revision the board shows."""

from msgspec.structs import astuple

from bot.store.database import Records, write_only_view
from bot.store.records import Place, Posted

_POSTED = "message_id, fight, drawn, ping_id, newest_id, deletions"

VIEWS = f"""
    {write_only_view("posted_boards", f"channel_id, {_POSTED}")}
    CREATE TEMP TRIGGER note_board INSTEAD OF INSERT ON posted_boards BEGIN
        -- Selecting from `channels` keeps a late write from reviving a forgotten channel.
        INSERT OR REPLACE INTO boards SELECT channel_id, guild_id,
            new.message_id, new.fight, new.drawn, new.ping_id, new.newest_id, new.deletions
        FROM channels WHERE channel_id = new.channel_id;
    END;
"""


class Boards(Records):
    async def posted(self, channel_id: int) -> Posted:
        query = f"SELECT {_POSTED} FROM boards WHERE channel_id = ?"
        rows = await self.database.execute(query, channel_id)
        return Posted(*rows[0]) if rows else Posted()

    async def save_posted(self, channel_id: int, posted: Posted) -> None:
        await self.database.insert("posted_boards", channel_id, *astuple(posted))

    async def boards_behind(self) -> list[Place]:
        rows = await self.database.execute(
            """SELECT channel_id, channels.guild_id, parent_id
            FROM channels LEFT JOIN boards USING (channel_id) WHERE coalesce(drawn, 0) < revision"""
        )
        return [Place(*row) for row in rows]
