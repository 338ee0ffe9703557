"""Attacks under each value of the rule, with what follows from them."""

import pytest

from bot.engine.contract.questions import Choice, Form
from bot.engine.features.attacks import MakeAttack
from bot.engine.features.morale import RollMorale
from bot.engine.model import actions
from bot.engine.systems import PRESETS
from bot.engine.views.calls import calls_of
from bot.ui.render.pings import ping_text
from tests.kit.table import ARIA, BORIN, CASS, Table

FIGHTER = "hp 24 AC 16; saves Dex +2, Con +3; Longsword: +7, 1d8+4 slashing"
WIZARD = (
    "hp 14 AC 12; saves Dex +1, Con +1; Slots 3 2/2 long rest; "
    "Fireball: save Dex 15 half, 2d6 fire, uses Slots 3; Cure: heal 1d8+3; "
    "Bless: note Bless +1d4 attacks and saves, 10 rounds, concentration; "
    "Hold: save Wis 15, note Paralyzed, 10 rounds, concentration; Stealth: roll d20+5"
)
GOBLIN = "saves Dex +2, Wis -1; Scimitar: +4, 1d6+2 slashing; Flask: save Dex 12 half, 2d6 fire"


def fight(system="classic", monsters="Goblin x3 hp 7 AC 15", goblin=GOBLIN, **rules):
    table = Table(system, **rules).join(ARIA, BORIN).add(monsters)
    table.stats(None, FIGHTER, by=ARIA)
    table.stats(None, WIZARD, by=BORIN)
    table.stats("Goblin", goblin)
    if system != "classic":
        return table.sides_roll()
    return table.roll("Aria", 20).roll("Borin", 15).roll("Monsters", 10)


def hp(table, name):
    return table.one(name)["hp"]


def test_a_hit_is_one_step_and_one_message():
    table = fight()
    post = table.attack("Longsword", "Goblin 2", 12, 5, by=ARIA)
    assert post.splitlines() == [
        "⚔️ Aria's Longsword: 19 hits Goblin 2. 9 slashing. Down.",
        "-# d20 (12) +7 · 1d8+4 (5)",
    ]
    assert (table.one("Goblin 2")["status"], table.acting) == ("down", "Aria")
    assert "Undone" in table.post(table.undo())
    assert (table.one("Goblin 2")["status"], hp(table, "Goblin 2")) == ("up", 7)


@pytest.mark.parametrize(
    ("way", "armour", "faces", "left"),
    [
        ("d20", "15", (8, 3), 43),
        ("d20", "15", (7,), 50),
        ("d20", "40", (20, 3, 6), 37),
        ("d20", "2", (1,), 50),
        ("degrees", "15", (18, 3), 36),
        ("degrees", "15", (17, 3), 43),
        ("degrees", "30", (20, 3), 43),
        ("degrees", "8", (1,), 50),
        ("ascending", "40", (20, 3), 43),
        ("descending", "4", (8, 3), 43),
        ("descending", "4", (7,), 50),
        ("descending", "4 [15]", (8, 3), 43),
        ("ascending", "4 [15]", (7,), 50),
    ],
)
def test_each_way_settles_a_roll_to_hit(way, armour, faces, left):
    table = fight(monsters=f"Goblin hp 50 AC {armour}", attacks=way)
    table.attack("Longsword", "Goblin", *faces, by=ARIA)
    assert (hp(table, "Goblin"), table.dice.loaded) == (left, [])


def test_further_attacks_in_ones_own_turn_are_harder_in_pathfinder():
    table = fight(monsters="Goblin hp 50 AC 30", attacks="degrees")
    table.stats(None, "Knife: +7, 1d4 piercing, agile", by=ARIA)
    totals = [table.attack(name, "Goblin", 10, by=ARIA) for name in ("Long", "Long", "Knife")]
    assert [post.split()[3] for post in totals] == ["17", "12", "9"]
    table.next()
    assert "17 misses" in table.attack("Long", "Goblin", 10, by=ARIA)


def test_an_old_school_hit_does_at_least_one_and_thac0_is_a_bonus():
    table = fight(attacks="descending", monsters="Goblin hp 7 AC 6")
    table.stats(None, "Knife: THAC0 17, 1d4-3", by=ARIA)
    assert "13 hits Goblin. 1 damage." in table.attack("Knife", "Goblin", 11, 1, by=ARIA)


@pytest.mark.parametrize(("hp_shown", "told"), [("rough", "3 damage."), ("hidden", "5 damage.")])
def test_a_monsters_armor_is_as_secret_as_its_resistances(hp_shown, told):
    table = fight(attacks="armor", goblin="armor 2", hp_shown=hp_shown)
    table.stats(None, "Axe: d8", by=ARIA)
    assert told in table.attack("Axe", "Goblin 1", 5, by=ARIA)
    assert hp(table, "Goblin 1") == 4


def test_under_armor_only_the_highest_die_counts_less_armor():
    table = fight(attacks="armor", goblin="Blades: d8+d8")
    table.stats(None, "hp 4; armor 1", by=ARIA)
    post = table.attack("Blades", "Aria", 2, 5, 7, 1, 3, 3, who="all Goblin")
    assert post.count("Only the highest counts.") == 2
    assert "6 damage." in post and "2 past 0 for Aria." in post


def test_advantage_keeps_the_higher_and_added_damage_is_rolled_twice_on_a_critical():
    table = fight(monsters="Goblin hp 50 AC 15")
    table.attack("Long", "Goblin", 3, 20, 1, 2, 3, 4, by=ARIA, how="advantage", add="1d6")
    assert hp(table, "Goblin") == 50 - (1 + 4 + 2) - (3 + 4)


def test_a_monsters_bonus_and_armour_appear_nowhere_public():
    table = fight()
    assert table.attack("Scimitar", "Aria", 13, 3, who="Goblin 1").splitlines() == [
        "⚔️ Goblin 1's Scimitar: 17 hits Aria. 5 slashing. 19/24 hp."
    ]
    assert "A natural 20 is a critical" in table.attack("Scimitar", "Aria", 20, who="Goblin 1")
    assert "15" not in table.attack("Long", "Goblin 1", 2, by=ARIA)


def test_several_attackers_are_shared_out_evenly():
    table = fight(monsters="Goblin x9 hp 7").join(CASS)
    post = table.attack("Scimitar", "Aria, Borin, Cass", *[1] * 9, who="all Goblin")
    assert [post.count(f"misses {name}") for name in ("Aria", "Borin", "Cass")] == [3, 3, 3]


def test_a_routine_makes_each_of_its_attacks():
    table = fight(goblin="Bite: +4, 1d6; Claw x2: +4, 1d4; Multiattack: Bite + Claw")
    post = table.attack("Multi", "Aria", 2, 2, 2, who="Goblin 1")
    assert (post.count("Bite:"), post.count("Claw:")) == (1, 2)


def test_a_fireball_is_rolled_once_and_monsters_save_at_once():
    table = fight()
    post = table.attack("Fireball", "Goblin 1-2, Aria", 4, 5, 13, 12, by=BORIN)
    assert "Dex save, DC 15. 9 fire. Slots 3 1/2." in post
    assert [hp(table, name) for name in ("Aria", "Goblin 1", "Goblin 2")] == [24, 3, 0]
    assert "Borin's Fireball is waiting for Aria." in table.board
    with table.refused("whoever plays Aria"):
        table.under_post("Save", by=BORIN)
    assert "Aria saves with 15. 4 fire. 20/24 hp." in table.under_post("Save", 13, by=ARIA)
    assert "waiting for Aria" not in table.board


def test_an_empty_counter_refuses_the_attack():
    table = fight()
    table.stats(None, "Slots 3 0/2", by=BORIN)
    with table.refused("cannot spend 1"):
        table.attack("Fireball", "Goblin 1", by=BORIN)


@pytest.mark.parametrize(
    "later",
    [Table.next, lambda table: table.hp("Borin", "+0"), lambda table: table.do(actions.End())],
    ids=["their turn", "a change of hit points", "the end"],
)
def test_the_bot_rolls_a_save_that_is_still_owed(later):
    table = fight()
    table.attack("Flask", "Borin", 3, 3, who="Goblin 1")
    table.dice.load(2)
    later(table)
    assert hp(table, "Borin") == 8


def test_undoing_the_attack_cancels_its_saves():
    table = fight()
    table.attack("Flask", "Borin", who="Goblin 1")
    post = table.posted
    table.undo()
    with table.refused("settled or undone"):
        table.under_post("Save", by=BORIN, post=post)
    assert hp(table.next(), "Borin") == 14


def test_a_save_that_fells_someone_as_their_turn_starts_passes_the_turn_on():
    table = fight(at_zero="dead")
    table.hp("Borin", "-13")
    table.attack("Flask", "Borin", 3, 3, who="Goblin 1")
    assert table.next().acting.startswith("Goblin")


def test_an_unknown_armour_class_or_save_is_left_to_the_table():
    table = fight(monsters="Goblin hp 30")
    assert "Does 19 hit Goblin?" in table.attack("Long", "Goblin", 12, by=ARIA)
    with table.refused("for the GM"):
        table.under_post("Hit", by=ARIA)
    table.hp("Goblin", "-1")
    table.under_post("Hit", 5)
    assert hp(table, "Goblin") == 20
    table.stats("Goblin", "saves none")
    assert "Does Goblin save with 9?" in table.attack("Hold", "Goblin", 9, by=BORIN)
    table.under_post("Failed")
    assert table.one("Goblin")["notes"] == ["Paralyzed"]


def test_resistances_come_after_the_save_and_count_in_typed_damage():
    table = fight(monsters="Goblin hp 50 AC 5")
    table.stats("Goblin", "resists fire; resists slashing unless magical; vulnerable fire, cold")
    assert "Resists fire." in table.attack("Fireball", "Goblin", 6, 5, 20, by=BORIN)
    assert hp(table, "Goblin") == 50 - 11 // 2 // 2 * 2
    for typed, lost in {
        "-9 slashing": 4,
        "-9 magical slashing": 9,
        "-2 cold + 3 slashing": 5,
    }.items():
        before = hp(table, "Goblin")
        table.hp("Goblin", typed)
        assert hp(table, "Goblin") == before - lost


def test_numbered_defences_add_the_weakness_and_take_off_the_resistance():
    table = fight(monsters="Goblin hp 50")
    table.stats("Goblin", "resists fire 5; vulnerable fire 3; immune poison")
    table.hp("Goblin", "-4 fire + 9 poison")
    assert hp(table, "Goblin") == 48


def test_hidden_hit_points_hide_resistances_too():
    def told(defences):
        table = fight(monsters="Goblin hp 50 AC 5", hp_shown="hidden")
        table.stats("Goblin", defences)
        post = table.attack("Long", "Goblin", 10, 5, by=ARIA)
        return post, table.hp("Goblin", "-8 slashing", by=ARIA).account, table.board

    assert told("immune slashing") == told("resists slashing") == told("immune cold")


def test_a_note_changes_rolls_only_if_it_says_which():
    table = fight(monsters="Goblin hp 50 AC 15")
    table.attack("Bless", "Aria", by=BORIN)
    table.note("Aria", "Hex +1d6 damage")
    table.note("Aria", "Inspired +1d8")
    table.note("Aria", "Cursed -5 attacks", secret=True)
    post = table.attack("Long", "Goblin", 5, 3, 2, 6, by=ARIA)
    assert "15 hits Goblin. 12 slashing." in post and "Bless +3" in post and "Hex +6" in post
    table.note("Aria", "Shield +5 AC")
    assert "20 misses Aria" in table.attack("Scimitar", "Aria", 16, who="Goblin")


def test_a_note_hurts_or_heals_as_the_turn_starts():
    table = fight()
    table.note("Borin", "Burning -1d6 hp a turn")
    table.note("Borin", "Regeneration +2 hp a turn")
    table.dice.load(5)
    assert hp(table.next(), "Borin") == 11


def test_change_puts_back_a_fall_and_a_dropped_spell():
    table = fight(at_zero="dead")
    table.attack("Bless", "Aria", by=BORIN)
    table.hp("Borin", "-10")
    table.attack("Scimitar", "Borin", 15, 6, who="Goblin 1")
    assert (table.one("Borin")["status"], table.one("Aria")["notes"]) == ("down", [])
    with table.refused("whoever plays Borin"):
        table.under_post("Change", by=ARIA, result="miss")
    assert "19 misses Borin." in table.under_post("Change", by=BORIN, result="miss")
    assert (table.one("Borin")["status"], hp(table, "Borin")) == ("up", 4)
    assert table.one("Aria")["notes"] == ["Bless +1d4 attacks and saves"]
    table.under_post("Change", result="hit")
    assert table.one("Borin")["status"] == "down"


def test_change_picks_one_blow_and_rerolls_nothing():
    table = fight()
    table.attack("Scimitar", "Aria", 15, 15, 6, 4, who="Goblin 1-2")
    table.under_post("Change", by=ARIA, blow="0", result="halved")
    assert hp(table, "Aria") == 24 - 4 - 6
    table.undo()
    assert hp(table, "Aria") == 10


def test_a_legendary_resistance_takes_the_note_off():
    table = fight()
    table.attack("Hold", "Goblin 1", 2, by=BORIN)
    table.under_post("Change", result="saved")
    assert table.one("Goblin 1")["notes"] == []


@pytest.mark.parametrize(
    "later",
    [lambda table: table.hp("Aria", "-1"), lambda table: (table.play_round(), table.play_round())],
    ids=["the target changes", "the next round ends"],
)
def test_change_lapses(later):
    table = fight()
    table.attack("Scimitar", "Aria", 2, who="Goblin 1")
    later(table)
    with table.refused("settled or undone"):
        table.under_post("Change", result="hit")


def test_the_form_opens_with_the_last_attack_and_target():
    table = fight()
    table.attack("Cure", "Aria", by=BORIN)
    with pytest.raises(Form) as form:
        table.do(MakeAttack(), BORIN)
    attack, whom, *_ = form.value.fields
    assert (attack.default, whom.options[whom.default].split()[0]) == ("Cure", "Aria")


def test_again_repeats_an_attack_once_for_a_double_tap():
    table = fight(monsters="Goblin hp 90 AC 1")
    table.attack("Long", "Goblin", 10, 1, by=ARIA)
    assert "Again: Longsword → Goblin" in [button.label for button in table.moves]
    scope = table.scope("attack-again")
    table.dice.load(10, 1)
    table.press("attack-again", ARIA, scope=scope)
    with table.refused("has been made"):
        table.press("attack-again", ARIA, scope=scope)
    assert hp(table, "Goblin") == 80


def test_a_hidden_attacker_is_revealed_only_after_asking():
    table = fight().add("Spy", hidden=True)
    table.stats("Spy", "Knife: 3 piercing")
    with pytest.raises(Choice, match="attacking reveals it"):
        table.attack("Knife", "Aria", who="Spy")
    table.attack("Knife", "Aria", who="Spy", choices={"reveal": "yes"})
    assert (table.one("Spy")["hidden"], hp(table, "Aria")) == (False, 21)


def test_a_table_whose_game_does_not_say_is_asked_once():
    table = fight("sides")
    with pytest.raises(Choice, match="asked once"):
        table.attack("Long", "Goblin 1", by=ARIA)
    table.attack("Long", "Goblin 1", by=ARIA, choices={"way": "ascending"})
    assert "misses" in table.attack("Long", "Goblin 3", 2, by=ARIA)
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert table.export["rules"]["attacks"] == "ascending"


def test_a_blow_in_a_shared_turn_fells_only_when_it_is_over():
    table = fight(ties="together", monsters="Goblin hp 5 AC 1").roll("Goblin", 20)
    table.attack("Long", "Goblin", 10, 8, by=ARIA)
    assert "falling" in table.board
    table.under_post("Change", result="miss")
    assert "falling" not in table.board and hp(table, "Goblin") == 5


def test_the_concentration_warning_has_save():
    table = fight()
    table.attack("Bless", "Aria", by=BORIN)
    table.hp("Borin", "-2")
    table.dice.load(9)
    table.tap("keep-spell", BORIN)
    assert "keeps concentrating" in table.last and "Saving throw" not in table.buttons
    table.hp("Borin", "-2")
    table.dice.load(8)
    table.tap("keep-spell", BORIN)
    assert table.one("Aria")["notes"] == []


def test_the_morale_notice_has_roll():
    table = fight(morale="on", goblin="morale 7")
    assert [verb.key for verb in table.hp("Goblin 1", "-9").buttons_for_gms] == ["morale"]
    table.dice.load(4, 4)
    outcome = table.do(RollMorale())
    assert (outcome.aside, outcome.public) == ("Morale for Monsters: 8. Goblin 2–3 break.", False)


def test_a_ping_says_what_has_happened_since_the_last_turn():
    table = fight()
    table.attack("Scimitar", "Borin", 15, 3, who="Goblin 1")
    table.next()
    ping = ping_text(table.fight, calls_of(table.encounter), reminder=False)
    assert "Since Borin's last turn: Goblin 1's Scimitar: 5 slashing. 9/14 hp." in ping
    table.play_round()
    table.next()
    assert "Since" not in ping_text(table.fight, calls_of(table.encounter), reminder=False)


def dying(rule="death-saves"):
    table = fight(at_zero=rule)
    table.hp("Aria", "-24")
    return table


def death_saves(table, *faces):
    for face in faces:
        table.dice.load(face)
        table.tap("death-save", ARIA)
        assert "Death save" not in table.buttons
        table.play_round()


@pytest.mark.parametrize(
    ("faces", "state"),
    [((10, 9, 10, 19), "stable"), ((9, 1), "💀"), ((2, 2, 20), "1/24 hp")],
)
def test_death_saves(faces, state):
    table = dying()
    death_saves(table, *faces)
    [line] = [line for line in table.board.splitlines() if "Aria" in line][:1]
    assert state in line and "✗" not in line


@pytest.mark.parametrize("system", ["classic", "whole-sides"])
def test_done_rolls_a_death_save_that_was_not_pressed(system):
    table = fight(system, at_zero="death-saves", attacks="d20", reroll="never").next(2)
    table.hp("Aria", "-24")
    table.play_round()
    table.dice.load(9)
    table.press("done", ARIA)
    assert "Aria's death save: 9." in table.last


def test_done_rolls_no_second_death_save():
    table = dying()
    table.play_round()
    table.tap("death-save", ARIA)
    assert "death save" not in table.tap("done", ARIA).account


@pytest.mark.parametrize("system", ["classic", "whole-sides"])
def test_done_rolls_no_death_save_for_someone_who_fell_during_their_own_turn(system):
    table = fight(system, at_zero="death-saves")
    table.hp("Aria", "-24")
    assert "death save" not in table.press("done", ARIA).account


def test_burning_to_0_as_a_turn_starts_is_a_fall_in_that_turn():
    table = fight("whole-sides", at_zero="death-saves")
    table.note("Aria", "Burning -24 fire hp a turn")
    table.act(by=ARIA)
    assert "death save" not in table.press("done", ARIA).account


def test_holding_the_turn_in_which_they_fell_brings_no_death_save():
    table = fight(at_zero="death-saves")
    table.hp("Aria", "-24")
    table.tap("hold", ARIA)
    table.press("done", BORIN)
    table.act(by=ARIA)
    assert "death save" not in table.press("done", ARIA).account


def test_a_turn_that_is_claimed_after_the_fall_has_its_death_save():
    table = fight("whole-sides", at_zero="death-saves")
    table.hp("Aria", "-24")
    table.act(by=ARIA)
    assert "Aria's death save" in table.press("done", ARIA).account


@pytest.mark.parametrize("is_pressed", [False, True])
def test_whoever_falls_while_called_makes_one_death_save_if_an_ally_goes_first(is_pressed):
    table = fight("whole-sides", at_zero="death-saves")
    table.hp("Aria", "-24")
    if is_pressed:
        table.dice.load(12)
        table.tap("death-save", ARIA)
    table.press("done", BORIN)
    table.press("done", ARIA)
    assert sum("Aria's death save" in line.text for line in table.log) == 1


@pytest.mark.parametrize("system", PRESETS)
@pytest.mark.parametrize("who", ["Aria", "Pike"])
def test_each_turn_at_zero_has_one_death_save_in_every_system(system, who):
    table = Table(system, at_zero="death-saves").join(ARIA, hp="8", bonus="3")
    table.join(ARIA, name="Pike", hp="8", retainer=True).hp(who, "=0")
    table.add("Orc +2")
    while not any(line.text == who and line.turn_of for line in table.log):
        assert len(table.history) < 100
        table.do(table.answering(actions.Next()))
    assert sum(f"{who}'s death save" in line.text for line in table.log) == 1


@pytest.mark.parametrize("is_rolled", [True, False])
def test_the_gm_is_told_of_a_blow_that_the_fights_end_leaves_undecided(is_rolled):
    table = fight(goblin="Blast: save Int 14 half, 4d6 psychic")
    table.attack("Blast", "Aria", who="Goblin 1")
    if is_rolled:
        table.under_post("Save", by=ARIA)
    assert "Goblin 1's Blast was still waiting for Aria" in table.do(actions.End()).for_gm


def test_a_spell_that_ended_in_another_fight_changes_no_roll():
    table = fight()
    table.attack("Bless", "Aria", by=BORIN)
    table.elsewhere().hp("Borin", "-14")
    assert "9 misses" in table.attack("Longsword", "Goblin 1", 2, by=ARIA)


def test_under_armor_any_rest_restores_hit_protection_even_from_zero():
    table = fight(attacks="armor")
    table.hp("Aria", "-24")
    table.hp("Borin", "-3")
    table.do(actions.End())
    table.do(actions.TakeRest(kind="short"))
    assert "Aria · 24/24 hp" in table.sheet and "Borin · 14/14 hp" in table.sheet


def test_damage_at_zero_is_a_failure_and_healing_clears_it():
    table = dying()
    table.attack("Scimitar", "Aria", 20, 1, 1, who="Goblin 1")
    assert "✗✗" in table.board
    table.attack("Cure", "Aria", 1, by=BORIN)
    assert "✗" not in table.board
    table.hp("Aria", "-28")
    assert table.one("Aria")["status"] == "down"


def test_a_rest_restores_someone_who_is_stable():
    table = dying()
    death_saves(table, 10, 10, 10)
    table.do(actions.End())
    table.do(actions.TakeRest(kind="long"))
    assert "Aria · 24/24 hp" in table.sheet and "stable" not in table.sheet


def test_a_games_own_value_waits_for_a_characters_first_attack():
    table = Table("classic at_zero=dead-later").join(ARIA, BORIN, hp="5")
    table.hp("Aria", "-9")
    table.stats(None, "Club: +1, 1d6", by=BORIN)
    table.hp("Borin", "-9")
    assert [table.one(name)["status"] for name in ("Aria", "Borin")] == ["up", "down"]


@pytest.mark.parametrize(
    ("game", "way", "at_zero"),
    [
        ("classic", "d20", "dying"),
        ("D&D", "d20", "death-saves-later"),
        ("Pathfinder", "degrees", "dying"),
        ("B/X", "descending", "dead-later"),
        ("Swords & Wizardry", "ascending", "dead-later"),
        ("Cairn", "armor", "dying"),
        ("Cyberpunk RED", "ask", "dying"),
        ("declare", "pools", "dying"),
    ],
)
def test_a_game_names_its_own_way(game, way, at_zero):
    rules = Table(game).export["rules"]
    assert (rules["attacks"], rules["at_zero"]) == (way, at_zero)


def with_retainer(**rules):
    table = fight(**rules).join(ARIA, name="Pike", retainer=True)
    table.stats("Pike", "hp 9 AC 12; saves Dex +0; Spear: +3, 1d6", by=ARIA)
    return table


def test_a_retainers_further_attacks_are_harder_too():
    table = with_retainer(attacks="degrees")
    table.attack("Spear", "Goblin 1", 9, by=ARIA)
    assert "7 misses" in table.attack("Spear", "Goblin 1", 9, by=ARIA)


def test_a_retainer_saves_and_burns_once_as_its_leaders_turn_starts():
    table = with_retainer()
    table.next().note("Pike", "Burning -2 hp a turn")
    table.attack("Flask", "Pike", 2, 2, who="Goblin 1")
    table.next(3).dice.load(1)
    table.next()
    assert (table.acting, hp(table, "Pike")) == ("Aria", 3)
    assert hp(table.next(), "Pike") == 3


@pytest.mark.parametrize(
    ("saves", "called", "said"),
    [
        ("D12 W20 P20 B20 S20", "Poison", "saves with 13"),
        ("Death 12, Paralysis 20", "Poison", "saves with 13"),
        ("Death 20, Poison 12", "Poison", "saves with 13"),
        ("D20 W20 P12 B20 S20", "Petrification", "saves with 13"),
        ("D20 W20 P20 B12 S20", "Dragon breath", "saves with 13"),
        ("D20 W20 P20 B20 S12", "Spell", "saves with 13"),
        ("D20 W20 P20 B20 S20", "Dex", "Does Goblin 1 save with 13?"),
    ],
)
def test_an_old_school_save_is_found_by_its_meaning_and_not_its_initial(saves, called, said):
    table = fight(goblin="hp 7", attacks="descending")
    table.stats("Goblin", f"saves {saves}")
    table.stats("Aria", f"Sting: save {called}, 1d6")
    assert said in table.attack("Sting", "Goblin 1", 1, 13, by=ARIA)


def test_again_is_not_under_a_message_whose_target_is_down():
    table = fight()
    table.attack("Longsword", "Goblin 2", 12, 5, by=ARIA)
    assert [b.label for b in table.posted.buttons[-1]] == ["Change…"]
    table.under_post("Change", blow="0", result="miss")
    assert [b.label for b in table.posted.buttons[-1]] == ["Again", "Change…"]


@pytest.mark.parametrize(
    ("faces", "offered"), [((12, 1), ["miss", "critical", "halved"]), ((2,), ["hit", "critical"])]
)
def test_change_offers_only_what_would_change_something(faces, offered):
    table = fight()
    table.attack("Longsword", "Goblin 2", *faces, by=ARIA)
    with pytest.raises(Form) as asked:
        table.under_post("Change")
    assert [*asked.value.fields[-1].options] == offered


def test_a_monster_that_change_puts_back_up_gets_the_note_of_the_blow():
    table = fight()
    table.stats("Aria", "Net: +7, 1d8+4, note Restrained")
    assert "Restrained" not in table.attack("Net", "Goblin 2", 12, 5, by=ARIA)
    table.under_post("Change", blow="0", result="halved")
    assert "Restrained" in table.board


def test_hit_rolls_a_save_that_is_owed_before_it_takes_hit_points():
    table = fight()
    table.stats("Aria", "AC none")
    table.attack("Scimitar", "Aria", 15, who="Goblin 1")
    asking = table.posted
    table.attack("Flask", "Aria", 2, 2, who="Goblin 2")
    table.under_post("Hit", 1, 3, post=asking)
    assert (hp(table, "Aria"), "waiting" in table.board) == (15, False)


def test_a_crowds_blows_are_told_target_by_target_and_not_again_on_the_board():
    table = fight(monsters="Goblin x4 hp 7")
    post = table.attack("Scimitar", "Aria, Borin", 2, 3, 4, 5, who="all Goblin")
    assert [line.split()[-1] for line in post.splitlines()[1:]] == ["Aria."] * 2 + ["Borin."] * 2
    assert table.last == "Scimitar from Goblin 1–4."
    assert "Goblin 4: 9 misses Borin." in [event.text for event in table.log]


def test_an_attack_that_only_begins_like_anothers_is_not_made_empty():
    table = fight()
    table.stats("Goblin 2", "Scimitar: none; Scimitars: +4, 1d6")
    with table.refused("Goblin 2 has no attack called “Scimitar”"):
        table.attack("Scimitar", "Aria", who="all Goblin")


def test_a_named_roll_of_a_bare_bonus_is_a_d20():
    table = fight()
    table.stats("Aria", "Perception: roll +5")
    assert "Perception: 17" in table.attack("Perception", None, 12, by=ARIA)


def test_a_save_that_the_end_of_the_fight_rolls_leaves_no_buttons():
    table = fight()
    table.attack("Flask", "Aria", who="Goblin 1")
    assert "yet to save" not in table.post(table.do(actions.End()))
    assert not table.posted.buttons


def test_a_concentration_warning_gives_no_resistance_away():
    def told(defences):
        table = fight(monsters="Goblin hp 90 AC 5", hp_shown="hidden")
        table.stats("Goblin", defences)
        table.note("Aria", "Held", concentration="Goblin")
        outcome = table.hp("Goblin", "-30 fire", by=ARIA)
        return (table.board, table.buttons), outcome.for_gm

    (plain, _), (immune, to_gm), (resistant, dc) = map(
        told, ("immune cold", "immune fire", "resists fire")
    )
    assert plain == immune == resistant
    assert "needs no save" in to_gm and "DC 10" in dc
