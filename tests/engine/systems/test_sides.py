import pytest

from bot.engine.contract.questions import Choice
from bot.engine.model import actions
from tests.kit.table import ARIA, BORIN, CASS, DARA, GM, PARTY, Table


def skirmish(system="sides", goblins=6, **rules):
    return Table(system, **rules).join(*PARTY).add(f"Goblin x{goblins}")


@pytest.mark.parametrize(
    ("slots", "first", "second", "order"),
    [
        (1, 3, 3, "A B A B A B"),
        (1, 4, 6, "A B A B A B A B B B"),
        (1, 5, 2, "A B A B A A A"),
        (2, 5, 5, "A2 B2 A2 B2 A1 B1"),
        (2, 3, 7, "A2 B2 A1 B2 B2 B1"),
        ("all", 4, 6, "A4 B6"),
        ("proportional", 4, 4, "A B A B A B A B"),
        ("proportional", 5, 2, "A2 B1 A3 B1"),
        ("proportional", 4, 6, "A1 B1 A1 B1 A1 B2 A1 B2"),
        ("proportional", 9, 3, "A3 B1 A3 B1 A3 B1"),
        ("front-loaded", 2, 5, "A1 B3 A1 B2"),
    ],
)
def test_the_order_of_slots(slots, first, second, order):
    table = Table(slots=slots).add(f"A x{first}", side="A").add(f"B x{second}", side="B")
    table.roll("A", 6).roll("B", 1)
    expected = "".join(slot[0] * int(slot[1:] or 1) for slot in order.split())
    assert "".join(name[0] for name in table.play_round()) == expected


@pytest.mark.parametrize(
    ("system", "die", "slots", "first"),
    [
        ("sides", "d6", "1", "winner"),
        ("batches", "d6", "2", "winner"),
        ("proportional", "2d6", "proportional", "loser"),
        ("whole-sides", "d6", "all", "winner"),
    ],
)
def test_each_preset_has_its_defaults(system, die, slots, first):
    expected = {"die": die, "slots": slots, "first": first, "reroll": "round"}
    assert Table(system).fight.rules.items() >= expected.items()


def test_the_loser_goes_first_when_the_rule_says_so():
    assert skirmish("proportional").sides_roll(9, 4).side_up == "Monsters"


def test_a_tie_is_rolled_off_among_the_tied_only_and_shown():
    table = skirmish().add("Wolf", side="Wolves").roll("Wolves", 1).roll("Players", 4)
    table.dice.load(3, 3, 2, 5)
    table.roll("Monsters", 4)
    assert table.side_up == "Monsters"
    assert "4 (roll-off 3 2)" in table.board
    assert "4 (roll-off 3 5)" in table.board
    assert table.board.count("(roll-off") == 2


@pytest.mark.parametrize(("verb", "up"), [("first", "Players"), ("last", "Monsters")])
def test_the_winner_may_choose(verb, up):
    table = skirmish(first="choice").sides_roll(5, 2)
    assert (table.phase, table.buttons) == ("choosing", ["We go first", "They go first"])
    table.press(verb, by=BORIN)
    assert (table.phase, table.side_up) == ("acting", up)


def test_the_loser_may_not_choose_and_next_chooses_first():
    table = skirmish(first="choice").sides_roll(2, 5)
    with table.refused("Monsters won"):
        table.press("first", by=ARIA)
    assert table.next().side_up == "Monsters"


def test_one_player_rolls_for_all_and_the_gm_for_the_monsters_alone():
    table = skirmish().add("Hireling", side="Players").roll()
    assert "Players to roll" in table.board
    with table.refused("/init next rolls for the rest"):
        table.roll()
    table.roll(by=CASS)
    assert table.phase == "acting"
    with table.refused("Cass already rolled 4 .* for Players. Now: Monsters to act."):
        table.roll(by=DARA)


def test_a_bonus_typed_with_a_roll_is_added_to_the_side_die():
    table = skirmish()
    table.dice.load(3)
    assert "5 (3+2)" in table.roll(by=ARIA, bonus="2").board


def test_a_total_for_two_sides_asks_which():
    table = skirmish().add("Wolf", side="Wolves")
    with pytest.raises(Choice) as asked:
        table.roll(result=3)
    assert list(asked.value.options.values()) == ["Monsters", "Wolves"]


def test_play_waits_for_two_sides_and_keeps_the_early_roll():
    table = Table().roll(by=ARIA, result=5)
    assert table.phase == "rolling"
    assert "Waiting for a second side" in table.board
    assert table.add("Goblin").roll(result=2).side_up == "Players"


def test_a_new_side_rolls_until_the_first_turn_and_goes_last_after_it():
    table = skirmish(goblins=2).sides_roll(4, 2).add("Wolf", side="Wolves")
    assert table.phase == "rolling"
    assert table.roll("Wolves", 6).next().turns() == ["Wolf"]
    table.add("Bear", side="Bears")
    assert table.play_round()[:4] == ["Wolf", "Aria", "Goblin 1", "Bear"]


def test_a_ninth_side_is_refused():
    table = Table()
    for number in range(8):
        table.add(f"Unit{number}", side=f"Side{number}")
    with table.refused("8 sides"):
        table.add("One more", side="Ninth")


def test_with_no_reroll_the_next_round_opens_in_the_same_order():
    table = skirmish(reroll="never").sides_roll(1, 6)
    first = table.play_round()
    assert table.phase == "acting"
    assert table.play_round() == first


def test_done_takes_the_slot_and_finishes_it():
    table = skirmish().sides_roll()
    table.press("done", by=CASS)
    assert (table.turns(), table.side_up) == (["Cass"], "Monsters")


def test_a_claimed_slot_is_nobody_elses():
    table = skirmish().sides_roll()
    table.press("go", by=BORIN)
    assert table.acting == "Borin"
    with table.refused("Borin's turn"):
        table.press("done", by=ARIA)


def test_someone_spent_is_told_who_is_not():
    table = skirmish().sides_roll()
    table.press("done", by=ARIA)
    table.next()
    with table.refused("Aria has already acted this round. Borin, Cass and Dara have not."):
        table.press("done", by=ARIA)


def test_the_gms_done_asks_who_went_only_among_players():
    table = skirmish().sides_roll()
    with pytest.raises(Choice, match="Who went"):
        table.press("done")
    table.next()
    table.press("done")
    assert table.turns() == ["Aria", "Goblin 1"]


def test_finish_side_takes_the_slot_or_all_the_leftovers():
    table = skirmish("batches", goblins=9).sides_roll(1, 6)
    with table.refused("Only the GM"):
        table.press("finish", by=ARIA)
    table.press("finish")
    assert (len(table.turns()), table.side_up) == (2, "Players")
    table.next(6).press("finish")
    assert (len(table.turns()), table.round) == (13, 2)


def test_in_a_slot_of_several_each_press_on_one_board_counts_once():
    table = skirmish("whole-sides").join(ARIA, name="Hawk").sides_roll()
    board = table.scope("done")
    table.press("done", by=ARIA, who="Aria", scope=board)
    for doubled in (ARIA, GM):
        with table.refused("already over"):
            table.press("done", by=doubled, scope=board)
    table.press("done", by=BORIN, scope=board)
    assert table.turns() == ["Aria", "Borin"]


def test_a_full_slot_takes_no_more_presses_from_its_board():
    table = skirmish("batches").sides_roll()
    board = table.scope("done")
    table.press("done", by=ARIA, scope=board)
    table.press("done", by=BORIN, scope=board)
    with table.refused("already over"):
        table.press("done", by=CASS, scope=board)


def test_the_gms_floor_out_of_slot_suspends_and_uses_no_slot():
    table = skirmish().sides_roll()
    table.press("go", by=ARIA)
    table.act("Goblin 4")
    assert "Then Aria resumes" in table.board
    assert table.next().acting == "Aria"
    assert table.next().side_up == "Monsters"
    assert table.play_round().count("Goblin 4") == 1


def test_going_down_in_a_claimed_slot_moves_play_forward():
    table = skirmish().sides_roll()
    table.press("go", by=ARIA)
    table.edit("Aria", status="down")
    assert (table.side_up, table.turns()) == ("Monsters", [])


def test_a_surprised_side_sits_out_one_round():
    table = skirmish(goblins=2)
    table.edit("players", acted=True)
    assert table.sides_roll().play_round() == ["Goblin 1", "Goblin 2"]
    assert len(table.play_round()) == 6


def test_the_last_side_standing_plays_on():
    table = skirmish().sides_roll().next()
    table.edit("Monsters", status="down")
    table.do(actions.NextRound())
    assert table.play_round() == ["Aria", "Borin", "Cass", "Dara"]


def with_a_hireling(**rules):
    table = Table("whole-sides", **rules).join(ARIA).add("Hireling", side="Players")
    return table.add("Orc x2").sides_roll()


def test_finish_side_names_the_players_whose_turns_it_ends():
    table = with_a_hireling()
    assert "Finish side, with Aria" in str(table.components)
    table.press("finish")
    assert "The GM ends the turn of Aria." in table.last


def test_finish_side_spends_the_gms_own_first():
    table = Table("batches").join(ARIA).add("Hireling x2", side="Players").add("Orc").sides_roll()
    table.press("finish")
    assert table.turns() == ["Hireling 1", "Hireling 2"]


def test_the_choice_of_who_goes_first_names_the_sides():
    table = with_a_hireling(first="choice")
    assert [b.label for b in table.moves][:2] == ["Players go first", "Monsters go first"]


def test_a_renamed_side_keeps_its_roll_and_its_slot():
    table = Table("batches").join(ARIA).add("Orc x3").add("Imp", hidden=True).sides_roll(1, 6)
    table.next().edit("Monsters", side="Horde")
    assert (table.side_up, table.one("Imp")["side"]) == ("Horde", "Horde")
    assert "**Horde**  🎲 6" in table.board
    assert table.play_round() == ["Orc 1", "Orc 2", "Aria", "Orc 3"]


def test_die_and_first_wait_until_a_roll_under_way_is_over():
    table = Table().join(ARIA).add("Orc").roll("Players", 6)
    table.rule("die", "d20").rule("first", "loser")
    assert "One d6 a side" in table.board
    assert table.roll("Monsters", 1).play_round() == ["Aria", "Orc"]
    assert "One d20 a side" in table.board
    assert table.sides_roll().play_round() == ["Orc", "Aria"]


def test_done_stays_when_the_only_monster_falls_in_the_first_turn():
    table = Table().join(ARIA).add("Orc").sides_roll()
    table.edit("Orc", status="down")
    table.tap("done", ARIA)
    assert table.turns() == ["Aria"]
    assert (table.round, table.phase) == (2, "acting"), "The last side standing need not roll."


def test_the_gm_corrects_a_sides_die():
    table = Table().join(ARIA, BORIN).add("Orc x2").sides_roll(61, 3).roll("Players", 1)
    assert table.side_up == "Monsters"
    table.next(2).roll("Players", 5)
    assert table.play_round() == ["Orc 1", "Aria", "Orc 2", "Borin"], (
        "Nobody gains or loses a turn."
    )


@pytest.mark.parametrize(
    ("die", "result", "winner"),
    [("d6", 3, "Monsters"), ("d6", 4, "Players"), ("2d6", 7, "Monsters"), ("2d6", 8, "Players")],
)
def test_a_toss_is_won_above_the_average_of_any_die(die, result, winner):
    table = skirmish("batches", first="toss", die=die).roll(result=result)
    assert f"{winner} won the roll" in table.board
    table.play_round()
    assert f"Anyone: roll the {die}" in table.board


def test_a_toss_waits_for_the_players_and_is_theirs_whatever_they_are_called():
    table = Table(first="toss").add("Orc")
    with table.refused("Waiting for a second side"):
        table.roll()
    assert "Heroes won the roll" in table.join(ARIA, side="Heroes").roll(result=6).board


def test_first_changes_at_once_until_someone_has_rolled():
    table = skirmish().rule("first", "alternate")
    assert table.side_up == "Players"
    assert "Players and Monsters to roll" in table.rule("first", "winner").board


def test_a_fight_that_was_rolled_for_can_go_on_to_alternate():
    table = skirmish("whole-sides").sides_roll(1, 6).rule("first", "alternate")
    assert table.play_round()[-1] == "Dara"
    assert table.side_up == "Monsters"
    assert "🎲" not in table.board


@pytest.mark.parametrize(("edge", "first"), [("adv", "Players"), ("dis", "Monsters")])
def test_a_side_rolls_with_advantage_or_disadvantage(edge, first):
    table = Table().join(ARIA).add("Orc").roll("Monsters", 4)
    table.dice.load(2, 6)
    assert table.roll(by=ARIA, bonus=f"+0 {edge}").side_up == first


def test_of_two_sides_that_tie_the_board_calls_only_one_with_turns_left():
    table = Table("whole-sides", ties="together").join(ARIA).add("Orc x2").sides_roll(3, 3)
    assert table.view.prompt.title == "Players and Monsters to act"
    table.tap("done", ARIA)
    assert table.view.prompt.title == "Monsters to act"
