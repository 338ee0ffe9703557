"""Someone who knows their game, and not our names, finds its system."""

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.play.rules.game_names import find_preset, presets_like
from bot.engine.systems import GAMES, PRESETS, preset_of


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_system_is_found_by_its_name_its_title_and_each_game(preset):
    for typed in (preset.name, preset.name.upper().replace("-", " "), preset.title):
        assert find_preset(typed) is preset
    for name in (name for game in GAMES if game.system == preset.name for name in game.names):
        sharing = [preset_of(game.system, game.key) for game in GAMES if name in game.names]
        assert presets_like(name)[: len(sharing)] == sharing


@pytest.mark.parametrize(
    ("system", "spellings"),
    [
        (
            "classic",
            "D&D | dnd | DnD5e | D & D 3.5 | dungeons and dragons | D&D (5th edition) | 5e",
        ),
        ("classic", "Pathfinder 2e | pf2e | 13th age"),
        ("static", "Cthulhu | call of cthulhu 7e | CoC | gurps"),
        ("year-zero", "Dragonbane | alien"),
        ("genesys", "Star Wars | starwars | edge of empire"),
        ("whole-sides", "mork borg | MÖRK BORG | bx"),
        ("demon-lord", "Shadow of the Demon Lord | demonlord"),
        ("shadowrun", "Shadowrun | shadowrun 5"),
    ],
)
def test_a_game_is_found_as_people_type_it(system, spellings):
    assert {find_preset(typed).name for typed in spellings.split("|")} == {system}


@pytest.mark.parametrize("typed", ["Vampire", "vampire the masquerade", "World of Darkness"])
def test_a_game_with_several_systems_is_answered_with_them(typed):
    with pytest.raises(Refusal, match="Choose interrupts or declare"):
        find_preset(typed)


def test_a_longer_name_is_only_a_hint():
    with pytest.raises(Refusal, match=r"no system “Classic Traveller”\. Did you mean classic\?"):
        find_preset("Classic Traveller")


@pytest.mark.parametrize("typed", ["Monopoly", " ", "?", "the"])
def test_anything_else_is_answered_with_every_system(typed):
    with pytest.raises(Refusal, match="There is no system") as refused:
        find_preset(typed)
    assert all(name in str(refused.value) for name in PRESETS)


def test_suggestions_go_by_how_a_round_is_played_too():
    assert {"lancer", "popcorn", "static"} <= {p.name for p in presets_like("no dice")}


def test_a_fragment_of_two_names_is_asked_about():
    with pytest.raises(Refusal, match="Choose Warhammer Fantasy 4e or Star Wars"):
        find_preset("War")
