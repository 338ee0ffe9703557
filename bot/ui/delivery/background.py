"""Calls that may outlast whoever waits for them.

discord.py sleeps through rate limits, and a call that is cancelled in a global one shuts the
library's gate for every channel. So a slow call is left to finish, and only the waiting ends.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.ui.delivery.failures import Overdue, logged

T = TypeVar("T")

WAIT_SECONDS = 2.0


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        self._keep(work).add_done_callback(_log_failure)

    async def wait_for(self, call: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
        """Return the call's result, or raise `Overdue` and let the call carry on."""
        task = self._keep(call)
        try:
            await asyncio.wait([task], timeout=seconds or WAIT_SECONDS)
        finally:
            if not task.done():
                task.add_done_callback(_log_failure)
        if not task.done():
            raise Overdue
        return task.result()

    def _keep(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled():
        with logged("finish a call in the background"):
            task.result()
