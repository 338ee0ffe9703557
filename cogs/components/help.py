"""The help, from `/init help`, the greeting and the help's own menus."""

from bot.engine.contract.questions import WhichSystem
from bot.engine.play.party.rules import has_a_game
from bot.ui.delivery.reply import Reply
from bot.ui.render.controls import SYSTEM, Control
from bot.ui.render.pages import draw_help, draw_introduction
from bot.ui.render.prompts import draw_which_system
from bot.ui.responder import Responder
from cogs.components.house_rules import rules_meant


async def show_help(
    responder: Responder, reply: Reply, system: str | None, *, by_game: bool = True
) -> None:
    """Show how to play that game, or this channel's. With no fight on, offer the others too."""
    service, place, actor = responder.service, reply.place, reply.actor
    try:
        rules = await rules_meant(responder, reply, system)
    except WhichSystem as question:
        await reply.show(draw_which_system(question, Control(SYSTEM)))
        return
    if (await service.latest(place, actor)).is_on:
        await reply.show(draw_help(rules.this_round or rules))
    elif system is None and not has_a_game(await service.party_for(place, actor)):
        await reply.show(draw_introduction(by_game=by_game))
    else:
        await reply.show(draw_help(rules, by_game=by_game))
