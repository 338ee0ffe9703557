"""Readers for each family of games. Each turns a block's text into lines of the stats grammar.

A reader leaves out what it does not understand. It need not check its lines, as one that the
grammar refuses is dropped. Every repeat in a pattern is bounded, so hostile text stays quick.
"""

from bot.engine.base.text import plain_signs
from bot.engine.features.stat_blocks.families import cairn, fifth_edition, old_school, pathfinder

# The surest signs of a family come first. Other games have the six ability scores too.
_READERS = (
    (fifth_edition.WORDING, fifth_edition.stat_lines),
    (pathfinder.WORDING, pathfinder.stat_lines),
    (cairn.WORDING, cairn.stat_lines),
    (old_school.WORDING, old_school.stat_lines),
    (fifth_edition.ABILITY, fifth_edition.stat_lines),
)


def stat_lines(block: str) -> list[str]:
    text = plain_signs(block).replace("’", "'")
    return next((read(text) for sign, read in _READERS if sign.search(text)), [])
