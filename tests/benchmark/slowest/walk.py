"""Going through every registered command, and every button, menu and form that answers lead to."""

from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.engine.contract.offers import MORE
from tests.benchmark.slowest import offered, rows, scenes
from tests.benchmark.slowest.declared import declared
from tests.benchmark.slowest.stage import Stage
from tests.benchmark.slowest.steps import REPLIES, Typed, commands_in, steps_after, typed_steps
from tests.benchmark.slowest.stopwatch import Stopwatch
from tests.loopback.channel import eventually
from tests.loopback.discord_server import DiscordServer
from tests.loopback.process import BotProcess


@dataclass
class Trial:
    scene: scenes.Scene
    path: tuple  # The last step is the one that is timed.
    times: list = field(default_factory=list)  # In milliseconds.

    @property
    def step(self):
        return self.path[-1]


class Walk:
    def __init__(self, stage, templates, built):
        self.stage, self._templates, self.scenes = stage, templates, built
        self.trials = []

    async def through(self, chosen, *, with_fillers=True, named=""):
        """Try everything in these scenes, or at least everything whose name holds `named`."""
        for scene in chosen:
            has_fillers = with_fillers and scene.takes_fillers
            first = [
                step
                for command in commands_in(self.stage.server.commands)
                for step in typed_steps(
                    *command, with_options=scene.takes_options, with_fillers=has_fillers
                )
                if named in step.name or not (named.startswith("/") or step.focus)
            ]
            await self._crawl(scene, first, with_fillers=has_fillers)
        if named.startswith("/"):
            return
        filled = set()  # A form's boxes take their fillers in the first system that has the form.
        async for scene, verb in offered.moments(self._templates, chosen):
            key = verb, scene.is_large, scene.language
            show, has_fillers = Typed("/init show", {}, {}), with_fillers and key not in filled
            await self._crawl(scene, [show], {verb, MORE.key, *REPLIES}, with_fillers=has_fillers)
            filled.add(key)

    async def _crawl(self, scene, first, verbs=None, *, with_fillers):
        """Take the first steps, and then each kind of step that they lead to, the nearest first."""
        paths, seen = deque((step,) for step in first), set()
        while paths:
            path = paths.popleft()
            if (result := await self.stage.perform(scene, path)) is None:
                continue
            self.trials.append(Trial(scene, path, [result[1]]))
            origin = next(step for step in reversed(path) if step.reaches not in REPLIES)
            name = origin.command if isinstance(origin, Typed) else origin.reaches
            following = list(steps_after(result[0], name, with_fillers=with_fillers))
            for step in following:
                if (step.kind, step.name) not in seen and (not verbs or step.reaches in verbs):
                    paths.append((*path, step))
            seen |= {(step.kind, step.name) for step in following}

    async def repeat(self, trial):
        result = await self.stage.perform(trial.scene, trial.path)
        trial.times.append(result[1] if result else trial.times[-1])


def faults_of(walks, *, is_whole=True):
    """What makes the walks unsound: something that none of them reached, or an error in a bot."""
    wanted, reached, errors = set(), set(), []
    for walk in walks:
        wanted |= declared(walk.stage.server.commands) if is_whole else set()
        reached |= {trial.step.reaches for trial in walk.trials}
        _, error, rest = walk.stage.process.output.partition("Traceback")
        errors += [f"The bot failed: {error}{rest[:3000]}"] if error else []
    return [f"Never reached: {name}" for name in sorted(wanted - reached)] + errors


@asynccontextmanager
async def walking(folder, *, is_timed):
    """A `Walk` with its scenes built and its bot running."""
    folder.mkdir(exist_ok=True)
    templates = folder / "templates.db"
    built = await scenes.build(templates)
    module = "tests.benchmark.slowest.stopwatch" if is_timed else "bot.cli"
    async with DiscordServer() as server, BotProcess(server, folder / "walk", module) as process:
        await eventually(lambda: server.commands)
        await server.settled()
        with rows.connect(process.database) as db:
            db.execute("ATTACH ? AS templates", [str(templates)])
            stopwatch = Stopwatch(process.folder) if is_timed else None
            yield Walk(Stage(process, db, stopwatch), templates, built)
