"""Every test gets the same ids, fair dice and generated examples on every run, whichever tests came before it."""

import gc

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from sameness import seeded_system

settings.register_profile("steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("steady")
# Hypothesis would also draw on the constants in whichever of our modules the earlier tests had imported.
providers._get_local_constants = lambda: providers._local_constants


def pytest_collection_finish():
    """Spare the garbage collector from going through the book and the tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def seeded(request):
    with seeded_system(request.node.nodeid):
        yield
