"""Putting the engine's questions to a person, and fitting the answers back into the action."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.base.refusal import NoFight, Refusal
from bot.engine.base.words import tr
from bot.engine.contract.questions import Choice, Form, Question, WhichSystem
from bot.engine.model.actions import COMBATANT_FIELDS, WHO, Action, ListAction, Press, Scope
from bot.engine.play.party.ownership import WhichParty
from bot.engine.play.prepared.preview import EDIT, Preview, answered
from bot.service import Service
from bot.ui.delivery.reply import Reply
from bot.ui.render import preview, prompts
from bot.ui.render.controls import AGAIN, ANSWER, CHOOSE, PARTY_PICK, SYSTEM, Control, picked_id
from bot.ui.render.party import draw_parties
from bot.ui.render.systems import draw_no_fight
from bot.ui.waiting import WaitingActions


class Asker:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.waiting = WaitingActions(service)

    async def follow_up(
        self, reply: Reply, action: Action, refusal: Refusal, panel: int | None
    ) -> bool:
        """Carry on with a menu or a form, if the refusal leads to one. Say whether it did."""
        if isinstance(refusal, NoFight):
            await self.offer_systems(reply, action)
        elif isinstance(refusal, WhichSystem):
            key = await self.waiting.keep(reply.place, reply.actor.id, action)
            await reply.show(prompts.draw_which_system(refusal, Control(SYSTEM, waiting=key)))
        elif isinstance(refusal, WhichParty):
            key = await self.waiting.keep(reply.place, reply.actor.id, action)
            played = await self._service.store.last_played([one.id for one in refusal.parties])
            pick = Control(PARTY_PICK, waiting=key)
            await reply.show(draw_parties(str(refusal), refusal.parties, played, pick))
        elif isinstance(refusal, Question):
            await self.ask(reply, refusal, panel)
        elif reply.is_form and action.answers:
            control = await self._control(reply, action, panel)
            retry = replace(control, fills=AGAIN)
            await reply.show(prompts.draw_refused_form(refusal, action.answers, retry))
        else:
            return False
        return True

    async def offer_systems(self, reply: Reply, action: Action | None = None) -> None:
        key = ""
        if action is not None and action.opens_a_fight:
            key = await self.waiting.keep(reply.place, reply.actor.id, action)
        last = await self._service.latest(reply.place, reply.actor)
        await reply.show(draw_no_fight(key, last.preset))

    async def ask(self, reply: Reply, question: Question, panel: int | None) -> None:
        assert question.action is not None
        # These buttons' ids hold the answer in place of the moment, so the action must be stored.
        must_keep = isinstance(question, Choice) and question.as_buttons
        control = await self._control(reply, question.action, panel, must_keep=must_keep)
        if isinstance(question, Choice):
            fills = "" if question.name == WHO else question.name
            await reply.show(prompts.draw_choice(question, replace(control, fills=fills)))
        elif isinstance(question, Preview):
            await reply.show(preview.draw_preview(question, control))
        elif isinstance(question, Form):
            form = prompts.draw_form(question, control, await self._typed_before(reply))
            if not await reply.open_form(form):
                await reply.show(prompts.draw_form_button(question, control))

    async def _control(
        self, reply: Reply, action: Action, panel: int | None, *, must_keep: bool = False
    ) -> Control:
        scope = action.scope or Scope(0)
        if isinstance(action, Press) and not must_keep:
            who = action.who if isinstance(action.who, int) else None
            control = Control(action.verb, scope, who, panel=panel)
            if control.action == action:
                return control
        key = await self.waiting.keep(reply.place, reply.actor.id, action)
        return Control(ANSWER, scope, waiting=key, panel=panel)

    async def _typed_before(self, reply: Reply) -> Mapping[str, str]:
        """What a refused form held, if this press asks to have it back."""
        if (control := reply.control) is None or control.fills != AGAIN:
            return {}
        refused = await self.waiting.peek(reply.place, reply.actor.id, control.waiting)
        return (refused.answers if refused else None) or {}

    async def answered(
        self,
        reply: Reply,
        control: Control,
        picked: Sequence[str],
        answers: Mapping[str, str] | None,
    ) -> Action:
        """The action that a control stands for, with what was picked or typed in it."""
        action: Action | None = control.action
        if control.verb == CHOOSE:
            picked = [control.scope.moment]
        if control.waiting:
            # A button only opens a form, which may be dismissed and opened again.
            in_preview = control.fills in preview.FILLS - {preview.PREFIX + EDIT}
            is_answer = picked or answers is not None or in_preview
            fetch = self.waiting.take if is_answer else self.waiting.peek
            action = await fetch(reply.place, reply.actor.id, control.waiting)
        if action is None:
            raise _closed()
        if control.fills == AGAIN:
            return replace(action, answers=None)
        if control.fills in preview.FILLS:
            if not (isinstance(action, ListAction) and action.draft):
                raise _closed()
            return answered(action, control.fills.removeprefix(preview.PREFIX), picked)
        if picked:
            name = control.fills or WHO
            value = str(picked_id(picked[0])) if name in COMBATANT_FIELDS else picked[0]
            action = action.with_choice(name, value)
        if answers is not None:
            action = replace(action, answers={**(action.answers or {}), **answers})
        return action


def _closed() -> Refusal:
    return Refusal(tr("That question is closed. Press the button or type the command again."))
