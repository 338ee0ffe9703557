"""The stats that a block brings. Every monster here was made up for these tests."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.contract.questions import Form
from bot.engine.features.stat_blocks import reading
from bot.engine.features.stats import SetStats
from bot.engine.lists import Entry
from bot.languages import in_language
from tests.kit.lists import accepted, best
from tests.kit.table import ARIA, Table

HEAD = "Wyrm\nHuge dragon, evil\nArmor Class 17\nHit Points 152\n"
BITE = "Bite. Melee Weapon Attack: +9 to hit, reach 10 ft. Hit: 16 (2d10 + 5) piercing damage."
CLAW = "Claw. Melee Weapon Attack: +9 to hit, reach 5 ft. Hit: 8 (1d6 + 5) slashing damage."
FIFTH = f"""{HEAD}STR DEX CON INT WIS CHA
21 (+5) 14 (+2) 17 (+3) 9 (-1) 12 (+1) 13 (+1)
Saving Throws Dex +6, Con +7
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities acid
Condition Immunities poisoned
Actions
Multiattack. The wyrm makes three attacks: one with its bite and two with its claws.
{BITE} The target must succeed on a DC 12 Constitution saving throw or take 7 (2d6) poison damage.
{CLAW}
Mud Breath (Recharge 5–6). Each creature in a line must make a DC 15 Dexterity saving throw,
taking 27 (6d8) acid damage on a failed save, or half as much damage on a successful one."""
FIFTH_STATS = [
    "saves Str +5, Dex +6, Con +7, Int -1, Wis +1, Cha +1",
    "resists cold",
    "resists bludgeoning, piercing, slashing unless magical",
    "immune acid",
    "Mud Breath 1/1 recharge 5",
    "Multiattack: Bite + Claw",
    "Bite: +9, 2d10+5 piercing",
    "Claw x2: +9, 1d6+5 slashing",
    "Mud Breath: save Dex 15 half, 6d8 acid, uses Mud Breath",
]
REVISED = """\
### Regent
_Large Undead, Lawful Evil_
**AC** 18 **Initiative** +7 (17)
**HP** 190 (20d10 + 80)
|   |   | MOD | SAVE |   |   | MOD | SAVE |   |   | MOD | SAVE |
|---|---|---|---|---|---|---|---|---|---|---|---|
| **Str** | 18 | +4 | +4 | **Dex** | 16 | +3 | +7 | **Con** | 18 | +4 | +4 |
| **Int** | 8 | −1 | −1 | **Wis** | 10 | +0 | +4 | **Cha** | 12 | +1 | +1 |
**Vulnerabilities** Radiant
**Immunities** Fire, Poison; Charmed, Poisoned
#### Actions
**_Multiattack._** The regent makes two Ash Blade attacks. It can replace one attack with Glare.
**_Ash Blade._** _Melee Attack Roll:_ +8 (with Advantage if the target lacks Hit Points), reach \
5 ft. _Hit:_ 13 (2d8 + 4) Slashing damage plus 3 (1d6) Fire damage.
**_Glare._** _Wisdom Saving Throw:_ DC 14, one creature. _Failure:_ 7 (2d6) Psychic damage."""
FENCE = """\
```statblock
name: Hag
ac: 14
hp: 52
hit_dice: 8d8 + 16
stats: [10, 12, 14, 13, 11, 16]
saves:
  - dexterity: 5
damage_resistances: cold
actions:
  - name: Nails
    desc: "*Melee Weapon Attack:* +4 to hit. *Hit:* 5 (`1d6 + 2`) slashing damage."
    attack_bonus: 4
```"""
MODULE = "AC 6 [13], HD 1-1, Att 1 × weapon (1d6), THAC0 19 [0], SV D14 W15 P16 B17 S18, ML 7"
MODULE_STATS = [
    "morale 7",
    "saves Death 14, Wands 15, Paralysis 16, Breath 17, Spells 18",
    "Weapon: +0, 1d6",
]
ESSENTIALS = """\
Drake
Armor Class 2 [17]
Hit Dice 7** (31hp)
Attacks [2 × claw (1d4 + 1), 1 × bite (2d10 + poison)] or 1 × breath (3d6)
THAC0 13 [+6]
Morale 8 (10 in lair)"""
BASIC_FANTASY = """\
Ape
Armor Class: 14
Hit Dice: 4+1
No. of Attacks: 2 claws/1 bite
Damage: 1d4 claw, 1d8 bite
Movement: 40'
Save As: Fighter: 4
Morale: 7"""
PATHFINDER = """\
Imp Creature 3
CE Small Fiend
Perception +5; darkvision
Str +0, Dex +3, Con +1, Int +0, Wis +1, Cha -1
AC 16; Fort +5, Ref +7, Will +3
HP 9; Immunities fire, sleep; Weaknesses cold iron 2, cold 3; Resistances physical 5 (except \
silver, acid), negative 2
Melee [one-action] knife +7 [+3/-1] (agile, magical), Damage 1d4+2 slashing plus 1d6 fire and Grab
Ranged [one-action] knife +9 (thrown 10 feet), Damage 1d4 slashing plus 1d4 persistent bleed
Melee [one-action] tongue +7, Damage tongue grab
Soot [two-actions] (fire) The imp deals 3d6 fire damage in a cone (DC 17 basic Reflex save)."""

BLOCKS = {
    FIFTH: FIFTH_STATS,
    REVISED: [
        "saves Str +4, Dex +7, Con +4, Int -1, Wis +4, Cha +1",
        "immune fire, poison",
        "vulnerable radiant",
        "Ash Blade x2: +8, 2d8+4 slashing + 1d6 fire",
        "Glare: save Wis 14, 2d6 psychic",
    ],
    FENCE: [
        "saves Str +0, Dex +5, Con +2, Int +1, Wis +0, Cha +3",
        "resists cold",
        "Nails: +4, 1d6+2 slashing",
    ],
    f"Goblin: {MODULE}": MODULE_STATS,
    f"Goblin ({MODULE})": MODULE_STATS,
    ESSENTIALS: ["morale 8", "Multiattack: Claw + Bite", "Claw x2: +6, 1d4+1", "Bite: +6, 2d10"],
    BASIC_FANTASY: ["morale 7", "Multiattack: Claws + Bite", "Claws x2: +4, 1d4", "Bite: +4, 1d8"],
    "Orc: AC 14, HD 1, #At 1 spear, Dam 1d6, Mv 30', Sv F1, Ml 8": ["morale 8", "Spear: +1, 1d6"],
    "Mudling: AC 7, HD 2, Att 1 × slap (1d4), ML 9": ["morale 9"],
    "Hound\n5 HP, 1 Armor, 11 STR, 14 DEX, 6 WIL, bite (d8) or claws (d6+d6, blast), "
    "horn (d10, ignores armor)": ["armor 1", "Bite: 1d8", "Claws: 1d6+1d6"],
    "Wolf (6 HP, 1 Armor, bite (d8))": ["armor 1", "Bite: 1d8"],
    PATHFINDER: [
        "saves Fort +5, Ref +7, Will +3",
        "resists void 2",
        "immune fire",
        "vulnerable cold 3",
        "Knife: +7, 1d4+2 slashing + 1d6 fire, magical, agile",
        "Knife (ranged): +9, 1d4 slashing",
        "Soot: save Ref 17 half, 3d6 fire",
    ],
    "Vampire +8 (dodge 5, soak 3)": ["vampire, dodge 5, soak 3"],
    "Vampire Hunter +8 (soak 3)": ["soak 3"],
    "Elder +8 (werewolf, soak 4)": ["werewolf, soak 4"],
}


def added(text):
    table = Table("classic")
    table.do(accepted(text))
    return table


def stats(text):
    """The lines that `/character` shows for a pasted monster, after that of its AC."""
    table = added(text)
    with pytest.raises(Form) as asked:
        table.do(SetStats(who=table.fight.roster[0].name))
    return asked.value.fields[-1].default.splitlines()[1:]


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.strip("#` ")[:12])
def test_a_block_brings_its_stats(block):
    assert stats(block) == BLOCKS[block]


def test_a_block_may_have_lost_its_line_ends():
    found = stats(" ".join(FIFTH.split()))
    assert found[:4] == FIFTH_STATS[:4]
    assert found[-4:-1] == FIFTH_STATS[-4:-1]


@pytest.mark.parametrize(
    ("on_hit", "kept"),
    [
        ("4 (1d8) cold damage, or 5 (1d10) cold damage with two hands, plus 2 (1d4) fire damage.",
         ["Axe: +3, 1d8 cold + 1d4 fire"]),
        ("4 (1d8) cold damage, plus 2 (1d4) cold damage if it had Advantage.",
         ["Axe: +3, 1d8 cold"]),
        ("4 (1d8) cold damage plus 2 (1d4) fire or acid damage.", ["Axe: +3, 1d8 cold + 1d4"]),
        ("1 cold damage, and the target is grappled (escape DC 9).", ["Axe: +3, 1 cold"]),
        ("The target is restrained.", ["Axe: +3"]),
        ("4 (1d8 per head) cold damage.", []),
        ("9 (999d999) cold damage.", []),
    ],
)  # fmt: skip
def test_an_attack_keeps_what_every_hit_does(on_hit, kept):
    assert stats(f"{HEAD}Axe. Melee Weapon Attack: +3 to hit. Hit: {on_hit}") == kept


def test_a_saves_success_may_have_a_paragraph_of_its_own():
    gust = (
        "Gust. Each creature must make a DC 13 Strength saving throw. On a failure, a target takes "
        "9 (2d8) cold damage.\nIf the saving throw is successful, it takes half the cold damage."
    )
    assert stats(f"{HEAD}{BITE}\n{gust}")[1:] == ["Gust: save Str 13 half, 2d8 cold"]


@pytest.mark.parametrize(
    "made",
    [
        "two melee attacks",
        "two attacks: one with its bite and one with its claws or tail",
        "two attacks, using Bite or Claw in any combination",
        "three attacks: one with its bite and one with its claws",
        "one bite attack and two horn attacks",
        "two claw attacks. If both hit, it makes one bite attack",
    ],
)
def test_a_multiattack_that_is_not_plain_stays_in_the_block(made):
    found = stats(f"{HEAD}Multiattack. The wyrm makes {made}.\n{BITE}\n{CLAW}")
    assert found == ["Bite: +9, 2d10+5 piercing", "Claw: +9, 1d6+5 slashing"]


@pytest.mark.parametrize(
    ("listed", "kept"),
    [
        ("fire; piercing and slashing from nonmagical attacks that aren't silvered", "fire"),
        ("fire, piercing from magic weapons", "fire"),
        ("damage from spells; fire; cold, acid (in water)", "fire"),
    ],
)
def test_a_resistance_that_the_grammar_cannot_say_is_left_out(listed, kept):
    assert stats(f"{HEAD}Damage Resistances {listed}\n{BITE}")[:-1] == [f"resists {kept}"]


def test_the_preview_and_the_receipt_count_the_attacks():
    assert "AC 17 · 4 attacks · stat block kept" in best(FIFTH)
    assert "· 1 attack ·" in str(Table("classic").do(accepted(f"Goblin x2 ({MODULE})")))


def test_a_breath_is_spent():
    table = added(FIFTH).join(ARIA, hp="90")
    table.attack("Mud Breath", "Aria", who="Wyrm")
    with table.refused("Mud Breath"):
        table.attack("Mud Breath", "Aria", who="Wyrm")


def test_a_block_past_the_limits_is_still_added():
    lines = [f"Fang {a}{b} (1/Day){BITE[4:]}" for a in "ABCDEF" for b in "abcde"]
    multiattack = "Multiattack. It makes one Fang Aa attack and one Fang Fe attack.\n"
    attacks = [one for one in stats(HEAD + multiattack + "\n".join(lines)) if ":" in one]
    assert [", uses" in one for one in attacks] == [True] * 10 + [False] * 15


def test_a_list_reads_each_distinct_block_once(monkeypatch):
    read, stat_lines = [], reading.stat_lines
    monkeypatch.setattr(reading, "stat_lines", lambda text: read.append(text) or stat_lines(text))
    table = added(f"{HEAD}{CLAW}".replace("Wyrm", "Swarmling x100"))
    assert all(one.traits["attacks"] for one in table.fight.individuals)
    assert len([text for text in read if text]) == 1


SIGNS = ["Attack Roll: ", "Fort +1 Ref +1 Will +1 ", "1 WIL ", "THAC0 9 ", "AC 14 HD 1 Sv F1 "]
SCRAPS = ["A ", "Aa. ", "A\n", "(", "1", "1d6+", ", a", "#At 1 dam ", "Fort +1 Ref +1 ", "1 × a ",
          "Melee a ", "Immunities a, ", "Aa. DC 1 Wisdom save ", "1 armor, ", "Att 1 ", "; ", ": ",
          BITE + "\n", "Multiattack. It makes two ", "DC 1 basic Ref ", "²", "٣"]  # fmt: skip


@pytest.mark.parametrize("sign", SIGNS)
def test_hostile_text_is_read_quickly(sign):
    for scrap in SCRAPS:
        block = f"{sign}{scrap * (19_000 // len(scrap))}\n{scrap * 100_000}"
        began = time.process_time()
        reading.stats_of(Entry("Orc", reference=block))
        assert time.process_time() - began < 0.25, scrap


@given(st.sampled_from([*BLOCKS]), st.integers(0, 900), st.integers(0, 9), st.sampled_from(SCRAPS))
def test_a_damaged_block_gives_only_stats_of_its_own_kind(block, at, cut, scrap):
    at %= len(block)
    found = reading.stats_of(Entry("Orc", reference=block[:at] + scrap + block[at + cut :]))
    kinds = {"attack", "saves", "resists", "immune", "vulnerable", "morale", "armor"}
    assert {key.partition("/")[0] for key in found} <= kinds
    assert None not in found.values()


def test_a_block_is_counted_in_the_tables_language():
    with in_language("de"):
        assert "4 Angriffe" in best(FIFTH)
