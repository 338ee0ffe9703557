"""Whatever the language, what is drawn fits Discord's limits."""

from itertools import product

import pytest

from bot.engine.base.languages import LANGUAGES
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.questions import Form
from bot.engine.model import actions
from bot.engine.play.apply import apply
from bot.engine.systems import PRESETS
from bot.engine.views.summary import summarise
from bot.languages import in_language
from bot.ui.render.controls import Control
from bot.ui.render.panel import draw_panel
from bot.ui.render.summary import draw_summary
from tests.kit.components import assert_within_limits
from tests.kit.table import GM, PARTY, Table


@pytest.fixture(params=LANGUAGES, autouse=True)
def language(request):
    with in_language(request.param):
        yield request.param


def assert_it_fits_to_the_end(table):
    for _ in range(3):
        assert_within_limits(table.components)
        assert_within_limits(draw_panel(table.encounter).to_components())
        table.do(table.answering(actions.Next()))
    table.do(actions.End())
    assert_within_limits(draw_summary(summarise(table.fight)).to_components())


def test_each_systems_demo_is_read_without_a_question_and_fits(language):
    for preset in PRESETS.values():
        table = Table(preset.name, language=language).join(*PARTY).add(tr(preset.demo.monsters))
        assert_it_fits_to_the_end(table)


def test_no_hint_is_cut_short_in_a_form_that_a_system_asks_with(language):
    hints = set()
    for line in (*PRESETS, "classic modifier=ask shift=round"):
        table = Table(line, language=language).join(*PARTY[1:]).add("Orc")
        for _ in range(3):
            presses = [Control(b.verb.key, b.scope, b.who).action for b in table.moves]
            for action, by in product([actions.Join(), *presses], [GM, *PARTY]):
                try:
                    apply(table.encounter, action, by, table.dice, table.party)
                except Form as form:
                    hints |= {field.hint or "" for field in form.fields}
                except Refusal:
                    continue
            table.do(table.answering(actions.Next()))
    assert len(hints) > 5
    assert [hint for hint in hints if len(hint) > 100] == []


def test_a_full_board_fits(language):
    table = Table("classic", language=language).join(*PARTY, hp="12/30")
    table.add(", ".join(f"{letter * 36} x12 hp 9" for letter in "BCDEFGHI")).begin()
    table.note("all " + "B" * 36, "n" * 200, 3)
    table.hp("all " + "C" * 36, "-9")
    assert_it_fits_to_the_end(table)
