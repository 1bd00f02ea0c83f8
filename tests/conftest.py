import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

# A shell starts background jobs with Ctrl-C ignored, and the tests' children would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The browser's files take longest, so they go first, and no worker ends long after another."""
    items.sort(key=lambda item: not item.path.name.startswith("test_page"))


@pytest.fixture(scope="module", autouse=True)
def _short_collections():
    """Keep pytest's own objects and the libraries out of the collector's passes.

    They are most of the heap, and the prover makes a full pass after every claim.
    """
    gc.collect()
    gc.freeze()
