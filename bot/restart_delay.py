"""Waiting between logins, for a supervisor that starts the bot again at once after any exit."""

import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

LINGER_SECONDS = 100  # For each shard. Discord resets the token after 1,000 logins in a day.


class LoginPace:
    """Spaces out logins. Each start leaves a file, so that one after a kill waits too."""

    def __init__(self) -> None:
        self._shards = 1
        self._started: Path | None = None

    def wait_to_start(self, database: Path, shards: int | None) -> None:
        """Sleep if the last run ended abruptly and lately. `shards` defaults to its number."""
        self._started = started = Path(f"{database}.started")
        advised = started.read_text() if started.exists() else ""
        self._shards = shards or (int(advised) if advised.isdecimal() else 1)
        pause = LINGER_SECONDS * self._shards
        left = min(pause, started.stat().st_mtime + pause - time.time()) if started.exists() else 0
        if left > 0:
            print(f"The last run ended abruptly. Starting in {left:.0f} seconds.", file=sys.stderr)
            _sleep(left)
        started.parent.mkdir(parents=True, exist_ok=True)
        self.note_shards(self._shards)

    def note_shards(self, shards: int) -> None:
        self._shards = shards
        if self._started is not None:
            self._started.write_text(str(shards))

    def note_clean_stop(self) -> None:
        if self._started is not None:
            self._started.unlink(missing_ok=True)

    def linger(self, *, for_good: bool) -> None:
        with suppress(KeyboardInterrupt):
            _sleep(LINGER_SECONDS * self._shards)
            while for_good:
                _sleep(LINGER_SECONDS)


def _sleep(seconds: float) -> None:
    # The first process of a container ignores a SIGTERM that it has no handler for.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    time.sleep(seconds)
