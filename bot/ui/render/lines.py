"""The board's list of combatants: like monsters share a line, and the list always fits."""

from collections.abc import Sequence
from functools import lru_cache
from gettext import NullTranslations
from itertools import chain, groupby

from msgspec import Struct

from bot.engine.base.names import number_runs, split_number
from bot.engine.base.words import current_catalogue, quoted, tr, tr_later
from bot.engine.contract.rows import Mark, Row, Section
from bot.ui.render.text import clip, escape, width

MAX_LINES = 40
# A shorter run of ranked monsters keeps a line each, so that their dice show.
_SHORTEST_RANKED_RUN = 4
_LONGEST_RUN = 25  # The most unscored monsters that share one line, in their order.
_NOTE_WIDTHS = (260, 60, 24)
_NOTES_A_LINE = 5  # The room of a line, in notes of full width.

_MARKS = {
    Mark.ACTING: ("▶️", ""),
    Mark.SUSPENDED: ("⏸️", ""),
    Mark.CALLED: ("🔸", ""),
    Mark.MAY_CUT_IN: ("⚡", ""),
    Mark.HOLDING: ("✋", tr_later("holding")),
    Mark.TO_ROLL: ("🎲", ""),
    Mark.READY: ("▫️", ""),
    Mark.LATE: ("⏳", tr_later("from next round")),
    Mark.SPENT: ("✅", ""),
    Mark.SITS_OUT: ("⏭️", tr_later("sits out")),
    Mark.AWAY: ("💤", tr_later("away")),
    Mark.DOWN: ("💀", tr_later("down")),
}
_ON_THE_FLOOR = (Mark.ACTING, Mark.SUSPENDED)


class _Run(Struct):
    """Rows that share a line."""

    rows: list[Row]
    line: str = ""  # Empty, if there is no room for it.


def roster_blocks(sections: Sequence[Section], room: int) -> list[str]:
    """Markdown for each section, within `room` in all. Notes shorten first, then lines drop."""
    runs = [[*map(_Run, _runs(section))] for section in sections]
    headings = [*map(_heading, sections)]
    room -= sum(map(width, headings)) + len(headings) * (1 + width(_left_off(100, 100)))
    by_urgency = sorted(chain(*runs), key=_urgency)[:MAX_LINES]
    for note_width in _NOTE_WIDTHS:
        if _fill(by_urgency, note_width, room):
            break

    blocks = []
    for heading, section in zip(headings, runs, strict=True):
        block = [heading, *[run.line for run in section]]
        if dropped := [row for run in section if not run.line for row in run.rows]:
            to_act = sum(row.mark <= Mark.READY for row in dropped)
            block.append(_left_off(len(dropped), to_act))
        blocks.append("\n".join(filter(None, block)))
    return blocks


def _left_off(count: int, to_act: int) -> str:
    if to_act:
        return "-# " + tr("… and {count} more, {to_act} to act", count=count, to_act=to_act)
    return "-# " + tr("… and {count} more", count=count)


def _fill(runs: Sequence[_Run], note_width: int, room: int) -> bool:
    """Write each run's line while there is room, and return whether all of them fitted."""
    for run in runs:
        run.line = ""
    # The first line is the most urgent, and its notes are the ones being played.
    most, catalogue = max(note_width, 100), current_catalogue()
    for run in runs:
        line, taken = _line(catalogue, run.rows, most)
        room -= taken + 1
        if room < 0:
            return False
        run.line, most = line, note_width
    return True


def _urgency(run: _Run) -> tuple[bool, bool, int]:
    row = run.rows[0]
    return row.mark not in _ON_THE_FLOOR, not row.has_player, row.mark


def _heading(section: Section) -> str:
    if not section.title:
        return ""
    return f"**{escape(section.title)}**" + (f"  🎲 {section.dice}" if section.dice else "")


def _likeness(row: Row) -> object:
    """A key that is equal for rows that can share a line."""
    kind, number = split_number(row.name)
    if number is None or row.has_player or row.action:
        return object()
    return kind, row.mark, *row.tags, None, *row.notes


def _number(row: Row) -> int:
    return split_number(row.name)[1] or 0


def _runs(section: Section) -> list[list[Row]]:
    if not section.ranked:
        alike: dict[object, list[Row]] = {}
        for row in section.rows:
            alike.setdefault(_likeness(row), []).append(row)
        return [sorted(run, key=_number) for run in alike.values()]
    runs: list[list[Row]] = []
    for _, group in groupby(section.rows, key=_likeness):
        run = list(group)
        if run[0].score is None:
            runs += [run[at : at + _LONGEST_RUN] for at in range(0, len(run), _LONGEST_RUN)]
        elif not 1 < len(run) < _SHORTEST_RANKED_RUN:
            runs.append(run)
        else:
            runs += [[row] for row in run]
    return runs


def _line(catalogue: NullTranslations, rows: list[Row], note_width: int) -> tuple[str, int]:
    first = rows[0]
    name, score, dice = first.name, first.score, str(first.dice)
    if len(rows) > 1:
        # With no score, as with cards, nothing but the order of the numbers tells who goes first.
        numbers = [*map(_number, rows)] if score is None else sorted(map(_number, rows))
        name, dice = f"{split_number(name)[0]} {clip(number_runs(numbers), 120)}", ""
        score = score if score == rows[-1].score else f"{score}–{rows[-1].score}"
    told = tuple(first.tags), first.action, tuple(first.notes)
    return _written(catalogue, first.mark, score, name, dice, *told, note_width)


@lru_cache(maxsize=512)  # A press changes two or three of a board's lines.
def _written(
    catalogue: NullTranslations,
    mark: Mark,
    score: float | str | None,
    name: str,
    dice: str,
    tags: tuple[str, ...],
    action: str,
    notes: tuple[str, ...],
    note_width: int,
) -> tuple[str, int]:
    """The line, and its width. The catalogue is here to keep languages apart in the cache."""
    symbol, word = _MARKS[mark]
    scores = "" if score is None else f"`{score:>2}` "
    name = f"**{escape(name)}**" if mark is Mark.ACTING else escape(name)
    plain = (tag.replace("*", r"\*") for tag in (tr(word), *tags))  # No tag holds typed text.
    line = " · ".join(filter(None, [f"{symbol} {scores}{name}", dice, *plain]))
    if action:
        line += f"\n↳ {quoted(escape(clip(action, note_width)))}"
    if notes:
        shortened = " · ".join(clip(note, note_width) for note in notes)
        line += f"\n-# ↳ {escape(clip(shortened, _NOTES_A_LINE * (note_width + 3)))}"
    return line, width(line)
