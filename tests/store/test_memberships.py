"""Telling which servers removed the bot while it was offline."""

import pytest

from bot.engine.model.drafts import PreparedList
from bot.store.memberships import GRACE_SECONDS as GRACE
from bot.store.records import Place
from tests.store.test_store import begin, serving

BOT, OTHER_BOT = 900, 901


@pytest.fixture
async def service(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        yield service


async def fights_in(service, *servers):
    for server in servers:
        await begin(service, Place(10 * server, server))


async def departed(service, servers, now, bot=BOT):
    await service.store.log_in_as(bot)
    return await service.store.departed(servers, now)


async def test_the_grace_runs_from_when_the_server_is_first_missed(service):
    await service.store.log_in_as(BOT)
    await fights_in(service, 1)
    assert await departed(service, [], 5 * GRACE) == []
    assert await departed(service, [], 6 * GRACE - 1) == []
    assert await departed(service, [], 6 * GRACE) == [1]


async def test_coming_back_starts_the_grace_again(service):
    await fights_in(service, 1)
    for now, servers in enumerate([[1], [], [1], []]):
        assert await departed(service, servers, now * GRACE) == []
    assert await departed(service, [], 4 * GRACE) == [1]


async def test_another_bots_token_erases_nothing_and_starts_no_grace(service):
    await service.store.log_in_as(BOT)
    await fights_in(service, 1, 2, 3)
    for now in (0, 2 * GRACE):
        assert await departed(service, [1, 2], now, OTHER_BOT) == []
    assert await departed(service, [1, 2], 3 * GRACE) == []


@pytest.mark.parametrize(("servers", "gone"), [([], []), ([1, 2], []), ([1, 2, 3], [4])])
async def test_fights_of_an_unknown_bot_go_to_one_that_is_in_most_of_their_servers(
    service, servers, gone
):
    await fights_in(service, 1, 2, 3, 4)
    assert await departed(service, servers, 0) == []
    assert await departed(service, servers, GRACE) == gone


async def test_a_server_that_plays_without_the_bot_as_a_member_is_kept(service):
    await service.store.log_in_as(BOT)
    await fights_in(service, 1)
    await departed(service, [], 0)
    service.clock = lambda: GRACE
    await begin(service, Place(11, 1))
    assert await departed(service, [], GRACE + 1) == []


async def test_a_server_with_only_a_prepared_encounter_is_missed_too(service):
    await service.store.log_in_as(BOT)
    await service.store.prepared.save(1, 2, "Lair", PreparedList("Orc"))
    assert [await departed(service, [], now) for now in (0, GRACE)] == [[], [1]]


async def test_a_server_is_not_noted_once_nothing_else_is_stored_for_it(service):
    await service.store.log_in_as(BOT)
    await fights_in(service, 1)
    await service.erase(10)
    await departed(service, [1], 0)
    assert await service.store.database.execute("SELECT * FROM memberships") == []
