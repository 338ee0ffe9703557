"""Finding the party that an action means, and saving parties one change at a time."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from bot.cache import Cache, Cached
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import tr
from bot.engine.model.actions import Action, Actor, Join, JoinParty, Roll, SetRule, Start, UseParty
from bot.engine.model.party import NO_PARTY, Character, Party
from bot.engine.play.encounter import Encounter
from bot.engine.play.party import ownership
from bot.engine.play.party.erasure import party_without
from bot.engine.play.party.replacement import as_before_the_start
from bot.store.records import Place
from bot.store.store import Store

NEW = 0  # The `party_id` that asks for a new party.
_FIRST_ID = 2**62  # Lower ids are of parties that a database upgrade made, one from each channel.


def new_party_id() -> int:
    """A random id for a new party. It shows in buttons' ids, so it must not be guessable."""
    return _FIRST_ID + secrets.randbits(62)


def revised(party: Party) -> Party:
    return replace(party, revision=party.revision + 1)


def _is_as_upgraded(party: Party) -> bool:
    return party.id < _FIRST_ID and party.revision == 1


def _is_superseded(party: Party, among: list[Party]) -> bool:
    """Whether an upgrade made this party of an old thread, and its characters have moved on."""
    had = {(one.player, fold(one.name)) for one in party.present}
    return _is_as_upgraded(party) and any(
        2 * sum((one.player, fold(one.name)) in had for one in other.present) >= len(had)
        for other in among
        if not _is_as_upgraded(other)
    )


def _one_of(parties: list[Party], action: Action) -> Party | None:
    picked = [party for party in parties if party.id == action.party_id]
    parties = picked or [party for party in parties if not _is_superseded(party, parties)]
    if len(parties) > 1:
        raise ownership.WhichParty(parties)
    return next(iter(parties), None)


class Parties(Cache[Party]):
    """The parties in memory. Always take a channel's lock before a party's."""

    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        super().__init__(store.party, clock)
        self._store = store

    async def or_new(self, party_id: int | None) -> Party:
        """The party with this id, or else a new one that is not stored yet."""
        return (await self.get(party_id) if party_id else None) or Party(new_party_id())

    async def run_by(self, guild_id: int, user_id: int) -> list[Party]:
        found = await self._store.parties_holding(guild_id, user_id)
        return sorted((party for party in found if user_id in party.gms), key=ownership.title_of)

    async def around(self, place: Place, user_id: int) -> list[Party]:
        """The parties that this person runs or plays in, under a thread's parent.

        One that an upgrade left with no GM counts for whoever ran its last fight.
        """
        if place.parent_id is None:
            return []
        found = await self._store.parties_under(place.parent_id, user_id)
        return [party for party, ran in found if party.includes(user_id) or (ran and not party.gms)]

    async def of_parent(self, place: Place) -> Party | None:
        party_id = place.parent_id and await self._store.party_id_of(place.parent_id)
        return await self.get(party_id) if party_id else None

    async def for_new_channel(self, place: Place, actor: Actor, action: Action) -> Party:
        """The party for a channel's first action: one from nearby threads, a copy, or a new one."""
        if action.party_id == NEW or not (action.picks_party or action.between_fights):
            return Party(new_party_id())
        if theirs := _one_of(await self.around(place, actor.id), action):
            return theirs
        parents = await self.of_parent(place)
        if parents is not None and isinstance(action, JoinParty):
            return parents
        if parents is not None and isinstance(action, Start | SetRule):
            return ownership.copy_of(parents, new_party_id())
        return Party(new_party_id())

    async def in_place_of(
        self, party: Party, encounter: Encounter, place: Place, actor: Actor, action: Action
    ) -> Party | None:
        """The starting GM's own party, to replace one that only players' early joins have made."""
        has_fought = encounter.fight.id != NO_PARTY.id
        if party.gms or has_fought or not isinstance(action, Start) or action.party_id == NEW:
            return None
        return _one_of([p for p in await self.around(place, actor.id) if actor.id in p.gms], action)

    async def brought_along(
        self, party: Party, encounter: Encounter, place: Place, actor: Actor, action: Action
    ) -> list[Character]:
        """Copies of a player's characters, as they join a guest's fight in a new thread."""
        is_guests = encounter.is_on and encounter.link.party_is_a_guess and not party.name
        if not (is_guests and isinstance(action, Join | Roll)) or encounter.link.without_party:
            return []
        if encounter.link.replacements or any(c.player == actor.id for c in party.characters):
            return []
        for theirs in await self.around(place, actor.id):
            # A GM of that party who opened this fight without it means to start afresh.
            if theirs.gms.keys().isdisjoint(encounter.fight.gms):
                return [replace(c, absent=True) for c in theirs.present if c.player == actor.id]
        return []

    async def to_use(self, place: Place, actor: Actor, action: UseParty) -> Party:
        """The party that `/party use` picks or names, or else a new one."""
        theirs = await self.run_by(place.guild_id, actor.id)
        if action.party_id:
            for party in (*theirs, *await self.around(place, actor.id)):
                if party.id == action.party_id:
                    return party
            raise Refusal(tr("That party is gone, or is no longer yours."))
        if action.name is not None:
            titles = ownership.titles_of(theirs)
            named = [party for party in theirs if fold(titles[party.id]) == fold(action.name)]
            if not named and actor.manages_server:
                name = ownership.party_name(action.name)
                found = await self._store.parties_holding(place.guild_id, name)
                named = [party for party in found if party.name == name]
            if named:
                return named[0]
        return ownership.founded(new_party_id(), action.name, actor, theirs)

    async def save(self, cached: Cached[Party], guild_id: int, party: Party) -> None:
        with cached.saving(party := revised(party)):
            await self._store.save_party(guild_id, party)

    async def rename(self, guild_id: int, party_id: int, actor: Actor, name: str) -> Party:
        async with self.locked(party_id) as cached:
            if (party := await cached.read()) is None:
                raise ownership.no_party_yet()
            party = ownership.renamed(party, name, actor, await self.run_by(guild_id, actor.id))
            await self.save(cached, guild_id, party)
            return party

    async def leave_behind(
        self, guild_id: int, party_id: int, encounter: Encounter, actor: Actor
    ) -> None:
        """Tidy a party that was replaced in a channel: undo the fight's opening, or delete it."""
        async with self.locked(party_id) as cached:
            if (party := await cached.read()) is None:
                return
            if (restored := as_before_the_start(party, encounter, actor)) != party:
                await self.save(cached, guild_id, restored)
        if not (party.gms and (party.name or party.characters)):
            await self.delete(party_id, only_if_unused=True)

    async def delete(self, party_id: int, *, only_if_unused: bool = False) -> None:
        async with self.locked(party_id) as cached:
            cached.loaded = False
            await self._store.delete_party(party_id, only_if_unused=only_if_unused)
        await self._store.scrub()

    async def erase_person(self, guild_id: int, user_id: int) -> None:
        for found in await self._store.parties_holding(guild_id, user_id):
            async with self.locked(found.id) as cached:
                if (party := await cached.read()) is None:
                    continue
                await self.save(cached, guild_id, erased := party_without(party, user_id))
            if not erased.gms:  # With no channel either, nobody could reach it.
                await self.delete(party.id, only_if_unused=True)
