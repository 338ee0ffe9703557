import pytest

from bot.engine.model import actions
from bot.engine.systems.savage_worlds import PACK
from tests.kit.table import ARIA, BORIN, Table


def stack(table, *cards):
    """Put these cards on top of the deck."""
    system, top = table.encounter.system, [PACK.index(card) for card in cards]
    system.deck = top + [card for card in system.deck if card not in top]
    return table


def dealt(*cards, edges=None):
    table = Table("savage-worlds").join(ARIA, BORIN).add("Orc")
    if edges:
        table.set("Aria", "edges", edges, by=ARIA)
    stack(table, *cards).press("deal")
    return table


def cards_left(table):
    return len(table.encounter.system.deck)


@pytest.mark.parametrize(
    ("cards", "order"),
    [
        (("K♠", "A♣", "2♠"), ["Borin", "Aria", "Orc"]),
        (("9♦", "9♣", "9♥"), ["Orc", "Aria", "Borin"]),
        (("A♠", "10♠", "Joker"), ["Orc", "Aria", "Borin"]),
    ],
)
def test_ace_is_high_suits_break_ties_and_a_joker_is_first(cards, order):
    table = dealt(*cards)
    assert [c["card"] for c in table.export["combatants"]] == list(cards)
    assert ("+2" in table.board) == ("Joker" in cards)
    assert table.play_round() == order


@pytest.mark.parametrize(("card", "left"), [("2♣", 51), ("Joker", 54)])
def test_used_cards_stay_out_until_a_round_with_a_joker(card, left):
    table = dealt("5♣", "6♣", card)
    table.play_round()
    assert cards_left(table) == left
    assert table.one("Orc")["card"] is None


def test_a_deck_that_runs_out_is_shuffled_without_the_cards_in_hand():
    table = Table("savage-worlds").add(",".join(f"Orc-{n}" for n in range(54)))
    del table.encounter.system.deck[5:]
    table.press("deal")
    assert sorted(c["card"] for c in table.export["combatants"]) == sorted(PACK)


def test_more_hands_than_cards_is_refused_and_points_to_groups():
    table = Table("savage-worlds").add(",".join(f"Orc-{n}" for n in range(55)))
    with table.refused("54 cards, and 55 would need one.*group"):
        table.press("deal")


def test_a_hold_outlasts_the_round_and_takes_the_place_of_a_card():
    table = dealt("A♠", "9♣", "2♣")
    table.press("hold", by=ARIA)
    assert table.play_round() == ["Borin", "Orc"]
    stack(table, "3♣", "4♣").press("deal")
    assert (table.one("Aria")["card"], table.acting) == (None, "Orc")
    table.tap("go", by=ARIA)
    assert table.play_round() == ["Aria", "Orc", "Borin"]
    assert table.begin().one("Aria")["card"] is not None


def test_with_everyone_holding_the_round_waits():
    table = dealt()
    for _ in range(3):
        table.press("hold")
    assert (table.round, table.buttons) == (1, ["I'll go"])
    assert "Everyone is holding" in table.board


@pytest.mark.parametrize(("drawn", "kept", "acting"), [("A♠", "A♠", "Aria"), ("2♣", "5♣", "Orc")])
def test_a_redraw_keeps_the_better_until_the_first_turn_is_over(drawn, kept, acting):
    table = dealt()
    table.play_round()
    stack(table, "5♣", "9♣", "K♣", drawn).press("deal")
    board = table.scope("redraw")
    table.press("redraw", by=ARIA, scope=board)
    assert (table.one("Aria")["card"], table.acting) == (kept, acting)
    with table.refused("already counted"):
        table.press("redraw", by=ARIA, scope=board)
    with table.refused("only the GM can undo"):
        table.undo(by=ARIA)
    assert "Redraw" not in table.next().buttons


@pytest.mark.parametrize(
    ("edges", "drawn", "kept"),
    [
        ("level-headed", ["4♣", "J♥"], "J♥"),
        ("Improved Level Headed", ["4♣", "J♥", "Q♦"], "Q♦"),
        ("quick", ["5♠", "2♣", "6♣"], "6♣"),
        ("level-headed, quick", ["5♠", "3♣", "4♦", "7♦"], "7♦"),
        ("hesitant", ["J♥", "4♣"], "4♣"),
        ("hesitant", ["4♣", "Joker"], "Joker"),
    ],
)
def test_edges_change_the_draw_and_the_board_shows_the_discards(edges, drawn, kept):
    table = dealt(*drawn, "8♣", "8♦", edges=edges)
    assert [c["card"] for c in table.export["combatants"]] == [kept, "8♣", "8♦"]
    assert all(card in table.board for card in drawn)


def test_quick_never_ends_on_five_or_less_and_favours_no_card_above():
    table, cards = Table("savage-worlds", seed=4).add("Ace"), []
    table.set("Ace", "edges", "quick")
    for _ in range(1900):
        table.history.clear()
        table.encounter.system.deck.clear()
        cards.append(table.next().one("Ace")["card"])
        table.do(actions.NextRound())
    assert set(cards) == set(PACK[16:])
    assert cards.count("Joker") / 1900 == pytest.approx(2 / 38, abs=0.015)
    assert sum(card[0] == "A" for card in cards) / 1900 == pytest.approx(4 / 38, abs=0.02)


def test_undoing_the_deal_and_dealing_again_gives_the_same_cards():
    table = dealt()
    before = table.export
    table.undo()
    table.press("deal")
    assert table.export == before


def test_edges_return_with_the_party():
    table = dealt(edges="quick")
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert table.one("Aria")["traits"] == {"edges": ("quick",)}


@pytest.mark.parametrize("rolls", ["ask", "auto"])
def test_an_undo_is_no_redeal_even_across_a_shuffle(rolls):
    table = Table("savage-worlds", rolls=rolls).add("Orc x20", group=False)
    while table.round < 5:
        before = table.next().export
        table.undo()
        assert table.next().export == before


def test_a_holder_who_steps_in_before_the_deal_takes_nobodys_redraw():
    table = dealt("A♠", "K♠", "2♠")
    table.press("hold", ARIA)
    table.next(2).tap("go", ARIA)
    table.tap("done", ARIA)
    table.press("deal")
    assert "Redraw" in table.buttons


def test_no_suit_is_drawn_as_an_emoji():
    table = dealt("A♠", "K♣", "2♥")
    stack(table, "3♦").press("redraw", BORIN)
    shown = table.board + " ".join(event.text for event in table.log)
    assert shown.count("\ufe0e") == sum(map(shown.count, "♠♣♥♦")) > 4


def test_the_gm_redraws_for_the_only_monster_without_being_told_that_only_players_can():
    table = Table("savage-worlds").add("Orc")
    stack(table, "2♥", "A♠").press("deal")
    table.press("redraw")
    assert table.one("Orc")["card"] == "A♠"
