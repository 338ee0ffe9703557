"""Reminders and skips. They are stored with the fight, and one timer waits for the first."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from bot.engine.base.refusal import Refusal
from bot.engine.model.actions import Action, Actor
from bot.engine.play.turns.skips import CLOCK, Skip
from bot.service import Service
from bot.store.records import Place
from bot.timers.when_due import Nudge
from bot.ui.delivery.failures import logged
from bot.ui.delivery.writer import BoardWriter, Position
from bot.ui.jobs.housekeeping import Housekeeping

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
LONGEST_SLEEP_SECONDS = 3600


class Reminders:
    def __init__(
        self,
        service: Service,
        boards: BoardWriter,
        housekeeping: Housekeeping,
        play: Callable[[Place, Actor, Action], Awaitable[object]],
    ) -> None:
        self._service = service
        self._boards = boards
        self._housekeeping = housekeeping
        self._play = play
        self._next_look = math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._sending: set[asyncio.Task[None]] = set()

    def expect(self, due: float | None) -> None:
        """Check for due timers no later than `due`. A check that finds none costs one query."""
        if due is None:
            return
        # The loop's clock is steady, and the host's may be put forward or back in the meantime.
        loop = asyncio.get_running_loop()
        at = loop.time() + min(due - self._service.clock(), LONGEST_SLEEP_SECONDS)
        if at < self._next_look:
            if self._timer is not None:
                self._timer.cancel()
            self._next_look, self._timer = at, loop.call_at(at, self._look)

    def _look(self) -> None:
        self._next_look = math.inf
        task = asyncio.create_task(self.send_due())
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def send_due(self) -> None:
        store, now = self._service.store, self._service.clock()
        due: float | None = now
        with logged("look for reminders"):
            for place in await store.reminders_due(now):
                with logged(f"remind channel {place.channel_id}"):
                    match await self._service.take_due(place.channel_id):
                        case Nudge() as nudge:
                            await self._nudge(place, nudge)
                        case Skip() as skip:
                            await self._skip(place, skip)
                self._housekeeping.wake()
            due = await store.next_reminder()
        # A timer that is still due could not be saved as spent, so try again later.
        self.expect(now + RETRY_SECONDS if due is not None and due <= now else due)

    async def _nudge(self, place: Place, nudge: Nudge) -> None:
        await self._boards.publish(place, position=Position.BOTTOM)
        pinged = await self._boards.ping(
            place, nudge.calls, reminder=nudge.reminder, skip_at=nudge.skip_at
        )
        if pinged.sent and nudge.skip_at is not None:
            await self._service.note_warning(place.channel_id, nudge.skip_at)

    async def _skip(self, place: Place, skip: Skip) -> None:
        try:
            await self._play(place, CLOCK, skip)
        except Refusal as refusal:
            log.info("Did not skip in channel %d: %s", place.channel_id, type(refusal).__name__)

    async def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._next_look = -math.inf
        for task in self._sending:
            task.cancel()
        await asyncio.gather(*self._sending, return_exceptions=True)
