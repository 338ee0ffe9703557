import pytest

from bot.engine.contract.questions import Choice, Form
from tests.kit.table import ARIA, BORIN, CASS, Table


def marcus_and_the_vampire():
    table = Table("interrupts").join(ARIA, name="Marcus", bonus="5").ranked(Marcus=11, Vampire=15)
    table.press("declare", by=ARIA, action="draw blades")
    table.press("interrupt")
    return table


def three(system="interrupts", **rules):
    table = Table(system, **rules)
    for player, name in zip((ARIA, BORIN, CASS), "ABC", strict=True):
        table.join(player, name=name, bonus="5")
    return table.ranked(A=8, B=12, C=16)


def test_the_interrupter_acts_first_and_is_spent():
    table = marcus_and_the_vampire()
    assert table.acting == "Vampire"
    assert table.next(2).turns() == ["Vampire", "Marcus"]
    assert table.round == 2


@pytest.mark.parametrize(
    ("faces", "stands"),
    [((6, 2, 3), "knee his face"), ((10, 1, 4), "draw blades"), ((5, 4, 1), "draw blades")],
)
def test_changing_action_takes_one_willpower_check(faces, stands):
    table = marcus_and_the_vampire().next()
    table.dice.load(*faces)
    table.press("change", by=ARIA, action="knee his face", willpower="3")
    assert f"↳ “{stands}”" in table.board
    assert " ".join(map(str, faces)) in table.board
    with table.refused("had their one Willpower check"):
        table.press("change", by=ARIA, action="run")


@pytest.mark.parametrize(
    ("way", "stands"), [("spend", "run"), ("passed", "run"), ("failed", "draw blades")]
)
def test_a_spent_point_or_the_tables_own_dice_need_no_roll(way, stands):
    table = marcus_and_the_vampire()
    outcome = table.press("change", by=ARIA, action="run", check=way)
    assert f"↳ “{stands}”" in table.board
    assert not outcome.past.gm_only


def test_willpower_is_asked_for_once():
    table = three()
    table.press("interrupt", by=BORIN)
    table.press("change", by=ARIA, action="run", willpower="4")
    table.next().press("interrupt", by=CASS)
    with pytest.raises(Form) as form:
        table.press("change", by=ARIA)
    assert [field.key for field in form.value.fields] == ["action", "check"]


def test_declaring_again_after_an_interrupt_points_to_change_action():
    table = marcus_and_the_vampire().next()
    with table.refused("Change action"):
        table.press("declare", by=ARIA, action="something else")


@pytest.mark.parametrize("claims", [(BORIN, CASS), (CASS, BORIN)])
def test_claims_resolve_by_rank_whatever_the_order_of_the_clicks(claims):
    table = three()
    board = table.scope("interrupt")
    for player in claims:
        table.press("interrupt", by=player, scope=board)
    assert table.play_round() == ["C", "B", "A"]


def test_a_claim_on_a_finished_turn_is_too_late():
    table = three()
    table.press("interrupt", by=BORIN)
    board = table.scope("interrupt")
    table.next()
    with table.refused("Too late"):
        table.press("interrupt", by=CASS, scope=board)


def test_rolling_closes_the_window():
    table = three()
    board = table.scope("interrupt")
    table.press("rolling", by=ARIA)
    assert "Interrupt" not in table.buttons
    with table.refused("Too late: A's dice are already rolled"):
        table.press("interrupt", by=CASS, scope=board)


def test_too_low_and_already_acted():
    table = three().next()
    with table.refused(r"too low: 8 against B's 12.*already acted"):
        table.press("interrupt", by=ARIA)


def test_two_who_tie_on_total_and_rating_cannot_interrupt_each_other():
    table = Table("interrupts").ranked(A=9, B=9)
    waiting = "B" if table.acting == "A" else "A"
    with table.refused("tie on 9"):
        table.press("interrupt", who=waiting)


def test_the_gm_never_spends_a_players_turn_unasked():
    table = three().add("Rat").roll("Rat", 1)
    with pytest.raises(Choice, match="for a player's character"):
        table.press("interrupt")


def test_a_dodge_gives_up_the_action_and_is_no_turn():
    table = three()
    table.press("dodge", by=CASS)
    assert table.play_round() == ["A", "B"]


def test_dodging_with_no_action_left_is_refused():
    table = three().next()
    with table.refused("no action left"):
        table.press("dodge", by=ARIA)


def test_a_split_leaves_a_spare_action_to_dodge_with_for_this_round_only():
    table = three(split_pools="on")
    table.press("split", by=ARIA, actions="2")
    table.next().press("dodge", by=ARIA)
    assert table.play_round() == ["A", "B", "C"]
    assert table.one("A")["turns_left"] == 1


def test_there_is_no_split_unless_the_rule_is_on_and_none_after_acting():
    assert "Split" not in three().buttons
    table = three(split_pools="on").next()
    with table.refused("before acting"):
        table.press("split", by=ARIA, actions="2")


def test_a_doubled_dodge_spends_one_action():
    table = three()
    table.edit("C", turns=3)
    board = table.scope("dodge")
    table.press("dodge", by=CASS, scope=board)
    with table.refused("already counted"):
        table.press("dodge", by=CASS, scope=board)
    table.press("dodge", by=BORIN, scope=board)
    assert table.play_round() == ["A", "C", "C"]


@pytest.mark.parametrize(
    ("way", "turns"), [("passed", ["Vampire"]), ("failed", ["Vampire", "Marcus"])]
)
def test_a_suspended_dodge_needs_the_check(way, turns):
    table = marcus_and_the_vampire()
    with pytest.raises(Form):
        table.press("dodge", by=ARIA)
    table.press("dodge", by=ARIA, check=way)
    assert table.play_round() == turns


def test_a_second_action_cannot_interrupt_in_the_first_pass():
    table = three()
    table.edit("C", turns=2)
    table.edit("A", turns=2)
    table.press("interrupt", by=CASS)
    table.next()
    with table.refused("this pass"):
        table.press("interrupt", by=CASS)
    table.next(2).press("interrupt", by=CASS)
    assert table.play_round() == ["C", "A", "B", "C", "A"]


def test_the_board_shows_who_acts_waits_may_cut_in_and_is_spent():
    table = three().ranked(D=2, E=1).next(2)
    table.press("declare", by=ARIA, action="run")
    table.press("interrupt", by=BORIN)
    sections = {s.title: [(row.name, row.action) for row in s.rows] for s in table.view.sections}
    assert sections == {
        "Spent": [("E", ""), ("D", "")],
        "Acting": [("B", "")],
        "Waiting to resume": [("A", "run")],
        "May cut in": [("C", "")],
    }


def test_declare_goes_up_and_acting_comes_down():
    table = three("declare")
    assert (table.phase, table.acting) == ("declaring", "A")
    with table.refused("not C's turn"):
        table.press("declare", by=CASS, action="jump the queue")
    table.press("declare", by=ARIA, action="flee")
    table.press("done", by=BORIN)
    table.press("declare", by=CASS, action="shoot")
    assert (table.phase, table.acting, table.turns()) == ("acting", "C", [])
    assert "↳ “shoot”" in table.board
    assert "↳ “shoot”" not in table.next().board
    assert "↳ “flee”" in table.board
    assert table.play_round() == ["C", "B", "A"]


def test_once_declared_a_change_or_a_dodge_takes_the_check():
    table = three("declare")
    table.press("declare", by=ARIA, action="flee")
    with table.refused("Change action"):
        table.press("declare", by=ARIA, action="fight")
    with pytest.raises(Form):
        table.press("dodge", by=ARIA)
    table.press("dodge", by=CASS)
    table.press("change", by=ARIA, action="fight", check="spend")
    assert "↳ “fight”" in table.board
    assert table.play_round() == ["B", "A"]


def test_each_further_pass_is_declared_again():
    table = three("declare")
    table.edit("B", turns=2)
    assert (table.next(6).phase, table.acting) == ("declaring", "B")


def test_down_and_back_up_keeps_a_declaration():
    table = three("declare")
    table.press("declare", by=ARIA, action="draw blades")
    table.edit("A", status="down")
    table.edit("A", status="up")
    assert "draw blades" in table.board
    assert table.acting == "B"
