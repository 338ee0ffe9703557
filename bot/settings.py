"""Settings, from the environment and then from `.env` in the working directory."""

import io
import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.store.shards import Shards

NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL", "GUILD_ID", "SHARD_COUNT", "SHARD_IDS")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 4096
CREDENTIAL = "roundkeeper.env"
_NAME = re.compile(r"\s*+(?:export\s+)?'?([^#=\s']+)")
# A blank setting would override an earlier one, as when the example is pasted under one's own.
_BLANK_SETTING = re.compile(
    rf"""(?m)^[ \t]*(?:export )?(?:\w+[ \t]*=[ \t"']*|(?:{"|".join(NAMES)})[ \t]*)(?: #.*)?$"""
)
_OPEN_QUOTE = re.compile(r"""[^=]*=\s*(["'])(?!.*\1)""")


class SettingsError(Exception):
    """Raised for a wrong setting, saying how to put it right. It never holds the token."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    log_level: str
    guild_id: int | None
    shard_count: int | None
    shards: Shards | None  # None: this process serves every server.


def load_settings() -> Settings:
    values = _saved(Path(".env")) | _filled((n, v.strip()) for n, v in os.environ.items())
    # This is systemd's copy of the file, which comes before the unit's own defaults.
    if credentials := os.environ.get("CREDENTIALS_DIRECTORY"):
        values |= _saved(Path(credentials, CREDENTIAL))
    return parse_settings(values)


def _saved(path: Path) -> dict[str, str]:
    if not path.exists() or path.is_dir():
        return {}
    try:
        text = path.read_text(encoding="utf-8-sig")  # The codec drops Notepad's byte-order mark.
    except UnicodeDecodeError:
        raise SettingsError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"{path.name} cannot be read: {error.strerror}.") from None
    # A pasted tab is padding. One that a backslash makes in a path is a mistake, and is refused.
    text = _BLANK_SETTING.sub("", text.replace("\t", " "))
    # Interpolation would mangle a `${` in a path.
    saved = dotenv_values(stream=io.StringIO(text), interpolate=False)
    for number, line in enumerate(text.split("\n"), start=1):
        if (name := _NAME.match(line)) and (saved.get(name[1]) is None or _OPEN_QUOTE.match(line)):
            # The line may hold the token, so it is named by its number and never shown.
            warning = f"Line {number} of {path.name} is not NAME=value, and is passed over."
            print(warning, file=sys.stderr)
    return _filled((name.upper(), value or "") for name, value in saved.items())


def _filled(values: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The settings that have a value, without the quotes around it."""
    # Docker's and systemd's readers of the same file leave the quotes on.
    bare = ((name, value.strip(" \xa0\"'")) for name, value in values)
    return {name: value for name, value in bare if value}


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
        database=_database(values.get("DATABASE_PATH", "roundkeeper.db")),
        log_level=level,
        guild_id=_number(values.get("GUILD_ID"), "GUILD_ID", 2**63 - 1, "the server's id"),
        shard_count=count,
        shards=parse_shards(count, values["SHARD_IDS"]) if "SHARD_IDS" in values else None,
    )


def _database(text: str) -> Path:
    # Taken as part of a name, either would quietly start an empty database.
    if re.search(r"^[“”„‘’]|[\x00-\x1f]", text):
        raise SettingsError(
            "DATABASE_PATH has a curly quote or a control character, such as a backslash makes in "
            "double quotes. Type it again, without quotes."
        )
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise SettingsError(
            f"DATABASE_PATH starts with {Path(text).parts[0]}, and there is no such home folder. "
            "Write ~/ for your own, or give the whole path."
        ) from None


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
