"""Erasing the records of a channel or a server, and leaving no trace of them in the file."""

import asyncio
import logging

from bot.store import parties
from bot.store.database import Records, write_only_view
from bot.store.errors import StoreError
from bot.store.schema import CHANNEL_TABLES, SERVER_TABLES

log = logging.getLogger(__name__)

RETRY_SECONDS = 60

_DELETES = "".join(f"DELETE FROM {t} WHERE channel_id = new.channel_id;" for t in CHANNEL_TABLES)

VIEWS = f"""
    {write_only_view("erased_channels", "channel_id, keep_party")}
    CREATE TEMP TRIGGER erase_channel INSTEAD OF INSERT ON erased_channels BEGIN
        {parties.DROP_IF_UNUSED} {_DELETES}
    END;
"""


class Erasing(Records):
    _retrying: asyncio.Task[None] | None = None

    async def channels_under(self, channel_id: int) -> list[int]:
        """The stored channels among this one and its threads."""
        return await self._channels("?1 IN (channel_id, parent_id)", channel_id)

    async def channels_in(self, guild_id: int) -> list[int]:
        return await self._channels("guild_id = ?1", guild_id)

    async def _channels(self, condition: str, number: int) -> list[int]:
        rows = await self.database.execute(
            f"""SELECT channel_id FROM channels WHERE {condition}
            UNION SELECT channel_id FROM waiting WHERE {condition}""",
            number,
        )
        return [channel_id for (channel_id,) in rows]

    async def erase(self, channel_id: int, *, keep_party: bool = False) -> None:
        """Erase a channel's records. If this raises, nothing was erased."""
        await self.database.insert("erased_channels", channel_id, keep_party)
        await self.scrub()

    async def erase_server(self, guild_id: int) -> None:
        """Erase the records that belong to a server and to none of its channels."""
        for table in SERVER_TABLES:
            if await self.database.change(f"DELETE FROM {table} WHERE guild_id = ?", guild_id):
                await self.scrub()

    async def scrub(self) -> None:
        """Overwrite the old pages that still hold erased rows: now, or else as soon as may be."""
        try:
            await self.database.checkpoint()
        except StoreError as error:
            if self.database.is_open and (self._retrying is None or self._retrying.done()):
                log.warning("What was erased is not yet overwritten. I will try again: %s", error)
                self._retrying = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            try:
                return await self.database.checkpoint()
            except StoreError as error:
                log.debug("What was erased is still not overwritten: %s", error)

    async def stop_scrubbing(self) -> None:
        if self._retrying is not None:
            self._retrying.cancel()
            await asyncio.wait([self._retrying])
