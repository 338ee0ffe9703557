"""A running bot, and the ways in which it is measured."""

import asyncio
import re
import time
from pathlib import Path
from statistics import median

from tests.benchmark.fights import GUILD
from tests.kit.components import labels_of
from tests.loopback.channel import GM, Channel, eventually
from tests.loopback.messages import UPDATE

PAUSE = 0.002  # Between the presses that are timed one by one.


async def press_on(channel, label=None):
    """Unless a label is given, press the board's first button, which is the GM's next step."""
    return await channel.start_press(GM, label or labels_of(channel.board["components"])[0])


class Contender:
    def __init__(self, process):
        self.process, self.server = process, process.server
        self.channels = {}

    async def show_boards(self, channel_ids):
        for channel_id in channel_ids:
            self.channels[channel_id] = Channel(self.server, GUILD, channel_id)
            await self.channels[channel_id].command(GM, "show")

    async def _presses(self, channel_id, count, pause=0.0, label=None):
        """Seconds from sending each press to receiving the board that answers it."""
        channel, seconds = self.channels[channel_id], []
        for _ in range(count):
            before = channel.board["components"]
            press = await press_on(channel, label)
            answer = await press.answered
            # An acknowledgement is not yet an answer: wait for the board that follows it.
            while answer["type"] != UPDATE and channel.board["components"] is before:
                assert not press.private, press.private
                await asyncio.sleep(0.001)
                press.seconds = time.perf_counter() - press.sent_at
            seconds.append(press.seconds)
            await asyncio.sleep(pause)
        return seconds

    async def milliseconds_a_press(self, channel_id, count=20, label=None):
        return 1000 * median(await self._presses(channel_id, count, PAUSE, label))

    async def presses_a_second(self, channel_ids, each=20):
        started = time.perf_counter()
        await asyncio.gather(*(self._presses(channel_id, each) for channel_id in channel_ids))
        return len(channel_ids) * each / (time.perf_counter() - started)

    async def seconds_to_answer_all(self, channel_ids):
        channels = [self.channels[channel_id] for channel_id in channel_ids]
        boards = [(channel.board, channel.board["components"]) for channel in channels]
        started = time.perf_counter()
        presses = [await press_on(channel) for channel in channels]
        await asyncio.gather(*(press.answered for press in presses))
        seconds = time.perf_counter() - started
        await eventually(lambda: all(board["components"] is not was for board, was in boards))
        return seconds

    async def calls_a_press(self, channel_id, count=100):
        self.forget_calls()
        await self._presses(channel_id, count, PAUSE)
        return len(self.server.calls) / count

    def megabytes(self):
        status = Path(f"/proc/{self.process.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    def forget_calls(self):
        self.server.calls.clear()
        self.server.interactions.clear()
