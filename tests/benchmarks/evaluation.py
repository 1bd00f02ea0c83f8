"""Fit the weights of rdsolve/engines/duel/rollouts/evaluation.py, and print them to paste there.

Games of the rollout policy on the standard board are stopped after a random turn, and each
player's features then are set against who went on to win.
"""

import random
from math import exp, inf, log
from operator import mul
from statistics import fmean, pstdev

import rdsolve
from rdsolve.engines.duel import Rollouts
from rdsolve.engines.duel.rollouts.evaluation import WEIGHTS
from rdsolve.play.sampling import GAME_TURNS
from rdsolve.play.secret_cards import in_secret

GAMES = {2: 24_000, 3: 8_000, 4: 3_000}
CEILINGS = {
    "cost": -0.01,
    "root of the cost": 0,
    "spans to cross": 0,
    "planks to lay": 0,
    "planks to fetch": 0,
    "pawns in the way": 0,
    "no plank in reserve": 0,
    "at home": 0,
    "cut off": 0,
}
"""The most that these drawbacks may weigh; no other weight may be negative. Left free, some take
the opposite sign, as marks of a player who has come far, and a search then throws planks away.
"""
PASSES, HELD_OUT = 4, 5_000


def examples(rng):
    """Each player's features, and the winner's seat; -1 for nobody."""
    for players, count in GAMES.items():
        start = rdsolve.new_puzzle(players)
        games = Rollouts(in_secret(start.position, start.hero).position, start.hero, GAME_TURNS)
        for seed in range(count):
            games.run((), seed, GAME_TURNS)
            winner, turns = games.winner, (games.slots - 1) // start.position.rules.slots
            games.run((), seed, rng.randint(1, min(max(turns, 1), 8)))
            if games.winner < 0:
                yield [games.features(seat) for seat in range(players)], winner


def chances(weights, players):
    """Each player's, and last nobody's."""
    odds = [*(exp(sum(map(mul, weights, features))) for features in players), 1]
    return [each / sum(odds) for each in odds]


def fit(data):
    """Projected stochastic gradient descent, on features that are scaled alike."""
    columns = list(zip(*(features for players, _ in data for features in players), strict=True))
    centres = [0, *map(fmean, columns[1:])]
    scales = [1, *(pstdev(column[::20]) or 1 for column in columns[1:])]
    data = [
        ([[(x - c) / s for x, c, s in zip(f, centres, scales, strict=True)] for f in each], winner)
        for each, winner in data
    ]
    bounds = [
        (-inf, CEILINGS[name] * scale) if name in CEILINGS else (0, inf)
        for name, scale in zip(WEIGHTS, scales, strict=True)
    ]
    weights = [0.0] * len(WEIGHTS)
    for number in range(PASSES):
        for players, winner in data:
            for seat, chance in enumerate(chances(weights, players)[:-1]):
                step = 0.01 / 4**number * ((seat == winner) - chance)
                weights = [w + step * x for w, x in zip(weights, players[seat], strict=True)]
            weights = [min(max(w, a), b) for w, (a, b) in zip(weights, bounds, strict=True)]
    weights = [weight / scale for weight, scale in zip(weights, scales, strict=True)]
    return [weights[0] - sum(map(mul, weights, centres)), *weights[1:]]


def main():
    rng = random.Random(0)
    data = list(examples(rng))
    rng.shuffle(data)
    weights = fit(data[HELD_OUT:])
    for name, weight in zip(WEIGHTS, weights, strict=True):
        print(f'    "{name}": {round(10_000 * weight)},')
    for label, each in ("fitted", weights), ("present", [w / 10_000 for w in WEIGHTS.values()]):
        loss = fmean(-log(chances(each, players)[winner]) for players, winner in data[:HELD_OUT])
        print(f"log loss of the {label} weights on held-out games: {loss:.4f}")


if __name__ == "__main__":
    main()
