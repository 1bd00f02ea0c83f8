"""Driving the workbench's page as a user does, by what each control is called."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import rdsolve
from tests.web.serving import text_of

START = "# My notes\n" + text_of("last-plank")
PATIENCE_MS = int(os.environ.get("RDSOLVE_PATIENCE_MS", "60000"))
# The headless shell is Chromium without its window's own parts, and takes half the CPU time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = ["--disable-gpu", "--disable-quic"]
expect.set_options(timeout=PATIENCE_MS)


def chromium():
    names = (os.environ.get("RDSOLVE_CHROMIUM"), *BROWSERS)
    if found := next(filter(None, (shutil.which(name) for name in names if name)), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("Chromium is missing: run .ci/browser, or set RDSOLVE_CHROMIUM to its path")


class Bench:
    """Each method returns once the page has done what it was told, long searches aside."""

    def __init__(self, page):
        self.page = page
        self.notice = page.locator("#notice")
        self.panel = page.get_by_role("tabpanel")
        self.readout = page.locator(".readout")
        self.faults, self.requests = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._heard)
        page.on("request", lambda request: self.requests.append((request.url, request.post_data)))

    def _heard(self, said):
        # Chromium logs each of the server's refusals, which are no faults.
        if "status of 4" not in said.text:
            self.faults.append(said.text)

    def start_afresh(self, url):
        self.page.set_viewport_size({"width": 1280, "height": 800})
        self.page.goto(f"{url}static/icon.svg")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.faults.clear()
        self.requests.clear()
        self.page.goto(url)
        self.settle()

    @contextmanager
    def another_tab(self, url):
        """It shares this tab's local storage."""
        with self.page.context.new_page() as page:
            other = Bench(page)
            page.goto(url)
            other.settle()
            yield other
            assert other.faults == []

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached")

    def reload(self):
        self.page.reload()
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=re.compile(f"^{title}$")).click()

    def pick(self, label, value):
        self.page.get_by_role("combobox", name=label).select_option(value)
        self.settle()

    def fill(self, label, value):
        self.page.get_by_label(label, exact=True).fill(value)
        self.type("Tab")

    def upload(self, label, name, data, kind="text/plain"):
        self.page.get_by_label(label).set_input_files(
            {"name": name, "mimeType": kind, "buffer": data}
        )
        self.settle()

    def open(self, text):
        self.upload("Open", "test.toml", text.encode())

    def piece(self, kind, name):
        return self.page.locator(f'#board [data-kind="{kind}"][data-name="{name}"]')

    def on_screen(self, points):
        """Where points of the stage's picture are in the window."""
        return self.page.locator(".stage > div > svg").evaluate(
            """(svg, points) => points.map(([x, y]) => {
                const seen = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
                return [seen.x, seen.y];
            })""",
            [list(point) for point in points],
        )

    def point_at(self, *points):
        for x, y in self.on_screen(points):
            self.page.mouse.click(x, y)
        self.settle()

    def download(self, name="Download"):
        with self.page.expect_download() as started:
            self.press(name)
        return started.value.path().read_text("utf-8")

    def data(self):
        """The downloaded file, as the commands read it."""
        return rdsolve.to_dict(rdsolve.puzzle_from_text(self.download()))
