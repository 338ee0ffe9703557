"""The one router for buttons, menus and forms. Their ids say what to do, so it keeps no views."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, cast

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.contract.offers import MORE
from bot.engine.contract.questions import WhichSystem
from bot.engine.model import actions
from bot.engine.play.rules.game_names import find_preset, typed_as
from bot.engine.play.rules.recipes import with_name
from bot.engine.play.rules.rules_command import names_the_system
from bot.engine.play.turns.reasons import no_fight, require_same_fight
from bot.engine.views.buttons import buttons_of
from bot.ui.delivery.reply import Reply
from bot.ui.render.board_layout import draw_more
from bot.ui.render.controls import (
    BESTIARY,
    BY_GAME,
    BY_SYSTEM,
    FORGET,
    HELP,
    LOG,
    MONSTER,
    OPEN,
    RULES,
    SET_RULE,
    SYSTEM,
    Control,
)
from bot.ui.render.prompts import draw_which_system
from bot.ui.render.systems import AS_LAST_TIME, draw_no_fight
from bot.ui.responder import Responder
from cogs.base import BaseCog
from cogs.components import bestiary, forget, gm_panel, house_rules, preparing
from cogs.components.help import show_help
from cogs.components.log import show_log

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Presses(BaseCog):
    def __init__(self, responder: Responder, others: Iterable[BaseCog]) -> None:
        super().__init__(responder)
        self._owners = {verb: cog for cog in others for verb in cog.verbs}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _ROUTED:
            return
        data = cast(Mapping[str, Any], interaction.data)
        async with self.responder.attend(interaction) as reply:
            control = Control.parse(data["custom_id"])
            picked = reply.picked
            answers = _answers(data["components"]) if "components" in data else None
            if gm_panel.owns(control):
                await gm_panel.route(self.responder, reply, control, picked, answers)
            elif control.verb in self._owners:
                await self._owners[control.verb].pressed(reply, control)
            elif control.verb in (RULES, SET_RULE):
                await house_rules.route(self.responder, reply, control, "".join(picked))
            elif control.verb == OPEN and control.fills:
                last = await self.responder.service.latest(reply.place, reply.actor)
                by_game = control.fills == BY_GAME
                await reply.show(draw_no_fight(control.waiting, last.preset, by_game=by_game))
            elif control.verb == OPEN:
                await self._open_fight(reply, control, "".join(picked) or control.scope.moment)
            elif control.verb == HELP:
                system, by_game = "".join(picked) or None, control.fills != BY_SYSTEM
                await show_help(self.responder, reply, system, by_game=by_game)
            elif control.verb == SYSTEM:
                await self._use_system(reply, control)
            elif control.verb == MORE.key:
                encounter = await self.responder.encounter(reply)
                if encounter.is_over:
                    raise no_fight(control.scope)
                require_same_fight(encounter, control.scope)
                await reply.show(draw_more(buttons_of(encounter)))
            elif control.verb == FORGET:
                await forget.confirm(self.responder, reply, control)
            elif control.verb in (BESTIARY, MONSTER):
                await bestiary.pressed(self.responder, reply, control)
            elif control.verb == LOG:
                await show_log(self.responder, reply, control)
            else:
                action = await self.responder.asker.answered(reply, control, picked, answers)
                if isinstance(action, actions.Press) and action.verb in self._owners:
                    await self._owners[action.verb].answered(reply, action)
                elif isinstance(action, actions.Move):
                    await self.responder.play(reply, action)
                else:
                    await preparing.play(self.responder, reply, action)

    async def _open_fight(self, reply: Reply, control: Control, system: str) -> None:
        """Open a fight in the chosen system, and carry out the command that found no fight."""
        try:
            named = None if system == AS_LAST_TIME else typed_as(find_preset(system))
        except WhichSystem as question:
            await reply.show(draw_which_system(question, control))
            return
        start = actions.Start(fight=self.responder.new_fight_id(), system=named, as_gm=False)
        typed = await self.responder.asker.waiting.take(
            reply.place, reply.actor.id, control.waiting
        )
        if typed is None:
            await self.responder.play(reply, start)
            return
        with suppress(Refusal):  # Someone else opened one first, and it will do as well.
            await self.responder.commit(reply, start)
        try:
            await preparing.play(self.responder, reply, typed)
        finally:  # Even if the command is refused, or leads to a question.
            await self.responder.show_board(reply)

    async def _use_system(self, reply: Reply, control: Control) -> None:
        """Go on with the system that was picked, after a typed name fitted several."""
        system = control.scope.moment
        if not control.waiting:
            await show_help(self.responder, reply, system)
            return
        action = await self.responder.asker.answered(reply, control, [], {})
        await self.responder.play(reply, _with_system(action, system))


def _with_system(action: actions.Action, name: str) -> actions.Action:
    """The action with this system's name in place of the typed one, keeping any rules after it."""
    if isinstance(action, actions.SetRule) and names_the_system(action.rule):
        typed = action.value or (action.answers or {}).get("value", "")
        return replace(action, value=with_name(typed, name), answers=None)
    return replace(action, system=with_name(getattr(action, "system", ""), name), answers=None)


def _answers(parts: list[dict[str, Any]]) -> dict[str, str]:
    inputs = [part["component"] for part in parts if "component" in part]
    return {
        one["custom_id"]: one.get("value") or ",".join(one.get("values") or ()) for one in inputs
    }
