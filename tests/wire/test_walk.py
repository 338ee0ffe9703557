"""The benchmark's walk reaches all that is registered, so that nothing new goes untimed."""

from tests.benchmark.slowest.walk import faults_of, walking

# The smallest scenes that have every button between them.
SCENES = {("ordinary", "en"), ("new thread", "en"), ("new server", "de")}


async def test_the_walk_reaches_every_command_and_verb(tmp_path):
    async with walking(tmp_path, is_timed=False) as walk:
        scenes = [scene for scene in walk.scenes if (scene.name, scene.language) in SCENES]
        await walk.through(scenes, with_fillers=False)
        assert faults_of([walk]) == []
