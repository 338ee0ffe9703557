"""The real bot, with a record of the longest time for which its event loop was held (Linux).

The record is in a small file that the bot and the benchmark both map into memory.
"""

import mmap
import selectors
import sys
import time
from pathlib import Path

from bot import cli

# A loop that wakes late was held too: by a worker thread that kept the interpreter's lock.
WAKE_SECONDS = 0.005
_TRIAL, _LONGEST = range(2)


class Stopwatch:
    def __init__(self, folder):
        with (folder / "stopwatch").open("a+b") as file:
            file.truncate(16)
            self.shared = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")

    def reset(self):
        self.shared[_TRIAL] += 1

    @property
    def milliseconds(self):
        """The longest hold since the reset."""
        return 1000 * self.shared[_LONGEST]


def _caches_of_recent_calls():
    modules = [module for name, module in sys.modules.items() if name.startswith(("bot.", "cogs."))]
    cached = {one for m in modules for one in vars(m).values() if hasattr(type(one), "cache_info")}
    return [one for one in cached if one.cache_info().maxsize is not None]


def main():
    shared, caches = Stopwatch(Path.cwd()).shared, _caches_of_recent_calls()
    select, trial, woke = selectors.EpollSelector.select, 0, time.perf_counter()

    def timed_select(selector, timeout=None):
        nonlocal trial, woke
        asleep = time.perf_counter()
        shared[_LONGEST] = max(shared[_LONGEST], asleep - woke)
        timeout = WAKE_SECONDS if timeout is None else min(timeout, WAKE_SECONDS)
        ready = select(selector, timeout)
        woke = min(time.perf_counter(), asleep + timeout)
        if trial != shared[_TRIAL]:
            for cache in caches:  # Otherwise a text would be slow only the first time it is tried.
                cache.cache_clear()
            trial, shared[_LONGEST], woke = shared[_TRIAL], 0, time.perf_counter()
        return ready

    selectors.EpollSelector.select = timed_select
    return cli.main()
