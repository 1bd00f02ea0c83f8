"""Whether any route to the goal fits the hero's budget.

However play goes, the places that the hero enters after its last fall contain a simple path of
spans from where it stands now, or from its village. Each span on it costs a step, an empty one a
plank, and each bare island a stone. Each empty span takes the smallest plank in reserve that
reaches, which serves as many as any choice can; without one, a plank must be fetched. (Taking back
one's own counts as a fetch too.) Crossings, limits and pawns in the way only add to all that.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.distances import FAR, distances_to
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.zone import Zone

PATIENCE = 2000
"""After this many supports the answer is "possible", which is always safe."""


class PathBound:
    def __init__(self, pieces: Pieces, card_bound: CardBound, zone: Zone, hero: int) -> None:
        self.pieces, self.card_bound, self.zone, self.hero = pieces, card_bound, zone, hero
        goal = self.pieces.goal[self.hero]
        self.distance, self.toll, self.exits = distances_to(pieces.tables, goal, self.pieces.across)
        self.seen = zeros(2 * pieces.supports * self.card_bound.grid * self.card_bound.grid)
        self.visit = self.patience = self.reserve = 0

    def possible(self, time: int) -> bool:
        """If not, the zone becomes the facts that some route was charged for."""
        pieces = self.pieces
        self.card_bound.look_from(time)
        self.zone.clear(0)
        self.visit += FAR
        self.patience = PATIENCE
        self.reserve = 0
        for size in range(pieces.sizes, 0, -1):
            self.reserve = 2 * self.reserve + (pieces.holds(self.hero, size) != NOTHING)
        place = pieces.pawn[self.hero]
        for side in range(2 if place >= pieces.villages else 0):
            if self.leads_on(pieces.end(place, side), 0, 0, 0, 0, self.reserve):
                return True
        if place < pieces.villages and self.leads_on(
            place, -self.toll[place], 0, 0, 0, self.reserve
        ):
            return True
        home = pieces.home[self.hero]
        return self.leads_on(home, -self.toll[home], 0, 0, 0, self.reserve)

    def leads_on(
        self, support: int, steps: int, planks: int, stones: int, fetched: int, reserve: int
    ) -> bool:
        """Whether the goal is within the budget from a plank that ends on this support.

        `reserve` has a bit for each size that the route so far has left unused.
        """
        pieces = self.pieces
        card_bound = self.card_bound
        allowed = card_bound.steps(planks, stones, fetched)
        if steps + self.distance[support] > allowed:
            return False
        self.patience -= 1
        if self.distance[support] == 1 or self.patience < 0:
            return True
        # The last visit with these counts, if it had as much left, tried all that this one can.
        state = 2 * ((support * card_bound.grid + planks) * card_bound.grid + stones)
        earlier = self.seen[state + 1]
        if (
            self.seen[state] >= self.visit - steps
            and earlier % card_bound.fetches <= fetched
            and reserve & ~(earlier // card_bound.fetches) == 0
        ):
            return False
        self.seen[state] = self.visit - steps
        self.seen[state + 1] = reserve * card_bound.fetches + fetched
        steps += self.toll[support] + 1
        more = min(planks + 1, card_bound.grid - 1)
        for k in range(self.exits[support], self.exits[support + 1]):
            span = self.exits[k]
            other = pieces.end_a[span] + pieces.end_b[span] - support
            if steps + self.distance[other] > allowed:
                break
            if pieces.laid[span]:
                if self.leads_on(other, steps, planks, stones, fetched, reserve):
                    return True
                continue
            self.zone.add_span(0, span)
            if steps + self.distance[other] > card_bound.steps(more, stones, fetched):
                continue
            bare = stones
            if not pieces.stone[other]:
                self.zone.add(0, other)
                bare = min(stones + 1, card_bound.grid - 1)
                if steps + self.distance[other] > card_bound.steps(more, bare, fetched):
                    continue
            reaching = reserve >> (pieces.need[span] - 1) << (pieces.need[span] - 1)
            short = fetched
            if reaching == 0:
                self.zone.add_reserve(0, self.hero)
                short = min(fetched + 1, card_bound.fetches - 1)
            if self.leads_on(other, steps, more, bare, short, reserve ^ (reaching & -reaching)):
                return True
        return False
