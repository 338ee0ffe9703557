"""Leaving, hiding and coming back win no turn and lose nothing."""

import pytest

from bot.engine.model import actions
from bot.engine.views.summary import summarise
from tests.kit.systems import EVERYONE_ACTS
from tests.kit.table import ARIA, BORIN, CASS, GM, Table


def aria_has_acted(system):
    table = Table(system).join(ARIA, BORIN, bonus="1").add("Orc x2").begin()
    if table.fight.acting is None or table.acting != "Aria":
        table.act("Aria")
    while "Aria" not in table.turns():
        table.next()
    return table


@pytest.mark.parametrize("system", EVERYONE_ACTS)
@pytest.mark.parametrize("leaves", ["removed", "hidden"])
@pytest.mark.parametrize("comes_back", ["join", "renamed", "added"])
def test_coming_back_gives_no_second_turn(system, leaves, comes_back):
    """Where turns go by lot, she has a second token anyway. Those systems count their own."""
    table = aria_has_acted(system)
    table.remove("Aria", ARIA) if leaves == "removed" else table.edit("Aria", hidden=True)
    if comes_back == "added":
        table.add("Aria", player=ARIA.id)
    else:
        join = actions.Join(name="Ari" if comes_back == "renamed" else None, bonus="1")
        table.do(table.answering(join, ARIA), ARIA)
    assert [c.turns_left for c in table.fight.roster if c.player == ARIA.id] == [0]


def test_leaving_and_joining_is_no_reroll_and_no_cure():
    table = Table("classic").join(ARIA).add("Orc").roll("Aria", 2)
    table.edit("Aria", health="hurt")
    table.remove("Aria", ARIA)
    table.join(ARIA)
    assert (table.one("Aria")["initiative"], table.one("Aria")["health"]) == (2, "hurt")


def test_a_kept_total_survives_being_hidden_over_a_rounds_end():
    table = Table("classic").ranked(Ann=20, Orc=7).next()
    table.edit("Orc", hidden=True)
    assert table.round == 2
    table.edit("Orc", hidden=False)
    assert table.one("Orc")["initiative"] == 7


@pytest.mark.parametrize("joins_again", [False, True])
def test_a_hidden_character_stays_in_the_party_once(joins_again):
    table = Table().join(ARIA, BORIN)
    table.edit("Aria", hidden=True)
    if joins_again:
        table.join(ARIA)
        assert not table.encounter.hidden
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert sorted(table.names) == ["Aria", "Borin"]


def test_a_players_undo_of_that_join_hides_the_character_again():
    table = Table().join(ARIA, BORIN)
    table.edit("Aria", hidden=True)
    table.join(ARIA).undo(ARIA)
    assert table.one("Aria")["hidden"]


def test_the_gm_alone_is_told_who_was_never_revealed():
    table = Table().join(ARIA).add("Lurker x2", hidden=True)
    outcome = table.do(actions.End())
    assert outcome.aside == "Never revealed: Lurker 1–2."
    assert "Lurker" not in f"{outcome.events} {table.last}"


def test_the_hidden_are_bounded_and_a_player_never_learns_of_it():
    table = Table().add("Imp x100")
    table.edit("Monsters", hidden=True)
    table.join(ARIA).add("Orc")
    with table.refused("100 hidden"):
        table.edit("Orc", hidden=True)


def test_an_undone_line_repeats_no_secret():
    table = Table("cards").join(ARIA).add("Orc").add("Lurker", hidden=True)
    table.press("deal-all")
    table.undo()
    assert table.last == "Undone: a deal."
    for reveal in (lambda: table.edit("Lurker", hidden=False), lambda: table.act("Lurker")):
        reveal()
        table.undo()
        assert "Lurker" not in table.board


def test_the_summary_tells_of_those_who_left_or_changed_sides():
    table = Table("classic").join(ARIA).ranked(Orc=20, Wolf=15, Imp=12, Rat=11, Aria=10)
    table.next(3).remove("Orc")
    table.edit("Wolf", side="Players")
    table.edit("Imp", status="down")
    table.remove("Imp")
    players, monsters = summarise(table.fight).sides
    assert (monsters.left, monsters.fallen) == (["Orc"], {1: ["Imp"]})
    assert players.came_over == ["Wolf"]


def test_a_kill_is_dated_to_the_round_it_was_dealt_in():
    table = Table().join(ARIA).add("Orc x3").sides_roll()
    table.play_round()
    table.edit("Orc 1", status="down")  # The next round has opened by itself.
    table.sides_roll().play_round()
    table.sides_roll().edit("Orc 2", status="down")
    summary = summarise(table.fight)
    assert (summary.rounds, summary.sides[1].fallen) == (3, {1: ["Orc 1"], 3: ["Orc 2"]})


def test_a_fight_without_the_party_does_not_erase_it():
    table = Table().join(ARIA, BORIN)
    for fight, party in ((2, False), (3, False)):
        table.do(actions.End())
        table.do(actions.Start(fight=fight, party=party))
    table.join(CASS).do(actions.End())
    table.do(actions.Start(fight=4))
    assert sorted(table.names) == ["Aria", "Borin", "Cass"]


def test_rules_can_be_set_between_fights():
    table = Table()
    table.do(actions.End())
    outcome = table.do(actions.SetRule(rule="slots", value="2"))
    table.do(actions.SetRule(rule="pings", value="off"))
    table.do(actions.SetRule(rule="die", value="d12", system="classic"))
    assert (outcome.public, table.export["rules"]["slots"]) == (False, "1")
    with table.refused("Only the GM"):
        table.do(actions.SetRule(rule="slots", value="3"), ARIA)
    table.do(actions.Start(fight=2))
    assert [table.fight.rules[rule] for rule in ("slots", "pings", "die")] == ["2", "off", "d6"]
    table.do(actions.End(), GM)
    table.do(actions.Start(fight=3, system="classic"))
    assert [table.fight.rules[rule] for rule in ("pings", "die")] == ["off", "d12"]


def test_what_befell_a_character_while_hidden_stays_when_its_player_joins():
    table = Table("classic").join(ARIA).add("Ogre").begin()
    table.edit("Aria", hidden=True)
    table.edit("Aria", health="injured", side="Thralls")
    table.note("Aria", "Poisoned")
    aria = table.roll(by=ARIA).one("Aria")
    assert (aria["health"], aria["side"], aria["notes"]) == ("injured", "Thralls", ["Poisoned"])


def test_the_seen_and_the_hidden_each_have_room_of_their_own():
    table = Table().add("Orc x60").add("Imp x50", hidden=True)
    assert len(table.export["combatants"]) == 110
    with table.refused("100"):
        table.edit("Imp 1-50", hidden=False)


def test_newcomers_do_not_take_the_numbers_of_those_who_were_removed():
    table = Table().add("Goblin x3")
    table.edit("Goblin 1-3", status="down")
    table.remove("Goblin 1-3")
    assert table.add("Goblin x2").names == ["Goblin 4", "Goblin 5"]


def test_a_character_whom_the_gm_took_over_and_removed_comes_back_with_their_roll():
    table = Table("classic").join(ARIA).add("Orc").roll("Aria", 5).roll("Orc", 9)
    table.edit("Aria", to_gm=True)
    table.remove("Aria")
    table.join(ARIA)
    assert table.one("Aria")["initiative"] == 5
