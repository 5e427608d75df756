"""For tests that need a program which may not be installed, or more time than most."""

import os

import pytest

EVERYTHING = os.environ.get("TTRAI_TEST_ALL") == "1"
slow = pytest.mark.skipif(not EVERYTHING, reason="it takes long, so it runs with TTRAI_TEST_ALL=1, as in CI")


def require(available, what):
    """Skip the test if `what` is missing, or fail it when TTRAI_TEST_ALL=1 says that nothing may be."""
    if available:
        return
    if EVERYTHING:
        pytest.fail(f"{what} is needed, since TTRAI_TEST_ALL=1", pytrace=False)
    pytest.skip(f"{what} is not available", allow_module_level=True)
