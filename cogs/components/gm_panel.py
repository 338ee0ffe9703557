"""Presses on the GM button and in the panel it opens."""

import asyncio
from collections.abc import Mapping
from functools import partial

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.offers import GM
from bot.engine.contract.scopes import fight_scope
from bot.engine.contract.step import require_gm
from bot.engine.model import actions
from bot.engine.play.encounter import Encounter
from bot.engine.play.turns.reasons import require_same_fight
from bot.engine.views.secrets import reference_of
from bot.ui.delivery.reply import Reply
from bot.ui.render import panel
from bot.ui.render.controls import Control, picked_id, unknown_control
from bot.ui.render.corrections import correction, draw_corrections
from bot.ui.render.reference import NOTES, REFERENCE, draw_reference
from bot.ui.responder import Responder
from cogs.components import preparing


def owns(control: Control) -> bool:
    from_panel = control.panel is not None or control.verb.startswith(panel.PREFIX)
    return from_panel or control.verb == GM.key


async def route(
    responder: Responder,
    reply: Reply,
    control: Control,
    picked: list[str],
    answers: Mapping[str, str] | None,
) -> None:
    claim = actions.ClaimGm(scope=control.scope)
    encounter = await responder.encounter(reply)
    require_same_fight(encounter, control.scope)
    if control.verb == GM.key and not encounter.fight.gms:
        claimed = await responder.commit(reply, claim)
        await responder.show_panel(reply, claimed.outcome.encounter, 0, tr("You are the GM."))
        await responder.show_board(reply)
        return
    require_gm(encounter.fight, reply.actor, tr("Only the GM can use the GM panel."))

    page = control.page if control.panel is None else control.panel
    try:
        if control.verb in (GM.key, panel.SHOW):
            await responder.show_panel(reply, encounter, page)
        elif control.verb == panel.PICK:
            find, who = encounter.lookup(reply.actor), picked_id("".join(picked))
            await reply.show(draw_corrections(encounter, find.several(who)[0], find.one(who), page))
        elif control.verb == REFERENCE:
            # The menu's page is the panel's, and a button's is the text's.
            opened = (
                Control(REFERENCE, control.scope, picked_id(picked[0]), panel=page)
                if picked
                else control
            )
            await _show_reference(responder, reply, encounter, opened)
        elif control.verb == NOTES:
            await _show_notes(responder, reply, encounter, control)
        elif control.verb == panel.MOVE:
            await responder.play(reply, Control.parse("".join(picked)).action, panel=page)
        elif control.panel is not None:
            action = await responder.asker.answered(reply, control, picked, answers)
            await preparing.play(responder, reply, action, panel=page)
        else:
            await preparing.play(responder, reply, _action(control, picked, answers), panel=page)
    except Refusal as refusal:
        # The table plays on under an open panel, so a refusal brings a fresh one.
        await responder.show_panel(reply, await responder.encounter(reply), page, f"⚠️ {refusal}")


async def _show_reference(
    responder: Responder, reply: Reply, encounter: Encounter, control: Control
) -> None:
    combatant = encounter.lookup(reply.actor).several(control.who or 0)[0]
    key = reference_of(encounter, combatant)
    if (text := await responder.service.store.text(reply.place.channel_id, key)) is None:
        raise Refusal(tr("{name} has no stat block.", name=combatant.name))
    back = Control(panel.SHOW, fight_scope(encounter.fight), page=control.panel or 0)
    await reply.show(draw_reference(combatant.name, text, control, back))


async def _show_notes(
    responder: Responder, reply: Reply, encounter: Encounter, control: Control
) -> None:
    store, channel_id = responder.service.store, reply.place.channel_id
    texts = [await store.text(channel_id, notes.key) or "" for notes in encounter.notes]
    back = Control(panel.SHOW, fight_scope(encounter.fight), page=control.panel or 0)
    draw = partial(draw_reference, tr("Your private notes"), "\n".join(texts), control, back)
    await reply.show(await asyncio.to_thread(draw))


def _action(
    control: Control, picked: list[str], answers: Mapping[str, str] | None
) -> actions.Action:
    scope = control.scope
    match control.verb:
        case panel.ACT:
            return actions.Act(scope=scope, who=picked_id("".join(picked)))
        case panel.DOWN if picked:
            return actions.Edit(scope=scope, who=tuple(map(picked_id, picked)), status="down")
        case panel.REVEAL if picked:
            return actions.Edit(scope=scope, who=tuple(map(picked_id, picked)), hidden=False)
        case panel.CORRECT:
            return correction(control, "".join(picked))
        case panel.ADD:
            return actions.Add(scope=scope, answers=answers)
        case panel.ROLL_REST:
            return actions.RollForTheRest(scope=scope)
        case panel.NEXT_ROUND:
            return actions.NextRound(scope=scope)
        case panel.UNDO:
            return actions.Undo(scope=scope)
        case panel.END:
            return actions.End(scope=scope)
    raise unknown_control()
