import pytest

from bot.engine.contract.questions import Choice
from bot.engine.contract.step import Rest
from bot.engine.features.counters import Count
from bot.engine.model import actions
from tests.kit.lists import accepted
from tests.kit.table import ARIA, BORIN, GM, Table


def lair():
    return Table("classic").join(ARIA, BORIN).ranked(Aria=20, Dragon=10, Borin=5)


def count(table, who, name, change=None, refill=None, by=GM):
    return table.do(Count(who=who, name=name, change=change, refill=refill), by)


def values(table, who):
    return {name: one["value"] for name, one in table.one(who)["counters"].items()}


def pick(table, label, by):
    with pytest.raises(Choice) as menu:
        table.do(Count(), by)
    [key] = [key for key, text in menu.value.options.items() if text == label]
    return menu.value.action.with_choice(menu.value.name, key)


def test_a_players_counter_is_public_and_stays_within_its_numbers():
    table = lair()
    assert "Count" not in [button.label for button in table.every_button]
    count(table, "Aria", "Ki", "5/5", by=ARIA)
    count(table, "Aria", "k", "−1", by=ARIA)
    assert table.one("Aria")["counters"] == {"Ki": {"value": 4, "max": 5}}
    assert "Ki 4/5" in table.board
    assert "Count" in [button.label for button in table.every_button]
    with table.refused("has Ki 4/5, and cannot spend 5"):
        count(table, "Aria", "Ki", "-5")
    with table.refused("not your character"):
        count(table, "Aria", "Ki", "-1", by=BORIN)
    count(table, "Aria", "Ki", "+3")
    assert values(table, "Aria") == {"Ki": 5}
    count(table, "Aria", "Ki", "none")
    assert values(table, "Aria") == {}


@pytest.mark.parametrize(
    ("change", "refill", "reason"),
    [
        ("-1", None, "has no counter"),
        ("6/5", None, "like 3/5"),
        ("0", None, "like 3/5"),
        ("lots", None, "not a count"),
        ("5/5", "often", "Refill is"),
    ],
)
def test_refusals(change, refill, reason):
    table = lair()
    with table.refused(reason):
        count(table, "Aria", "Ki", change, refill)


def test_one_pick_spends_once_or_counts_up():
    table = lair()
    count(table, "Aria", "Ki", "5/5")
    count(table, "Aria", "Failed saves", "0/3")
    spend = pick(table, "Aria: Ki -1", ARIA)
    table.do(spend, ARIA)
    with table.refused("has changed since"):
        table.do(spend, ARIA)
    table.do(pick(table, "Aria: Failed saves +1", ARIA), ARIA)
    assert values(table, "Aria") == {"Ki": 4, "Failed saves": 1}


def test_the_gms_counters_change_nothing_public_and_only_the_gm_hears_of_a_recharge():
    table, plain = lair(), lair()
    count(table, "Dragon", "Breath", refill="Recharge 5–6")
    count(table, "Dragon", "Breath")
    for face, told, value in ((4, "does not recharge on a 4", 0), (5, "recharges on a 5", 1)):
        table.dice.load(face)
        outcome = table.do(actions.Next(), ARIA)
        assert told in outcome.for_gm
        assert "Breath" not in outcome.account + outcome.aside
        assert not outcome.past.gm_only
        assert values(table, "Dragon") == {"Breath": value}
        assert table.next(2).components == plain.next(3).components


def test_refills_and_the_next_fight():
    table = lair()
    for refill in ("turn", "round", "short-rest", "long-rest", "never"):
        count(table, "Borin", refill, "0/1", refill)

    def full():
        return {name for name, value in values(table, "Borin").items() if value}

    table.next(2)
    assert full() == {"turn"}
    table.next()
    assert full() == {"turn", "round"}
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    for rest, more in ((Rest.SHORT, {"short-rest"}), (Rest.LONG, {"short-rest", "long-rest"})):
        table.do(actions.TakeRest(kind=rest, who="Borin"))
        assert full() == {"turn", "round", *more}


def test_a_legendary_action_that_costs_two_is_one_step():
    table = lair()
    table.set("Dragon", "legendary", "3")
    count(table, "Dragon", "Legendary resistance", "3/3")
    table.do(pick(table, "Dragon: legendary -2", GM))
    assert "legendary 1/3" in table.board
    with table.refused("cannot spend 2"):
        count(table, "Dragon", "legendary", "-2")
    table.undo()
    assert values(table, "Dragon") == {"legendary": 3, "Legendary resistance": 3}
    table.next()
    with table.refused("between others' turns"):
        count(table, "Dragon", "legendary", "-1")


def test_lists_take_counters_and_leave_statistics_alone():
    table = Table("classic").add(
        "Dragon (legendary 3, legendary resistance 3/3, breath recharge 5-6, CR 1/4, HD 1/1), "
        "Mage x2 (Fireball 3/day, range 30/120)"
    )
    assert values(table, "Dragon") == {"legendary": 3, "legendary resistance": 3, "breath": 1}
    assert table.one("Dragon")["secret_notes"] == ["CR 1/4, HD 1/1"]
    assert "resistance" not in table.board
    count(table, "Mage 2", "fireball")
    assert [values(table, f"Mage {n}") for n in (1, 2)] == [{"Fireball": 3}, {"Fireball": 2}]


def test_a_stat_block_gives_the_counters_in_its_titles():
    table, block = (
        Table("classic"),
        (
            "Young Dragon\nLarge dragon, chaotic evil\n"
            "Armor Class 18\nHit Points 178 (17d10 + 85)\n"
            "Legendary Resistance (3/Day). If it fails a save, it can succeed instead.\n"
            "Actions\nFire Breath (Recharge 5–6). It exhales fire in a 30-foot cone."
        ),
    )
    table.do(accepted(block))
    assert values(table, "Young Dragon") == {"Legendary Resistance": 3, "Fire Breath": 1}


def test_a_table_that_carries_nothing_starts_with_its_counters_as_they_began():
    table = lair().rule("carry", "none")
    for name, first, change in (("Ki", "5/5", "-2"), ("Death saves", "0/3", "+2")):
        count(table, "Aria", name, first)
        count(table, "Aria", name, change)
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert values(table, "Aria") == {"Ki": 5, "Death saves": 0}


def test_a_new_counter_whose_name_begins_another_is_asked_about():
    table = lair()
    count(table, "Aria", "Slots 2", "3/3")
    with pytest.raises(Choice) as asked:
        count(table, "Aria", "Slots", "1")
    assert [*asked.value.options.values()] == ["Make “Slots”", "Change “Slots 2”"]
    table.do(asked.value.action.with_choice(asked.value.name, "new"))
    assert values(table, "Aria") == {"Slots 2": 3, "Slots": 1}


def test_a_fallen_member_of_a_group_rolls_for_no_recharge():
    table = Table("classic").join(ARIA).add("Hound x2", group=True)
    table.roll("Hounds", 10).roll("Aria", 20)
    count(table, "all Hound", "Breath", refill="recharge 5")
    count(table, "all Hound", "Breath")
    table.edit("Hound 2", status="down")
    table.dice.load(6, 6)
    table.next()
    assert [values(table, f"Hound {n}")["Breath"] for n in (1, 2)] == [1, 0]
