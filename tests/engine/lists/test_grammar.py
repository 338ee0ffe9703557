import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_name
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.lists import Entry, Phrase, Vocabulary, Word, describe_entry, read_outline
from bot.engine.play.prepared.draft import candidates
from tests.kit.lists import at_once, best, draft_of, entries, is_sure, previewed

MANUAL = (Path(__file__).parents[3] / "docs/playing/lists.md").read_text(encoding="utf-8")


def manual_rows(heading):
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
    rows = [row[2:-2].split(" | ") for table in tables for row in table.splitlines()]
    assert rows
    return rows


def examples_in(cell):
    return re.findall("`(.+?)`", cell)


def test_the_manuals_examples():
    for examples, gives in manual_rows("You write"):
        assert {at_once(typed) for typed in examples_in(examples)} == {gives}
    for system, examples, gives in manual_rows("In"):
        for name in examples_in(system):
            assert {at_once(typed, name) for typed in examples_in(examples)} == {gives}


def test_the_manuals_doubts():
    for typed, first in manual_rows("Previewed"):
        [text] = examples_in(typed)
        assert previewed(text.replace("⏎", "\n")) == first


def test_the_manuals_spreadsheet():
    assert previewed(MANUAL.split("```csv")[1].partition("```")[0]) == (
        "Goblin ×4 · initiative +2 · hp 7 · secret note: AC 15"
        " / Ogre · initiative -1 · hp 7d10+21 · hidden · secret note: AC 11"
    )


def test_every_field():
    typed = "2d4 Orcs +3 adv hp 2d8 (AC 13, Side: Red Team, hidden, group, 2 turns, Pool 2G1y)"
    assert entries(typed) == [
        Entry(
            name="Orcs",
            count=Formula(0, ((2, 4),)),
            bonus=Bonus(3, edge="adv"),
            hp=(Formula(0, ((2, 8),)),),
            note="AC 13",
            side="Red Team",
            hidden=True,
            group=True,
            turns=2,
            traits=(("pool", "2G1y"),),
            claimed=(("armour-class", "AC 13"),),
        )
    ]


def test_it_knows_only_the_words_it_is_given():
    words = Vocabulary((Word("grit", "hp"), Phrase(r"\w+ \d/day", "uses")))
    [imp] = read_outline("Imp grit 4 (hex 2/day, charm 1/day)", words).parts
    claimed = ("uses", "hex 2/day"), ("uses", "charm 1/day")
    assert imp.entry == Entry("Imp", hp=(Formula(4),), claimed=claimed)
    assert not read_outline("Imp AC 13", words).is_sure


def as_expected(typed):
    """One line is added at once, and any more is previewed."""
    return (at_once if len(typed.strip().splitlines()) == 1 else previewed)(typed)


def test_every_way_to_write_six_goblins():
    for typed in [
        "Goblin X 6", "Goblin ×6", "Goblin×6", "6 x Goblin", "6×Goblin", "Goblin 6x", "x6 Goblin",
        "  Goblin\u00a0\tx6 ,", "\ufeffGoblin x6\r\n", "Goblin (x6)", "Goblin — x6", "- 6 Goblin",
        "• Goblin x6", "1. Goblin x6", "- [ ] 6x [[Bestiary/Goblin]]", "> * **Goblin** (6)",
        "[[goblin-warrior|Goblin]] x6", "[Goblin](https://x.org/17-goblin) x6", "６ Goblin",
        "## Cave 2\n\n---\n6 Goblin", "Wave 1:\n6 Goblin", "Creatures: 6 Goblin.",
        "![[Goblin#Stats]] x6", "==Goblin== x6", "a) Goblin x6",
        "```encounter\nname: Toll bridge\ncreatures:\n  - 6: Goblin\n```",
    ]:  # fmt: skip
        assert as_expected(typed) == "Goblin ×6", typed


def test_names_stay_names():
    for name in [
        "Goblin 2", "R2-D2", "HK-47", "Hex 6", "Xorn", "鬼", "👨‍👩‍👧", "عفريت", "x" * 40, "A", "D",
        "Bandit (archer)", "@everyone *x*", "<@123>", "https://x.org", "[x](y)", "X-23",
        ":skull: Knight", "Level 3 Fighter", "Seven of Nine",
        "Mr. Smith", "Captain Jr.", "HP Lovecraft", "Agent X-9", "Dark Pool", "Goblin group",
        "Hidden One", "Guard #2", "Guard D2", "1st Guard", "Ogre+2", "Orc (group leader)",
        "One-eyed ogre", "Animated Armor 2", "Mk. 2", "👹 2", "राजा 2", "Side Kick",
        "Capt. John Smith Jr", "Knight of the Burning Rose",
    ]:  # fmt: skip
        assert at_once(name) == name
        assert at_once(f"Rat, {name} x2 +1") == f"Rat / {name} ×2 · initiative +1"


def test_lists_as_gms_write_them():
    for typed, gives in [
        ("Ogre +3 x2", "Ogre ×2 · initiative +3"),
        ("2 Ogre + 3", "Ogre ×2 · initiative +3"),
        ("Ogre x2 +1+2", "Ogre ×2 · initiative +3"),
        ("Ogre −999", "Ogre · initiative -999"),
        ("Ogre \u20111", "Ogre · initiative -1"),
        ("Goblin 2 X 6", "Goblin 2 ×6"),
        ("Orc 6 HP, 1 Armor", "Orc · hp 6 · secret note: 1 Armor"),
        ("Orc MM 246, Elf p.12", "Orc · secret note: MM 246 / Elf · secret note: p.12"),
        ('\ufeff"Name";"No. Appearing";"Hit Pts"\r\n"Orc";"2";"7"\r\n', "Orc ×2 · hp 7"),
        ("Dex +3, Will +0", "Dex · initiative +3 / Will · initiative +0"),
        ("Ogre；Wolf，Rat\u2028Bat", "Ogre / Wolf / Rat / Bat"),
        ("Two wolves, 1d4 + 1 rats, and a bat", "wolves ×2 / rats ×1d4+1 / bat"),
        ("Kraken hp 1,200", "Kraken · hp 1200"),
        ("Orc - 7 hp", "Orc · hp 7"),
        ("Orc 2 hp 7 +2", "Orc 2 · initiative +2 · hp 7"),
        ("Orc +2 7hp", "Orc · initiative +2 · hp 7"),
        ("Orc (hp 2d8 +2)", "Orc · hp 2d8+2"),
        ("Orc x2 hp 5, 3, Elf hp 4, 2 Rats", "Orc ×2 · hp 5, 3 / Elf · hp 4 / Rats ×2"),
        ("Orc x2 hidden side Raiders", "Orc ×2 · side Raiders · hidden"),
        ("Lich (legendary 3 hp 90)", "Lich · hp 90 · legendary 3"),
        ("Lich (fİxed 3)", "Lich · secret note: fİxed 3"),
        ("Lich (moods 3)", "Lich · secret note: moods 3"),
        ("Orc | AC 13 | **HP:** 15", "Orc · hp 15 · secret note: AC 13"),
        ("Orc AC 6, hp 4; Elf AC 5", "Orc · hp 4 · secret note: AC 6 / Elf · secret note: AC 5"),
        ("Troll CR 5 (1,800 XP)", "Troll · secret note: CR 5, 1,800 XP"),
        ("Troll (hp 84, heals 10 hp a turn)", "Troll · hp 84 · secret note: heals 10 hp a turn"),
        ("Wolf (+4 to hit, Dmg 1d6 x2)", "Wolf · secret note: +4 to hit, Dmg 1d6 x2"),
        ("Wolf (Dex 15 (+2), HD 2 +1)",
         "Wolf · initiative +2 · hp 2d8+1 · secret note: Dex 15 (+2), HD 2 +1"),
        ("Rat (AC 7 [12], HD 1 (4hp))", "Rat · hp 4 · secret note: AC 7 [12], HD 1"),
        ("2 Elves (HD 1; hp 5,\n3; #AT 1)", "Elves ×2 · hp 5, 3 · secret note: HD 1; #AT 1"),
        ('Ghouls (3): MV 9"; hp 9 each; D 1-3', 'Ghouls ×3 · hp 9 · secret note: MV 9", D 1-3'),
        ("Wyrm hp 100 (3 legendary actions)", "Wyrm · hp 100 · legendary 3"),
        ("creatures:\n - 2:\n    creature: Imp\n - creature: Elf\n   name: Ash\n   hidden: true",
         "Imp ×2 / Ash · hidden"),
        ("Troll SKILL 9 STAMINA 14", "Troll · secret note: SKILL 9, STAMINA 14"),
        ("Two Bears x2", "Two Bears ×2"),
        ("a goblin x4", "goblin ×4"),
        ("Orc x1, Rat x100", "Orc / Rat ×100"),
        ("1d100 rats hp 1, Roc hp 9999", "rats ×1d100 · hp 1 / Roc · hp 9999"),
        ('"Bear, Black" x2 // shy, hp 3', "Bear, Black ×2 · secret note: shy, hp 3"),
        ("2 “Wave 2 Orc”", "Wave 2 Orc ×2"),
        ('"Lucky" Pete', '"Lucky" Pete'),
        ("- Orc - 2 Ogres", "Orc / Ogres ×2"),
    ]:  # fmt: skip
        assert as_expected(typed) == gives


def test_tables():
    for typed in [
        "Name\tQty\tHP\tNotes\nOrc\t2\t5, 3\tasleep\nWolf, Dire\t\t9",
        'Den of 3;;\n\nMONSTER;Count;Max HP;Notes\n;;;\nOrc;2.0;"5, 3";asleep\nWolf, Dire;1;9;',
        'Notes,HP,Creature\r\nasleep,"5, 3",Orc x2\r\n,9 (2d8),"Wolf, Dire"\r\n,17,Total',
        "|Name|#|HP|Notes|\n|:-|-|-|-|\n| **Orc** | 2 | 5, 3 | asleep |\n|Wolf, Dire|1|9|—|",
    ]:
        assert previewed(typed) == "Orc ×2 · hp 5, 3 · secret note: asleep / Wolf, Dire · hp 9"
    typed = "Name,Side,Hidden,Group,Turns,Legendary\nLich,Undead,TRUE,no,2,3"
    assert previewed(typed) == "Lich · side Undead · hidden · no group · 2 turns · legendary 3"
    assert previewed('Name,Notes,HP\nOrc,"asleep\nby the fire",7') == (
        "Orc · hp 7 · secret note: asleep by the fire"
    )
    assert previewed("sep=;\nSession notes\n\nName;HP\nOrc;7") == "Orc · hp 7"
    assert previewed("Name;HP\nRoc;1.200\nOrm;1\u202f300") == "Roc · hp 1200 / Orm · hp 1300"
    assert previewed("Name,Stamina\nMite,6", "draw-steel") == "Mite · hp 6"


def test_a_doubt_is_previewed_with_its_likeliest_reading():
    for typed, gives in [
        ("# Hidden enemies\n- Sniper hp 20", "Sniper · hp 20 · hidden"),
        ("Ambush (hidden):\n- Sniper\nOn the road:\n- Orc", "Sniper · hidden / Orc"),
        ("# Hidden\n## Roof\nSniper\n# Road\nOrc", "Sniper · hidden / Orc"),
        ("Hidden ones\nName,HP\nSniper,20", "Sniper · hp 20 · hidden"),
        ("Name,Notes\nSpy,hidden in the loft", "Spy · hidden · secret note: hidden in the loft"),
        ("Orc x4\nThey flee when the boss dies, or sooner", "Orc ×4"),
        ("Spy\nShe is hidden at first", "Spy · hidden"),
        ("Hidden: Sniper, Spy\nOrc", "Sniper · hidden / Spy · hidden / Orc"),
        ("Name,HP\nOrc,5\n# Hidden\nSpy,4", "Orc · hp 5 / Spy · hp 4 · hidden"),
        ("Orc\nTactics:\n- Flank\nLoot:\n- 45 Coins", "Orc"),
        ("an Ogre x2", "Ogre ×2"),
        ("creatures:\n - 2: Orc, 5 # hurt, and hp 9 at most", "Orc ×2 · hp 5"),
        ("Two Face, one Ogre", "Two Face / Ogre"),
        ("Name,HP,Notes\nSniper,20,Hidden", "Sniper · hp 20 · hidden"),
        ("Secret enemies:\nSpy", "Spy · hidden"),
        ("Spy (hiding)", "Spy · hidden · secret note: hiding"),
        ("2 Mud Imps — wait in the well", "Mud Imps ×2 · secret note: wait in the well"),
        ("Mud Crab 1/4\nWorg 1/2", "Mud Crab · secret note: 1/4 / Worg · secret note: 1/2"),
        ("- Ash, the Grey, 30, 12", "Ash, the Grey · hp 30 · secret note: AC 12"),
        ("Level: 3\nLocation: The Mill\nDifficulty:\n- Hard (900 XP)\nFoes:\n- Orc", "Orc"),
        ("<details>\nOrc\n</details>", "Orc"),
        ("Rider and Horse x2", "Rider and Horse ×2"),
        ("Ogre (7d10+21)", "Ogre · hp 7d10+21"),
        ("Spy Hidden", "Spy · hidden"),
        ("Two headed troll", "Two headed troll"),
        ("Dark side Adept hp 9", "Dark side Adept · hp 9"),
        ("Guard (side door)", "Guard (side door)"),
        ("Guard (pool table)", "Guard · secret note: pool table"),
        ("SRM 6 Carrier, Goblin 1 (archer)", "SRM 6 Carrier / Goblin 1 (archer)"),
        ("- 2: Dwarf, ally", "Dwarf ×2 · side Players"),
        ("Allies:\n- Dwarf", "Dwarf · side Players"),
        ("creatures:\n - [[Gnoll, Snagg]]", "Snagg · secret note: Gnoll"),
        ("- 3: [[Gnoll, Snagg], 12, 13]", "Snagg ×3 · hp 12 · secret note: Gnoll, AC 13"),
        ("4 Orks und 1 Oger", "Orks ×4 / Oger"),
        ("3 gobelins pv 7", "gobelins ×3 · secret note: pv 7"),
        ("4 Orcs 1 Ogre", "Orcs ×4 / Ogre"),
        ("Orc x4 Ogre +2", "Orc ×4 / Ogre · initiative +2"),
        ("4 orcs + 1 ogre", "orcs ×4 / ogre"),
        ("Wave 1: 4 orcs", "orcs ×4"),
        ("Ambush\n- 4 orcs", "orcs ×4"),
        ("Encounter 1\n4 orcs\nTotal: 200 XP", "orcs ×4"),
        ("- Orc\n  - Flees", "Orc"),
        ("Ogre, +2", "Ogre · initiative +2"),
        ("Orc ❤️ 15", "Orc · secret note: ❤️ 15"),
        ("Orc init 1d20+2", "Orc · initiative +2"),
        ("Orcs hp 5, 3", "Orcs ×2 · hp 5, 3"),
        ("Lich Legendary 3", "Lich · legendary 3"),
        ("Wolf hp 11, Bite +4", "Wolf · hp 11 · secret note: Bite +4"),
        ("Orc: AC 6; hp 4; 2 claws", "Orc · hp 4 · secret note: AC 6, 2 claws"),
        ("Orc x2, 500 gold", "Orc ×2 · secret note: 500 gold"),
        ("Four orcs are asleep here.", "orcs ×4 · secret note: are asleep here"),
        ("#,Name,HP\n1,Orc,5\n2,Elf,4", "Orc · hp 5 / Elf · hp 4"),
    ]:  # fmt: skip
        assert (is_sure(typed), best(typed)) == (False, gives), typed


def test_what_is_not_plain_is_never_added_unasked():
    for typed in [
        "12", "d20", "Orc 15 13", "Orc 2d6", "Orc 7/7", "Orc H:27", "Orc/15/13", "Orc {15}",
        "two dozen orcs", "Thirty orcs", "a pair of wolves", "1 ogre per player", "Orc side:red",
        "4 orcs, 2 with bows", "Ace, edges quick", "Orc hp -3", "Orcs (2-8)", "Orcs (15, 13)",
        "Orc (hp 5 or 6)", "Orc (chief has 9 hp)", "Orc x4 archers", "Orc\nTactics: flee",
        "Orc -n 4", "~~Orc~~", "Orc (archer", "## 4 orcs\nOgre", "Orc\t15", "Orc\tOgre",
        "6 Goblin x2", "Orc hp 5 (hp 6)", "Name,Hidden\nOrc,later", "Ogre 59 (7d10+21)",
        "Bugbear [27]", "Ogre = 59hp", "Wolf x2 Bite +4", "Ogre hp 59, greatclub +6",
        "WARRIORS (3) CREATURE –1", "Wolf (1), Wolf (2)", '"Orc","15","13"', "Name,HP\nOrc,many",
        "hp 7²", "AC 7a", "Orc hp 7a", "Orc x4\nSurrender quickly", "Ogre, " + "x" * 41,
    ]:  # fmt: skip
        assert not is_sure(typed), typed


@pytest.mark.parametrize(
    ("reason", "cases"),
    {
        "Name someone": ["", " ,; ", "## Ambush"],
        "blank": ["\u200d"],
        "300 kinds": ["Orc," * 301],
        "40 characters": ["x" * 41, "+1" * 3000],
        "1 to 100": ["Orc x0", "Orc x101", "1d101 rats",
                     "Orc x99999999999", "1d4-1 rats", "20d6 rats", "Name,Qty\nOrc,2-4"],
        "-999 to 999": ["Ogre +1000"],
        "1 to 9999": ["Orc hp 0", "Orc hp 10000", "2 Orcs hp 1,200"],
        "to 10,": ["Orc (turns 11)", "Lich (legendary 11)"],
        "one each": ["3 Orcs (hp 5, 3)", "1d2 Orcs (hp 5, 3)"],
        "another program": ['[{"name": "Orc"}]', "/init add Orc"],
        "no rows": ["Name,Qty,HP Orc,4,7 Ogre,1,59"],
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_only_what_has_no_reading_or_is_past_a_limit_is_refused(reason, cases):
    for typed in cases:
        with pytest.raises(Refusal, match=reason):
            entries(typed)


def test_a_long_note_is_clipped_and_kept_whole_for_reference():
    [entry] = entries(f"Orc (AC 6, {'very ' * 60}cross)")
    assert (len(entry.note), entry.note[-1]) == (200, "…")
    assert entry.reference.endswith("very cross")


SCRAPS = [*" ,;:()[]|\t\n\"#*x×+-.", "Orc", "Elf ", " and ", "2 ", "0", "7", "٣", "²", "1d4", "a ",
          " hp ", " AC ", " init ", " x2", "adv", "hidden", "side ", "pool ", "Name,HP\n", "İ",
          "\u200d", "\u0301", "\nHD ", " DEX ", "Small beast"]  # fmt: skip


@settings(max_examples=200)
@given(st.text(st.characters()) | st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_any_text_gives_sound_candidates_or_a_refusal(text):
    try:
        draft = draft_of(text)
    except Refusal as refusal:
        assert len(str(refusal).encode()) < 1000
        return
    for one in candidates(draft).values():
        assert one.is_bare or not (is_sure(text) and re.search(r"\b(hp|AC) \d", one.entry.name))
        for entry in filter(None, (one.entry, one.as_name)):
            assert entry.name == parse_name(entry.name)
            assert 1 <= entry.count.least <= entry.count.most <= 100
            assert all(1 <= points.most <= 9999 for points in entry.hp)
            assert len(describe_entry(entry).splitlines()) == 1


@given(
    st.sampled_from(["Orc", "Goblin 2", "HK-47", "Bandit (archer)", "鬼"]),
    st.permutations(["x3", "+2", "hp 17", "AC 15", "CR 1/4", "(hidden)"]),
)
def test_facts_come_in_any_order(name, facts):
    [entry] = entries(" ".join([name, *facts]))
    assert (entry.name, entry.count, entry.bonus) == (name, Formula(3), Bonus(2))
    assert (entry.hp, entry.hidden) == ((Formula(17),), True)


@pytest.mark.parametrize(
    "text", ["hp 0²", "hp 7²", "hp7²", "hp ²", "hp ①", "init 7²", "7²", "Orc x2²", "Orc +2²"]
)
def test_a_raised_digit_does_not_make_a_name_of_a_number(text):
    assert not is_sure(text)
