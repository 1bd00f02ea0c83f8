"""Rules of thumb for a card's choices: further one's own route, or else hinder the leader's.

Every choice is legal. `log` keeps the last card's, in the form of `Script.choices`.
The merits are in the units of a route's cost, and were tuned by self-play on the standard board.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE1, PLANK1, REMOVE, STONE1
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.duel.codes import NOTHING, STAYS
from rdsolve.engines.duel.pieces import Pieces
from rdsolve.engines.duel.rollouts.route_estimate import RouteEstimate

WORST = -(10**6)
SHADE_BITS = 8
SHADES = 1 << SHADE_BITS
"""A merit has this many shades, one of which is drawn, so that numbering settles no tie."""
WASTED = -16
"""The appeal of a pawn card that has no step to take at home: it may have one later."""
FORFEIT = -40


class RolloutPolicy:
    def __init__(self, pieces: Pieces) -> None:
        self.pieces, self.routes = pieces, RouteEstimate(pieces)
        self.walks = zeros(2 * (pieces.villages + pieces.planks))
        self.log = zeros(4)
        self.state = 1
        self.merit = 0

    def seed(self, seed: int) -> None:
        self.state = seed % 0x7FFFFFFE + 1
        # Neighbouring seeds would otherwise give related draws.
        for _ in range(3):
            self.roll(1)
            self.state = (self.state ^ self.state >> 13) % 0x7FFFFFFE + 1
        self.routes.salt = self.roll(1 << 30)

    def roll(self, sides: int) -> int:
        """Lehmer's generator, which gives the same numbers compiled or not."""
        self.state = self.state * 48271 % 0x7FFFFFFF
        return self.state * sides >> 31

    def shaded(self, merit: int) -> int:
        return merit * SHADES + self.roll(SHADES)

    def play(self, player: int, card: int) -> None:
        """Resolve a card that is not a dragon."""
        for part in range(self.parts(card)):
            self.choose(player, card, part)

    def parts(self, card: int) -> int:
        return card % 2 + 1 if card < REMOVE else 1

    def choose(self, player: int, card: int, part: int) -> None:
        self.log[2 * part] = self.log[2 * part + 1] = NOTHING
        if card >= MOVE1:
            self.walk(player, card)
        elif card == REMOVE:
            self.take(player)
        elif card >= PLANK1:
            self.lay(player, 2 * part)
        else:
            self.put(player, 2 * part)

    def obey(self, player: int, card: int, one: int, other: int) -> bool:
        """Make one part's written choice, if it is legal and not the only one."""
        pieces = self.pieces
        self.routes.version += 1
        self.log[0] = one
        if card >= MOVE1:
            for k in range(0, pieces.walks(player, card, one, self.walks, 0) if one >= 0 else 0, 2):
                if self.walks[k + 1] == other:
                    pieces.pawn[player] = other
                    return True
            return one == STAYS and pieces.may_stay
        if card == REMOVE and one >= 0 and pieces.can_take_plank(player, one):
            pieces.shift(one, pieces.spans + player)
        elif card == REMOVE and other >= 0 and pieces.can_take_stone(other):
            pieces.set_stone(other, 0)
        elif card == REMOVE:
            return one == other == NOTHING and pieces.optional_remove
        elif card < PLANK1 and other >= 0 and pieces.can_put(other):
            pieces.set_stone(other, 1)
        elif card < PLANK1 or one < 0 or pieces.where[one] != pieces.spans + player:
            return False
        elif other >= 0 and pieces.can_lay(pieces.size[one], other):
            pieces.shift(one, other)
        elif other == NOTHING and pieces.can_lose(player, pieces.size[one]):
            pieces.shift(one, pieces.out)
        else:
            return False
        return True

    def walk(self, player: int, card: int) -> None:
        best = self.best_walk(player, card)
        self.log[0] = NOTHING if best == NOTHING else self.walks[best]
        self.log[1] = self.pieces.home[player] if best == NOTHING else self.walks[best + 1]
        self.pieces.pawn[player] = self.log[1]
        self.routes.version += 1

    def best_walk(self, player: int, card: int) -> int:
        """Its index in `walks`, or NOTHING for a fall. `merit` becomes its worth."""
        pieces = self.pieces
        self.routes.plan(player)
        best = NOTHING
        least = self.routes.cost_from(player, pieces.home[player])
        most = WORST
        for k in range(0, pieces.walks(player, card, NOTHING, self.walks, 0), 2):
            cost = self.routes.cost_from(player, self.walks[k + 1])
            if self.walks[k + 1] == pieces.goal[player]:
                cost = -1000
            merit = self.shaded(-cost)
            if merit > most:
                best = k
                most = merit
                least = cost
        self.merit = self.routes.cost_from(player, pieces.pawn[player]) - least
        if best == NOTHING and pieces.pawn[player] == pieces.home[player]:
            self.merit = WASTED
        elif best != NOTHING and self.merit > 0:
            self.merit += 9
        return best

    def put(self, player: int, entry: int) -> None:
        pieces = self.pieces
        routes = self.routes
        best = self.wanted_island(player, 0)
        if best == NOTHING:
            leader = routes.leader(player)
            most = WORST
            for island in range(pieces.villages, pieces.supports):
                if pieces.can_put(island):
                    merit = self.roll(8 * SHADES)
                    if leader != NOTHING and routes.passes(leader, island):
                        merit -= 15 * SHADES
                    if merit > most:
                        best = island
                        most = merit
        if best != NOTHING:
            pieces.set_stone(best, 1)
            routes.version += 1
            self.log[entry + 1] = best

    def wanted_island(self, player: int, skip: int) -> int:
        """The route's first island that can have a stone, after `skip` of them; or NOTHING."""
        pieces = self.pieces
        routes = self.routes
        routes.plan(player)
        support = routes.better_end(player, pieces.pawn[player])
        for k in range(routes.length[player]):
            span = routes.route[player * pieces.supports + k]
            support = pieces.end_a[span] + pieces.end_b[span] - support
            if pieces.can_put(support):
                if skip == 0:
                    return support
                skip -= 1
        return NOTHING

    def wanted_span(self, player: int, skip: int) -> int:
        """The same for spans that can have their plank, as an index in `route`."""
        pieces = self.pieces
        routes = self.routes
        routes.plan(player)
        row = player * pieces.supports
        for k in range(row, row + routes.length[player]):
            plank = routes.plank[k]
            if plank != NOTHING and pieces.can_lay(pieces.size[plank], routes.route[k]):
                if skip == 0:
                    return k
                skip -= 1
        return NOTHING

    def spare_plank(self, player: int) -> int:
        """The smallest plank that the route can do without, or else the smallest; or NOTHING."""
        routes = self.routes
        row = player * self.pieces.supports
        smallest = NOTHING
        self.merit = -9
        for size in range(1, self.pieces.sizes + 1):
            plank = self.pieces.holds(player, size)
            if plank == NOTHING or not self.may_choose(player, size):
                continue
            k = 0
            while k < routes.length[player] and routes.plank[row + k] != plank:
                k += 1
            if k == routes.length[player]:
                self.merit = -3
                return plank
            if smallest == NOTHING:
                smallest = plank
                self.merit = -18
        return smallest

    def may_choose(self, player: int, size: int) -> bool:
        pieces = self.pieces
        return (
            not pieces.last_resort or pieces.fits_somewhere(size) or pieces.can_lose(player, size)
        )

    def lay(self, player: int, entry: int) -> None:
        pieces = self.pieces
        routes = self.routes
        index = self.wanted_span(player, 0)
        plank = self.spare_plank(player) if index == NOTHING else routes.plank[index]
        if plank == NOTHING:
            return
        best = NOTHING if index == NOTHING else routes.route[index]
        if best == NOTHING:
            leader = routes.leader(player)
            most = -10 * SHADES if pieces.lose_any else WORST
            for span in range(pieces.spans):
                if pieces.bare[span] or not pieces.can_lay(pieces.size[plank], span):
                    continue
                merit = self.roll(4) - (37 if routes.hinders(player, span, 1) else 0)
                if leader != NOTHING:
                    merit += 10 if routes.hinders(leader, span, 1) else 0
                    merit -= 10 if routes.rank_of(leader, span) != NOTHING else 0
                merit = self.shaded(merit)
                if merit > most:
                    best = span
                    most = merit
        pieces.shift(plank, pieces.out if best == NOTHING else best)
        routes.version += 1
        self.log[entry] = plank
        self.log[entry + 1] = best

    def best_removal(self, player: int) -> int:
        """An island, `supports` + a plank, or NOTHING. `merit` becomes its worth."""
        pieces = self.pieces
        routes = self.routes
        routes.plan(player)
        leader = routes.leader(player)
        best = NOTHING
        most = -1 if pieces.optional_remove else WORST
        for plank in range(pieces.planks):
            if pieces.where[plank] >= pieces.spans or not pieces.can_take_plank(player, plank):
                continue
            span = pieces.where[plank]
            merit = 3 + self.roll(2)
            if routes.rank_of(player, span) != NOTHING:
                merit -= 11
            elif routes.hinders(player, span, 0):
                merit += 12
            if routes.is_exit(player, span):
                merit -= 16
            if 0 < routes.lacking[player] <= pieces.size[plank]:
                merit += 17
            if leader != NOTHING and routes.rank_of(leader, span) != NOTHING:
                merit += max(11 - 2 * routes.rank_of(leader, span), 3)
            merit = self.shaded(merit)
            if merit > most:
                best = pieces.supports + plank
                most = merit
        for island in range(pieces.villages, pieces.supports):
            if pieces.can_take_stone(island):
                merit = -27 if routes.passes(player, island) else -12
                merit += 6 if leader != NOTHING and routes.passes(leader, island) else 0
                merit = self.shaded(merit)
                if merit > most:
                    best = island
                    most = merit
        self.merit = 0 if best == NOTHING else most >> SHADE_BITS
        return best

    def forfeits(self, player: int, card: int) -> bool:
        """Whether this card would cost the player the rest of its turn."""
        return card == REMOVE and self.pieces.forfeits and not self.pieces.can_take_any(player)

    def take(self, player: int) -> None:
        pieces = self.pieces
        best = self.best_removal(player)
        if best >= pieces.supports:
            self.log[0] = best - pieces.supports
            pieces.shift(best - pieces.supports, pieces.spans + player)
        elif best != NOTHING:
            self.log[1] = best
            pieces.set_stone(best, 0)
        self.routes.version += 1

    def appeal(self, player: int, card: int) -> int:
        """How much it gains to play this card now."""
        if card >= DRAGON:
            return 0
        if card >= MOVE1:
            self.best_walk(player, card)
            # A jump is seldom open, and saves the other pawn cards for later.
            return self.merit * 7 // 4 if card == JUMP and self.merit > 0 else self.merit
        if self.forfeits(player, card):
            return FORFEIT
        if card == REMOVE:
            self.best_removal(player)
            return self.merit - 13
        total = 0
        for part in range(card % 2 + 1):
            if STONE1 <= card < PLANK1:
                total += 6 if self.wanted_island(player, part) != NOTHING else -4
            elif self.wanted_span(player, part) != NOTHING:
                total += 7
            else:
                self.spare_plank(player)
                total += self.merit
        return total
