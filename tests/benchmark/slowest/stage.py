"""A running bot in which each trial finds its scene as it was built."""

from bot.store import codec
from tests.benchmark.slowest import rows
from tests.loopback.channel import Channel


class Stage:
    def __init__(self, process, db, stopwatch=None):
        """`db` is a connection to the bot's database, with the templates attached."""
        self.process, self.server = process, process.server
        self._db, self._stopwatch = db, stopwatch
        self._scene = self._channel = self._as_built = None

    async def perform(self, scene, path):
        """Return the last step's answer and its longest hold, or None if it was not offered."""
        channel, answer = self._channel_for(scene), None
        self.server.calls.clear()
        for step in path:
            if self._stopwatch:
                self._stopwatch.reset()
            if (answer := await step.send(channel, answer)) is None:
                return None
            await self.process.at_rest()
            await channel.answer(answer)
            await channel.settled()
        return answer, self._stopwatch.milliseconds if self._stopwatch else 0

    def _channel_for(self, scene):
        """The last trial's, if that changed nothing. Otherwise a new copy, in a new server."""
        db, old = self._db, self._channel
        if scene is self._scene and rows.state_of(db, old.guild) == self._as_built:
            return old
        guild = next(self.server.ids)
        db.execute("BEGIN IMMEDIATE")
        if old is not None:
            rows.delete_server(db, old.guild)
            self.server.messages.pop(old.id, None)
        rows.copy_server(db, "templates", scene.template, guild)
        if scene.encounter is not None:
            statement = "UPDATE main.channels SET encounter = ? WHERE channel_id = ?"
            db.execute(statement, [codec.encode(scene.encounter), guild])
        db.execute("COMMIT")
        channel = Channel(self.server, guild, None if scene.in_new_thread else guild)
        channel.locale = scene.language
        if scene.in_new_thread:
            channel.make_thread(parent_id=guild)
        self._scene, self._channel, self._as_built = scene, channel, rows.state_of(db, guild)
        return channel
