"""Bestiaries as rows, and the large actions that wait to fill them."""

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.model.drafts import Monster
from bot.store import maintenance
from bot.store.bestiary import MAX_MONSTERS
from bot.store.errors import StoreError
from bot.store.records import Place
from bot.store.shards import Shards
from bot.store.waiting import MAX_LARGE
from tests.store.test_store import serving, sql

SERVER, ANN, BO = 1, 2, 3


def monsters(count, game="classic", block="HP 1"):
    return [Monster(game, f"Imp {number}", block) for number in range(count)]


async def test_a_person_keeps_so_many_and_so_much_and_a_refusal_saves_none(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        bestiary = service.store.bestiary
        await bestiary.save(SERVER, ANN, monsters(MAX_MONSTERS - 1))
        with pytest.raises(Refusal, match="2,000 monsters"):
            await bestiary.save(SERVER, ANN, monsters(2, "troika"))
        await bestiary.save(SERVER, ANN, [Monster("classic", "IMP 1", "HP 2"), *monsters(1, "b-x")])
        assert len(await bestiary.listed(SERVER, ANN)) == MAX_MONSTERS
        assert await bestiary.named(SERVER, ANN, ["IMP 1"]) == [Monster("classic", "IMP 1", "HP 2")]

        await bestiary.save(SERVER, BO, monsters(5, block="a" * 2**20))
        with pytest.raises(Refusal, match="5 MB"):
            await bestiary.save(SERVER, BO, monsters(1, "troika"))


async def test_it_is_checked_split_and_erased_with_its_server(tmp_path):
    path, odd = tmp_path / "fights.db", Shards(2, (1,))
    async with serving(path) as service:
        for server in (2 << 22, 3 << 22):
            await service.store.bestiary.save(server, ANN, monsters(1))
        assert maintenance.check(path, None).monsters == 2
        with pytest.raises(StoreError, match="1 remembered monster"):
            maintenance.check(path, odd)
        maintenance.backup(path, tmp_path / "odd.db", odd)
        await service.erase_server(3 << 22)
    assert sql(tmp_path / "odd.db", "SELECT guild_id FROM bestiary") == [(3 << 22,)]
    assert sql(path, "SELECT guild_id FROM bestiary") == [(2 << 22,)]


async def test_uploads_do_not_pile_up_or_push_out_other_questions(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        for number, size in enumerate([10, *[200_000] * 6]):
            place = Place(number, SERVER)
            await service.store.save_waiting(place, ANN, "key", b"a" * size, 1e12, True)
    assert sql(tmp_path / "fights.db", "SELECT count(*) FROM waiting") == [(1 + MAX_LARGE,)]
