"""Every released database must still open, show, play on and undo. The fixtures never change."""

import json
import shutil
from collections import Counter
from contextlib import suppress

import pytest

from bot.engine.contract.questions import Form, Question
from bot.engine.features.hit_points import ARMOUR_CLASS
from bot.engine.features.stats import SetStats
from bot.engine.features.stats.grammar import read_stats
from bot.engine.model import actions
from bot.engine.views.export import export_of
from bot.store.records import Place
from bot.ui.delivery.drawing import draw
from bot.ui.render.controls import Control
from tests.kit.components import text_of
from tests.kit.systems import EVERYONE_ACTS
from tests.kit.table import ARIA, CASS, GM
from tests.store.freeze import ARIAS_STATS, CAMPAIGN, RELEASED
from tests.store.test_store import serving, sql

FROZEN = {
    f"{file.stem}-{system}": (file.with_suffix(".sqlite"), fight)
    for file in sorted(RELEASED.glob("*.json"))
    for system, fight in json.loads(file.read_text()).items()
}
MOST_BUTTONS = max(len(frozen["buttons"]) for _, frozen in FROZEN.values())


def holds(now, then):
    """A later export may add keys, but not change those it had."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


class Thawed:
    def __init__(self, service, frozen):
        self.service, self.frozen = service, frozen
        self.place = Place(frozen["channel"], 1)

    async def do(self, action, by=GM):
        await self.service.play(self.place, by, action)

    async def press(self, label, by=GM):
        [posted] = [v for k, v in self.frozen["buttons"].items() if k.startswith(label)]
        await self.do(Control.parse(posted).action, by)

    async def export(self):
        return export_of(*await self.service.history(self.place.channel_id))

    async def board(self):
        return text_of(draw(await self.service.state(self.place.channel_id)).to_components())

    async def combatant(self, name):
        encounter = (await self.service.state(self.place.channel_id)).encounter
        return next(c for c in encounter.fight.roster if c.name == name)


@pytest.fixture(params=sorted(RELEASED.glob("*.sqlite")), ids=lambda path: path.stem)
async def in_every_fight(request, tmp_path):
    """One copy serves all of a format's fights, as opening it takes longer than any check."""

    async def run(check):
        for name, (database, frozen) in FROZEN.items():
            try:
                if database == request.param:
                    await check(Thawed(service, frozen))
            except Exception as error:
                error.add_note(f"In {name}")
                raise

    async with serving(shutil.copy(request.param, tmp_path / "copy.db")) as service:
        yield run


async def test_it_opens_as_it_was_and_its_done_button_plays_it_to_the_end(in_every_fight):
    async def check(fight):
        before = fight.frozen["export"]
        assert holds(await fight.export(), before)
        assert f"{before['acting']}'s turn" in await fight.board()
        assert "Blessed (2 rounds)" in await fight.board()

        await fight.press("Done")
        while (await fight.export())["round"] == 1:
            await fight.do(actions.Next())
        played = [turn["name"] for turn in (await fight.export())["turns"][len(before["turns"]) :]]
        assert played[0] == before["acting"]
        owed = {c["name"]: c["turns_left"] for c in before["combatants"] if not c["hidden"]}
        if before.get("round_part"):  # Only the next part of a turn is known to be owed.
            assert Counter(played) >= +Counter(owed)
        elif before["system"] in EVERYONE_ACTS:
            assert Counter(played) == +Counter(owed)
        await fight.do(actions.End())
        assert "Frozen is over" in await fight.board()

    await in_every_fight(check)


async def test_undo_reaches_the_steps_taken_before_the_upgrade(in_every_fight):
    async def check(fight):
        await fight.press("Undo")
        first, *earlier = fight.frozen["exports_after_undo"]
        assert holds(await fight.export(), first)
        for export in earlier:
            await fight.do(actions.Undo())
            assert holds(await fight.export(), export)

    await in_every_fight(check)


@pytest.mark.parametrize("place", range(MOST_BUTTONS))
async def test_each_posted_button_is_still_live(in_every_fight, place):
    async def check(fight):
        labels = [label for label in fight.frozen["buttons"] if label not in ("GM", "More")]
        if place < len(labels):
            before = await fight.board()
            with suppress(Question):  # Any other refusal fails the test.
                await fight.press(labels[place])
                assert await fight.board() != before

    await in_every_fight(check)


async def test_a_reminder_that_was_set_is_still_due(tmp_path):
    database, frozen = FROZEN["format-1-classic"]
    copy = shutil.copy(database, tmp_path / "copy.db")
    sql(copy, f"UPDATE channels SET remind_at = 7200.5 WHERE channel_id = {frozen['channel']}")
    async with serving(copy) as service:
        assert (await service.state(frozen["channel"])).timers.next_due == 7200.5


async def test_the_hidden_and_the_remembered_keep_what_was_set(in_every_fight):
    async def check(fight):
        answers = {"rating-1": "2g", "modifier": "0"}  # In case a pool or a modifier is asked for.
        await fight.do(actions.Join(answers=answers), by=CASS)
        await fight.do(actions.Edit(who="Spy", hidden=False))
        cass, spy = await fight.combatant("Cass"), await fight.combatant("Spy")
        assert (cass.modifier, cass.traits["willpower"], cass.traits["cards"]) == (1, 7, 3)
        assert (
            spy.traits.items()
            >= {"health": "mauled", "willpower": 2, "cards": 2, "fixed": 3}.items()
        )

    await in_every_fight(check)


async def test_a_prepared_encounter_is_still_there(tmp_path):
    database, _ = FROZEN["format-2-classic"]
    async with serving(shutil.copy(database, tmp_path / "copy.db")) as service:
        assert (await service.store.prepared.get(1, GM.id, "crypt")).text == "2d4 Ghoul hp 22"


@pytest.mark.parametrize("name", ["format-1-classic", "format-2-classic"])
async def test_a_gms_name_is_erased_from_the_lines_that_an_earlier_release_stored(name, tmp_path):
    database, frozen = FROZEN[name]
    copy, line = shutil.copy(database, tmp_path / "copy.db"), "GM took over the fight."
    sql(copy, f"UPDATE channels SET guild_id = 2 WHERE channel_id != {frozen['channel']}")
    sql(copy, f"UPDATE log SET text = '{line}' WHERE turn_of IS NULL")
    sql(copy, f"UPDATE steps SET account = '{line}'")
    async with serving(copy) as service:
        assert [place async for place in service.erase_person(1, GM)]
        log = await service.store.log_lines(frozen["channel"], range(999), secrets=True)
    assert {event.text for event in log if not event.turn_of} == {"Someone took over the fight."}
    query = f"SELECT DISTINCT account FROM steps WHERE channel_id = {frozen['channel']}"
    assert sql(copy, query) == [("Someone took over the fight.",)]


@pytest.mark.parametrize(
    "database", sorted(RELEASED.glob("*.sqlite"))[2:], ids=lambda path: path.stem
)
async def test_a_party_opens_whole_undoes_and_plays_on(database, tmp_path):
    async with serving(shutil.copy(database, tmp_path / "copy.db")) as service:
        party = Thawed(service, {"channel": CAMPAIGN.channel_id})
        stored = await service.party_in(CAMPAIGN.channel_id)
        assert (stored.name, [*stored.gms]) == ("Wardens", [GM.id])
        await party.do(actions.Undo(), by=ARIA)
        await party.do(actions.Start(fight=2))
        export = await party.export()
        aria, mule = export["combatants"]
        assert (aria["hp"], aria["counters"]) == (9, {"Ki": {"value": 5, "max": 5}})
        assert (await party.combatant(mule["name"])).role == "retainer"
        assert export["rules"].items() >= {"language": "de", "order": "clockwise"}.items()


async def test_an_armour_class_that_was_stored_as_text_is_now_numbers(tmp_path):
    database, frozen = FROZEN["format-3-classic"]
    for text, numbers in {"AC 13": "13", "RK -2": "-2", "AC 6 [13]": "6 [13]"}.items():
        copy = shutil.copy(database, tmp_path / f"{len(text)}{text[0]}.db")
        change = f"CAST(replace(CAST(encounter AS TEXT), 'AC 13', '{text}') AS BLOB)"
        sql(copy, f"UPDATE channels SET encounter = {change}")
        async with serving(copy) as service:
            orcs = (await Thawed(service, frozen).combatant("Orc 1–3")).members
        assert {ARMOUR_CLASS.of(orc).numbers for orc in orcs} == {numbers}


@pytest.mark.parametrize(
    "database", sorted(RELEASED.glob("*.sqlite"))[3:], ids=lambda path: path.stem
)
async def test_stats_an_open_attack_and_the_bestiary_are_still_there(database, tmp_path):
    _, frozen = FROZEN[f"{database.stem}-classic"]
    async with serving(shutil.copy(database, tmp_path / "copy.db")) as service:
        fight = Thawed(service, frozen)
        assert "Boss's Flask is waiting for Orc 3." in await fight.board()
        with pytest.raises(Form) as form:
            await fight.do(SetStats(), by=ARIA)
        shown = read_stats(form.value.fields[-1].default)
        assert shown.items() >= read_stats(ARIAS_STATS).items()
    assert sql(tmp_path / "copy.db", "SELECT count(*) FROM bestiary") == [(1,)]
