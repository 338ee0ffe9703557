"""The wrapper of an interaction: who asked, where, and every way to answer them."""

import io
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

import discord
from discord import ui

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.language import LANGUAGE
from bot.engine.model.actions import Actor
from bot.languages import language_for
from bot.store.records import Place
from bot.ui.delivery.advice import Obstacle
from bot.ui.delivery.background import Background
from bot.ui.delivery.failures import Overdue, twice_if_cut_off
from bot.ui.delivery.first_answer import FirstAnswer, Kind
from bot.ui.delivery.handles import Handle, PrivateLine
from bot.ui.render.controls import Control
from bot.ui.render.mentions import plain_message
from bot.ui.render.parts import Layout, is_apart, is_board
from bot.ui.render.party import is_sheet


def actor_of(user: discord.User | discord.Member, *, manages_server: bool = False) -> Actor:
    return Actor(user.id, user.display_name, manages_server)


def place_of(interaction: discord.Interaction) -> Place:
    channel = interaction.channel
    if interaction.guild_id is None or channel is None:
        raise Refusal(tr("Fights are played in a server's channels, not in direct messages."))
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    language = language_for(interaction.guild_locale) or LANGUAGE.default
    return Place(channel.id, interaction.guild_id, parent_id, language)


class Reply:
    def __init__(self, interaction: discord.Interaction, background: Background) -> None:
        self.actor = actor_of(interaction.user, manages_server=interaction.permissions.manage_guild)
        self.saved: str | None = None  # What has been committed for this person, in words.
        self.shown: Handle | None = None  # The last private layout that they were shown.
        self.runs_fight: int | None = None  # The fight in which they took a step as a GM.
        pressed = interaction.message
        # The id of the board that was pressed, if one was.
        self.board_id = pressed.id if pressed and is_board(pressed) else None
        if pressed and self.board_id:
            # A board is drawn afresh. Its old parts are a third of what a waiting press holds.
            pressed.components.clear()
        self._interaction = interaction
        self._background = background
        self._first = FirstAnswer(interaction, background)

    @cached_property
    def place(self) -> Place:
        return place_of(self._interaction)

    @property
    def own_language(self) -> str | None:
        """The language of this person's Discord, if the bot speaks it."""
        return language_for(self._interaction.locale)

    @property
    def is_command(self) -> bool:
        """Whether this is a command, or a form that one opened."""
        return self._interaction.message is None

    @property
    def is_form(self) -> bool:
        return self._interaction.type is discord.InteractionType.modal_submit

    @property
    def is_answered(self) -> bool:
        return self._first.kind is not None

    @property
    def control(self) -> Control | None:
        """The button, menu or form that was used, if one was."""
        custom_id = dict(self._interaction.data or ()).get("custom_id")
        return Control.parse(custom_id) if isinstance(custom_id, str) else None

    @property
    def pressed_id(self) -> int | None:
        """The message that was pressed, or whose button opened this form."""
        return self._interaction.message.id if self._interaction.message else None

    @property
    def post_id(self) -> int | None:
        """The message that was pressed, if it is public and is not the board."""
        message = self._interaction.message
        return None if message is None or self.board_id or message.flags.ephemeral else message.id

    @property
    def pressed_layout(self) -> Layout:
        """A copy of the layout of the message that was pressed."""
        assert self._interaction.message is not None
        [container] = ui.LayoutView.from_message(self._interaction.message).children
        assert isinstance(container, ui.Container)
        return Layout(*container.children, apart=True)

    @property
    def sheet_id(self) -> int | None:
        """The party's sheet that was pressed, if one was."""
        message = self._interaction.message
        return (
            message.id if message is not None and not self.board_id and is_sheet(message) else None
        )

    @property
    def picked(self) -> list[str]:
        """The values picked in the menu that was used, if one was."""
        return cast(list[str], dict(self._interaction.data or ()).get("values", []))

    @property
    def upload(self) -> discord.Attachment | None:
        """The file that came with a form, if one did."""
        data = cast(dict[str, Any], self._interaction.data or {})
        files = data.get("resolved", {}).get("attachments", {}).values()
        return next(
            (discord.Attachment(data=f, state=self._interaction._state) for f in files), None
        )

    @property
    def pressed_board(self) -> Handle | None:
        """A handle on the pressed board, unless the first answer posted a message of its own."""
        if self.board_id is None or self._first.kind is Kind.MESSAGE:
            return None
        interaction = self._interaction

        # A token reaches nothing until it has had its first answer.
        async def edit(view: Layout) -> None:
            await self.acknowledge()
            await interaction.edit_original_response(view=view)

        async def delete() -> None:
            await self.acknowledge()
            await interaction.delete_original_response()

        return Handle(self.board_id, edit, delete)

    @property
    def private_line(self) -> PrivateLine:
        return PrivateLine(self._interaction.followup)

    def may_be_buried(self, message_id: int) -> bool:
        """Whether someone may have posted below this message."""
        if not self._interaction.app_permissions.view_channel:
            # The gateway tells of no message here. A pressed board can be moved all the same.
            return self.board_id is not None
        return (getattr(self._interaction.channel, "last_message_id", None) or 0) > message_id

    @property
    def may_read_history(self) -> bool:
        granted = self._interaction.app_permissions
        return granted.view_channel and granted.read_message_history

    @property
    def _in_voice_chat(self) -> bool:
        return isinstance(self._interaction.channel, discord.VoiceChannel | discord.StageChannel)

    @property
    def may_post(self) -> bool:
        granted = self._interaction.app_permissions
        in_thread = self.place.parent_id is not None
        sending = granted.send_messages_in_threads if in_thread else granted.send_messages
        return granted.view_channel and sending and (granted.connect or not self._in_voice_chat)

    @property
    def may_be_shut_out(self) -> bool:
        """Whether calls through the channel could be forbidden, so that only a token reaches it."""
        channel = self._interaction.channel
        return not self.may_post or (isinstance(channel, discord.Thread) and channel.is_private())

    @property
    def obstacle(self) -> Obstacle:
        """The likeliest reason why a call through the channel would be forbidden."""
        channel = self._interaction.channel
        if (guild := self._interaction.client.get_guild(self.place.guild_id)) is None:
            return Obstacle.NOT_IN_SERVER
        if self._in_voice_chat:
            return Obstacle.VOICE_PERMISSIONS
        if not isinstance(channel, discord.Thread):
            return Obstacle.CHANNEL_PERMISSIONS
        # The gateway tells of a private thread only once the bot can see it.
        if self.may_post and channel.is_private() and guild.get_thread(channel.id) is None:
            return Obstacle.NOT_IN_THREAD
        return Obstacle.THREAD_PERMISSIONS

    @property
    def access(self) -> tuple[Obstacle, int]:
        """A value that changes whenever the bot's access to the channel does."""
        return self.obstacle, self._interaction.app_permissions.value

    async def acknowledge(self) -> None:
        """Answer with nothing yet: privately for a command, and unseen for a press."""
        await self._first.defer()

    async def say(self, text: str, file: discord.File | None = None) -> None:
        """Send plain text to this person alone."""
        uploads = {file.filename: file.fp.read()} if file else {}

        def files() -> list[discord.File]:  # Each can be sent only once.
            return [discord.File(io.BytesIO(data), name) for name, data in uploads.items()]

        await self._send_private(files, content=plain_message(text))

    async def show(self, view: Layout) -> None:
        """Show a layout to this person alone, in place of any private one that they used.

        One that is `apart`, such as a secret roll, is left standing.
        """
        interaction, used = self._interaction, self._interaction.message
        if used is None or not used.flags.ephemeral or is_apart(used):
            self.shown = await self._send_private(list, view=view)
            return
        self.shown = Handle.of_original(interaction, used.id)
        await self.update(view)

    async def show_apart(self, view: Layout) -> None:
        """Show a layout to this person alone, in a message of its own."""
        await self._send_private(list, view=view)

    async def _send_private(
        self, files: Callable[[], list[discord.File]], **message: Any
    ) -> Handle | None:
        interaction, first = self._interaction, self._first
        send = interaction.response.send_message
        if await first.send(Kind.MESSAGE, lambda: send(ephemeral=True, files=files(), **message)):
            return Handle.of_original(interaction, first.message_id or 0)
        if first.kind is Kind.THINKING:
            edit = interaction.edit_original_response
            fill_in = twice_if_cut_off(lambda: edit(attachments=files(), **message))
            sent_id = await self._follow_up(fill_in)
            first.kind = Kind.MESSAGE
        else:
            later = interaction.followup.send(ephemeral=True, wait=True, files=files(), **message)
            sent_id = await self._follow_up(later)
        return Handle.of_sent(interaction, sent_id) if sent_id else None

    async def _follow_up(self, call: Coroutine[Any, Any, discord.Message]) -> int | None:
        """Send a private follow-up and return its id.

        If it is slow, return None and let it go on.
        """
        with suppress(Overdue):
            return (await self._background.wait_for(call)).id
        return None

    async def open_form(self, form: ui.Modal) -> bool:
        """Open a form, and return False if it is too late: only a first answer can be one."""
        response = self._interaction.response
        return await self._first.send(Kind.FORM, lambda: response.send_modal(form))

    async def answer_with_update(self, view: Layout) -> bool:
        """Redraw the message that was pressed, if it is not too late for a first answer."""
        response = self._interaction.response
        return await self._first.send(Kind.UPDATE, lambda: response.edit_message(view=view))

    async def answer_in_public(self, view: Layout) -> Handle | None:
        """Post a message, if it is not too late for a first answer."""
        interaction, first = self._interaction, self._first
        if not await first.send(Kind.MESSAGE, lambda: interaction.response.send_message(view=view)):
            return None
        message_id = first.message_id or (await interaction.original_response()).id
        return Handle.of_sent(interaction, message_id)

    async def follow_up_in_public(self, view: Layout) -> Handle:
        # While "thinking…" stands, a follow-up would fill it in and be private.
        await self.finish()
        sent = await self._interaction.followup.send(view=view, wait=True)
        return Handle.of_sent(self._interaction, sent.id)

    async def announce(self, view: Layout) -> Handle:
        """Post a public message that is not a board. Its layout must be marked `apart`."""
        return await self.answer_in_public(view) or await self.follow_up_in_public(view)

    async def update(self, view: Layout) -> Handle:
        """Redraw the message that was pressed. No other message may have been the first answer."""
        if not await self.answer_with_update(view):
            await self._follow_up(self._interaction.edit_original_response(view=view))
        return Handle.of_original(self._interaction, self.pressed_id or 0)

    async def finish(self) -> None:
        """Leave nothing unanswered, and nobody waiting on "thinking…"."""
        await self._first.defer()
        if self._first.kind is Kind.THINKING:
            await self.say(self.saved or tr("Done."))

    def close(self) -> None:
        self._first.close()
