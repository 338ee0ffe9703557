"""The one path that changes a fight: lock the channel, load, apply, commit."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.cache import Cache, Cached
from bot.engine.base.refusal import NoFight, Refusal
from bot.engine.base.words import current_catalogue, speaking, tr
from bot.engine.dice.cup import Dice
from bot.engine.model.actions import Action, Actor, ShowParty, Start, Undo, UseParty
from bot.engine.model.events import Event
from bot.engine.model.party import NO_PARTY, Character, Party
from bot.engine.model.wording import name_of
from bot.engine.play.apply import apply
from bot.engine.play.encounter import Encounter
from bot.engine.play.outcome import Outcome
from bot.engine.play.party import ownership, replacement
from bot.engine.play.party.between_fights import gathered
from bot.engine.play.party.language import founded_in, language_of
from bot.engine.play.party.shared_settings import following
from bot.engine.play.turns.skips import Skip
from bot.engine.play.undo import undo
from bot.languages import catalogue
from bot.parties import Parties, revised
from bot.store.errors import UnreadableFight
from bot.store.records import ChannelState, LogExcerpt, Place
from bot.store.store import Store
from bot.timers import when_due
from bot.timers.after_step import Played, next_state

log = logging.getLogger(__name__)

LINES_A_PAGE = 120  # How many lines of the log are read for a page, which shows those that fit.


class Service:
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], float]) -> None:
        self.store = store
        self.clock = clock
        self.dice = dice
        self.parties = Parties(store, clock)
        self._channels = Cache(store.load, clock)

    async def state(self, channel_id: int) -> ChannelState | None:
        """The newest committed state, with its party's GMs. It is shared, so never change it."""
        return await self._following(channel_id, await self._channels.get(channel_id))

    async def _following(self, channel_id: int, state: ChannelState | None) -> ChannelState | None:
        party = await self.parties.get(state.party_id) if state and state.party_id else None
        if state is None or party is None:
            return state
        if (encounter := following(state.encounter, party)) is state.encounter:
            return state
        self._channels.amend(
            channel_id, state, now := replace(state, encounter=encounter, known_calls=None)
        )
        return now

    async def party_in(self, channel_id: int) -> Party | None:
        try:
            state = await self._channels.get(channel_id)
        except UnreadableFight:
            party_id = await self.store.party_id_of(channel_id)
        else:
            party_id = state.party_id if state else None
        return None if party_id is None else await self.parties.get(party_id)

    async def history(self, channel_id: int) -> tuple[Encounter, list[Event]]:
        """The current or last fight and its finished turns, as of one moment."""
        async with self._channels.locked(channel_id) as channel:
            if (state := await self._following(channel_id, await channel.read())) is None:
                raise NoFight
            return state.encounter, await self.store.finished_turns(channel_id)

    async def log_excerpt(
        self, channel_id: int, reader: Actor, edge: int | None, *, backwards: bool
    ) -> LogExcerpt:
        """Enough of the log for one page, up to line `edge` or from it on. None is the end."""
        async with self._channels.locked(channel_id) as channel:
            if (state := await self._following(channel_id, await channel.read())) is None:
                raise NoFight
            is_gm = state.encounter.fight.is_gm(reader)
            total = await self.store.log_length(channel_id, secrets=is_gm)
            if edge is None or edge >= total:
                edge, backwards = total, True
            start = max(0, edge - LINES_A_PAGE) if backwards else edge
            lines = range(start, edge if backwards else edge + LINES_A_PAGE)
            events = await self.store.log_lines(channel_id, lines, secrets=is_gm)
            return LogExcerpt(events, start, total)

    async def party_for(self, place: Place, actor: Actor) -> Party:
        """The channel's party or, in a new thread, the likeliest to come if this person starts."""
        if await self.state(place.channel_id) is not None:
            return await self.party_in(place.channel_id) or NO_PARTY
        likeliest = await self.parties.around(place, actor.id)
        return next(iter(likeliest), None) or await self.parties.of_parent(place) or NO_PARTY

    async def latest(self, place: Place, actor: Actor) -> Encounter:
        """The fight that is on, or else one made of the party."""
        if (state := await self.state(place.channel_id)) is not None and state.encounter.is_on:
            return state.encounter
        return gathered(await self.party_for(place, actor))

    async def language_at(self, place: Place, actor: Actor) -> str | None:
        """The language of the party that plays here, or None if there is no party yet."""
        party = await self.party_in(place.channel_id) or await self.party_for(place, actor)
        if not party.revision:
            return None
        with suppress(UnreadableFight):
            if state := await self._channels.get(place.channel_id):
                return language_of(party, state.encounter)
        return language_of(party)

    async def play(self, place: Place, actor: Actor, action: Action) -> Played:
        """Apply an action and save it. On `Refusal` or `StoreError`, nothing has changed."""
        async with self._channels.locked(place.channel_id) as channel:
            try:
                before = await channel.read()
            except UnreadableFight:
                if not isinstance(action, Start):
                    raise
                log.warning("Setting aside the unreadable fight in channel %d", place.channel_id)
                party_id = await self.store.party_id_of(place.channel_id)
                party = await self.parties.or_new(party_id)
                return await self._commit(channel, None, party, place, actor, action)
            if isinstance(action, UseParty):
                return await self._use_party(channel, before, place, actor, action)
            if before is None:
                party = await self.parties.for_new_channel(place, actor, action)
            else:
                party = await self.parties.or_new(before.party_id)
                if theirs := await self.parties.in_place_of(
                    party, before.encounter, place, actor, action
                ):
                    newcomers = replacement.newcomers(party, before.encounter)
                    played = await self._commit(
                        channel, None, theirs, place, actor, action, newcomers
                    )
                    await self.parties.delete(party.id, only_if_unused=True)
                    return played
                brought = await self.parties.brought_along(
                    party, before.encounter, place, actor, action
                )
                return await self._commit(channel, before, party, place, actor, action, brought)
            return await self._commit(channel, before, party, place, actor, action)

    async def _commit(
        self,
        channel: Cached[ChannelState],
        before: ChannelState | None,
        meant: Party,
        place: Place,
        actor: Actor,
        action: Action,
        newcomers: Sequence[Character] = (),
    ) -> Played:
        async with self.parties.locked(meant.id) as cached:
            # Another channel may have changed it, or deleted it, while this one waited.
            stored = await cached.read() if meant.revision else None
            party = stored or founded_in(
                place.server_language, Party(meant.id) if meant.revision else meant
            )
            party = replacement.welcome(party, newcomers) if newcomers else party
            encounter, undone = before.encounter if before else None, None
            if not isinstance(action, Undo):
                take = partial(apply, encounter, action, actor, self.dice, party)
            elif encounter is None:
                raise NoFight
            else:
                if not encounter.link.steps_since:
                    is_gm = following(encounter, party).fight.is_gm(actor)
                    undone = await self.store.newest_step(place.channel_id, secrets=is_gm)
                take = partial(undo, encounter, undone, action, actor, self.dice, party)
            language = language_of(party, encounter) if stored else None
            work = partial(_in_its_own_language, take, language)
            outcome = await asyncio.to_thread(work) if action.may_take_long else work()
            if isinstance(action, ShowParty) and stored is None:
                raise ownership.no_party_yet()
            written = None
            if outcome.party != stored or before is None or before.party_id != party.id:
                is_revised = outcome.party.revision > party.revision
                written = outcome.party if is_revised else revised(outcome.party)
                outcome = replace(outcome, party=written)
            state, played = next_state(before, outcome, actor, self.clock())
            set_aside = not channel.loaded
            with channel.saving(state), cached.saving(written or stored):
                if undone is not None:
                    await self.store.save_undo(place, state, written, undone)
                elif encounter is None or encounter.fight.id != outcome.encounter.fight.id:
                    await self.store.save_new_fight(
                        place, state, written, outcome, set_aside=set_aside
                    )
                else:
                    await self.store.save_step(place, state, written, outcome)
            if written is None:
                return played
            is_first_gm = actor.id in written.gms and not (stored and stored.gms)
            return replace(played, party_changed=True, by_first_gm=is_first_gm)

    async def _use_party(
        self,
        channel: Cached[ChannelState],
        before: ChannelState | None,
        place: Place,
        actor: Actor,
        action: UseParty,
    ) -> Played:
        old = await self.parties.or_new(before.party_id if before else None)
        ownership.require_replaceable(before.encounter if before else None, old, actor)
        if (new := await self.parties.to_use(place, actor, action)).id == old.id:
            raise Refusal(
                tr("This channel already plays the party “{party}”.", party=ownership.title_of(new))
            )
        played = await self._commit(channel, before, new, place, actor, action)
        if before is not None:
            await self.parties.leave_behind(place.guild_id, old.id, before.encounter, actor)
        return played

    async def take_due(self, channel_id: int) -> when_due.Nudge | Skip | None:
        """The nudge or skip that is due in a channel, if any. Its timer is saved as spent first."""
        async with self._channels.locked(channel_id) as channel:
            if (state := await self._following(channel_id, await channel.read())) is None:
                return None
            state, due = when_due.take_due(state, self.clock())
            await self._save_timers(channel, channel_id, state)
            return due

    async def note_warning(self, channel_id: int, skip_at: float) -> None:
        async with self._channels.locked(channel_id) as channel:
            if (state := await channel.read()) is not None:
                await self._save_timers(channel, channel_id, when_due.warned(state, skip_at))

    async def _save_timers(
        self, channel: Cached[ChannelState], channel_id: int, state: ChannelState
    ) -> None:
        with channel.saving(state):
            await self.store.save_timers(channel_id, state)

    async def erase(self, channel_id: int, *, keep_named_party: bool = False) -> None:
        """Erase a channel's data, and its party unless another channel plays it.

        On `StoreError`, nothing has been erased.
        """
        async with self._channels.locked(channel_id) as channel:
            party_id = await self.store.party_id_of(channel_id) or 0
            async with self.parties.locked(party_id) as cached:
                party = await cached.read()
                keep_party = keep_named_party and bool(party and party.name and party.gms)
                channel.loaded = cached.loaded = False
                await self.store.erase(channel_id, keep_party=keep_party)

    async def erase_with_threads(self, channel_id: int) -> None:
        for one in await self.store.channels_under(channel_id):
            await self.erase(one, keep_named_party=True)

    async def erase_server(self, guild_id: int) -> None:
        for channel_id in await self.store.channels_in(guild_id):
            await self.erase(channel_id)
        await self.store.erase_server(guild_id)

    async def erase_person(self, guild_id: int, person: Actor) -> AsyncIterator[Place]:
        """Erase a person from a server, yielding each channel whose board must be redrawn.

        A `StoreError` may come part-way.
        """
        try:
            await self.store.erase_belongings(guild_id, person.id)
            done: set[int] = set()
            # A thread that opens meanwhile may have inherited them.
            while channel_ids := set(await self.store.channels_in(guild_id)) - done:
                for channel_id in channel_ids:
                    async with self._channels.locked(channel_id) as channel:
                        channel.loaded = False
                        place = await self.store.erase_from_channel(
                            channel_id, person.id, name_of(person)
                        )
                    if place is not None:
                        yield place
                done |= channel_ids
            # Parties go last, or a step in a fight could write the person back.
            await self.parties.erase_person(guild_id, person.id)
        finally:
            await self.store.scrub()

    def release_idle(self) -> int:
        """Drop idle channels and parties from memory, and say how many are left."""
        return self._channels.release_idle() + self.parties.release_idle()


def _in_its_own_language(take: Callable[[], Outcome], language: str | None) -> Outcome:
    """Take a step in the table's language, and again if the step has changed that language.

    With no table yet, a refusal is in whatever language the caller speaks.
    """
    spoken = current_catalogue() if language is None else catalogue(language)
    with speaking(spoken):
        outcome = take()
    if (wanted := catalogue(language_of(outcome.party, outcome.encounter))) is spoken:
        return outcome
    with speaking(wanted):
        return take()
