"""`/roll` in a fight."""

import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.dice.roll_line import RollLine
from bot.engine.features.rolls import RollDice, kind_of_damage
from bot.engine.model.events import EventKind
from bot.languages import in_language
from tests.kit.table import ARIA, BORIN, CASS, GM, Table


def roll(table, dice, *faces, by=ARIA, **options):
    table.dice.load(*faces)
    outcome = table.do(RollDice(dice=dice, **options), by)
    assert not table.dice.loaded
    return outcome


def brawl(**rules):
    table = Table("interrupts", **rules).join(ARIA, BORIN, bonus="5")
    return table.ranked(Aria=7, Borin=12, Ghoul=15)


def test_a_roll_is_logged_and_changes_nothing():
    table = Table("classic").join(ARIA).ranked(Aria=10, Orc=5)
    before = table.board
    outcome = roll(table, "d20+5 adv stealth", 3, 17)
    [line] = outcome.events
    assert line.text == "Aria rolled for “stealth”: 1d20 (3✗, 17) + 5 = 22."
    assert (outcome.past, outcome.public, outcome.aside, table.board) == (None, False, "", before)


def test_whose_roll_it_is():
    table = Table("classic").join(ARIA).ranked(Aria=5, Orc=10).add("Imp", hidden=True)
    assert roll(table, "d6", by=GM).result.name == "Orc"
    table.next()
    [line] = roll(table, "d6", 4, by=CASS).events
    assert (line.person, line.unnamed) == (CASS.id, "Someone rolled 1d6 (4) = 4.")
    assert roll(table, "d6", by=GM, who="Imp").events[0].kind is EventKind.SECRET_ROLL
    with table.refused("not your character"):
        roll(table, "d6", who="Orc")
    with table.refused("Nobody in the fight is called"):
        roll(table, "d6", who="Imp")
    assert roll(table, "d6", who="Orc", again=True).result.name == "Aria"


def test_it_is_not_initiative_and_says_so():
    table = Table("classic").join(ARIA).add("Orc")
    assert "did not count for initiative" in roll(table, "d20+3").aside
    assert table.one("Aria")["initiative"] is None
    assert not roll(table, "d20+3 perception").aside


def test_a_bare_number_is_a_pool_only_where_that_is_plain():
    table = Table("classic").join(ARIA)
    with table.refused("give a difficulty"):
        roll(table, "5")
    with table.refused("are for a pool"):
        roll(table, "2d6", difficulty=7)
    assert roll(table, "3", 7, 6, 9, difficulty=7).result.results[0].text == "2 successes"
    assert roll(brawl(), "1+2", 1, 4, 5).result.results[0].text == "botch"


@pytest.mark.parametrize(("tens", "faces"), [("double", (10, 3)), ("explode", (10, 7, 3))])
def test_a_specialty(tens, faces):
    assert roll(brawl(tens=tens), "2", *faces, specialty=True).result.results[0].number == 2


def test_wounds_come_off_all_but_damage_and_soak():
    table = brawl()
    table.hp("Aria", "-4")
    assert "-2 for wounds" in roll(table, "3", 8).result.terms
    assert roll(table, "3 soak", 1, 1, 6).result.results[0].text == "1 success"
    with table.refused("there is no roll"):
        roll(table, "2")


def test_the_actors_open_roll_ends_the_time_to_interrupt_and_can_be_undone():
    table = brawl()
    for outcome in (
        roll(table, "3 soak"),
        roll(table, "3", secret=True),
        roll(table, "3", by=BORIN),
    ):
        assert not outcome.public
    roll(table, "3 brawl")
    with table.refused("dice are already rolled"):
        table.press("interrupt", by=BORIN)
    assert not roll(table, "3 damage").public
    table.undo(by=ARIA)
    table.press("interrupt", by=BORIN)
    assert table.acting == "Borin"


def test_a_roll_for_several_says_how_to_make_one():
    with (table := Table().add("Orc x3")).refused("3#d20"):
        roll(table, "d20", by=GM, who="Orcs")


@pytest.mark.parametrize(
    ("typed", "faces", "line"),
    [
        ("d20+5 no advantage", [3], "1d20 (3) + 5 = 8"),
        ("d20+5 stealth, without disadvantage", [3], "1d20 (3) + 5 = 8"),
        ("d20+5 no longer advantage", [3], "1d20 (3) + 5 = 8"),
        ("2 against 8", [7, 8], "(7, 8) = 1 success"),
        ("2 brawl vs 8", [7, 8], "(7, 8) = 1 success"),
        ("d20 plus 5", [3], "1d20 (3) + 5 = 8"),
        ("d20 minus d4", [3, 1], "1d20 (3) - 1d4 (1) = 2"),
        ("4d6 drop lowest", [1, 2, 3, 4], "4d6dl1 (1✗, 2, 3, 4) = 9"),
        ("3d6 Keep the highest 2", [1, 2, 3], "3d6kh2 (1✗, 2, 3) = 5"),
        ("2d20 take highest", [1, 2], "2d20kh1 (1✗, 2) = 2"),
        ("2 diff 7", [6, 7], "(6, 7) = 1 success"),
        ("2 at 7 no specialty", [6, 10], "(6, 10) = 1 success"),
        ("2d10 brawl, difficulty 7", [6, 7], "(6, 7) = 1 success"),
        ("1+1 specialty diff7", [6, 10], "(6, 10) = 2 successes"),
        ("d20+1 difficulty 15", [3], "1d20 (3) + 1 = 4"),
    ],
)
def test_words_that_say_how_to_roll_do_so(typed, faces, line):
    assert roll(Table(), typed, *faces).events[0].text.endswith(f" {line}.")


@pytest.mark.parametrize(
    "typed",
    [
        *("d20 Stealth-1", "d20 stealth plus 2", "2d6 reroll ones", "2d20 best"),
        *("4d6 best 3", "d20 add 5", "8d6 half", "d20 not sure I have advantage"),
        *("4d6 drop one", "8d6 fire halved", "8d6 fire, half damage", "d20+5 isn't adv"),
        *("4d6 keep highest three", "5d6 drop lowest two", "1d8+3 half damage", "8d6 half dmg"),
        *("1d8+3 slashing halved", "8d6 fire (halved)", "8d6 halved fire", "d8 double damage"),
        *("7 diff 6+2", "7 diff eight", "d20 orc does not advantage", "2d6 fire x2"),
    ],
)
def test_such_words_are_never_taken_for_a_label(typed):
    table = Table()
    with table.refused("put # before any other words"):
        roll(table, typed)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "W20 nicht mit Vorteil"),
        ("es", "d20 ninguna ventaja"),
        ("fr", "d20 aucun avantage"),
        ("fr", "d20 pas d’avantage"),
        ("pt-BR", "d20 nenhuma vantagem"),
    ],
)
def test_advantage_is_denied_in_the_tables_words(language, typed):
    with in_language(language):
        assert RollLine.parse(typed) == RollLine.parse("d20")


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "4w6 niedrigsten streichen"),
        ("de", "4w6 ohne den niedrigsten"),
        ("de", "2w6 mal 2"),
        ("de", "2w6 mal zwei"),
        ("de", "8w6 halbiert"),
        ("de", "8w6 Feuer geteilt durch zwei"),
        ("es", "8d6 dividido entre dos"),
        ("es", "8d6 a la mitad"),
        ("fr", "8d6 divisé par deux"),
        ("pt-BR", "8d6 dividido por dois"),
        ("de", "w20 nicht im Vorteil"),
        ("es", "d20 no tengo ventaja"),
        ("pt-BR", "d20 não tenho vantagem"),
        ("es", "4d6 descarta el menor"),
        ("fr", "4d6 sans le plus bas"),
        ("pt-BR", "4d6 descartar o menor"),
        ("fr", "d20+5 ne voit pas avec désavantage"),
        ("fr", "d20 n'a pas l'avantage"),
        ("de", "w20 sieht mich nicht mit Vorteil"),
        ("de", "2w6 Schaden mal 2 (krit)"),
        ("de", "2w6 doppelter Schaden"),
        ("de", "1w8+3 halbiert"),
        ("fr", "8d6 feu divisé par 2 résistance"),
        ("fr", "8d6 moitié des dégâts"),
        ("es", "2d6 por 2"),
        ("es", "8d6 mitad de daño"),
        ("pt-BR", "2d6 dano vezes 2 crítico"),
    ],
)
def test_the_tables_own_words_for_what_to_do_with_dice_are_no_label(language, typed):
    with in_language(language), pytest.raises(Refusal, match="#"):
        RollLine.parse(typed)


@pytest.mark.parametrize(
    ("language", "dice", "label"),
    [
        ("en", "7", "brawl against 1 ghoul"),
        ("en", "7", "shoot at 20 yards"),
        ("en", "8d6", "fire, half on a save"),
        ("en", "8d6", "fireball dex save for half"),
        ("en", "8d6", "fireball DC 15 save half"),
        ("en", "8d6", "fire, half damage on a save"),
        ("en", "7", "stealth at 3:00"),
        ("en", "7", "bite Ghoul 2"),
        ("en", "4d10", "fire at 2 goblins"),
        ("es", "2d6+3", "hacha doble"),
        ("en", "d20+d4", "spot the body double"),
        ("de", "w20+3", "Sprung durch 2 Fenster"),
        ("de", "2w6", "Mal des Jägers"),
        ("de", "w20+2", "Konzentration behalten"),
        ("es", "d20", "descartar pistas"),
        ("fr", "d20+5", "garder le silence"),
        ("pt-BR", "d20", "atacar o maior"),
    ],
)
def test_an_ordinary_label_stays_one(language, dice, label):
    with in_language(language):
        line = RollLine.parse(f"{dice} {label}")
    assert (line.label, line.difficulty) == (label, None)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "7 vs 8"),
        ("en", "7 perception at 8 (dark)"),
        ("en", "7 at 8 with specialty"),
        ("en", "7 vs 2 ghouls diff 8"),
        ("en", "7 vs 8 # 2 ghouls"),
        ("de", "7 gegen 8"),
        ("es", "7 contra 8"),
        ("fr", "7 contre 8"),
        ("pt-BR", "7 contra 8"),
        *(("en", typed) for typed in ("7 (diff 8)", "7 brawl [vs 8]", "7 versus 8", "7 @8")),
        ("en", "7 diff 8, brawl"),
        ("en", "7 with a difficulty of 8"),
        ("de", "7 Handgemenge (Schwierigkeit 8)"),
        ("de", "7 Schwierigkeit von 8"),
        ("de", "7 gegen die 8"),
        ("de", "7 gegen 8 mit Spezialisierung"),
        ("es", "7 con dificultad de 8"),
        ("fr", "7 à 8 avec spécialité"),
    ],
)
def test_a_pools_difficulty_is_read_as_people_say_it(language, typed):
    with in_language(language):
        assert RollLine.parse(typed).difficulty == 8


@pytest.mark.parametrize(
    ("language", "denied"),
    [("en", "not specialty"), ("en", "not with specialty"), ("de", "nicht mit Spezialisierung")],
)
def test_a_specialty_is_denied_after_a_label_too(language, denied):
    with in_language(language):
        assert RollLine.parse(f"7 brawl {denied}") == RollLine.parse("7 brawl")


def test_a_pools_terms_may_stand_in_brackets():
    assert RollLine.parse("7 brawl (diff 8, spec)") == RollLine.parse("7 diff 8 spec brawl")


@pytest.mark.parametrize(
    "typed", ["7 vs 8 ghouls", "7 brawl against 8 guards", "7 brawl at 8 to grapple", "7d10 vs 8"]
)
def test_a_number_that_may_be_something_else_is_not_guessed_to_be_a_difficulty(typed):
    with pytest.raises(Refusal, match="Is 8 the difficulty"):
        RollLine.parse(typed)


def test_french_advantage_takes_its_article():
    with in_language("fr"):
        assert RollLine.parse("d20 avec l’avantage") == RollLine.parse("d20 adv")
        assert RollLine.parse("d20 avec le désavantage") == RollLine.parse("d20 dis")
        assert RollLine.parse("d20 pas l'avantage") == RollLine.parse("d20")


@pytest.mark.parametrize(
    ("language", "typed"),
    [("en", "d20 can't see, disadvantage"), ("pt-BR", "d20 ataque no goblin com desvantagem")],
)
def test_a_denial_of_something_else_leaves_disadvantage(language, typed):
    with in_language(language):
        assert RollLine.parse(typed).term.edge == "dis"


def test_the_portuguese_no_denies_nothing():
    with in_language("pt-BR"):
        assert kind_of_damage("no fogo") == "fire"


def test_a_willpower_roll_feels_no_wounds_and_leaves_the_action_open():
    table = brawl()
    table.edit("Aria", health="wounded")
    assert len(roll(table, "5 willpower").result.results[0].working[0]) == 5
    assert "dice rolled" not in table.board
    with table.refused("give willpower:True"):
        roll(table, "5 brawl with willpower")


def test_a_roll_is_named_for_the_one_living_character():
    table = Table().join(ARIA, name="Old Tom").join(ARIA, name="Wren")
    table.join(ARIA, name="Pike", retainer=True).edit("Old Tom", status="down")
    assert roll(table, "d6").result.name == "Wren"
