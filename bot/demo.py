"""The real bot at a simulated table in the browser. It needs no token and no network."""

import asyncio
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import create_bot
from bot.engine.base.words import tr
from bot.engine.contract.language import LANGUAGE
from bot.engine.dice.cup import Dice
from bot.engine.model.party import NO_PARTY
from bot.engine.play.rules.recipes import read_recipe
from bot.languages import in_language, language_for


@dataclass(frozen=True)
class DemoTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]

    @property
    def first_press(self) -> str:
        """What the board's first button or menu is called."""
        board = self.channel.history(viewer=self.gm)[-1]
        parts = discord.ui.LayoutView.from_message(board).walk_children()
        names = (getattr(part, "label", "") or getattr(part, "placeholder", "") for part in parts)
        return next(filter(None, names))


@asynccontextmanager
async def ready_table(
    system: str, dice: Dice | None = None, language: str = LANGUAGE.default
) -> AsyncIterator[DemoTable]:
    """A fight that is about to begin, set up through the bot's own commands."""
    recipe = read_recipe(system)
    scene = recipe.preset.demo
    has_stats = recipe.rules_for(NO_PARTY).get("attacks") in scene.attacks
    with in_language(language):
        name, monsters = tr(scene.name), tr(scene.monsters)
        stats = {tr(who): tr(line) for who, line in scene.stats.items() if has_stats}
    with TemporaryDirectory() as folder:
        bot = create_bot(Path(folder, "demo.db"), dice=dice, shows_wait=False)
        try:
            async with simcord.run(bot, shard_count=1) as env:
                assert bot.user is not None
                await bot.user.edit(username="Roundkeeper")
                guild = env.create_guild("Demo")
                channel = guild.create_text_channel("table")
                gm, *players = (guild.add_member(env.create_user(n)) for n in ("GM", *scene.party))
                if language != LANGUAGE.default:
                    await gm.slash(channel, "init rules", rule=LANGUAGE.name, value=language)
                await gm.slash(channel, "init start", system=system, name=name)
                for player, bonus in zip(players, scene.party.values(), strict=True):
                    await player.slash(channel, "init join", bonus=bonus)
                await gm.slash(channel, "init add", names=monsters)
                for who, line in stats.items():
                    await gm.slash(channel, "character", who=who, stats=line)
                await gm.slash(channel, "init show")
                yield DemoTable(env, channel, gm, players)
        finally:
            await bot.close()


async def serve(system: str, port: int, *, open_browser: bool, language: str) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    locale = next(str(one) for one in discord.Locale if language_for(one) == language)
    with suppress(asyncio.CancelledError):
        async with (
            ready_table(system, language=language) as table,
            table.env.preview(
                table.channel,
                viewers=[table.gm, *table.players],
                layout="channel",
                locale=locale,
                port=port,
            ) as preview,
        ):
            print(f"The table is ready at {preview.url}", flush=True)
            print(f'You are the GM. Press "{table.first_press}" on the board first.')
            print('Then be a player, under "Viewing as". Ctrl+C ends it.', flush=True)
            if open_browser:
                # A text browser would hold this thread until it quits.
                threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
            await preview.wait_closed()
