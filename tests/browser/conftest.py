import importlib.util
import os
import shutil

import pytest

from tests.server.forked import ForkedServer

NEEDS = {
    "chromium": shutil.which("chromium"),
    "playwright": importlib.util.find_spec("playwright"),
    "axe-playwright-python": importlib.util.find_spec("axe_playwright_python"),
}
MISSING = ", ".join(name for name, found in NEEDS.items() if not found)


class Unavailable(pytest.Module):
    def collect(self):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {MISSING}")


def pytest_pycollect_makemodule(module_path, parent):
    return Unavailable.from_parent(parent, path=module_path) if MISSING else None


# Not for the session: Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.browser.visitor import launch

    # With no memory for tiles, pages are laid out and hit-tested but never turned into pixels,
    # which no test reads, and which is over a third of the work without a GPU.
    no_pixels = "--force-gpu-mem-available-mb=0"
    with sync_playwright() as playwright, launch(playwright, no_pixels) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its turns never run out, however slow the machine."""
    options = ["--turn-seconds", 1200]
    with ForkedServer(tmp_path_factory.mktemp("casino"), rigged=True, options=options) as running:
        yield running


@pytest.fixture(scope="module")
def operator(server):
    from tests.browser.tour import OPERATOR

    server.add_operator(*OPERATOR)
    return {"name": OPERATOR[0], "route": "sessions", "password": OPERATOR[1]}


@pytest.fixture
def visit(browser, server):
    """Opens browsers. An error on the console of any of them fails the test."""
    from tests.browser.visitor import Visitor

    visitors = []

    def open_browser(url=server.url, **settings):
        # Even a blank frame costs by the pixel. The layout is the same.
        visitors.append(Visitor(browser, url, device_scale_factor=0.5, **settings))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert errors == []


@pytest.fixture
def you(visit):
    """A guest with 10,000.00, in turbo mode."""
    return visit().enter(None)
