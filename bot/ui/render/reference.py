"""A monster's stat block and the GM's notes, as the GM's panel offers them and shows them."""

import re
import textwrap
from collections.abc import Sequence

from bot.engine.base.words import tr
from bot.engine.lists import SECTION
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of
from bot.engine.play.encounter import Encounter
from bot.engine.views.secrets import SECRET, reference_of
from bot.ui.render.controls import Control
from bot.ui.render.parts import Layout, Part, button, menu, option, page_turners, rows
from bot.ui.render.text import escape, fit, width

REFERENCE, NOTES = "gm-reference", "gm-notes"
# The lead of a line, shown in bold: a few words that end in a stop or a colon, or label a number.
_LEAD = re.compile(
    r"[^\W\da-z][^\d.:,(]{0,28}?(?: \([^()]{1,30}\))?[.:](?= )|[^\W\d]+(?: [A-Z]\w+)?(?= [-+]?\d)"
)
_ROOM = 3600
_LONGEST_LINE = 1000  # Escaping may make a line three times as long.


def reference_menu(
    encounter: Encounter, among: Sequence[Combatant], control: Control
) -> list[Part]:
    """A menu with one option for each stat block, or nothing if there are none."""
    alike: dict[str, list[Combatant]] = {}
    for combatant in among:
        if key := reference_of(encounter, combatant):
            alike.setdefault(key, []).append(combatant)
    options = [option(names_of(some), some[0].id) for some in alike.values()]
    return [menu(tr("Stat block…"), control, options)] if options else []


def _marked(line: str) -> str:
    """A line of a stat block as Markdown, with its heading or its lead in bold."""
    if line.startswith(SECTION):
        return f"### {escape(line.removeprefix(SECTION))}"
    if lead := _LEAD.match(line):
        return f"**{escape(lead[0])}**{escape(line[lead.end() :])}"
    return escape(line)


def draw_reference(name: str, text: str, control: Control, back: Control) -> Layout:
    pages = [""]
    lines = text.split("\n")
    if len(lines) > 1 and name.startswith(lines[0].removeprefix(SECTION)):
        del lines[0]  # The title has the name already.
    for line in lines:
        for part in map(_marked, textwrap.wrap(line, _LONGEST_LINE)):
            if width(pages[-1]) + width(part) >= _ROOM:
                pages.append("")
            pages[-1] += f"\n{part}"
    page = min(control.page, len(pages) - 1)
    buttons = [button(tr("Back"), back), *page_turners(control, page, len(pages))]
    return Layout(f"### {SECRET} {fit(name, 200)}{pages[page]}", *rows(buttons))
