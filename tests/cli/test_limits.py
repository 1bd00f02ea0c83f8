"""Every command that has --time-limit, on inputs that would take it minutes or gigabytes.

The commands are found by their options, so a new one is tried at once, as `COMMAND DUEL`. One that
needs other arguments has them in `LINES`.
"""

import json
import shlex
import shutil
import signal
import traceback
from contextlib import contextmanager
from itertools import product
from math import cos, sin, tau
from pathlib import Path

import pytest

from tests.cli.running import ROOT, cli, options_named

HUNG = 3
"""Seconds of this process's own CPU time past the limit. It is a guard, and no measure of speed."""


def board(size, islands, lengths):
    ends = {"pink": (0, "black"), "black": (size, "pink")}
    villages = {name: {"at": [x, size // 2], "goal": goal} for name, (x, goal) in ends.items()}
    numbered = {str(number): at for number, at in enumerate(islands, 1)}
    return {"size": [size] * 2, "villages": villages, "islands": numbered, "plank_lengths": lengths}


RING = [[round(50_000 + 40_000 * f((n + 0.3) * tau / 101)) for f in (cos, sin)] for n in range(101)]
BOARDS = {
    "dense": board(100_000, RING, [100_000]),  # Four million crossings.
    "standard": {"bearing": 5},
    "ring": board(100_000, RING[::3], [70_000] * 6),
    "large": board(1_560, product(range(60, 1_560, 60), repeat=2), [60] * 6),
}
LINES = {
    "analyse": ["DUEL --jobs 1", "BOARD --jobs 1 --games 9999 --policy advice"],
    "booklet": ["DUEL --jobs 1 --out -"],
    "compare": ["DUEL --rule stone_limit=2", "--board BOARD --rule stone_limit=2"],
    "generate": ["--length 20 --count 999 --jobs 1 --board BOARD --out made"],
    "prove": ["--board BOARD"],
    "render": ["DUEL --solution"],
    "review": ["GAME"],
    "solve": ["DUEL", "SOLO --engine smt", "SOLO --rule stone_placement=island"],
    # Nothing quick to write down is slow for these, so they are given no time at all.
    "certify": ["proof.json --time-limit 0"],
    "check": ["SOLO --try 'stone2 1 1' --time-limit 0"],
}
CASES = [
    (name, line)
    for name, _ in sorted(options_named(lambda option: "--time-limit" in option.opts))
    for line in LINES.get(name, ["DUEL"])
]


class Hung(BaseException):
    """No command catches it."""


@contextmanager
def within(seconds):
    def stop(number, frame):
        raise Hung("".join(traceback.format_stack(frame, 14)))

    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds + HUNG)
    try:
        yield
    except Hung as hung:
        pytest.fail(f"the limit was not polled in\n{hung}", pytrace=False)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_inputs(table):
    Path("BOARD").write_text(json.dumps(BOARDS[table]))
    puzzle = {"board": "BOARD", "hero": "pink", "expect": {"routes": 1}}
    for name, players in {
        "SOLO": {"pink": {}},
        "DUEL": {"pink": {}, "black": {"then": "?"}},
        "GAME": {"pink": {"program": ["stone1 1"]}, "black": {"program": ["stone1 2"]}},
    }.items():
        Path(name).write_text(json.dumps(puzzle | {"players": players}))
    shutil.copy(ROOT / "tests/release/written/shortest.json", "proof.json")


def limited(seconds, name, line):
    with within(seconds):
        return cli(name, "--time-limit", seconds, *shlex.split(line))


@pytest.mark.parametrize(("name", "line"), CASES)
def test_the_time_limit_ends_the_set_up(name, line):
    write_inputs("dense")
    result = limited(0.05, name, line)
    assert result.code == 3, result.err


@pytest.mark.parametrize(
    ("table", "seconds"),
    [("standard", 0.1), *(pytest.param(name, 5, marks=pytest.mark.slow) for name in BOARDS)],
)
@pytest.mark.parametrize(("name", "line"), CASES)
def test_the_time_limit_ends_the_later_steps(name, line, table, seconds):
    write_inputs(table)
    result = limited(seconds, name, line)
    assert result.code in (0, 1, 3), result.err


def test_the_memory_limit_ends_the_set_up():
    write_inputs("dense")
    answer = limited(5, "solve", "SOLO --memory-limit 1 --json").json
    assert (answer["reason"], answer["lower_bound"]) == ("the memory limit of 1 MB was reached", 1)


def test_the_limits_end_a_listing_of_choices():
    puzzle = {"stones": [*range(1, 28)], "rules": {"stone_supply": 27}, "players": {"pink": {}}}
    expect = {"choices": {"plank2": ["plank2 pink6 pink-6 pink5 6-11"]}}
    Path("FILE").write_text(json.dumps(puzzle | {"expect": expect}))
    assert "the time limit" in limited(0.05, "verify", "FILE").out
    assert "the memory limit" in limited(5, "verify", "FILE --memory-limit 1").out


def test_a_board_cut_short_is_not_taken_for_its_whole_analysis():
    line = "standard --against stone_limit=2 --games 9999 --jobs 1"
    boards = limited(0.1, "analyse", f"{line} --json").json["boards"]
    assert [board["status"] for board in boards] == ["undecided"] * 2
    assert "a limit cut it short" in limited(0, "analyse", line).out
