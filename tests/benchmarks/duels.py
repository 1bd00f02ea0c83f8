"""Forced wins, advice and self-play: `python -m tests.benchmarks.duels [PART…]`.

The parts are `speed`, `minimax`, `reach`, `advice` and `strength`; the default is all of them.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from rdsolve.engines import solve
from rdsolve.files.boards import standard_board
from rdsolve.files.writing import position_to_toml
from rdsolve.model.position import Position
from rdsolve.play.estimates import proportion
from rdsolve.play.games import play_game
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from tests.benchmarks import measure
from tests.duels import late_game
from tests.minimax import Minimax, TooLargeError

POSITIONS = 200
GAMES = 400
MINIMAX_LIMIT = 5
"""For each position, in yardsticks. A timeout counts as this, so the ratio is a lower bound."""
REACH_POSITIONS = 50
REACH_NODES = 2_000_000


def timed(position, hero, turns, budget, explain=True):
    start = time.process_time()
    solution = solve(Question.ask(position, hero, turns), budget, explain=explain)
    return time.process_time() - start, solution


def whole_process(position, hero, command, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "position.toml")
        path.write_text(position_to_toml(position, hero))
        return measure.rdsolve(command, path, "--json", *options)


def speed(yardstick):
    runs = [timed(*late_game(seed), 1, Budget()) for seed in range(POSITIONS)]
    print("lengths:", dict(Counter(solution.length for _, solution in runs)))
    print(f"all {POSITIONS}, with their explanations: {sum(cpu for cpu, _ in runs):.2f} s")
    slowest = max(range(POSITIONS), key=lambda seed: runs[seed][0])
    run = whole_process(*late_game(slowest), "solve", "--max-turns", 1)
    return [
        measure.report("undecided", sum(s.status == "undecided" for _, s in runs), 0),
        measure.report("slowest, as a process / yardstick", run.cpu / yardstick, 30),
        measure.report("its peak MB", run.peak_mb, 1000),
    ]


def minimax(yardstick):
    ours = theirs = timeouts = 0
    for seed in range(POSITIONS):
        position, hero = late_game(seed)
        cpu, solution = timed(position, hero, 1, Budget(), explain=False)
        ours += cpu
        limit, start = MINIMAX_LIMIT * yardstick, time.process_time()
        try:
            length = Minimax(seconds=limit).length(position, hero, position.slots_within(1))
            assert length == solution.length, f"minimax disagrees on seed {seed}"
        except TooLargeError:
            timeouts += 1
        theirs += min(time.process_time() - start, limit)
    print(f"kernel {ours:.2f} s; minimax {theirs:.0f} s, with {timeouts} timeouts of {limit:.1f} s")
    return [measure.report("minimax / kernel", theirs / ours, 100, at_least=True)]


def reach(yardstick):
    for turns, opponents in [(1, 2), (2, 1), (2, 2)]:
        runs = [
            timed(*late_game(seed, opponents), turns, Budget(nodes=REACH_NODES), explain=False)
            for seed in range(REACH_POSITIONS)
        ]
        statuses = Counter(solution.status for _, solution in runs)
        bounds = sorted(s.lower_bound for _, s in runs if s.status == "undecided")
        print(
            f"{turns} turn(s), {opponents} opponent(s), {REACH_NODES:,} positions each: "
            f"{dict(statuses)}; slowest {max(cpu for cpu, _ in runs):.1f} s; bounds {bounds}"
        )
    return []


def advice(yardstick):
    board = standard_board()
    asked = [(Position.start(board, ["pink", "black"]), "pink"), late_game(0), late_game(17)]
    asked += [(Position.start(board, board.seats), "pink"), late_game(1, opponents=3)]
    runs = [whole_process(position, hero, "advise") for position, hero in asked]
    assert [run.code for run in runs] == [0] * len(runs)
    print("advise / yardstick:", [round(run.cpu / yardstick, 1) for run in runs])
    return [
        measure.report("slowest advise / yardstick", max(r.cpu for r in runs) / yardstick, 30),
        measure.report("peak MB", max(run.peak_mb for run in runs), 1000),
    ]


def strength(yardstick):
    """Seats alternate with each game, and who is first with each pair."""
    met = []
    for rival, target in [("random", 95), ("racer", 65)]:
        results = Counter()
        for seed in range(GAMES):
            mine, theirs = ("pink", "black") if seed % 2 else ("black", "pink")
            start = Position.start(standard_board(), sorted([mine, theirs], reverse=seed % 4 < 2))
            winner = play_game(start, {mine: "advice", theirs: rival}, seed=seed).winner
            results[{mine: "won", theirs: "lost", None: "unfinished"}[winner]] += 1
        share = proportion(results["won"], GAMES)
        print(f"against {rival}: {dict(results)}; 95% interval {share.low:.1%} to {share.high:.1%}")
        met.append(
            measure.report(f"% won against {rival}", 100 * share.value, target, at_least=True)
        )
    return met


PARTS = {part.__name__: part for part in (speed, minimax, reach, advice, strength)}

if __name__ == "__main__":
    unit = measure.yardstick()
    print(f"yardstick: {unit:.3f} s")
    verdicts = [met for name in sys.argv[1:] or PARTS for met in PARTS[name](unit)]
    sys.exit(not all(verdicts))
