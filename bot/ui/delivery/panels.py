"""Keeping each GM's latest open panel current, for as long as its token lasts."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.model.actions import Actor
from bot.engine.play.encounter import Encounter
from bot.languages import in_language_of
from bot.service import Service
from bot.ui.delivery.background import Background
from bot.ui.delivery.failures import FAILURES, may_pass, reason_of
from bot.ui.delivery.handles import Handle
from bot.ui.delivery.reply import Reply
from bot.ui.render.panel import draw_panel
from bot.ui.render.parts import Layout

log = logging.getLogger(__name__)

MAX_CHANNELS = 500  # Past this, the panels that were used longest ago are let go.


@dataclass(slots=True)
class _Panel:
    gm: Actor
    handle: Handle
    page: int
    shows: Encounter | None  # The encounter that it shows, or None if that is unknown.


class OpenPanels:
    def __init__(self, service: Service, background: Background) -> None:
        self._service = service
        self._background = background
        self._panels: dict[int, dict[int, _Panel]] = {}  # By channel, and then by GM.
        self._refreshing: set[tuple[int, int]] = set()

    async def show(self, reply: Reply, encounter: Encounter, page: int, notice: str) -> None:
        await reply.show(draw_panel(encounter, page, notice))
        if reply.shown is None:
            return
        panels = self._panels.pop(reply.place.channel_id, {})
        earlier = panels.get(reply.actor.id)
        if earlier and earlier.handle.message_id != reply.shown.message_id:
            self._background.start(_say_stopped(earlier))
        panels[reply.actor.id] = _Panel(reply.actor, reply.shown, page, encounter)
        self._panels[reply.place.channel_id] = panels
        if len(self._panels) > MAX_CHANNELS:
            self._let_go(next(iter(self._panels)))

    def note_shown(self, channel_id: int, gm_id: int, shown: Handle) -> None:
        """Stop updating a panel whose message now shows something else, such as a question."""
        panel = self._panels.get(channel_id, {}).get(gm_id)
        if panel and panel.handle is not shown and panel.handle.message_id == shown.message_id:
            del self._panels[channel_id][gm_id]

    def refresh(self, channel_id: int) -> None:
        """Redraw this channel's panels in the background, if it has any and they are behind."""
        for gm_id in self._panels.get(channel_id, ()):
            if (channel_id, gm_id) not in self._refreshing:
                self._refreshing.add((channel_id, gm_id))
                self._background.start(self._keep_current(channel_id, gm_id))

    async def _keep_current(self, channel_id: int, gm_id: int) -> None:
        try:
            while await self._redraw(channel_id, gm_id):
                pass
        finally:
            self._refreshing.remove((channel_id, gm_id))

    async def _redraw(self, channel_id: int, gm_id: int) -> bool:
        """Redraw one panel if it is behind.

        Return whether it did, as play may since have moved on.
        """
        state = await self._service.state(channel_id)
        panels = self._panels.get(channel_id, {})
        if (panel := panels.get(gm_id)) is None:
            return False
        # The panel shows secrets, which are no longer for someone who has stopped being a GM.
        if state is None or not state.encounter.fight.is_gm(panel.gm) or not panel.handle.is_valid:
            await _say_stopped(panels.pop(gm_id))
            return False
        if panel.shows is state.encounter:
            return False
        try:
            await panel.handle.edit(view=_redrawn(state.encounter, panel.page, is_live=True))
        except FAILURES as failure:
            log.info("Could not refresh a panel in channel %d: %r", channel_id, reason_of(failure))
            panel.shows = None
            if panels.get(gm_id) is panel and not may_pass(failure):  # Usually dismissed.
                del panels[gm_id]
            return False
        panel.shows = state.encounter
        if (newer := panels.get(gm_id, panel)) is not panel:
            newer.shows = None  # This edit may have landed on top of the GM's own press.
        return True

    def tidy(self) -> int:
        """Retry what failed and let expired panels go. Say how many channels still have one."""
        for channel_id, panels in self._panels.items():
            if any(panel.shows is None or not panel.handle.is_valid for panel in panels.values()):
                self.refresh(channel_id)
        self._panels = {channel_id: panels for channel_id, panels in self._panels.items() if panels}
        return len(self._panels)

    def stop_all(self) -> None:
        for channel_id in [*self._panels]:
            self._let_go(channel_id)

    def _let_go(self, channel_id: int) -> None:
        for panel in self._panels.pop(channel_id).values():
            self._background.start(_say_stopped(panel))


async def _say_stopped(panel: _Panel) -> None:
    """Mark a panel as no longer updating, while its token lasts. It shows nothing new."""
    if panel.shows is not None and not panel.handle.has_lapsed:
        with suppress(*FAILURES):
            await panel.handle.edit(view=_redrawn(panel.shows, panel.page, is_live=False))


def _redrawn(encounter: Encounter, page: int, *, is_live: bool) -> Layout:
    with in_language_of(encounter.fight):
        return draw_panel(encounter, page, is_live=is_live)
