"""Judging a walk's times against their limits, and printing the slowest."""

import asyncio
from contextlib import AsyncExitStack

from tests.benchmark.slowest.scenes import LANGUAGES
from tests.benchmark.slowest.walk import faults_of, walking

LIMIT, LARGE_LIMIT = 25, 50  # In plain presses.
TRIES = 3
ROWS = 15  # And any more that miss their limit.


async def slowest_interactions(folder, plain_press, named=""):
    """Print the table, and return what failed. `plain_press` is in milliseconds."""

    def share(trial):
        return min(trial.times) / plain_press / _limit_of(trial)

    async with AsyncExitStack() as stack:
        # Each language has a bot, and they walk side by side. Repeats then have the machine alone.
        walks = {
            language: await stack.enter_async_context(walking(folder / language, is_timed=True))
            for language in LANGUAGES
        }
        async with asyncio.TaskGroup() as group:
            for language, walk in walks.items():
                scenes = [scene for scene in walk.scenes if scene.language == language]
                group.create_task(walk.through(scenes, named=named))
        trials = [one for walk in walks.values() for one in walk.trials if named in one.step.name]
        # The machine may have been busy, so a trial earns its row only by being slow every time.
        while unsure := [one for one in _slowest(trials, share) if len(one.times) < TRIES]:
            for trial in unsure:
                await walks[trial.scene.language].repeat(trial)
        faults = faults_of(walks.values(), is_whole=not named)

    print(f"\nThe slowest of {len(trials):,} trials. A plain press took {plain_press:.2f} ms.\n")
    print(f"| Interaction | With | Fight | Loop held | Presses | Limit |\n{'|---' * 6}|")
    for trial in _slowest(trials, share):
        held, is_met = min(trial.times), share(trial) <= 1
        cells = [
            f"`{trial.step.name}`",
            trial.step.detail,
            f"{trial.scene.name} ({trial.scene.language})",
            f"{held:.0f} ms",
            f"{held / plain_press:.0f}",
            f"At most {_limit_of(trial)}: {'met' if is_met else '**missed**'}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
        faults += [] if is_met else [f"Too slow: {trial.step.name}"]
    return faults if trials else [f"No interaction has {named!r} in its name."]


def _limit_of(trial):
    return LARGE_LIMIT if trial.scene.is_large else LIMIT


def _slowest(trials, share):
    """The worst trial of each interaction that gets a row, by its share of its limit."""
    worst = {}
    for trial in sorted(trials, key=share, reverse=True):
        worst.setdefault(trial.step.name, trial)
    return [one for place, one in enumerate(worst.values()) if place < ROWS or share(one) > 1]
