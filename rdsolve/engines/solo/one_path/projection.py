"""How a position becomes a path state, and how that gives up its detail, level by level.

| stones          | levels                                                       |
|-----------------|--------------------------------------------------------------|
| few and short   | eager; located and SIZED; located and COUNTED; COUNTED       |
| many, but short | SIZED; COUNTED                                               |
| enough          | SIZED; ANY_SIZE                                              |

A search that always locates the pawn has the first row's levels for any stones, except eager.

The last level is always WALKING. With few planks, or with no `remove` to bring any back, a located
path has more states without their sizes than with them. So it gives up its sizes and its location
at once. ANY_SIZE is left out if planks are scarce: it then refutes too little to pay.
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import (
    ANY_SIZE,
    COUNTED,
    DUMPED,
    FEW_PLANKS,
    FLOATING,
    FOREIGN,
    IN,
    LOOSE,
    ON,
    PLENTY,
    SIZED,
    SOME_PLANK,
    TETHERED_TWICE,
    WALKING,
)
from rdsolve.engines.solo.one_path.state import PathState


class Projection:
    def __init__(self, now: PathState, removes: bool) -> None:
        self.now = now
        self.state = self.now.state
        self.facts = self.now.facts
        self.in_play = zeros(self.state.sizes + 1)
        self.left = zeros(self.state.sizes + 1)
        self.counts_located = removes and self.state.movable > FEW_PLANKS
        self.count_sizes()

    def count_sizes(self) -> None:
        for plank in range(self.state.movable):
            self.in_play[self.state.size[plank]] += 1

    def project(self, falls: bool, scarce: bool) -> None:
        """Take the path state of the present state. Unless planks are `scarce`, none runs out.

        The pawn never steps on a sketch's floating planks, so they don't count as dumped.
        """
        now = self.now
        state = self.state
        facts = self.facts
        now.time = state.time
        now.used = state.used & 255
        now.idles = state.dragon_limit[state.time] - state.dragons
        now.pending = state.pending
        now.at = facts.legs
        now.detail = SIZED
        now.unpack_location(0)
        now.fresh = now.old_credits = now.spurs = 0
        now.dumped = now.dumps = now.settled = now.trail = now.own = now.credits = 0
        now.blockers = state.bit[facts.blockers] - 1
        now.reserve = now.colours = now.pool = now.missing = now.laid = now.laden = 0
        for k in range(facts.legs + 1):
            now.missing |= 0 if state.firm[facts.support[k]] else state.bit[k]
        now.short = facts.short
        now.credits = min(state.credits, now.supply())
        now.spare = facts.spare
        for word in range(now.words):
            now.lying[word] = 0
        for plank in range(state.movable):
            span = state.where[plank]
            if state.reserve[state.size[plank]] == plank:
                now.hold(state.size[plank], state.colour[plank] + 1)
            elif span == FLOATING or (
                span >= 0 and facts.number[plank] < 0 and not facts.leg_on[span]
            ):
                now.add_to_pool(state.size[plank])
        if not scarce:
            now.pool = now.ample
        for plank in range(state.movable):
            span = state.where[plank]
            if span >= 0 and facts.leg_on[span] and not facts.is_double(plank):
                now.lay(facts.leg_on[span], state.size[plank])
            elif span >= 0 and facts.leg_on[span] and facts.number[plank] < 0:
                now.dump(state.size[plank])
        for k in range(1, facts.legs + 2):
            if now.short and facts.foreign[k] >= 0:
                now.set_leg(k, FOREIGN)
        now.mode = self.first_mode(falls)

    def first_mode(self, falls: bool) -> int:
        state = self.state
        if not falls:
            return IN if state.pawn < state.villages else ON
        # Only a pawn that can retrace its steps is sure to have a next one.
        retraces = state.u_turn and not state.shut[state.pawn]
        steps = 0
        for place in range(state.villages + state.movable if retraces else 0):
            # No removal takes away a step into a village.
            steps += state.can_step(state.pawn, place) * (1 + (place < state.villages))
        return min(LOOSE + steps, TETHERED_TWICE)

    def put_off_sizes(self) -> None:
        """Move the planks of the hero's colour from `reserve` to `own`."""
        now = self.now
        sizes = 0
        for size in range(1, self.state.sizes + 1):
            if now.colour(size) == self.state.home + 1:
                sizes |= 1 << size
        now.own = now.own_planks.start(sizes)
        sizes = now.own_planks.longest_reserve(now.own)
        for size in range(1, self.state.sizes + 1):
            if sizes >> size & 1:
                now.release(size)

    def locate_pawn(self) -> None:
        """The margin grows by the whole supply, so that the stones are never forgotten."""
        now = self.now
        now.located = 1
        now.spot = self.state.place() + 1 if now.falls() else 0
        now.short += self.facts.supply.size
        now.credits = min(self.state.credits, now.credits + now.supply())

    def drop_detail(self) -> None:
        now = self.now
        if now.eager:
            now.forget_spurs(0)
            now.eager = 0
            now.old_credits = now.credits if now.longest_dump() else 0
        elif self.drops_location():
            self.only_count()
            self.forget_location()
        elif now.detail == SIZED and now.pool == now.ample and not now.short:
            self.allow_any_size()
        elif now.detail == COUNTED or not now.short:
            self.only_walk()
        else:
            self.only_count()

    def drops_location(self) -> bool:
        """Whether the next level is the first in which the pawn is not located."""
        now = self.now
        last = now.detail == COUNTED or not self.counts_located
        return last and now.located > now.eager

    def forget_location(self) -> None:
        """Only for a pawn that is on the path, or has yet to fall."""
        now = self.now
        now.spot = 0
        now.forget_spurs(0)
        now.unpack_location(0)
        now.fresh = now.old_credits = 0
        now.short -= self.facts.offset
        if now.short <= 0 or self.facts.supply.plenty:
            now.short = 1
            now.forget_stones()
        self.fit_pattern()

    def fit_pattern(self) -> None:
        """Forget what a `Pattern` has no name for. Stones on other islands are only counted."""
        now = self.now
        state = self.state
        if now.sees_only_pattern():
            standing = self.facts.standing
            others = now.bits_in(now.spare >> standing)
            now.spare &= state.bit[standing] - 1
            now.spare |= state.bit[others] - 1 << standing
            now.blockers &= state.bit[now.pattern.blockers] - 1
            now.settled = self.facts.costs.longest if now.settled else 0
            now.laden = 0

    def allow_any_size(self) -> None:
        """From now on a reserve of longer planks is never worse, whatever their colours. So it is
        enough to lay the shortest that fits, to dump the shortest, and to fetch the longest.
        """
        now = self.now
        if now.own:
            now.reserve = now.longest_reserve()
            now.dumps = min(now.dumps + now.own_planks.planks_at(now.own, DUMPED), PLENTY)
            now.own = 0
        now.detail = ANY_SIZE
        now.pool = now.ample
        now.colours = 0
        now.dumped = now.every_size if now.dumps else 0
        for k in range(1, now.last_leg() + 1):
            if 0 < now.leg(k) < FOREIGN:
                now.set_leg(k, SOME_PLANK)
        for i in range(now.count_spurs()):
            now.set_spur(i, now.spur(i), SOME_PLANK, 0)

    def only_count(self) -> None:
        """Make the reserve's planks the longest that there are. The shortest is always laid."""
        now = self.now
        if now.detail == SIZED:
            self.allow_any_size()
        planks = now.bits_in(now.reserve)
        now.detail = COUNTED
        now.dumps = PLENTY
        now.dumped = now.every_size
        now.reserve = now.trail = 0
        for _ in range(planks):
            now.reserve |= 1 << now.longest_lacking()
        self.fit_pattern()

    def has_planks(self) -> bool:
        """Without sizes, a removal makes a plank from nothing. Say whether the game has enough for
        those that lie in known places, and drop from the reserve any that it has not left over.

        While stones are `short`, a real line has a copy here that takes each known plank when it
        does. Each is then a real plank of its own, unless a settled one is parallel to a leg.
        """
        now = self.now
        left = self.state.movable - now.bits_in(now.laid) - now.bits_in(now.blockers)
        left -= now.count_spurs() + (now.settled > 0 and not self.state.parallel)
        while now.reserve and now.bits_in(now.reserve) > left:
            now.release(now.bits_in((now.reserve & -now.reserve) - 1))
        return left >= 0

    def has_sizes(self) -> bool:
        """Whether each of those can have a plank that is long enough, by Hall's theorem."""
        now = self.now
        if not now.sees_lengths():
            return True
        state = self.state
        facts = self.facts
        for size in range(state.sizes + 1):
            self.left[size] = self.in_play[size]
        for k in range(1, facts.legs + 1):
            self.left[facts.need[k]] -= now.laid >> k & 1
        for i in range(facts.blockers):
            self.left[state.size[facts.blocker[i]]] -= now.blockers >> i & 1
        for i in range(now.count_spurs()):
            self.left[state.need[now.spur(i)]] -= 1
        longer = 0
        for size in range(state.sizes, 0, -1):
            longer += self.left[size]
            if longer < 0:
                return False
        return True

    def only_walk(self) -> None:
        """Be generous to the point where the path is built, and only the walk is left."""
        now = self.now
        now.forget_stones()
        now.detail = WALKING
        now.credits = now.missing = now.reserve = now.colours = now.blockers = 0
        now.dumped = now.settled = now.trail = now.own = 0
        now.dumps = PLENTY
        now.pool = now.ample
        for k in range(1, now.at + 2):
            built = self.facts.need[k] if k <= now.at else now.leg(k)
            now.set_leg(k, SOME_PLANK if built else 0)
