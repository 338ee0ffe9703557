"""`/character`, and the grammar of stats."""

import random

import pytest
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import speaking, tr
from bot.engine.contract.questions import Form
from bot.engine.features.counters import Count, counter_line
from bot.engine.features.stats import SetStats, grammar, read_stats
from bot.engine.features.stats.attack_line import _SHAPES as ATTACK_SHAPES
from bot.engine.model import actions
from bot.languages import catalogue
from tests.kit.table import ARIA, BORIN, Table

LINES = [
    "+2 hp 27 AC 12",
    "vampire, morale 7, armor 1, dodge 5, soak 3/1/0",
    "saves Dex +2, Con -1",
    "resists fire, cold 5",
    "resists slashing, piercing unless magical",
    "immune poison",
    "vulnerable radiant",
    "Ki 4/4 short rest",
    "Slots 3 1/2 long rest",
    "Breath 1/1 recharge 5",
    "Longsword: +7, 1d8+4 slashing + 2d6 fire, magical",
    "Claw x2: +5, 1d6+3 slashing, agile",
    "Dart: 1d4+1 force",
    "Fireball: save Dex 15 half, 8d6 fire, uses Slots 3",
    "Cure: heal 1d8+3",
    "Stealth: roll d20+5",
    "Hold: save Wis 15, note Paralyzed, 10 rounds, concentration",
    "Machete: pool 7, 5 lethal, diff 7",
    "Both: Longsword + Claw",
]


def form_of(table, by=ARIA, who=None):
    with pytest.raises(Form) as asked:
        table.do(SetStats(who=who), by)
    return asked.value


def shown(table, **options):
    return form_of(table, **options).fields[-1].default


def submit(table, form, text, by=ARIA, **more):
    return table.do(replace(form.action, answers={"stats": text, **more}), by)


@pytest.fixture
def table():
    table = Table("classic").join(ARIA)
    table.stats(None, "; ".join(LINES), by=ARIA)
    return table


def test_the_form_shows_stats_back_in_the_grammar(table):
    assert shown(table).splitlines() == LINES
    assert (table.one("Aria")["ac"], table.one("Aria")["attacks"]) == (12, LINES[10:])


def test_case_and_extra_spaces_do_not_matter(table):
    assert read_stats(
        "  HP  27  ac:12 ;SAVES  Dex +2 ; Axe :  +7 ,1D8 + 4  Slashing"
    ) == read_stats("hp 27 AC 12; saves Dex +2; Axe: +7, 1d8+4 slashing")


def test_a_line_replaces_its_namesake_and_none_removes_it(table):
    table.stats(
        None, "dart: 1d4 fire; Both: none; Longsword: none; Ki: none; resists acid", by=ARIA
    )
    now = shown(table)
    assert "dart: 1d4 fire" in now and "resists acid\n" in now
    assert not {"Longsword:", "Ki", "Dart:", "unless"} & {*now.split()}


@pytest.mark.parametrize(
    ("line", "shape"),
    [
        ("Axe +7 1d8", "Longsword: \\+7"),
        ("Axe: +7, 1d8 slashng", "Longsword: \\+7"),
        ("Zap: save 15, 1d8", "Fireball: save"),
        ("Zap: +3, save Dex 12, 1d8", "Fireball: save"),
        ("resist weapons", "resists fire"),
        ("svaes Dex +2", "saves Dex"),
        ("THAC0 17", "Sword: THAC0"),
        ("Bite: pool 5, 2d6 lethal", "Machete: pool"),
        ("saves Death 12", "give its sign"),
        ("Zap: 1d6, uses Mana", "Mana 3/3"),
        ("Axe: none", "nothing called"),
        ("Speed: 30", "not a stat that I keep"),
        ("Armor 16", "AC 12"),
        ("Axe +7", "Longsword: \\+7"),
        ("Dex save +2", "saves Dex"),
        ("Bless: note Bless +1d4 saves, 1 minute", "10 rounds"),
    ],
)
def test_a_line_with_no_reading_changes_nothing(table, line, shape):
    with table.refused(shape):
        table.stats(None, f"hp 50; {line}", by=ARIA)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Axe: +7 1d8+4 slashing", "Axe: +7, 1d8+4 slashing"),
        ("Axe: +7 to hit 1d8", "Axe: +7, 1d8"),
        ("Axe: d20+7, 1d8", "Axe: +7, 1d8"),
        ("Axe: +7, 1d8 slashing, 2d6 fire", "Axe: +7, 1d8 slashing + 2d6 fire"),
        ("Zap: DC 15 Dex save, 8d6 fire, half", "Zap: save Dex 15 half, 8d6 fire"),
        ("Zap: Dex save DC 15 half, 8d6 fire", "Zap: save Dex 15 half, 8d6 fire"),
        ("Saving Throws Dex +9", "saves Dex +9"),
        ("Resistances: acid", "resists acid"),
        ("resistant to acid", "resists acid"),
        ("Immunities acid", "immune acid"),
        ("weakness acid 5", "vulnerable acid 5"),
    ],
)
def test_a_line_may_be_worded_as_a_character_sheet_has_it(table, typed, read):
    table.stats(None, typed, by=ARIA)
    assert read in shown(table).splitlines()


def test_only_the_edited_lines_of_the_form_count(table):
    form = form_of(table)
    table.do(Count(who="Aria", name="Ki"), ARIA)
    table.hp("Aria", "-7")
    text = form.fields[-1].default.replace("hp 27", "hp 33").replace("Dart: 1d4+1 force\n", "")
    submit(table, form, text)
    assert (table.one("Aria")["hp"], table.one("Aria")["counters"]["Ki"]["value"]) == (26, 3)
    assert "Dart" not in shown(table)


def test_a_new_maximum_raises_nobody(table):
    table.hp("Aria", "-27")
    table.stats(None, "hp 40", by=ARIA)
    assert (table.one("Aria")["hp"], table.one("Aria")["max_hp"]) == (0, 40)


def test_someone_with_no_character_gets_one_even_between_fights():
    table = Table("classic")
    table.do(actions.End())
    form = form_of(table, by=BORIN)
    submit(table, form, "+3 hp 9\nAxe: +2, 1d8", by=BORIN, **{"character-name": "Brak"})
    table.do(actions.Start(fight=2))
    brak = table.one("Brak")
    assert (brak["bonus"], brak["hp"], brak["attacks"]) == (3, 9, ["Axe: +2, 1d8"])


def test_stats_are_for_their_owner_or_the_gm(table):
    table.join(BORIN).add("Ogre")
    for who in ("Aria", "Ogre"):
        with table.refused("not your character"):
            table.do(SetStats(who=who), BORIN)
    outcome = table.stats("Ogre", "AC 11; Club: +6, 2d8+4; Rage 1/1")
    assert [event.text for event in outcome.events] == ["New stats for Ogre."]
    assert "Rage" not in table.board


def test_each_has_up_to_25_attacks(table):
    with table.refused("up to 25 attacks"):
        table.stats(None, ";".join(f"A{n}: 1d4" for n in range(17)), by=ARIA)


def test_mangled_stats_are_refused_or_read_back_the_same():
    chance = random.Random(1)
    pieces = [*" ,:;+-/xd0123456789", " none", "\n", "é", "(", "999999999999", "@everyone", "[3]"]
    table, taken = Table("sides").join(ARIA), 0
    table.stats(None, "Slots 3 1/1; Longsword: d4; Claw: d4", by=ARIA)
    start = table.encounter, table.party
    for _ in range(1500):
        line = [*chance.choice(LINES)]
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(line) + 1)
            line[at : at + chance.randint(0, 3)] = chance.choice([[], [chance.choice(pieces)]])
        table.encounter, table.home.party = start
        try:
            table.stats(None, "".join(line), by=ARIA)
        except Refusal:
            continue
        taken, text = taken + 1, shown(table)
        table.stats(None, text, by=ARIA)
        assert shown(table) == text, "".join(line)
    assert taken > 200


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt-BR"])
def test_stats_are_shown_in_the_tables_words_and_read_back(table, language):
    with speaking(catalogue(language)):
        theirs = shown(table)
        assert "slashing" not in theirs and "saves" not in theirs
        stats = read_stats(theirs)
        for shape in (*ATTACK_SHAPES.values(), *grammar._SHAPES.values(), grammar.FIRST_LINE):
            assert read_stats(tr(shape))
        assert read_stats(form_of(table).fields[-1].example)
    assert stats == read_stats("\n".join(LINES))


@pytest.mark.parametrize(
    ("language", "line", "refill"),
    [
        ("de", "Ki 4/4 kurze Rast", "short-rest"),
        ("de", "Odem 1/1 Aufladung 5", "recharge"),
        ("es", "Espacios 2/2 descanso largo", "long-rest"),
        ("fr", "Ki 4/4 repos court", "short-rest"),
        ("fr", "Réaction 1/1 tour", "turn"),
        ("pt-BR", "Fúria 3/3 rodada", "round"),
    ],
)
def test_a_counters_refill_is_typed_and_shown_in_the_tables_words(language, line, refill):
    with speaking(catalogue(language)):
        [counter] = read_stats(line).values()
        assert (counter.refill, counter_line(counter)) == (refill, line)


@pytest.mark.parametrize("refill", ["each turn", "every round", "per long rest"])
def test_a_refill_may_be_said_as_people_say_it(refill):
    assert read_stats(f"Ki 2/4 {refill}") == read_stats(f"Ki 2/4 {refill.partition(' ')[2]}")


def test_a_bonus_of_dice_alone_reads_back_as_it_was_typed():
    assert "Now: +1d4 hp 9" in Table().join(ARIA).stats("Aria", "+1d4 hp 9").account
