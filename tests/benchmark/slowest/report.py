"""Judging a walk's times against their limits, and printing the slowest."""

from tests.benchmark.slowest.walk import walking

LIMIT, LARGE_LIMIT = 25, 50  # In plain presses.
TRIES = 3
ROWS = 15  # And any more that miss their limit.


async def slowest_interactions(folder, plain_press, named=""):
    """Print the table, and return what failed. `plain_press` is in milliseconds."""

    def share(trial):
        return min(trial.times) / plain_press / _limit_of(trial)

    async with walking(folder, is_timed=True) as walk:
        await walk.through(walk.scenes, named=named)
        trials = [trial for trial in walk.trials if named in trial.step.name]
        # The machine may have been busy, so a trial earns its row only by being slow every time.
        while unsure := [one for one in _slowest(trials, share) if len(one.times) < TRIES]:
            for trial in unsure:
                await walk.repeat(trial)
        faults = walk.faults(is_whole=not named)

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
