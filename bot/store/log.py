"""A fight's log. It is kept apart from the fight, so that a press costs the same in any round."""

from collections.abc import Sequence

import msgspec

from bot.engine.model.events import LASTING, Event, EventKind
from bot.store.database import Records

# A roll is no step, so it joins the lines of the step before it.
_NEXT_PLACE = """(
    SELECT coalesce(max(place) + 1, 0) FROM log
    WHERE channel_id = new.channel_id AND depth = new.depth
)"""
_LASTING = ", ".join(f"'{kind}'" for kind in LASTING)

_READABLE = f"(? OR kind != '{EventKind.SECRET_ROLL}')"
_IN_ORDER = "ORDER BY depth, place"

MAX_ROLLS = 500  # In one fight. Secret rolls are counted apart, so that they leave no gap.

VIEWS = f"""
    CREATE TEMP TRIGGER drop_oldest_rolls AFTER INSERT ON main.log
    WHEN new.kind IN ({_LASTING}) BEGIN
        DELETE FROM log WHERE channel_id = new.channel_id AND (depth, place) IN (
            SELECT depth, place FROM log
            WHERE channel_id = new.channel_id AND kind = new.kind AND kind IN ({_LASTING})
            ORDER BY depth DESC, place DESC LIMIT -1 OFFSET {MAX_ROLLS}
        );
    END;
"""

# These three run in the triggers of `fights.py`.
APPEND = f"""
    INSERT INTO log SELECT new.channel_id, new.guild_id, new.depth, key + {_NEXT_PLACE},
        json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
        json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]')
    FROM json_each(new.events);
"""
REWIND = f"""
    DELETE FROM log
    WHERE channel_id = new.channel_id AND depth > new.depth AND kind NOT IN ({_LASTING});
    UPDATE log SET depth = new.depth, place = place + {_NEXT_PLACE}
    WHERE channel_id = new.channel_id AND depth > new.depth;
"""
CLEAR = "DELETE FROM log WHERE channel_id = new.channel_id;"


def encode(events: Sequence[Event]) -> str:
    """A step's lines as the one value that `APPEND` reads."""
    return msgspec.json.encode([msgspec.structs.astuple(event) for event in events]).decode()


class Log(Records):
    async def finished_turns(self, channel_id: int) -> list[Event]:
        return await self._lines(f"turn_of IS NOT NULL {_IN_ORDER}", channel_id)

    async def log_length(self, channel_id: int, *, secrets: bool) -> int:
        query = f"SELECT count(*) FROM log WHERE channel_id = ? AND {_READABLE}"
        [(count,)] = await self.database.execute(query, channel_id, secrets)
        return int(count)

    async def log_lines(self, channel_id: int, lines: range, *, secrets: bool) -> list[Event]:
        """A range of the log's lines.

        Without `secrets`, secret rolls are skipped and not counted.
        """
        condition = f"{_READABLE} {_IN_ORDER} LIMIT ? OFFSET ?"
        return await self._lines(condition, channel_id, secrets, len(lines), lines.start)

    async def _lines(self, condition: str, *parameters: object) -> list[Event]:
        rows = await self.database.execute(
            f"""SELECT round, text, turn_of, kind, person, unnamed FROM log
            WHERE channel_id = ? AND {condition}""",
            *parameters,
        )
        return [
            Event(number, text, turn_of, EventKind(kind), person, unnamed)
            for number, text, turn_of, kind, person, unnamed in rows
        ]
