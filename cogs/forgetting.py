"""`/init forget` and its confirmation: the one step that cannot be undone."""

from bot.engine.actions import Scope
from bot.engine.refusal import Refusal
from bot.engine.scopes import fight_scope
from bot.engine.step import require_gm
from bot.store.errors import UnreadableFight
from bot.ui import prompts
from bot.ui.controls import Control
from bot.ui.desk import Desk
from bot.ui.reply import Reply


async def permitted_scope(desk: Desk, reply: Reply) -> Scope:
    """The fight that this person would erase, if they may."""
    try:
        table = await desk.service.table(reply.place.channel_id)
    except UnreadableFight:
        if reply.actor.manages_server:
            return Scope(0)
        raise
    if table is None:
        raise Refusal("Nothing is stored for this channel.")
    fight = table.encounter.fight
    if not reply.actor.manages_server:
        require_gm(fight, reply.actor, "erase this channel (so can anyone with Manage Server)")
    return fight_scope(fight)


async def confirm(desk: Desk, reply: Reply, control: Control) -> None:
    if await permitted_scope(desk, reply) != control.scope:
        raise Refusal("A new fight has opened since you asked. Use /init forget again.")
    await desk.boards.erase(reply.place)
    await reply.show(prompts.draw_note("Erased. Nothing is stored for this channel."))
