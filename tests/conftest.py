import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.kit.server import server  # noqa: F401 (a fixture)

pytest.register_assert_rewrite("tests.engine.invariants")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# By default, collecting garbage takes a tenth of the suite's time.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(items):
    """Start with the walk, the longest test, and then the rest on the wire, which mostly wait.

    If they came last, they would run on while the other cores stood idle.
    """
    items.sort(key=lambda item: (item.path.stem != "test_walk", item.path.parent.name != "wire"))
