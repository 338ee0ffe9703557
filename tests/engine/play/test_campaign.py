"""Corrections, notes, undo, GMs, secrets, and what returns for the next fight."""

import pytest

from bot.engine.model import actions
from bot.engine.model.actions import Actor
from bot.engine.model.drafts import PreparedList
from tests.kit.lists import accepted
from tests.kit.table import ARIA, BORIN, CASS, GM, Table

ADMIN = Actor(9, "Admin", manages_server=True)


@pytest.fixture
def table():
    return Table().join(ARIA, BORIN, bonus="2").add("Goblin x2").sides_roll()


def next_fight(table, by=GM, **options):
    table.do(actions.End())
    table.do(actions.Start(fight=1, **options), by)
    return table


def test_an_owner_edits_only_their_own_and_only_some_things(table):
    table.edit("Aria", by=ARIA, name="Ari", bonus="+3", health="hurt", willpower=5)
    assert table.one("Ari")["bonus"] == 3
    with table.refused("not your character"):
        table.edit("Borin", by=ARIA, status="down")
    with table.refused("Only the GM"):
        table.edit("Ari", by=ARIA, turns=2)
    with table.refused("Only the GM"):
        table.edit("Players", by=ARIA, status="away")


def test_the_gm_hands_over_a_character_and_moves_it_between_sides(table):
    table.edit("Goblin 1", player=CASS.id, side="players")
    table.press("done", by=CASS)
    assert table.turns() == ["Goblin 1"]


def test_a_turn_can_be_given_back(table):
    table.next().edit("Aria", acted=False)
    assert table.play_round().count("Aria") == 2


def test_join_brings_back_someone_away_and_is_otherwise_refused(table):
    with table.refused("already in, as Aria"):
        table.join(ARIA)
    table.edit("Aria", status="away")
    assert table.join(ARIA).one("Aria")["status"] == "up"


def test_two_people_with_one_display_name_both_get_in(table):
    assert table.join(Actor(77, "Aria")).names[-1] == "Aria 2"


def test_a_note_counts_down_and_its_end_is_announced(table):
    table.note("Aria", "Blessed", rounds=2)
    assert "Blessed (2 rounds)" in table.board
    table.play_round()
    assert "Blessed (1 round)" in table.board
    table.play_round()
    assert "Ended: Blessed on Aria" in table.board
    assert "Ended: Blessed on Aria" in table.begin().board
    assert table.one("Aria")["notes"] == []


def test_five_notes_are_the_most_and_no_text_clears_them(table):
    for number in range(5):
        table.note("Aria", f"Note {number}", by=ARIA)
    with table.refused("5 notes"):
        table.note("Aria", "One more")
    table.note("Aria")
    assert table.one("Aria")["notes"] == []


def test_a_player_undoes_only_their_own_newest_step(table):
    table.press("done", by=ARIA)
    with table.refused("not yours"):
        table.undo(by=BORIN)
    assert table.undo(by=ARIA).account == "Undone: Aria acted."
    assert table.turns() == []


def test_a_player_cannot_undo_a_die():
    table = Table().roll(by=ARIA)
    with table.refused("showed a die"):
        table.undo(by=ARIA)


def test_undo_never_reuses_a_scope(table):
    done = table.scope("done")
    table.press("done", by=ARIA, scope=done)
    undo = table.scope("undo")
    table.undo(scope=undo)
    with table.refused("before an Undo"):
        table.press("done", by=ARIA, scope=done)
    table.press("done", by=ARIA)
    with table.refused("since that Undo"):
        table.undo(scope=undo)


def test_undo_crosses_rounds_and_the_end(table):
    table.next(3)
    before = table.export
    table.next().do(actions.End())
    table.undo()
    table.undo()
    assert table.export == before


def test_a_button_from_an_earlier_fight_is_refused(table):
    join = table.scope("join")
    with next_fight(table).refused("earlier fight"):
        table.do(actions.Join(scope=join), CASS)


def test_a_co_gm_is_added_and_dropped_but_never_the_last(table):
    with table.refused("Only the GM"):
        table.do(actions.ToggleGm(user=ARIA), ARIA)
    table.do(actions.ToggleGm(user=CASS))
    table.do(actions.ToggleGm(user=GM), CASS)
    with table.refused("only GM"):
        table.do(actions.ToggleGm(user=CASS), CASS)
    with table.refused("Ask Cass"):
        table.do(actions.End())


def test_a_rescuer_can_undo_without_losing_the_table(table):
    table.next().do(actions.ToggleGm(user=CASS), ADMIN)
    table.undo(by=CASS)
    assert table.turns() == []
    assert table.fight.is_gm(CASS)


def test_start_is_refused_while_a_fight_has_a_gm(table):
    with table.refused("already on, run by GM"):
        table.do(actions.Start(fight=2), ARIA)


def test_start_takes_over_a_fight_that_players_opened(table):
    next_fight(table, by=ARIA, as_gm=False).roll(by=CASS)
    assert not table.fight.gms
    table.do(actions.Start(fight=5, system="cards", party=False))
    assert (table.export["system"], table.names) == ("cards", ["Cass"])
    assert table.fight.is_gm(GM)


def test_the_party_the_system_and_the_rules_return():
    table = Table("classic", die="2d10", pings="off").join(ARIA, name="Ilse", bonus="3").add("Orc")
    table.edit("Ilse", status="down", turns=2)
    next_fight(table)
    assert (table.export["system"], table.fight.rules["die"]) == ("classic", "2d10")
    assert [(c.name, c.modifier, c.status, c.turns) for c in table.fight.roster] == [
        ("Ilse", 3, "up", 1)
    ]
    rules = next_fight(table, system="sides").fight.rules
    assert (rules["die"], rules["pings"]) == ("d6", "off")
    assert next_fight(table, system="classic").fight.rules["die"] == "2d10"


def test_a_character_is_remembered_through_a_fight_without_it():
    table = Table().join(ARIA, name="Ilse", bonus="3")
    assert next_fight(table, party=False).names == []
    assert next_fight(table).one("Ilse")["bonus"] == 3
    table.remove("Ilse")
    assert table.join(ARIA).names == ["Ilse"]


def test_a_hidden_change_outlives_a_players_undo(table):
    table.press("done", by=ARIA)
    table.add("Assassin", hidden=True).undo(by=ARIA)
    assert table.one("Assassin")["hidden"]
    outcome = table.undo()
    assert (outcome.private, outcome.public) == (True, False)
    assert not table.encounter.hidden


def test_a_player_may_take_a_hidden_monsters_name(table):
    table.add("Shade", hidden=True).join(CASS, name="Shade")
    table.edit("Shade 2", hidden=False)
    assert table.names[-2:] == ["Shade", "Shade 2"]


def test_hiding_reads_like_a_removal_and_keeps_the_turns_taken(table):
    table.next(2).edit("Goblin 1", hidden=True, bonus="9")
    assert table.last == "Goblin 1 left the fight."
    table.edit("Goblin 1", hidden=False)
    assert table.play_round().count("Goblin 1") == 1


def test_a_whole_hidden_side_is_revealed_at_once(table):
    table.add("Wolf x3", side="Pack", hidden=True).edit("pack", hidden=False)
    assert table.names[-3:] == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_the_hidden_do_not_take_a_players_seat_in_a_full_fight(table):
    table.add("Rat x95").add("Shade", hidden=True).join(CASS)
    with table.refused("100 combatants"):
        table.act("Shade")


@pytest.mark.parametrize(
    ("carry", "back"),
    [("hp", (8, "hurt", [])), ("all", (8, "hurt", ["Cursed"])), ("none", (20, "unhurt", []))],
)
def test_what_a_character_brings_to_the_next_fight(carry, back):
    table = Table(carry=carry).join(ARIA, hp="8/20")
    table.edit("Aria", health="hurt")
    table.note("Aria", "Cursed")
    aria = next_fight(table, system="declare").one("Aria")
    assert (aria["hp"], aria["health"], aria["notes"], aria["max_hp"]) == (*back, 20)


@pytest.mark.parametrize("system", ["sides", "classic", "cards", "savage-worlds", "interrupts"])
def test_with_auto_rolls_the_bot_opens_every_round_and_shows_how(system):
    table = Table(rolls="auto").join(ARIA, bonus="3")
    next_fight(table, system=system, prepared=PreparedList("Orc x2"))
    assert any("rolled" in event.text or "Dealt" in event.text for event in table.log)
    while table.round < 3:
        assert table.phase == "acting"
        table.next()


def test_the_bot_does_not_roll_for_a_player_whose_rating_it_lacks():
    table = Table("interrupts", rolls="auto").join(ARIA).add("Ghoul")
    assert [c["initiative"] is None for c in table.export["combatants"]] == [True, False]


def test_a_list_holds_sides_secrets_groups_and_traits_and_is_read_back():
    table = Table("classic")
    listed = "2 Orcs (AC 6; hp 5, 3)\nWolf x3 (group, side Pack)\nDragon (hidden, legendary 3)"
    outcome = table.do(accepted(listed))
    assert [c.name for c in table.fight.roster] == ["Orcs 1", "Orcs 2", "Wolf 1–3"]
    assert [table.one(name)["hp"] for name in ("Orcs 1", "Orcs 2")] == [5, 3]
    assert table.one("Orcs 2")["secret_notes"] == ["AC 6"]
    assert table.one("Dragon")["traits"] == {"legendary": 3}
    assert "Orcs ×2 · hp 5, 3 · secret note: AC 6" in outcome.account
    assert not any(secret in f"{table.board} {table.log}" for secret in ("AC 6", "Dragon"))
