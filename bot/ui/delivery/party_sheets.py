"""Posting the party's sheet, and keeping the latest one in each channel up to date."""

import logging

import discord

from bot.engine.model.party import Party
from bot.engine.play.party.language import language_of
from bot.engine.views.party import sheet_of
from bot.languages import in_language
from bot.service import Service
from bot.store.records import Place
from bot.ui.delivery.background import Background
from bot.ui.delivery.failures import FAILURES, logged, may_pass, reason_of
from bot.ui.delivery.handles import Handle
from bot.ui.delivery.messenger import Messenger
from bot.ui.delivery.reply import Reply
from bot.ui.render.parts import Layout
from bot.ui.render.party import draw_sheet

log = logging.getLogger(__name__)


class PartySheets:
    def __init__(self, client: discord.Client, service: Service, background: Background) -> None:
        self._client = client
        self._service = service
        self._store = service.store
        self._background = background
        self._wanted: dict[int | None, bool] = {}  # By party being redrawn: whether to go again.
        # By message. While its token lasts, it reaches a sheet in a channel closed to the bot.
        self._handles: dict[int, Handle] = {}

    async def show(self, reply: Reply, party: Party) -> None:
        """Redraw the sheet that was pressed, or else post one. Any earlier one here goes."""
        place, drawn = reply.place, _drawn(party)
        earlier = await self._store.sheet_id(place.channel_id)
        handle = await (reply.update(drawn) if reply.sheet_id else reply.announce(drawn))
        self._handles = {one: kept for one, kept in self._handles.items() if kept.is_valid}
        self._handles[message_id := handle.message_id] = handle
        await self._store.save_sheet(place.channel_id, message_id, party.revision)
        self.refresh(party.id)
        if earlier not in (None, message_id):
            self.take_down(place, earlier)

    def take_down(self, place: Place, message_id: int | None) -> None:
        if message_id is not None:
            self._background.start(self._put(place, message_id, None))

    async def _put(self, place: Place, message_id: int, party: Party | None) -> None:
        """Draw the party on this message or, with none, delete the message."""
        if (handle := self._handles.get(message_id)) is not None and handle.is_valid:
            await (handle.edit(view=_drawn(party)) if party else handle.delete())
        elif party is None:
            await Messenger(self._client, place).delete(message_id)
        else:
            await Messenger(self._client, place).edit(message_id, _drawn(party))

    def refresh(self, party_id: int | None = None) -> None:
        """Redraw outdated sheets in the background: one party's, or with None everybody's."""
        if party_id not in self._wanted:
            self._background.start(self._keep_current(party_id))
        self._wanted[party_id] = True

    async def _keep_current(self, party_id: int | None) -> None:
        try:
            while self._wanted[party_id]:
                self._wanted[party_id] = False
                for place, shown, message_id in await self._store.sheets_behind(party_id):
                    if party_id is None:
                        self.refresh(shown)
                        continue
                    with logged(f"update the party in channel {place.channel_id}"):
                        await self._redraw(place, party_id, message_id)
        finally:
            del self._wanted[party_id]

    async def _redraw(self, place: Place, party_id: int, message_id: int) -> None:
        party = await self._service.parties.get(party_id)
        try:
            await self._put(place, message_id, party)
        except FAILURES as failure:
            log.info(
                "Could not update a sheet in channel %d: %r", place.channel_id, reason_of(failure)
            )
            if may_pass(failure):
                return
            party = None  # It is gone or out of reach, until somebody presses it.
        await self._store.note_sheet_drawn(
            place.channel_id, message_id, party.revision if party else None
        )


def _drawn(party: Party) -> Layout:
    with in_language(language_of(party)):
        return draw_sheet(sheet_of(party))
