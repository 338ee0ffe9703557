"""A stat block's text lasts as long as its fight, and goes wherever the fight goes."""

from bot.engine.model import actions
from bot.engine.model.drafts import PreparedList
from bot.store import maintenance
from bot.store.records import Place
from tests.kit.lists import accepted
from tests.kit.table import GM
from tests.store.test_store import serving, sql

PLACE = Place(5, 1)
BLOCK = "Newt\nAC 9\nHP 2\nSlips away."


def start(fight, block=None):
    return actions.Start(fight=fight, prepared=block and PreparedList("Newt", (block,)))


async def test_it_is_backed_up_and_goes_with_its_fight_or_its_channel(tmp_path):
    path, kept = tmp_path / "fights.db", [(BLOCK,)]
    async with serving(path) as service:
        await service.play(PLACE, GM, start(1, BLOCK))
        maintenance.backup(path, tmp_path / "copy.db")
        assert sql(tmp_path / "copy.db", "SELECT text FROM texts") == kept

        for action in (actions.End(), start(2, BLOCK)):
            await service.play(PLACE, GM, action)
        assert sql(path, "SELECT text FROM texts") == kept
        for action in (actions.End(), start(3)):
            await service.play(PLACE, GM, action)
        assert sql(path, "SELECT text FROM texts") == []

        await service.play(PLACE, GM, accepted(BLOCK))
        assert sql(path, "SELECT text FROM texts") == kept
        await service.erase(PLACE.channel_id)
    assert b"Slips away" not in path.read_bytes()
