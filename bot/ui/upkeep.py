"""Work that no press asks for: reminders, boards that fell behind, and letting idle channels go."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import tasks

from bot.service import HOUR, Service
from bot.store.errors import StoreError
from bot.ui.writer import BoardWriter

log = logging.getLogger(__name__)

TIDY_SECONDS = 15


@contextmanager
def logged(what: str) -> Iterator[None]:
    """One channel's trouble must not stop a loop that serves them all."""
    try:
        yield
    except StoreError as error:
        log.warning("Could not %s: %s", what, error)
    except Exception:
        log.exception("Could not %s", what)


class Upkeep:
    def __init__(self, service: Service, boards: BoardWriter) -> None:
        self._service = service
        self._boards = boards

    async def start(self) -> None:
        """Once connected: redraw what a crash left behind, and start watching for reminders."""
        if not self._remind.is_running():
            self._remind.start()
        with logged("look for boards that are behind"):
            for place in await self._service.store.boards_behind():
                with logged(f"catch up channel {place.channel_id}"):
                    await self._boards.publish(place)
                self.wake()

    async def stop(self) -> None:
        running = [loop.get_task() for loop in (self._remind, self._tidy) if loop.is_running()]
        self._remind.cancel()
        self._tidy.cancel()
        await asyncio.gather(*filter(None, running), return_exceptions=True)

    def wake(self) -> None:
        """Something is in memory. The tidying loop runs until nothing is."""
        if not self._tidy.is_running():
            self._tidy.start()

    @tasks.loop(seconds=TIDY_SECONDS)
    async def _tidy(self) -> None:
        with logged("tidy up"):
            if not await self._boards.tidy() + self._service.release_idle():
                self._tidy.stop()

    @tasks.loop(seconds=HOUR)
    async def _remind(self) -> None:
        # A reminder is set an hour ahead or more, so an hourly look sees each before it is due.
        now, pause = self._service.clock(), float(HOUR)
        with logged("look for reminders"):
            for place, due in await self._service.store.reminders(before=now + HOUR):
                if due > now:
                    pause = min(pause, due - now)
                    break
                with logged(f"remind channel {place.channel_id}"):
                    calls = await self._service.take_reminder(place.channel_id)
                    if calls:
                        await self._boards.publish(place, to_bottom=True, ping=calls, reminder=True)
                self.wake()
        self._remind.change_interval(seconds=max(pause, 1))
