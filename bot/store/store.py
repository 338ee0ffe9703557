"""The open file, with every kind of record in it."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import (
    boards,
    database,
    erasing,
    fights,
    file,
    log,
    memberships,
    parties,
    schema,
    shards,
    waiting,
)
from bot.store.bestiary import Bestiary
from bot.store.errors import StoreError, explained
from bot.store.people import People
from bot.store.prepared import PreparedEncounters
from bot.store.reminders import Reminders
from bot.store.shards import Shards
from bot.store.snapshots import Snapshots
from bot.store.texts import Texts

_VIEWS = "".join(
    module.VIEWS for module in (memberships, fights, log, boards, waiting, erasing, parties)
)


class Store(
    fights.Fights,
    Snapshots,
    log.Log,
    Texts,
    Reminders,
    boards.Boards,
    waiting.Waiting,
    memberships.Memberships,
    parties.Parties,
    People,
    erasing.Erasing,
):
    def __init__(self, path: Path, owner: Shards | None = None) -> None:
        self.database = database.Database(path)
        self.prepared = PreparedEncounters(self.database)
        self.bestiary = Bestiary(self.database)
        self._owner = owner
        self._lock: sqlite3.Connection | None = None

    async def open(self) -> None:
        if self.database.is_open:
            return
        try:
            await asyncio.to_thread(self._prepare)
            await self.database.open(_VIEWS)
            await self.scrub()  # The last run may have ended before it scrubbed.
        except BaseException:
            await self.close()
            raise

    def _prepare(self) -> None:
        path = self.database.path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"The database's folder cannot be made: {error.strerror}.") from error
        file.require_writable(path)
        self._lock = file.hold(path)
        with explained(), closing(sqlite3.connect(path, timeout=database.BUSY_SECONDS)) as db:
            schema.prepare(db, path)
            with db:
                shards.claim(db, self._owner)

    async def close(self) -> None:
        try:
            await self.stop_scrubbing()
            await self.database.close()
        finally:
            if self._lock is not None:
                self._lock.close()
