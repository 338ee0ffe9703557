"""Writes that share a commit."""

import asyncio
import threading

import pytest

from bot.store.database import Database


class HeldWrite:
    """Work that stays on the database's thread until it is let go."""

    def __init__(self):
        self.started, self.go = threading.Event(), threading.Event()

    def __call__(self, _):
        self.started.set()
        self.go.wait(5)

    async def is_running(self):
        assert await asyncio.to_thread(self.started.wait, 5)


def insert(number):
    return lambda db: db.execute("INSERT INTO numbers VALUES (?)", (number,))


async def numbers(database):
    return [n for (n,) in await database.run(lambda db: list(db.execute("SELECT n FROM numbers")))]


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "numbers.db") as database:
        await database.write(lambda db: db.execute("CREATE TABLE numbers (n)"))
        yield database


async def queued_behind_a_write(database, *works):
    held = HeldWrite()
    first = asyncio.create_task(database.write(held))
    await held.is_running()
    writes = [asyncio.create_task(database.write(work)) for work in works]
    await asyncio.sleep(0)
    held.go.set()
    await first
    return writes


async def test_a_committed_write_does_not_wait_for_a_later_commit(database):
    second, third = HeldWrite(), HeldWrite()
    writes = await queued_behind_a_write(database, second, insert(1))
    await second.is_running()
    later = asyncio.create_task(database.write(third))
    await asyncio.sleep(0)
    second.go.set()
    await third.is_running()
    assert all(write.done() for write in writes)
    third.go.set()
    await later


async def test_everyone_in_a_failed_commit_is_told(database):
    writes = await queued_behind_a_write(database, insert(1), lambda _: 1 / 0, insert(2))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(result) for result in results] == [ZeroDivisionError] * 3
    assert await numbers(database) == []


async def test_one_who_stops_waiting_takes_nobody_with_them(database):
    leaver, stayer = await queued_behind_a_write(database, insert(1), insert(2))
    leaver.cancel()
    await stayer
    assert await numbers(database) == [1, 2]
