"""A table's own words work beside the English ones, wherever something is typed."""

import pytest
from msgspec.structs import replace

from bot.engine.base.languages import LANGUAGES
from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.lookup import Lookup, side_named
from bot.engine.dice.die import Die
from bot.engine.dice.formula import Bonus
from bot.engine.dice.roll_line import RollLine
from bot.engine.features.counters import changes
from bot.engine.features.hit_points.amounts import Change, Kind
from bot.engine.lists import describe_entry
from bot.engine.model.fight import MONSTERS, PLAYERS
from bot.engine.model.wording import side_title
from bot.engine.play.prepared.draft import arrivals, from_prepared
from bot.engine.play.prepared.encounters import Prepare, check
from bot.engine.systems import PRESETS
from bot.languages import in_language
from tests.engine.lists.test_grammar import examples_in, manual_rows
from tests.kit.lists import entries, is_sure
from tests.kit.table import ARIA, Table


def read_in(language, text):
    """Whether it is sure, and its first reading, told in English."""
    with in_language(language):
        sure, found = is_sure(text), entries(text)
    return sure, " / ".join(map(describe_entry, found))


def found_in(language, who):
    roster = Table().join(ARIA).add("Ork x4, Wolf x2, Ladrão x2").fight.roster
    with in_language(language):
        found = Lookup(roster).several(who, sides=True)
    return listing(one.name for one in found)


def test_lists_that_are_added_at_once():
    for language, typed, gives in [
        ("de", "4 Orks und 1 Oger", "Orks ×4 / Oger"),
        ("de", "2W6 Goblins TP 7, W4 Ratten LP W6", "Goblins ×2d6 · hp 7 / Ratten ×1d4 · hp 1d6"),
        ("de", "fünf Wölfe und ein Oger", "Wölfe ×5 / Oger"),
        ("de", "Elf Magier, Wache W4", "Elf Magier / Wache W4"),
        ("de", "Späher (versteckt, Seite Rot, 2 Züge)", "Späher · side Rot · hidden · 2 turns"),
        ("fr", "3 gobelins pv 7", "gobelins ×3 · hp 7"),
        ("fr", "Voleur (hors de vue), Espion (en secret)", "Voleur · hidden / Espion · hidden"),
        ("pt-BR", "Espião (em segredo), Rato (fora de vista)", "Espião · hidden / Rato · hidden"),
        ("fr", "deux éclaireurs et un ogre (caché)", "éclaireurs ×2 / ogre · hidden"),
        ("es", "un ogro y dos trasgos 7 PG cada uno", "ogro / trasgos ×2 · hp 7"),
        ("pt-BR", "3 goblins e 1 ogro", "goblins ×3 / ogro"),
        ("pt-BR", "duas aranhas PV 7, Rei dos Mortos", "aranhas ×2 · hp 7 / Rei dos Mortos"),
    ]:  # fmt: skip
        assert read_in(language, typed) == (True, gives)


def test_lists_that_are_asked_about():
    for language, typed, gives in [
        ("de", "Versteckte Gegner:\nSpäher", "Späher · hidden"),
        ("fr", "Ogre\n**Ennemis cachés**\nEspion", "Ogre / Espion · hidden"),
        ("de", "Name;Anzahl;TP;Versteckt\nOrk;2;7;ja", "Ork ×2 · hp 7 · hidden"),
        ("de", "Ork TP 9, flieht bei Gefahr", "Ork · hp 9 · secret note: flieht bei Gefahr"),
        ("de", "Ork (Seite 246)", "Ork · secret note: 246"),
        ("fr", "Maître caché", "Maître · hidden"),
        ("es", "Aliados:\nEnano", "Enano · side Players"),
        ("en", "4 Orks und 1 Oger", "Orks ×4 / Oger"),
        ("en", "3 gobelins pv 7", "gobelins ×3 · secret note: pv 7"),
    ]:
        assert read_in(language, typed) == (False, gives)


def test_a_stat_block():
    typed = (
        "Moorschrat\nRüstungsklasse 15\nTrefferpunkte 7 (2W6)\nSTÄ GES KON\n8 (-1) 14 (+2) 10 (+0)"
    )
    assert read_in("de", typed)[1].startswith("Moorschrat · initiative +2 · hp 7 · ")


@pytest.mark.parametrize("language", LANGUAGES)
def test_english_works_at_every_table(language):
    for examples, _ in manual_rows("You write"):
        for typed in examples_in(examples):
            english = [replace(entry, claimed=()) for entry in entries(typed)]
            with in_language(language):
                assert is_sure(typed)
                assert [replace(entry, claimed=()) for entry in entries(typed)] == english
    assert found_in(language, "Aria and all Orks") == "Aria and Ork 1–4"
    assert found_in(language, "Mons") == found_in("en", "Monsters")


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_printed_can_be_typed_back(language):
    [entry] = entries("Ork x2 +1 hp 7 (side Rot, hidden, no group, turns 2)")
    with in_language(language):
        names = listing(["Aria", "Ork 1", "Ork 2", "Ork 4", "Wolf 2"])
        players, monsters = side_title(PLAYERS), side_title(MONSTERS)
        assert [side_named(side, []) for side in (players, monsters)] == [PLAYERS, MONSTERS]
        name, *details = describe_entry(entry).split(" · ")
        assert entries(f"{name} ({', '.join(details)})") == [entry]
    assert found_in(language, names) == "Aria, Ork 1–2, 4 and Wolf 2"
    assert found_in(language, players) == "Aria"


@pytest.mark.parametrize("language", LANGUAGES)
def test_legendary_actions_can_be_listed_as_the_board_names_them(language):
    with in_language(language):
        typed = f"Boss ({tr('legendary')} 3)"
        assert is_sure(typed)
        assert entries(typed) == entries("Boss (legendary 3)")


def test_who():
    for language, typed, gives in [
        ("de", "alle Orks", "Ork 1–4"),
        ("de", "Wölfe und Ork 2 bis 3", "Ork 2–3 and Wolf 1–2"),
        ("fr", "tous les orks", "Ork 1–4"),
        ("fr", "Ork 1 à 2 et 4", "Ork 1–2, 4"),
        ("es", "Aria y todos los orks", "Aria and Ork 1–4"),
        ("pt-BR", "ladrões e Aria", "Aria and Ladrão 1–2"),
    ]:
        assert found_in(language, typed) == gives
    with pytest.raises(Refusal, match="Nobody"):
        found_in("en", "Aria und Ork 1")


def test_dice_hit_points_and_counters():
    def change(text):
        return Change.parse(text, Kind.HURT)

    for language, read, typed, english in [
        ("de", Die.parse, "2w6", "2d6"),
        ("de", RollLine.parse, "W20+5 mit Vorteil", "d20+5 adv"),
        ("fr", Bonus.parse, "+3 désavantage", "+3 dis"),
        ("de", change, "2W6 Feuerschaden und W4 Gift", "2d6 fire and d4 poison"),
        ("de", change, "12/30 TP", "12/30"),
        ("de", change, "voll", "full"),
        ("fr", change, "5 PV temporaires", "temp 5"),
        ("fr", change, "3 dégâts aggravés", "3 aggravated"),
        ("es", change, "cura 5", "+5"),
        ("pt-BR", change, "7 de dano", "7 damage"),
        ("es", changes.Change.parse, "3 de 5", "3/5"),
    ]:
        with in_language(language):
            found = read(typed)
        assert found == read(english), typed


def test_a_prepared_encounter_means_the_same_in_every_language():
    def used(prepared):
        found = arrivals(from_prepared(prepared, classic), classic)
        return [(one.name, str(one.count), one.hidden) for one in found]

    classic = PRESETS["classic"]
    english = check(Prepare(name="A", names="Ein Auge"), None, classic).prepared
    with in_language("de"):
        german = check(Prepare(name="B", names="2W4 Späher (versteckt)"), None, classic).prepared
        assert used(english) == [("Ein Auge", "1", False)]
    assert used(german) == [("Späher", "2d4", True)]
