"""One party, in several fights and between them."""

import pytest

from bot.engine.base.refusal import NoFight
from bot.engine.features.notes.after_the_fight import KeepNotes
from bot.engine.model import actions
from bot.engine.model.actions import Actor
from bot.engine.play.party.erasure import without
from bot.engine.systems import PRESETS
from tests.kit.table import ARIA, BORIN, CASS, DARA, GM, Table

GUEST = Actor(9, "Guest")


@pytest.fixture
def table():
    return Table("classic").join(ARIA, hp="30", bonus="2").join(BORIN, hp="20").add("Orc")


def ended(table, by=GM):
    table.do(actions.End(), by)
    return table


def points(table, name="Aria"):
    return table.one(name)["hp"], table.one(name)["max_hp"]


def test_a_character_arrives_as_they_last_were_though_that_fight_never_ended(table):
    table.hp("Aria", "-12")
    table.edit("Borin", name="Björn", bonus="5")
    table.join(CASS)
    week_2 = table.elsewhere()
    assert week_2.names == ["Aria", "Björn", "Cass"]
    assert (points(week_2), week_2.one("Björn")["bonus"]) == ((18, 30), 5)


def test_nothing_done_in_a_forgotten_fight_puts_back_an_old_level(table):
    table.begin().hp("Aria", "-12")
    table.elsewhere().hp("Aria", "35/38")
    table.undo()
    table.play_round()
    assert points(ended(table).elsewhere()) == (35, 38)


def test_an_undo_puts_back_what_the_party_had_and_not_what_that_fight_had(table):
    table.elsewhere().hp("Aria", "-12")
    table.hp("Aria", "-5")
    table.join(CASS).undo()
    table.undo()
    assert (points(table.elsewhere()), table.elsewhere().names) == ((18, 30), ["Aria", "Borin"])


def test_a_bonus_from_an_open_fight_in_another_system_is_kept_apart(table):
    table.elsewhere(system="static").edit("Aria", bonus="60")
    table.edit("Aria", bonus="4")
    assert table.elsewhere(system="static").one("Aria")["bonus"] == 60
    assert table.elsewhere(system="classic").one("Aria")["bonus"] == 4


@pytest.mark.parametrize(
    ("options", "carry", "status"),
    [({"hp": "9"}, "hp", "down"), ({"hp": "9"}, "none", "up"), ({}, "hp", "up")],
)
def test_the_fallen_stay_down_where_harm_is_kept(options, carry, status):
    table = Table(carry=carry).join(ARIA, **options)
    table.edit("Aria", status="down")
    assert table.elsewhere().one("Aria")["status"] == status


def test_healing_between_fights_raises_the_fallen_and_a_rest_does_not(table):
    table.hp("Aria, Borin", "-15")
    table.edit("Borin", status="down")
    rested = ended(table).do(actions.TakeRest(kind="long"))
    assert rested.account == "A long rest for Aria. Borin is down, and a rest does not raise them."
    assert "Aria · 30/30 hp" in table.sheet
    assert "💀 Borin" in table.sheet
    table.hp("Borin", "+3", by=ARIA)
    assert table.elsewhere().one("Borin")["status"] == "up"


def test_a_rest_is_the_gms_and_one_step_and_a_double_tap_rests_once(table):
    table.hp("Aria, Borin", "-5")
    table.hp("Aria", "temp 4")
    with ended(table).refused("Only the GM"):
        table.do(actions.TakeRest(kind="long"), ARIA)
    before = table.party.characters
    table.do(actions.TakeRest(kind="short"))
    assert table.party.characters == before
    table.do(tap := actions.TakeRest(kind="long", after=table.party.rests))
    with table.refused("already taken"):
        table.do(tap)
    assert "temp" not in table.sheet
    table.undo()
    assert table.party.characters == before


def test_undo_takes_the_newest_thing_first_and_then_reopens_the_fight(table):
    ended(table).hp("Aria", "-7", by=ARIA)
    table.remove("Borin")
    with table.refused("not yours"):
        table.undo(by=ARIA)
    table.undo()
    assert "Borin" in table.sheet
    table.undo(by=ARIA)
    assert "30/30" in table.sheet
    assert table.phase == "ended"
    table.undo()
    assert table.phase == "rolling"


def test_what_lasts_one_fight_is_refused_between_them(table):
    ended(table)
    for attempt in (
        lambda: table.edit("Aria", bonus="1", acted=True),
        lambda: table.edit("Aria", hidden=True),
        lambda: table.edit("Aria", fixed=20),
        lambda: table.note("Aria", "Cursed", secret=True),
    ):
        with table.refused("lasts for one fight"):
            attempt()
    with table.refused("Nobody in the party is called “Orc”"):
        table.hp("Orc", "-1")
    with pytest.raises(NoFight):
        ended(Table()).hp("Aria", "-1")


def test_a_character_joins_with_no_fight(table):
    ended(table).do(actions.JoinParty(name="Ilse", bonus="3", for_features={"hp": "12"}), CASS)
    assert points(table.elsewhere(), "Ilse") == (12, 12)


def test_the_end_names_the_notes_that_will_not_carry_and_one_tap_keeps_them(table):
    table.note("Aria", "Torch", rounds=60)
    table.begin().play_round()
    table.play_round()
    assert "Will not carry: Torch on Aria" in ended(table).summary
    assert "Torch" not in table.sheet
    table.note("Aria", "Inspired")
    with table.refused("Only the GM"):
        table.do(KeepNotes(), ARIA)
    table.do(KeepNotes())
    assert "Will not carry" not in table.summary
    following = table.elsewhere()
    assert "Inspired · Torch (58 rounds)" in following.board
    following.begin().play_round()
    assert "Will not carry" not in ended(following).summary
    assert "Torch (57 rounds)" in table.sheet


def test_a_note_taken_off_elsewhere_does_not_come_back_by_running_down():
    table = Table(carry="all").join(ARIA).add("Orc")
    table.note("Aria", "Torch", rounds=60)
    table.elsewhere().note("Aria")
    table.play_round()
    assert "Torch" not in table.sheet


def test_a_co_gm_stays_until_dropped_and_a_visitor_runs_only_their_own_fight(table):
    table.do(actions.ToggleGm(user=DARA))
    assert [*table.elsewhere(by=DARA).fight.gms] == [GM.id, DARA.id]
    visit = table.elsewhere(by=GUEST)
    visit.do(actions.ToggleGm(user=CASS), GUEST)
    assert [*visit.fight.gms] == [GUEST.id, CASS.id]
    ended(table).do(actions.ToggleGm(user=DARA))
    assert [*table.elsewhere().fight.gms] == [GM.id]


def test_a_visitors_wounds_count_but_not_their_removals_or_what_they_show(table):
    visit = table.elsewhere(by=GUEST)
    visit.hp("Aria", "-4", by=GUEST)
    visit.remove("Aria", by=GUEST)
    visit.edit("Borin", by=GUEST, to_gm=True)
    visit.do(actions.SetRule(rule="hp_shown", value="exact"), GUEST)
    with ended(visit, GUEST).refused("Only the"):
        visit.do(actions.SetRule(rule="hp_shown", value="exact"), GUEST)
    with visit.refused("not your character"):
        visit.remove("Borin", by=GUEST)
    following = table.elsewhere()
    assert (following.names, points(following)) == (["Aria", "Borin"], (26, 30))
    assert following.export["rules"]["hp_shown"] == "rough"


def test_the_sheet_shows_nobody_who_is_hidden(table):
    before = table.sheet
    table.add("Double", player=CASS.id, hidden=True)
    assert table.sheet == before
    table.edit("Borin", hidden=True)
    hidden = table.sheet
    table.undo()
    table.remove("Borin")
    assert table.sheet == hidden


@pytest.fixture
def unseen(table):
    """Borin was hurt while hidden, and the fight ended so."""
    table.hp("Borin", "temp 9")
    table.edit("Borin", hidden=True)
    table.hp("Borin", "-4")
    table.hp("Borin", "=10")
    return ended(table)


def test_the_hidden_rest_with_the_party_and_can_be_revealed_between_fights(unseen):
    assert "Borin" in unseen.do(actions.TakeRest(kind="long")).account
    assert "Borin" not in unseen.sheet
    assert unseen.edit("Borin", hidden=False).account == "Borin joined the party."
    assert "Borin · 20/20 hp\n" in unseen.sheet
    unseen.undo()
    assert "Borin" not in unseen.sheet
    unseen.undo()
    assert points(unseen.elsewhere(), "Borin") == (10, 20)


def test_what_is_done_to_the_hidden_between_fights_changes_nothing_public(unseen):
    unseen.hp("Aria", "-1", by=ARIA)
    before = unseen.sheet
    unseen.hp("Borin", "+3")
    assert unseen.sheet == before
    with unseen.refused("Nobody in the party is called"):
        unseen.hp("Borin", "+3", by=ARIA)
    assert unseen.undo(by=ARIA).account == "Undone: 1 damage to Aria: 29/30 hp."
    assert points(unseen.elsewhere(), "Borin") == (13, 20)
    assert without(unseen.encounter, BORIN.id).link.steps_since == ()
    unseen.remove("Borin")
    assert "Borin" not in unseen.sheet
    unseen.undo()
    unseen.undo()
    assert points(unseen.elsewhere(), "Borin") == (10, 20)


def test_a_player_who_joins_again_brings_the_wounds_taken_out_of_sight(unseen):
    unseen.do(actions.JoinParty(), BORIN)
    assert points(unseen.elsewhere(), "Borin") == (10, 20)


def test_the_sheets_last_line_goes_once_a_fight_has_overtaken_it(table):
    ended(table).do(actions.TakeRest(kind="short"))
    table.undo()
    assert "Undone: A short rest" in table.sheet
    table.elsewhere().hp("Aria", "-1")
    assert "rest" not in table.sheet


def test_a_wound_between_fights_says_if_the_next_will_not_have_it(table):
    ended(table.rule("carry", "none"))
    assert "carry is none" in table.hp("Aria", "-3").account
    assert "carry" not in table.edit("Borin", bonus="1").account


def test_a_gm_who_is_dropped_between_fights_cannot_reopen_the_last(table):
    table.do(actions.ToggleGm(user=DARA))
    ended(table).do(actions.ToggleGm(user=DARA))
    with table.refused("not yours"):
        table.undo(by=DARA)


@pytest.mark.parametrize("system", PRESETS)
def test_a_summon_leaves_with_the_fight(system):
    table = Table(system).join(ARIA, bonus="2").join(ARIA, name="Wolf", summon=True)
    assert table.names == ["Aria", "Wolf"]
    assert table.elsewhere().names == ["Aria"]


@pytest.mark.parametrize("to", [{"player": GUEST.id}, {"to_gm": True}])
def test_whom_a_visitor_hands_over_is_only_borrowed_and_comes_back_with_their_wounds(table, to):
    visit = table.elsewhere(by=GUEST)
    visit.edit("Aria", by=GUEST, **to)
    visit.hp("Aria", "-4", by=GUEST)
    following = table.elsewhere()
    assert (following.names, points(following)) == (["Aria", "Borin"], (26, 30))
    assert following.fight.roster[0].player == ARIA.id


def test_an_undo_that_another_channel_has_overtaken_says_so(table):
    ended(table).hp("Aria", "-5")
    table.elsewhere().hp("Aria", "-3")
    assert table.undo().account.startswith("The party has changed since, so this stays")
    assert "22/30" in table.sheet


def test_the_gm_alone_is_told_of_the_secret_notes_that_end_with_the_fight(table):
    table.note("Aria, Orc", "Cursed", secret=True)
    assert table.do(actions.End()).aside == "Secret notes end with the fight: Cursed on Aria."
    assert "Cursed" not in table.summary


def test_a_shadowrun_wound_is_harm_that_keeps_the_fallen_down():
    table = Table("shadowrun").join(ARIA)
    table.set("Aria", "penalty", "2")
    table.edit("Aria", status="down")
    assert "💀 Aria · down · wounds -2" in table.sheet


def test_healing_is_told_in_the_terms_that_the_character_keeps(table):
    table.hp("Borin", "-20")
    table.edit("Borin", status="down")
    assert "Borin: back up, 3/20 hp" in table.hp("Borin", "+3").account
    vampires = Table("declare").join(ARIA)
    vampires.hp("Aria", "-2")
    assert vampires.hp("Aria", "full").account.startswith("Healing for Aria: unhurt.")
