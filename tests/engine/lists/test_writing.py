"""An entry that is written as a line reads back as the same entry."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.base.text import is_visible, tidy
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.lists import Entry, read_written, write_entry
from bot.engine.play.catalogue import vocabulary_of
from bot.engine.play.prepared.draft import arrivals, from_prepared, written
from bot.engine.systems import PRESETS
from tests.engine.lists.test_blocks import BLOCKS
from tests.kit.lists import draft_of, entries

WORDS = vocabulary_of(PRESETS["classic"])
SCRAPS = [*'(),;:"#x+-.', " ", "Orc", "rats", " and ", "2 ", "7", "1d4", "a ", " hp ", " // ",
          "hidden", "side ", "Three ", "Tactics", "鬼", " x2", "“"]  # fmt: skip
TEXTS = st.lists(st.sampled_from(SCRAPS), min_size=1, max_size=5).map("".join).map(tidy)
TEXTS = TEXTS.filter(is_visible)
ENTRIES = st.builds(
    Entry,
    name=TEXTS,
    count=st.sampled_from(["1", "2", "100", "2d4", "1d6+1"]).map(Formula.read),
    bonus=st.none() | st.sampled_from(["0", "-1", "+20", "+2+1d4 adv"]).map(Bonus.parse),
    hp=st.lists(st.sampled_from(["1", "9999", "2d8+2"]).map(Formula.read), max_size=1).map(tuple),
    note=st.just("") | TEXTS,
    side=st.sampled_from([None, "Players", "Red Team", "hidden folk", "A, B", "red"]),
    hidden=st.booleans(),
    group=st.none() | st.booleans(),
    turns=st.none() | st.integers(1, 10),
    traits=st.sampled_from([(), (("fixed", "20"),), (("legendary", "3"), ("pool", "2g1y"))]),
    claimed=st.sampled_from([(), (("counter", "ki 5/5"),)]),
)


@settings(max_examples=300)
@given(ENTRIES, st.booleans())
def test_any_entry_reads_back_the_same(entry, is_bare):
    item = read_written(write_entry(entry, WORDS, is_bare=is_bare), WORDS)
    assert item.entry(WORDS) == entry
    assert item.quoted or not is_bare


def test_a_list_is_written_plainly_and_reads_the_same_among_other_lines():
    typed = (
        "Orcs (2): AC 6; hp 5, 3\nBoss hp 21, flees at half\ngiant rat x1\nOGRE x1\nThree Fingers\n"
        "Ghoul DEX 15\n**Hidden**\nArea 51 Alien\nSpy (has 9 hp)\nWolf x2"
    )
    lines = written(draft_of(typed), WORDS).lines
    assert lines.split("\n") == [
        "Orcs (2): AC 6; hp 5, 3",
        "Boss hp 21 (flees at half)",
        "giant rat x1",
        "OGRE x1",
        "Fingers x3",
        "Ghoul DEX 15",
        '"Area 51 Alien" (hidden)',
        "Spy (hidden) // has 9 hp",
        "Wolf x2 (hidden)",
    ]
    assert entries(lines) == entries(typed)


def test_a_block_comes_back_whole_with_its_line():
    for block in BLOCKS:
        draft = from_prepared(written(draft_of(block), WORDS), PRESETS["classic"])
        assert arrivals(draft, PRESETS["classic"]) == entries(block)


def test_a_games_own_words_are_read_at_each_use():
    prepared = written(draft_of("Dragon Stamina 32 Initiative 8\nGhoul DEX 65"), WORDS)

    def used_in(system):
        found = arrivals(from_prepared(prepared, PRESETS[system]), PRESETS[system])
        return [replace(entry, note="") for entry in found]

    assert used_in("troika")[0] == Entry("Dragon", hp=(Formula(32),), traits=(("tokens", "8"),))
    assert used_in("static")[1] == Entry("Ghoul", bonus=Bonus(65))
