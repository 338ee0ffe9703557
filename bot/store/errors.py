"""What can go wrong with the database, in words for the person who has to fix it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program",
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space",
    sqlite3.SQLITE_READONLY: "is read-only. Let the bot's user write to it and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Let the bot's user write to it and to its folder",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a backup",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a database. Restore it from a backup",
}


class StoreError(Exception):
    """Raised when the database failed and is unchanged. Users see it, so it names no folder."""


class Locked(StoreError):
    """Another program is using the file."""


class UnreadableFight(StoreError):
    """One stored fight cannot be decoded. Other channels are not affected."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn the faults that a host can mend into `StoreError`. Bugs pass through."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _CAUSES:
            raise
        kind = Locked if code == sqlite3.SQLITE_BUSY else StoreError
        raise kind(f"The database {_CAUSES[code]}.") from error
