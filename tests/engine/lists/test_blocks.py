"""Each game's layout, with monsters made up for these tests."""

import pytest

from tests.kit.lists import best, draft_of, entries, is_sure, notes

FIFTH = """\
Bog Wyrm
Huge dragon, chaotic evil
Armor Class 17 (natural armor)
Hit Points 152 (16d12 + 48)
Speed 30 ft., swim 60 ft.
STR DEX CON INT WIS CHA
21 (+5) 14 (+2) 17 (+3) 9 (-1) 12 (+1) 13 (+1)
Saving Throws Dex +6, Con +7
Skills Perception +9
Languages Draconic
Challenge 10 (5,900 XP)
Mud Bath. The wyrm regains 10 hit points if it starts its turn in mud.
Actions
Bite. Melee Weapon Attack: +9 to hit, reach 10 ft. Hit: 16 (2d10 + 5) piercing damage.
Legendary Actions
The wyrm can take 3 legendary actions, choosing from the options below.
Wallow. The wyrm moves up to half its speed."""
FIFTH_IN_MARKDOWN = """\
> ## Reed Stalker
> *Medium fey, neutral*
> ___
> - **Armor Class** 13
> - **Hit Points** 22 (4d8 + 4)
> ___
> |STR|DEX|CON|INT|WIS|CHA|
> |:---:|:---:|:---:|:---:|:---:|:---:|
> |10 (+0)|17 (+3)|12 (+1)|8 (-1)|13 (+1)|7 (-2)|
> ### Actions
> ***Spear.*** *Melee Weapon Attack:* +5 to hit."""
FIFTH_FROM_A_PAGE = (
    "Newt\nTiny beast\nArmor Class\n9\nHit Points\n2 (1d4)\nSTR\n2 (-4)\nDEX\n8 (-1)"
)
REVISED = """\
# Ash Regent
Large Undead, Lawful Evil
**AC** 18    **Initiative** +7 (17)
**HP** 190 (20d10 + 80)
| | | MOD | SAVE |
|-|-|-|-|
| **Dex** | 16 | +3 | +7 |
### Legendary Actions
*Legendary Action Uses: 2 (3 in Lair).*"""
PATHFINDER = """\
Gutter Imp Creature -1
CE Small Fiend
Perception +5; darkvision
Languages Abyssal
Str +0, Dex +3, Con +1, Int +0, Wis +1, Cha -1
AC 16; Fort +5, Ref +7, Will +3
HP 9; Weaknesses cold iron 2
Melee claw +7 (agile), Damage 1d4 slashing"""
FIRST_PATHFINDER = """\
Cellar Lurker CR 2
XP 600
NE Medium aberration
Init +6; Senses darkvision 60 ft.; Perception +8
DEFENSE
AC 15, touch 12, flat-footed 13 (+2 Dex, +3 natural)
hp 19 (3d8+6)"""
OLD_SCHOOL = """\
Moss Ape
Shaggy brutes that live in ruins, and hate bells.
AC 6 [13], HD 3+1* (14hp), Att 2 × fist (1d6), THAC0 16 [+3], MV 90’ (30’), ML 8, AL Neutral
Climb: As fast as they walk."""
CAIRN = "# Root Hound\n\n5 HP, 1 Armor, 11 STR, 14 DEX, 6 WIL, bite (d8)\n\n- Hunts by scent."
TROIKA = (
    "Tin Bishop\nSkill 8\nStamina 14\nInitiative 3\nMien\n1 Smug\n2 Sad\n3 Coy\n4 Irate\n5 Mute"
)

FENCE = """\
```statblock
layout: Basic 5e Layout
traits:
  - name: Hidden Step
    desc: "It has hp 3 more in [[Rules#Fog|fog]]."
"name": "Fog Hag"
ac: !!int "14"
hp: 52
modifier: 4
stats: [10, 12, 14, 13, 11, 16]
legendary_actions:
  - name: Drift
    desc: It moves.
```"""
IN_HTML = """\
### Tar Newt
_Small Beast, Unaligned_
**AC** 11 <br>
**HP** 5 (2d4) <br>
<table>
  <tr>
    <td><strong>DEX</strong></td>
    <td>12</td>
  </tr>
</table>"""

BLOCKS = {
    FENCE: "Fog Hag · initiative +4 · hp 52 · legendary 3 · AC 14",
    IN_HTML: "Tar Newt · initiative +1 · hp 5 · AC 11",
    FIFTH: "Bog Wyrm · initiative +2 · hp 152 · legendary 3 · AC 17 · 1 attack",
    FIFTH_IN_MARKDOWN: "Reed Stalker · initiative +3 · hp 22 · AC 13",
    FIFTH_FROM_A_PAGE: "Newt · initiative -1 · hp 2 · AC 9",
    REVISED: "Ash Regent · initiative +7 · hp 190 · legendary 2 · AC 18",
    PATHFINDER: "Gutter Imp · initiative +5 · hp 9 · AC 16 · 1 attack",
    FIRST_PATHFINDER: "Cellar Lurker · initiative +6 · hp 19 · AC 15",
    OLD_SCHOOL: "Moss Ape · hp 14 · AC 6 [13] · 1 attack",
    CAIRN: "Root Hound · initiative +2 · hp 5 · 1 attack",
    "3 Mud Men: AC 7, HD 2, Att 1 × slap (1d4), ML 9": "Mud Men ×3 · hp 2d8 · AC 7",
}
KEPT = " · stat block kept"


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.strip("#> ")[:9])
def test_a_block_is_one_kind_and_is_shown_first(block):
    assert (is_sure(block), best(block)) == (False, BLOCKS[block] + KEPT)


def test_a_block_may_have_lost_its_line_ends():
    assert best(" ".join(FIFTH.split())) == BLOCKS[FIFTH] + KEPT


def test_any_block_may_follow_any_other():
    for first in BLOCKS:
        for second in BLOCKS:
            assert best(f"{first}\n\n{second}") == f"{BLOCKS[first]}{KEPT} / {BLOCKS[second]}{KEPT}"


def test_a_list_may_stand_around_a_block():
    typed = f"Orc x2\n{PATHFINDER}\n3 Wolves\n# Hidden\n{FIFTH}"
    found = [(entry.name, entry.count.flat, entry.hidden) for entry in entries(typed)]
    assert found == [
        ("Orc", 2, False),
        ("Gutter Imp", 1, False),
        ("Wolves", 3, False),
        ("Bog Wyrm", 1, True),
    ]


def test_what_looks_like_a_list_within_a_block_stays_in_it():
    more = "\nFlurry. (x2)\n### Inventory\n2d10 arrows"
    assert best(FIFTH_IN_MARKDOWN + more) == BLOCKS[FIFTH_IN_MARKDOWN] + KEPT
    wrapped = "* 1d4 toads\n  AC 7, HD 1 (4hp), ML 6,\n  TT B\n* 2 eels\n  AC 8, HD 2 (9hp), ML 7"
    assert [entry.name for entry in entries(wrapped)] == ["toads", "eels"]


def test_a_block_is_read_in_the_games_own_words():
    assert best(TROIKA, "troika") == "Tin Bishop · hp 14 · tokens 3" + KEPT
    typed = "Dune Cat\nPace: 8; Parry: 5; Toughness: 6\nEdges: Alertness, Quick"
    assert entries(typed, "savage-worlds")[0].traits == (("edges", "quick"),)


def test_the_whole_block_is_kept_with_its_table_made_readable():
    [entry] = entries(FIFTH_IN_MARKDOWN)
    assert "STR 10 (+0), DEX 17 (+3)" in entry.reference
    assert entry.reference.endswith("Spear. Melee Weapon Attack: +5 to hit.")
    assert not entry.note


def hidden_in(typed):
    return [entry.hidden for entry in entries(typed)]


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.strip("#> ")[:9])
def test_what_stands_around_a_block(block):
    for heading in ("**Hidden Enemies**", "## Hidden", "Hidden enemies:"):
        assert hidden_in(f"{block}\n{heading}\n{block}\n\n{CAIRN}") == [False, True, True]
    assert best(f"{block}\n\nLair (fixed 20)") == f"{BLOCKS[block]}{KEPT} / Lair · fixed 20"
    assert notes(f"{block}\n\n**Treasure**\n- 40 gp") == "# Treasure\n40 gp"


def test_a_block_that_is_marked_hidden_arrives_hidden_and_its_text_says_no_count():
    for typed in [
        "Newt x2 (hidden)\nAC 9\nHP 2",
        "2 Newt, hidden\nAC 9\nHP 2",
        "Newt x2\n(hidden)\nAC 9\nHP 2",
        "Newt x2\nAC 9\nHP 2\nHidden: yes",
        "Newt x2\nAC 9\nHP 2\nIt is hidden at first.",
        "Newt AC 9 x2 (hidden)\nHP 2",
    ]:
        [newt] = entries(typed)
        assert (newt.count.flat, newt.hidden, newt.reference) == (2, True, "Newt\nAC 9\nHP 2"), (
            typed
        )


def test_old_school_numbers_and_a_legendary_heading_with_none():
    assert best("Wyrm\nArmor Class -2 [21]\nHit Dice 9") == "Wyrm · hp 9d8 · AC -2 [21]" + KEPT
    assert best("Bat\nArmor Class 6 [13]\nHit Dice 1 hp") == "Bat · hp 1 · AC 6 [13]" + KEPT
    assert best("Lich\nHP 9\nLegendary Actions\nGaze.") == "Lich · hp 9 · legendary 3" + KEPT


def test_a_listed_name_takes_the_block_of_the_same_paste():
    assert (
        best(f"4 Newts\n\n{FIFTH_FROM_A_PAGE}") == "Newts ×4 · initiative -1 · hp 2 · AC 9" + KEPT
    )


def test_a_fence_keeps_its_traits_and_one_that_is_broken_is_named():
    assert "# Traits\nHidden Step. It has hp 3 more in fog." in entries(FENCE)[0].reference
    broken = "Orc\n```statblock\nname: Imp\nhp: [3\n```"
    assert (best(broken), draft_of(broken).warnings) == ("Orc", ("I could not read: Imp.",))
    assert "hp: [3" in notes(broken)


def test_a_fence_builds_no_objects_and_its_aliases_do_not_multiply():
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 50)}]" for n in range(1, 9)]
    fence = ["```statblock", "name: Imp", "hp: !!python/name:os.getcwd 3", "k0: &k0 ''", *levels]
    assert best("\n".join(fence)) == "Imp · hp 3" + KEPT


def test_of_two_statistics_that_imply_a_bonus_the_first_counts():
    [scout] = entries("Scout (Perception +7, DEX +3)")
    assert str(scout.bonus) == "+7"


@pytest.mark.parametrize(
    "head", ["Spy (hidden)", "## Spy (hidden)", "**Spy** [hidden]\nA thin man with a limp."]
)
def test_a_hidden_name_with_no_size_under_it_keeps_its_block(head):
    typed = f"Wolf\nHP 11\nAC 13\n\n{head}\nHP 27\nAC 12\n\nBat\nHP 1\nAC 12"
    found = [(one.name, str(*one.hp), one.hidden) for one in entries(typed)]
    assert found == [("Wolf", "11", False), ("Spy", "27", True), ("Bat", "1", False)]


def test_a_plural_that_changes_its_ending_takes_its_block():
    typed = "2 wolves\n3 harpies\n\nWolf\nHP 11\nAC 13\n\nHarpy\nHP 38\nAC 11"
    found = [(one.name, str(*one.hp)) for one in entries(typed)]
    assert found == [("wolves", "11"), ("harpies", "38")]
