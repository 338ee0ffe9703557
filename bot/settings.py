"""Settings, from the environment and then from `.env` in the working directory."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.store.shards import Shards

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 4096


class SettingsError(Exception):
    """Says which setting is wrong and how to put it right. Never holds the token."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    log_level: str
    guild_id: int | None
    shard_count: int | None
    shards: Shards | None  # None: this process serves every server.


def load_settings() -> Settings:
    try:
        # Interpolation would mangle a `${` in a path. The codec drops Notepad's byte-order mark.
        saved = dotenv_values(Path(".env"), encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise SettingsError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f".env cannot be read: {error.strerror}.") from None
    return parse_settings(_filled({k.upper(): v for k, v in saved.items()}) | _filled(os.environ))


def _filled(values: Mapping[str, str | None]) -> dict[str, str]:
    # Docker's and systemd's readers of the same file leave the quotes on.
    bare = {name: (value or "").strip().strip("\"'").strip() for name, value in values.items()}
    return {name: value for name, value in bare.items() if value}


def parse_settings(values: Mapping[str, str]) -> Settings:
    token = values.get("DISCORD_TOKEN")
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise SettingsError("DISCORD_TOKEN has a space or a stray character in it. Paste it again.")
    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    count = _number(values.get("SHARD_COUNT"), "SHARD_COUNT", MAX_SHARDS, "how many shards in all")
    return Settings(
        token=token,
        database=Path(values.get("DATABASE_PATH", "roundkeeper.db")).expanduser(),
        log_level=level,
        guild_id=_number(values.get("GUILD_ID"), "GUILD_ID", 2**63 - 1, "the server's id"),
        shard_count=count,
        shards=parse_shards(count, values["SHARD_IDS"]) if "SHARD_IDS" in values else None,
    )


def _number(text: str | None, name: str, most: int, meaning: str) -> int | None:
    if text is None:
        return None
    if not re.fullmatch("[0-9]{1,19}", text) or not 1 <= int(text) <= most:
        raise SettingsError(f"{name} must be a whole number above 0: {meaning}.")
    return int(text)


def parse_shards(count: int | None, ids: str) -> Shards:
    if count is None or count < 1:
        raise SettingsError("SHARD_IDS needs SHARD_COUNT: how many shards in all.")
    words = re.findall(r"[^\s,;]+", ids)
    if not words or not all(re.fullmatch("[0-9]{1,4}", w) and int(w) < count for w in words):
        raise SettingsError(f"SHARD_IDS must list numbers from 0 to {count - 1}, like 0,1.")
    return Shards(count, tuple(sorted(set(map(int, words)))))
