"""A server on a file of the test's own, and a browser on its page."""

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browsing import FLAGS, START, Bench, chromium
from tests.web.serving import serving


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("workbench") / "mine.toml"
    path.write_text(START)
    return path


@pytest.fixture(scope="module")
def server(file):
    with serving(file) as running:
        yield running


# Not for the whole session: while Playwright is open, its event loop is in other tests' way.
@pytest.fixture(scope="module")
def window():
    path = chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        # Half the resolution leaves less to paint, and the layout is the same.
        context = browser.new_context(reduced_motion="reduce", device_scale_factor=0.5)
        yield Bench(context.new_page())


@pytest.fixture
def bench(window, server, file):
    """The page afresh. It must raise no error, break no policy, and ask only its own server."""
    file.write_text(START)
    window.start_afresh(server.url)
    yield window
    assert window.faults == []
    asked = (url.removeprefix("blob:") for url, _ in window.requests)
    assert [url for url in asked if not url.startswith(server.url)] == []
