"""Actions that wait for the answer to a question."""

import asyncio

import pytest

from bot.engine.model import actions
from bot.store import waiting as stored
from bot.store.records import Place
from bot.ui.waiting import WAITING_SECONDS, WaitingActions
from tests.store.test_store import HERE, THERE, serving

ADD = actions.Add(names="Orc x3", hidden=True)


@pytest.fixture
async def service(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        yield service


@pytest.fixture
def waiting(service):
    return WaitingActions(service)


async def count(service):
    return len(await service.store.database.execute("SELECT * FROM waiting"))


async def test_only_that_person_in_that_channel_has_it_and_only_once(waiting):
    key = await waiting.keep(HERE, 1, ADD)
    for fetch in (waiting.peek, waiting.take):
        assert [await fetch(HERE, 2, key), await fetch(THERE, 1, key)] == [None, None]
    assert await waiting.peek(HERE, 1, key) == ADD
    assert await asyncio.gather(*(waiting.take(HERE, 1, key) for _ in range(2))) == [ADD, None]


async def test_it_expires_and_is_then_dropped(service, waiting):
    key = await waiting.keep(HERE, 1, ADD)
    service.clock = lambda: WAITING_SECONDS
    fresh = await waiting.keep(HERE, 1, ADD)
    assert await waiting.take(HERE, 1, key) is None
    await service.store.drop_expired(service.clock())
    assert await count(service) == 1
    assert await waiting.take(HERE, 1, fresh) == ADD


async def test_one_persons_questions_push_out_only_their_own(service, waiting):
    other = await waiting.keep(HERE, 2, ADD)
    oldest, *rest = [await waiting.keep(HERE, 1, ADD) for _ in range(stored.MAX_EACH + 1)]
    assert await waiting.peek(HERE, 1, oldest) is None
    assert [await waiting.peek(HERE, 1, key) for key in rest] == [ADD] * stored.MAX_EACH
    assert await waiting.peek(HERE, 2, other) == ADD


async def test_one_member_keeps_few_however_many_channels_they_use(service, waiting):
    other = await waiting.keep(HERE, 2, ADD)
    await asyncio.gather(*(waiting.keep(Place(n, HERE.guild_id), 1, ADD) for n in range(500)))
    assert await count(service) == stored.MAX_IN_A_SERVER + 1
    assert await waiting.peek(HERE, 2, other) == ADD


async def test_rolls_kept_for_again_close_no_question(waiting):
    preview = await waiting.keep(HERE, 1, ADD)
    await asyncio.gather(*(waiting.keep(HERE, 1, ADD, is_question=False) for _ in range(99)))
    assert await waiting.peek(HERE, 1, preview) == ADD


@pytest.mark.parametrize(
    ("erase", "gone"),
    [("erase_with_threads", 12), ("erase_with_threads", 10), ("erase_server", 1)],
    ids=["thread", "channel", "server"],
)
async def test_it_is_erased_with_its_channel_though_no_fight_was_opened(
    service, waiting, erase, gone
):
    await waiting.keep(Place(12, 1, parent_id=10), 1, ADD)
    await getattr(service, erase)(gone)
    assert await count(service) == 0
