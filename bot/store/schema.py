"""The tables, and bringing a file up to their newest version."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import file
from bot.store.codec import current_format
from bot.store.errors import StoreError
from bot.store.first_links import linked
from bot.store.first_parties import party_of

log = logging.getLogger(__name__)

APPLICATION_ID = 0x524B5052  # "RKPR"

# Script N takes `user_version` from N to N + 1. A released script never changes.
MIGRATIONS = [
    """
    CREATE TABLE channels (
        channel_id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        parent_id INTEGER,
        revision INTEGER NOT NULL,
        waiting_since REAL NOT NULL,
        remind_at REAL,
        pinged BLOB NOT NULL,
        format INTEGER NOT NULL,
        encounter BLOB NOT NULL
    );
    CREATE INDEX reminders ON channels (remind_at) WHERE remind_at IS NOT NULL;
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        channel_id INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        depth INTEGER NOT NULL,
        actor INTEGER NOT NULL,
        secret INTEGER NOT NULL,
        gm_only INTEGER NOT NULL,
        account TEXT NOT NULL,
        format INTEGER NOT NULL,
        encounter BLOB NOT NULL
    );
    CREATE INDEX steps_by_channel ON steps (channel_id, depth);
    CREATE TABLE log (
        channel_id INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        depth INTEGER NOT NULL,
        place INTEGER NOT NULL,
        round INTEGER NOT NULL,
        text TEXT NOT NULL,
        turn_of INTEGER,
        PRIMARY KEY (channel_id, depth, place)
    ) WITHOUT ROWID;
    CREATE TABLE boards (
        channel_id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        message_id INTEGER,
        fight INTEGER NOT NULL,
        drawn INTEGER NOT NULL,
        ping_id INTEGER,
        newest_id INTEGER NOT NULL
    );
    CREATE TABLE set_aside (
        channel_id INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        format INTEGER NOT NULL,
        encounter BLOB NOT NULL
    );
    CREATE TABLE shards (shard_id INTEGER PRIMARY KEY, shard_count INTEGER NOT NULL);
    """,
    """
    -- From here on, remind_at is when the first of these runs out.
    ALTER TABLE channels ADD COLUMN timers BLOB NOT NULL DEFAULT '{}';
    UPDATE channels
    SET timers = json_object('remind_at', remind_at, 'reminders', remind_at IS NULL);
    CREATE INDEX threads ON channels (parent_id) WHERE parent_id IS NOT NULL;
    CREATE TABLE waiting (
        id INTEGER PRIMARY KEY,
        channel_id INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        parent_id INTEGER,
        user_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        until REAL NOT NULL,
        action BLOB NOT NULL
    );
    CREATE INDEX waiting_by_person ON waiting (channel_id, user_id);
    CREATE TABLE prepared (
        guild_id INTEGER NOT NULL,
        user_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (guild_id, user_id, key)
    );
    CREATE TABLE memberships (
        guild_id INTEGER PRIMARY KEY,
        bot_id INTEGER NOT NULL,
        missing_since REAL
    );
    """,
    """
    CREATE TABLE parties (
        party_id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        format INTEGER NOT NULL,
        party BLOB NOT NULL
    );
    CREATE INDEX parties_by_server ON parties (guild_id);
    CREATE TABLE party_channels (
        channel_id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        party_id INTEGER NOT NULL,
        sheet_id INTEGER,
        drawn INTEGER NOT NULL
    );
    CREATE INDEX channels_by_party ON party_channels (party_id);
    -- This passes over a fight that cannot be read, whose party is NULL.
    INSERT OR IGNORE INTO parties SELECT channel_id, guild_id, 1, current_format(),
        party_of(channel_id, format, encounter) FROM channels;
    INSERT INTO party_channels SELECT party_id, guild_id, party_id, NULL, 0 FROM parties;
    ALTER TABLE boards ADD COLUMN deletions INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE log ADD COLUMN kind TEXT NOT NULL DEFAULT 'earlier';
    ALTER TABLE log ADD COLUMN person INTEGER;
    ALTER TABLE log ADD COLUMN unnamed TEXT NOT NULL DEFAULT '';
    ALTER TABLE steps ADD COLUMN kind TEXT NOT NULL DEFAULT 'earlier';
    ALTER TABLE steps ADD COLUMN person INTEGER;
    ALTER TABLE steps ADD COLUMN unnamed TEXT NOT NULL DEFAULT '';
    ALTER TABLE prepared ADD COLUMN picks TEXT;
    CREATE TABLE texts (
        channel_id INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (channel_id, key)
    );
    """,
    """
    CREATE INDEX rolls ON log (channel_id, kind, depth, place)
    WHERE kind IN ('roll', 'secret-roll');

    ALTER TABLE waiting ADD COLUMN is_question INTEGER NOT NULL DEFAULT 1;
    CREATE INDEX waiting_by_member ON waiting (guild_id, user_id);

    -- OR IGNORE passes over a fight that cannot be read, for which `linked` gives NULL.
    CREATE TEMP VIEW played AS SELECT channel_id AS played_in, party
    FROM party_channels JOIN parties USING (party_id);
    UPDATE OR IGNORE channels SET format = current_format(), encounter =
        linked(format, encounter, (SELECT party FROM played WHERE played_in = channel_id));
    -- A snapshot is upgraded as it is read, unless it may know a character by an earlier name.
    UPDATE OR IGNORE steps SET format = current_format(), encounter =
        linked(format, encounter, (SELECT party FROM played WHERE played_in = channel_id))
    WHERE channel_id IN (SELECT played_in FROM played WHERE instr(party, 'once_called'));
    DROP VIEW played;

    -- The stat blocks and notes of a confirmed encounter, as JSON. NULL: it is not yet confirmed.
    ALTER TABLE prepared RENAME COLUMN picks TO attached;
    UPDATE prepared SET attached = NULL;
    CREATE TABLE bestiary (
        id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        user_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        size INTEGER NOT NULL,
        block TEXT NOT NULL,
        UNIQUE (guild_id, user_id, game, key)
    );
    """,
]
CHANNEL_TABLES = (
    "steps",
    "log",
    "boards",
    "set_aside",
    "waiting",
    "texts",
    "party_channels",
    "channels",
)
SERVER_TABLES = ("prepared", "bestiary", "parties", "memberships")


def tables_in(db: sqlite3.Connection) -> set[str]:
    """The bot's tables that this file has. One that is not yet upgraded lacks the newer ones."""
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    return names.intersection(CHANNEL_TABLES + SERVER_TABLES)


def inspect(db: sqlite3.Connection, path: Path) -> int:
    """The file's version. Reads only, and refuses a file that this release must not touch."""
    [version] = db.execute("PRAGMA user_version").fetchone()
    [application] = db.execute("PRAGMA application_id").fetchone()
    if version > len(MIGRATIONS):
        raise StoreError("The database is from a newer Roundkeeper. Upgrade, or restore a backup.")
    if application != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError("The database belongs to another program. Choose another DATABASE_PATH.")
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StoreError("The database is damaged. Restore it from a backup.")
    file.require_whole(db, path)
    return int(version)


def prepare(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA cache_size = -256")  # The check reads every page, and the memory would stay.
    version = inspect(db, path)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    if 0 < version < len(MIGRATIONS):
        backup = path.with_name(f"{path.name}.v{version}.bak")
        with closing(sqlite3.connect(backup)) as copy:
            db.backup(copy)
        log.info("Upgrading the database. A copy of the old one is at %s", backup)
    db.create_function("party_of", 3, party_of)
    db.create_function("linked", 3, linked)
    db.create_function("current_format", 0, current_format)
    # One script is one transaction. With nothing to migrate, it proves the file can be written.
    try:
        db.executescript(
            f"""
            BEGIN IMMEDIATE;
            {";".join(MIGRATIONS[version:])};
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {len(MIGRATIONS)};
            COMMIT;
            """
        )
    finally:
        db.rollback()
