"""A character is the same one for life, has one state, and the party has one list of GMs."""

from types import SimpleNamespace

import pytest

from bot.engine.features.counters import Count
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.model import actions
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.play.party.shared_settings import following
from tests.kit.table import ARIA, BORIN, CASS, DARA, GM, Table

GUEST = Actor(9, "Guest")


@pytest.fixture
def table():
    return Table("classic").join(ARIA, hp="30", bonus="2").join(BORIN, hp="20").add("Orc")


def ended(table, by=GM):
    table.do(actions.End(), by)
    return table


def count(table, who, name, change, by=GM, **options):
    return table.do(Count(who=who, name=name, change=change, **options), by)


def kept(table):
    """The party's hit points, as a new fight would have them."""
    export = Table(None, home=SimpleNamespace(party=table.party)).export
    return {one["name"]: one["hp"] for one in export["combatants"]}


def test_a_name_that_is_used_again_is_someone_else(table):
    table.join(ARIA, name="Hireling", retainer=True)
    count(table, "Hireling", "Torches", "3/3")
    table.edit("Hireling", name="Pike")
    later = ended(table).elsewhere().join(ARIA, name="Hireling", retainer=True).elsewhere()
    assert later.names == ["Aria", "Borin", "Pike", "Hireling"]
    assert (bool(later.one("Pike")["counters"]), later.one("Hireling")["counters"]) == (True, {})


def test_the_name_of_someone_absent_is_not_given_away(table):
    table.remove("Borin")
    later = table.elsewhere()
    with later.refused("has a character called Borin"):
        later.edit("Aria", name="Borin")
    with later.refused("has a character called Borin"):
        later.join(CASS, name="Borin")
    assert later.add("Borin", player=BORIN.id).one("Borin")["hp"] == 20


def test_a_fight_takes_up_what_changed_elsewhere_and_says_so(table):
    table.elsewhere().hp("Aria", "-20")
    table.hp("Aria", "-1")
    assert table.last.startswith("Changed elsewhere: Aria (10/30 hp). 1 damage to Aria: 9/30 hp.")
    assert table.undo().account.startswith("Undone: 1 damage")
    assert (table.one("Aria")["hp"], kept(table)["Aria"]) == (10, 10)


def test_the_name_on_the_board_can_still_be_typed_after_a_rename_elsewhere(table):
    table.elsewhere().edit("Aria", name="Ari")
    table.hp("Aria", "-1")
    table.next()
    assert (table.names[0], kept(table)["Ari"]) == ("Ari", 29)


def test_an_undo_leaves_what_has_changed_since_and_says_so(table):
    table.hp("Aria, Borin", "-5")
    table.elsewhere().edit("Aria", status="down")
    assert table.undo().account.endswith("Left as the party now has it: Aria.")
    assert kept(table) == {"Aria": 25, "Borin": 20}
    assert table.one("Aria")["status"] == "down"


def test_ending_an_old_fight_puts_back_no_counter(table):
    count(table, "Aria", "Ki", "1/3", refill="turn")
    count(table.elsewhere(), "Aria", "Ki", "2/5", refill="long-rest")
    assert ended(table).elsewhere().one("Aria")["counters"] == {"Ki": {"value": 2, "max": 5}}


def test_someone_who_fell_elsewhere_does_not_hold_up_the_fight():
    table = Table().join(ARIA, hp="9").add("Orc").sides_roll()
    table.elsewhere().edit("Aria", status="down")
    assert "Aria is down" in table.press("done", ARIA).account
    assert table.side_up == "Monsters"


def test_a_secret_step_takes_up_nothing_in_sight(table):
    table.elsewhere().hp("Aria", "-20")
    before = table.board
    assert not table.do(actions.Add(names="Spy", hidden=True)).public
    assert table.board == before


def test_blows_taken_in_hiding_are_shared_once_revealed_and_none_is_lost(table):
    other = table.elsewhere()
    table.edit("Aria", hidden=True)
    table.hp("Aria", "-4")
    other.hp("Aria", "-20")
    assert other.one("Aria")["hp"] == 10
    table.edit("Aria", hidden=False)
    other.next()
    assert (table.one("Aria")["hp"], other.one("Aria")["hp"]) == (6, 6)


def test_under_carry_none_fights_share_no_hit_points_or_counters(table):
    count(table.rule("carry", "none"), "Aria", "Ki", "3/3")
    other = table.elsewhere()
    other.hp("Aria", "-20")
    count(other, "Aria", "Ki", "-2")
    table.hp("Aria", "-1")
    assert (table.one("Aria")["hp"], table.one("Aria")["counters"]["Ki"]["value"]) == (29, 3)


def test_a_gm_who_is_dropped_is_dropped_everywhere(table):
    table.do(actions.ToggleGm(user=DARA))
    over = ended(table.elsewhere(by=DARA), DARA)
    table.elsewhere().do(actions.ToggleGm(user=DARA))
    with table.refused("Only the GM"):
        table.do(actions.ToggleGm(user=GM), DARA)
    with table.refused("not yours"):
        table.undo(by=DARA)
    assert [*following(over.encounter, table.party).fight.gms] == [GM.id]


def test_the_partys_gm_can_end_and_undo_a_guests_fight_and_sees_no_secret(table):
    visit = table.elsewhere(by=GUEST)
    visit.do(actions.Add(names="Spy, Assassin", hidden=True), GUEST)
    visit.edit("Spy", by=GUEST, hidden=False)
    visit.do(actions.Add(names="Ghost", hidden=True), GUEST)
    assert visit.undo().account == "Undone: an arrival."
    assert sorted(c.name for c in visit.encounter.hidden_combatants) == ["Assassin", "Ghost", "Spy"]
    outcome = visit.do(actions.End())
    assert (outcome.account, "Assassin" in outcome.for_gm) == ("The fight ended.", True)


@pytest.mark.parametrize(
    "action",
    [
        actions.Edit(who="Aria", name="Mud"),
        actions.Edit(who="Aria", bonus="-5"),
        ChangeHp(who="Aria", change="none"),
        ChangeHp(who="Aria", change="1/1"),
        Count(who="Aria", name="Ki", change="none"),
        actions.Remove(who="Aria"),
        actions.Add(names="Double", player=ARIA.id),
        actions.SetRule(rule="language", value="de"),
        actions.SetRule(rule="system", value="cards"),
    ],
    ids=repr,
)
def test_what_a_guest_changes_is_for_their_fight_only(table, action):
    count(table, "Aria", "Ki", "3/3")
    visit = table.elsewhere(by=GUEST)
    before = table.party
    assert "for this fight only" in visit.do(action, GUEST).aside
    assert (table.party.characters, table.party.rules) == (before.characters, before.rules)
    seen = visit.export
    table.hp("Borin", "-1")
    visit.note("Borin", "Prone", by=GUEST)
    assert (visit.export["rules"], visit.names) == (
        seen["rules"],
        [c["name"] for c in seen["combatants"]],
    )


def test_hurting_and_spending_last_from_a_guest_and_anything_from_the_player(table):
    count(table, "Aria", "Ki", "3/3")
    visit = table.elsewhere(by=GUEST)
    asides = [
        visit.hp("Aria", "-4", GUEST).aside,
        count(visit, "Aria", "Ki", "-1", GUEST).aside,
        visit.edit("Aria", ARIA, name="Ari").aside,
    ]
    ari = table.elsewhere().one("Ari")
    assert (asides, ari["hp"], ari["counters"]["Ki"]["value"]) == ([""] * 3, 26, 2)


def test_someone_who_stands_on_a_guests_higher_maximum_is_not_left_at_zero(table):
    visit = table.elsewhere(by=GUEST)
    visit.hp("Aria", "50/50", GUEST)
    visit.hp("Aria", "-32", GUEST)
    assert kept(table)["Aria"] == 1
    visit.hp("Aria", "-18", GUEST)
    assert kept(table)["Aria"] == 0


def test_a_guest_replaces_nobody_with_a_fight_without_the_party(table):
    visit = ended(table.elsewhere(by=GUEST), GUEST)
    visit.do(actions.Start(fight=2, party=False), GUEST)
    visit.do(actions.Add(names="Mud", player=ARIA.id), GUEST)
    assert [*kept(table)] == ["Aria", "Borin"]


def test_a_member_makes_25_characters_and_can_forget_one(table):
    ended(table)
    for number in range(25):
        table.do(actions.JoinParty(name=f"Pet-{number}"), CASS)
    with table.refused("You have 25 characters"):
        table.do(actions.JoinParty(name="One more"), CASS)
    table.remove("Pet-3", CASS)
    assert "forgotten Pet-3" in table.remove("Pet-3", CASS).account
    table.do(actions.JoinParty(name="One more"), CASS)
    assert [*kept(table)][:2] == ["Aria", "Borin"]


def test_a_party_too_large_for_a_fight_can_be_healed_rested_and_trimmed(table):
    ended(table.add("Militia x97", player=CASS.id)).hp("Aria", "-9")
    for number in range(9):
        table.do(actions.JoinParty(name=f"Pet-{number}"), DARA)
    table.hp("Aria", "+1")
    table.do(actions.TakeRest(kind="long"))
    table.remove("all Militia")
    assert len(table.party.present) == 11


def test_the_players_of_a_party_with_no_gm_may_rest_and_a_stranger_may_not():
    table = Table(by=ARIA)
    table.home.party, table.encounter = Party(7), None
    table.do(actions.JoinParty(for_features={"hp": "3/9"}), ARIA)
    with table.refused("Only the GM"):
        table.do(actions.TakeRest(kind="long"), GUEST)
    table.do(actions.TakeRest(kind="long"), ARIA)
    assert "9/9 hp" in table.sheet


def test_a_new_maximum_raises_nobody(table):
    table.hp("Aria", "-30")
    table.edit("Aria", status="down")
    table.do(actions.Join(for_features={"hp": "36"}), ARIA)
    assert [table.one("Aria")[key] for key in ("status", "hp", "max_hp")] == ["down", 0, 36]


def test_a_rest_passes_over_the_dying_ends_timed_notes_and_names_what_stays_spent(table):
    count(table, "Borin", "Arrows", "3/20")
    ended(table).hp("Aria", "-30")
    table.note("Borin", "Torch", rounds=60)
    table.note("Borin", "Cursed")
    account = table.do(actions.TakeRest(kind="long")).account
    assert "Aria is at 0 hit points" in account
    assert "No rest refills Borin's Arrows 3/20." in account
    assert (kept(table)["Aria"], table.elsewhere().one("Borin")["notes"]) == (0, ["Cursed"])


def test_the_summary_does_not_date_an_old_death(table):
    table.edit("Aria", status="down")
    assert "Down: Aria, not in this fight" in ended(table.elsewhere()).summary


def test_a_charmed_character_comes_back_on_the_players_side(table):
    table.edit("Aria", side="Monsters")
    assert table.elsewhere().one("Aria")["side"] == "Players"


def test_damage_lasts_though_a_guest_has_changed_the_maximum(table):
    visit = table.elsewhere(by=GUEST)
    visit.hp("Aria", "30/35", GUEST)
    assert visit.hp("Aria", "-20", ARIA).aside == ""
    assert (visit.one("Aria")["hp"], table.elsewhere().one("Aria")["max_hp"]) == (10, 30)
    assert kept(table)["Aria"] == 10


def test_wounds_last_that_a_guest_deals_to_someone_hidden(table):
    visit = table.elsewhere(by=GUEST)
    visit.edit("Borin", GUEST, hidden=True)
    visit.hp("Borin", "-9", GUEST)
    assert kept(ended(visit, GUEST))["Borin"] == 11


def test_an_undo_does_not_take_back_a_name_that_someone_else_has_now(table):
    table.edit("Aria", name="Ari")
    table.elsewhere().join(CASS, name="Aria")
    assert "Left as the party now has it: Ari." in table.undo().account
    assert [*kept(table)] == ["Ari", "Borin", "Aria"]


def test_under_carry_none_a_new_maximum_elsewhere_heals_nobody(table):
    table.rule("carry", "none").hp("Aria", "-30")
    table.elsewhere().hp("Aria", "40/40")
    assert table.next().one("Aria")["hp"] == 0


def test_someone_who_fell_before_any_harm_was_counted_stays_down_once_it_is():
    table = Table("classic").join(ARIA, BORIN).add("Orc")
    table.edit("Borin", status="down")
    table.hp("Aria", "-4")
    table.note("Orc", "Prone")
    table.undo()
    assert table.one("Borin")["status"] == "down"
