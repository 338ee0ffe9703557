"""One aiosqlite connection, on which every write is a single statement.

SQLite commits a statement whole or not at all, so no transaction is ever open across an await.
Channels can therefore share the connection without committing or reading each other's half-done
work. A write that spans tables goes into a temporary view, whose trigger does the rest.
"""

import asyncio
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import aiosqlite
from msgspec import Struct

from bot.store.errors import Locked, StoreError, explained

BUSY_SECONDS = 5
# SQLite keeps each prepared statement with its last values, so batches come in few sizes.
BATCH_SIZES = (128, 64, 32, 16, 8, 4, 2, 1)

_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;  -- What is forgotten is overwritten.
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -256;  -- In KiB. Fights in play are already in memory, as objects.
"""


def write_only_view(name: str, columns: str) -> str:
    """SQL for a view with no rows, which is there for its INSTEAD OF INSERT triggers."""
    nothing = ", ".join("NULL" for _ in columns.split(","))
    return f"CREATE TEMP VIEW {name} ({columns}) AS SELECT {nothing} WHERE 0;"


class _Write(Struct, frozen=True):
    row: Sequence[object]
    done: asyncio.Future[None]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        self._queues: dict[str, deque[_Write]] = {}
        self._writers: set[asyncio.Task[None]] = set()

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    async def open(self, views: str) -> None:
        with explained():
            self._connection = await aiosqlite.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level=None
            )
            await self._connection.executescript(_SETTINGS + views)

    async def close(self) -> None:
        while self._writers:
            await asyncio.wait(self._writers)
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    @property
    def _db(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise StoreError("The database is closed.")
        return self._connection

    async def execute(self, statement: str, *parameters: object) -> list[Any]:
        """Run one statement and return its rows. What it changed is on disk by then."""
        with explained():
            return list(await self._db.execute_fetchall(statement, parameters))

    async def change(self, statement: str, *parameters: object) -> int:
        """Run one statement and return how many rows it changed."""
        with explained():
            async with self._db.execute(statement, parameters) as cursor:
                return cursor.rowcount

    async def checkpoint(self) -> None:
        """Move the write-ahead log into the file, and empty it."""
        # Every channel would wait with it, so it does not wait for a reader such as a backup.
        await self.execute("PRAGMA busy_timeout = 0")
        try:
            [(blocked, _, _)] = await self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        if blocked:
            raise Locked("Another program is using the database.")

    async def insert(self, view: str, *row: object) -> None:
        """Insert a row, and return once it is on disk. Rows that arrive together share one sync."""
        if view not in self._queues:
            self._queues[view] = deque()
            writer = asyncio.create_task(self._drain(view))
            self._writers.add(writer)
            writer.add_done_callback(self._writers.discard)
        write = _Write(row, asyncio.get_running_loop().create_future())
        self._queues[view].append(write)
        await write.done

    async def _drain(self, view: str) -> None:
        queue = self._queues[view]
        try:
            while queue:
                size = next(size for size in BATCH_SIZES if size <= len(queue))
                await self._commit(view, [queue.popleft() for _ in range(size)])
        finally:
            del self._queues[view]

    async def _commit(self, view: str, batch: list[_Write]) -> None:
        # A write that was given up must not land behind a read that its caller made afterwards.
        if not (batch := [write for write in batch if not write.done.cancelled()]):
            return
        marks = f"({', '.join('?' * len(batch[0].row))})"
        values = [value for write in batch for value in write.row]
        failure = None
        try:
            await self.execute(
                f"INSERT INTO {view} VALUES {', '.join([marks] * len(batch))}", *values
            )
        except Exception as error:
            failure = error
        # Retry row by row, as one row may be the cause. Not if locked: each would wait in turn.
        if failure is not None and len(batch) > 1 and not isinstance(failure, Locked):
            for write in batch:
                await self._commit(view, [write])
            return
        for write in batch:
            if write.done.cancelled():
                continue
            if failure is None:
                write.done.set_result(None)
            else:
                write.done.set_exception(failure)


class Records:
    """The base of the classes that each store one kind of record. `Store` inherits them all."""

    database: Database
