"""For tests that need a program which may not be installed."""

import os

import pytest


def require(available, what):
    """Skip the test if `what` is missing, or fail it when TTRAI_TEST_ALL=1 says that nothing may be."""
    if available:
        return
    if os.environ.get("TTRAI_TEST_ALL") == "1":
        pytest.fail(f"{what} is needed, since TTRAI_TEST_ALL=1", pytrace=False)
    pytest.skip(f"{what} is not available", allow_module_level=True)
