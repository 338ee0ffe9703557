"""Copying a server's rows by SQL, which is far quicker than playing its fight again."""

import sqlite3
from contextlib import closing

from bot.store.schema import CHANNEL_TABLES, SERVER_TABLES

_STEPS_COPIED = 3  # Each is a whole snapshot, and a trial undoes only the last few.
_PARTY_ID = f"{2**62} + :new"
_IN_A_COPY = {
    "id": "NULL",
    "guild_id": ":new",
    "channel_id": ":new",
    "party_id": _PARTY_ID,
    "party": f"CAST(json_set(CAST(party AS TEXT), '$.id', {_PARTY_ID}) AS BLOB)",
}


def connect(database):
    db = sqlite3.connect(database, isolation_level=None)
    db.executescript("PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF")
    return closing(db)


def copy_server(db, schema, old, new):
    """Copy a server that has one channel and one party. The channel takes the server's id."""
    for table in CHANNEL_TABLES + SERVER_TABLES:
        columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(_IN_A_COPY.get(name, name) for name in columns)
        query = f"SELECT {values} FROM {schema}.{table} WHERE {_owner_in(table)} = :old"
        if table == "steps":
            newest = f"SELECT id FROM {schema}.steps WHERE channel_id = :old ORDER BY id DESC"
            query += f" AND id IN ({newest} LIMIT {_STEPS_COPIED}) ORDER BY id"
        db.execute(f"INSERT INTO main.{table} {query}", {"old": old, "new": new})


def delete_server(db, guild_id):
    for table in CHANNEL_TABLES + SERVER_TABLES:
        db.execute(f"DELETE FROM main.{table} WHERE guild_id = ?", [guild_id])


def state_of(db, guild_id):
    """The rows that differ once a fight, a party or a prepared encounter has changed."""
    queries = (f"SELECT * FROM main.{t} WHERE guild_id = ?" for t in ("channels", *SERVER_TABLES))
    return [db.execute(query, [guild_id]).fetchall() for query in queries]


def lengthen_log(db, channel_id, lines):
    """Put this many copies of a finished turn's line at the beginning of the log."""
    columns = [name for _, name, *_ in db.execute("PRAGMA table_info(log)")]
    changed = {"depth": "0", "place": "-number"}
    db.execute(
        f"""WITH RECURSIVE numbers (number) AS
            (SELECT 1 UNION ALL SELECT number + 1 FROM numbers WHERE number < ?2)
        INSERT INTO log SELECT {", ".join(changed.get(name, name) for name in columns)}
        FROM numbers, (SELECT * FROM log WHERE channel_id = ?1 AND turn_of IS NOT NULL LIMIT 1)""",
        [channel_id, lines],
    )


def _owner_in(table):
    return "channel_id" if table in CHANNEL_TABLES else "guild_id"
