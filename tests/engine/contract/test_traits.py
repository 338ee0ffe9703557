import pytest

from bot.engine.base.refusal import Refusal
from bot.engine.contract.traits import any_of
from bot.engine.model import actions
from bot.engine.systems import PRESETS
from tests.kit.table import ARIA, BORIN, Table


@pytest.fixture
def table():
    return Table("interrupts").join(ARIA, BORIN, bonus="5").add("Ghoul x2")


def test_a_trait_is_set_shown_exported_and_reset(table):
    table.set("aria", " Health ", "MAULED", by=ARIA)
    assert "Aria · XXXXX mauled -2" in table.board
    assert (table.one("Aria")["traits"], table.one("Aria")["health"]) == (
        {"health": "mauled"},
        "mauled",
    )
    table.set("Aria", "health", by=ARIA)
    assert table.one("Aria")["traits"] == {}


def test_an_unknown_trait_or_value_is_refused_with_the_right_ones(table):
    with table.refused("no trait “cards”. Its traits are health, willpower"):
        table.set("Aria", "cards", "2")
    with table.refused("health is unhurt, bruised, .* or incapacitated, not “fine”"):
        table.set("Aria", "health", "fine")
    with table.refused("from 1 to 10"):
        table.set("Aria", "willpower", "lots")


def test_a_trait_says_who_may_set_it(table):
    with table.refused("Only the GM can set fixed"):
        table.set("Aria", "fixed", "20", by=ARIA)
    with table.refused("not your character"):
        table.set("Aria", "health", "hurt", by=BORIN)


def test_a_secret_trait_is_told_to_the_one_who_set_it_alone(table):
    outcome = table.set("Monsters", "willpower", "7")
    assert "willpower set to 7" in outcome.aside
    assert "7" not in table.last


def test_a_trait_returns_if_it_says_so_even_through_another_system(table):
    table.edit("Aria", willpower=6, health="hurt", fixed=9)
    for system in ("sides", "declare"):
        table.do(actions.End())
        table.do(actions.Start(fight=2, system=system))
    assert table.one("Aria")["traits"] == {"willpower": 6, "health": "hurt"}


@pytest.mark.parametrize("system", PRESETS)
def test_the_released_options_work_in_every_system(system):
    table = Table(system).add("Orc")
    table.edit("Orc", health="incapacitated", willpower=3, cards=2, fixed=4)
    orc = table.one("Orc")
    assert (orc["status"], orc["health"], len(orc["traits"])) == ("down", "incapacitated", 4)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Quick, Very Calm", ("very-calm", "quick")),
        ("quick and calm", ("calm", "quick")),
        ("calm calm;", ("calm",)),
        ("none", ()),
    ],
)
def test_several_words_are_read_however_they_are_parted(typed, read):
    assert any_of("calm", "very-calm", "quick").read(typed, "edges") == read


def test_one_stray_word_refuses_them_all():
    with pytest.raises(Refusal, match="any of calm and quick, not “quicker”"):
        any_of("calm", "quick").read("calm, quicker", "edges")
