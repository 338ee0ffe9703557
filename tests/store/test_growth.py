"""No member can make what is stored for a fight grow without end."""

import pytest

from bot.engine.features.rolls.action import RollDice
from bot.engine.model import actions
from bot.engine.model.events import LASTING
from bot.engine.model.fight import individuals_of
from bot.engine.play.outcome import UNDO_DEPTH
from bot.engine.systems import PRESETS
from bot.store import codec, log
from tests.kit.lists import accepted
from tests.kit.table import ARIA, GM, Table
from tests.store.test_store import HERE, begin, serving


async def test_the_log_keeps_the_newest_rolls_and_secret_ones_push_out_no_open_one(tmp_path):
    async with serving(tmp_path / "fights.db") as service:
        await begin(service)
        await service.store.database.execute("PRAGMA synchronous = OFF")
        await service.play(HERE, ARIA, RollDice(dice="d6 open"))
        for number in range(log.MAX_ROLLS + 2):
            await service.play(HERE, ARIA, RollDice(dice=f"d6 # try {number}", secret=True))
        lines = await service.store.log_lines(HERE.channel_id, range(9999), secrets=True)
    first, oldest, *rest = [line.text for line in lines if line.kind in LASTING]
    assert ("“open”" in first, "“try 2”" in oldest, len(rest)) == (True, True, log.MAX_ROLLS - 1)


def test_a_huge_roll_is_logged_by_its_results():
    [line] = Table().do(RollDice(dice="20#50d1")).events
    assert line.text == f"GM rolled {'; '.join(['50'] * 20)}."


@pytest.mark.parametrize("how", [{"group": True}, {"group": False}, {"hidden": True}])
@pytest.mark.parametrize("system", PRESETS)
def test_adding_and_removing_monsters_leaves_only_so_much_behind(system, how):
    table, sizes = Table(system).join(ARIA).add("Orc").begin(), []
    if system == "savage-worlds" and how == {"group": False}:
        pytest.skip("Its deck runs out first.")
    if table.acting is None:
        table.act("Orc")
    for _ in range(14):
        table.add("Mon x24 hp 7 (AC 12)", **how).remove("all Mon")
        sizes.append(len(codec.encode(table.encounter)))
    assert len(individuals_of(table.fight.departed)) <= 200
    assert sizes[-1] - sizes[-4] < 400


async def test_stat_blocks_that_no_undo_can_bring_back_are_dropped(tmp_path, monkeypatch):
    async with serving(tmp_path / "fights.db") as service:
        await begin(service)
        for number in range(UNDO_DEPTH):
            note = f"Spy (hidden, AC 12; {'word ' * 50}{number})"
            await service.play(HERE, GM, accepted(note))
            await service.play(HERE, GM, actions.Remove(who="Spy"))
        texts = await service.store.database.execute("SELECT key FROM texts")
    assert UNDO_DEPTH // 2 <= len(texts) <= UNDO_DEPTH // 2 + 1
