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
from itertools import count, takewhile
from pathlib import Path
from statistics import fmean, median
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
CONTINUATIONS = 3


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


def openings_of(game):
    """The positions in which its turns start, with every card secret."""
    starts = (s.before for s in game.steps if s.before.slot == 1 and not s.before.resolved)
    return [position.with_others_waiting(None) for position in starts]


def puzzles(seed):
    """Six of cases/open, and ten from late in games of `habit`, as their winners see them."""
    for path in OPEN[seed % 6 :: 6]:
        yield path.stem, rdsolve.load_puzzle(path)
    for number, players in enumerate((2, 3, 4, 5, 6) * 2, 10 * seed):
        game = rdsolve.play_game(start_of(players, number)[0], "habit", seed=number)
        opening = openings_of(game)[-1 - number % 2]
        yield f"game {number}, of {players}", rdsolve.Puzzle(opening, game.winner)


def seeds(options):
    """Each position has five seeds of its own. A proven win has no spread, and is left out."""
    asked = [(CROWDED.stem, rdsolve.load_puzzle(CROWDED))] * 3 + list(puzzles(options.seed))
    spreads = []
    for (name, puzzle), first in zip(asked, count(100 * options.seed, 5)):
        best = (rdsolve.advise(puzzle, seed=first + k).programs[0].win_chance for k in range(5))
        if chances := [100 * each.value for each in takewhile(bool, best)]:
            spreads.append(max(chances) - min(chances))
            print(f"{name}, from seed {first}: {[*map(round, chances)]}, {spreads[-1]:.1f} apart")
    print(f"{len(spreads)} sets of five seeds; the median spread is {median(spreads):.1f} points")
    return [measure.report("widest spread over five seeds, in points", max(spreads), 10)]


class Advised(AdvicePolicy):
    """Its first program is drawn from the mix that `advise` gave."""

    def __init__(self, advice, seed):
        super().__init__(seed)
        self._mix = advice.programs

    def program(self, position, colour):
        mix, self._mix = self._mix, ()
        if not mix or mix[0].forced_length:
            return super().program(position, colour)
        return self._random.choices(mix, [each.weight for each in mix])[0].program


def stated_chances(number):
    """Each seat's tally as a turn starts, and whether it won each game that went on from there.

    The turns are from a game of advice against itself, two of them if it has two players. Which
    ones is settled before the game. In the games that go on, every seat takes its advice.
    """
    players, draws = (2, 3, 2, 4, 2, 2)[number % 6], random.Random(number)
    asked = draws.sample(range(1, 6 if players == 2 else 4), 1 + (players == 2))
    start = start_of(players, number // 6)[0]
    openings = openings_of(
        rdsolve.play_game(start, "advice", seed=number, max_turns=max(asked) + 1)
    )
    for opening in (openings[turn] for turn in asked if turn < len(openings)):
        given, tallies = {}, {}
        for colour in opening.colours:
            seen = rdsolve.Puzzle(opening, colour)
            with patch.object(Tally, "chance", autospec=True, side_effect=Tally.chance) as chance:
                given[colour] = rdsolve.advise(seen, seed=number, samples=100)
            if given[colour].win_chance:  # Else the win is proven.
                tallies[colour] = chance.call_args.args[0]
                assert tallies[colour].chance() == given[colour].win_chance
        for _ in range(CONTINUATIONS):
            seats = {c: Advised(advice, draws.getrandbits(30)) for c, advice in given.items()}
            winner = rdsolve.play_game(opening, seats).winner
            yield from ((tally, colour == winner) for colour, tally in tallies.items())


def calibration_error(stated, say=lambda _: None):
    """The expected calibration error over five bins, in points."""
    error = 0
    for fifth in range(5):
        if group := [each for each in stated if min(int(5 * each[0]), 4) == fifth]:
            said, won = fmean(c for c, _ in group), proportion(sum(w for _, w in group), len(group))
            error += abs(said - won.value) * len(group) / len(stated)
            say(f"said {said:.0%} before {len(group)} games, and won {won.value:.0%}")
    return 100 * error


def calibration(options):
    numbers = range(options.seed * 10_000, options.seed * 10_000 + options.games)
    tallies = [each for number in numbers for each in stated_chances(number)]

    def stated(*scaling):
        return [(tally.chance(*scaling).value, won) for tally, won in tallies]

    def brier(scaling=()):
        return fmean((chance - won) ** 2 for chance, won in stated(*scaling))

    print(f"{options.games} games, {len(tallies) // CONTINUATIONS} stated chances")
    print(f"error: {calibration_error(stated(), print):.1f} points; Brier score: {brier():.3f}")
    print(f"uncorrected: {calibration_error(stated(1, 0)):.1f} points; {brier((1, 0)):.3f}")
    grid = [(slope / 20, shift / 20) for slope in range(4, 31) for shift in range(-30, 11)]
    print("the slope and shift that suit these games best:", min(grid, key=brier))
    return []


def speed(options):
    unit = measure.yardstick()
    asked = [rdsolve.load_puzzle(CROWDED), *(puzzle for _, puzzle in puzzles(options.seed))]
    runs = []
    for puzzle in [*asked, rdsolve.new_puzzle(2), rdsolve.new_puzzle(6)]:
        with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
            print(rdsolve.to_toml(puzzle), file=file, flush=True)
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
