"""How strong and how honest advice is.

    python -m tests.benchmarks.matches [--release CHECKOUT] [--games 200] [--seed 0] [PART...]

The parts are `release`, `tables`, `reader`, `simple`, `seeds`, `calibration` and `speed`.
CHECKOUT is commit 57c1b62, compiled in place. A game that is unfinished after 30 turns counts as
not won. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

import rdsolve
from rdsolve.model.position import Position
from rdsolve.play.estimates import proportion
from rdsolve.play.policies import PROGRAM_EFFORT, AdvicePolicy
from rdsolve.play.program_search import ProgramSearch
from rdsolve.play.sampling import Sampler, seated
from rdsolve.play.secret_cards import in_secret
from rdsolve.questions.budget import Budget
from tests.benchmarks import measure

HERE = Path(__file__).parent
OPEN = sorted((HERE.parent / "cases" / "open").glob("*.toml"))
CROWDED = HERE.parent / "play" / "positions" / "advice-seed.toml"


class Piped:
    """One seat of the release's player, which has a process of its own."""

    def __init__(self, process, colour, seed):
        self._process = process
        self._ask(colour=colour, seed=seed)

    def _ask(self, **asked):
        print(json.dumps(asked), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def _decide(self, what, position, colour):
        data = rdsolve.to_dict(rdsolve.Puzzle(position, colour))
        return self._ask(**{"for": what}, colour=colour, position=data)

    def program(self, position, colour):
        return self._decide("program", position, colour)

    def act(self, position, colour):
        return self._decide("action", position, colour)


@contextmanager
def release_players(checkout):
    with subprocess.Popen(
        [sys.executable, "-P", HERE / "release_player.py"],
        env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield lambda colour, seed: Piped(process, colour, seed)


class Reader(AdvicePolicy):
    """It asks advice what its rival would play, and plays the best reply to that."""

    def program(self, position, colour):
        (rival,) = (other for other in position.colours if other != colour)
        expected = super().program(position, rival)
        moment = in_secret(position, colour)
        if not isinstance(win := self._forced_win(moment), str):
            return win.program()
        sampler, seat = Sampler(moment, self._seed(), Budget()), position.colours.index(rival)
        search = ProgramSearch(sampler, PROGRAM_EFFORT)
        search.tables = [seated(t, seat, sampler.numbers(seat, expected)) for t in search.tables]
        best = max(search.replies(sampler.hero, search.tables, 4), key=lambda p: sum(search.row(p)))
        return sampler.names(sampler.hero, best)


def start_of(players, number):
    """The seat changes with each game, and the first player with each round of the seats."""
    colours = rdsolve.new_puzzle(players).position.colours
    first = number // players % players
    start = Position.start(rdsolve.new_puzzle().position.board, colours[first:] + colours[:first])
    return start, colours[number % players]


def match(name, new_rival, players, games, seed):
    """The share that advice wins, with its interval."""
    results, started = Counter(), time.process_time()
    for number in range(seed * games, (seed + 1) * games):
        start, mine = start_of(players, number)
        seats = {c: new_rival(c, 10 * number + k) for k, c in enumerate(start.colours)}
        game = rdsolve.play_game(start, seats | {mine: "advice"}, seed=number)
        results[{mine: "won", None: "unfinished"}.get(game.winner, "lost")] += 1
        results["turns"] += game.turns
    share = proportion(results["won"], games)
    print(
        f"{name}, {games} games: {dict(results)}; 95% interval {share.low:.1%} to {share.high:.1%};"
        f" {(time.process_time() - started) / results['turns']:.2f} s a turn"
    )
    return share


def release(options):
    with release_players(options.release) as rival:
        share = match("the release", rival, 2, options.games, options.seed)
    return [measure.report("% won against the release", 100 * share.value, 75, at_least=True)]


def tables(options):
    """It wins clearly more than its share if the whole interval lies above that."""
    met = []
    with release_players(options.release) as rival:
        for players in (3, 4):
            share = match(f"{players} players", rival, players, options.games, options.seed)
            name = f"% won among {players}, at least"
            met.append(measure.report(name, 100 * share.low, 100 / players, at_least=True))
    return met


def reader(options):
    share = match("a reader", lambda _, seed: Reader(seed), 2, options.games, options.seed)
    return [measure.report("% won against a reader", 100 * share.value, 45, at_least=True)]


def simple(options):
    met = []
    for name, target in [("random", 95), ("racer", 65)]:
        share = match(name, lambda *_, name=name: name, 2, options.games, options.seed)
        met.append(
            measure.report(f"% won against {name}", 100 * share.value, target, at_least=True)
        )
    return met


def seeds(options):
    spreads = []
    for path in [CROWDED, *OPEN[options.seed :: 9]]:
        puzzle = rdsolve.load_puzzle(path)
        best = [rdsolve.advise(puzzle, seed=seed).programs[0] for seed in range(5)]
        chances = [round(100 * (each.win_chance.value if each.win_chance else 1)) for each in best]
        print(f"{path.stem}: {chances}")
        spreads.append(max(chances) - min(chances))
    return [measure.report("widest spread over five seeds, in points", max(spreads), 10)]


def calibration(options):
    """In games of advice against itself, one seat's stated chance as turns 2, 4 and 6 start."""
    stated, winners = [], Counter()
    for number in range(options.seed * options.games, (options.seed + 1) * options.games):
        start, mine = start_of(2, number)
        game = rdsolve.play_game(start, "advice", seed=number)
        openings = [s.before for s in game.steps if s.before.slot == 1 and not s.before.resolved]
        winners[{mine: "won", None: "unfinished"}.get(game.winner, "lost")] += 1
        for opening in openings[1:6:2]:
            seen = rdsolve.Puzzle(opening.with_others_waiting(None), mine)
            advice = rdsolve.advise(seen, seed=number, samples=100)
            chance = advice.win_chance.value if advice.win_chance else 1
            stated.append((chance, game.winner == mine))
    print(f"self-play: {dict(winners)}")
    error = 0
    for fifth in range(5):
        if group := [each for each in stated if min(int(5 * each[0]), 4) == fifth]:
            said, won = fmean(c for c, _ in group), proportion(sum(w for _, w in group), len(group))
            error += abs(said - won.value) * len(group) / len(stated)
            print(
                f"said {said:.0%} in {len(group)} positions, and won {won.value:.0%} "
                f"({won.low:.0%} to {won.high:.0%})"
            )
    brier = fmean((chance - won) ** 2 for chance, won in stated)
    print(f"expected calibration error: {100 * error:.1f} points; Brier score: {brier:.3f}")
    return []


def speed(options):
    unit = measure.yardstick()
    files = [CROWDED, *OPEN[options.seed :: 9]]
    runs = [measure.rdsolve("advise", path) for path in files]
    for players in (2, 6):
        text = rdsolve.to_toml(rdsolve.new_puzzle(players))
        with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
            print(text, file=file, flush=True)
            runs.append(measure.rdsolve("advise", file.name))
    assert [run.code for run in runs] == [0] * len(runs)
    print(f"yardstick: {unit:.3f} s; advise:", [round(run.cpu / unit, 1) for run in runs])
    return [
        measure.report("slowest advise / yardstick", max(run.cpu for run in runs) / unit, 30),
        measure.report("peak MB", max(run.peak_mb for run in runs), 1000),
    ]


PARTS = {
    part.__name__: part for part in (release, tables, reader, simple, seeds, calibration, speed)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.benchmarks.matches", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    parts = given.parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    if not given.release and {"release", "tables"} & set(parts):
        parser.error("the parts `release` and `tables` need --release")
    verdicts = [met for name in parts for met in PARTS[name](given)]
    sys.exit(not all(verdicts))
