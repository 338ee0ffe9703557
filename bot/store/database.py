"""One SQLite connection on aiosqlite's thread, where whole transactions run at a single await."""

import sqlite3
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite

from bot.store.errors import explained

BUSY_SECONDS = 5

Result = TypeVar("Result")


@dataclass
class _Write:
    work: Callable[[sqlite3.Connection], object]
    error: Exception | None = None


class Database(aiosqlite.Connection):
    """Statement by statement, one channel's commit would also commit another's half-done work.

    So work is handed over as a plain function, and nothing else runs until it returns.
    """

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            return sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)

        super().__init__(connect, iter_chunk_size=64)
        self._waiting: deque[_Write] = deque()

    async def run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        with explained():
            return cast(Result, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]

    async def write(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Return once `work` is on disk. If this raises, none of it is."""
        write = _Write(work)
        self._waiting.append(write)
        await self.run(self._commit_waiting)
        if write.error is not None:
            with explained():
                raise write.error

    def _commit_waiting(self, db: sqlite3.Connection) -> None:
        """Writes that queued up behind one sync to disk share the next."""
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if not batch:
            return
        try:
            with db:
                db.execute("BEGIN IMMEDIATE")
                for write in batch:
                    write.work(db)
        except Exception as error:
            for write in batch:
                write.error = error
