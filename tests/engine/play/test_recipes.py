"""A way of playing in one line, the games that have one, and which rules the table keeps."""

import random
import re
from contextlib import suppress

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.model import actions
from bot.engine.model.party import NO_PARTY
from bot.engine.play.catalogue import default_rules, rules_of
from bot.engine.play.rules import recipes
from bot.engine.play.rules.recipes import read_recipe, recipe_line
from bot.engine.systems import GAMES, PRESETS
from bot.store import codec
from tests.kit.table import ARIA, BORIN, CASS, Table

WITH_RULES = [game for game in GAMES if game.rules]


def line_of(table):
    """The table's line, less what its game says of attacks."""
    line = recipe_line(table.encounter.preset, table.fight.rules)
    return re.sub(r" (?:attacks|at_zero)=\S+", "", line)


def next_fight(table, system=None):
    if table.encounter.is_on:
        table.do(actions.End())
    table.do(actions.Start(fight=1, system=system))
    return line_of(table)


def restart(table):
    table.encounter = codec.decode(codec.current_format(), codec.encode(table.encounter))


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("classic die=d10 order=low ties=together", "classic die=d10 order=low ties=together"),
        ("Classic, DIE:D10, Order = Low", "classic die=d10 order=low"),
        ("`classic: cut in=react`", "classic cut_in=react"),
        ("static phases=Move, Fight, phasing:each", "static phases=Move,Fight phasing=each"),
        ("sides slots=2,1,first=players", "sides slots=2,1 first=players"),
        ("Shadowdark ties=players", "classic order=clockwise ties=players"),
        ("Shadowdark order=high", "classic"),
        (
            "AD&D 2e die:d6",
            "whole-sides first=loser ties=together",
        ),
        ("D&D 5e remind=24", "classic remind=24"),
        ("classic: D&D, Pathfinder · d20 + bonus, highest first", "classic"),
        ("Feng Shui: ticks die=d6 cost=2", "ticks die=d6 cost=2"),
    ],
)
def test_a_recipe_is_read_as_people_type_it(typed, line):
    assert line_of(Table(typed)) == line


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("classic order=sideways", "order is high, low, clockwise or rotate, not “sideways”"),
        ("classic dye=d10", "no rule “dye”. Its rules are die"),
        ("classic dye:d10", "no rule “dye”"),
        ("classic d10", "“d10” is not a rule with its value. Write it like die=d10"),
        ("Shadowdark die d6 ties=players", "“die d6” is not .* like die=d6"),
        ("classic blocks", "like blocks=on"),
        ("classic Low", "like order=low"),
        ("Star Wars Saga", "no system “Star Wars Saga”"),
        ("classic order=low banana", "not “low banana”"),
        ("classic order=low order=high", "order is given twice"),
        ("Shadowdark shift=round", "order=clockwise and shift=round"),
        ("classic language=de", "no part of a recipe"),
        ("die=d10", "a system or a game first"),
        ("Vampire: the Masquerade", "Choose interrupts or declare"),
        ("Vampire: the Masquerade die:d6", "Choose interrupts or declare"),
    ],
)
def test_a_wrong_piece_is_named_and_nothing_starts(typed, reason):
    with pytest.raises(Refusal, match=reason):
        Table(typed)


@pytest.mark.parametrize("system", PRESETS)
def test_the_printed_line_reads_back_as_the_same_rules(system):
    chance, preset = random.Random(system), PRESETS[system]
    for _ in range(10):
        table = Table(system)
        for rule in rules_of(preset).values():
            with suppress(Refusal):
                table.rule(rule.name, chance.choice(rule.suggestions))
        expected = table.fight.rules | {"language": "en"}
        line = recipe_line(table.encounter.preset, table.fight.rules)
        assert read_recipe(line).rules_for(NO_PARTY) == expected


def test_between_fights_a_rule_is_for_the_game_that_comes_next():
    table = Table("Shadowdark")
    table.do(actions.End())
    assert next_fight(table.rule("die", "d12")) == "classic die=d12 order=clockwise"
    table.do(actions.End())
    with table.refused("starts from its own rules"):
        table.do(actions.SetRule(rule="die", value="d8", system="Mythras blocks=on"))
    table.do(actions.SetRule(rule="die", value="d8", system="Mythras"))
    assert next_fight(table, "Mythras") == "classic die=d8 cut_in=react"
    table.do(actions.End())
    assert next_fight(table.rule("system", "Cairn slots=2")) == "whole-sides slots=2 first=players"


@pytest.mark.parametrize("game", WITH_RULES, ids=lambda game: game.key)
def test_every_game_plays_two_rounds_from_its_name_alone(game):
    table = Table(game.title, seed=3).join(ARIA, BORIN).add("Orc x2 hp 5")
    assert table.fight.rules == default_rules(PRESETS[game.system]) | game.rules
    table.begin().next()
    table.note("Aria", "Blessed", rounds=1)
    table.join(CASS).hp("Orc 2", "-9")
    before = table.export
    table.next().undo()
    assert table.export == before
    for _ in range(2):
        restart(table)
        if table.fight.rules.get("again") == "on":
            table.next(8).do(actions.NextRound())
        else:
            table.play_round()
    assert set(table.turns(2)) == {"Aria", "Borin", "Cass", "Orc 1"}
    assert (table.one("Orc 2")["status"], table.one("Aria")["notes"]) == ("down", [])


@pytest.mark.parametrize("game", WITH_RULES, ids=lambda game: game.key)
def test_a_plain_turn_is_one_press(game):
    table = Table(game.title, seed=3).join(ARIA).add("Orc").begin()
    while "Aria" not in table.export["called"]:
        table.next()
    taken = len(table.export["turns"])
    table.press("done", ARIA, target="Orc" if game.system == "popcorn" else None)
    assert [turn["name"] for turn in table.export["turns"][taken:]] == ["Aria"]


def test_a_game_has_its_own_words():
    assert Table("Cyberpunk RED").add("Ganger REF 6").one("Ganger")["bonus"] == 6
    assert Table("Mythras").add("Troll (AP 3)").one("Troll")["turns_left"] == 3
    assert Table("Star Trek").add("Klingon stress 11").one("Klingon")["hp"] == 11


@pytest.mark.parametrize("system", [name for name in PRESETS if name != "classic"])
def test_another_system_takes_over_with_the_next_round_and_keeps_everyone(system):
    table = Table("classic").join(ARIA, bonus="3").add("Orc hp 9").ranked(Aria=9, Orc=3)
    table.hp("Orc", "-4")
    table.note("Aria", "Blessed", rounds=30)
    restart(table.next().rule("system", system))
    assert (table.export["system"], table.play_round()) == ("classic", ["Aria", "Orc"])
    assert (table.export["system"], table.round, table.one("Orc")["hp"]) == (system, 2, 5)
    assert "Blessed" in table.board
    table.undo()
    assert (table.export["system"], table.acting) == ("classic", "Orc")
    table.next().play_round()
    assert next_fight(table) == system


def test_a_line_for_the_same_system_replaces_a_waiting_change_and_keeps_the_totals():
    table = Table("classic").join(ARIA).ranked(Aria=9, Orc=3).next()
    table.rule("system", "cards").rule("system", "classic order=low")
    assert table.play_round() == ["Aria", "Orc"]
    assert table.play_round() == ["Orc", "Aria"]


def test_while_another_system_waits_a_rule_is_set_for_that_one():
    table = Table("classic").join(ARIA).ranked(Aria=9, Orc=3).next().rule("system", "cards")
    with table.refused("Cards from the next round. This system has no rule “order”"):
        table.rule("order", "low")
    assert table.rule("cards_for", "sides").last.endswith("is sides, from the next round.")
    assert table.rule("pings", "off").export["rules"]["pings"] == "off"
    table.play_round()
    assert line_of(table) == next_fight(table) == "cards cards_for=sides pings=off"


def test_a_rule_that_makes_no_difference_yet_says_so():
    table, idle = Table("classic"), "phasing makes no difference"
    assert idle in table.rule("phasing", "each").last
    assert idle not in table.rule("phases", "a,b").rule("phasing", "by-side").last


def test_a_visiting_gm_cannot_make_the_party_forget_its_wounds():
    home = Table("classic").join(ARIA)
    with pytest.raises(Refusal, match="Only the party's GM can set carry"):
        home.elsewhere("classic carry=none", by=CASS)
    visit = home.elsewhere("classic order=low", by=CASS)
    for rule, value in (("carry", "none"), ("system", "cards carry=none")):
        with visit.refused("Only the party's GM can set carry"):
            visit.do(actions.SetRule(rule=rule, value=value), CASS)


def test_a_change_of_system_that_the_end_overtakes_holds_for_the_next_fight():
    table = Table("classic").ranked(Ann=9, Orc=4).next().rule("system", "cards per_card=2")
    table.do(actions.End())
    table.do(actions.Start(fight=2))
    assert (table.export["system"], table.export["rules"]["per_card"]) == ("cards", "2")


@pytest.mark.parametrize("filler", ["a ", "a:", "( "])
def test_a_longer_line_takes_no_more_searches_for_a_name(monkeypatch, filler):
    def searches(repeats):
        tried = []
        monkeypatch.setattr(recipes, "is_a_name", tried.append)
        with pytest.raises(Refusal, match="There is no system"):
            recipes.read_recipe("zz " + filler * repeats)
        return len(tried)

    assert searches(2000) == searches(200)
