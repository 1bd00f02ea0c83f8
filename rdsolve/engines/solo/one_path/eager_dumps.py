"""Getting rid of a plank in an `eager` one-path search: it becomes a spur at once, or is lost.

With few stones it has few places to go, and there it holds a stone down, takes up room or lies
across a leg. Only a plank that fits nowhere may be lost. The other levels let it vanish instead.

A spur keeps its colour, or it could come back as one that a reserve may hold, though it may not.
"""

from rdsolve.engines.common.cards import PLANK2
from rdsolve.engines.solo.codes import (
    FLOAT,
    LAY,
    MOST_SPURS,
    NO_CARD,
    ON_LEG,
    OWN,
    RESERVED,
    UNSEEN,
)
from rdsolve.engines.solo.one_path.located_moves import LocatedMoves


class EagerDumps(LocatedMoves):
    """Two planks that are laid can be laid in either order. So `plank2` lays a leg before a spur,
    and two spurs in the order of their spans: `first_spur` is 1 plus the span of its first, or 0.

    A plank that fits nowhere still doesn't once another is laid. So one that is lost comes last, as
    if on a span past all the others. By then the credits under the other one have their places.
    """

    first_spur: int

    def try_dumps_in_place(self, card: int, first: int) -> bool:
        """On any span from the `first` on."""
        now = self.now
        state = self.state
        if self.try_losing(card, self.shortest_fit()):
            return True
        for span in range(first, state.spans):
            if not now.longest_reserve() >> state.need[span] or self.is_bare_leg(span):
                continue
            fits = self.is_vacant(span) and self.may_hold_dump(span)
            if fits and self.try_laying_spur(card, span):
                return True
        return False

    def is_vacant(self, span: int) -> bool:
        return self.state.parallel or not (self.now.planks_on(span) or self.facts.costs.held[span])

    def shortest_fit(self) -> int:
        """The least size that must be laid, wherever the pieces lie whose places are not known."""
        state = self.state
        shortest = state.sizes + 1
        if self.loses_any or self.now.longest_dump():
            return shortest
        for span in range(state.spans):
            if state.need[span] < shortest and self.is_surely_open(span):
                shortest = state.need[span]
        return shortest

    def is_surely_open(self, span: int) -> bool:
        state = self.state
        stones = self.now.layout.stones(span)
        if stones & self.now.absent() or state.covers[span] < state.covers[span + 1]:
            return False
        return self.is_vacant(span) and self.may_hold_dump(span)

    def try_losing(self, card: int, fit: int) -> bool:
        now = self.now
        sizes = self.state.bit[fit] - 1
        planks = now.own_planks.choices(now.own, RESERVED, sizes, False) if now.own else 0
        while planks:
            now.own = now.own_planks.moved(now.own, planks % 8 - 1, UNSEEN, sizes)
            if self.then_be_rid(card, FLOAT, 0, self.state.spans):
                return True
            planks >>= 3
        for size in range(1, fit):
            if now.reserve >> size & 1:
                now.release(size)
                if self.then_be_rid(card, FLOAT, size, self.state.spans):
                    return True
        return False

    def try_laying_spur(self, card: int, span: int) -> bool:
        now = self.now
        need = self.state.need[span]
        planks = self.choices(RESERVED, need, False)
        while planks:
            now.own = now.own_planks.moved(now.own, planks % 8 - 1, ON_LEG, -self.state.bit[need])
            if self.then_lay_spur(card, span, OWN, 0):
                return True
            planks >>= 3
        for size in range(need, self.state.sizes + 1):
            if now.reserve >> size & 1:
                colour = now.colour(size)
                now.release(size)
                if self.then_lay_spur(card, span, size, colour):
                    return True
        return False

    def then_lay_spur(self, card: int, span: int, size: int, colour: int) -> bool:
        self.now.forget_spurs(MOST_SPURS - 1)
        self.now.add_spur(span, size, colour)
        return self.then_be_rid(card, LAY, 0 if size == OWN else size, span)

    def then_be_rid(self, card: int, kind: int, size: int, span: int) -> bool:
        self.first_spur = span + 1 if card == PLANK2 and self.now.pending == NO_CARD else 0
        found = self.then(card, kind, size, span + 1 if kind == LAY else 0)
        self.first_spur = 0
        return found
