"""The pawn's moves in a one-path search.

A step passes through one support, and a jump through one or two. Once the pawn has passed through
a stop for the last time it is on the next leg. Until then it is followed exactly while it touches
the stop, since with few planks much depends on which one it stands on, and on how many steps it
took to get there. Further away, only its distance is known.

                      SIDE, DUMP ---- AWAY
                          |
    passed ==== ON ==== stop ==== AHEAD ==== next stop ---- AWAY
"""

from rdsolve.engines.common.cards import JUMP, MOVE2
from rdsolve.engines.solo.codes import (
    AHEAD,
    AWAY,
    DUMP,
    DUMPED,
    FALL,
    IN,
    LOOSE,
    NO_CARD,
    ON,
    SIDE,
    STEP,
    TETHERED,
    WALKING,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.state import PathState
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget


class PawnMoves:
    """Each `try_` method makes its moves in turn, and says whether one of them wins."""

    def __init__(self, task: Task, state: SoloState, facts: PathFacts, budget: Budget) -> None:
        self.state = state
        self.facts = facts
        self.now = PathState(state, facts, 2 * task.horizon, budget)
        self.ordered = task.ordered
        self.jump_on_same_stone = task.rules.jump_on_same_stone
        self.jump_from_village = task.rules.jump_from_village
        self.loses_any = task.rules.lose_plank == "any"
        self.move2_may_stay = task.rules.move2_may_stay

    def then(self, card: int, kind: int, x: int, y: int) -> bool:
        """End a move whose effect is already made, search on, and take the move back."""
        raise NotImplementedError

    def try_located(self, card: int) -> bool:
        raise NotImplementedError

    def choices(self, place: int, least: int, longest_first: bool) -> int:
        now = self.now
        sizes = -self.state.bit[least]
        return now.own_planks.choices(now.own, place, sizes, longest_first) if now.own else 0

    def then_stand(self, card: int, mode: int) -> bool:
        self.now.mode = mode
        return self.then(card, STEP, 0, mode in (IN, AHEAD))

    def then_advance(self, card: int) -> bool:
        self.now.pass_stop()
        self.now.mode = ON
        return self.then(card, STEP, 0, 1)

    def try_pawn_card(self, card: int) -> bool:
        if self.now.located:
            return self.try_located(card)
        if self.now.falls():
            return self.try_falling(card) or self.then_wander(card)
        return self.try_jumps() if card == JUMP else self.try_steps(card)

    def try_falling(self, card: int) -> bool:
        now = self.now
        stays = card != JUMP and (now.mode != LOOSE or (card == MOVE2 and self.move2_may_stay))
        if stays or now.pending != NO_CARD:
            return False
        now.mode = IN
        now.spot = 0
        return self.then(card, FALL, 0, 0)

    def then_wander(self, card: int) -> bool:
        """Move a pawn that has yet to fall."""
        return self.then_stand(card, LOOSE if card == JUMP else min(self.now.mode, TETHERED))

    def is_gate(self) -> bool:
        """Whether the stop is a village whose planks are not adjacent to each other."""
        return self.facts.village[self.now.at] > 0 and not self.state.across_village

    def is_full(self) -> bool:
        """Whether the held planks and the pawn's own leave the stop no room for one to enter."""
        now = self.now
        return self.facts.room[now.at] <= (now.mode < IN)

    def try_steps(self, card: int) -> bool:
        now = self.now
        mode = now.mode
        if mode < AWAY:
            if self.try_through(card, mode == IN or not self.is_gate()):
                return True
            if self.state.parallel and (self.try_planks_here(card, True) or self.try_staying(card)):
                return True
            return mode != IN and self.leads_away() and self.then_stand(card, AWAY)
        if mode == AWAY and self.try_planks_here(card, now.at == self.facts.legs):
            return True
        for other in range(max(mode - 1, AWAY), min(mode + 1, self.furthest()) + 1):
            if self.then_stand(card, other):
                return True
        return False

    def try_staying(self, card: int) -> bool:
        """Step to a parallel plank on the same leg. Those are not told apart: the pawn may have
        come by the one that counts as dumped, and be free to take that back once it is off it.
        """
        now = self.now
        if now.mode not in (ON, AHEAD) or self.is_full():
            return False
        dumped = now.longest_dump() > 0 and now.has_room_for_dump()
        return (dumped or now.settled + now.sides(now.at) > 0) and self.then_stand(card, now.mode)

    def furthest(self) -> int:
        """The mode that stands for every greater distance too."""
        return AWAY + max(self.facts.depth[self.now.at] - 1, 0)

    def may_enter_next_leg(self) -> bool:
        """Not from the one before, if a single plank must serve as both: it can't be moved while
        the pawn is on it. A state without sizes would not know that.
        """
        now = self.now
        if now.mode == AHEAD or (now.mode == ON and self.facts.apart[now.at]):
            return False
        return now.at > 0 and now.leg(now.at) > 0

    def try_through(self, card: int, onto_planks: bool) -> bool:
        """Pass through the stop, for the last time or not, or enter it if it is a village."""
        now = self.now
        k = now.at
        onto_planks = onto_planks and not self.is_full()
        if onto_planks and self.may_enter_next_leg() and self.then_advance(card):
            return True
        if self.facts.village[k] and now.mode != IN and self.then_stand(card, IN):
            return True
        return onto_planks and self.try_planks_here(card, True)

    def try_planks_here(self, card: int, behind: bool) -> bool:
        """Go to another plank on the stop, to pass through the stop later.

        The leg `behind` can't be entered from its other end, if that has been left for good.
        """
        now = self.now
        k = now.at
        if self.is_full():
            return False
        if behind and now.mode != ON and now.leg(k + 1) and self.then_stand(card, ON):
            return True
        if self.may_enter_next_leg() and self.then_stand(card, AHEAD):
            return True
        if now.sides(k) > (now.mode == SIDE) and self.then_stand(card, SIDE):
            return True
        if now.mode != DUMP and now.settled and self.then_stand(card, DUMP):
            return True
        return now.longest_dump() > 0 and now.has_room_for_dump() and self.try_dumped(card)

    def try_dumped(self, card: int) -> bool:
        """Step on a dumped plank, which turns out to lie on this stop.

        Of the sizes that never run out, the longest will do. One of the hero's own planks needs
        only a least size, and all between two thresholds are alike.
        """
        now = self.now
        alike = False
        for size in range(self.state.sizes, self.facts.shortest[now.at] - 1, -1):
            if now.dumped >> size & 1 and now.in_pool(size) and not (alike and now.abounds(size)):
                alike = alike or now.abounds(size)
                if self.try_settling(card, size, -1):
                    return True
            if now.own and self.facts.thresholds[now.at] >> size & 1:
                planks = self.choices(DUMPED, size, False)
                while planks:
                    if self.try_settling(card, size, planks % 8 - 1):
                        return True
                    planks >>= 3
        return False

    def try_settling(self, card: int, size: int, own: int) -> bool:
        """Its far end may rest on a credit even if it could rest on a stone, which may then go."""
        now = self.now
        if now.is_anchored(size, 0):
            now.settle(size, own)
            if self.then_stand(card, DUMP):
                return True
        ends = now.far_ends(size)
        for stone in range(self.facts.stones if ends else 0):
            if ends >> stone & 1:
                now.spend_credit(self.state.bit[stone])
                now.laden = stone
                now.settle(size, own)
                if self.then_stand(card, DUMP):
                    return True
        return False

    def leads_away(self) -> bool:
        """Whether there may be a place to step to at the far end of the pawn's plank."""
        now = self.now
        facts = self.facts
        k = now.at
        if now.mode == ON:
            return k == facts.legs and facts.back_step + now.dumps + now.longest_dump() > 0
        if now.mode == AHEAD:
            onward = facts.village[k - 1] + now.leg(k - 1) + now.sides(k - 1)
            return onward > 0 or now.longest_dump() >= facts.shortest[k - 1]
        known = facts.side_on[k] > 0 if now.mode == SIDE else now.settled >= facts.link[k]
        return known or now.dumps + now.longest_dump() + now.trail > 0

    def try_jumps(self) -> bool:
        """Over a held plank on the stop, or over one that the pawn meets at another support."""
        now = self.now
        facts = self.facts
        k = now.at
        mode = now.mode
        if mode == IN and not self.jump_from_village:
            return False
        if facts.beside_pawn[k] and mode < AWAY and (mode == IN or not self.is_gate()):
            if facts.held[k] and self.try_landings():
                return True
            if self.jump_on_same_stone and not self.is_gate() and self.try_through(JUMP, True):
                return True
            if self.has_landing() and self.then_stand(JUMP, AWAY):
                return True
            if self.state.parallel and self.try_planks_here(JUMP, True):
                return True
        if not self.meets_pawn_elsewhere():
            return False
        if facts.beside_pawn[k] and self.try_through(JUMP, not self.is_gate()):
            return True
        if facts.depth[k] == 0 and self.try_planks_here(JUMP, k == facts.legs):
            return True
        return self.then_stand(JUMP, self.furthest())

    def has_landing(self) -> bool:
        """Whether there may be a place at the far end of a held plank on the stop.

        A WALKING state is granted any plank that lay there, or that there is a span for.
        """
        now = self.now
        size = self.facts.landing[now.at]
        beyond = self.facts.beyond[now.at]
        if not size or beyond & now.blockers:
            return True
        if now.detail == WALKING and (beyond or size <= self.state.sizes):
            return True
        return (self.facts.held[now.at] > 0 and now.leg(now.at - 1) > 0) or now.may_land_on_dump()

    def meets_pawn_elsewhere(self) -> bool:
        """Whether the pawn's place may touch a held plank at a support other than the stop."""
        now = self.now
        facts = self.facts
        k = now.at
        if now.mode == ON:
            return k == facts.legs and facts.back_jump > 0
        if now.mode == AHEAD:
            return facts.beside_pawn[k - 1] > 0
        if now.mode >= AWAY:
            return facts.depth[k] >= 0 and now.mode == self.furthest()
        return now.mode != IN and facts.depth[k] == 0

    def try_landings(self) -> bool:
        """Jump over the next leg, and so through the next stop."""
        now = self.now
        now.pass_stop()
        now.mode = AWAY
        now.save()
        found = self.try_through(JUMP, not self.is_gate())
        now.forget()
        now.restore()
        return found
