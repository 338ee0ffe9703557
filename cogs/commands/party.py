"""`/party`, and the presses on its sheet and its questions."""

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.step import Rest
from bot.engine.model import actions
from bot.engine.model.party import Party
from bot.engine.play.party import ownership
from bot.parties import NEW
from bot.ui.delivery.reply import Reply
from bot.ui.render import party as sheet
from bot.ui.render import prompts
from bot.ui.render.controls import (
    PARTY_DELETE,
    PARTY_PICK,
    PARTY_REST,
    PARTY_START,
    PARTY_VERBS,
    Control,
    unknown_control,
)
from cogs.base import BONUS, BaseCog, Choices, choices, matching
from cogs.options import Names, ShortText, filled_in


@app_commands.guild_only()
@app_commands.guild_install()
class PartyCommands(
    BaseCog,
    commands.GroupCog,
    group_name="party",
    group_description=tr_later("The party, from one fight to the next"),
):
    verbs = PARTY_VERBS

    @app_commands.command(description=tr_later("Post the party, with its hit points and notes"))
    async def show(self, interaction: discord.Interaction) -> None:
        await self.responder.submit(interaction, actions.ShowParty())

    @app_commands.command(description=tr_later("Add a character of your own, with no fight"))
    @app_commands.describe(
        name=tr_later("Default: your last character, or your name"),
        bonus=BONUS,
        hp=tr_later("Hit points, like 24 or 12/30"),
    )
    async def join(
        self,
        interaction: discord.Interaction,
        name: ShortText | None = None,
        bonus: ShortText | None = None,
        hp: ShortText | None = None,
    ) -> None:
        await self.responder.submit(
            interaction, actions.JoinParty(name=name, bonus=bonus, for_features=filled_in(hp=hp))
        )

    @app_commands.command(
        description=tr_later("GM: rest the party. A long rest restores hit points")
    )
    @app_commands.describe(
        kind=tr_later("How long a rest"), who=tr_later("Who rests (default: everyone)")
    )
    @app_commands.choices(kind=choices(Rest))
    @app_commands.autocomplete(who=BaseCog.suggest_several)
    async def rest(
        self, interaction: discord.Interaction, kind: str, who: Names | None = None
    ) -> None:
        await self.responder.submit(interaction, actions.TakeRest(kind=kind, who=who))

    async def suggest_parties(self, interaction: discord.Interaction, typed: str) -> Choices:
        parties = self.responder.service.parties
        theirs = await self.at_hand(parties.run_by(interaction.guild_id or 0, interaction.user.id))
        # What is typed is offered too, or Enter would pick a party that merely contains it.
        return matching(
            dict.fromkeys(
                filter(None, [*ownership.titles_of(theirs or ()).values(), typed.strip()])
            ),
            typed,
        )

    @app_commands.command(
        description=tr_later("Play a party of yours in this channel, or a new one")
    )
    @app_commands.describe(name=tr_later("One that you run, or a new name"))
    @app_commands.autocomplete(name=suggest_parties)
    async def use(self, interaction: discord.Interaction, name: ShortText) -> None:
        await self.responder.submit(interaction, actions.UseParty(name=name))

    @app_commands.command(description=tr_later("GM: name this channel's party"))
    @app_commands.describe(name=tr_later("A new name"))
    async def rename(self, interaction: discord.Interaction, name: ShortText) -> None:
        async with self.responder.attend(interaction) as reply:
            party = await self._party_here(reply)
            party = await self.responder.service.parties.rename(
                reply.place.guild_id, party.id, reply.actor, name
            )
            reply.saved = tr("The party is now called {name}.", name=party.name)
            self.responder.sheets.refresh(party.id)
            await reply.say(reply.saved)

    @app_commands.command(
        description=tr_later("GM: delete this channel's party, wherever it plays")
    )
    async def delete(self, interaction: discord.Interaction) -> None:
        async with self.responder.attend(interaction) as reply:
            await reply.show(sheet.draw_delete(await self._party_to_delete(reply)))

    async def _party_here(self, reply: Reply, control: Control | None = None) -> Party:
        """The channel's party. With a control, refuse if it was drawn for another party."""
        if (party := await self.responder.service.party_in(reply.place.channel_id)) is None:
            raise ownership.no_party_yet()
        if control is not None and control.scope.fight != party.id:
            raise Refusal(tr("Another party plays here now. /party show brings it up."))
        return party

    async def _party_to_delete(self, reply: Reply, control: Control | None = None) -> Party:
        party = await self._party_here(reply, control)
        ownership.require_owner(party, reply.actor, tr("Only the party's GM can delete it."))
        return party

    async def pressed(self, reply: Reply, control: Control) -> None:
        if control.verb == PARTY_PICK:
            await self._pick(reply, control)
        elif control.verb == PARTY_REST:
            await self._rest(reply, control)
        elif control.verb == PARTY_START:
            # A player who taps it does not mean to run the fight in their GM's place.
            party = await self._party_here(reply, control)
            as_gm = reply.actor.id in party.gms or not (party.gms or party.includes(reply.actor.id))
            start = actions.Start(fight=self.responder.new_fight_id(), as_gm=as_gm)
            await self.responder.play(reply, start)
        elif control.verb == PARTY_DELETE:
            party = await self._party_to_delete(reply, control)
            await self.responder.service.parties.delete(party.id)
            reply.saved = tr("Deleted the party “{name}”.", name=ownership.title_of(party))
            self.responder.sheets.refresh(party.id)
            await reply.show(prompts.draw_note(reply.saved))

    async def _pick(self, reply: Reply, control: Control) -> None:
        """Use the party that was picked, for a command that asked or to replace a fight's party."""
        picked = "".join(reply.picked) or str(NEW)
        if not picked.isdecimal():
            raise unknown_control()
        action: actions.Action = actions.UseParty(scope=control.scope)
        if control.waiting:
            action = replace(
                await self.responder.asker.answered(reply, control, [], {}), answers=None
            )
        await self.responder.play(reply, replace(action, party_id=int(picked)))

    async def _rest(self, reply: Reply, control: Control) -> None:
        party = await self._party_here(reply, control)
        # A button for one kind of rest holds the count of rests so far, so a double tap rests once.
        kind, _, rests = control.scope.moment.partition(".")
        if rests.isdecimal():
            await self.responder.play(reply, actions.TakeRest(kind=kind, after=int(rests)))
        else:
            ownership.require_owner(party, reply.actor, tr("Only the GM can call a rest."))
            await reply.show(sheet.draw_rests(party))
