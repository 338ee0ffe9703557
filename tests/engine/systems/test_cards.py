import pytest

from bot.engine.model import actions
from bot.engine.play.encounter import copy
from tests.kit.table import ARIA, BORIN, PARTY, Table, edit_of


def deck_size(table):
    return len(table.encounter.system.deck)


@pytest.mark.parametrize(
    ("bonus", "per_card", "cards"),
    [(0, 4, 1), (3, 4, 1), (4, 4, 2), (8, 4, 3), (-9, 4, 1), (99, 4, 10), (4, 2, 3)],
)
def test_a_bonus_earns_cards(bonus, per_card, cards):
    table = Table("cards", per_card=per_card).add(f"Elf {bonus:+}")
    assert f"{cards} card" in table.board
    assert deck_size(table) == cards


def test_the_gm_may_set_cards_outright_but_never_below_the_turns():
    table = Table("cards").add("Elf +8")
    table.edit("Elf", cards=1)
    assert deck_size(table) == 1
    table.edit("Elf", turns=2)
    assert deck_size(table) == 2
    table.edit("Elf", cards=None)
    assert deck_size(table) == 3


@pytest.mark.parametrize(("rule", "turns"), [("earlier", 1), ("turns", 3)])
def test_extra_cards_are_passed_over_unless_they_are_turns(rule, turns):
    table = Table("cards", extra_cards=rule).add("Elf +8, Orc")
    assert sorted(table.play_round()) == ["Elf"] * turns + ["Orc"]


def test_deal_all_shows_the_order_that_is_then_played():
    table = Table("cards", seed=3).add("Ant, Bee +4, Cat, Dog +8, Eel")
    table.press("deal-all")
    shown = [row.name for section in table.view.sections for row in section.rows]
    assert table.play_round() == shown


def test_only_the_gm_deals():
    table = Table("cards").join(ARIA).add("Orc")
    with table.refused("Only the GM"):
        table.press("deal-one", by=ARIA)
    with table.refused("the GM deals"):
        table.roll(by=ARIA)


def test_next_deals_as_last_time_even_if_the_rest_was_laid_out():
    table = Table("cards").add("Orc x4")
    table.press("deal-one")
    table.press("deal-all")
    table.play_round()
    assert "3 cards face down" in table.next().board


def test_the_face_down_order_shows_nowhere():
    table = Table("cards", seed=5).join(*PARTY).add("Orc x3, Ogre +8")
    table.press("deal-one")
    seen = table.components, table.export
    table.encounter = copy(table.encounter)
    deck = table.encounter.system.deck
    assert deck != deck[::-1]
    deck.reverse()
    assert (table.components, table.export) == seen


def test_undo_puts_the_card_back_on_top():
    table = Table("cards").add("Orc x9")
    table.press("deal-one")
    first, second = table.acting, table.next().acting
    table.undo()
    assert table.acting == first
    assert table.next().acting == second
    table.undo()
    table.undo()
    table.press("deal-one")
    assert table.acting == first


def test_with_no_reroll_the_order_repeats():
    table = Table("cards", reroll="never").add("Orc x5, Elf +8")
    assert table.play_round() == table.play_round() == table.play_round()


def test_a_late_arrival_is_shuffled_into_the_part_still_to_come():
    places = set()
    for seed in range(30):
        table = Table("cards", seed=seed).add("Orc x4").begin().next()
        acting = table.acting
        assert table.add("Late").acting == acting
        places.add(table.play_round().index("Late"))
    assert places == {2, 3, 4}


def first_up(names, deals):
    table = Table("cards", seed=11).add(names)
    for _ in range(deals):
        table.history.clear()
        yield table.next().acting
        table.do(actions.NextRound())


def test_k_cards_of_n_come_first_k_times_in_n():
    firsts = list(first_up("Elf +8, Orc x7", 3000))
    assert firsts.count("Elf") / 3000 == pytest.approx(3 / 10, abs=0.025)
    for orc in range(1, 8):
        assert firsts.count(f"Orc {orc}") / 3000 == pytest.approx(1 / 10, abs=0.02)


def test_two_cards_beat_one_two_times_in_three():
    assert list(first_up("Elf +4, Orc", 3000)).count("Elf") / 3000 == pytest.approx(
        2 / 3, abs=0.025
    )


@pytest.mark.parametrize(
    "change",
    [actions.SetRule(rule="extra_cards", value="earlier"), edit_of("Elf", cards=1)],
)
def test_a_turn_that_a_change_takes_away_closes(change):
    table = Table("cards", extra_cards="turns").add("Elf +4").begin().next().add("Orc")
    table.do(change)
    assert table.play_round() == ["Elf", "Orc"]


@pytest.mark.parametrize("verb", ["done", "hold"])
def test_a_player_cannot_undo_any_step_that_turned_a_card(verb):
    table = Table("cards").join(*PARTY)
    table.press("deal-one")
    table.next()
    player = next(p for p in PARTY if p.name == table.acting)
    table.press(verb, by=player)
    with table.refused("showed a die or a card"):
        table.undo(by=player)


def test_a_player_cannot_undo_joining_a_deck_that_is_laid_out():
    table = Table("cards").add("Orc x3").begin().next().join(ARIA)
    with table.refused("showed a die or a card"):
        table.undo(by=ARIA)


def test_a_returning_character_keeps_its_cards():
    table = Table("cards").join(ARIA)
    table.edit("Aria", cards=3)
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert "Aria · 3 cards" in table.board
    table.remove("Aria")
    assert "Aria · 3 cards" in table.join(ARIA).board


def turned(table):
    return [row.name for s in table.view.sections if s.title == "Turned" for row in s.rows]


@pytest.mark.parametrize("seed", range(10))
def test_turned_lists_the_turns_as_they_were_taken(seed):
    table = Table("cards", seed).add("Ann +8, Bo +12, Cy, Di +4")
    table.press("deal-one")
    table.press("hold")
    while table.round == 1:
        assert turned(table) == [*table.turns(), table.acting]
        table.next()


@pytest.mark.parametrize("seed", range(10))
def test_a_kept_order_survives_a_turn_given_back_and_an_absence(seed):
    table = Table("cards", seed, reroll="never").add("Ann, Bo, Cy, Di, Ed").begin()
    order = table.play_round()
    table.next(2).edit(order[0], acted=False)
    table.edit(order[4], status="away")
    table.play_round()
    table.edit(order[4], status="up")
    assert table.play_round() == order


@pytest.mark.parametrize("cards_for", ["combatants", "sides"])
def test_a_card_that_was_turned_stays_up_when_a_boss_is_added(cards_for):
    for seed in range(10):
        table = Table("cards", seed, cards_for=cards_for).join(ARIA, BORIN)
        table.press("deal-one")
        called = table.export["called"]
        table.add("Boss +40 (turns 4)")
        assert table.export["called"] == called


def test_laid_out_monsters_show_in_their_order():
    tables = [Table("cards", seed).add("Dog x3") for seed in range(12)]
    for table in tables:
        table.press("deal-all")
    lines = {table.board.split("Laid out**\n")[1].split("\n")[0]: table for table in tables}
    assert lines["▫️ Dog 2, 1"].play_round() == ["Dog 3", "Dog 2", "Dog 1"]
