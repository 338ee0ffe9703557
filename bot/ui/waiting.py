"""Actions that are waiting on a question, and are too long to fit in a control's id."""

import secrets

from bot.engine.model.actions import Action, dump_action, load_action
from bot.service import Service
from bot.store.records import Place

WAITING_SECONDS = 24 * 3600


class WaitingActions:
    """Stores actions, across restarts too. Only the person asked, in that channel, gets one back.

    A method that raises `StoreError` has changed nothing.
    """

    def __init__(self, service: Service) -> None:
        self._service = service

    async def keep(
        self, place: Place, user_id: int, action: Action, *, is_question: bool = True
    ) -> str:
        key, until = secrets.token_hex(6), self._service.clock() + WAITING_SECONDS
        await self._service.store.save_waiting(
            place, user_id, key, dump_action(action), until, is_question
        )
        return key

    async def peek(self, place: Place, user_id: int, key: str) -> Action | None:
        stored = await self._service.store.waiting(place, user_id, key, self._service.clock())
        return None if stored is None else load_action(stored)

    async def take(self, place: Place, user_id: int, key: str) -> Action | None:
        action = await self.peek(place, user_id, key)
        if action is not None and await self._service.store.drop_waiting(place, user_id, key):
            return action
        return None
