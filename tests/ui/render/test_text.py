from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import tidy
from bot.engine.model import actions
from bot.engine.model.actions import Scope
from bot.engine.systems import PRESETS
from bot.engine.views.summary import summarise
from bot.store.records import LogExcerpt
from bot.ui.render import pages, panel
from bot.ui.render.controls import Control
from bot.ui.render.corrections import draw_corrections
from bot.ui.render.summary import draw_summary
from bot.ui.render.text import clip, escape
from tests.kit.components import assert_within_limits, units
from tests.kit.table import ARIA, Table

MARKDOWN = MarkdownIt("gfm-like")


@pytest.mark.parametrize(
    "typed",
    ["@everyone", "<@123>", "<#123>", "<t:1:R>", "<:x:1>", ":skull:", "https://x.org",
     "discord.gg/x", "**x**", "||x||", "`x`", "[x](y)", "__x__", "~~x~~"],
)  # fmt: skip
def test_a_name_cannot_ping_format_or_link(typed):
    board = Table().join(ARIA, name=typed).board
    assert typed not in board
    assert typed in board.replace("\u200b", "").replace("\\", "")


@given(st.text("a1 *_~`|[]()<>#-+.:/@\\\n\u202e", min_size=1).map(tidy).filter(bool))
def test_escaped_text_parses_as_itself_and_nothing_more(text):
    _, paragraph, _ = MARKDOWN.parse(escape(text))
    assert [token.type for token in paragraph.children] == ["text"]
    assert paragraph.children[0].content.replace("\u200b", "") == text


def test_direction_marks_and_line_ends_are_dropped():
    assert Table().join(ARIA, name="Ar\u202eia\n# Big").names == ["Aria # Big"]


@given(st.text("a🐉"), st.integers(1, 9))
def test_clipping_counts_as_discord_may(text, most):
    assert units(clip(text, most)) <= most


@given(
    st.text() | st.text("rk:-0.1a²").map("rk:".__add__) | st.from_regex(r"rk:a:\d+:.*:.*:.*:\d+")
)
def test_any_button_id_gives_a_control_or_a_refusal(custom_id):
    with suppress(Refusal):
        control = Control.parse(custom_id)
        assert Control.parse(control.id) == control


def test_the_longest_id_fits():
    control = Control("gm-correct", Scope(2**63, "99999.999999999-999"), -999999999, "f" * 12, 9999)
    assert len(control.id) <= 100
    assert Control.parse(control.id) == control


@pytest.mark.parametrize("system", PRESETS)
@pytest.mark.parametrize("filler", ["@", "🐉"])
def test_a_hundred_long_names_with_notes_still_make_a_playable_board(system, filler):
    table = Table(system)
    for side in range(8):
        names = [f"{filler * 37}{'ABCDEFGH'[side]}{n:02}" for n in range(13 if side < 4 else 12)]
        table.add(",".join(names), side=f"{filler * 39}{side}")
    noted = tuple(c.id for c in table.fight.roster[:30])
    for number in range(5):
        table.note(noted, f"{filler * 199}{number}", rounds=1)
    with suppress(Refusal):  # A deck may be too small for so many.
        table.begin()
    table.act(next(name for name in table.names if name != table.acting))
    assert "▶️" in table.board
    assert "… and " in table.board
    assert "Done" in table.buttons
    views = [panel.draw_panel(table.encounter, 3, table.last)]
    views.append(draw_corrections(table.encounter, *[table.fight.roster[0]] * 2, 0))
    whole = LogExcerpt(table.log, 0, len(table.log))
    views += [pages.draw_log(whole, backwards=backwards) for backwards in (False, True)]
    assert_within_limits(table.components)
    table.do(actions.NextRound())
    assert_within_limits(table.components)
    table.edit(tuple(c.id for c in table.fight.roster[::2]), status="down")
    views.append(draw_summary(summarise(table.fight)))
    for view in views:
        assert_within_limits(view.to_components())


def test_the_summary_tells_who_fell_and_who_stands():
    table = Table().join(ARIA).add("Goblin x3").sides_roll()
    table.edit("Goblin 3", status="down")
    table.play_round()
    table.begin().next().edit("Monsters", status="down")
    text = str(draw_summary(summarise(table.fight)).to_components())
    assert "2 rounds. Last standing: **Players**." in text
    assert "Down: Goblin 3 in round 1; Goblin 1–2 in round 2" in text
