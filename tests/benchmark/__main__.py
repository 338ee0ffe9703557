"""Speed and memory beside a bot that only commits a row: `python3 run.py bench` (Linux).

It prints the tables of docs/hosting/performance.md, and fails if a figure misses its limit.
"""

import argparse
import asyncio
import compileall
import gc
import os
import platform
import sys
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.engine.systems import PRESETS
from tests.benchmark.contender import Contender
from tests.benchmark.fights import Setup, fill
from tests.benchmark.slowest.report import slowest_interactions
from tests.loopback.discord_server import DiscordServer
from tests.loopback.process import ROOT, BotProcess

ROUNDS, BURSTS = 41, 5

# In the first a turn ends with a question, and the second has no cards for a hundred.
LEFT_OUT = {"popcorn", "savage-worlds"}

# Channels, by id.
LARGE = dict(enumerate((name for name in PRESETS if name not in LEFT_OUT), start=100))
CROWD = range(1000, 2000)
BUSY, PLAIN = CROWD[:32], CROWD[0]
FRESH = range(3000, 3000 + ROUNDS)
OLD = 4000
ENGLISH, GERMAN = 5000, 5001
# By the number of combatants: a fight that has attacks, and the same with only hit points.
ARMED = {10: (6000, 6001), 100: (6002, 6003)}
STORED = range(1000, 11_000)


async def in_turns(bots, measure, rounds=ROUNDS):
    """Each bot's results. They take turns, so that the machine's moods touch them alike."""
    results = [[] for _ in bots]
    for _ in range(rounds):
        for bot, its_results in zip(bots, results, strict=True):
            bot.forget_calls()
            gc.collect()
            its_results.append(await measure(bot))
    return results


class Table:
    def __init__(self, *columns):
        self.is_met = True
        print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")

    def row(self, figure, values, form, *more):
        first, second = values
        cells = [figure, form.format(first), form.format(second), f"{first / second:.2f}×", *more]
        print(f"| {' | '.join(cells)} |", flush=True)

    def judged(self, figure, values, form, limit, is_met):
        self.is_met &= is_met
        self.row(figure, values, form, f"{limit}: {'met' if is_met else '**missed**'}")

    def at_most(self, limit, figure, values, form):
        self.judged(figure, values, form, f"At most {limit}×", values[0] <= limit * values[1])

    def at_least(self, limit, figure, values, form):
        self.judged(figure, values, form, f"At least {limit}×", values[0] >= limit * values[1])


async def slowest_large_fight(ours):
    times = {channel_id: [] for channel_id in LARGE}
    for channel_id in [*LARGE] * 5:
        times[channel_id].append(await ours.milliseconds_a_press(channel_id, 10))
    return max(times, key=lambda channel_id: median(times[channel_id]))


async def against_the_yardstick(ours, yardstick):
    bots = [ours, yardstick]

    async def medians(measure, channels):
        results = await in_turns(bots, lambda bot: measure(bot, channels))
        return [median(one) for one in results]

    for bot in bots:
        await bot.show_boards([*BUSY, *LARGE])
    table = Table("Figure", "Roundkeeper", "Committing bot", "Multiple", "Limit")
    times = await medians(Contender.milliseconds_a_press, PLAIN)
    table.at_most(1.6, "A press, 10 combatants", times, "{:.2f} ms")
    slowest = await slowest_large_fight(ours)
    times = await medians(Contender.milliseconds_a_press, slowest)
    figure = f"A press, 100 with hit points and notes, in the slowest system (`{LARGE[slowest]}`)"
    table.at_most(3, figure, times, "{:.2f} ms")
    rates = await medians(Contender.presses_a_second, BUSY)
    table.at_least(0.75, "Presses a second, 32 channels", rates, "{:,.0f}")
    calls = [await bot.calls_a_press(PLAIN) for bot in bots]
    table.at_most(1, "Calls to Discord for a press", calls, "{:g}")
    table.at_most(1.4, "Memory after all that", [bot.megabytes() for bot in bots], "{:.0f} MB")

    for bot in bots:
        await bot.show_boards(CROWD[len(BUSY) :])
    bursts = await in_turns(bots, lambda bot: bot.seconds_to_answer_all(CROWD), BURSTS)
    worst, figure = [max(one) for one in bursts], "1,000 channels at once, until the last answer"
    table.judged(f"{figure} (worst of {BURSTS})", worst, "{:.2f} s", "Under 3 s", worst[0] < 3)
    table.at_most(1.4, "Memory with those 1,000", [bot.megabytes() for bot in bots], "{:.0f} MB")
    return table.is_met


async def against_itself(aged, few, many):
    table = Table("Figure", "The first", "The second", "Multiple")
    await aged.show_boards([GERMAN, ENGLISH])
    press = aged.milliseconds_a_press
    times = [(await press(GERMAN), await press(ENGLISH)) for _ in range(ROUNDS)]
    table.row(
        "A press in German, against English", map(median, zip(*times, strict=True)), "{:.2f} ms"
    )
    for count, (armed, unarmed) in ARMED.items():
        await aged.show_boards([armed, unarmed])
        times = [(await press(armed), await press(unarmed)) for _ in range(ROUNDS)]
        figure = f"A press with attacks, against only hit points, {count} combatants"
        table.row(figure, map(median, zip(*times, strict=True)), "{:.2f} ms")
        times = [(await press(armed, label="Again"), await press(armed)) for _ in range(ROUNDS)]
        figure = f"An attack by **Again**, against a press, {count} combatants"
        table.row(figure, map(median, zip(*times, strict=True)), "{:.2f} ms")

    await aged.show_boards([OLD, *FRESH])
    press = partial(aged.milliseconds_a_press, count=9)
    times = [(await press(OLD), await press(channel_id)) for channel_id in FRESH]
    table.row(
        "A press from round 500 on, against round 1",
        map(median, zip(*times, strict=True)),
        "{:.2f} ms",
    )
    for bot in (many, few):
        await bot.show_boards([PLAIN])
    times = await in_turns([many, few], lambda bot: bot.milliseconds_a_press(PLAIN))
    table.row("A press with 10,000 stored fights, against 10", map(median, times), "{:.2f} ms")


async def plain_press(ours):
    """The milliseconds that the limits of the slowest interactions are multiples of."""
    await ours.show_boards([PLAIN])
    [times] = await in_turns([ours], lambda bot: bot.milliseconds_a_press(PLAIN), rounds=11)
    return median(times)


async def main(*, with_growth, only_presses, only_slowest, named):
    for package in ("bot", "cogs"):  # As an install does. Compiling leaves megabytes behind.
        compileall.compile_dir(ROOT / package, quiet=1)
    version, cores, load = platform.python_version(), os.cpu_count(), os.getloadavg()[0]
    print(f"Python {version}, {cores} cores with a load of {load:.1f}.", flush=True)
    async with AsyncExitStack() as stack:
        # Beside the project, because /tmp may be in memory, where a sync to disk costs nothing.
        folder = Path(stack.enter_context(TemporaryDirectory(prefix=".benchmark-", dir=ROOT)))

        async def start(fights=None, module="bot.cli"):
            server = await stack.enter_async_context(DiscordServer())
            process = BotProcess(server, folder / str(server.port), module, is_measured=True)
            if fights:
                await fill(process.database, fights)
            return Contender(await stack.enter_async_context(process))

        faults = []
        if not only_presses:
            press = await plain_press(await start({PLAIN: Setup()}))
            faults = await slowest_interactions(folder, press, named)
        if only_slowest or named:
            return "\n".join(faults) or 0
        ours = await start(
            {key: Setup(system, 100, is_tracked=True) for key, system in LARGE.items()}
            | dict.fromkeys(CROWD, Setup())
        )
        yardstick = await start(module="tests.benchmark.committing_bot")
        if not await against_the_yardstick(ours, yardstick):
            faults.append("A figure for a press missed its limit.")
        if with_growth:
            aged = await start(
                dict.fromkeys([*FRESH, ENGLISH], Setup())
                | {OLD: Setup(turns_played=4990), GERMAN: Setup(language="de")}
                | {
                    channel_id: Setup("classic", count, is_tracked=True, has_attacks=not place)
                    for count, pair in ARMED.items()
                    for place, channel_id in enumerate(pair)
                }
            )
            few, many = [await start(dict.fromkeys(ids, Setup())) for ids in (STORED[:10], STORED)]
            await against_itself(aged, few, many)
    return "\n".join(faults) or 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--growth",
        action="store_true",
        help="also time a translation, attacks, a long fight and a full file",
    )
    parser.add_argument(
        "--slowest", action="store_true", help="print only the table of slowest interactions"
    )
    parser.add_argument(
        "--named",
        default="",
        metavar="TEXT",
        help="print only that table, for interactions with this in their name, such as '/init add'",
    )
    parser.add_argument(
        "--presses", action="store_true", help="leave out that table, which takes the longest"
    )
    given = parser.parse_args()
    run = main(
        with_growth=given.growth,
        only_presses=given.presses,
        only_slowest=given.slowest,
        named=given.named,
    )
    sys.exit(asyncio.run(run))
