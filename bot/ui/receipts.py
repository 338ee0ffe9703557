"""The receipt: the first thing that a person sees of the step that they took."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.engine.contract.posts import Post
from bot.engine.model.actions import Action, SetRule, ShowParty
from bot.engine.play.outcome import Outcome
from bot.engine.views.rules import house_rules
from bot.ui.delivery.panels import OpenPanels
from bot.ui.delivery.party_sheets import PartySheets
from bot.ui.delivery.posts import Posts
from bot.ui.delivery.reply import Reply
from bot.ui.render.house_rules import draw_rules
from bot.ui.render.prompts import draw_note

# Answers in place of the usual receipt, and says whether it did.
OwnAnswer = Callable[[Outcome], Awaitable[bool]]


class Receipt(NamedTuple):
    untold: str = ""  # What the person must still be told in private.
    posted: Post | None = None  # The step's post that served as the receipt, if one did.


def brings_board_down(reply: Reply, action: Action, outcome: Outcome) -> bool:
    """Whether the receipt is a new board at the bottom, as for a command that moves play on."""
    return reply.is_command and action.moves_play and outcome.public


class Receipts:
    def __init__(self, panels: OpenPanels, sheets: PartySheets, posts: Posts) -> None:
        self._panels = panels
        self._sheets = sheets
        self._posts = posts

    async def give(
        self,
        reply: Reply,
        action: Action,
        outcome: Outcome,
        panel: int | None,
        own_answer: OwnAnswer | None,
    ) -> Receipt:
        """Answer in the first way that fits. If none does, the board is the answer."""
        if own_answer is not None and await own_answer(outcome):
            return Receipt(outcome.account if outcome.private else outcome.aside)
        is_board = brings_board_down(reply, action, outcome)
        may_post = outcome.posts and not (is_board or outcome.private)
        if may_post and (posted := await self._posts.answer_with(reply, outcome.posts)):
            return Receipt(outcome.aside, posted)
        if panel is not None:
            await self._panels.show(reply, outcome.encounter, panel, outcome.account)
            return Receipt()
        if isinstance(action, ShowParty) or (reply.sheet_id and outcome.encounter.is_over):
            await self._sheets.show(reply, outcome.party)
            return Receipt(outcome.aside)
        if isinstance(action, SetRule) and action.by_menu:
            rules = house_rules(outcome.encounter, outcome.party, reply.actor, action.system)
            await reply.show(draw_rules(rules, outcome.account))
            return Receipt()
        if not reply.is_command and reply.board_id is None:
            await reply.show(draw_note(outcome.account))
            return Receipt()
        if outcome.private or (reply.is_command and not is_board):
            await reply.say(outcome.account)
            return Receipt()
        return Receipt(outcome.aside)
