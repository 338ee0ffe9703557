"""A GM's own notes: headings, what they hide, and what is kept as private notes."""

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.lists.facts import Facts
from bot.engine.play.prepared.draft import candidates
from tests.kit.lists import best, draft_of, notes, previewed


@pytest.mark.parametrize(
    "heading",
    ["Hidden Enemies", "**Hidden Enemies**", "HIDDEN ENEMIES", "- Hidden enemies", "### Hidden",
     "Hidden:", "__Hidden__", "Enemies (hidden)", "Hidden enemies (2)", "🙈 Still hidden",
     "Hidden in the loft", "**Rooftop (hidden)**", "> [!note] Hidden", "Two more are hiding.",
     "Enemies hidden in the loft"],
)  # fmt: skip
def test_a_heading_that_says_hidden_hides_all_below_and_nobody_above(heading):
    typed = f"**Enemies**\nGoblin x4\n{heading}\nBugbear\nWolf x2"
    assert previewed(typed) == "Goblin ×4 / Bugbear · hidden / Wolf ×2 · hidden"


def test_how_far_a_heading_hides():
    for typed, gives in [
        ("Hidden enemies:\nThey wait in the loft.\n- Bugbear", "Bugbear · hidden"),
        ("Hidden:\nIn the loft:\n- Imp\nOn the roof:\n- Bat", "Imp · hidden / Bat · hidden"),
        ("**Hidden**\nImp\nOn the roof:\nBat\n**Road**\nOrc", "Imp · hidden / Bat · hidden / Orc"),
        ("**Hidden**\nImp\n**Tactics**\n- Wait\n\nBat hp 2", "Imp · hidden / Bat · hp 2 · hidden"),
        ("Hidden:\nImp\n**Enemies**\nOrc", "Imp · hidden / Orc"),
        ("Hidden:\nImp\nNot hidden:\nOrc", "Imp · hidden / Orc"),
        ("## Hidden\n### Enemies\nImp\n## Hall\nOrc", "Imp · hidden / Orc"),
        ("- Hidden\n  - Imp\n- Orc", "Imp · hidden / Orc"),
        ("Imp\nOrc\nTactics:\n- The imp stays hidden", "Imp · hidden / Orc"),
        ("Orc\nTreasure:\n- A key is hidden under the bed", "Orc"),
        ("**Enemies** Goblin x4 **Hidden Enemies** Bugbear", "Goblin ×4 / Bugbear · hidden"),
        ("Orc, Hidden enemies, Imp", "Orc / Imp · hidden"),
        ('Hidden Imp x2\n"Hidden One"', "Hidden Imp ×2 · hidden / Hidden One"),
    ]:
        assert previewed(typed) == gives, typed


def test_what_does_not_look_like_a_creature_is_kept_as_notes():
    for typed, gives, kept in [
        ("**Tactics**\n- Focus the Wizard\n**Treasure**\n- 40 gp", "",
         "# Tactics\nFocus the Wizard\n# Treasure\n40 gp"),
        ("- Mara hp 20\n  - parry (1)", "Mara · hp 20", "parry (1)"),
        ("Mara hp 20\n- parry (1)", "Mara · hp 20", "parry (1)"),
        ("**Guardroom**\nA dusty hall, lit by one lamp.\nGoblin x4", "Goblin ×4",
         "Guardroom\nA dusty hall, lit by one lamp."),
        ("- Guardroom\n  - Goblin x4", "Goblin ×4", "Guardroom"),
        ("Orc\nLight: dim\n40 gp", "Orc", "Light: dim\n40 gp"),
        ("---\ntags: fight\n---\nOrc", "Orc", "tags: fight"),
        ("**Goblin**\n**Orc**", "Goblin / Orc", ""),
        ("Goblin x4\ngiant spider", "Goblin ×4 / giant spider", ""),
    ]:  # fmt: skip
        assert (previewed(typed), notes(typed)) == (gives, kept)


def test_a_doubtful_line_is_one_creature_and_is_previewed():
    orla = "Orla · hp 10 · secret note: level 2 Dwarf Fighter, AC 15"
    assert previewed("Orla, level 2 Dwarf Fighter (AC 15, HP 10)") == orla
    assert previewed("Kobolds (3 or 6)") == "Kobolds · secret note: 3 or 6"


def test_every_creature_that_it_might_mean_is_offered():
    draft = draft_of("**Bugbear**\nThree Fingers hp 9\nThe cellar holds 4 rats.")
    found = [(one.entry.name, one.comes, one.as_name and one.as_name.name)
             for one in candidates(draft).values()]  # fmt: skip
    assert found == [
        ("Bugbear", False, None),
        ("Fingers", True, "Three Fingers"),
        ("rats", False, None),
    ]


def test_a_column_of_numbers_beside_a_count_only_numbers_the_rows():
    sheet = "Name,Qty,#,HP\nOrc,2,7,15\nImp,3,8,10"
    assert previewed(sheet) == "Orc ×2 · hp 15 / Imp ×3 · hp 10"


@pytest.mark.parametrize(
    "heading",
    ["GM only:", "**DM only**", "Lurking in the rafters:", "Not yet revealed", "Not visible:",
     "Unrevealed", "> [!secret]", "Lying in wait:", "Invisible:"],
)  # fmt: skip
def test_other_words_for_hidden_hide_too(heading):
    assert previewed(f"Orc x2\n{heading}\nVampire") == "Orc ×2 / Vampire · hidden"


def test_a_creature_that_is_marked_secret_in_other_words_is_hidden():
    assert previewed("Orc\n||Vampire x2||\nRat") == "Orc / Vampire ×2 · hidden / Rat"
    assert best("||Vampire||") == "Vampire · hidden"
    assert previewed("Imp (invisible)") == "Imp · hidden · secret note: invisible"
    assert previewed("Imp\nOrc\nThe imp hides behind a jar.") == "Imp · hidden / Orc"
    assert (
        previewed("Invisible Stalker\nOrc (hide armor)") == "Invisible Stalker / Orc (hide armor)"
    )


def test_a_range_is_previewed_as_the_dice_that_give_it():
    assert previewed("2-8 orcs") == "orcs ×2d4"
    assert previewed("Ogre, 2–5 Dire Wolves hp 9") == "Ogre / Dire Wolves ×1d4+1 · hp 9"
    assert previewed("Room 3: 1-6 rats") == "rats ×1d6"
    assert previewed("Orc\n8-2 rats") == "Orc"
    assert previewed("Orc\nRat (bites, 1-3 points)") == "Orc / Rat · secret note: bites, 1-3 points"


def test_a_place_may_stand_before_those_who_are_in_it():
    for typed, gives, kept in [
        ("The gate — 4x Orc", "Orc ×4", "The gate"),
        ("Tower: 2 Archers, Captain", "Archers ×2 / Captain", "Tower"),
        ("The loft (hidden) - 2 Imps\nOrc", "Imps ×2 · hidden / Orc", "The loft (hidden)"),
        ("Orc\nChest: 2 potions, 1 scroll", "Orc", "Chest: 2 potions, 1 scroll"),
        ("Orc\nLoot — 2x Potion", "Orc", "Loot — 2x Potion"),
        ("Ogre — 2 Javelins\nOrc", "Ogre · secret note: 2 Javelins / Orc", ""),
    ]:
        assert (previewed(typed), notes(typed)) == (gives, kept)
    offered = candidates(draft_of("Tower: 2 archers, 1 captain\nWave 3: wight")).values()
    assert [one.entry.name for one in offered] == ["archers", "captain", "wight"]


def test_a_measure_or_a_state_is_no_creature():
    typed = "Guard x4\n2d6 fire damage\n30 ft ceiling\n200 XP\n10 minutes"
    assert (previewed(typed), notes(typed)) == ("Guard ×4", typed.partition("\n")[2])
    assert previewed("2 mastiffs, chained") == "mastiffs ×2 · secret note: chained"
    assert previewed("2 orcs, halfling, sleeping") == "orcs ×2 / halfling · secret note: sleeping"


def test_a_table_with_no_heading_for_names_takes_its_first_column_or_is_refused():
    assert previewed("Type,Qty,HP\nGoblin,4,7\nOgre,1,59") == "Goblin ×4 · hp 7 / Ogre · hp 59"
    assert previewed("Who\tHP\nOgre\t59") == "Ogre · hp 59"
    for typed in ("Qty,HP,AC\n4,7,15\n1,59,11", "Date;Cost;Payee\n2024-01-01;40;Shop"):
        with pytest.raises(Refusal, match="has no column of names"):
            draft_of(typed)


def test_a_file_of_nothing_but_numbers_is_refused_before_most_of_it_is_read(monkeypatch):
    read, statistics = [], Facts.statistics
    monkeypatch.setattr(Facts, "statistics", lambda *given: read.append(1) or statistics(*given))
    with pytest.raises(Refusal, match="too much"):
        draft_of("hp 1 AC 2 hp 1 AC 2 hp 1 AC 2\n" * 60_000)
    assert len(read) < 10_000


def test_a_sentence_that_hides_its_own_creatures_hides_nobody_else():
    draft = draft_of("Orc x2\nThe cellar has 4 rats hidden in it, waiting.")
    found = [(one.entry.name, one.entry.hidden) for one in candidates(draft).values()]
    assert found == [("Orc", False), ("rats", True)]
