"""The workbench's check after an edit, against a whole `rdsolve check`, and its memory.

An edit is one HTTP request to a real server: it changes the file's text, checks every rule, lists
the lit spans and draws the board. Both sides are timed by the clock, in turns, so that they meet
the same load; their CPU times are compared too.
"""

import statistics
import sys
import time
from itertools import cycle

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks import measure
from tests.web.browsing import FLAGS, Bench, chromium
from tests.web.serving import serving, text_of

PUZZLE = "rush-hour"
ROUNDS, EDITS_EACH = 9, 12
TOOL = {"kind": "plank", "name": "yellow5"}


class Editor:
    """Lays and removes a stone and a plank on the six-player puzzle, island after island."""

    def __init__(self, server):
        self.server, self.text = server, text_of(PUZZLE)
        self.process = psutil.Process(server.process.pid)
        self.edits = cycle(
            {"op": op, "name": name, "force": True}
            for island in (1, 2, 3, 4, 5, 7, 9, 10, 13, 15, 16, 19, 21, 23, 24, 25, 26, 27)
            for stone in (6, 8, 11, 12, 14, 17, 18, 20, 22)
            for op, name in (
                ("stone", island),
                ("plank", f"yellow6 {stone}-{island}"),
                ("erase", island),
            )
        )

    def edit(self):
        start = time.perf_counter()
        asked = {"text": self.text, "edit": next(self.edits), "tool": TOOL}
        self.text = self.server.send("edit", asked)[1]["text"]
        return time.perf_counter() - start

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        return self.process.memory_info().rss / 2**20


def compare(editor, when, job=None):
    checks, edits, before = [], [], editor.cpu()
    for _ in range(ROUNDS):
        checks.append(measure.rdsolve("check", PUZZLE))
        edits += [editor.edit() for _ in range(EDITS_EACH)]
        assert checks[-1].code == 0
        assert job is None or editor.server.send(f"jobs/{job}")[1]["state"] == "running"
    cpu = (editor.cpu() - before) / len(edits)
    edit, check = statistics.median(edits), statistics.median(run.wall for run in checks)
    check_cpu = statistics.median(run.cpu for run in checks)
    print(
        f"{when}: edit {edit * 1000:.0f} ms ({cpu * 1000:.0f} CPU), "
        f"check {check * 1000:.0f} ms ({check_cpu * 1000:.0f} CPU)"
    )
    return [
        measure.report(f"edit / check, {when}", edit / check, 0.2),
        measure.report(f"edit / check in CPU time, {when}", cpu / check_cpu, 0.2),
    ]


def page_memory(server):
    """The page's JavaScript heap in MB and its nodes, before and after 1,000 clicks."""
    clicks = """async (count) => {
        for (let i = 0; i < count; i++) {
            const targets = document.querySelectorAll("#board .target");
            targets[(7 * i) % targets.length].dispatchEvent(new Event("click"));
            await new Promise((done) => new MutationObserver((_, watcher) => {
                if (document.body.ariaBusy === "false") done(watcher.disconnect());
            }).observe(document.body, { attributes: true }));
        }
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium(), args=FLAGS).new_page()
        page.goto(server.url)
        Bench(page).settle()
        tools, readings = page.context.new_cdp_session(page), []
        for count in (250, 1000):  # The first run fills the undo history.
            page.evaluate(clicks, count)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
            readings.append((heap, tools.send("Memory.getDOMCounters")["nodes"]))
    return readings


def main():
    with serving() as server:
        editor = Editor(server)
        met = compare(editor, "idle")
        job = server.start_endless_solve()
        met += compare(editor, "while solving", job)
        server.send(f"jobs/{job}", method="DELETE")
        before = editor.megabytes()
        for _ in range(1000):
            editor.edit()
        after = editor.megabytes()
        print(f"server memory: {before:.1f} MB, and {after:.1f} MB after 1,000 more edits")
        met.append(measure.report("server memory, after / before", after / before, 1.05))
        (before, nodes), (after, more) = page_memory(server)
        print(f"page: {before:.2f} MB and {nodes} nodes, then {after:.2f} MB and {more} nodes")
        met.append(measure.report("page memory, MB gained", after - before, 0.5))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
