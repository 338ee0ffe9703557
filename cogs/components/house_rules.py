"""Presses on the screens of `/init rules`."""

from bot.engine.play.catalogue import find_rule
from bot.engine.play.rules.rules_command import names_the_system
from bot.engine.views.rules import HouseRules, house_rules
from bot.ui.delivery.reply import Reply
from bot.ui.render.controls import BY_GAME, BY_SYSTEM, SET_RULE, Control
from bot.ui.render.house_rules import draw_change_of_system, draw_rule, draw_rules, setting_of
from bot.ui.responder import Responder


async def rules_meant(responder: Responder, reply: Reply, system: str | None) -> HouseRules:
    service, place, actor = responder.service, reply.place, reply.actor
    latest, party = await service.latest(place, actor), await service.party_for(place, actor)
    return house_rules(latest, party, actor, system)


async def show(responder: Responder, reply: Reply, rule: str | None, system: str | None) -> None:
    rules = await rules_meant(responder, reply, system)
    if rule is None or (names_the_system(rule) and not rules.may_set):
        await reply.show(draw_rules(rules))
    elif names_the_system(rule):
        await reply.show(draw_change_of_system(rules, by_game=False))
    else:
        await reply.show(draw_rule(rules, find_rule(rules.preset, rule)))


async def route(responder: Responder, reply: Reply, control: Control, picked: str) -> None:
    if control.fills in (BY_SYSTEM, BY_GAME):
        rules = await rules_meant(responder, reply, None)
        await reply.show(draw_change_of_system(rules, by_game=control.fills == BY_GAME))
    elif control.verb == SET_RULE:
        await responder.play(reply, setting_of(control, picked))
    else:
        system, _, rule = control.scope.moment.partition(".")
        await show(responder, reply, picked or rule or None, system or None)
