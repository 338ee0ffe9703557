"""Reading a fight's log, a page at a time."""

from bot.ui.delivery.reply import Reply
from bot.ui.render import pages
from bot.ui.render.controls import Control
from bot.ui.responder import Responder


async def show_log(responder: Responder, reply: Reply, pressed: Control | None = None) -> None:
    """Show the page of the log that the pressed button turns to, or else the last page."""
    edge = pressed.scope.fight if pressed and pressed.fills else None
    backwards = pressed is None or pressed.fills != pages.LATER
    excerpt = await responder.service.log_excerpt(
        reply.place.channel_id, reply.actor, edge, backwards=backwards
    )
    await reply.show(pages.draw_log(excerpt, backwards=excerpt.start != edge))
