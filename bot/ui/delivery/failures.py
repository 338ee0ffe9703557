"""The ways a call to Discord fails."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import aiohttp
import discord

from bot.store.errors import StoreError

log = logging.getLogger(__name__)

T = TypeVar("T")


class NoAccess(Exception):
    """The bot may not make this call in this channel."""


class Overdue(TimeoutError):
    """Raised when a call is too slow to wait for. It carries on, and may yet take effect."""


CONNECTION_FAILURES = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, discord.RateLimited, NoAccess, *CONNECTION_FAILURES)

# Discord's JSON error codes.
UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
LOCKED_THREAD = 160005
UPLOADS_LIMITED = 400001
BLOCKED_BY_AUTOMOD = (200000, 200001)
DEAD_TOKEN = (10015, 10062, 50027)


@contextmanager
def logged(what: str) -> Iterator[None]:
    """Log and swallow any error, so that one channel's failure does not stop background work."""
    try:
        yield
    except (StoreError, *FAILURES) as error:
        log.warning("Could not %s: %r", what, reason_of(error))
    except Exception:
        log.exception("Could not %s", what)


async def twice_if_cut_off(call: Callable[[], Awaitable[T]]) -> T:
    """Make a call, and again if the connection fails. It must be harmless to make twice."""
    with suppress(*CONNECTION_FAILURES):
        return await call()
    return await call()


def reason_of(failure: Exception) -> str:
    return str(failure) or type(failure).__name__


def code_of(failure: Exception) -> int:
    return failure.code if isinstance(failure, discord.HTTPException) else 0


def may_pass(failure: Exception) -> bool:
    """Whether the same call could work in a little while."""
    if isinstance(failure, discord.HTTPException):
        return failure.status == 429 or failure.status >= 500
    return not isinstance(failure, NoAccess)
