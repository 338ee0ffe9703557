"""Work that no press asks for: boards that fell behind, and letting idle channels go."""

import asyncio

from bot.service import Service
from bot.ui.delivery.failures import logged
from bot.ui.delivery.panels import OpenPanels
from bot.ui.delivery.writer import BoardWriter

TIDY_SECONDS = 15.0


class Housekeeping:
    def __init__(self, service: Service, boards: BoardWriter, panels: OpenPanels) -> None:
        self._service = service
        self._boards = boards
        self._panels = panels
        self._tidying: asyncio.Task[None] | None = None
        self._stopped = False

    async def catch_up(self) -> None:
        """Redraw the boards that a crash or an outage left behind."""
        with logged("look for boards that are behind"):
            for place in await self._service.store.boards_behind():
                if self._stopped:
                    return
                with logged(f"catch up channel {place.channel_id}"):
                    await self._boards.publish(place)
                self.wake()

    def wake(self) -> None:
        """Start the tidying loop, which runs until nothing is left in memory."""
        if not self._stopped and (self._tidying is None or self._tidying.done()):
            self._tidying = asyncio.create_task(self._keep_tidy())

    async def stop(self) -> None:
        self._stopped = True
        if self._tidying is not None:
            self._tidying.cancel()
            await asyncio.wait([self._tidying])

    async def _keep_tidy(self) -> None:
        in_memory = 1
        while in_memory:
            await asyncio.sleep(TIDY_SECONDS)
            with logged("tidy up"):
                boards = await self._boards.tidy()
                in_memory = boards + self._service.release_idle() + self._panels.tidy()
