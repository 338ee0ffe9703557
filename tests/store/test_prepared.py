"""Prepared encounters as rows."""

import asyncio

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.model.drafts import PreparedList
from bot.store import maintenance
from bot.store.errors import StoreError
from bot.store.prepared import MAX_PREPARED, Prepared
from bot.store.shards import Shards
from tests.store.test_store import HERE, begin, serving, sql

SERVER, ANN, BO = HERE.guild_id, 2, 3


async def test_they_are_one_persons_in_one_server_and_outlive_a_restart(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        await service.store.prepared.save(SERVER, ANN, "The Crypt", PreparedList("Ghoul x3\nWight"))
        await service.store.prepared.save(SERVER, ANN, "ambush", PreparedList("Orc"))
    async with serving(tmp_path / "fights.db") as service:
        prepared = service.store.prepared
        for stranger in ((SERVER, BO), (SERVER + 1, ANN)):
            assert await prepared.names(*stranger) == []
            assert await prepared.get(*stranger, "ambush") is None
            assert not await prepared.delete(*stranger, "ambush")
        assert await prepared.names(SERVER, ANN) == ["ambush", "The Crypt"]
        found = await prepared.get(SERVER, ANN, "the  CRYPT")
        assert found == Prepared("The Crypt", PreparedList("Ghoul x3\nWight"))
        assert await prepared.delete(SERVER, ANN, "Ambush")
        assert await prepared.names(SERVER, ANN) == ["The Crypt"]


async def test_at_the_limit_one_can_be_replaced_but_not_added(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        prepared = service.store.prepared
        saves = [
            prepared.save(SERVER, ANN, f"Room {n}", PreparedList("Orc"))
            for n in range(MAX_PREPARED + 1)
        ]
        [refusal] = filter(None, await asyncio.gather(*saves, return_exceptions=True))
        assert isinstance(refusal, Refusal)
        assert "Delete one first" in str(refusal)
        await prepared.save(SERVER, ANN, "ROOM 1", PreparedList("Ogre"))
        await prepared.save(SERVER, BO, "Room 1", PreparedList("Rat"))
        assert await prepared.get(SERVER, ANN, "room 1") == Prepared("ROOM 1", PreparedList("Ogre"))
        assert len(await prepared.names(SERVER, ANN)) == MAX_PREPARED


async def test_they_go_with_their_server_and_not_with_a_channel(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        prepared = service.store.prepared
        await begin(service)
        await prepared.save(SERVER, ANN, "Lair", PreparedList("Jabberwock"))
        await prepared.save(SERVER + 1, ANN, "Lair", PreparedList("Orc"))
        await service.erase_with_threads(HERE.channel_id)
        assert await prepared.names(SERVER, ANN) == ["Lair"]
        await service.erase_server(SERVER)
        assert await prepared.names(SERVER + 1, ANN) == ["Lair"]
        assert not any(b"Jabberwock" in file.read_bytes() for file in tmp_path.iterdir())


async def test_they_go_to_their_servers_shard_and_another_shard_refuses_them(tmp_path):
    whole, odd = tmp_path / "whole.db", Shards(2, (1,))
    async with serving(whole) as service:
        for server in (2 << 22, 3 << 22):
            await service.store.prepared.save(server, ANN, "Lair", PreparedList("Orc"))
    with pytest.raises(StoreError, match="other shards"):
        maintenance.check(whole, odd)
    maintenance.backup(whole, tmp_path / "odd.db", odd)
    assert sql(tmp_path / "odd.db", "SELECT guild_id FROM prepared") == [(3 << 22,)]
