"""The responder, which every command and press goes through: it commits, answers and redraws."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

import discord
from msgspec.structs import replace

from bot.engine.base.refusal import NoFight, Refusal
from bot.engine.base.words import sentences, speak, tr
from bot.engine.contract.language import LANGUAGE
from bot.engine.model.actions import Action, Actor, Start
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.language import language_of
from bot.languages import catalogue, language_for
from bot.service import Service
from bot.store.errors import StoreError, UnreadableFight
from bot.store.records import Place
from bot.timers.after_step import Played
from bot.ui import follow_ups
from bot.ui.asking import Asker
from bot.ui.delivery import advice
from bot.ui.delivery.background import Background
from bot.ui.delivery.failures import DEAD_TOKEN, FAILURES, code_of, logged, reason_of
from bot.ui.delivery.gm_notices import GmNotices, Notice
from bot.ui.delivery.messenger import Messenger
from bot.ui.delivery.panels import OpenPanels
from bot.ui.delivery.party_sheets import PartySheets
from bot.ui.delivery.posts import Posts
from bot.ui.delivery.reply import Reply, actor_of, place_of
from bot.ui.delivery.writer import BoardWriter, Position, Published
from bot.ui.jobs.housekeeping import Housekeeping
from bot.ui.jobs.reminders import Reminders
from bot.ui.receipts import OwnAnswer, Receipts, brings_board_down
from bot.ui.render import prompts
from bot.ui.render.parts import Layout

log = logging.getLogger(__name__)

DRAIN_SECONDS = 8  # Docker kills a container ten seconds after asking it to stop.
# The rest of a burst queues untouched, so that the loop stays free to acknowledge it in time.
ACTIONS_AT_ONCE = 32


class Responder:
    def __init__(self, client: discord.Client, service: Service, *, shows_wait: bool) -> None:
        self.service = service
        self._client = client
        self._background = Background()
        self._boards = BoardWriter(client, service, self._background, shows_wait=shows_wait)
        self._panels = OpenPanels(service, self._background)
        self._notices = GmNotices(self._background)
        self._posts = Posts(client, self._background)
        self.housekeeping = Housekeeping(service, self._boards, self._panels)
        self.reminders = Reminders(service, self._boards, self.housekeeping, self.play_unattended)
        self.asker = Asker(service)
        self.sheets = PartySheets(client, service, self._background)
        self._receipts = Receipts(self._panels, self.sheets, self._posts)
        self._admission = asyncio.Semaphore(ACTIONS_AT_ONCE)
        self._attending = 0
        self._quiet = asyncio.Event()
        self._closing = self._closed = False

    @asynccontextmanager
    async def attend(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """Yield the `Reply` to an interaction. Any error inside becomes an answer to the person."""
        reply, channel_id = Reply(interaction, self._background), interaction.channel_id or 0
        self._attending += 1
        try:
            try:
                await self.speak_to(interaction)
                yield reply
            except FAILURES:
                raise
            except Exception as error:
                await self._explain(reply, channel_id, error)
            await reply.finish()
            if reply.runs_fight is not None:
                self._notices.heard_from(reply, reply.runs_fight)
        except Exception as error:
            await self._apologise(reply, channel_id, error)
        finally:
            reply.close()
            if reply.shown is not None:
                self._panels.note_shown(channel_id, reply.actor.id, reply.shown)
            if reply.shown is not None or reply.saved is not None:
                self._panels.refresh(channel_id)
            self._attending -= 1
            self.housekeeping.wake()
            if self._closing and not self._attending:
                self._quiet.set()

    async def speak_to(self, interaction: discord.Interaction) -> None:
        """Set this task's language: the table's or, with no table, the person's."""
        language = None
        with suppress(Refusal, StoreError):  # Whoever needs the table will say what is wrong.
            place, actor = place_of(interaction), actor_of(interaction.user)
            language = await self.service.language_at(place, actor)
        speak(catalogue(language or language_for(interaction.locale) or LANGUAGE.default))

    async def _explain(self, reply: Reply, channel_id: int, error: Exception) -> None:
        match error:
            case NoFight():
                await self.asker.offer_systems(reply)
            case Refusal():
                await self._refuse(reply, error)
            case UnreadableFight():
                log.warning("Channel %d: %s", channel_id, error)
                await reply.say(
                    sentences(str(error), tr("/init start sets it aside and opens a new one."))
                )
            case _:
                raise error

    async def _refuse(self, reply: Reply, refusal: Refusal) -> None:
        if reply.board_id and reply.board_id != await self._boards.message_id(reply.place):
            await reply.acknowledge()  # This leaves the token able to take that old board down.
        try:
            await reply.say(str(refusal))
        finally:
            await self.catch_up(reply)

    async def _apologise(self, reply: Reply, channel_id: int, error: Exception) -> None:
        """Log a failure of the disk, Discord or the code, and tell the person what was saved."""
        if self._closed:  # The connection and the database have gone, or are about to.
            log.info("Stopped before answering in channel %d", channel_id)
            return
        if isinstance(error, FAILURES):
            log.warning("Could not answer in channel %d: %r", channel_id, reason_of(error))
        elif isinstance(error, StoreError):
            log.error("Channel %d: %s", channel_id, error)
        else:
            log.error("Unexpected error in channel %d", channel_id, exc_info=error)
        if code_of(error) not in DEAD_TOKEN:
            with logged(f"explain a failure in channel {channel_id}"):
                await reply.say(advice.about_error(error, reply.saved))
        await reply.acknowledge()

    async def catch_up(self, reply: Reply) -> None:
        """Redraw the board if it was pressed, as a refused press often means that it is stale."""
        if reply.board_id is not None:
            await self.show_board(reply)

    async def submit(self, interaction: discord.Interaction, action: Action) -> None:
        async with self.attend(interaction) as reply:
            await self.play(reply, action)

    async def play(
        self,
        reply: Reply,
        action: Action,
        *,
        panel: int | None = None,
        answer: OwnAnswer | None = None,
    ) -> None:
        """Commit the action, answer the person, and bring the board up to date.

        `panel` is the page of the GM's panel that the action came from, if it came from there.
        """
        try:
            played = await self.commit(reply, action)
        except Refusal as refusal:
            if not await self.asker.follow_up(reply, action, refusal, panel):
                raise
            return
        outcome, has_panel = played.outcome, panel is not None
        try:
            untold, posted = await self._receipts.give(reply, action, outcome, panel, answer)
        finally:  # The table needs its board, whatever became of the receipt.
            to_bottom = brings_board_down(reply, action, outcome)
            published = await self._publish(reply.place, played, reply, to_bottom=to_bottom)
        if isinstance(action, Start) and not reply.may_post:
            published = replace(published, forbidden=True)
        await self._posts.send(reply.place, reply, [p for p in outcome.posts if p is not posted])
        await self._report(reply, published)
        await follow_ups.send_aside(reply, outcome, untold, has_panel=has_panel)
        await follow_ups.send_offers(self.service, reply, action, played, has_panel=has_panel)

    async def play_unattended(self, place: Place, actor: Actor, action: Action) -> Played:
        """Commit an action that no interaction asked for, and show it. Raise if it is not saved."""
        played = await self._commit(place, actor, action)
        self._panels.refresh(place.channel_id)
        with logged(f"show a step in channel {place.channel_id}"):
            await self._publish(place, played, None, to_bottom=action.moves_play)
            await self._posts.send(place, None, played.outcome.posts)
        self.housekeeping.wake()
        return played

    async def _publish(
        self, place: Place, played: Played, reply: Reply | None, *, to_bottom: bool
    ) -> Published:
        if not played.outcome.public:
            return Published()
        position = Position.IN_SIGHT if played.moved_on else Position.UNCHANGED
        published = await self._boards.publish(
            place,
            reply,
            Position.BOTTOM if to_bottom else position,
            after_undo=played.outcome.is_undo,
        )
        if played.to_ping:
            pinged = await self._boards.ping(place, played.to_ping, reply)
            return replace(published, forbidden=pinged.forbidden)
        return published

    async def _report(self, reply: Reply, published: Published) -> None:
        """Tell the person what became of the board, unless all is well."""
        if published.failure is not None:
            saved = reply.saved is not None
            await reply.say(advice.about_board(published.failure, reply.obstacle, saved=saved))
        elif published.forbidden and self._boards.take_advice(reply.place):
            await reply.finish()
            await reply.say(advice.about_access(reply.obstacle))

    async def show_board(self, reply: Reply, *, to_bottom: bool = False) -> None:
        """Bring the board up to date, if it is not. A failure here undoes nothing."""
        position = Position.BOTTOM if to_bottom else Position.UNCHANGED
        await self._report(reply, await self._boards.publish(reply.place, reply, position))
        if to_bottom:
            await self._boards.look_for_strays(reply)

    async def update(self, reply: Reply, message_id: int, view: Layout) -> bool:
        """Redraw a message that is not the board. Return whether that answered the person."""
        if reply.pressed_id == message_id:
            await reply.update(view)
            return True
        self._background.start(Messenger(self._client, reply.place).edit(message_id, view))
        return False

    async def redraw(self, place: Place) -> None:
        """Bring up to date a board that nobody has pressed. A failure here undoes nothing."""
        self._panels.refresh(place.channel_id)
        with logged("update a board"):
            await self._boards.publish(place)

    async def erase_channel(self, reply: Reply) -> None:
        """Erase all that is stored for the channel, take its board down, and say so."""
        sheet_id = await self.service.store.sheet_id(reply.place.channel_id)
        await self._boards.erase(reply.place)
        self.sheets.take_down(reply.place, sheet_id)
        reply.saved = tr("Erased. Nothing is stored for this channel.")
        try:
            await reply.show(prompts.draw_note(reply.saved))
        finally:
            await self._boards.publish(reply.place)

    def person_erased(self, user_id: int) -> None:
        """Have the cogs drop whatever they hold in memory about this person."""
        self._client.dispatch("person_erased", user_id)

    def board_posted(self, channel_id: int, message_id: int) -> None:
        self._boards.sighted(channel_id, message_id)

    async def messages_deleted(self, place: Place, message_ids: Collection[int]) -> None:
        """Repost the board, if it was among these deleted messages."""
        with logged("bring back a board"):
            if await self._boards.deleted(place, message_ids):
                self.housekeeping.wake()

    async def commit(self, reply: Reply, action: Action) -> Played:
        played = await self._commit(reply.place, reply.actor, action)
        reply.saved, fight = played.outcome.account, played.outcome.encounter.fight
        reply.runs_fight = fight.id if fight.is_gm(reply.actor) else None
        return played

    async def _commit(self, place: Place, actor: Actor, action: Action) -> Played:
        if self._closing:
            raise Refusal(tr("I am restarting, and did not do that. Try again in a moment."))
        async with self._admission:
            played = await self.service.play(place, actor, action)
        log.debug("Channel %d: %s", place.channel_id, type(action).__name__)
        speak(catalogue(language_of(played.outcome.party, played.outcome.encounter)))
        self.reminders.expect(played.remind_at)
        if played.party_changed:
            self.sheets.refresh(played.outcome.party.id)
        if notice := played.outcome.for_gm:
            fight = played.outcome.encounter.fight
            others = fight.gms.keys() - {actor.id}
            buttons = played.outcome.buttons_for_gms
            self._notices.tell(place.channel_id, fight.id, others, Notice(notice, buttons))
        return played

    async def encounter(self, reply: Reply) -> Encounter:
        """The channel's current or last fight."""
        if (state := await self.service.state(reply.place.channel_id)) is None:
            raise NoFight
        return state.encounter

    def new_fight_id(self) -> int:
        """An id for a new fight, from the clock so that an erased channel reuses no old one."""
        return int(self.service.clock() * 1000)

    async def show_panel(
        self, reply: Reply, encounter: Encounter, page: int, notice: str = ""
    ) -> None:
        await self._panels.show(reply, encounter, page, notice)

    async def close(self) -> None:
        """Finish what is in flight, and take no more."""
        self._closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                if self._attending:
                    await self._quiet.wait()
                self._panels.stop_all()
                await self._background.drain()
        self._closed = True
        await self.reminders.stop()
        await self.housekeeping.stop()
        await self._background.stop()
        await self._boards.flush()
