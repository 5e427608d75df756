import shutil
from importlib.util import find_spec

import pytest

from tests.needs import require
from tests.service.servers import Server
from tests.web.visitor import Visitor

_QUIET_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium")
    require(path, "Chromium")
    require(find_spec("playwright"), "Playwright")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    """Playwright holds the thread's event loop, so it must end before another file's tests need that."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET_FLAGS)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """It asks for Chromium so that a machine without one starts no server."""
    with Server(tmp_path_factory.mktemp("web"), "--prepare", "expert,planner") as started:
        yield started


@pytest.fixture
def new_visitor(browser, server):
    """Each visitor has a browser profile of their own. None may meet a console error or a bad layout."""
    visitors = []

    def arrive(url=None, **options):
        visitors.append(Visitor(browser, url or server.url, **options))
        return visitors[-1]

    yield arrive
    for one in visitors:
        one.page.context.close()
    assert [error for one in visitors for error in one.errors] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
