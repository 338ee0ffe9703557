"""What the board becomes when the fight ends."""

from collections.abc import Sequence

import discord

from bot.engine.base.names import listing
from bot.engine.base.words import sentences, tr, tr_count, tr_later
from bot.engine.contract.rows import Row
from bot.engine.contract.scopes import fight_scope
from bot.engine.model.fight import FELL_ELSEWHERE, Fight
from bot.engine.views.summary import SideResult, Summary, last_chances
from bot.ui.render.controls import NEXT_FIGHT, Control
from bot.ui.render.parts import (
    MAX_TEXT,
    Layout,
    Part,
    button,
    divider,
    has_button,
    paragraphs,
    rows,
)
from bot.ui.render.text import clip, escape, fit, width

_MOST_SIDES = 12  # Counting the departed, a fight can have any number of sides.
_MOST_LINES = 8  # For a side's survivors. Past this, only their names are shown.


def draw_summary(summary: Summary) -> Layout:
    title = (
        tr("{name} is over", name=escape(summary.name)) if summary.name else tr("The fight is over")
    )
    facts = sentences(
        tr_count("{count} round.", "{count} rounds.", summary.rounds) if summary.rounds else "",
        tr("Last standing: **{side}**.", side=escape(side))
        if (side := summary.last_standing)
        else "",
    )
    sides = summary.sides[:_MOST_SIDES]
    warnings = [f"⌛ {fit(text, 400)}" for text in summary.last_chances]
    room = (MAX_TEXT - 600 - sum(map(width, warnings))) // max(1, len(sides))
    return Layout(
        paragraphs(
            f"## {title}\n{facts}".strip(), *(_side_result(side, room) for side in sides), *warnings
        ),
        divider(),
        "-# " + tr("`/init log` has every roll and turn. The GM's `/init undo` reopens the fight."),
        *rows([button(tr("Next fight"), Control(NEXT_FIGHT))]),
        apart=True,  # An old board is taken down, and a summary stays.
    )


def is_summary(message: discord.Message) -> bool:
    return has_button(message, NEXT_FIGHT)


def draw_last_chances(fight: Fight) -> list[Part | str]:
    """The GM's private buttons after a fight."""
    ends = last_chances(fight)
    buttons = [button(tr(verb.label), Control(verb.key, fight_scope(fight))) for verb in ends]
    return [*(fit(text, 1500) for text in ends.values()), *rows(buttons)]


def _side_result(side: SideResult, room: int) -> str:
    heading = f"**{escape(side.name)}**"
    fallen = (
        tr("{names}, not in this fight", names=listing(names))
        if number == FELL_ELSEWHERE
        else tr("{names} in round {round}", names=listing(names), round=number)
        for number, names in side.fallen.items()
    )
    facts = [
        *((tr_later("🛡️ Standing: {who}"), line) for line in _with_what(side.standing)),
        *((tr_later("⚠️ Dying: {who}"), line) for line in _with_what(side.beaten)),
        (tr_later("💀 Down: {who}"), "; ".join(fallen)),
        (tr_later("💤 Away: {who}"), listing(side.away)),
        (tr_later("🚪 Left: {who}"), listing(side.left)),
        (tr_later("🔁 Came over: {who}"), listing(side.came_over)),
        (tr_later("📍 Fixed place: {who}"), listing(side.lairs)),
    ]
    told = [tr(message, who=escape(who)) for message, who in facts if who]
    room -= width(heading) + len(told)
    share = room if sum(map(width, told)) <= room else room // len(told)
    return "\n".join([heading, *(clip(line, share) for line in told)])


def _with_what(rows: Sequence[Row]) -> list[str]:
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in rows:
        alike.setdefault((*row.tags, *row.notes), []).append(row.name)
    if len(alike) > _MOST_LINES:
        alike = {(): [row.name for row in rows]}
    return [" · ".join([listing(names, most=12), *what]) for what, names in alike.items()]
