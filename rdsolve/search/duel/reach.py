"""Whether any route to the goal fits the hero's budget.

However play goes, the places that the hero enters after its last fall contain a simple path of
spans from where it stands now, or from its village. Each span on it costs a step, an empty one a
plank, and each bare island a stone. Crossings, limits and pawns in the way only add to that.
"""

from rdsolve.search.duel.budget import Budget
from rdsolve.search.duel.codes import NOTHING
from rdsolve.search.duel.distances import FAR, distances_to
from rdsolve.search.duel.pieces import Pieces
from rdsolve.search.duel.zone import Zone
from rdsolve.search.tables import zeros


class Reach:
    def __init__(self, pieces: Pieces, budget: Budget, zone: Zone, hero: int) -> None:
        self.pieces, self.budget, self.zone, self.hero = pieces, budget, zone, hero
        goal = self.pieces.goal[self.hero]
        self.distance, self.toll, self.exits = distances_to(pieces.tables, goal, self.pieces.across)
        self.seen = zeros(pieces.supports * self.budget.grid * self.budget.grid)
        self.visit = self.planks = self.longest = 0

    def possible(self, time: int) -> bool:
        """If not, the zone becomes the empty spans and islands that were charged for."""
        pieces = self.pieces
        self.budget.survey(time)
        self.zone.clear(0)
        self.visit += FAR
        self.planks = self.budget.extra
        self.longest = pieces.sizes if self.planks else 0
        for size in range(1, pieces.sizes + 1):
            if pieces.holds(self.hero, size) != NOTHING:
                self.planks += 1
                self.longest = max(self.longest, size)
        place = pieces.pawn[self.hero]
        home = pieces.home[self.hero]
        if place < pieces.villages:
            if self.leads_on(place, -self.toll[place], 0, 0):
                return True
        elif self.leads_on(pieces.end(place, 0), 0, 0, 0) or self.leads_on(
            pieces.end(place, 1), 0, 0, 0
        ):
            return True
        return self.leads_on(home, -self.toll[home], 0, 0)

    def leads_on(self, support: int, steps: int, planks: int, stones: int) -> bool:
        """Whether the goal is within the budget from a plank that ends on this support."""
        pieces = self.pieces
        allowed = self.budget.steps(planks, stones)
        if steps + self.distance[support] > allowed:
            return False
        if self.distance[support] == 1:
            return True
        grid = self.budget.grid
        state = (support * grid + planks) * grid + stones
        if self.seen[state] >= self.visit - steps:
            return False
        self.seen[state] = self.visit - steps
        steps += self.toll[support] + 1
        more = min(planks + 1, grid - 1)
        allowed_with_plank = self.budget.steps(more, stones)
        for k in range(self.exits[support], self.exits[support + 1]):
            span = self.exits[k]
            other = pieces.end_a[span] + pieces.end_b[span] - support
            if steps + self.distance[other] > allowed:
                break
            if pieces.laid[span]:
                if self.leads_on(other, steps, planks, stones):
                    return True
                continue
            self.zone.add_span(0, span)
            if steps + self.distance[other] > allowed_with_plank:
                continue
            if planks >= self.planks or pieces.need[span] > self.longest:
                self.zone.add_reserve(0, self.hero)
            elif pieces.stone[other]:
                if self.leads_on(other, steps, more, stones):
                    return True
            else:
                self.zone.add(0, other)
                if self.leads_on(other, steps, more, min(stones + 1, grid - 1)):
                    return True
        return False
