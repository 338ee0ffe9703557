"""Erasing one person from records that others still need.

It takes many statements. Each leaves a sound fight, and after a failure all can be run again.
"""

import re
from collections.abc import Collection
from contextlib import suppress

import msgspec

from bot.engine.model.events import EventKind
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.erasure import without
from bot.engine.views.calls import Call
from bot.store import codec
from bot.store.database import Records
from bot.store.errors import UnreadableFight
from bot.store.records import Place

NOBODY = 0  # An erased person, as the actor of a step. Only a GM can then undo it.
# Formats 1 and 2 kept only a line's text. These are all their sentences that name a person.
_AS_GM = r"(?= (?:took over the fight|is now a GM|is no longer a GM)\.)"


def _unnamed(earlier_line: str, names: Collection[str]) -> str:
    for name in names:
        earlier_line = re.sub(
            rf"(?:^|(?<=[.:] )){re.escape(name)}{_AS_GM}", "Someone", earlier_line
        )
    return earlier_line


def _without(encounter: Encounter, user_id: int, names: Collection[str]) -> Encounter:
    erased = without(encounter, user_id)
    if (last := erased.fight.last).kind is EventKind.EARLIER:
        erased.fight.last = msgspec.structs.replace(last, text=_unnamed(last.text, names))
    return erased


def _mentions(stored: bytes, user_id: int) -> bool:
    return re.search(rb"\b%d\b" % user_id, stored) is not None


class People(Records):
    async def erase_belongings(self, guild_id: int, user_id: int) -> None:
        """Erase a person's encounters, bestiary, and waiting actions that involve them."""
        for table in ("prepared", "bestiary"):
            statement = f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?"
            await self.database.execute(statement, guild_id, user_id)
        await self.database.execute(
            """DELETE FROM waiting WHERE guild_id = ?1
            AND (user_id = ?2 OR ?2 IN (SELECT atom FROM json_tree(CAST(action AS TEXT))))""",
            guild_id,
            user_id,
        )

    async def erase_from_channel(self, channel_id: int, user_id: int, name: str) -> Place | None:
        """Erase a person, now called `name`, from a channel. Return it if its board is outdated."""
        names = {name}
        for table in ("channels", "steps"):
            for _, stored_format, stored in await self._naming(table, channel_id, user_id):
                with suppress(UnreadableFight):
                    names.add(codec.decode(stored_format, stored).fight.gms.get(user_id, name))
        # The fights go last, as a second try needs them to tell it the names.
        await self._erase_from_lines(channel_id, user_id, names)
        await self._erase_from_pings(channel_id, user_id)
        await self._erase_from_fights("set_aside", channel_id, user_id, names)
        await self._erase_from_fights("steps", channel_id, user_id, names)
        if not await self._erase_from_fights("channels", channel_id, user_id, names):
            return None
        query = "SELECT channel_id, guild_id, parent_id FROM channels WHERE channel_id = ?"
        [row] = await self.database.execute(query, channel_id)
        return Place(*row)

    async def _naming(
        self, table: str, channel_id: int, *marks: object
    ) -> list[tuple[int, int, bytes]]:
        """The stored fights that may hold any of these ids or names."""
        spelt = [codec.encode(mark).removeprefix(b'"').removesuffix(b'"') for mark in marks]
        found = " OR ".join(["instr(encounter, ?)"] * len(marks))
        query = f"SELECT rowid, format, encounter FROM {table} WHERE channel_id = ? AND ({found})"
        return await self.database.execute(query, channel_id, *spelt)

    async def _erase_from_fights(
        self, table: str, channel_id: int, user_id: int, names: Collection[str]
    ) -> bool:
        """Erase a person from one table's stored fights. Return whether a board must be redrawn."""
        redraw = False
        for row, stored_format, stored in await self._naming(table, channel_id, user_id, *names):
            try:
                encounter = codec.decode(stored_format, stored)
            except UnreadableFight:
                if not _mentions(stored, user_id):
                    continue
                erased = b""  # What cannot be read cannot be edited.
            else:
                erased = codec.encode(_without(encounter, user_id, names))
                # An earlier format also holds what has since become the party.
                if erased == codec.encode(encounter) and not _mentions(stored, user_id):
                    continue
                # A summary names nobody, and drawing it again would wake an archived thread.
                redraw = (
                    table == "channels"
                    and not encounter.is_over
                    and erased != codec.encode(encounter)
                )
            await self.database.execute(
                f"""UPDATE {table} SET format = ?, encounter = ?
                {", revision = revision + 1" if redraw else ""} WHERE rowid = ?""",
                codec.current_format(),
                erased,
                row,
            )
        return redraw

    async def _erase_from_lines(
        self, channel_id: int, user_id: int, names: Collection[str]
    ) -> None:
        execute = self.database.execute
        await execute(
            f"UPDATE steps SET actor = {NOBODY} WHERE channel_id = ? AND actor = ?",
            channel_id,
            user_id,
        )
        for table, column in (("log", "text"), ("steps", "account")):
            await execute(
                f"""UPDATE {table} SET {column} = unnamed, person = NULL, unnamed = ''
                WHERE channel_id = ? AND person = ?""",
                channel_id,
                user_id,
            )
            query = f"SELECT DISTINCT {column} FROM {table} WHERE channel_id = ? AND kind = ?"
            for (line,) in await execute(query, channel_id, EventKind.EARLIER):
                if (erased := _unnamed(line, names)) != line:
                    change = (
                        f"UPDATE {table} SET {column} = ? WHERE channel_id = ? AND {column} = ?"
                    )
                    await execute(change, erased, channel_id, line)

    async def _erase_from_pings(self, channel_id: int, user_id: int) -> None:
        query = "SELECT pinged FROM channels WHERE channel_id = ? AND instr(pinged, ?)"
        for (pinged,) in await self.database.execute(query, channel_id, codec.encode(user_id)):
            others = []
            with suppress(msgspec.DecodeError):
                calls = msgspec.json.decode(pinged, type=list[Call])
                others = [call for call in calls if call.player != user_id]
            change = "UPDATE channels SET pinged = ? WHERE channel_id = ?"
            await self.database.execute(change, codec.encode(others), channel_id)
