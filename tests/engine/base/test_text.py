import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.base.names import listing, numbered
from bot.engine.base.text import fold
from bot.engine.features.notes import SetNote
from bot.engine.model import actions
from tests.kit.lists import best
from tests.kit.table import ARIA, Table, edit_of

SIX = [f"Goblin {number}" for number in range(1, 7)]
any_text = st.text(st.characters()) | st.text("Gob x×X+-−0123456789٣²,;\n\u200d\u202e")


@pytest.mark.parametrize(
    "typed",
    ["Goblin x6", "Goblin X 6", "Goblin ×6", "Goblin×6", "6x Goblin", "6 Goblin", "6 x Goblin",
     "  Goblin\u00a0\tx6 ,", "\ufeffGoblin x6\r\n"],
)  # fmt: skip
def test_every_way_to_type_six_goblins(typed):
    assert Table().add(typed).names == SIX


@pytest.mark.parametrize("separator", [",", ";", "\n", "\r\n", " , ", "，"])
def test_lists_split_at_commas_semicolons_and_line_ends(separator):
    assert best(separator.join(["Ogre", "Wolf"])) == "Ogre / Wolf"


@pytest.mark.parametrize(
    "name", ["Goblin 2", "R2-D2", "HK-47", "Hex 6", "Xorn", "鬼", "👨‍👩‍👧", "عفريت", "x" * 40]
)
def test_names_that_only_look_like_counts_or_bonuses(name):
    assert Table().add(name).names == [name]


@pytest.mark.parametrize("typed", ["Ogre x2 +3", "Ogre +3 x2", "2 Ogre + 3", "Ogre x2 +1+2"])
def test_a_count_and_a_bonus_come_in_either_order(typed):
    table = Table().add(typed, bonus="9")
    assert [(c.name, c.modifier) for c in table.fight.roster] == [("Ogre 1", 3), ("Ogre 2", 3)]


def test_more_of_a_kind_carry_the_numbers_on():
    table = Table().add("Goblin x2, Ogre").add("Goblin x2").add("Goblin, Ogre, Rat, Rat")
    assert table.names[3:] == ["Goblin 3", "Goblin 4", "Goblin 5", "Ogre 2", "Rat 1", "Rat 2"]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (actions.Add(names="Ogre, Goblin x99"), "100 combatants"),
        (actions.Add(names="Goblin x99999999999"), "1 to 100"),
        (actions.Add(names="Goblin x0"), "1 to 100"),
        (actions.Add(names="x" * 41), "40 characters"),
        (actions.Add(names="+1" * 3000), "40 characters"),
        (actions.Add(names=" ,; "), "Name someone"),
        (actions.Add(names="\u200d"), "blank"),
        (actions.Add(names="Ogre +1000"), "-999 to 999"),
        (actions.Add(names="Ogre", turns=11), "1 to 10"),
        (actions.Join(name="ARIA"), "already a"),
        (edit_of("Aria", bonus="2", cards=11), "1 to 10"),
        (edit_of("Aria", willpower=0), "1 to 10"),
        (actions.Edit(who="Aria"), "Say what to change"),
        (SetNote(who="Aria", text="x" * 201), "200 characters"),
        (SetNote(who="Aria", text="Prone", rounds=0), "Rounds"),
        (actions.SetRule(rule="die", value="11d6"), "1 to 10 dice"),
        (actions.SetRule(rule="die", value="d101"), "100 faces"),
        (actions.SetRule(rule="die", value="d1"), "2 to 100"),
        (actions.SetRule(rule="slots", value="11"), "1 to 10.*proportional"),
        (
            actions.SetRule(rule="first", value="me"),
            "winner, loser, choice, toss, alternate, players or",
        ),
        (actions.SetRule(rule="per_card", value="2"), "Its rules are die"),
        (actions.Roll(result=10**15), "A result"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_is_refused_whole(action, reason):
    table = Table().join(ARIA)
    with table.refused(reason):
        table.do(action)


@pytest.mark.parametrize(
    ("rule", "typed", "stored"),
    [
        (" SLOTS ", " Front Loaded", "front-loaded"),
        ("Die", "1 D 20", "d20"),
        ("remind", "24 hours", "24"),
    ],
)
def test_rules_ignore_case_and_spaces(rule, typed, stored):
    table = Table()
    table.do(actions.SetRule(rule=rule, value=typed))
    assert table.fight.rules[fold(rule)] == stored


def test_sides_ignore_case_and_spaces():
    table = Table().add("A", side=" players ").add("B", side="Red  Team").add("C", side="red team")
    assert table.fight.sides == ["Players", "Red Team"]


def test_who_takes_any_case_or_a_unique_beginning():
    table = Table().add("Goblin x12, Gorgon")
    table.remove("gor")
    table.remove(" GOBLIN  1")
    assert table.names[0] == "Goblin 2"
    with table.refused("could be Goblin 2–12"):
        table.remove("gob")
    with table.refused("Nobody in the fight is called “troll”"):
        table.remove("troll")


def test_a_listing_counts_what_it_leaves_out():
    assert listing(["Aria", *SIX[:3], SIX[4]]) == "Aria and Goblin 1–3, 5"
    assert listing("ABCDEFG", most=3) == "A, B and 5 more"


like_names = st.lists(st.sampled_from(["Orc", "orc", "Orc 1", "Orc 2", "Orc 2 2", "Orc 01", "Elf"]))


@given(like_names, like_names)
def test_numbered_names_never_collide(wanted, taken):
    names = [fold(name) for name in numbered(wanted, taken)]
    assert len(set(names) - set(map(fold, taken))) == len(wanted)
