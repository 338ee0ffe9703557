import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.base.refusal import Refusal
from bot.engine.contract.questions import Choice, Form
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.features.notes import SetNote
from bot.engine.model import actions
from bot.engine.views.summary import summarise
from bot.ui.render.panel import draw_panel
from tests.kit.components import assert_within_limits, text_of
from tests.kit.table import ARIA, BORIN, GM, Table


def fight(monsters="Orc hp 20, Imp", **rules):
    return Table("classic", **rules).join(ARIA, hp="30").join(BORIN).add(monsters)


def points(table, name):
    return tuple(table.one(name)[key] for key in ("hp", "max_hp", "temp_hp"))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (["-7"], (13, 20, None)),
        (["− 7 HP"], (13, 20, None)),
        (["7 fire damage"], (13, 20, None)),
        (["-7", "+5"], (18, 20, None)),
        (["-7", "+50"], (20, 20, None)),
        (["-99"], (0, 20, None)),
        (["=12"], (12, 20, None)),
        (["=25"], (25, 25, None)),
        (["12 / 30"], (12, 30, None)),
        (["-7", "Full"], (20, 20, None)),
        (["temp 5", "-3"], (20, 20, 2)),
        (["5 thp", "-8"], (17, 20, None)),
        (["temp hp 5", "temp 2"], (20, 20, 2)),
        (["none"], (None, None, None)),
    ],
)
def test_changes(changes, expected):
    table = fight()
    for change in changes:
        table.hp("Orc", change)
    assert points(table, "Orc") == expected


def test_the_first_number_is_the_maximum_and_without_one_damage_is_counted():
    table = fight(hp_shown="exact")
    table.hp("Imp", "-4")
    table.hp("Imp", "-5")
    assert "Imp · 9 damage" in table.board
    assert points(table, "Imp") == (None, None, None)
    table.hp("Imp", "=12")
    assert points(table, "Imp") == (12, 12, None)


def test_dice_in_a_list_are_rolled_for_each_and_a_fireballs_once_for_all():
    table = Table("sides")
    table.dice.load(8, 8, 5, 5, 1, 2)
    table.add("Orc x3 +1 hp 2d8")
    table.dice.load(2, 4)
    table.hp("all Orc", "-2d6+3")
    assert [points(table, name)[:2] for name in table.names] == [(7, 16), (1, 10), (0, 3)]
    table.undo()
    assert [table.one(name)["hp"] for name in table.names] == [16, 10, 3]


def test_at_nothing_a_monster_goes_down_and_a_character_keeps_its_turn():
    table = fight().begin()
    table.hp("Orc, Aria", "-40", by=BORIN)
    assert (table.one("Orc")["status"], table.one("Aria")["turns_left"]) == ("down", 1)
    assert "🩸 0/30 hp" in table.board
    assert "Standing: Borin" in table.summary
    assert "Dying: Aria · 🩸 0/30 hp" in table.summary
    table.hp("Orc", "+1", by=BORIN)
    assert table.one("Orc")["status"] == "up"


@pytest.mark.parametrize(
    ("who", "change", "reason"),
    [
        ("Orc", "=12", "not your character"),
        ("Aria", "full", "not your character"),
        ("Orc", "lots", "not an amount"),
        ("Orc", "--3", "not an amount"),
        ("Orc", "-", "not an amount"),
        ("Orc", "-999d6", "cannot be rolled"),
        ("Orc", "-100000", "up to 9999"),
        ("Borin", "40/30", "like 12/30"),
        ("Borin", "0", "no maximum"),
        ("Orc, Troll", "-3", "Troll"),
    ],
)
def test_refusals(who, change, reason):
    with (table := fight()).refused(reason):
        table.hp(who, change, by=BORIN)


@pytest.mark.parametrize(
    ("rule", "shown"),
    [("rough", "Orc · bloodied"), ("exact", "Orc · 9/20 hp"), ("hidden", "Orc\n")],
)
def test_what_the_board_shows_and_the_panel_always_has(rule, shown):
    table = fight(hp_shown=rule)
    assert "9/20" in table.hp("Orc", "-11").account
    assert shown in table.board
    assert "Aria · 30/30 hp" in table.board
    assert "9/20 hp" in text_of(draw_panel(table.encounter).to_components())


def test_in_the_form_a_bare_number_hurts():
    table = fight("Orc x30 hp 20")
    ids = {c.name: str(c.id) for c in table.fight.roster}
    answers = {"whom-0": f"{ids['Aria']},{ids['Orc 1']}", "whom-25": ids["Orc 30"], "amount": "7"}
    table.do(ChangeHp(answers=answers), BORIN)
    assert [table.one(name)["hp"] for name in ("Aria", "Orc 1", "Orc 2", "Orc 30")] == [
        23,
        13,
        20,
        13,
    ]


def test_a_table_without_them_sees_no_trace():
    table = Table().join(ARIA).add("Orc").begin().next()
    assert [button.label for button in table.view.buttons.table] == ["Join", "Undo", "GM"]
    assert points(table, "Orc") == (None, None, None)


steps = st.lists(
    st.tuples(
        st.sampled_from([GM, ARIA]),
        st.sampled_from(["Orc 1", "Orcs", "Orc 2, Aria", "Imp"]),
        st.sampled_from(["-3", "-1d4", "+2", "temp 1", "full", "form", "undo", "next"]),
    ),
    max_size=12,
)


@given(steps, st.sampled_from(["rough", "hidden"]), st.booleans())
def test_a_number_that_players_may_not_see_changes_nothing_that_they_do(steps, rule, group):
    seen = []
    for most in (500, 731):
        table = fight(
            f"Orc x2 hp {most}, Imp hp {most + 7}", hp_shown=rule, groups="on" if group else "off"
        )
        table.begin().hp("Imp", f"-{most // 100}")
        seen.append([])
        for by, who, change in steps:
            others = {"form": ChangeHp(), "undo": actions.Undo(), "next": actions.Next()}
            if change == "undo" and len(table.history) < 9:
                continue
            try:
                told = table.do(others.get(change) or ChangeHp(who=who, change=change), by).account
            except Refusal as refusal:
                told = (str(refusal), getattr(refusal, "fields", None))
            seen[-1].append((told if by is ARIA else None, table.components, table.log))
        seen[-1].append(summarise(table.fight))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("groups", ["off", "on"])
def test_a_hundred_with_hit_points_and_notes_fit(groups):
    table = Table("classic", hp_shown="exact", groups=groups).add(f"{'W' * 36} x100 hp 90d99")
    for number, combatant in enumerate(table.fight.individuals):
        table.note(combatant.id, f"{number} {'@' * 190}")
    table.begin()
    assert_within_limits(table.components)
    assert "▶️" in table.board
    assert_within_limits(draw_panel(table.encounter, 0, "*" * 2000).to_components())


def test_healing_nothing_brings_nobody_back():
    table = fight()
    table.edit("Aria", status="down")
    table.hp("Aria", "+0", by=BORIN)
    assert table.one("Aria")["status"] == "down"


def skeletons():
    table = fight("Skeleton x12 hp 13 (group)")
    table.hp("Skeletons", "-5")
    table.hp("Skeleton 3-5", "-8")
    return table


def fallen(table):
    return [c["name"] for c in table.export["combatants"] if c["status"] == "down"]


@pytest.mark.parametrize("change", ["+3", "full", "=12", "temp 4"])
@pytest.mark.parametrize("who", ["Skeleton 1–2, 6–12", "all Skeleton", "Skeletons", "Monsters"])
def test_the_fallen_are_not_touched_as_part_of_a_crowd(who, change):
    table = skeletons()
    before = table.one("Skeleton 3"), table.one("Skeleton 6")
    table.hp(who, change)
    assert table.one("Skeleton 3") == before[0]
    assert table.one("Skeleton 6") != before[1]


def test_the_forms_pass_over_the_fallen_of_a_group():
    table = skeletons()
    whom = {"whom-0": str(table.fight.roster[-1].id)}
    table.do(ChangeHp(answers=whom | {"amount": "+3"}))
    table.do(SetNote(answers=whom | {"note": "Prone"}))
    assert fallen(table) == ["Skeleton 3", "Skeleton 4", "Skeleton 5"]
    assert [len(table.one(f"Skeleton {n}")["notes"]) for n in (2, 3)] == [1, 0]


def test_the_fallen_are_healed_when_they_are_named():
    table = skeletons()
    table.hp("Skeleton 3-4", "+3")
    assert fallen(table) == ["Skeleton 5"]


def test_the_gm_alone_is_told_what_was_rolled_and_what_is_left():
    table = fight()
    table.dice.load(2, 5)
    orc = str(table.fight.roster[2].id)
    aside = table.do(ChangeHp(answers={"whom-0": orc, "amount": "2d6"})).aside
    assert aside == "Rolled 2d6: 2 5. That is 7. Orc: 13/20 hp."
    assert "13" not in table.board


def test_the_damage_forms_refusal_repeats_its_hint():
    table = fight()
    with pytest.raises(Form) as form:
        table.do(ChangeHp())
    with table.refused("not an amount") as refusal:
        table.do(ChangeHp(answers={"whom-0": str(table.fight.roster[2].id), "amount": "lots"}))
    assert form.value.fields[1].hint in str(refusal.value)


def test_the_log_says_who_changed_anothers_hit_points():
    table = fight()
    table.hp("Aria", "-4", by=BORIN)
    assert table.last.endswith("By Borin.")
    table.hp("Aria", "-4", by=ARIA)
    assert "By" not in table.last


def meaning(table, who, typed, kind, by=GM):
    with pytest.raises(Choice) as asked:
        table.hp(who, typed, by)
    table.do(asked.value.action.with_choice(asked.value.name, kind), by)
    return [*asked.value.options]


@pytest.mark.parametrize(("kind", "left"), [("HURT", 33), ("HEAL", 44), ("SET", 7)])
def test_a_bare_number_is_asked_about(kind, left):
    table = Table().join(ARIA, hp="40/44")
    assert meaning(table, "Aria", "7", kind) == ["HURT", "HEAL", "SET"]
    assert table.one("Aria")["hp"] == left


def test_an_equals_sign_or_a_first_number_sets_unasked():
    table = Table().join(ARIA)
    table.hp("Aria", "44")
    table.hp("Aria", "=7")
    assert (table.one("Aria")["hp"], table.one("Aria")["max_hp"]) == (7, 44)


def test_a_player_is_asked_the_same_whether_or_not_a_monster_has_hit_points():
    table = Table().join(ARIA).add("Orc, Ogre hp 30")
    assert meaning(table, "Orc", "7", "HURT", ARIA) == meaning(table, "Ogre", "7", "HURT", ARIA)


def test_a_bare_number_does_not_take_away_a_health_track():
    table = Table("interrupts").join(ARIA, bonus="5")
    meaning(table, "Aria", "2", "HURT")
    assert (table.one("Aria")["health"], table.one("Aria")["hp"]) == ("hurt", None)


def test_the_form_can_be_sent_when_everyone_saved():
    table = Table().add("Ogre hp 30")
    with pytest.raises(Form) as form:
        table.do(ChangeHp())
    assert [field.key for field in form.value.fields if field.required] == ["amount"]
    table.do(ChangeHp(answers={"amount": "9", "half-0": "1"}))
    assert table.one("Ogre")["hp"] == 26


def test_temporary_points_go_when_hit_points_are_no_longer_counted():
    table = fight()
    table.hp("Orc", "temp 5")
    table.hp("Orc", "none")
    assert points(table, "Orc") == (None, None, None)
