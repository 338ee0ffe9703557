"""A GM's own notes: headings, what they hide, and what is kept as private notes."""

import pytest

from bot.engine.play.prepared.draft import candidates
from tests.kit.lists import draft_of, notes, previewed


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
