"""Each channel's current or last fight. A save takes its snapshot and its log lines with it."""

import msgspec

from bot.engine.base.words import tr
from bot.engine.model.party import Party
from bot.engine.play.outcome import Outcome, Past
from bot.engine.views.calls import Call
from bot.store import codec, log, memberships, parties, snapshots, texts
from bot.store.database import Records, write_only_view
from bot.store.errors import UnreadableFight
from bot.store.records import ChannelState, Place, Timers

_STATE = f"""
    channel_id, guild_id, parent_id, revision, waiting_since, remind_at, pinged, format, encounter,
    timers, {parties.COLUMNS}
"""
_SAVE = f"""
    {parties.SAVE}
    INSERT OR REPLACE INTO channels VALUES (
        new.channel_id, new.guild_id, new.parent_id, new.revision, new.waiting_since,
        new.remind_at, new.pinged, new.format, new.encounter, new.timers
    );
"""

VIEWS = f"""
    {write_only_view("taken_steps", f"{_STATE}, depth, events, texts, {snapshots.COLUMNS}")}
    CREATE TEMP TRIGGER take_step INSTEAD OF INSERT ON taken_steps BEGIN
        {snapshots.PUSH} {log.APPEND} {texts.MAKE_ROOM} {texts.FILE} {_SAVE}
    END;

    {write_only_view("undone_steps", f"{_STATE}, depth, secret")}
    CREATE TEMP TRIGGER undo_step INSTEAD OF INSERT ON undone_steps BEGIN
        {snapshots.POP} {log.REWIND} {texts.DROP_UNUSED} {_SAVE}
    END;

    {write_only_view("opened_fights", f"{_STATE}, depth, events, texts, set_aside")}
    CREATE TEMP TRIGGER open_fight INSTEAD OF INSERT ON opened_fights BEGIN
        INSERT INTO set_aside SELECT channel_id, guild_id, format, encounter
        FROM channels WHERE new.set_aside AND channel_id = new.channel_id;
        {snapshots.CLEAR} {log.CLEAR} {log.APPEND} {texts.DROP_UNUSED} {texts.FILE}
        {memberships.CLAIM} {_SAVE}
    END;
"""


class Fights(Records):
    async def load(self, channel_id: int) -> ChannelState | None:
        rows = await self.database.execute(
            """SELECT format, encounter, revision, waiting_since, pinged, timers, party_id
            FROM channels LEFT JOIN party_channels USING (channel_id) WHERE channel_id = ?""",
            channel_id,
        )
        if not rows:
            return None
        stored_format, stored, revision, since, pinged, stored_timers, party_id = rows[0]
        encounter = codec.decode(stored_format, stored)
        try:
            calls = msgspec.json.decode(pinged, type=frozenset[Call])
            timers = msgspec.json.decode(stored_timers, type=Timers)
        except msgspec.DecodeError as error:
            raise UnreadableFight(tr("This channel's saved fight cannot be read.")) from error
        return ChannelState(encounter, revision, since, calls, timers, party_id)

    async def save_step(
        self, place: Place, state: ChannelState, party: Party | None, outcome: Outcome
    ) -> None:
        await self.database.insert(
            "taken_steps",
            *_row(place, state, party),
            state.encounter.fight.steps,
            log.encode(outcome.events),
            codec.encode(outcome.texts).decode(),
            *snapshots.row(outcome.past),
        )

    async def save_undo(
        self, place: Place, state: ChannelState, party: Party | None, undone: Past
    ) -> None:
        depth = state.encounter.fight.steps
        await self.database.insert("undone_steps", *_row(place, state, party), depth, undone.secret)

    async def save_new_fight(
        self,
        place: Place,
        state: ChannelState,
        party: Party | None,
        outcome: Outcome,
        *,
        set_aside: bool,
    ) -> None:
        """Save a channel's new fight.

        `set_aside` keeps the unreadable one it replaces, for the host.
        """
        told = log.encode(outcome.events), codec.encode(outcome.texts).decode()
        await self.database.insert("opened_fights", *_row(place, state, party), 0, *told, set_aside)


def _row(place: Place, state: ChannelState, party: Party | None) -> tuple[object, ...]:
    """The values of `_STATE`. With no party, the stored one stays as it is."""
    return (
        place.channel_id,
        place.guild_id,
        place.parent_id,
        state.revision,
        state.waiting_since,
        state.timers.next_due,
        codec.encode(state.pinged),
        codec.current_format(),
        codec.encode(state.encounter),
        codec.encode(state.timers),
        *parties.row(party),
    )
