"""`/roll`, and the buttons on its reply."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.engine.base.text import fold, tidy
from bot.engine.base.words import tr_later
from bot.engine.contract.pool_game import WILLPOWER_COUNTER
from bot.engine.features.counters import Count
from bot.engine.features.hit_points import ChangeHp
from bot.engine.features.rolls import RollDice, Throw, named_rolls, roll
from bot.engine.model.actions import Action
from bot.engine.model.party import NO_PARTY
from bot.engine.model.wording import names_of
from bot.engine.play.encounter import Encounter, copy
from bot.engine.play.outcome import Outcome
from bot.engine.play.party.between_fights import no_fight_yet
from bot.store.errors import UnreadableFight
from bot.ui.delivery.reply import Reply, actor_of
from bot.ui.render.controls import Control
from bot.ui.render.parts import Layout
from bot.ui.responder import Responder
from cogs.base import BaseCog, Choices, matching
from cogs.features.rolls import buttons
from cogs.features.rolls.message import draw_roll, with_use
from cogs.options import Names, Sentence

_MOST_IN_USE = 100
_MOST_ROLLERS, _MOST_RECENT = 5000, 10


class RollCommands(BaseCog):
    verbs = (buttons.AGAIN, buttons.USE)

    def __init__(self, responder: Responder) -> None:
        super().__init__(responder)
        # Rolls whose total is being used, by message id, to be edited after any question.
        self._in_use: dict[int, Layout] = {}

        # What each person rolled lately in each channel, the latest first. A restart forgets it.
        self._recent: dict[tuple[int, int], list[str]] = {}

    async def suggest_dice(self, interaction: discord.Interaction, typed: str) -> Choices:
        """What is typed comes first, or Enter would pick a roll that merely contains it."""
        actor, named = actor_of(interaction.user), []
        if encounter := await self.encounter_at_hand(interaction):
            own = (c for c in encounter.fight.individuals if encounter.fight.owns(actor, c))
            named = named_rolls(own)
        recent = self._recent.get((interaction.channel_id or 0, actor.id), [])
        begun = [name for name in named if fold(name).startswith(fold(typed))]
        return matching(
            filter(None, dict.fromkeys([*begun, typed.strip(), *named, *recent])), typed
        )

    @commands.Cog.listener()
    async def on_person_erased(self, user_id: int) -> None:
        self._recent = {key: dice for key, dice in self._recent.items() if key[1] != user_id}

    def _note_recent(self, reply: Reply, dice: str) -> None:
        key = reply.place.channel_id, reply.actor.id
        self._recent[key] = [*dict.fromkeys([tidy(dice), *self._recent.pop(key, [])])][
            :_MOST_RECENT
        ]
        if len(self._recent) > _MOST_ROLLERS:
            del self._recent[next(iter(self._recent))]

    @app_commands.command(description=tr_later("Roll dice"))
    @app_commands.guild_only()
    @app_commands.guild_install()
    @app_commands.describe(
        dice=tr_later("Like: d20+5 stealth, 2d6+3, d20 adv, 4d6kh3, or a pool's size"),
        who=tr_later("Who rolls (default: your character)"),
        secret=tr_later("Show it to you alone, and in the GM's log"),
        difficulty=tr_later("For a pool of d10s: 2 to 10 (default 6)"),
        specialty=tr_later("For a pool: 10s count for more"),
        willpower=tr_later("For a pool: one sure success"),
    )
    @app_commands.autocomplete(dice=suggest_dice, who=BaseCog.suggest_combatants)
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: Sentence,
        who: Names | None = None,
        secret: bool = False,
        difficulty: int | None = None,
        specialty: bool = False,
        willpower: bool = False,
    ) -> None:
        action = RollDice(
            dice=dice,
            who=who,
            secret=secret,
            difficulty=difficulty,
            specialty=specialty,
            willpower=willpower,
        )
        async with self.responder.attend(interaction) as reply:
            await self._roll(reply, action)
            self._note_recent(reply, dice)

    async def pressed(self, reply: Reply, control: Control) -> None:
        if control.verb == buttons.USE:
            await self.answered(reply, buttons.use_of(control, reply.pressed_id or 0))
        else:
            await self._roll(reply, await buttons.roll_of(control, reply, self.responder))

    async def answered(self, reply: Reply, action: Action) -> None:
        """Use a roll's total, and say so under the roll."""
        assert isinstance(action, ChangeHp)
        roll_id = action.roll or 0
        pressed = reply.pressed_layout if reply.pressed_id == roll_id else None
        if pressed and reply.post_id:  # A secret roll can be edited only as it is pressed.
            self._in_use[roll_id] = pressed
            self._in_use = dict([*self._in_use.items()][-_MOST_IN_USE:])

        async def mark_as_used(outcome: Outcome) -> bool:
            roll = self._in_use.pop(roll_id, pressed)
            if roll is None or not (isinstance(outcome.result, list) and outcome.result):
                return False
            # Between fights there is no board to show what came of it.
            has_answered = await self.responder.update(
                reply, roll_id, with_use(roll, names_of(outcome.result))
            )

            return has_answered and outcome.public

        await self.responder.play(reply, action, answer=mark_as_used)

    async def _table(self, reply: Reply) -> Encounter:
        """The fight that is on or, between fights, a stand-in that holds the party's characters."""
        with suppress(UnreadableFight):
            return await self.responder.service.latest(reply.place, reply.actor)
        return no_fight_yet()

    async def _roll(self, reply: Reply, action: RollDice) -> None:
        table, outcome = await self._table(reply), None
        if not table.is_on:
            step = copy(table).step(reply.actor, self.responder.service.dice, NO_PARTY)
            thrown = roll(step, action)
            roller = thrown.roller if action.willpower else None
            if roller and (points := step.points(roller, WILLPOWER_COUNTER)):
                spent = Count(who=roller.name, name=points.name, change=f"-{len(thrown.results)}")
                await self.responder.commit(reply, spent)
        else:
            outcome = (await self.responder.commit(reply, action)).outcome
            assert isinstance(outcome.result, Throw)
            thrown, table = outcome.result, outcome.encounter
        who = thrown.name if thrown.roller or action.who else None
        again = replace(action, who=who, secret=thrown.is_secret)
        view = draw_roll(
            thrown,
            [await buttons.again(again, reply, self.responder), *buttons.uses(table, thrown)],
        )
        try:
            await (reply.show(view) if thrown.is_secret else reply.announce(view))
        finally:
            if outcome is not None and outcome.public:
                await self.responder.show_board(reply)
        if outcome is not None and outcome.aside:
            await reply.say(outcome.aside)
