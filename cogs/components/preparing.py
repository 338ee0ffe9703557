"""Carrying out an action that has a list: fetching what it names, and saving what it confirms."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import sentences, tr
from bot.engine.contract.preset import Preset
from bot.engine.model.actions import Action, Add, ListAction, Start
from bot.engine.play.party.between_fights import no_fight_yet
from bot.engine.play.prepared.bestiary import DeleteMonsters, FillBestiary
from bot.engine.play.prepared.encounters import Prepare, check, encounter_name
from bot.engine.play.prepared.preview import ACCEPT, is_previewed
from bot.engine.play.roster.additions import PREPARED_NAME
from bot.engine.play.rules.recipes import read_recipe
from bot.store.errors import UnreadableFight
from bot.store.prepared import Prepared
from bot.ui import uploads
from bot.ui.delivery.reply import Reply
from bot.ui.render import prepared
from bot.ui.responder import Responder
from cogs.components import bestiary


async def names(responder: Responder, reply: Reply) -> list[str]:
    return await responder.service.store.prepared.names(reply.place.guild_id, reply.actor.id)


async def _find(responder: Responder, reply: Reply, name: str) -> Prepared | None:
    return await responder.service.store.prepared.get(reply.place.guild_id, reply.actor.id, name)


async def _fetch(responder: Responder, reply: Reply, name: str) -> Prepared:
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


async def delete(responder: Responder, reply: Reply, name: str) -> None:
    found = await _fetch(responder, reply, name)
    await responder.service.store.prepared.delete(reply.place.guild_id, reply.actor.id, name)
    reply.saved = tr("Deleted {name}.", name=found.name)
    await reply.show(prepared.draw_deleted(found.name, found.text))


async def preset_here(responder: Responder, reply: Reply) -> Preset:
    """The game that is played here, in whose words a list is read."""
    with suppress(UnreadableFight):
        return (await responder.service.latest(reply.place, reply.actor)).preset
    return no_fight_yet().preset


async def play_with(
    responder: Responder,
    reply: Reply,
    action: Add | Start,
    encounter: str | None,
    *,
    panel: int | None = None,
) -> None:
    """Play the action with the prepared encounter of that name, which may first need a preview."""
    if not encounter:
        await _play(responder, reply, action, panel)
        return
    found = await _fetch(responder, reply, encounter)
    if isinstance(found.content, str):
        first = Prepare(name=found.name, names=found.content, then=action, scope=action.scope)
        await _play(responder, reply, first, panel)
    else:
        await _play(responder, reply, replace(action, prepared=found.content), panel)


async def play(
    responder: Responder, reply: Reply, action: Action, *, panel: int | None = None
) -> None:
    """Carry out any action, first fetching the file or the encounter that an Add form names."""
    if not (isinstance(action, Add) and reply.is_form):
        await _play(responder, reply, action, panel)
        return
    try:
        file, name = reply.upload, (action.answers or {}).get(PREPARED_NAME)
        action = replace(action, upload=await uploads.text_in(file) if file else None)
        if name:
            await _fetch(responder, reply, name)
    except Refusal as refusal:
        await responder.asker.follow_up(reply, action, refusal, panel)
        return
    await play_with(responder, reply, action, name, panel=panel)


async def _play(responder: Responder, reply: Reply, action: Action, panel: int | None) -> None:
    if isinstance(action, ListAction) and not is_previewed(action):
        action = await bestiary.with_monsters(responder, reply, action)
    if isinstance(action, Add):
        await _add(responder, reply, action, panel)
    elif isinstance(action, Prepare | FillBestiary | DeleteMonsters):
        try:
            await _save_or_delete(responder, reply, action, panel)
        except Refusal as refusal:
            is_saved = reply.saved is not None
            if is_saved or not await responder.asker.follow_up(reply, action, refusal, panel):
                raise
    else:
        await responder.play(reply, action, panel=panel)


async def _add(responder: Responder, reply: Reply, action: Add, panel: int | None) -> None:
    if not (action.answers or action.names or action.prepared or action.draft):
        action = replace(action, offered=tuple(await names(responder, reply)))
    saved_before = reply.saved
    try:
        await responder.play(reply, action, panel=panel)
    finally:  # A committed step's stat blocks are remembered even if the answer failed.
        if reply.saved is not saved_before and action.draft and action.draft.wish == ACCEPT:
            await bestiary.remember(responder, reply, action.draft)


async def _save_or_delete(
    responder: Responder,
    reply: Reply,
    action: Prepare | FillBestiary | DeleteMonsters,
    panel: int | None,
) -> None:
    """Carry out an action that changes a person's encounters or bestiary, and needs no fight."""
    preset = await preset_here(responder, reply)
    if isinstance(action, FillBestiary):
        await bestiary.fill(responder, reply, action, preset)
        return
    if isinstance(action, DeleteMonsters):
        await bestiary.delete(responder, reply, action)
        return
    if isinstance(action.then, Start) and action.then.system:
        with suppress(Refusal):  # The start itself will say what is wrong.
            preset = read_recipe(action.then.system).preset
    name = encounter_name(action.name)
    before = await _find(responder, reply, name)
    name = before.name if before else name
    action = replace(action, name=name)
    checked = await asyncio.to_thread(check, action, before.content if before else None, preset)
    store = responder.service.store
    await store.prepared.save(reply.place.guild_id, reply.actor.id, name, checked.prepared)
    reply.saved = tr("Saved {name}.", name=name)
    try:
        if action.then is None:
            # Only a replacement that was asked about loses text that the person has not just seen.
            replaced = before.text if before and action.choices else None
            await reply.show(prepared.draw_saved(name, checked.lines, replaced))
        else:
            await _play(responder, reply, replace(action.then, prepared=checked.prepared), panel)
    finally:
        await bestiary.remember(responder, reply, checked.draft)
