"""The benchmark's walk reaches all that is registered, so that nothing new goes untimed."""

from tests.benchmark.slowest.walk import faults_of, walking

# The smallest scenes that have every button between them, with the commands to try in each.
SCENES = {
    ("ordinary", "en"): [""],
    ("new thread", "en"): ["/init start"],
    ("new server", "de"): ["/init start", "/init help", "/init show"],
}


async def test_the_walk_reaches_every_command_and_verb(tmp_path):
    async with walking(tmp_path, is_timed=False) as walk:
        for scene in walk.scenes:
            for named in SCENES.get((scene.name, scene.language), ()):
                await walk.through([scene], with_fillers=False, named=named)
        assert faults_of([walk]) == []
