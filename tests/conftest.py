"""Every test gets the same ids and the same fair dice on every run, whichever tests came before it."""

import pytest

from sameness import seeded_system


@pytest.fixture(autouse=True)
def seeded(request):
    with seeded_system(request.node.nodeid):
        yield
