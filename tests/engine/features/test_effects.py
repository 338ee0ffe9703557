"""Half damage, the health track, points below zero, concentration and morale."""

import pytest

from bot.engine.contract.questions import Form
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.features.notes import SetNote
from bot.engine.features.notes.after_the_fight import KeepNotes
from bot.engine.model.actions import End
from bot.engine.model.fight import Status
from bot.languages import in_language
from tests.kit.table import ARIA, BORIN, CASS, GM, PARTY, Table


def lair(**rules):
    table = Table("classic", **rules).join(*PARTY, hp="40").add("Dragon hp 200")
    return table.ranked(Aria=20, Borin=18, Cass=16, Dara=14, Dragon=10)


def points(table):
    return [one["hp"] for one in table.export["combatants"]]


def bless(table):
    table.note("Aria, Borin", "Bless", by=CASS, concentration="Cass")
    return table


def test_half_is_one_roll_and_one_step():
    table = lair()
    table.dice.load(6, 6, 3)
    table.do(ChangeHp(who="Players", change="-3d6", half="Borin, Dara"))
    assert points(table) == [25, 33, 25, 33, 200]
    assert "15 damage to Aria and Cass" in table.last
    assert "7 damage to Borin and Dara" in table.last
    table.undo()
    assert points(table) == [40, 40, 40, 40, 200]
    with table.refused("Add Dara to who"):
        table.do(ChangeHp(who="Aria", change="-8", half="Dara"))
    with table.refused("Only damage"):
        table.do(ChangeHp(who="Aria", change="+8", half="Aria"))


@pytest.mark.parametrize(
    ("typed", "lost"),
    [
        ("12 slashing + 7 fire", 19),
        ("12 Slashing, 7 fire damage", 19),
        ("-15/2", 7),
        ("-(3+4)*2", 14),
    ],
)
def test_amounts(typed, lost):
    table = lair()
    table.hp("Aria", typed)
    assert table.one("Aria")["damage"] == lost


@pytest.mark.parametrize(("goblins", "damage", "note"), [(20, 1, 1), (21, 2, 0), (46, 0, 0)])
def test_a_form_has_five_parts_at_most(goblins, damage, note):
    table = lair().add(f"Goblin x{goblins}")
    for action, menus in ((ChangeHp(), damage), (SetNote(), note)):
        with pytest.raises(Form) as form:
            table.do(action)
        fields = form.value.fields
        assert len(fields) <= 5
        assert sum(field.key.startswith("whom-") for field in fields) == menus
    table.do(ChangeHp(answers={"whom": "Aria, Borin", "half": "Borin", "amount": "9"}))
    assert points(table)[:2] == [31, 36]


def test_the_health_track():
    table = Table("declare").add("Ghoul, Golem hp 20")
    for change, reading in (
        ("-2 bashing", "// hurt -1"),
        ("-1", "X// injured -1"),
        ("-1 agg", "*X// wounded -2"),
        ("+1", "*X/ injured -1"),
        ("+1 aggravated", "X/ hurt -1"),
        ("-7", "XXXXXX/ incapacitated -5, with 2 left over"),
    ):
        table.hp("Ghoul", change)
        assert reading in table.last
    assert table.one("Ghoul")["status"] == "down"
    table.edit("Ghoul", health="bruised")
    table.hp("Ghoul", "-1 aggravated")
    table.edit("Ghoul", health="injured")
    assert r"Ghoul · \*XX injured -1" + "\n" in table.board
    table.hp("Golem", "-3")
    assert (table.one("Golem")["hp"], table.one("Golem")["health"]) == (17, "unhurt")


@pytest.mark.parametrize(
    "ending",
    [
        lambda table: table.hp("Cass", "-40"),
        lambda table: table.hp("Cass", "0"),
        lambda table: table.edit("Cass", status="down"),
        lambda table: table.note("Dragon", "Held", by=CASS, concentration="Cass"),
        lambda table: table.tap("let-go", by=CASS),
    ],
)
def test_concentration_ends_on_every_bearer(ending):
    table = bless(lair())
    table.note("Dara", "bless", by=CASS, concentration="Cass")
    assert table.board.lower().count("bless 🧠 cass") == 3
    ending(table)
    assert [table.one(name)["notes"] for name in ("Aria", "Borin", "Dara")] == [[], [], []]
    table.undo()
    assert table.one("Aria")["notes"] == ["Bless"]


def test_damage_puts_it_at_stake_without_holding_up_the_turn():
    table = bless(lair())
    table.do(ChangeHp(who="Cass, Aria", change="-58", half="Cass"))
    table.next(by=ARIA)
    assert "Cass is hurt while concentrating on Bless. DC 14." in table.board
    with table.refused("not concentrating"):
        table.tap("drop", by=BORIN)
    table.tap("drop", by=CASS)
    assert table.one("Borin")["notes"] == []
    assert "DC 14" not in table.board


def test_a_stake_lapses_with_the_casters_next_turn():
    table = bless(lair())
    table.hp("Cass", "-3")
    assert "DC 10" in table.next(2).board
    assert "Drop concentration" not in table.next().buttons
    assert table.one("Aria")["notes"] == ["Bless"]


def test_a_monsters_dc_is_as_secret_as_its_damage():
    boards = []
    for damage in (22, 30):
        table = lair()
        table.note("Aria", "Charmed", concentration="Dragon")
        assert f"DC {damage // 2}" in table.hp("Dragon", f"-{damage}").aside
        boards.append((table.components, table.log))
    assert boards[0] == boards[1]
    with table.refused("not your character"):
        table.note("Aria", "Hex", by=ARIA, concentration="Dragon")


def test_morale_is_told_to_the_gm_alone_and_once():
    table = Table("whole-sides", morale="on").join(ARIA).add("Orc x6 hp 1")
    told = [table.hp(f"Orc {number}", "-1", by=ARIA) for number in range(1, 5)]
    assert [outcome.for_gm for outcome in told] == [
        "Morale: Monsters have had their first death.",
        "",
        "Morale: Monsters have lost half or more, 3 of 6.",
        "",
    ]
    assert not any("orale" in outcome.account for outcome in told)
    assert not Table().add("Orc x3 hp 1").hp("Orc 1", "-1", by=GM).for_gm


def test_morale_is_told_at_a_table_that_keeps_no_hit_points():
    table = Table("whole-sides", morale="on").join(ARIA).add("Orc x6")
    fallen = table.edit("Orc 1", status=Status.DOWN)
    assert fallen.for_gm == "Morale: Monsters have had their first death."


def test_morale_forgets_a_death_that_was_taken_back():
    table = Table("whole-sides", morale="on").join(ARIA).add("Orc x6 hp 5")
    table.hp("Orc 1", "-9")
    table.hp("Orc 1", "=5")
    assert table.hp("Orc 2", "-9", by=ARIA).for_gm == "Morale: Monsters have had their first death."


def test_morale_is_not_told_again_as_reinforcements_come_and_fall():
    table = Table("whole-sides", morale="on").join(ARIA).add("Orc x2 hp 1")
    table.hp("Orc 1", "-1")
    table.add("Orc x2 hp 1")
    assert table.hp("Orc 3", "-1", by=ARIA).for_gm == ""


def test_morale_names_the_side_in_the_tables_language():
    table = Table("whole-sides", morale="on").join(ARIA).add("Orc x6 hp 1")
    with in_language("fr"):
        assert "Monstres" in table.hp("Orc 1", "-1", by=ARIA).for_gm


def test_a_kept_spell_stays_tied_to_its_caster_in_the_next_fight():
    table = bless(lair())
    table.do(End())
    table.do(KeepNotes())
    table.edit("Cass", name="Cy")
    assert table.sheet.count("Bless 🧠 Cy") == 2
    table.remove("Aria")
    following = table.elsewhere()
    assert "DC 10" in following.hp("Cy", "-1").account
    following.tap("drop", CASS)
    assert (following.one("Borin")["notes"], "Bless" in following.sheet) == ([], False)


@pytest.mark.parametrize("system", ["classic", "sides"])
def test_a_spell_is_cast_and_lost_between_fights(system):
    table = Table(system).join(*PARTY, hp="40")
    table.do(End())
    assert "concentrating on Bless" in bless(table).hp("Cass", "-1").account
    table.hp("Cass", "-39")
    assert "Bless" not in table.sheet
    table.undo()
    assert table.elsewhere().board.count("Bless 🧠 Cass") == 2


def test_the_gm_is_told_a_secret_dc_without_hearing_the_stake_twice():
    table = lair()
    table.note("Aria", "Held", concentration="Dragon")
    account = table.hp("Dragon", "-31").account
    assert (account.count("is hurt"), account.count("DC 15")) == (1, 1)


def test_the_form_speaks_of_wounds_where_there_is_a_health_track():
    with pytest.raises(Form) as asked:
        Table("declare").add("Ghoul").do(ChangeHp())
    assert "bashing" in str(asked.value.fields)


def test_every_blow_is_a_save_that_is_owed_until_the_caster_leaves():
    table = Table("classic").join(ARIA, hp="99").join(BORIN).ranked(Orc=9, Aria=5, Borin=3)
    table.note("Borin", "Bless", concentration="Aria")
    table.hp("Aria", "-30")
    table.hp("Aria", "-4")
    assert table.view.notices == ["🧠 Aria owes 2 saves to keep Bless. DC 15, 10."]
    table.remove("Aria")
    assert table.view.notices == []
