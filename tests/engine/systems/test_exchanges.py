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
        alley().next().attack("Machete", "Vampire", by=ARIA)


def test_points_are_spent_where_they_are_used():
    table = alley()
    table.press("extra", ARIA, extra="2", pay="Blood")
    for _ in range(3):
        table.do(RollDice(dice="5 soak", willpower=True), ARIA)
    assert "Willpower 0/3" in table.board and "Blood 2/10" in table.board
    with table.refused("cannot spend 1"):
        table.do(RollDice(dice="5", willpower=True), ARIA)


def test_fewer_extra_actions_give_back_only_what_was_paid():
    table = alley()
    table.press("extra", ARIA, extra="1", pay="")
    table.press("extra", ARIA, extra="3", pay="Blood")
    assert "Blood 2/10" in table.board
    table.press("extra", ARIA, extra="0", pay="Blood")
    assert "Blood 4/10" in table.board


def test_a_dodge_with_a_check_and_no_pool_is_one_form_and_a_failure_keeps_the_pool():
    table = alley("declare", vampire="Punch: pool 3, 3 bashing").roll("Marcus", 20)
    table.attack("Punch", "Marcus")
    table.attack("Machete", "Vampire", by=ARIA)
    with pytest.raises(Form) as asked:
        table.press("dodge", who="Vampire")
    assert [field.key for field in asked.value.fields] == ["dodge-pool", "check", "willpower"]
    table.press("dodge", who="Vampire", check="failed", **{"dodge-pool": "4"})
    assert "dodge 4" in table.stats("Vampire", "soak 2").account


def test_a_dodge_pressed_before_the_attack_meets_it_and_no_other():
    table = alley()
    table.press("dodge", who="Vampire")
    assert "It misses Vampire." in table.attack("Machete", "Vampire", 6, 2, 2, 2, *(9, 9), by=ARIA)
    again = MakeAttack(name="Machete", target="Vampire", choices={"now": "yes"})
    table.dice.load(6, 2, 2, 2)
    assert "Dodge" not in table.post(table.do(again, ARIA))


def test_a_dodge_that_is_declared_before_any_attack_asks_for_its_pool():
    table = alley("declare", vampire="Punch: pool 3, 3 bashing").roll("Marcus", 20)
    with pytest.raises(Form, match="Dodge: Vampire"):
        table.press("dodge", who="Vampire")


def test_dodge_leaves_the_board_once_the_target_has_dodged():
    table = alley()
    table.attack("Machete", "Vampire", by=ARIA)
    table.tap("dodge")
    assert "Dodge" not in on_board(table)


def test_nobody_is_asked_to_dodge_their_own_attack():
    table = alley().next()
    assert "Punch" in table.attack("Punch", "Vampire")


def test_one_attack_at_several_targets_divides_its_pool():
    table = alley().add("Ghoul").roll("Ghoul", 12)
    table.stats(None, "Machete: pool 5, 3 lethal", by=ARIA)
    table.attack("Machete", "Vampire, Ghoul", by=ARIA)
    post = rolling(table, *(2, 2, 2), *(3, 3), by=ARIA)
    assert "(2 2 2)" in post and "(3 3)" in post


def test_an_attacker_whose_target_is_gone_is_held_to_nothing():
    table = alley().add("Ghoul").roll("Ghoul", 12)
    table.attack("Machete", "Ghoul", by=ARIA)
    table.press("interrupt", who="Vampire")
    table.remove("Ghoul")
    table.next()
    assert "Change action" not in table.board
    assert "Marcus dodges" in table.press("dodge", ARIA).account


def test_an_attack_keeps_the_typed_words_that_its_attacker_is_held_to():
    table = alley("declare")
    table.press("declare", ARIA, action="flee")
    table.attack("Machete", "Vampire", by=ARIA)
    assert "“flee: Machete at Vampire”" in table.board


def test_one_who_leaves_a_group_rolls_their_own_part_of_its_attack():
    table = Table("declare").join(ARIA, name="Marcus", bonus="5").add("Ghoul x3", group=True)
    table.stats("Ghoul", "Knife: pool 1, 1 lethal")
    table.roll("Marcus", 11).roll("Ghoul", 8)
    table.attack("Knife", "Marcus")
    table.next()
    table.edit("Ghoul 3", group=False)
    table.next()
    first = rolling(table, 2)
    table.next()
    headings = {post.partition(":")[0].splitlines()[0] for post in (first, rolling(table, 2))}
    assert headings == {"⚔️ Ghoul 3's Knife", "⚔️ **Knife from Ghoul 1–2**"}


def test_an_attack_that_was_struck_from_the_stats_says_that_it_is_not_rolled():
    table = alley()
    table.attack("Machete", "Vampire", by=ARIA)
    table.stats(None, "Machete: +3, 1d8", by=ARIA)
    assert "can no longer be made" in table.press("rolling", ARIA).account


def test_an_attack_whose_counter_is_empty_never_holds_up_the_turn():
    table = alley()
    table.stats(None, "Vitae 1/1; Claw: pool 2, 2 aggravated, uses Vitae", by=ARIA)
    table.attack("Claw", "Vampire", by=ARIA)
    table.stats(None, "Vitae 0/1", by=ARIA)
    assert "can no longer be made" in table.tap("done", ARIA).account
    table.undo()
    with table.refused("Marcus has no Vitae left to spend"):
        table.attack("Claw", "Vampire", by=ARIA)


def test_a_second_tap_on_rolling_is_told_that_the_dice_are_rolled():
    table = alley("declare")
    table.attack("Machete", "Vampire", by=ARIA)
    table.attack("Punch", "Marcus")
    scope = table.scope("rolling")
    table.press("rolling", scope=scope)
    with table.refused("already rolled"):
        table.press("rolling", scope=scope)


def test_the_table_is_not_told_a_monsters_difficulty():
    table = alley(vampire="Punch: pool 1, 3 bashing, diff 8").next()
    assert table.attack("Punch", "Marcus", 7).endswith("-# Attack: failure")


def test_a_players_vampire_is_shown_why_bashing_is_less():
    table = alley().next()
    table.stats(None, "vampire", by=ARIA)
    post = table.attack("Punch", "Marcus", 6, 2, 2, *(6, 6, 6), *(2, 2))
    assert post.endswith("A vampire halves bashing.") and marks(table, "Marcus") == "/"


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


def test_an_attack_by_someone_higher_offers_to_interrupt():
    table = alley()
    with pytest.raises(Choice) as asked:
        table.attack("Punch", "Marcus", who="Vampire")
    assert [*asked.value.options.values()] == ["Interrupt", "Roll it now"]
    table.attack("Punch", "Marcus", who="Vampire", choices={"now": "cut"})
    assert table.acting == "Vampire" and "Punch at Marcus" in table.board
