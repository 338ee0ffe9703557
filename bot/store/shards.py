"""Which servers a process serves. A file with other servers' fights in it is refused."""

import sqlite3
from dataclasses import dataclass

from bot.store import schema
from bot.store.errors import StoreError

_KINDS = {
    "channels": "channel(s)",
    "prepared": "prepared encounter(s)",
    "bestiary": "remembered monster(s)",
    "parties": "party record(s)",
}


@dataclass(frozen=True)
class Shards:
    count: int
    ids: tuple[int, ...]

    @property
    def foreign(self) -> str:
        """An SQL condition for the rows of servers that Discord sends to other shards."""
        return f"(guild_id >> 22) % {self.count:d} NOT IN ({', '.join(map(str, self.ids))})"


def verify(db: sqlite3.Connection, shards: Shards | None) -> None:
    if shards is None:  # One process for every server.
        return
    for table, what in _KINDS.items():
        if table not in schema.tables_in(db):
            continue
        [strays] = db.execute(f"SELECT count(*) FROM {table} WHERE {shards.foreign}").fetchone()
        if strays:
            raise StoreError(
                f"The database holds {strays} {what} of other shards, which would be lost. "
                "Check SHARD_COUNT and SHARD_IDS, or divide the file with `roundkeeper split`."
            )
    rows = db.execute("SELECT shard_id FROM shards WHERE shard_count = ?", (shards.count,))
    owners = [shard_id for (shard_id,) in rows]
    if owners and set(owners).isdisjoint(shards.ids):
        raise StoreError(
            f"The database belongs to shard(s) {', '.join(map(str, owners))}. "
            "Give each process its own DATABASE_PATH."
        )


def claim(db: sqlite3.Connection, shards: Shards | None) -> None:
    verify(db, shards)
    db.execute("DELETE FROM shards")
    if shards is not None:
        db.executemany("INSERT INTO shards VALUES (?, ?)", [(n, shards.count) for n in shards.ids])
