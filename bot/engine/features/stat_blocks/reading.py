"""The stats that a listed monster brings, from its stat block and its secret note."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import ENGLISH, speaking
from bot.engine.features.stat_blocks.families import stat_lines
from bot.engine.features.stat_blocks.families.darkness import pool_lines
from bot.engine.features.stats import MAX_ATTACKS, MAX_LINES, Attack, Stats, read_stats
from bot.engine.lists import Entry

_LONGEST_READ = 20_000  # Three times the longest block of any SRD.


def stats_of(entry: Entry) -> Stats:
    """What the note says wins over the block. A note that was cut short is whole in the block."""
    note = "" if entry.reference and entry.note.endswith("…") else entry.note
    block = entry.reference
    if len(block) > _LONGEST_READ:
        block = block[:_LONGEST_READ].rpartition("\n")[0]
    stats = _read_block(block) | _read_block(note) | _read(pool_lines(entry.name, note))
    attacks = {key: one for key, one in stats.items() if isinstance(one, Attack)}
    names = {fold(one.name) for one in [*attacks.values()][:MAX_ATTACKS]}
    whole = [key for key, one in attacks.items() if names.issuperset(map(fold, one.routine))]
    left_out = attacks.keys() - whole[:MAX_ATTACKS]
    return {key: one for key, one in stats.items() if key not in left_out}


@lru_cache(maxsize=512)  # More than the kinds in a list, which is read again at each press.
def _read_block(text: str) -> Stats:
    with speaking(ENGLISH):
        return _read(stat_lines(text)[:MAX_LINES])


def _read(lines: Iterable[str]) -> Stats:
    """What the lines say, without any that the grammar refuses."""
    stats: Stats = {}
    for line in lines:
        with suppress(Refusal):
            for key, value in read_stats(line).items():
                stats[key] = stats.get(key, ()) + value if type(value) is tuple else value
    return stats
