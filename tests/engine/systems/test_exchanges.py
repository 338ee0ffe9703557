"""A World of Darkness exchange: declared, perhaps interrupted or dodged, and then rolled."""

from fractions import Fraction
from math import comb, sqrt

import pytest

from bot.engine.contract.questions import Choice, Form
from bot.engine.features.attacks import MakeAttack
from bot.engine.features.rolls import RollDice
from tests.kit.table import ARIA, GM, Table

MARCUS = "dodge 3, soak 2; Willpower 3/3; Blood 4/10; Machete: pool 4, 3 lethal"
VAMPIRE = "vampire, dodge 2, soak 2; Punch: pool 3, 3 bashing"


def alley(system="interrupts", vampire=VAMPIRE, **rules):
    table = Table(system, **rules).join(ARIA, name="Marcus", bonus="5").add("Vampire +8")
    table.stats(None, MARCUS, by=ARIA)
    table.stats("Vampire", vampire)
    return table.roll("Marcus", 11).roll("Vampire", 15)


def rolling(table, *faces, by=GM):
    table.dice.load(*faces)
    post = table.post(table.press("rolling", by))
    assert table.dice.loaded == []
    return post


def on_board(table):
    buttons = table.view.buttons
    return [one.verb.label for one in buttons.moves + buttons.table]


def marks(table, name):
    return next(c for c in table.fight.individuals if c.name == name).traits.get("marks", "")


def test_marcus_is_interrupted_passes_his_check_and_strikes_back():
    table = alley()
    assert table.attack("Machete", "Vampire", by=ARIA) == ""
    assert "Machete at Vampire" in table.board
    assert on_board(table) == [
        "Done",
        "Interrupt",
        "Rolling",
        "Dodge",
        "Join",
        "Undo",
        "GM",
        "More",
    ]
    table.tap("interrupt")
    table.attack("Punch", "Marcus")
    rolling(table, 7, 8, 2, *(6, 6, 1, 9), *(6, 2))
    assert marks(table, "Marcus") == "//"
    table.next()

    assert "Change action" in on_board(table) and len(on_board(table)) <= 8
    with table.refused("Change action takes a Willpower check"):
        table.attack("Machete", "Vampire", by=ARIA)
    table.dice.load(6, 2, 2)
    table.press("change", ARIA, check="roll")
    post = table.attack("Machete", "Vampire", 6, 7, 1, *(8, 8, 8), *(2, 9), by=ARIA)
    assert post.splitlines() == [
        "⚔️ Marcus's Machete: It hits Vampire. 2 lethal. XX hurt -1.",
        "-# Attack at difficulty 6: 1 success (6 7 1)",
        "-# Damage: 3 successes (8 8 8)",
        "-# Soak: 1 success",
    ]


def test_each_success_on_a_dodge_cancels_one_and_a_tie_misses():
    table = alley()
    table.attack("Machete", "Vampire", by=ARIA)
    table.tap("dodge")
    assert "It misses Vampire." in rolling(table, 6, 7, 2, 2, *(9, 9), by=ARIA)
    assert table.next().round == 2


def test_a_vampire_halves_bashing_and_a_mortal_soaks_no_lethal():
    table = alley()
    table.stats(None, "Kick: pool 1, 5 bashing", by=ARIA)
    table.attack("Kick", "Vampire", by=ARIA)
    rolling(table, 6, *[9] * 5, *(2, 2), by=ARIA)
    table.next()
    table.stats("Vampire", "Claw: pool 2, 2 lethal")
    table.attack("Claw", "Marcus", 6, *(6, 6))
    assert (marks(table, "Vampire"), marks(table, "Marcus")) == ("//", "XX")


def test_done_rolls_an_attack_that_is_still_declared():
    table = alley()
    table.attack("Machete", "Vampire", by=ARIA)
    table.dice.load(6, 2, 2, 2, *(6, 6, 6), *(2, 2))
    table.tap("done", ARIA)
    assert (marks(table, "Vampire"), table.acting) == ("XXX", "Vampire")


def test_an_attacker_whose_target_has_fallen_chooses_again_with_no_check():
    table = alley().add("Ghoul").roll("Ghoul", 12)
    table.attack("Machete", "Ghoul", by=ARIA)
    table.press("interrupt", who="Vampire")
    table.edit("Ghoul", status="down")
    assert "may choose again" in table.last
    table.next()
    assert "Machete" in table.attack("Machete", "Vampire", by=ARIA)


def test_in_declare_the_attack_is_chosen_while_declaring_and_rolled_in_its_turn():
    table = alley("declare")
    table.attack("Machete", "Vampire", by=ARIA)
    table.attack("Punch", "Marcus")
    assert (table.phase, table.acting) == ("acting", "Vampire")
    rolling(table, 6, 6, 6, *(6, 6, 6, 2, 2), *(2, 2))
    table.next()
    assert "(6 6 6)" in rolling(table, 6, 6, 6, *[2] * 5, by=ARIA)  # His wounds take a die.


def test_a_missing_dodge_or_soak_is_asked_for_once():
    table = alley(vampire="Punch: pool 3, 3 bashing")
    table.attack("Machete", "Vampire", by=ARIA)
    with pytest.raises(Form, match="Dodge: Vampire"):
        table.press("dodge")
    table.press("dodge", **{"dodge-pool": "1"})
    assert "has yet to soak" in rolling(table, 6, 6, 2, 2, 2, *(6, 6, 6, 2), by=ARIA)
    table.under_post("Soak", 6, soak="1", nature="vampire")
    assert marks(table, "Vampire") == "XX"
    assert "vampire, dodge 1, soak 1" in table.stats("Vampire", "morale 2").account.replace(
        "morale 2, ", ""
    )


def test_the_form_changes_the_difficulty_and_the_dice_and_spends_willpower():
    table = alley()
    answers = {
        "attack": "Machete",
        "whom": "Vampire",
        "difficulty": "9",
        "dice": "-2",
        "how": "spend",
    }
    table.do(MakeAttack(answers=answers), ARIA)
    post = rolling(table, 8, 1, *(2, 2, 2), by=ARIA)
    assert "Attack at difficulty 9, with Willpower: 1 success (8 1)" in post
    assert "Willpower 2/3" in table.board


def test_a_split_pool_gives_each_attack_its_share():
    table = alley(split_pools="on")
    table.stats(None, "Machete: pool 5, 3 lethal", by=ARIA)
    table.press("split", ARIA, actions="2")
    table.attack("Machete", "Vampire", by=ARIA)
    assert "(2 2 2)" in rolling(table, 2, 2, 2, by=ARIA)
    table.next(2)
    assert "(2 2)" in table.attack("Machete", "Vampire", 2, 2, by=ARIA)


def test_change_and_undo_work_as_for_any_attack():
    table = alley()
    table.attack("Machete", "Vampire", by=ARIA)
    rolling(table, 6, 2, 2, 2, *(6, 6, 6), *(2, 2), by=ARIA)
    table.under_post("Change", result="miss")
    assert marks(table, "Vampire") == ""
    table.undo()
    assert marks(table, "Vampire") == "XXX"
    table.undo()
    assert marks(table, "Vampire") == "" and "Rolling" in on_board(table)


def test_an_attack_out_of_turn_is_rolled_only_after_asking():
    with pytest.raises(Choice, match="nobody can interrupt or dodge"):
        alley().attack("Punch", "Marcus", who="Vampire")


def test_points_are_spent_where_they_are_used():
    table = alley()
    table.press("extra", ARIA, extra="2", pay="Blood")
    for _ in range(3):
        table.do(RollDice(dice="5 soak", willpower=True), ARIA)
    assert "Willpower 0/3" in table.board and "Blood 2/10" in table.board
    with table.refused("cannot spend 1"):
        table.do(RollDice(dice="5", willpower=True), ARIA)


def successes(dice, *, ones_cancel):
    """The exact chance of each number of successes at difficulty 6."""
    chances = {}
    for hits in range(dice + 1):
        for ones in range(dice - hits + 1):
            ways = comb(dice, hits) * comb(dice - hits, ones)
            chance = Fraction(ways * 5**hits * 4 ** (dice - hits - ones), 10**dice)
            net = max(0, hits - ones * ones_cancel)
            chances[net] = chances.get(net, 0) + chance
    return chances.items()


def test_the_odds_of_a_whole_exchange_agree_with_the_exact_ones():
    exact = [0] * 8
    for attack, a in successes(4, ones_cancel=True):
        for dodge, b in successes(2, ones_cancel=True):
            pool = 3 + attack - dodge - 1 if attack > dodge else 0
            for damage, c in successes(pool, ones_cancel=False):
                for soak, d in successes(2, ones_cancel=False):
                    exact[max(0, damage - soak)] += a * b * c * d

    table, trials, seen = alley(), 2000, [0] * 8
    table.attack("Machete", "Vampire", by=ARIA)
    table.tap("dodge")
    start = table.encounter, table.party
    for _ in range(trials):
        table.encounter, table.home.party = start
        table.press("rolling", ARIA)
        seen[len(marks(table, "Vampire"))] += 1
    for count, chance in zip(seen, exact, strict=True):
        assert abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 1
