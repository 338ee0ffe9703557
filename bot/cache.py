"""Records in memory while they are in use, each behind a lock of its own."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Self, TypeVar

Record = TypeVar("Record")

IDLE_SECONDS = 120


class Cached(Generic[Record]):
    """One record and its lock, which `async with` holds."""

    __slots__ = ("_cache", "_key", "_lock", "last_used", "loaded", "record", "visitors")

    def __init__(self, cache: "Cache[Record]", key: int) -> None:
        self._cache, self._key = cache, key
        self._lock = asyncio.Lock()
        self.loaded = False
        self.record: Record | None = None
        self.visitors = 0
        self.last_used = 0.0

    async def __aenter__(self) -> Self:
        self.visitors += 1
        try:
            await self._lock.acquire()
        except BaseException:
            self.visitors -= 1
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()
        self.visitors -= 1
        self.last_used = self._cache.clock()

    async def read(self) -> Record | None:
        if not self.loaded:
            self.record, self.loaded = await self._cache.load(self._key), True
        return self.record

    @contextmanager
    def saving(self, record: Record | None) -> Iterator[None]:
        """Wrap the commit of a new record. Until that succeeds, readers get the old one."""
        try:
            yield
        except BaseException:
            self.loaded = False  # Only the file knows how far the commit got.
            raise
        self.record, self.loaded = record, True


class Cache(Generic[Record]):
    def __init__(
        self, load: Callable[[int], Awaitable[Record | None]], clock: Callable[[], float]
    ) -> None:
        self.load = load
        self.clock = clock
        self._cached: dict[int, Cached[Record]] = {}

    def locked(self, key: int) -> Cached[Record]:
        """The entry for a key. Enter it before any other await, or it may be dropped as idle."""
        if (cached := self._cached.get(key)) is None:
            cached = self._cached[key] = Cached(self, key)
        return cached

    async def get(self, key: int) -> Record | None:
        """The newest committed record. It is shared, and must not be changed."""
        if (known := self._cached.get(key)) is not None and known.loaded:
            return known.record
        async with self.locked(key) as cached:
            return await cached.read()

    def amend(self, key: int, was: Record, now: Record) -> None:
        """Replace `was` with an equivalent record, if `was` is still the cached one."""
        if (known := self._cached.get(key)) is not None and known.record is was:
            known.record = now

    def release_idle(self) -> int:
        """Drop the idle records, and return how many are left."""
        cutoff = self.clock() - IDLE_SECONDS
        self._cached = {k: c for k, c in self._cached.items() if c.visitors or c.last_used > cutoff}
        return len(self._cached)
