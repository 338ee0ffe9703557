"""In the bot's process: tell the test when the bot has finished, however slow the machine is.

The bot is at rest when its event loop has nothing to run and nothing to read, and it waits for
neither Discord, its database nor a worker thread. A test that wants what a timer will bring waits
for that instead.
"""

import asyncio
import inspect
import selectors
from functools import partialmethod, wraps

import aiohttp
import discord

from bot.store.database import Database

SOON = 0.1  # A timer that is nearer than this is work, such as a retry after a brief rate limit.


class Calls:
    """Counts the calls to Discord, the database and worker threads that have not yet returned."""

    def __init__(self):
        self.open = 0
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._begin)
        trace.on_request_end.append(self._end)
        trace.on_request_exception.append(self._end)
        discord.Client.__init__ = partialmethod(discord.Client.__init__, http_trace=trace)
        for name, method in inspect.getmembers(Database, inspect.iscoroutinefunction):
            setattr(Database, name, self._counted(method))
        loop = asyncio.BaseEventLoop  # `asyncio.to_thread` goes through it, however it is imported.
        loop.run_in_executor = self._counted_until_done(loop.run_in_executor)

    async def _begin(self, *_):
        self.open += 1

    async def _end(self, *_):
        self.open -= 1

    def _counted(self, method):
        @wraps(method)
        async def counted(*args, **options):
            await self._begin()
            try:
                return await method(*args, **options)
            finally:
                await self._end()

        return counted

    def _counted_until_done(self, start):
        def end(_):
            self.open -= 1

        @wraps(start)
        def counted(*args):
            future = start(*args)
            self.open += 1
            future.add_done_callback(end)
            return future

        return counted


def answer_on(line):
    """Each byte that the test sends on this socket comes back once the bot is at rest."""
    calls = Calls()

    class Selector(selectors.DefaultSelector):
        def __init__(self):
            super().__init__()
            self.asked = b""
            self.register(line, selectors.EVENT_READ)

        def select(self, timeout=None):
            """The loop calls this to wait, and its `timeout` lasts until it next has work."""
            is_idle = not calls.open and (timeout is None or timeout > SOON)
            if self.asked and is_idle and not super().select(0):
                line.sendall(self.asked)
                self.asked = b""
            ready = super().select(timeout)
            if any(key.fileobj is line for key, _ in ready):
                if not (received := line.recv(64)):
                    raise SystemExit("The test has gone.")
                self.asked += received
            return [(key, events) for key, events in ready if key.fileobj is not line]

    selectors.DefaultSelector = Selector
