"""A game's name gives that game: its rules with the table's changes, its bonus and its edition."""

import pytest
from msgspec.structs import replace

from bot.engine import systems
from bot.engine.contract.game import Game
from bot.engine.contract.questions import WhichSystem
from bot.engine.model import actions
from bot.engine.play.rules.game_names import find_preset, key_of, typed_as
from bot.engine.play.rules.rules_buttons import BringRules, CallOffChange, ResetRules
from bot.engine.systems import GAMES, preset_of
from bot.engine.views.help import how_to_play
from tests.engine.play.test_recipes import line_of, next_fight, restart
from tests.kit.table import ARIA, BORIN, CASS, Table

DND = ("classic", "d-and-d")


def test_rules_stay_with_the_name_that_was_played():
    table = Table("classic", die="d10", order="low", groups="on", remind="24")
    own = "classic die=d10 order=low groups=on remind=24"
    assert next_fight(table, "D&D") == "classic remind=24"
    assert next_fight(table, "13th Age") == "classic shift=fight remind=24"
    assert next_fight(table, "classic blocks=on") == "classic blocks=on remind=24"
    assert next_fight(table) == "classic blocks=on remind=24"
    assert next_fight(table, "classic") == own


def test_a_game_comes_with_the_tables_changes_and_says_so():
    table = Table("Shadowdark", ties="players", morale="on")
    assert next_fight(table, "Old-School Essentials") == "whole-sides"
    assert "changes" not in table.board
    assert next_fight(table.rule("phases", "move,fight"), "Mörk Borg") == "whole-sides"
    assert next_fight(table, "Shadowdark") == "classic order=clockwise ties=players morale=on"
    assert "With this table's changes: ties=players morale=on." in table.last


def test_a_line_after_a_game_gives_just_that_and_names_what_it_replaces():
    table = Table("D&D", die="d12")
    table.do(actions.End())
    assert "D&D: die=d12." in table.do(actions.Start(fight=2, system="D&D blocks=on")).aside
    assert line_of(table) == next_fight(table, "D&D") == "classic blocks=on"


def test_a_games_row_can_give_a_tracking_rule_even_one_that_its_system_lacks(monkeypatch):
    row = Game("Ruins", "static groups=on concentration_dc=on")
    monkeypatch.setitem(systems._OTHER_GAMES, ("static", "ruins"), row)
    table = Table("static")
    table.do(actions.End())
    table.home.party = replace(table.party, rules={"system": "static", "game": "ruins"})
    assert next_fight(table) == "Ruins"
    assert (table.fight.rules["groups"], table.fight.rules["concentration_dc"]) == ("on", "on")
    assert next_fight(table.rule("groups", "off")) == "Ruins groups=off"
    assert next_fight(table, "static") == "static"


def test_reset_takes_back_only_that_names_changes_and_can_be_undone():
    table = Table("classic", die="d10")
    next_fight(table, "D&D")
    table.rule("order", "low").rule("remind", "24").do(ResetRules(drawn_for=DND))
    assert line_of(table) == "classic remind=24"
    with table.refused("changed since"):
        table.do(ResetRules(drawn_for=DND))
    table.undo()
    with table.refused("Only the GM"):
        table.do(ResetRules(drawn_for=DND), ARIA)
    assert next_fight(table, "classic") == "classic die=d10 remind=24"
    with table.refused("changed since"):
        table.do(ResetRules(drawn_for=DND))
    table.do(actions.End())
    table.do(ResetRules(drawn_for=DND))
    assert next_fight(table, "D&D") == "classic remind=24"
    assert next_fight(table, "classic") == "classic die=d10 remind=24"


def test_rules_that_clash_with_the_games_are_not_brought_along():
    table = Table("classic", die="d10", shift="round")
    next_fight(table, "Shadowdark")
    table.do(BringRules(drawn_for=("classic", "shadowdark")))
    assert next_fight(table) == "classic die=d10 order=clockwise"


def test_a_guest_changes_no_games_rules_and_is_offered_nothing():
    home = Table("classic", die="d10")
    visit = home.elsewhere("D&D", by=CASS)
    visit.do(actions.SetRule(rule="order", value="low"), CASS)
    assert home.party.games_named == ()
    assert next_fight(home, "D&D") == "classic"


def test_a_character_keeps_a_bonus_for_each_meaning():
    table = Table("D&D").join(ARIA, bonus="5")
    bonuses = {"Weapon speed": 0, "Feng Shui": 8, "Call of Cthulhu": 60, "GURPS": 5.75}
    for game, bonus in bonuses.items():
        next_fight(table, game)
        assert table.one("Aria")["bonus"] == 0
        table.edit("Aria", by=ARIA, bonus=str(bonus))
    for game, bonus in (bonuses | {"D&D": 5, "Shadowdark": 5}).items():
        next_fight(table, game)
        assert table.one("Aria")["bonus"] == bonus


def test_a_number_given_in_static_serves_its_games_until_they_have_their_own():
    table = Table("static").join(ARIA, bonus="60")
    next_fight(table, "Call of Cthulhu")
    assert table.one("Aria")["bonus"] == 60
    table.edit("Aria", by=ARIA, bonus="65")
    for name, number in (("static", 60), ("Call of Cthulhu", 65)):
        next_fight(table, name)
        assert table.one("Aria")["bonus"] == number


def test_undo_restores_the_bonuses_after_several_changes_of_game():
    table = Table("ticks").join(ARIA, bonus="3").rule("system", "Hackmaster")
    before = table.rule("system", "Feng Shui").fight.roster[0].elsewhere
    table.rule("system", "Hackmaster").undo()
    assert table.fight.roster[0].elsewhere == before


@pytest.mark.parametrize("game", ["Weapon speed", "Cyberpunk RED", "Shadowdark", "cards"])
def test_a_change_of_game_counts_at_once_until_the_first_turn(game):
    table = Table("D&D").join(ARIA, bonus="5").ranked(Aria=19, Orc=3).rule("system", game)
    assert table.encounter.preset is find_preset(game)
    assert (table.fight.outgoing_rules, table.one("Aria")["initiative"]) == ({}, None)
    table.undo()
    assert (table.acting, table.one("Aria")["bonus"]) == ("Aria", 5)


def test_a_game_that_takes_turns_alike_keeps_the_order():
    table = Table("classic").ranked(Ann=19, Orc=3).next().rule("system", "D&D")
    assert (table.export["game"], table.acting) == ("D&D", "Orc")


def test_a_waiting_change_stays_on_the_board_until_it_is_called_off():
    table = Table("D&D").join(ARIA, BORIN, bonus="5").ranked(Aria=19, Borin=9, Orc=3).next()
    restart(table.rule("system", "Cyberpunk RED").next())
    assert "Next round: Cyberpunk RED" in table.board
    assert (table.export["game"], table.one("Aria")["bonus"]) == ("D&D", 5)
    table.do(CallOffChange(drawn_for=("classic", "cyberpunk-red")))
    assert "Cyberpunk" not in table.next().board
    assert (table.round, table.acting) == (2, "Aria")
    assert (next_fight(table), table.export["game"]) == ("classic", "D&D")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game.key}-{game.system}")
def test_every_game_is_named_and_can_be_typed_back(game):
    preset = preset_of(game.system, game.key)
    assert find_preset(typed_as(preset)) is find_preset(key_of(preset)) is preset
    table = Table(typed_as(preset))
    assert table.export["game"] == game.title
    assert game.title[:6] in table.view.system
    assert "=" not in preset.summary


def test_a_bare_system_is_no_game():
    assert [Table(name).export["game"] for name in ("static", "classic die=d10")] == [None, None]


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("Star Wars 5e", "Star Wars"),
        ("AD&D 1e", "AD&D 2e"),
        ("WFRP 2e", "Warhammer Fantasy 4e"),
        ("Shadowrun 6e", "Shadowrun"),
        ("Cyberpunk 2020", "Cyberpunk RED"),
        ("D&D (1st edition) die=d6", "D&D"),
    ],
)
def test_another_edition_is_asked_about(typed, nearest):
    with pytest.raises(WhichSystem, match="I do not have the rules") as asked:
        Table(typed)
    assert list(asked.value.titles.values()) == [nearest, "Classic"]


@pytest.mark.parametrize("game", ["B/X", "Old-School Essentials"])
def test_help_offers_the_books_phases_and_ties_until_the_table_has_them(game):
    def help_of(table):
        return how_to_play(table.encounter.preset, table.fight.rules)

    line = help_of(Table(game))[-1].partition("system:")[2].strip("`")
    table = Table(line)
    assert (table.export["game"], table.fight.rules["ties"]) == (game, "together")
    assert table.fight.rules["phases"] == "move,missile,magic,melee"
    assert not [step for step in help_of(table) if "/init start" in step]


@pytest.mark.parametrize(
    ("typed", "code"),
    [("pt", "pt-BR"), ("German", "de"), ("portugues", "pt-BR"), ("es_MX", "es"), ("Deutsch", "de")],
)
def test_a_language_is_taken_by_any_usual_name(typed, code):
    assert Table(language=typed).fight.rules["language"] == code


def test_a_groups_members_change_their_bonus_with_it():
    table = Table("D&D").add("Orc x2 +4", group=True).ranked(Ann=19).begin().next()
    table.rule("system", "Cyberpunk RED").play_round()
    assert table.one("Orc 1")["bonus"] == 0
    assert table.rule("system", "D&D").one("Orc 1")["bonus"] == 4
