"""Each player's cheapest-looking route, for the quick play of sampled games. Nothing is exact here.

Costs are in tenths of a slot. A route is found from the goal backwards, so that every support's
cost is known and a pawn card can simply go downhill.
"""

from math import inf

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.questions.budget import Budget

STEP, PLANK, STONE, REMOVAL, PAWN = 6, 7, 6, 15, 4
UNREACHABLE = 2000
NO_LOT = 2**48
"""Above any lot that has a span's number in the 32 bits under it."""
REMEMBERED = 1 << 17
"""How many supports' costs are kept, since a search's games meet the same boards often."""


class RouteEstimate:
    """After `plan(player)`, its route's spans are `route[player * supports + k]`, for k under
    `length[player]`, and `plank` at the same index is the reserve's plank for an empty one.

    Ties are settled by `lot`, which `salt` changes, so that numbering favours no seat.
    `work` grows with the time taken, but is the same in every run.
    """

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        players, supports = pieces.players, pieces.supports
        self.route = zeros(players * supports)
        self.plank = zeros(players * supports)
        self.length = zeros(players)
        self.total = zeros(players)
        self.lacking = zeros(players)
        self.planned = zeros(players)
        self.version = self.salt = 1
        self.work = 0
        self.board_words = pieces.word[pieces.reserve_facts - 1] + 1
        self.memo = Memo(self.board_words + 1 + players, Budget(memory_mb=inf))
        # A row has each support's cost, and then a bit for each span that a cheapest way takes.
        self.width = supports + pieces.spans // 32 + 1
        self.cost, self.remembered = zeros(players * self.width), zeros(self.width)
        self.weight, self.distance = zeros(pieces.spans), zeros(supports)
        self.toll, self.full_toll = zeros(supports), zeros(supports)
        self.has_covers = pieces.tables.has_covers
        # A way through a village steps into it and out again.
        stops = 0 if pieces.across else pieces.villages
        self.landing = numbers([STEP * (support < stops) for support in range(supports)])
        self.sweep, self.swept = zeros(3 * players * pieces.spans), zeros(players)
        self.price = zeros(pieces.sizes + 2)
        self.spoken_for = zeros(pieces.sizes + 1)

    def plan(self, player: int) -> int:
        """The route's cost. Whoever changes the pieces adds to `version`."""
        if self.planned[player] != self.version:
            self.planned[player] = self.version
            self.work += 1
            self.find_costs(player)
            self.trace(player)
        return self.total[player]

    def lot(self, number: int) -> int:
        """A hash, of 16 bits."""
        code = (number + 1) * self.salt & 0x7FFFFFFF
        return (code ^ code >> 15) * 0x2545F491 >> 20 & 0xFFFF

    def is_full(self, support: int) -> int:
        """1 if no more planks can rest there as things stand."""
        pieces = self.pieces
        return (pieces.carried[support] >= pieces.limit[support]) | (pieces.covered[support] > 0)

    def obstacles(self, span: int) -> int:
        """About how many pieces must go before a plank can lie on an empty span."""
        pieces = self.pieces
        count = pieces.crossed[span]
        count += self.is_full(pieces.end_a[span]) + self.is_full(pieces.end_b[span])
        for k in range(pieces.covers[span], pieces.covers[span + 1]):
            count += pieces.stone[pieces.covers[k]]
        return count

    def find_costs(self, player: int) -> None:
        """They depend on the stones and spans, its own reserve, and the others' pawns alone."""
        pieces = self.pieces
        memo = self.memo
        # A span that few of the reserve's planks reach is dearer.
        enough = sizes = 0
        for size in range(pieces.sizes, 0, -1):
            sizes *= 2
            if pieces.holds(player, size) != NOTHING:
                enough += 1
                sizes += 1
            self.price[size] = STEP + PLANK + (REMOVAL if enough == 0 else 8 // (enough * enough))
        for k in range(self.board_words):
            memo.key[k] = pieces.facts[k]
        memo.key[self.board_words] = sizes * pieces.players + player
        for other in range(pieces.players):
            plank = pieces.pawn[other] - pieces.villages
            span = pieces.where[plank] if other != player and plank >= 0 else pieces.spans
            memo.key[self.board_words + 1 + other] = span
        width = self.width
        row = player * width
        start = memo.find() * width
        if start >= 0:
            for k in range(width):
                self.cost[row + k] = self.remembered[start + k]
            return
        self.weigh_spans(player)
        self.spread(player)
        self.fill_row(row)
        self.work += pieces.spans // 32
        if (memo.count + 1) * width > len(self.remembered):
            memo.clear()
            if len(self.remembered) < REMEMBERED:
                self.remembered = zeros(8 * len(self.remembered))
        start = memo.entry(0) * width
        for k in range(width):
            self.remembered[start + k] = self.cost[row + k]

    def weigh_spans(self, player: int) -> None:
        """A `weight` is twice a span's cost, plus the `toll` of each end: the same both ways."""
        pieces = self.pieces
        for support in range(pieces.supports):
            toll = self.landing[support] + STONE * (1 - pieces.stone[support])
            self.toll[support] = toll
            self.full_toll[support] = toll + 2 * REMOVAL * self.is_full(support)
        for span in range(pieces.spans):
            tolls = self.full_toll[pieces.end_a[span]] + self.full_toll[pieces.end_b[span]]
            cost = self.price[pieces.need[span]] + REMOVAL * pieces.crossed[span]
            self.weight[span] = 2 * cost + tolls
        for span in range(pieces.spans if self.has_covers else 0):
            self.weigh(span, self.price[pieces.need[span]] + REMOVAL * self.obstacles(span))
        for plank in range(pieces.planks):
            if pieces.where[plank] < pieces.spans:
                self.weigh(pieces.where[plank], STEP)
        for other in range(pieces.players):
            plank = pieces.pawn[other] - pieces.villages
            if other != player and plank >= 0:
                self.weigh(pieces.where[plank], STEP + PAWN)

    def weigh(self, span: int, cost: int) -> None:
        tolls = self.toll[self.pieces.end_a[span]] + self.toll[self.pieces.end_b[span]]
        self.weight[span] = 2 * cost + tolls

    def order_spans(self, player: int) -> None:
        """List in `sweep` each span, its nearer end and its other, breadth first from the goal."""
        pieces = self.pieces
        queue, rank = zeros(pieces.supports), zeros(pieces.supports)
        queue[0] = pieces.goal[player]
        rank[queue[0]] = 1
        top = 3 * player * pieces.spans
        head = 0
        tail = 1
        while head < tail:
            near = queue[head]
            head += 1
            for k in range(pieces.touching[near], pieces.touching[near + 1]):
                span = pieces.touching[k]
                far = pieces.end_a[span] + pieces.end_b[span] - near
                if not rank[far]:
                    queue[tail] = far
                    tail += 1
                    rank[far] = tail
                if rank[far] > head:
                    self.sweep[top] = span
                    self.sweep[top + 1] = near
                    self.sweep[top + 2] = far
                    top += 3
        self.swept[player] = top

    def spread(self, player: int) -> None:
        """Each support's `distance` from the goal, by Yen's form of Bellman and Ford's method.

        It sweeps away from the goal and back by turns. Sampled games spend much of their time
        here, so a sweep has no branch to mispredict.
        """
        pieces = self.pieces
        if not self.swept[player]:
            self.order_spans(player)
        for support in range(pieces.supports):
            self.distance[support] = 3 * UNREACHABLE
        self.distance[pieces.goal[player]] = 2 * STEP - self.toll[pieces.goal[player]]
        first = 3 * player * pieces.spans
        stop = self.swept[player]
        gain = 1
        while gain:
            gain = 0
            for k in range(first, stop, 3):
                gain |= self.relax(self.sweep[k], self.sweep[k + 1], self.sweep[k + 2])
            if not gain:
                break
            gain = 0
            for k in range(stop - 3, first - 1, -3):
                gain |= self.relax(self.sweep[k], self.sweep[k + 2], self.sweep[k + 1])

    def relax(self, span: int, near: int, far: int) -> int:
        """By how much a way over the span shortens the distance of `far`."""
        known = self.distance[far]
        least = min(self.distance[near] + self.weight[span], known)
        self.distance[far] = least
        return known - least

    def fill_row(self, row: int) -> None:
        """A support's cost is that of the way on from it, without its own stone."""
        pieces = self.pieces
        for support in range(pieces.supports):
            cost = self.distance[support] - self.toll[support] >> 1
            self.cost[row + support] = min(cost + self.landing[support], UNREACHABLE)
        for word in range(self.width - pieces.supports):
            bits = 0
            for span in range(min(32 * word + 32, pieces.spans) - 1, 32 * word - 1, -1):
                rise = self.distance[pieces.end_a[span]] - self.distance[pieces.end_b[span]]
                bits = 2 * bits + (max(rise, -rise) == self.weight[span])
            self.cost[row + pieces.supports + word] = bits

    def onward(self, player: int, support: int) -> int:
        """The first span of a cheapest way from a support."""
        pieces = self.pieces
        row = player * self.width
        cost = self.cost[row + support]
        least = NO_LOT
        for k in range(pieces.touching[support], pieces.touching[support + 1]):
            span = pieces.touching[k]
            near = pieces.end_a[span] + pieces.end_b[span] - support
            taken = self.cost[row + pieces.supports + (span >> 5)] >> (span & 31)
            leads_on = taken & (self.cost[row + near] < cost)
            least = min((self.lot(span) << 32 | span) + NO_LOT * (1 - leads_on), least)
        return least & 0x7FFFFFFF

    def stood_on(self, span: int, player: int) -> bool:
        """Whether another player's pawn is on this span."""
        pieces = self.pieces
        for other in range(pieces.players):
            plank = pieces.pawn[other] - pieces.villages
            if other != player and plank >= 0 and pieces.where[plank] == span:
                return True
        return False

    def better_end(self, player: int, place: int) -> int:
        row = player * self.width
        a = self.pieces.end(place, 0)
        b = self.pieces.end(place, 1)
        if self.cost[row + a] == self.cost[row + b]:
            return a if self.lot(a) < self.lot(b) else b
        return a if self.cost[row + a] < self.cost[row + b] else b

    def cost_from(self, player: int, place: int) -> int:
        cost = self.cost[player * self.width + self.better_end(player, place)]
        return cost - STEP if place < self.pieces.villages else cost

    def trace(self, player: int) -> None:
        """`lacking` becomes the size of the first plank that the reserve can't supply, or 0."""
        pieces = self.pieces
        row = player * pieces.supports
        support = self.better_end(player, pieces.pawn[player])
        self.length[player] = self.lacking[player] = 0
        if self.cost[player * self.width + support] >= UNREACHABLE:
            self.total[player] = UNREACHABLE
            return
        for size in range(pieces.sizes + 1):
            self.spoken_for[size] = 0
        total = STEP
        while support != pieces.goal[player]:
            span = self.onward(player, support)
            support = pieces.end_a[span] + pieces.end_b[span] - support
            plank = NOTHING
            total += STEP if pieces.stone[support] else STEP + STONE
            if not pieces.laid[span]:
                total += PLANK + REMOVAL * self.obstacles(span)
                for size in range(pieces.need[span], pieces.sizes + 1):
                    if not self.spoken_for[size] and pieces.holds(player, size) != NOTHING:
                        self.spoken_for[size] = 1
                        plank = pieces.holds(player, size)
                        break
                if plank == NOTHING:
                    total += REMOVAL
                    self.lacking[player] = self.lacking[player] or pieces.need[span]
            self.route[row + self.length[player]] = span
            self.plank[row + self.length[player]] = plank
            self.length[player] += 1
        self.total[player] = total

    def rank_of(self, player: int, span: int) -> int:
        """How many spans come before this one on the route, or NOTHING."""
        for k in range(self.length[player]):
            if self.route[player * self.pieces.supports + k] == span:
                return k
        return NOTHING

    def passes(self, player: int, island: int) -> bool:
        for k in range(self.length[player]):
            if self.ends_at(self.route[player * self.pieces.supports + k], island):
                return True
        return False

    def is_exit(self, player: int, span: int) -> bool:
        """Whether a plank on this span meets the one that the pawn stands on."""
        pieces = self.pieces
        place = pieces.pawn[player]
        if place < pieces.villages:
            return False
        under = pieces.where[place - pieces.villages]
        return self.ends_at(span, pieces.end_a[under]) or self.ends_at(span, pieces.end_b[under])

    def ends_at(self, span: int, support: int) -> bool:
        return support in (self.pieces.end_a[span], self.pieces.end_b[span])

    def hinders(self, player: int, span: int, added: int) -> bool:
        """Whether a plank on this span, there or `added`, keeps one off the route."""
        pieces = self.pieces
        for k in range(self.length[player]):
            wanted = self.route[player * pieces.supports + k]
            if pieces.laid[wanted] or wanted == span:
                continue
            for j in range(pieces.crossing[wanted], pieces.crossing[wanted + 1]):
                if pieces.crossing[j] == span:
                    return True
            for side in range(2):
                end = pieces.end_b[wanted] if side else pieces.end_a[wanted]
                if self.ends_at(span, end) and pieces.carried[end] + added >= pieces.limit[end]:
                    return True
        return False

    def plan_all(self) -> None:
        for player in range(self.pieces.players):
            self.plan(player)

    def leader(self, player: int) -> int:
        """The opponent who was nearest to a win when each last planned, or NOTHING."""
        best = NOTHING
        least = 0
        for other in range(self.pieces.players):
            rank = self.total[other] << 16 | self.lot(player * self.pieces.players + other)
            if other != player and (best == NOTHING or rank < least):
                best = other
                least = rank
        if best != NOTHING:
            self.plan(best)
        return best
