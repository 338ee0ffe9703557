"""Parties in the file: where they come from, and that they go when they should."""

import asyncio
import shutil

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.model import actions
from bot.engine.play.party.ownership import MAX_NAMED_PARTIES
from bot.engine.views.export import export_of
from bot.store import maintenance
from bot.store.errors import StoreError
from bot.store.records import Place
from bot.store.shards import Shards
from tests.kit.table import ARIA, BORIN, GM
from tests.store.test_released import FROZEN
from tests.store.test_store import HERE, THERE, serving, sql


@pytest.fixture
async def service(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        await service.play(HERE, GM, actions.UseParty(name="Heroes"))
        await service.play(HERE, ARIA, actions.JoinParty(for_features={"hp": "90"}))
        yield service


async def parties(service):
    return len(await service.store.database.execute("SELECT 1 FROM parties"))


async def next_fight(service, place):
    await service.play(place, GM, actions.Start(fight=9))
    return export_of(*await service.history(place.channel_id))


@pytest.mark.parametrize("name", ["format-1-classic", "format-2-classic"])
async def test_each_channels_memory_becomes_a_party_of_its_own(name, tmp_path):
    database, frozen = FROZEN[name]
    copy = shutil.copy(database, tmp_path / "copy.db")
    async with serving(copy) as service:
        assert [(await parties(service),)] == sql(copy, "SELECT count(*) FROM channels")
        party = await service.party_in(frozen["channel"])
        assert party.gms == {}
        assert (await service.state(frozen["channel"])).encounter.fight.gms == {GM.id: "GM"}
        assert [(c.name, c.absent) for c in party.characters] == [
            ("Aria", False), ("Borin", False), ("Cass", True)
        ]  # fmt: skip
        export = await next_fight(service, Place(999, 1, parent_id=frozen["channel"]))
        assert (await service.party_in(frozen["channel"])).gms == {GM.id: "GM"}
    before = {c["name"]: c for c in frozen["export"]["combatants"]}
    assert (export["system"], export["rules"]["remind"]) == ("classic", "24")
    for now in export["combatants"]:
        then = before[now["name"]]
        assert (now["bonus"], now["health"], now["hp"]) == (
            then["bonus"],
            then["health"],
            then.get("hp"),
        )


async def test_undoing_a_step_from_before_the_upgrade_reaches_the_party(tmp_path):
    database, frozen = FROZEN["format-2-classic"]
    async with serving(shutil.copy(database, tmp_path / "copy.db")) as service:
        account = ""
        while "Borin" not in account or "hurt" not in account:
            played = await service.play(Place(frozen["channel"], 1), GM, actions.Undo())
            account = played.outcome.account
        assert "health" not in (await service.party_in(frozen["channel"])).characters[1].traits


async def test_two_channels_that_write_at_once_lose_nothing(service):
    await service.play(THERE, GM, actions.UseParty(name="Heroes"))
    hurt = ChangeHp(who="Aria", change="-1")
    await asyncio.gather(*(service.play(place, ARIA, hurt) for place in [HERE, THERE] * 10))
    assert (await next_fight(service, HERE))["combatants"][0]["hp"] == 70


async def test_a_step_that_is_not_saved_does_not_reach_the_party(service):
    await next_fight(service, HERE)
    await service.store.database.execute(
        "CREATE TEMP TRIGGER fail BEFORE INSERT ON main.channels"
        " BEGIN SELECT abs(-9223372036854775808); END"
    )
    with pytest.raises(Exception, match="overflow"):
        await service.play(HERE, GM, ChangeHp(who="Aria", change="-9"))
    assert (await service.party_in(HERE.channel_id)).characters[0].traits["damage"] == 0


async def test_a_deleted_channel_leaves_a_party_with_a_name_and_takes_one_without(service):
    await service.play(THERE, BORIN, actions.Start(fight=1))
    for place in (HERE, THERE):
        await service.erase_with_threads(place.channel_id)
    assert [party.name for party in await service.parties.run_by(1, GM.id)] == ["Heroes"]
    assert await parties(service) == 1
    await service.erase_server(1)
    assert await parties(service) == 0


async def test_a_party_that_nobody_can_reach_goes_with_its_last_gm(service):
    await service.erase_with_threads(HERE.channel_id)
    assert [place async for place in service.erase_person(1, GM)] == []
    assert await parties(service) == 0


async def test_the_limit_on_named_parties_never_refuses_a_fight(service):
    for number in range(1, MAX_NAMED_PARTIES):
        await service.play(HERE, GM, actions.UseParty(name=f"Party {number}"))
    with pytest.raises(Refusal, match="You run 25 named parties"):
        await service.play(THERE, GM, actions.UseParty(name="One more"))
    assert (await next_fight(service, THERE))["round"] == 1


async def test_check_and_split_cover_parties(service, tmp_path):
    path = service.store.database.path
    await service.erase_with_threads(HERE.channel_id)
    assert maintenance.check(path, None).parties == 1
    with pytest.raises(StoreError, match="1 party"):
        maintenance.check(path, Shards(2, (1,)))
    for shard, kept in enumerate([1, 0]):
        maintenance.backup(path, tmp_path / f"{shard}.db", Shards(2, (shard,)))
        assert sql(tmp_path / f"{shard}.db", "SELECT count(*) FROM parties") == [(kept,)]
    sql(path, "UPDATE parties SET party = x'00'")
    assert maintenance.check(path, None).unreadable_parties == 1


async def test_a_format_3_fight_knows_a_character_who_was_renamed_elsewhere(tmp_path):
    database, frozen = FROZEN["format-3-classic"]
    copy = shutil.copy(database, tmp_path / "copy.db")
    renamed = """replace(party, '"name":"Aria"', '"name":"Ari","once_called":["aria"]')"""
    sql(copy, f"UPDATE parties SET party = CAST({renamed} AS BLOB)")
    async with serving(copy) as service:
        place = Place(frozen["channel"], 1)
        await service.play(place, GM, actions.Undo())
        await service.play(place, GM, ChangeHp(who="Ari", change="-1"))
        ari, *others = (await service.party_in(place.channel_id)).characters
    assert (ari.name, ari.traits["damage"], len(others)) == ("Ari", 4, 2)
