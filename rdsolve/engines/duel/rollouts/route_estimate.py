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
        self.cost = zeros(players * supports)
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
        self.remembered = zeros(supports)
        self.weight, self.full = zeros(pieces.spans), zeros(supports)
        self.has_covers = pieces.tables.has_covers
        # A way through a village steps into it and out again.
        stops = 0 if pieces.across else pieces.villages
        self.landing = numbers([STEP * (support < stops) for support in range(supports)])
        self.queue = zeros(1 << int.bit_length(supports))
        self.queued = zeros(supports)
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
        row = player * pieces.supports
        start = memo.find() * pieces.supports
        if start >= 0:
            for k in range(pieces.supports):
                self.cost[row + k] = self.remembered[start + k]
            return
        self.spread(player)
        self.work += pieces.supports // 8
        if (memo.count + 1) * pieces.supports > len(self.remembered):
            memo.clear()
            if len(self.remembered) < REMEMBERED:
                self.remembered = zeros(8 * len(self.remembered))
        start = memo.entry(0) * pieces.supports
        for k in range(pieces.supports):
            self.remembered[start + k] = self.cost[row + k]

    def cost_over(self, player: int, span: int, near: int, most: int) -> int:
        """The cost from a span's other end, by way of `near`; or any figure above `most`."""
        pieces = self.pieces
        cost = self.cost[player * pieces.supports + near] + (0 if pieces.stone[near] else STONE)
        cost += STEP if pieces.laid[span] else self.price[pieces.need[span]]
        cost += self.landing[pieces.end_a[span] + pieces.end_b[span] - near]
        if cost > most:
            return cost
        if pieces.laid[span]:
            return cost + PAWN * self.stood_on(span, player)
        return cost + REMOVAL * self.obstacles(span)

    def weigh_spans(self, player: int) -> None:
        """Fill `weight` with the part of `cost_over` that is the same in both directions."""
        pieces = self.pieces
        for support in range(pieces.supports):
            self.full[support] = self.is_full(support)
        for span in range(pieces.spans):
            count = pieces.crossed[span]
            count += self.full[pieces.end_a[span]] + self.full[pieces.end_b[span]]
            empty = self.price[pieces.need[span]] + REMOVAL * count
            self.weight[span] = STEP if pieces.laid[span] else empty
        for span in range(pieces.spans if self.has_covers else 0):
            if not pieces.laid[span]:
                self.weight[span] = self.price[pieces.need[span]] + REMOVAL * self.obstacles(span)
        for other in range(pieces.players):
            plank = pieces.pawn[other] - pieces.villages
            if other != player and plank >= 0:
                self.weight[pieces.where[plank]] = STEP + PAWN

    def spread(self, player: int) -> None:
        """Bellman and Ford's method, with a queue.

        Sampled games spend most of their time here, so the inner loop has no branch to mispredict.
        """
        pieces = self.pieces
        self.weigh_spans(player)
        row = player * pieces.supports
        for support in range(pieces.supports):
            self.cost[row + support] = UNREACHABLE
        goal = pieces.goal[player]
        self.cost[row + goal] = STEP
        self.queue[0] = goal
        ring = len(self.queue) - 1
        head = 0
        tail = 1
        while head != tail:
            near = self.queue[head & ring]
            head += 1
            self.queued[near] = 0
            least = self.cost[row + near] + (0 if pieces.stone[near] else STONE)
            for k in range(pieces.touching[near], pieces.touching[near + 1]):
                span = pieces.touching[k]
                far = pieces.end_a[span] + pieces.end_b[span] - near
                cost = least + self.weight[span] + self.landing[far]
                known = self.cost[row + far]
                self.cost[row + far] = min(cost, known)
                joins = (self.queued[far] ^ 1) & (cost < known)
                self.queued[far] |= joins
                self.queue[tail & ring] = far
                tail += joins

    def onward(self, player: int, support: int) -> int:
        """The first span of a cheapest way from a support."""
        pieces = self.pieces
        cost = self.cost[player * pieces.supports + support]
        best = NOTHING
        for k in range(pieces.touching[support], pieces.touching[support + 1]):
            span = pieces.touching[k]
            near = pieces.end_a[span] + pieces.end_b[span] - support
            if self.cost[player * pieces.supports + near] >= cost:
                continue
            if self.cost_over(player, span, near, cost) == cost and (
                best == NOTHING or self.lot(span) < self.lot(best)
            ):
                best = span
        return best

    def stood_on(self, span: int, player: int) -> bool:
        """Whether another player's pawn is on this span."""
        pieces = self.pieces
        for other in range(pieces.players):
            plank = pieces.pawn[other] - pieces.villages
            if other != player and plank >= 0 and pieces.where[plank] == span:
                return True
        return False

    def better_end(self, player: int, place: int) -> int:
        row = player * self.pieces.supports
        a = self.pieces.end(place, 0)
        b = self.pieces.end(place, 1)
        if self.cost[row + a] == self.cost[row + b]:
            return a if self.lot(a) < self.lot(b) else b
        return a if self.cost[row + a] < self.cost[row + b] else b

    def cost_from(self, player: int, place: int) -> int:
        cost = self.cost[player * self.pieces.supports + self.better_end(player, place)]
        return cost - STEP if place < self.pieces.villages else cost

    def trace(self, player: int) -> None:
        """`lacking` becomes the size of the first plank that the reserve can't supply, or 0."""
        pieces = self.pieces
        row = player * pieces.supports
        support = self.better_end(player, pieces.pawn[player])
        self.length[player] = self.lacking[player] = 0
        if self.cost[row + support] >= UNREACHABLE:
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
            span = self.route[player * self.pieces.supports + k]
            if island in (self.pieces.end_a[span], self.pieces.end_b[span]):
                return True
        return False

    def is_exit(self, player: int, span: int) -> bool:
        """Whether a plank on this span meets the one that the pawn stands on."""
        pieces = self.pieces
        place = pieces.pawn[player]
        for side in range(2 * (place >= pieces.villages)):
            if pieces.end(place, side) in (pieces.end_a[span], pieces.end_b[span]):
                return True
        return False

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
                if end in (pieces.end_a[span], pieces.end_b[span]) and (
                    pieces.carried[end] + added >= pieces.limit[end]
                ):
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
