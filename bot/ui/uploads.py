"""The text of a file that a GM uploads."""

import asyncio
from pathlib import PurePosixPath

import discord

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import tr

MAX_MEGABYTES = 2
_ENDINGS = ("", ".txt", ".text", ".md", ".markdown", ".csv", ".tsv")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # What Notepad and Excel save.


async def text_in(file: discord.Attachment) -> str:
    """Download and decode the file, unless its name or size already rules it out."""
    if PurePosixPath(file.filename).suffix.lower() not in _ENDINGS:
        raise _not_text(file.filename)
    if file.size > MAX_MEGABYTES * 2**20:
        raise Refusal(
            tr(
                "{file} is larger than {size} MB. Split it, and send each part.",
                file=quote(file.filename),
                size=MAX_MEGABYTES,
            )
        )
    return await asyncio.to_thread(decoded, await file.read(), file.filename)


def decoded(data: bytes, filename: str) -> str:
    # Imported late, to save memory in the many bots that never need it.
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    text = str(found.best() or "")
    if not text.strip() or "\0" in text or text.startswith("%PDF"):
        raise _not_text(filename)
    return text


def _not_text(filename: str) -> Refusal:
    return Refusal(
        tr(
            "{file} has no text that I can read. Send a text, Markdown or CSV file, "
            "or copy the text into the form.",
            file=quote(filename),
        )
    )
