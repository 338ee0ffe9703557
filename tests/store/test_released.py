"""Every released database must still open, show, play on and undo. The fixtures never change."""

import json
import shutil

import pytest

from bot.engine import actions, recap
from bot.store.records import Place
from bot.ui.controls import Control
from bot.ui.desk import press_for
from bot.ui.writer import draw
from tests.kit.components import text_of
from tests.kit.table import GM
from tests.store.freeze import RELEASED
from tests.store.test_store import serving

FROZEN = [
    pytest.param(file.with_suffix(".sqlite"), fight, id=f"{file.stem}-{system}")
    for file in sorted(RELEASED.glob("*.json"))
    for system, fight in json.loads(file.read_text()).items()
]


def holds(now, then):
    """A later export may add keys, but not change those it had."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize(("database", "fight"), FROZEN)
async def test_a_frozen_fight_opens_shows_plays_on_and_undoes(database, fight, tmp_path):
    place = Place(fight["channel"], 1)
    async with serving(shutil.copy(database, tmp_path / "copy.db")) as service:

        async def export():
            return recap.export(*await service.history(place.channel_id))

        assert holds(await export(), fight["export"])
        acting = fight["export"]["acting"]
        assert f"{acting}'s turn" in text_of(
            draw(await service.table(place.channel_id)).to_components()
        )

        await service.play(place, GM, press_for(Control.parse(fight["done"])))
        assert (await export())["turns"][-1]["name"] == acting
        for _ in range(2):
            await service.play(place, GM, actions.Undo())
        assert holds(await export(), fight["export_after_undo"])

        while (await export())["round"] == 1:
            await service.play(place, GM, actions.Next())
        assert [turn["name"] for turn in (await export())["turns"]].count("Boss") == 2
