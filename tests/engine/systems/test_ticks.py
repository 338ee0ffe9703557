"""A clock of ticks."""

from tests.kit.table import ARIA, Table


def ticks_played(table, count, costs=()):
    costs, played = dict(costs), []
    for _ in range(count):
        name = table.acting
        played.append(f"{name} {table.one(name)['initiative']}")
        if name in costs:
            table.press("cost", cost=str(costs.pop(name)))
        else:
            table.press("done")
    return ", ".join(played)


def test_counting_down_the_round_ends_when_all_are_at_nothing():
    table = Table("ticks").ranked(Ann=10, Orc=6)
    assert ticks_played(table, 6) == "Ann 10, Ann 7, Orc 6, Ann 4, Orc 3, Ann 1"
    assert (table.round, table.phase) == (2, "rolling")


def test_counting_up_done_pays_the_last_cost_and_ten_ticks_are_a_round():
    table = Table("ticks", order="low").ranked(Ann=2, Orc=4)
    assert ticks_played(table, 5, {"Ann": 5, "Orc": 8}) == "Ann 2, Orc 4, Ann 7, Orc 12, Ann 12"
    assert (table.turns(1), table.turns(2)) == (["Ann", "Orc", "Ann"], ["Orc", "Ann"])


def test_on_one_tick_the_higher_tiebreak_goes_first():
    table = Table("ticks").ranked(Ann=9, Orc=6)
    table.set("Ann", "tiebreak", "1")
    assert ticks_played(table, 3) == "Ann 9, Ann 6, Orc 6"


def test_a_late_arrival_counts_from_the_current_tick():
    table = Table("ticks", order="low").ranked(Ann=2, Orc=4).next()
    table.dice.load(5)
    assert table.join(ARIA).one("Aria")["initiative"] == 9


def with_ann_at_nothing():
    table = Table("ticks").ranked(Ann=3, Orc=2, Imp=1)
    table.press("done")
    return table


def test_a_move_next_to_one_who_is_done_costs_no_turn():
    table = with_ann_at_nothing()
    table.edit("Orc", before="Ann")
    assert ticks_played(table, 2) == "Imp 1, Orc 1"


def test_a_move_gives_no_turn_to_one_who_is_done():
    table = with_ann_at_nothing()
    table.edit("Ann", after="Orc")
    assert (ticks_played(table, 2), table.round) == ("Orc 2, Imp 1", 2)


def test_an_action_costs_at_least_one_tick():
    table = Table("ticks").ranked(Ann=10, Orc=6)
    with table.refused("1 to 99"):
        table.press("cost", cost="0")


def test_counting_up_the_first_round_is_the_first_ten_ticks_with_a_turn_in_them():
    table = Table("ticks", order="low").ranked(Ann=12, Orc=19)
    assert ticks_played(table, 5) == "Ann 12, Ann 15, Ann 18, Orc 19, Ann 21"
    assert table.turns(1) == ["Ann", "Ann", "Ann", "Orc"]


def test_counting_up_the_tenth_tick_is_the_last_of_its_round():
    table = Table("ticks", order="low").ranked(Ann=7, Orc=11)
    assert ticks_played(table, 3) == "Ann 7, Ann 10, Orc 11"
    assert table.turns(1) == ["Ann", "Ann"]
