"""The pawn's moves in a one-path search.

A step or a jump passes through a support. Once the pawn has passed through a stop for the last time
it is on the next leg, and whatever it did there before that is time spent aside.
"""

from rdsolve.engines.common.cards import JUMP, MOVE2
from rdsolve.engines.solo.codes import (
    ASIDE,
    BACK_JUMP,
    BACK_STEP,
    FALL,
    IN,
    LOOSE,
    NO_CARD,
    ON,
    START,
    STEP,
    TETHERED,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.state import PathState
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task


class PawnMoves:
    """Each `try_` method makes its moves in turn, and says whether one of them wins."""

    def __init__(self, task: Task, state: SoloState, facts: PathFacts) -> None:
        self.state = state
        self.facts = facts
        self.now = PathState(state, facts, 2 * task.horizon)
        self.jump_on_same_stone = task.rules.jump_on_same_stone
        self.jump_from_village = task.rules.jump_from_village
        self.move2_may_stay = task.rules.move2_may_stay

    def then(self, card: int, kind: int, x: int, y: int) -> bool:
        """End a move whose effect is already made, search on, and take the move back."""
        raise NotImplementedError

    def try_pawn_card(self, card: int) -> bool:
        if self.now.mode in (LOOSE, TETHERED):
            return self.try_falling(card)
        return self.try_jumps() if card == JUMP else self.try_steps(card)

    def try_falling(self, card: int) -> bool:
        now = self.now
        if card == JUMP or (now.mode == LOOSE and not (card == MOVE2 and self.move2_may_stay)):
            now.mode = IN
            if now.pending == NO_CARD and self.then(card, FALL, 0, 0):
                return True
            now.restore()
        return self.then_stand(card, LOOSE if card == JUMP else now.mode)

    def has_side(self) -> bool:
        """Whether the stop may have a free plank that is not one of its legs."""
        now = self.now
        facts = self.facts
        if self.has_fixed_side():
            return True
        return now.dumped >> facts.shortest[now.at] > 0 and now.room(now.at) > 0

    def has_fixed_side(self) -> bool:
        at = self.now.at
        return self.facts.side[at] > 0 or self.facts.resting[at] & self.now.blockers > 0

    def then_stand(self, card: int, mode: int) -> bool:
        self.now.mode = mode
        return self.then(card, STEP, 0, mode == IN)

    def then_advance(self, card: int) -> bool:
        self.now.pass_stop()
        self.now.mode = ON
        return self.then(card, STEP, 0, 1)

    def try_steps(self, card: int) -> bool:
        now = self.now
        facts = self.facts
        k = now.at
        mode = now.mode
        ahead = k > 0 and now.leg(k) > 0
        behind = now.leg(k + 1) > 0
        side = self.has_side()
        gate = facts.village[k] and not self.state.across_village
        if mode == IN:
            if ahead and self.then_advance(card):
                return True
            return (side or ahead or behind) and self.then_stand(card, ASIDE)
        if mode >= ON or mode == ASIDE:
            if ahead and not gate and (mode >= ON or side or behind):
                if mode == ASIDE and not behind and not self.has_fixed_side():
                    now.spend_dump()
                if self.then_advance(card):
                    return True
            if facts.village[k] and self.then_stand(card, IN):
                return True
        nearest = furthest = 0
        if mode < ON:
            nearest = max(mode - 1, 0)
            furthest = mode + 1
        elif mode >= START and (mode & BACK_STEP or now.dumped):
            furthest = 1
        elif gate or not (side or ahead):
            return False
        for depth in range(nearest, min(furthest, max(facts.depth[k], 0)) + 1):
            if self.then_stand(card, ASIDE + depth):
                return True
        return False

    def try_jumps(self) -> bool:
        """Over the next leg; over another held plank at this stop; or somewhere off the path."""
        now = self.now
        facts = self.facts
        k = now.at
        mode = now.mode
        gate = facts.village[k] and not self.state.across_village
        if mode == IN and not self.jump_from_village:
            return False
        if facts.beside_pawn[k]:
            touches = mode == IN or (not gate and (mode >= ON or self.has_other_plank()))
            if touches and facts.held[k] and self.try_landings():
                return True
            onward = k and now.leg(k) and not gate and (mode < ON or self.jump_on_same_stone)
            if onward and self.then_advance(JUMP):
                return True
            # From a leg, a jump reaches the gate's village only over a plank parallel to the leg.
            inward = mode < ON or (mode != IN and (not gate or self.state.parallel))
            if inward and facts.village[k] and self.then_stand(JUMP, IN):
                return True
            if (touches or mode < ON) and self.then_stand(JUMP, ASIDE):
                return True
        elif mode < ON and mode == facts.depth[k] and self.then_stand(JUMP, mode):
            return True
        return mode >= START and mode & BACK_JUMP > 0 and self.then_stand(JUMP, ASIDE)

    def has_other_plank(self) -> bool:
        return self.has_side() or self.now.leg(self.now.at + 1) > 0

    def try_landings(self) -> bool:
        now = self.now
        k = now.at - 1
        gate = self.facts.village[k] and not self.state.across_village
        if k and not gate and now.leg(k):
            now.pass_stop()
            if self.then_advance(JUMP):
                return True
        if self.facts.village[k]:
            now.pass_stop()
            if self.then_stand(JUMP, IN):
                return True
        now.pass_stop()
        if not gate and (self.has_side() or (k and now.leg(k))):
            now.mode = ASIDE
            return self.then(JUMP, STEP, 0, 1)
        now.restore()
        return False
