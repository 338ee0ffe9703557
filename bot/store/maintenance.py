"""What a host does to the file from the command line. All of it is safe while the bot runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import codec, file, schema, shards
from bot.store.errors import StoreError, UnreadableFight, explained
from bot.store.parties import count_parties
from bot.store.shards import Shards


@dataclass
class Census:
    live: int = 0
    ended: int = 0
    unreadable: tuple[int, ...] = ()
    parties: int = 0
    unreadable_parties: int = 0
    monsters: int = 0


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StoreError("There is no database yet. Check DATABASE_PATH.")
    with explained(), closing(sqlite3.connect(path)) as db:
        yield db


def check(path: Path, owner: Shards | None) -> Census | None:
    """Check the database and count its records. Return None if it is yet to be made."""
    file.require_writable(path)
    if not path.exists():
        return None
    census = Census()
    with _opened(path) as db:
        if schema.inspect(db, path) == 0:
            return None
        shards.verify(db, owner)
        for channel_id, *stored in db.execute("SELECT channel_id, format, encounter FROM channels"):
            try:
                is_over = codec.decode(*stored).is_over
            except UnreadableFight:
                census.unreadable += (channel_id,)
            else:
                census.ended += is_over
                census.live += not is_over
        if "parties" in schema.tables_in(db):
            census.parties, census.unreadable_parties = count_parties(db)
        if "bestiary" in schema.tables_in(db):
            [census.monsters] = db.execute("SELECT count(*) FROM bestiary").fetchone()
        db.execute("DELETE FROM shards")  # Proves that it can be written.
        db.rollback()
    return census


def backup(path: Path, target: Path, only: Shards | None = None) -> int:
    """Write a consistent copy, of some shards or of all. Return how many channels it holds."""
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name, or remove it first.")
    # The copy takes its name last, so that half a backup is never mistaken for one.
    with _opened(path) as db, TemporaryDirectory(dir=target.parent) as folder:
        if schema.inspect(db, path) == 0:
            raise StoreError("The database is empty. Check DATABASE_PATH.")
        partial = Path(folder, "copy")
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if only is not None:
                _keep_only(copy, only)
            [channels] = copy.execute("SELECT count(*) FROM channels").fetchone()
        partial.rename(target)
    return int(channels)


def _keep_only(db: sqlite3.Connection, only: Shards) -> None:
    with db:
        for table in schema.tables_in(db):
            db.execute(f"DELETE FROM {table} WHERE {only.foreign}")
        db.execute("DELETE FROM shards")
        shards.claim(db, only)
    db.execute("VACUUM")
