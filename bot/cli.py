"""The `roundkeeper` command."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import discord

from bot import __version__
from bot.client import create_bot
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import word_among
from bot.engine.contract.language import LANGUAGE
from bot.engine.model.party import NO_PARTY
from bot.engine.play.rules.recipes import read_recipe
from bot.engine.systems import DEFAULT_PRESET
from bot.restart_delay import LoginPace
from bot.settings import Settings, SettingsError, load_settings, parse_shards
from bot.store import maintenance
from bot.store.errors import StoreError
from bot.store.shards import Shards
from bot.ui.delivery.failures import FAILURES

log = logging.getLogger(__name__)

# Exit codes from sysexits.h. A supervisor should not restart after the first.
BAD_SETTINGS, TRY_AGAIN = 78, 75

TOKEN_STEPS = """
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it.
  3. Put DISCORD_TOKEN=the-token in a file named .env in this folder, and start again.
To try the bot without a token, run: roundkeeper demo"""
NO_TOKEN = f"DISCORD_TOKEN is not set.{TOKEN_STEPS}"
REFUSED_TOKEN = f"Discord refused DISCORD_TOKEN.{TOKEN_STEPS}"


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    pace = LoginPace()
    status = _dispatch(options, pace)
    if status and options.linger:
        pace.linger(for_good=status == BAD_SETTINGS)
    return status


def _dispatch(options: argparse.Namespace, pace: LoginPace) -> int:
    try:
        if options.command == "demo":
            return _demo(options)
        logging.getLogger("dotenv").setLevel(logging.ERROR)  # The settings give their own warning.
        settings = load_settings()
        try:
            if options.command == "check":
                return _check(settings)
            if options.command == "backup":
                return _copy(settings, options.file, None)
            if options.command == "split":
                return _copy(settings, options.file, parse_shards(options.count, options.ids))
            return _serve(settings, pace, is_supervised=options.linger or options.pace_logins)
        except StoreError as error:
            return _fail(f"{settings.database}: {error}", 1)
    except SettingsError as error:
        return _fail(str(error), BAD_SETTINGS)
    except OSError as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return 0
    except Exception:  # A crash must get a status too, or `--linger` would not wait after it.
        return _fail(traceback.format_exc(), 1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="roundkeeper",
        description="Combat initiative for Discord. With no command, runs the bot.",
        epilog="Settings come from the environment, then from .env in this folder: DISCORD_TOKEN, "
        "DATABASE_PATH, LOG_LEVEL, GUILD_ID, SHARD_COUNT and SHARD_IDS.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--linger",
        action="store_true",
        help="wait after a failure, for a supervisor such as Docker that restarts on any exit",
    )
    parser.add_argument(
        "--pace-logins",
        action="store_true",
        help="after a failure, start no sooner than Discord's limit on logins allows",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    try_it = commands.add_parser("demo", help="play at a simulated table, with no token")
    try_it.add_argument(
        "system", nargs="*", default=[DEFAULT_PRESET], help="a system or a game, and any changes"
    )
    try_it.add_argument(
        "--language",
        type=_language,
        choices=LANGUAGE.words,
        default=LANGUAGE.default,
        help="the table's (default: en)",
    )
    try_it.add_argument("--port", type=int, default=0, help="default: any free port")
    try_it.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("check", help="check the settings and the database, offline")
    backup = commands.add_parser("backup", help="copy the database, also while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    split = commands.add_parser(
        "split", help="copy the part of the database that some shards serve"
    )
    split.add_argument("file", type=Path, metavar="FILE")
    split.add_argument("--shard-count", dest="count", type=int, required=True, metavar="N")
    split.add_argument("--shard-ids", dest="ids", required=True, metavar="0,1")
    return parser


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status


def _set_up_logs(level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)-7s %(name)s: %(message)s")
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    # The library's debug lines hold whole payloads, so it stays at INFO or above.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger("bot").level))
    # The bot has no use for voice or for the text of messages, so their absence is no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)


def _language(typed: str) -> str:
    return word_among(LANGUAGE.words, typed) or typed


def _demo(options: argparse.Namespace) -> int:
    system = " ".join(options.system)
    try:
        read_recipe(system).rules_for(NO_PARTY)
    except Refusal as refusal:
        _parser().error(str(refusal))
    if find_spec("simcord") is None:
        return _fail('The demo is an extra. In a clone, install it with: pip install ".[demo]"', 1)
    if not 0 <= options.port <= 65535:
        return _fail("--port must be from 0 to 65535.", 1)
    from bot import demo  # Imported late, as it needs the `demo` extra.

    _set_up_logs("WARNING")
    asyncio.run(
        demo.serve(
            system, options.port, open_browser=not options.no_browser, language=options.language
        )
    )
    return 0


def _check(settings: Settings) -> int:
    census = maintenance.check(settings.database, settings.shards)
    if census is None:
        print(f"Database: {settings.database} will be made at the first start.")
    else:
        print(f"Database: {settings.database} is sound: {census.live} live, {census.ended} ended.")
        if census.parties:  # A file from before there were parties has none until it is upgraded.
            print(f"Parties: {census.parties}.")
        if census.monsters:
            print(f"Monsters in bestiaries: {census.monsters}.")
    if settings.token is None:
        raise SettingsError(NO_TOKEN)
    print("Settings: fine. Only Discord can tell whether the token is right.")
    if census is not None and census.unreadable:
        channels = ", ".join(map(str, census.unreadable))
        return _fail(
            f"Unreadable fights in channel(s) {channels}. /init start there begins anew.", 1
        )
    if census is not None and census.unreadable_parties:
        return _fail(f"Unreadable parties: {census.unreadable_parties}. Restore from a backup.", 1)
    return 0


def _copy(settings: Settings, target: Path, only: Shards | None) -> int:
    if not target.parent.is_dir():
        return _fail(f"There is no folder {target.parent}.", 1)
    channels = maintenance.backup(settings.database, target, only)
    print(f"Copied {channels} channel(s) to {target}.")
    return 0


def _serve(settings: Settings, pace: LoginPace, *, is_supervised: bool) -> int:
    if settings.token is None:
        raise SettingsError(NO_TOKEN)
    _set_up_logs(settings.log_level)
    # By default, collecting takes an eighth of a busy bot's time. If full collections were any
    # rarer than this, what outlives a press or two would pile up by megabytes.
    gc.set_threshold(8_000, 1, 1)
    gc.freeze()  # What the imports made lasts, and leaving it out halves a full collection.
    # By default the database's thread waits about 5 ms behind a busy loop, which then idles.
    sys.setswitchinterval(0.001)
    if is_supervised:
        pace.wait_to_start(settings.database, settings.shard_count)
    if (status := _stay_connected(settings, settings.token, pace)) == 0:
        pace.note_clean_stop()
    return status


def _stay_connected(settings: Settings, token: str, pace: LoginPace) -> int:
    try:
        return asyncio.run(_run(settings, token, pace))
    except discord.LoginFailure:
        raise SettingsError(REFUSED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == 4004:
            raise SettingsError(REFUSED_TOKEN) from None
        if closed.code in (4010, 4011):
            raise SettingsError("Discord refused SHARD_COUNT or SHARD_IDS.") from None
        return _fail(f"Discord closed the connection with code {closed.code}.", TRY_AGAIN)
    except (*FAILURES, discord.GatewayNotFound) as failure:
        return _fail(f"Could not reach Discord: {failure}", TRY_AGAIN)


async def _run(settings: Settings, token: str, pace: LoginPace) -> int:
    bot = create_bot(
        settings.database,
        guild_id=settings.guild_id,
        shard_count=settings.shard_count,
        shard_ids=settings.shards.ids if settings.shards else None,
    )

    @bot.listen()
    async def on_shard_connect(shard_id: int) -> None:
        pace.note_shards(bot.shard_count or 1)

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    # Before logging in: Discord resets the token of a bot that logs in too often.
    await bot.store.open()
    log.info(
        "Roundkeeper %s, with its fights in %s",
        __version__,
        settings.database.absolute(),
    )
    running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
            if not stop.is_set():
                return _fail("Discord closed the connection.", TRY_AGAIN)
    finally:
        await bot.close()
        running.cancel()
        stopping.cancel()
        await asyncio.gather(running, stopping, return_exceptions=True)
    log.info("Stopped.")
    return 0
