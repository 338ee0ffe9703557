"""Prepared encounters: saving one, and fetching one for the action that uses it."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import sentences, tr
from bot.engine.model.actions import Action, Add
from bot.engine.play.adding import PREPARED_LIST, PREPARED_NAME, PREPARED_PICKS
from bot.engine.play.party.between_fights import no_fight_yet
from bot.engine.play.preparing import Prepare, check, encounter_name
from bot.store.errors import UnreadableFight
from bot.store.prepared import Prepared
from bot.ui.delivery.reply import Reply
from bot.ui.render import prepared
from bot.ui.responder import Responder


async def names(responder: Responder, reply: Reply) -> list[str]:
    return await responder.service.store.prepared.names(reply.place.guild_id, reply.actor.id)


async def _find(responder: Responder, reply: Reply, name: str) -> Prepared | None:
    return await responder.service.store.prepared.get(reply.place.guild_id, reply.actor.id, name)


async def fetch(responder: Responder, reply: Reply, name: str) -> Prepared:
    if (found := await _find(responder, reply, name)) is not None:
        return found
    theirs = await names(responder, reply)
    raise Refusal(
        sentences(
            tr("You have no encounter called {name} in this server.", name=quote(name)),
            tr("Yours are {names}.", names=listing(theirs, most=12))
            if theirs
            else tr("/init prep saves one."),
        )
    )


def picks_of(found: Prepared | None) -> dict[str, str] | None:
    """The answers with which an action that uses it reads it as it was saved."""
    return None if found is None or found.picks is None else {PREPARED_PICKS: found.picks}


async def delete(responder: Responder, reply: Reply, name: str) -> None:
    found = await fetch(responder, reply, name)
    await responder.service.store.prepared.delete(reply.place.guild_id, reply.actor.id, name)
    reply.saved = tr("Deleted {name}.", name=found.name)
    await reply.show(prepared.draw_deleted(found.name, found.text))


async def play(
    responder: Responder, reply: Reply, action: Action, *, panel: int | None = None
) -> None:
    """As `Responder.play`, for an action that may come from a form and have to do with these."""
    if isinstance(action, Prepare):
        await _save(responder, reply, action)
        return
    if isinstance(action, Add) and not (action.answers or action.names or action.prepared_list):
        action = replace(action, offered=tuple(await names(responder, reply)))
    elif isinstance(action, Add) and (name := (action.answers or {}).get(PREPARED_NAME)):
        found = await fetch(responder, reply, name)
        saved = {PREPARED_LIST: found.text, **(picks_of(found) or {})}
        action = replace(action, answers={**(action.answers or {}), **saved})
    await responder.play(reply, action, panel=panel)


async def _save(responder: Responder, reply: Reply, action: Prepare) -> None:
    name = encounter_name(action.name)
    before = await _find(responder, reply, name)
    # It is read in the words of the game that is played here.
    last = no_fight_yet()
    with suppress(UnreadableFight):
        last = await responder.service.latest(reply.place, reply.actor)
    try:
        saved = before.text if before else None
        checked = await asyncio.to_thread(check, action, saved, last.preset)
        await responder.service.store.prepared.save(
            reply.place.guild_id, reply.actor.id, name, checked.text, checked.picks
        )
    except Refusal as refusal:
        if not await responder.asker.follow_up(reply, action, refusal, None):
            raise
        return
    reply.saved = tr("Saved {name}.", name=name)
    is_lost = before and action.names is not None and before.text != checked.text
    replaced = before.text if before and is_lost else None
    await reply.show(prepared.draw_saved(name, checked.lines, replaced))
