"""The file on disk: whether it can be written, whether it is whole, and who holds it."""

import os
import sqlite3
from pathlib import Path

from bot.store.errors import Locked, StoreError, explained

_LOCK = ".lock"
_LOCK_SECONDS = 0.2  # Long enough for one of two bots that start together to give way.


def _beside(path: Path, suffix: str) -> Path:
    # SQLite follows links too, so every name for the file leads to the same companions.
    return Path(os.path.realpath(path) + suffix)


def require_writable(path: Path) -> None:
    """Refuse a read-only database. Call it first, or SQLite leaves read-only side files behind."""
    for suffix in ("", "-wal", "-shm", _LOCK):
        if (file := _beside(path, suffix)).exists() and not os.access(file, os.W_OK):
            raise StoreError(f"{file.name} is read-only. Let the bot's user write to it.")
    folder = next(folder for folder in _beside(path, "").parents if folder.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise StoreError("The database's folder cannot be written to.")


def require_whole(db: sqlite3.Connection, path: Path) -> None:
    """Refuse a file that is cut short within its last page, which SQLite would read as zeros."""
    [size] = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    wal = _beside(path, "-wal")
    # While the write-ahead log holds pages, a sound file may be short of them.
    if not (wal.exists() and wal.stat().st_size) and path.stat().st_size < size:
        raise StoreError("The database is damaged: its end is missing. Restore it from a backup.")


def hold(path: Path) -> sqlite3.Connection:
    """Keep other bots off the file until the result is closed, or the process ends in any way.

    The lock is SQLite's own, on an empty file beside the database, so backups are not kept out.
    """
    try:
        with explained():
            lock = sqlite3.connect(
                _beside(path, _LOCK), timeout=_LOCK_SECONDS, check_same_thread=False
            )
            try:
                lock.execute("PRAGMA journal_mode = MEMORY")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error:
                lock.close()
                raise
    except Locked:
        raise StoreError(
            "Another Roundkeeper is running on this database. "
            "Stop it, or give this one its own DATABASE_PATH."
        ) from None
    return lock
