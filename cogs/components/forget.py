"""`/init forget` and its confirmation: the one step that cannot be undone."""

import logging

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr
from bot.engine.contract.scopes import fight_scope
from bot.engine.contract.step import require_gm
from bot.engine.model.actions import Scope
from bot.engine.play.party.ownership import require_owner
from bot.store.errors import StoreError, UnreadableFight
from bot.ui.delivery.reply import Reply
from bot.ui.render import prompts
from bot.ui.render.controls import Control
from bot.ui.responder import Responder

log = logging.getLogger(__name__)

_MINE = Scope(0, "mine")


async def ask(responder: Responder, reply: Reply, *, mine: bool) -> None:
    if mine:
        await reply.show(prompts.draw_forget_mine(_MINE))
    else:
        await reply.show(prompts.draw_forget(await _permitted_scope(responder, reply)))


async def _permitted_scope(responder: Responder, reply: Reply) -> Scope:
    """The scope of the fight that would be erased. Refuses anyone who may not erase it."""
    try:
        state = await responder.service.state(reply.place.channel_id)
    except UnreadableFight:
        if reply.actor.manages_server:
            return Scope(0)
        raise
    if state is None:
        raise Refusal(tr("Nothing is stored for this channel."))
    fight, refusal = state.encounter.fight, tr("Only the GM can erase this channel.")
    if (party := await responder.service.party_in(reply.place.channel_id)) and party.gms:
        require_owner(party, reply.actor, refusal)
    elif not reply.actor.manages_server:
        require_gm(fight, reply.actor, sentences(refusal, tr("So can anyone with Manage Server.")))
    return fight_scope(fight)


async def confirm(responder: Responder, reply: Reply, control: Control) -> None:
    if control.scope == _MINE:
        await _erase_presser(responder, reply)
        return
    if await _permitted_scope(responder, reply) != control.scope:
        raise Refusal(tr("A new fight has opened since you asked. Use /init forget again."))
    await responder.erase_channel(reply)


async def _erase_presser(responder: Responder, reply: Reply) -> None:
    behind, note = [], tr("Erased. Nothing stored for this server is tied to you any more.")
    try:
        async for place in responder.service.erase_person(reply.place.guild_id, reply.actor):
            behind.append(place)
    except StoreError as error:
        log.error("Server %d: %s", reply.place.guild_id, error)
        note = tr(
            "Not all of it is erased. Use the command again, or tell the bot's host: {error}",
            error=error,
        )
    responder.person_erased(reply.actor.id)
    reply.saved = note
    try:
        await reply.show(prompts.draw_note(note))
    finally:
        responder.sheets.refresh()
        for place in behind:
            await responder.redraw(place)
