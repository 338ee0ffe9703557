"""The house rules for taking turns, each alone and some together."""

import pytest

from bot.engine.contract.questions import Form
from bot.engine.features.counters import Count
from bot.engine.model import actions
from bot.engine.views.help import how_to_play
from bot.languages import in_language
from tests.kit.table import ARIA, BORIN, CASS, GM, Table


def seated(system="classic", *, rules, **totals):
    """Aria, Borin and Cass are players, and join in that order. Anyone else is a monster."""
    table = Table(system, **rules)
    table.join(*(player for player in (ARIA, BORIN, CASS) if player.name in totals))
    return table.ranked(**totals)


def two_sides(system="whole-sides", players=5, monsters=2, **rules):
    return Table(system, **rules).join(ARIA, BORIN).add("Orc, Imp").sides_roll(players, monsters)


def called(table):
    return table.export["called"]


@pytest.mark.parametrize("system", ["classic", "static"])
def test_the_lowest_goes_first(system):
    table = seated(system, rules={"order": "low"}, Aria=7, Borin=12, Orc=3)
    assert table.play_round() == ["Orc", "Aria", "Borin"]


def test_counting_up_a_tie_goes_to_the_tiebreak_and_then_the_lower_bonus():
    table = Table("classic", order="low").add("Orc +3, Imp +1, Rat +5")
    table.set("Rat", "tiebreak", "1")
    assert table.ranked(Orc=7, Imp=7, Rat=7).play_round() == ["Rat", "Imp", "Orc"]


@pytest.mark.parametrize("system", ["classic", "static"])
def test_play_goes_round_the_table_from_the_highest(system):
    table = seated(system, rules={"order": "clockwise"}, Aria=7, Borin=12, Cass=9, Orc=3)
    assert table.play_round() == table.play_round() == ["Borin", "Cass", "Orc", "Aria"]


def test_with_no_die_only_the_modifiers_count():
    table = Table("classic", die="none", order="low", modifier="ask").join(ARIA, BORIN).add("Orc")
    table.dice.load(3, 4, 5, 5)
    table.roll(by=ARIA, modifier="d4").roll(by=BORIN, modifier="d6+d8").roll(modifier="d8")
    assert [table.one(name)["initiative"] for name in table.names] == [3, 9, 5]
    assert table.play_round() == ["Aria", "Orc", "Borin"]


def test_roll_asks_for_the_modifier_with_the_last_filled_in_and_a_box_for_each_kind():
    table = Table("classic", die="none", modifier="ask", reroll="round")
    table.join(ARIA, bonus="2").add("Orc x3, Imp").roll(by=ARIA, modifier="5")
    with pytest.raises(Form) as asked:
        table.roll()
    assert [box.label for box in asked.value.fields] == ["Orc 1–3", "Imp"]
    table.tap("roll")
    table.play_round()
    with pytest.raises(Form) as asked:
        table.roll(by=ARIA)
    assert [box.default for box in asked.value.fields] == ["5"]
    table.begin()
    assert (table.one("Aria")["initiative"], table.one("Aria")["bonus"]) == (7, 2)


def test_an_option_whose_rule_is_off_is_refused():
    table = Table("classic").add("Orc")
    for option in ({"modifier": "2"}, {"shift": -3}):
        with table.refused("is off in this round"):
            table.roll("Orc", **option)


def test_players_win_ties():
    table = Table("classic", ties="players").add("Orc +9").join(ARIA).ranked(Orc=4, Aria=4)
    assert table.play_round() == ["Aria", "Orc"]
    assert two_sides(players=3, monsters=3, ties="players").side_up == "Players"


def test_one_who_is_killed_in_a_shared_slot_keeps_that_turn_and_then_falls():
    table = seated(rules={"ties": "together"}, Aria=4, Borin=2, Orc=4)
    table.hp("Orc", "5/5")
    table.hp("Orc", "-5")
    table.press("done", ARIA)
    assert (called(table), table.one("Orc")["status"]) == (["Orc"], "up")
    table.press("done")
    assert (table.acting, table.one("Orc")["status"]) == ("Borin", "down")


def test_one_who_is_healed_in_the_same_slot_does_not_fall():
    table = seated(rules={"ties": "together"}, Aria=4, Borin=2, Orc=4)
    for change in ("5/5", "-5", "+2"):
        table.hp("Orc", change)
    table.next(2)
    assert (table.acting, table.one("Orc")["status"]) == ("Borin", "up")


def test_allies_in_a_row_go_in_any_order():
    table = seated(rules={"blocks": "on"}, Aria=15, Borin=19, Cass=20, Orc=16)
    assert called(table) == ["Cass", "Borin"]
    table.press("done", BORIN)
    table.press("done", CASS)
    assert table.play_round() == ["Borin", "Cass", "Orc", "Aria"]


def test_an_open_block_is_fixed_and_later_ones_merge():
    table = seated(rules={"blocks": "on"}, Aria=15, Borin=19, Cass=20, Orc=16)
    table.press("done", BORIN)
    table.edit("Orc", status="down")
    assert called(table) == ["Cass"]
    table.play_round()
    assert called(table) == ["Cass", "Borin", "Aria"]


@pytest.mark.parametrize(
    ("lasting", "next_round"),
    [("round", ["Aria", "Orc", "Borin"]), ("fight", ["Aria", "Borin", "Orc"])],
)
def test_a_shift_lasts_a_turn_or_the_fight(lasting, next_round):
    table = seated(rules={"shift": lasting}, Aria=12, Borin=8, Orc=10).roll("Orc", shift=-3)
    assert table.play_round() == ["Aria", "Borin", "Orc"]
    assert table.play_round() == next_round


def test_a_later_shift_takes_nobodys_floor_and_gives_no_second_turn():
    table = seated(rules={"shift": "fight"}, Aria=12, Borin=8, Orc=10).next()
    table.press("shift", BORIN, shift="20")
    table.roll("Aria", shift=-11)
    assert table.play_round() == ["Aria", "Orc", "Borin"]
    assert table.play_round() == ["Borin", "Orc", "Aria"]


@pytest.mark.parametrize("system", ["classic", "static"])
def test_a_typed_total_replaces_a_shifted_one(system):
    table = seated(system, rules={"shift": "fight"}, Aria=12, Orc=10).roll("Orc", shift=-3)
    assert table.roll("Orc", 5).one("Orc")["initiative"] == 5


@pytest.mark.parametrize("system", ["classic", "static"])
def test_a_typed_total_replaces_the_gms_move(system):
    table = seated(system, rules={}, Aria=12, Orc=10)
    table.edit("Orc", before="Aria")
    assert table.roll("Orc", 5).play_round() == ["Aria", "Orc"]


def test_receipts_name_the_total_that_the_board_showed():
    table = seated(rules={"shift": "fight"}, Aria=12, Orc=10).roll("Orc", shift=-3)
    with table.refused("Orc already has 7"):
        table.roll("Orc")
    assert table.roll("Orc", 10).last == "Orc now has 10, in place of 7."


@pytest.mark.parametrize("system", ["classic", "static"])
@pytest.mark.parametrize("rules", [{}, {"blocks": "on"}])
@pytest.mark.parametrize(("who", "by"), [("Orc", 5), ("Aria", -3)])
def test_a_shift_before_the_rounds_first_done_can_take_the_floor(system, rules, who, by):
    table = seated(system, rules=rules | {"shift": "round"}, Aria=12, Borin=1, Orc=10)
    for _ in range(2):
        assert table.roll(who, shift=by).play_round() == ["Orc", "Aria", "Borin"]
        assert table.play_round() == ["Aria", "Orc", "Borin"]


def test_a_held_turn_keeps_its_new_place():
    table = seated(rules={"shift": "fight"}, Aria=12, Borin=8, Orc=10)
    table.press("hold", ARIA)
    table.next().press("go", ARIA)
    assert table.play_round() == table.play_round() == ["Orc", "Aria", "Borin"]


def test_a_reaction_gives_up_the_last_turn():
    table = Table("classic", cut_in="react").join(ARIA).add("Orc", turns=3)
    table.edit("Aria", turns=3)
    table.ranked(Aria=15, Orc=9).press("react", who="Orc")
    assert table.play_round() == ["Aria", "Orc", "Aria", "Orc", "Aria"]


def test_cutting_in_takes_the_turn_now_but_not_twice_running():
    table = seated(rules={"cut_in": "turn"}, Aria=15, Borin=2, Orc=9)
    table.edit("Borin", turns=2)
    table.act(by=BORIN)
    table.press("done", BORIN)
    with table.refused("twice running"):
        table.act(by=BORIN)
    assert table.play_round() == ["Borin", "Aria", "Orc", "Borin"]


def test_later_keeps_the_turn_for_the_next_phase():
    table = seated(rules={"phases": "fast,slow"}, Aria=15, Borin=9, Orc=3)
    table.press("go-later", ARIA)
    assert table.export["round_part"] == "fast"
    table.next(2)
    assert (table.acting, table.export["round_part"]) == ("Aria", "slow")
    assert table.play_round() == ["Borin", "Orc", "Aria"]


def test_a_late_arrival_enters_the_phase_that_is_on():
    table = seated(rules={"phases": "move,fight", "phasing": "each"}, Aria=15, Orc=3).next(2)
    table.add("Imp", fixed=20)
    assert table.play_round() == ["Aria", "Orc", "Aria", "Imp", "Orc"]


def test_a_timed_note_counts_one_turn_a_round_in_phases():
    table = seated(rules={"phases": "a,b,c", "phasing": "each"}, Aria=15, Orc=3)
    table.note("Orc", "Blessed", rounds=2)
    table.play_round()
    assert "Blessed" in table.board
    table.play_round()
    assert table.one("Orc")["notes"] == []


@pytest.mark.parametrize(
    ("phasing", "order"),
    [
        ("each", "P move, M move, P fight, M fight"),
        ("by-side", "P move, P fight, M move, M fight"),
    ],
)
def test_a_side_passes_each_phase_with_one_press(phasing, order):
    table, played = two_sides(phases="move,fight", phasing=phasing), []
    while table.round == 1:
        played.append(f"{table.side_up[0]} {table.export['round_part']}")
        table.press("pass-phase", BORIN if table.side_up == "Players" else GM)
    assert ", ".join(played) == order


def test_tied_sides_share_each_phase():
    table = two_sides(players=3, monsters=3, ties="together", phases="move,fight", phasing="each")
    for phase in ("move", "fight"):
        assert (table.export["round_part"], len(called(table))) == (phase, 4)
        table.press("pass-phase", who="Orc")
        table.press("pass-phase", ARIA)
    assert table.round == 2


@pytest.mark.parametrize("phasing", ["choose", "each", "by-side"])
@pytest.mark.parametrize("gm_first", [False, True])
def test_a_side_of_one_passes_a_phase_that_it_shares(phasing, gm_first):
    table = Table("whole-sides", ties="together", phases="move,fight", phasing=phasing)
    table.join(ARIA).add("Orc, Imp").sides_roll(3, 3)
    for presser in (GM, ARIA) if gm_first else (ARIA, GM):
        table.tap("pass-phase", presser)
    assert table.export["round_part"] == "fight"


def test_one_player_passes_a_phase_in_a_tie_of_totals():
    rules = {"ties": "together", "phases": "move,fight", "phasing": "each"}
    table = seated(rules=rules, Aria=4, Orc=4, Imp=4)
    table.tap("pass-phase", ARIA)
    assert called(table) == ["Orc", "Imp"]


@pytest.mark.parametrize("system", ["classic", "sides"])
def test_setting_phases_says_that_done_ends_the_whole_round_of_whoever_presses_it(system):
    table, setting = Table(system), actions.SetRule(rule="phases", value="move,melee")
    assert "phasing=each" in table.do(setting).account
    assert "phasing=each" not in table.rule("phasing", "each").do(setting).account
    table.rule("phasing", "choose").do(actions.End())
    assert "phasing=each" in table.do(setting).account


def test_phase_names_keep_their_capitals():
    table = Table("classic phases=Bewegung,EW").ranked(Orc=4, Imp=2)
    assert "· Bewegung" in table.board
    assert table.fight.rules["phases"] == "Bewegung,EW"


def test_the_phase_names_that_the_bot_suggests_are_translated_but_not_in_the_export():
    with in_language("de"):
        table = seated(rules={"phases": "move,melee,Tanz"}, Aria=9, Borin=8)
        assert "· Bewegung" in table.board
        assert "Bewegung" in table.press("pass-phase", ARIA).account
        steps = how_to_play(table.encounter.preset, table.fight.rules)
        assert "Bewegung, Nahkampf, Tanz" in " ".join(steps)
        assert table.export["round_part"] == "melee"


def test_where_sides_tie_finish_side_ends_the_gms_own_and_leaves_the_players():
    table = two_sides(players=3, monsters=3, ties="together")
    table.tap("finish")
    assert (table.turns(), called(table)) == (["Orc", "Imp"], ["Aria", "Borin"])


def test_a_roll_with_a_modifier_leaves_out_a_bonus_of_0():
    table = Table("classic", modifier="ask").add("Orc")
    table.dice.load(17)
    assert table.roll(modifier="3").last == "Orc rolled 20 (17+3)."


def test_slots_follow_a_pattern_whose_last_number_repeats():
    table = Table("sides", slots="2,1").add("P x5", side="Players").add("M x5").sides_roll()
    assert "".join(name[0] for name in table.play_round()) == "PPMMPMPMPM"


@pytest.mark.parametrize("side", ["Players", "Monsters"])
def test_one_side_always_opens(side):
    table = Table("whole-sides", first=side).add("Orc").join(ARIA)
    for _ in range(2):
        assert table.side_up == side
        table.play_round()


def test_a_side_keeps_the_initiative_but_not_twice_running():
    table = Table("sides", first="players", cut_in="turn").join(ARIA, BORIN, CASS).add("Orc x2")
    table.press("done", ARIA)
    table.act(by=BORIN)
    table.press("done", BORIN)
    with table.refused("just kept the initiative"):
        table.act(by=CASS)
    assert table.play_round() == ["Aria", "Borin", "Orc 1", "Cass", "Orc 2"]


@pytest.mark.parametrize("phasing", ["each", "by-side"])
@pytest.mark.parametrize("system", ["classic", "static", "whole-sides", "sides"])
def test_every_round_has_all_its_phases(system, phasing):
    table = Table(system, phases="move,shoot,fight", phasing=phasing).join(ARIA).add("Orc")
    for _ in range(3):
        assert table.begin().export["round_part"] == "move"
        assert sorted(table.play_round()) == ["Aria"] * 3 + ["Orc"] * 3


def test_fewer_phases_from_the_next_round_start_with_the_first():
    table = seated(rules={"phases": "a,b,c,d", "phasing": "each"}, Aria=9, Orc=3)
    table.rule("phases", "move,fight").play_round()
    assert table.play_round() == ["Aria", "Orc", "Aria", "Orc"]


def test_an_arrival_whose_place_is_inside_the_open_block_acts_after_it():
    table = seated(rules={"blocks": "on"}, Aria=20, Borin=16, Cass=4, Orc=1)
    table.press("done", ARIA)
    table.add("Wolf", fixed=13).add("Hawk", fixed=25)
    assert table.play_round() == ["Aria", "Borin", "Cass", "Wolf", "Orc"]


@pytest.mark.parametrize("rules", [{"blocks": "on"}, {"ties": "together"}])
def test_one_who_is_called_in_a_shared_slot_is_shifted_for_the_turn_after(rules):
    table = seated(rules=rules | {"shift": "round"}, Aria=10, Borin=10, Orc=7)
    table.press("done", ARIA)
    table.roll("Borin", shift=-6)
    assert called(table) == ["Borin"]
    table.play_round()
    assert table.play_round() == ["Aria", "Orc", "Borin"]
    assert table.one("Borin")["initiative"] == 10


def test_where_the_bot_rolls_by_itself_a_modifier_is_given_for_the_rolls_to_come():
    table = Table("classic", die="none", modifier="ask", reroll="round", rolls="auto")
    table.join(ARIA, bonus="2").add("Orc +1").roll(by=ARIA, modifier="0").roll(modifier="0")
    table.next().roll(by=ARIA, modifier="5")
    assert table.last == "Aria: modifier 5, from the next roll."
    assert table.one("Aria")["initiative"] == 2
    table.play_round()
    assert table.one("Aria")["initiative"] == 7


def test_a_busy_board_keeps_pass_phase_before_hold():
    table = Table("classic", phases="move,fight", phasing="each").join(ARIA, BORIN)
    table.add("Dragon hp 90 legendary 3").ranked(Aria=9, Borin=8, Dragon=20).next()
    table.do(Count(who="Aria", name="Ki", change="3/3"))
    assert "pass-phase" in [button.verb.key for button in table.view.buttons.moves]


def test_one_who_is_falling_is_not_called_near_death():
    table = Table("classic", ties="together").join(ARIA).add("Orc hp 3").ranked(Aria=4, Orc=4)
    table.hp("Orc", "-5")
    assert "falling" in table.board
    assert "near death" not in table.board


@pytest.mark.parametrize("system", ["interrupts", "declare"])
def test_any_game_can_borrow_the_world_of_darkness(system):
    table = Table(system, die="d20").add("Orc +1")
    table.dice.load(19)
    assert table.roll().one("Orc")["initiative"] == 20


def test_a_card_for_a_side_lets_it_pick_who_goes():
    table = Table("cards", cards_for="sides").join(ARIA, BORIN).add("Orc")
    table.press("deal-one")
    if table.side_up == "Monsters":
        table.next()
    assert called(table) == ["Aria", "Borin"]
    table.press("done", BORIN)
    assert [name for name in table.play_round() if name != "Orc"] == ["Borin", "Aria"]


def test_with_again_anyone_is_named_again_until_the_gm_opens_a_round():
    table = Table("popcorn", again="on").join(ARIA).add("Orc")
    table.press("go", ARIA)
    for name in ("Orc", "Aria", "Aria", "Orc"):
        table.press("done", target=name)
    assert (table.turns(), table.round) == (["Aria", "Orc", "Aria", "Aria"], 1)
    table.do(actions.NextRound())
    assert table.round == 2


def test_a_changed_rule_counts_from_the_next_round():
    table = seated(rules={}, Aria=7, Borin=12, Orc=3).next().rule("order", "low")
    assert "from the next round" in table.last
    assert table.play_round() == ["Borin", "Aria", "Orc"]
    assert table.play_round() == ["Orc", "Aria", "Borin"]


def test_a_pair_with_no_meaning_is_refused_naming_both():
    table = Table("classic", order="clockwise")
    for _ in ("in a fight", "between fights"):
        with table.refused("order=clockwise and ties=together do not go together"):
            table.rule("ties", "together")
        if table.encounter.is_on:
            table.do(actions.End())


def test_round_the_table_the_monsters_roll_once_with_their_best_bonus():
    table = Table("classic", order="clockwise").join(ARIA).add("Orc x2, Imp +3")
    table.dice.load(10, 12)
    table.roll().roll(by=ARIA)
    assert [one["initiative"] for one in table.export["combatants"]] == [12, 13, 13, 13]
    assert table.play_round() == ["Imp", "Orc 1", "Orc 2", "Aria"]


def test_one_who_is_falling_cannot_hold_their_last_turn_away():
    table = Table("classic", ties="together").add("Orc hp 5").ranked(Ann=4, Orc=4, Bo=2)
    table.hp("Orc", "-5")
    with table.refused("Hold"):
        table.press("hold", who="Orc")


@pytest.mark.parametrize("lasting", ["round", "fight"])
def test_a_typed_total_does_away_with_a_shift(lasting):
    table = seated(rules={"shift": lasting}, Aria=20, Borin=8, Orc=12).roll("Orc", shift=-5)
    table.roll("Orc", 10)
    assert "shifted" not in table.board
    assert table.play_round() == ["Aria", "Orc", "Borin"]


def test_one_who_leaves_a_shifted_group_is_shifted_for_as_long():
    table = Table("classic", shift="round").add("Orc x2", group=True).roll("Orcs", 10)
    table.ranked(Ann=20, Bo=8).roll("Orcs", shift=-3).edit("Orc 2", group=False)
    assert table.board.count("shifted -3") == 2
    assert table.play_round() == ["Ann", "Bo", "Orc 1", "Orc 2"]
    assert table.play_round() == ["Ann", "Orc 1", "Orc 2", "Bo"]


def test_round_the_table_the_monsters_roll_though_one_has_a_fixed_total():
    table = Table("classic", order="clockwise").join(ARIA).add("Trap, Orc")
    table.edit("Trap", fixed=1)
    table.dice.load(15, 10)
    table.roll().roll(by=ARIA)
    assert [table.one(name)["initiative"] for name in ("Aria", "Trap", "Orc")] == [10, 1, 15]
