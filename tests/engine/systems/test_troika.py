from collections import Counter
from itertools import count

import pytest

from bot.engine.model import actions
from bot.engine.play.turns.skips import CLOCK, Skip
from bot.engine.views.calls import calls_of
from tests.kit.table import ARIA, BORIN, CASS, Table


def party(seed=0, **rules):
    """Two characters against 8 tokens."""
    return Table("troika", seed, **rules).join(ARIA, BORIN).add("Orc x4")


def bag(table):
    return table.export["bag"]["characters"] | table.export["bag"]["pools"]


def drawn_first(token):
    """A table at which this is the first token out."""
    tables = (party(seed).next() for seed in count())
    return next(t for t in tables if t.round == 1 and token in (t.acting, t.side_up))


def test_what_the_bag_holds():
    table = party().add("Porter x3", side="Players").add("Dragon", side="Wyrms")
    table.set("Dragon", "tokens", "8")
    assert bag(table) == {"Aria": 2, "Borin": 2, "Players": 3, "Monsters": 8, "Wyrms": 8}
    assert "Bag: 23 tokens + End of Round." in table.board
    assert "Henchmen · 3 tokens" in table.board


@pytest.mark.parametrize(("cap", "orcs", "wolves"), [("off", 20, 2), ("on", 6, 2)])
def test_enemy_tokens_can_be_limited_to_twice_the_characters(cap, orcs, wolves):
    table = party(enemy_cap=cap).add("Orc x6").add("Wolf", side="Pack")
    assert bag(table) == {"Aria": 2, "Borin": 2, "Monsters": orcs, "Pack": wolves}


def test_each_token_is_drawn_in_half_of_all_rounds():
    table, rounds, turns = party().next(), 600, Counter()
    while table.round <= rounds:
        turns.update((e.round, e.text[0]) for e in table.do(actions.Next()).events if e.turn_of)
    each = {who: [turns[number, who] for number in range(1, rounds + 1)] for who in "ABO"}
    assert turns.total() / rounds == pytest.approx(6, abs=0.4)
    for who, tokens in {"A": 2, "B": 2, "O": 8}.items():
        assert max(each[who]) == tokens
        assert sum(each[who]) / rounds / tokens == pytest.approx(1 / 2, abs=0.045)
    # End of Round is as likely to fall before, between or after someone's two.
    for times in (0, 1, 2):
        assert each["A"].count(times) / rounds == pytest.approx(1 / 3, abs=0.06)


def test_a_characters_token_is_theirs():
    table = drawn_first("Aria")
    assert bag(table)["Aria"] == 1
    with table.refused("not Borin's turn|for Aria"):
        table.press("done", BORIN)
    table.press("done", ARIA)
    assert table.turns() == ["Aria"]


def test_done_takes_a_pool_in_rotation_from_round_to_round():
    table = party().next(40)
    orcs = [turn["name"] for turn in table.export["turns"] if "Orc" in turn["name"]]
    assert orcs[:12] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"] * 3


def test_one_member_may_use_all_of_its_pool_and_no_more():
    table = drawn_first("Aria")
    for _ in range(8):
        table.act("Orc 3")
        table.next()
    assert table.turns() == ["Orc 3"] * 8
    with table.refused("no token left in the bag for Orc 1"):
        table.act("Orc 1")
    table.edit("Orc 3", acted=False)
    assert bag(table)["Monsters"] == 8


def test_the_gm_chooses_who_uses_the_token_that_is_out():
    table = drawn_first("Monsters")
    table.press("go", who="Orc 4")
    assert (table.acting, table.side_up, bag(table)["Monsters"]) == ("Orc 4", None, 7)


def test_someone_marked_as_having_acted_is_left_out_of_the_rotation():
    table = drawn_first("Monsters")
    table.edit("Orc 1", acted=True)
    assert table.next().turns() == ["Orc 2"]


def test_the_tokens_of_the_fallen_come_out_when_the_round_ends():
    table = drawn_first("Aria")
    for name in ("Orc 1", "Borin"):
        table.edit(name, status="down")
    assert bag(table) == {"Aria": 1, "Monsters": 8}
    table.do(actions.NextRound())
    assert sum(bag(table).values()) == 2 + 6 - 1


def test_a_token_that_nobody_is_left_to_use_is_passed_over():
    table = drawn_first("Monsters")
    table.edit("Monsters", status="down")
    assert table.acting in ("Aria", "Borin")


def test_late_arrivals_put_their_tokens_in_at_once_and_only_once():
    table = drawn_first("Aria").join(CASS).add("Ogre")
    for hidden in (True, False):
        table.edit("Ogre", hidden=hidden)
    assert (table.acting, bag(table)) == (
        "Aria",
        {"Aria": 1, "Borin": 2, "Cass": 2, "Monsters": 10},
    )


def test_rounds_with_no_turn_are_announced_and_passed():
    tables = (Table("troika", seed).join(ARIA).next() for seed in count())
    table = next(t for t in tables if t.round == 3)
    assert table.last.count("End of Round, at the first draw.") == 2
    assert table.acting == "Aria"


def test_undo_puts_the_token_back_on_top_even_across_a_rounds_end():
    table = party().next()
    while table.round < 5:
        told = table.next().last
        assert "Token" not in table.undo().account
        assert table.next().last == told


def test_coming_back_puts_no_token_back():
    table = drawn_first("Aria")
    table.act("Borin")
    table.next().remove("Borin", BORIN)
    assert bag(table.join(BORIN))["Borin"] == 1


def test_an_idle_players_token_is_spent_and_the_next_is_drawn():
    table = drawn_first("Aria").rule("skip", 24)
    table.do(Skip(until=(9, 0)), CLOCK)
    assert "the bot skipped Aria" in table.last
    assert "Token: " in table.last
    assert table.turns() == []


def test_a_stand_in_is_called_and_plays_the_token():
    table = drawn_first("Aria")
    table.edit("Aria", stand_in=CASS.id)
    assert {call.player for call in calls_of(table.encounter)} == {CASS.id}
    assert table.next(by=CASS).turns() == ["Aria"]


def test_the_bot_draws_by_itself_once_there_are_two_sides():
    table = Table("troika", rolls="auto").join(ARIA, BORIN)
    assert (table.phase, table.round) == ("rolling", 1)
    assert "Token: " in table.add("Orc x4").last


def test_a_group_puts_in_tokens_for_each_member_and_no_more_when_it_splits():
    table = drawn_first("Aria").rule("groups", "on").add("Imp x3")
    assert bag(table)["Monsters"] == 8 + 6
    table.edit("Imp 2", bonus="1")
    assert bag(table)["Monsters"] == 8 + 6


def test_removing_a_fallen_member_adds_no_tokens():
    table = Table("troika", seed=1).add("Ann", player=2).add("Goblin x3", group=True)
    table.edit("Goblin 1", status="down")
    bag = table.begin().export["bag"]
    table.remove("Goblin 1")
    assert table.export["bag"] == bag
