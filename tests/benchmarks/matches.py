"""How strong and how honest advice is.

    python -m tests.benchmarks.matches [--release CHECKOUT] [--games 200] [--seed 0] [PART...]

The parts are `release`, `tables`, `reader`, `simple`, `seeds`, `calibration` and `speed`.
CHECKOUT is commit 57c1b62, compiled in place. A game that is unfinished after 30 turns counts as
not won. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import rdsolve
from rdsolve.model.position import Position
from rdsolve.play.calibration import Tally
from rdsolve.play.estimates import proportion
from rdsolve.play.policies import AdvicePolicy, RandomPolicy, program_effort
from rdsolve.play.program_search import ProgramSearch
from rdsolve.play.sampling import seated
from rdsolve.play.secret_cards import in_secret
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
        sampler, seat = self._sampler(moment), position.colours.index(rival)
        search = ProgramSearch(sampler, program_effort(position))
        search.tables = [seated(t, seat, sampler.numbers(seat, expected)) for t in search.tables]
        best = max(search.replies(sampler.hero, search.tables, 4), key=lambda p: sum(search.row(p)))
        return sampler.names(sampler.hero, best)


class Idler(RandomPolicy):
    """It never lays a plank."""

    def program(self, position, colour):
        return ["move1", "move2", "jump", "stone1", "stone2"]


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
    for name, rival, target in [
        ("an idler", lambda _, seed: Idler(seed), 95),
        ("random", lambda *_: "random", 95),
        ("racer", lambda *_: "racer", 65),
    ]:
        share = match(name, rival, 2, options.games, options.seed)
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


def stated_chances(number):
    """In a game of advice against itself, each seat's tally as a turn starts, and whether it won.

    Two players are asked twice. Which turns is settled before the game, so by nothing in it.
    """
    players = (2, 3, 2, 4, 2, 2)[number % 6]
    asked = random.Random(number).sample(range(1, 6 if players == 2 else 4), 1 + (players == 2))
    game = rdsolve.play_game(start_of(players, number // 6)[0], "advice", seed=number)
    openings = [s.before for s in game.steps if s.before.slot == 1 and not s.before.resolved]
    for opening in (openings[turn] for turn in asked if turn < len(openings)):
        for colour in opening.colours:
            seen = rdsolve.Puzzle(opening.with_others_waiting(None), colour)
            with patch.object(Tally, "chance", autospec=True, side_effect=Tally.chance) as chance:
                advice = rdsolve.advise(seen, seed=number, samples=100)
            if advice.win_chance:  # Else the win is proven.
                tally = chance.call_args.args[0]
                assert tally.chance() == advice.win_chance
                yield tally, game.winner == colour


def calibration_error(stated, say=lambda _: None):
    """The expected calibration error over five bins, in points."""
    error = 0
    for fifth in range(5):
        if group := [each for each in stated if min(int(5 * each[0]), 4) == fifth]:
            said, won = fmean(c for c, _ in group), proportion(sum(w for _, w in group), len(group))
            error += abs(said - won.value) * len(group) / len(stated)
            say(f"said {said:.0%} {len(group)} times, and won {won.value:.0%}")
    return 100 * error


def calibration(options):
    numbers = range(options.seed * 10_000, options.seed * 10_000 + options.games)
    tallies = [each for number in numbers for each in stated_chances(number)]

    def stated(*scaling):
        return [(tally.chance(*scaling).value, won) for tally, won in tallies]

    def brier(scaling=()):
        return fmean((chance - won) ** 2 for chance, won in stated(*scaling))

    print(f"{options.games} games, {len(tallies)} stated chances")
    print(f"error: {calibration_error(stated(), print):.1f} points; Brier score: {brier():.3f}")
    print(f"uncorrected: {calibration_error(stated(1, 0)):.1f} points; {brier((1, 0)):.3f}")
    grid = [(slope / 20, shift / 20) for slope in range(4, 31) for shift in range(-30, 11)]
    print("the slope and shift that suit these games best:", min(grid, key=brier))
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
