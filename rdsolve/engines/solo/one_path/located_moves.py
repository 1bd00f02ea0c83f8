"""The pawn's moves in a one-path search that knows where on the board the pawn is.

They are the game's own moves, but that a dumped plank gets a span only when the pawn enters it. It
is then a *spur*, and lies there like any plank. It was laid no later than the last plank that was
dumped, so both its supports must have stood since then.

If there is a spur too many, one that the pawn has left counts as dumped again. Two are enough to
stop one plank from serving as both ends of a step.

A pawn that has yet to fall is followed too. It can't fall while the known planks give it a move.
"""

from rdsolve.engines.common.cards import JUMP, MOVE2
from rdsolve.engines.solo.codes import (
    AHEAD,
    AWAY,
    DUMPED,
    IN,
    LAZY_SPURS,
    MOST_SPURS,
    ON,
    ON_LEG,
    OWN,
    SIDE,
    SIZED,
    SOME_PLANK,
)
from rdsolve.engines.solo.one_path.pawn_moves import PawnMoves


class LocatedMoves(PawnMoves):
    """A place is a village, or the number of villages plus a span. A move begins on `start`."""

    def try_located(self, card: int) -> bool:
        state = self.state
        start = self.now.place()
        if self.now.falls() and not self.has_known_move(card, start) and self.try_falling(card):
            return True
        if start < state.villages and card == JUMP:
            return self.jump_from_village and self.try_jumps_at(start, start)
        if start < state.villages:
            return self.try_planks_on(card, start, start)
        span = start - state.villages
        if self.try_end(card, state.end_a[span], start):
            return True
        if self.try_end(card, state.end_b[span], start):
            return True
        return state.parallel and card != JUMP and self.try_span(card, span, start, False)

    def has_known_move(self, card: int, start: int) -> bool:
        """It may miss one. A `move2` is known to have a second step only if that may lead back."""
        state = self.state
        span = start - state.villages
        if card == MOVE2 and not (state.u_turn and (span >= 0 or not state.shut[start])):
            return False
        if span < 0:
            return card != JUMP and self.has_place_on(start, start)
        a = state.end_a[span]
        b = state.end_b[span]
        if card == JUMP:
            return self.has_known_jump(a, start) or self.has_known_jump(b, start)
        return self.has_place_on(a, start) or self.has_place_on(b, start)

    def has_known_jump(self, support: int, start: int) -> bool:
        state = self.state
        if support < state.villages and not state.across_village:
            return False
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            if not self.facts.costs.held[span] or state.villages + span == start:
                continue
            far = state.end_a[span] + state.end_b[span] - support
            if self.has_place_on(far, state.villages + span):
                return True
            if self.jump_on_same_stone and self.has_place_on(support, start):
                return True
        return False

    def has_place_on(self, support: int, start: int) -> bool:
        """Whether a known place is adjacent to `start` at this support, and not parallel to it."""
        state = self.state
        from_plank = support < state.villages and support != start
        if from_plank and not (state.shut[support] and state.across_village):
            return not state.shut[support]
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            if state.villages + span != start and self.now.planks_on(span):
                return True
        return False

    def try_end(self, card: int, support: int, start: int) -> bool:
        """Leave a plank by one of its ends."""
        if card != JUMP:
            return self.try_places_on(card, support, start)
        joins = support >= self.state.villages or self.state.across_village
        return joins and not self.is_passed(card, support) and self.try_jumps_at(support, start)

    def is_passed(self, card: int, support: int) -> bool:
        """Whether the pawn has left a support for good. Between parallel planks it passes through
        neither end, so a jump with one of those may use any support.
        """
        now = self.now
        passed = now.layout.stop[support] > now.at and now.at < self.facts.legs
        return passed and not (card == JUMP and self.state.parallel)

    def try_jumps_at(self, support: int, start: int) -> bool:
        """A plank that is parallel to the held one shares both its supports. So without
        `jump_on_same_stone` no jump begins or ends on it, and it takes the place of `start`.
        """
        state = self.state
        costs = self.facts.costs
        if not costs.held_load[support]:
            return False
        for i in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[i]
            over = state.villages + span
            if not costs.held[span] or (over == start and not self.jump_on_same_stone):
                continue
            barred = start if self.jump_on_same_stone else over
            if span == self.leg_from(support) and self.try_over_leg(barred):
                return True
            if self.try_places_on(JUMP, state.end_a[span] + state.end_b[span] - support, barred):
                return True
        return self.jump_on_same_stone and self.try_places_on(JUMP, support, start)

    def leg_from(self, support: int) -> int:
        """The span of the next leg, if this is the pawn's stop and it has set out; or -1."""
        at = 0 if self.now.falls() else self.now.at
        return self.facts.span[at] if at and support == self.facts.support[at] else -1

    def try_over_leg(self, start: int) -> bool:
        now = self.now
        now.pass_stop()
        now.save()
        found = self.try_places_on(JUMP, self.facts.support[now.at], start)
        now.forget()
        now.restore()
        return found

    def try_places_on(self, card: int, support: int, start: int) -> bool:
        """Enter a place that is adjacent, at this support, to a plank."""
        state = self.state
        if self.is_passed(card, support):
            return False
        if support >= state.villages:
            return self.try_planks_on(card, support, start)
        if support != start and not state.shut[support]:
            here = support == self.facts.support[self.now.at]
            if self.then_enter(card, IN if here else AWAY, support):
                return True
        return state.across_village and self.try_planks_on(card, support, start)

    def try_planks_on(self, card: int, support: int, start: int) -> bool:
        state = self.state
        ahead = self.leg_from(support)
        if ahead >= 0 and self.try_span(card, ahead, start, True):
            return True
        for i in range(state.touching[support], state.touching[support + 1]):
            if self.try_span(card, state.touching[i], start, False):
                return True
        return False

    def try_span(self, card: int, span: int, start: int, advance: bool) -> bool:
        """Parallel planks on a leg are not told apart: see `PieceMoves.try_replacing_leg`."""
        now = self.now
        state = self.state
        if card == JUMP and start == state.villages + span and not self.jump_on_same_stone:
            return False
        leg = self.facts.leg_on[span]
        known = now.planks_on(span)
        if known > (start == state.villages + span):
            if self.then_enter_span(card, span, advance):
                return True
            if now.laid >> leg & 1 or not state.parallel:
                return False
        elif not state.parallel and (known or self.facts.costs.held[span]):
            return False
        if now.longest_dump() < state.need[span] or self.is_bare_leg(span):
            return False
        if not self.may_hold_dump(span):
            return False
        if now.laid >> leg & 1:
            return self.then_enter_span(card, span, advance)
        return self.try_spurs(card, span)

    def is_bare_leg(self, span: int) -> bool:
        """A plank that goes there is laid as the leg, not dumped."""
        leg = self.facts.leg_on[span]
        return 0 < leg <= self.now.at and not self.now.leg(leg)

    def has_footing(self) -> bool:
        """Whether the pawn still has a place under it."""
        span = self.now.spot - 1 - self.state.villages
        return span < 0 or self.now.planks_on(span) > 0

    def may_hold_dump(self, span: int) -> bool:
        now = self.now
        a = self.state.end_a[span]
        b = self.state.end_b[span]
        ends = now.layout.stones(span)
        if ends & now.fresh or now.bits_in(ends & now.absent()) > (
            now.credits if now.eager else now.old_credits
        ):
            return False
        if self.facts.costs.barred[span]:
            return False
        return self.room(a) > 0 and self.room(b) > 0 and not self.is_crossed(span)

    def room(self, support: int) -> int:
        now = self.now
        load = now.bits_in(now.spurs_at(support))
        load += now.bits_in(now.layout.blockers_at[support] & now.blockers)
        load += now.bits_in(now.layout.legs_at[support] & now.laid)
        return self.facts.costs.capacity[support] - load

    def is_crossed(self, span: int) -> bool:
        state = self.state
        for i in range(state.crossing[span], state.crossing[span + 1]):
            if self.now.planks_on(state.crossing[i]):
                return True
        return False

    def try_spurs(self, card: int, span: int) -> bool:
        now = self.now
        need = self.state.need[span]
        planks = self.choices(DUMPED, need, False)
        while planks:
            now.own = now.own_planks.moved(now.own, planks % 8 - 1, ON_LEG, -self.state.bit[need])
            if self.then_enter_spur(card, span, OWN):
                return True
            planks >>= 3
        for size in range(need, self.state.sizes + 1):
            if now.dumped >> size & 1 and now.in_pool(size):
                now.place_dump(size)
                if self.then_enter_spur(card, span, size if now.detail == SIZED else SOME_PLANK):
                    return True
                if now.detail != SIZED:
                    break
        return False

    def then_enter_spur(self, card: int, span: int, size: int) -> bool:
        self.now.forget_spurs((MOST_SPURS if self.now.eager else LAZY_SPURS) - 1)
        self.now.add_spur(span, size, 0)
        return self.then_enter_span(card, span, False)

    def then_enter_span(self, card: int, span: int, advance: bool) -> bool:
        now = self.now
        state = self.state
        k = self.facts.leg_on[span]
        if advance:
            now.spot = 0
            return self.then_advance(card)
        if k and now.at <= k <= now.at + 1 and now.leg(k):
            return self.then_enter(card, AHEAD if k == now.at else ON, state.villages + span)
        beside = self.facts.support[now.at] in (state.end_a[span], state.end_b[span])
        return self.then_enter(card, SIDE if beside else AWAY, state.villages + span)

    def then_enter(self, card: int, mode: int, place: int) -> bool:
        """The `mode` is for a pawn that has no fall ahead."""
        now = self.now
        now.spot = place + 1 if now.falls() or mode in (SIDE, AWAY) else 0
        return self.then_wander(card) if now.falls() else self.then_stand(card, mode)
