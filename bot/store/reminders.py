"""When each channel's timers run out. They are saved with the fight."""

from bot.store import codec
from bot.store.database import Records
from bot.store.records import ChannelState, Place


class Reminders(Records):
    async def reminders_due(self, now: float) -> list[Place]:
        """The channels with a timer that is due, or was set before the clock was put back."""
        query = """
            SELECT channel_id, guild_id, parent_id FROM channels WHERE remind_at IS NOT NULL
            AND (remind_at <= ?1 OR json_extract(CAST(timers AS TEXT), '$.set_at') > ?1)
        """
        return [Place(*row) for row in await self.database.execute(query, now)]

    async def next_reminder(self) -> float | None:
        query = "SELECT min(remind_at) FROM channels WHERE remind_at IS NOT NULL"
        [(due,)] = await self.database.execute(query)
        return None if due is None else float(due)

    async def save_timers(self, channel_id: int, state: ChannelState) -> None:
        await self.database.execute(
            "UPDATE channels SET remind_at = ?, pinged = ?, timers = ? WHERE channel_id = ?",
            state.timers.next_due,
            codec.encode(state.pinged),
            codec.encode(state.timers),
            channel_id,
        )
