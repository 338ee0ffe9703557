"""What `/init edit` and `/init set` say: whole sentences that agree with who was named."""

import pytest

from bot.engine.base.refusal import Refusal
from tests.kit.table import ARIA, BORIN, CASS, Table


@pytest.fixture
def table():
    return Table("classic").join(ARIA, BORIN).add("Ogre, Wolf").add("Orc x4", group=True)


@pytest.mark.parametrize(
    ("change", "one", "several"),
    [
        ({"bonus": "+2"}, "now has a bonus of +2.", "now have a bonus of +2."),
        ({"side": "Rats"}, "is now on the side “Rats”.", "are now on the side “Rats”."),
        ({"player": CASS.id}, "has a new player.", "have a new player."),
        ({"to_gm": True}, "now belongs to the GM.", "now belong to the GM."),
        ({"stand_in": CASS.id}, "now has a stand-in.", "now have a stand-in."),
        ({"no_stand_in": True}, "now has no stand-in.", "now have no stand-in."),
        ({"status": "down"}, "is down.", "are down."),
        ({"status": "away"}, "is away.", "are away."),
        ({"status": "up"}, "is back up.", "are back up."),
        ({"turns": 1}, "now has 1 turn a round.", "now have 1 turn a round."),
        ({"turns": 2}, "now has 2 turns a round.", "now have 2 turns a round."),
        ({"acted": True}, "is marked as having acted.", "are marked as having acted."),
        ({"acted": False}, "is ready to act again.", "are ready to act again."),
        ({"retainer": False}, "now has a Done of their own.", "now have a Done of their own."),
        ({"fixed": 9}, "now has fixed set to 9.", "now have fixed set to 9."),
        (
            {"fixed": None},
            "is back to the default for fixed.",
            "are back to the default for fixed.",
        ),
    ],
)
def test_a_receipt_agrees_with_one_or_several(table, change, one, several):
    assert table.edit("Aria", **change).account == f"Aria {one}"
    assert table.edit("Aria, Borin", **change).account == f"Aria and Borin {several}"


def test_each_change_has_a_sentence_and_later_ones_use_the_new_name(table):
    told = table.edit("Aria", name="Vex", bonus="2").account
    assert told == "Aria is now called Vex. Vex now has a bonus of +2."


def test_a_group_is_plural_and_a_member_who_is_changed_alone_leaves_it(table):
    assert table.edit("all Orc", bonus="1").account == "Orc 1–4 now have a bonus of +1."
    told = table.edit("Orc 2", bonus="3").account
    assert told == "Orc 2 now has a bonus of +3. Orc 2 has left the group."
    assert table.edit("Orc 3-4", group=False).account == "Orc 3–4 have left the group."


def test_standing_in_for_several_is_told_truly_of_each(table):
    told = table.edit("Aria, Borin", stand_in=BORIN.id).account
    assert told == "Aria now has a stand-in. Borin now has no stand-in."


def test_each_retainer_is_told_with_its_own_leader(table):
    table.join(ARIA, name="Pip").join(BORIN, name="Tam")
    told = table.edit("Pip, Tam", retainer=True).account
    assert told == "Pip now shares Aria's Done. Tam now shares Borin's Done."


def test_a_move_agrees_with_who_moves():
    table = Table("classic").ranked(Ogre=20, Wolf=10, Imp=5)
    assert table.edit("Imp", before="Wolf").account == "Imp now goes before Wolf."
    assert table.edit("Ogre, Imp", after="Wolf").account == "Ogre and Imp now go after Wolf."


def test_only_the_actor_is_told_a_secret_value():
    table = Table("declare").join(ARIA, bonus="5")
    told = table.set("Aria", "willpower", "7", by=ARIA)
    assert table.last == "Aria has had willpower changed."
    assert told.aside == "Aria now has willpower set to 7. The table is not told the value."


@pytest.mark.parametrize(
    ("who", "change", "reason"),
    [
        ("Ogre", {"hidden": False}, "Ogre is already in plain sight."),
        ("Ogre, Wolf", {"hidden": False}, "Ogre and Wolf are already in plain sight."),
        ("Ogre", {"group": False}, "Ogre is not in a group."),
    ],
)
def test_a_refusal_agrees_too(table, who, change, reason):
    with pytest.raises(Refusal, match=reason):
        table.edit(who, **change)
