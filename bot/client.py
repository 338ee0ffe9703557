"""The bot. The command, the demo and the tests all build it through `create_bot`."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.dice.cup import Dice
from bot.engine.systems import PRESETS
from bot.service import Service
from bot.store.shards import Shards
from bot.store.store import Store
from bot.ui.delivery.failures import logged
from bot.ui.jobs.registration import Registration
from bot.ui.render.controls import require_distinct_keys
from bot.ui.render.parts import is_board
from bot.ui.render.summary import is_summary
from bot.ui.responder import Responder
from cogs.base import BaseCog
from cogs.commands.init import Init
from cogs.commands.party import PartyCommands
from cogs.components.presses import Presses
from cogs.deletions import Deletions
from cogs.features import FEATURE_COGS
from cogs.options import require_within_lengths
from cogs.retention import Retention
from cogs.starting import Starting

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
)
# The cogs outside `/init` that answer their own buttons.
_OWN_COGS: tuple[type[BaseCog], ...] = (*FEATURE_COGS, PartyCommands, Starting)


class CheckedTree(app_commands.CommandTree["Roundkeeper"]):
    """The command tree, which keeps overlong text from every command and autocomplete."""

    async def interaction_check(self, interaction: discord.Interaction["Roundkeeper"]) -> bool:
        try:
            require_within_lengths(interaction)
        except Refusal:
            if interaction.type is discord.InteractionType.autocomplete:
                with logged("answer an autocomplete"):
                    await interaction.response.autocomplete([])
            else:
                async with self.client.responder.attend(interaction):
                    require_within_lengths(interaction)  # Again, in the table's language.
            return False
        return True


class Roundkeeper(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        dice: Dice,
        guild_id: int | None,
        shard_count: int | None,
        shards: Shards | None,
        shows_wait: bool,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=CheckedTree,
            # Message events, without their text, tell when a board is buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            shard_count=shard_count,
            shard_ids=list(shards.ids) if shards else None,  # type: ignore[arg-type]
        )
        for preset in PRESETS.values():
            require_distinct_keys(preset, (key for cog in _OWN_COGS for key in cog.verbs))
        self.store = Store(database, shards)
        service = Service(self.store, dice, lambda: discord.utils.utcnow().timestamp())
        self.responder = Responder(self, service, shows_wait=shows_wait)
        self._registration = Registration(self.tree, guild_id)
        self._started = False
        self.tree.error(self._command_failed)

    async def setup_hook(self) -> None:
        self._started = True
        await self.store.open()
        await self.add_cog(Init(self.responder), override=True)
        own_cogs = [cog(self.responder) for cog in _OWN_COGS]
        for cog in own_cogs:
            await self.add_cog(cog, override=True)
        await self.add_cog(Presses(self.responder, own_cogs), override=True)
        await self.add_cog(Deletions(self.responder), override=True)
        await self.add_cog(Retention(self, self.responder), override=True)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        self._registration.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d", guild.id)
        if guild.id == self._registration.guild_id:
            self._registration.start()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))
        await self.responder.reminders.send_due()
        self.responder.sheets.refresh()
        await self.responder.housekeeping.catch_up()

    async def on_message(self, message: discord.Message) -> None:
        """Note each board or summary that the bot has posted. There are no prefix commands."""
        if message.author == self.user and (is_board(message) or is_summary(message)):
            self.responder.board_posted(message.channel.id, message.id)

    async def _command_failed(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that failed before it reached its cog."""
        async with self.responder.attend(interaction):
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(tr("Choose a member of this server, or one of the listed values."))
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise Refusal(tr("That command has changed. Reload Discord, and try again."))
            raise error

    async def close(self) -> None:
        try:
            await self.responder.close()
            await self._registration.stop()
            if self._started:
                await super().close()
            else:  # The library's own close expects its shards to have been set up.
                await self.http.close()
        finally:
            await self.store.close()


def create_bot(
    database: Path,
    *,
    guild_id: int | None = None,
    shard_count: int | None = None,
    shard_ids: Sequence[int] | None = None,
    dice: Dice | None = None,
    shows_wait: bool = True,
) -> Roundkeeper:
    """The bot, unstarted. It opens the database and registers its commands as it starts.

    Without `shows_wait` boards leave out "Waiting since", as a simulator's clock is not true.
    """
    shards = Shards(shard_count, tuple(shard_ids)) if shard_count and shard_ids else None
    dice = dice or random.Random()
    return Roundkeeper(Path(database), dice, guild_id, shard_count, shards, shows_wait)
