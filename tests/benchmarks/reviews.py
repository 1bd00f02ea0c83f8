"""Reviews of six-turn games: `python -m tests.benchmarks.reviews [PLAYERS…]`."""

import sys
import tempfile
from itertools import count, islice
from pathlib import Path

import rdsolve
from tests.benchmarks import measure

TURNS, TARGET = 6, 300
GAMES = {2: 5, 4: 1, 6: 1}


def six_turn_games(players):
    """The first games of self-play that are won in the sixth turn."""
    start = rdsolve.new_puzzle(players)
    games = (rdsolve.play_game(start, "habit", seed=seed, max_turns=TURNS) for seed in count())
    return (game for game in games if game.winner and game.turns == TURNS)


def slowest(players, yardstick):
    with tempfile.TemporaryDirectory() as folder:
        path, runs = Path(folder, "game.txt"), []
        for game in islice(six_turn_games(players), GAMES.get(players, 1)):
            path.write_text(game.record)
            runs.append(run := measure.rdsolve("review", path, "--json"))
            found = run.json()
            print(
                f"{run.cpu / yardstick:.0f} yardsticks, {run.peak_mb:.0f} MB: {found['status']}, "
                f"{len(found['moments'])} moments, {len(found['unsettled'])} not settled"
            )
    name = f"{players} players, the slowest of {len(runs)} / yardstick"
    return measure.report(name, max(run.cpu for run in runs) / yardstick, TARGET)


if __name__ == "__main__":
    unit = measure.yardstick()
    print(f"yardstick: {unit:.3f} s")
    verdicts = [slowest(players, unit) for players in map(int, sys.argv[1:] or GAMES)]
    sys.exit(not all(verdicts))
