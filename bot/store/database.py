"""One SQLite connection on aiosqlite's thread, where whole transactions run at a single await."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.errors import explained

BUSY_SECONDS = 5

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], object]


class Database(aiosqlite.Connection):
    """Statement by statement, one channel's commit would also commit another's half-done work.

    So work is handed over as a plain function, and nothing else runs until it returns.
    """

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            return sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)

        super().__init__(connect, iter_chunk_size=64)
        self._turn = asyncio.Lock()
        self._gathering: tuple[list[Work], asyncio.Task[None]] | None = None

    async def run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        with explained():
            result: Result = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def write(self, work: Work) -> None:
        """Return once `work` is on disk. If this raises, none of it is."""
        # Writes that arrive during one sync to disk share the next.
        if self._gathering is None:
            batch: list[Work] = []
            self._gathering = batch, asyncio.create_task(self._commit(batch))
        batch, committing = self._gathering
        batch.append(work)
        await asyncio.shield(committing)

    async def _commit(self, batch: Sequence[Work]) -> None:
        async with self._turn:
            self._gathering = None
            await self.run(partial(_transaction, batch))


def _transaction(batch: Sequence[Work], db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        for work in batch:
            work(db)
