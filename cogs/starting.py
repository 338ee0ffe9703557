"""From the invite to a fight by taps: the greeting, Start a fight, Change game and Next fight."""

import discord
from discord.ext import commands

from bot.engine.base.words import tr
from bot.engine.contract.language import LANGUAGE
from bot.engine.contract.offers import CHANGE_GAME
from bot.engine.contract.step import require_gm
from bot.engine.model import actions
from bot.engine.play.rules.rules_command import SYSTEM_RULE
from bot.engine.play.start_and_end import require_may_start_by_button
from bot.engine.play.turns.reasons import no_fight, require_same_fight
from bot.languages import in_language, language_for
from bot.ui.delivery.failures import logged
from bot.ui.delivery.reply import Reply
from bot.ui.render.controls import BY_SYSTEM, NEXT_FIGHT, START, Control
from bot.ui.render.starting import (
    ENCOUNTER,
    SAME_GAME,
    draw_change_of_game,
    draw_greeting,
    draw_next_fight,
    draw_which_game,
)
from cogs.base import BaseCog
from cogs.components import preparing


class Starting(BaseCog):
    verbs = (START, NEXT_FIGHT, CHANGE_GAME.key)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Greet a server that has just added the bot.

        After a start, a reconnection or an outage, discord.py sends `guild_available` instead.
        """
        channel = guild.system_channel
        if channel is None or not channel.permissions_for(guild.me).send_messages:
            return
        with in_language(language_for(guild.preferred_locale) or LANGUAGE.default):
            greeting = draw_greeting()
        with logged(f"greet server {guild.id}"):
            await channel.send(view=greeting)

    async def pressed(self, reply: Reply, control: Control) -> None:
        picked = "".join(reply.picked)
        if control.verb == CHANGE_GAME.key:
            await self._change_game(reply, control, picked)
        else:
            await self._start(reply, control, picked)

    async def _start(self, reply: Reply, control: Control, picked: str) -> None:
        """Ask which game or encounter, and with an answer open the fight."""
        responder, service = self.responder, self.responder.service
        if state := await service.state(reply.place.channel_id):
            party = await service.party_for(reply.place, reply.actor)
            require_may_start_by_button(state.encounter, party, reply.actor)
        if control.fills == ENCOUNTER:
            start = actions.Start(fight=responder.new_fight_id())
            await preparing.play_with(responder, reply, start, picked)
        elif picked or control.fills == SAME_GAME:
            start = actions.Start(fight=responder.new_fight_id(), system=picked or None)
            await responder.play(reply, start)
        elif state and state.encounter.is_over and not control.fills:
            last = await service.latest(reply.place, reply.actor)
            await reply.show(draw_next_fight(last.preset, await preparing.names(responder, reply)))
        else:
            await reply.show(draw_which_game(by_game=control.fills != BY_SYSTEM))

    async def _change_game(self, reply: Reply, control: Control, picked: str) -> None:
        encounter = await self.responder.encounter(reply)
        if not encounter.is_on:
            raise no_fight(control.scope)
        require_same_fight(encounter, control.scope)
        require_gm(encounter.fight, reply.actor, tr("Only the GM can change the game."))
        if picked:
            change = actions.SetRule(scope=control.scope, rule=SYSTEM_RULE.name, value=picked)
            await self.responder.play(reply, change)
        else:
            menus = Control(CHANGE_GAME.key, control.scope)
            await reply.show(draw_change_of_game(menus, by_game=control.fills != BY_SYSTEM))
