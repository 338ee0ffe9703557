"""The database and the service over it: bounds, faults and migrations."""

import asyncio
import random
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.cache import IDLE_SECONDS
from bot.engine.base.refusal import Refusal
from bot.engine.features.notes import SetNote
from bot.engine.model import actions
from bot.engine.play.outcome import UNDO_DEPTH
from bot.service import Service
from bot.store import codec, database, schema
from bot.store.errors import StoreError, UnreadableFight
from bot.store.records import Place
from bot.store.shards import Shards
from bot.store.store import Store
from tests.kit.table import ARIA, GM

HERE, THERE = Place(10, 1), Place(11, 1)


@asynccontextmanager
async def serving(path, shards=None, clock=lambda: 0.0):
    store = Store(path, shards)
    await store.open()
    try:
        yield Service(store, random.Random(0), clock)
    finally:
        await store.close()


async def begin(service, place=HERE):
    start = actions.Start(fight=1, system="classic")
    for action in (start, actions.Add(names="Orc x3"), actions.Next()):
        await service.play(place, GM, action)


async def turns_played(service, place=HERE):
    """By the log, which the fight must agree with."""
    encounter, log = await service.history(place.channel_id)
    turns = [event.round for event in log if event.turn_of]
    assert turns.count(encounter.fight.round) == len(encounter.fight.played)
    return len(turns)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.fixture
async def path(tmp_path):
    """A database with a fight in each of two channels."""
    path = tmp_path / "data" / "fights.db"
    async with serving(path) as service:
        await begin(service, HERE)
        await begin(service, THERE)
    return path


async def test_commits_are_durable(path):
    async with serving(path) as service:
        assert await service.store.database.execute("PRAGMA synchronous") == [(2,)]
        assert await service.store.database.execute("PRAGMA journal_mode") == [("wal",)]


async def test_snapshots_are_bounded_and_the_log_is_whole(path):
    async with serving(path) as service:
        for _ in range(UNDO_DEPTH + 20):
            await service.play(HERE, GM, actions.Next())
            await service.play(HERE, GM, actions.Add(names="Spy", hidden=True))
        assert sql(path, "SELECT count(*) FROM steps WHERE channel_id = 10") == [(2 * UNDO_DEPTH,)]
        assert len(await service.store.finished_turns(10)) == UNDO_DEPTH + 20
        for _ in range(2 * UNDO_DEPTH):
            await service.play(HERE, GM, actions.Undo())
        with pytest.raises(Refusal, match="all undone"):
            await service.play(HERE, GM, actions.Undo())
        assert await turns_played(service) == 20

        await service.play(HERE, GM, actions.End())
        await service.play(HERE, GM, actions.Start(fight=1))
        assert sql(
            path, "SELECT DISTINCT channel_id FROM steps UNION SELECT channel_id FROM log"
        ) == [(11,)]


async def test_secret_steps_keep_their_order_through_a_players_undo(path):
    async with serving(path) as service:
        await service.play(HERE, GM, actions.Add(names="Ilse", player=ARIA.id))
        await service.play(HERE, ARIA, SetNote(who="Ilse", text="Prone"))
        await service.play(HERE, GM, actions.Add(names="Spy", hidden=True))
        await service.play(HERE, ARIA, actions.Undo())
        await service.play(HERE, GM, SetNote(who="Ilse", text="Dazed"))
        undone = [(await service.play(HERE, GM, actions.Undo())).outcome.account for _ in range(3)]
    assert all(
        word in text for word, text in zip(["Dazed", "Spy", "an arrival"], undone, strict=True)
    )


async def test_many_channels_commit_at_once_and_then_leave_memory(path):
    places = [Place(number, 1) for number in range(100, 150)]
    now = 0.0
    async with serving(path, clock=lambda: now) as service:
        await asyncio.gather(*(begin(service, place) for place in places))
        await asyncio.gather(*(service.play(place, GM, actions.Next()) for place in places * 2))
        assert service.release_idle() == 2 * 50, "Each has a fight and a party."
        now = IDLE_SECONDS + 1
        assert service.release_idle() == 0
        assert {await turns_played(service, place) for place in places} == {2}


async def test_a_locked_database_refuses_the_step_and_then_takes_it(path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    async with serving(path) as service:
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StoreError, match="locked"):
                await service.play(HERE, GM, actions.Next())
        await service.play(HERE, GM, actions.Next())
        assert await turns_played(service) == 1


async def test_a_full_disk_leaves_no_half_step(path):
    async with serving(path) as service:
        await service.store.database.execute(
            "PRAGMA max_page_count = 1"
        )  # It stops at the present size.
        with pytest.raises(StoreError, match="full disk"):
            await service.play(HERE, GM, actions.Add(names="Long-named hobgoblin raider x90"))
        encounter, _ = await service.history(10)
        log = await service.store.log_lines(10, range(999), secrets=True)
    assert len(encounter.fight.roster) == 3
    assert "goblin" not in str(log)


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Roundkeeper"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: overwrite(path, 0, b"Dear diary"), "not a database"),
        (lambda path: overwrite(path, 4096, b"\xff" * 8192), "damaged"),
        # File modes do not bind root. This header byte makes SQLite treat the file as read-only.
        (lambda path: overwrite(path, 18, b"\x03"), "read-only"),
    ],
    ids=["newer", "foreign", "garbage", "corrupt", "read-only"],
)
async def test_a_file_that_cannot_be_used_is_refused_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        await Store(path).open()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil", ["encounter = '{\"fight\": 3'", "format = 99", "pinged = 'x'", "timers = 'x'"]
)
async def test_an_unreadable_fight_stops_no_other_and_is_set_aside_by_start(path, spoil):
    sql(path, f"UPDATE channels SET {spoil} WHERE channel_id = 10")
    stored = sql(path, "SELECT format, encounter FROM channels WHERE channel_id = 10")
    async with serving(path) as service:
        with pytest.raises(UnreadableFight):
            await service.play(HERE, GM, actions.Next())
        await service.play(THERE, GM, actions.Next())
        await begin(service, HERE)
    assert sql(path, "SELECT format, encounter FROM set_aside") == stored


async def test_a_migration_backs_up_first(path, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE more (x)"])
    async with serving(path) as service:
        assert await turns_played(service) == 0
    [backup] = path.parent.glob("*.bak")
    assert sql(backup, "PRAGMA user_version")[0][0] + 1 == sql(path, "PRAGMA user_version")[0][0]
    assert sql(backup, "SELECT * FROM channels") == sql(path, "SELECT * FROM channels")


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    version = len(schema.MIGRATIONS)
    scripts = [*schema.MIGRATIONS, "DELETE FROM channels", "DROP TABLE no_such_table"]
    monkeypatch.setattr(schema, "MIGRATIONS", scripts)
    with pytest.raises(sqlite3.OperationalError):
        await Store(path).open()
    assert sql(path, "PRAGMA user_version") == [(version,)]
    assert sql(path, "SELECT count(*) FROM channels") == [(2,)]


async def test_an_upgrader_reaches_the_fight_and_its_snapshots(path, monkeypatch):
    def name_it(stored):
        return stored | {"fight": stored["fight"] | {"name": "Upgraded"}}

    monkeypatch.setattr(codec, "UPGRADERS", [*codec.UPGRADERS, name_it])
    async with serving(path) as service:
        assert (await service.state(10)).encounter.fight.name == "Upgraded"
        assert (
            await service.play(HERE, GM, actions.Undo())
        ).outcome.encounter.fight.name == "Upgraded"


async def test_even_an_empty_file_is_refused_to_another_shard(tmp_path):
    async with serving(tmp_path / "zero.db", Shards(2, (0,))):
        pass
    with pytest.raises(StoreError, match="belongs to shard"):
        await Store(tmp_path / "zero.db", Shards(2, (1,))).open()


async def test_erasing_takes_a_fight_that_was_set_aside_too(path):
    sql(path, "UPDATE channels SET format = 99 WHERE channel_id = 10")
    async with serving(path) as service:
        await begin(service, HERE)
        await service.erase(HERE.channel_id)
    for (table,) in sql(path, "SELECT name FROM sqlite_master WHERE sql LIKE '%TABLE%channel_id%'"):
        assert sql(path, f"SELECT * FROM {table} WHERE channel_id = 10") == [], table


async def test_a_step_whose_commit_failed_is_not_served_from_memory(path):
    sql(path, "CREATE TRIGGER no BEFORE INSERT ON log BEGIN SELECT raise(ABORT, 'no'); END")
    async with serving(path) as service:
        with pytest.raises(sqlite3.IntegrityError):
            await service.play(HERE, GM, actions.Next())
        assert await turns_played(service) == 0


async def test_a_die_shown_before_a_restart_is_still_only_the_gms_to_undo(path):
    async with serving(path) as service:
        await service.play(HERE, ARIA, actions.Roll())
    async with serving(path) as service:
        with pytest.raises(Refusal, match="only the GM"):
            await service.play(HERE, ARIA, actions.Undo())


async def test_a_commit_that_landed_though_it_failed_is_read_back_from_the_file(path, monkeypatch):
    async with serving(path) as service:
        save = service.store.save_step

        async def lands_and_fails(*arguments):
            await save(*arguments)
            raise StoreError("The disk did not confirm it.")

        monkeypatch.setattr(service.store, "save_step", lands_and_fails)
        with pytest.raises(StoreError):
            await service.play(HERE, GM, actions.Next())
        assert await turns_played(service) == 1


async def test_a_channel_with_its_servers_id_takes_no_other_channel_with_it(path):
    async with serving(path) as service:
        await begin(service, Place(HERE.guild_id, HERE.guild_id))
        await service.erase_with_threads(HERE.guild_id)
    assert sql(path, "SELECT channel_id FROM channels ORDER BY 1") == [(10,), (11,)]
