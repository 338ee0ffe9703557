"""Telling a GM something in private, though somebody else's press brought it about.

Only a token of the GM's own reaches them, and it lasts a quarter of an hour. Without one, a notice
waits for their next step. A restart loses it, so whatever it tells of must also be in the panel.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.base.words import sentences
from bot.engine.contract.offers import Verb
from bot.ui.delivery.background import Background
from bot.ui.delivery.failures import FAILURES
from bot.ui.delivery.handles import PrivateLine
from bot.ui.delivery.reply import Reply
from bot.ui.render.prompts import draw_gm_notice

MAX_GMS = 2000  # Past this, the GMs who were heard from longest ago are forgotten.
MAX_WAITING = 5


class Notice(NamedTuple):
    text: str
    buttons: Sequence[Verb] = ()


@dataclass(slots=True)
class _Gm:
    fight: int
    line: PrivateLine | None = None
    waiting: list[Notice] = field(default_factory=list)


class GmNotices:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._gms: dict[tuple[int, int], _Gm] = {}  # By channel and user.

    def _gm(self, channel_id: int, user_id: int, fight_id: int) -> _Gm:
        gm = self._gms.pop((channel_id, user_id), None)
        gm = self._gms[channel_id, user_id] = gm if gm and gm.fight == fight_id else _Gm(fight_id)
        if len(self._gms) > MAX_GMS:
            del self._gms[next(iter(self._gms))]
        return gm

    def heard_from(self, reply: Reply, fight_id: int) -> None:
        """Keep the token of a GM who was just answered, and send any notices that are waiting."""
        gm = self._gm(reply.place.channel_id, reply.actor.id, fight_id)
        gm.line = reply.private_line
        self._send(gm)

    def tell(self, channel_id: int, fight_id: int, gm_ids: Collection[int], notice: Notice) -> None:
        for user_id in gm_ids:
            gm = self._gm(channel_id, user_id, fight_id)
            gm.waiting = [*gm.waiting, notice][-MAX_WAITING:]
            self._send(gm)

    def _send(self, gm: _Gm) -> None:
        if gm.waiting and gm.line is not None and gm.line.is_valid:
            notices, gm.waiting = gm.waiting, []
            self._background.start(_say(gm, gm.line, notices))


async def _say(gm: _Gm, line: PrivateLine, notices: list[Notice]) -> None:
    text = sentences(*(notice.text for notice in notices))
    buttons = [verb for notice in notices for verb in notice.buttons]
    try:
        await (line.show(draw_gm_notice(text, buttons, gm.fight)) if buttons else line.say(text))
    except FAILURES:
        gm.waiting[:0] = notices
