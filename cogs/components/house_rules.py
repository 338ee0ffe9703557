"""Presses on the screens of `/init rules`."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.contract.preset import Preset
from bot.engine.play.catalogue import find_rule
from bot.engine.play.outcome import Outcome
from bot.engine.play.party.rules import rules_to_bring
from bot.engine.play.prepared.draft import game_key
from bot.engine.play.rules.game_names import key_of
from bot.engine.play.rules.rules_buttons import BringRules
from bot.engine.play.rules.rules_command import names_the_system
from bot.engine.views.rules import HouseRules, house_rules
from bot.ui.delivery.reply import Reply
from bot.ui.render.controls import BY_GAME, BY_SYSTEM, SET_RULE, Control
from bot.ui.render.house_rules import draw_change_of_system, draw_rule, draw_rules, setting_of
from bot.ui.render.prompts import draw_note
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
        if isinstance(action := setting_of(control, picked), BringRules):
            await _bring_along(responder, reply, action)
        else:
            await responder.play(reply, action)
    else:
        system, _, rule = control.scope.moment.partition(".")
        await show(responder, reply, picked or rule or None, system or None)


async def _bring_along(responder: Responder, reply: Reply, action: BringRules) -> None:
    """Give a game the party's rules for its bare system, and the presser's monsters for that."""

    async def answer(outcome: Outcome | None = None) -> bool:
        monsters = await _bring_monsters(responder, reply, action.preset)
        told = sentences(outcome.account if outcome else "", monsters)
        await reply.show(draw_note(told or tr("There is nothing more to bring along.")))
        return True

    rules = await rules_meant(responder, reply, key_of(action.preset))
    party = await responder.service.party_for(reply.place, reply.actor)
    if rules_to_bring(party, action.preset, rules.values):
        await responder.play(reply, action, answer=answer)
    else:
        await answer()


async def _bring_monsters(responder: Responder, reply: Reply, preset: Preset) -> str:
    """Copy them, and return a sentence about it unless there were none."""
    bestiary, owner = responder.service.store.bestiary, (reply.place.guild_id, reply.actor.id)
    try:
        count = await bestiary.copy(*owner, game_key(preset), preset.name)
    except Refusal as no_room:
        return str(no_room)
    told = tr_count(
        "Copied {count} monster to your bestiary for {game}.",
        "Copied {count} monsters to your bestiary for {game}.",
        count,
        game=tr(preset.title),
    )
    return told if count else ""
