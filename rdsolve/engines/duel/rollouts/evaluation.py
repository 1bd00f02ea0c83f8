"""Each player's chance to win from the start of a turn, as a multinomial logit of its route.

`python -m tests.benchmarks.evaluation` fits the weights to games of the rollout policy.
"""

from math import exp, isqrt

from rdsolve.engines.common.cards import JUMP, MOVE1
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.rollouts.route_estimate import RouteEstimate

WEIGHTS = {
    "constant": 57734,
    "cost": -101,
    "root of the cost": -1,
    "spans to cross": -3226,
    "planks to lay": -14,
    "planks to fetch": -15,
    "pawns in the way": -2063,
    "steps that are ready": 415,
    "on the last plank": 24204,
    "one plank from it": 10766,
    "two planks from it": 197,
    "planks in reserve": 19,
    "longest plank": 14,
    "no plank in reserve": -145,
    "at home": -284,
    "cut off": -82,
    "can jump": 3822,
    "cost of a fall": 11,
    "plays first": 1498,
}
"""What one more of each feature adds to a player's score, in ten thousandths. Nobody scores 0."""
MOST_COST = 250


class Evaluation:
    def __init__(self, pieces: Pieces, routes: RouteEstimate) -> None:
        self.pieces, self.routes = pieces, routes
        self.weights, self.features = numbers(WEIGHTS.values()), zeros(len(WEIGHTS))
        self.roots = numbers([isqrt(100 * cost) for cost in range(MOST_COST + 1)])
        self.walks = zeros(2 * (self.pieces.villages + self.pieces.planks))

    def describe(self, player: int, first: int) -> None:
        """Fill in `features`, in the order of WEIGHTS."""
        pieces = self.pieces
        routes = self.routes
        cost = min(routes.plan(player), MOST_COST)
        length = routes.length[player]
        unlaid = unsupplied = pawns = ready = held = 0
        for k in range(player * pieces.supports, player * pieces.supports + length):
            if not pieces.laid[routes.route[k]]:
                unlaid += 1
                unsupplied += routes.plank[k] == NOTHING
            pawns += routes.stood_on(routes.route[k], player)
            ready += unlaid + pawns == 0
        for size in range(1, pieces.sizes + 1):
            held += pieces.holds(player, size) != NOTHING
        away = pieces.pawn[player] != pieces.home[player]
        clear = away and ready == length and cost < MOST_COST
        self.features[0] = 1
        self.features[1] = cost
        self.features[2] = self.roots[cost]
        self.features[3] = length
        self.features[4] = unlaid
        self.features[5] = unsupplied
        self.features[6] = pawns
        self.features[7] = min(ready, 3)
        for k in range(3):
            self.features[8 + k] = clear and length == k
        self.features[11] = held
        self.features[12] = pieces.longest(player)
        self.features[13] = held == 0
        self.features[14] = not away
        self.features[15] = away and not pieces.walks(player, MOVE1, NOTHING, self.walks, 0)
        self.features[16] = pieces.walks(player, JUMP, NOTHING, self.walks, 0) > 0
        self.features[17] = min(routes.cost_from(player, pieces.home[player]), MOST_COST) - cost
        self.features[18] = player == first

    def chance(self, player: int, first: int) -> float:
        """`first` is the player who will resolve first."""
        own = 0.0
        total = 1.0
        for each in range(self.pieces.players):
            self.describe(each, first)
            score = 0
            for k in range(len(self.weights)):
                score += self.weights[k] * self.features[k]
            odds = exp(min(score, 500_000) / 10_000.0)
            total += odds
            own = odds if each == player else own
        return own / total
