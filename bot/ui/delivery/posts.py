"""Posting a feature's lasting messages, and redrawing them when what they tell of changes.

A press on one always redraws it. Any other change finds it by an id that is kept in memory only,
since the board and the log tell of that change too.
"""

from collections.abc import Iterable, Sequence

import discord

from bot.engine.contract.posts import Post, post_key
from bot.store.records import Place
from bot.ui.delivery.background import Background
from bot.ui.delivery.messenger import Messenger
from bot.ui.delivery.reply import Reply
from bot.ui.render.posts import draw_post

_MOST_REMEMBERED = 5000


class Posts:
    def __init__(self, client: discord.Client, background: Background) -> None:
        self._client = client
        self._background = background
        self._ids: dict[tuple[int, int, int], int] = {}  # By channel, fight and key.

    async def answer_with(self, reply: Reply, posts: Sequence[Post]) -> Post | None:
        """Make one of the posts the answer to this interaction, if one can be, and return it."""
        pressed = post_key(reply.control.scope) if reply.control and reply.post_id else None
        for post in posts:
            if post.key == pressed and reply.post_id is not None:
                self._remember(reply.place, post, reply.post_id)
                await reply.update(draw_post(post))
                return post
        new = next((post for post in posts if post.is_new), None)
        if new is None or not (reply.is_command or reply.post_id):
            return None
        await self.send(reply.place, reply, [new])
        return new

    async def send(self, place: Place, reply: Reply | None, posts: Iterable[Post]) -> None:
        for post in posts:
            if post.is_new and reply is not None:
                self._remember(place, post, (await reply.announce(draw_post(post))).message_id)
            elif message_id := self._ids.get((place.channel_id, post.fight, post.key)):
                messenger = Messenger(self._client, place)
                self._background.start(messenger.edit(message_id, draw_post(post)))

    def _remember(self, place: Place, post: Post, message_id: int) -> None:
        self._ids[place.channel_id, post.fight, post.key] = message_id
        if len(self._ids) > _MOST_REMEMBERED:
            del self._ids[next(iter(self._ids))]
