"""The work that a path state has left, counted for `CardBound`."""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import AHEAD, AWAY, IN, LOOSE, MAX_LEGS, NEVER, ON, TETHERED
from rdsolve.engines.solo.one_path.state import PathState

# Freeing more stones takes no fewer planks, so it is safe to look at no more than these.
MOST_FREED = 4
# When the last stone is put down, at stop 1 at the latest, the pawn has yet to leave stop 2.
LAST_FREED = 3


class Work:
    """`on_blockers` and `on_legs` have, for each stone that could be freed, the planks on it.

    For each size, `wanting` counts the bare legs that need it, and `tails` has the steps from the
    last of them on.
    """

    def __init__(self, now: PathState, card_bound: CardBound) -> None:
        self.now = now
        self.card_bound = card_bound
        self.wanting = zeros(self.now.state.sizes + 1)
        self.tails = zeros(self.now.state.sizes + 1)
        self.on_blockers = zeros(MAX_LEGS + 2)
        self.on_legs = zeros(MAX_LEGS + 2)
        self.fewest = 0

    def in_time(self) -> bool:
        now = self.now
        facts = now.facts
        planks = jumps = steps = tail = crossers = crowding = hops = 0
        for size in range(now.state.sizes + 1):
            self.wanting[size] = 0
        ahead = False
        for k in range(now.at + 1):
            hops |= facts.beside_pawn[k]
            if k:
                steps += facts.toll[k - 1] + 1 - facts.held[k]
                jumps += facts.need[k] == 0
            bare = k > 0 and facts.need[k] > 0 and not now.leg(k)
            if bare:
                planks += 1
                tail = tail or steps
                crossers |= facts.crossers[k]
                if not self.wanting[facts.need[k]]:
                    self.tails[facts.need[k]] = steps
                self.wanting[facts.need[k]] += 1
                if facts.cramped[k] or facts.cramped[k - 1]:
                    crowding = max(crowding, 1 - now.room(k), 1 + ahead - now.room(k - 1))
            ahead = bare
        fetches = lacking = long_planks = long_tail = 0
        wanted = 0
        nearest = NEVER
        for size in range(now.state.sizes, 0, -1):
            lacking += self.wanting[size] - (now.reserve >> size & 1)
            if self.wanting[size]:
                wanted += self.wanting[size]
                nearest = min(nearest, self.tails[size])
            if lacking > fetches:
                fetches, long_planks, long_tail = lacking, wanted, nearest
        falls = now.mode in (LOOSE, TETHERED)
        if not falls and now.mode != IN:
            steps += self.steps_back()
            hops |= now.mode != ON and facts.depth[now.at] >= 0
        clears = max(now.bits_in(crossers & now.blockers), crowding, fetches)
        owed = now.owed()
        lifts = self.lifts() if owed else 0
        self.card_bound.hops = hops
        if long_tail > max(tail, 2) and not self.long_legs_in_time(long_planks, long_tail, fetches):
            return False
        self.card_bound.tail = max(tail, 2)
        self.card_bound.refills = owed > 0 and lifts >= clears
        return self.card_bound.in_time(
            now.time,
            now.used,
            now.pending,
            now.bits_in(now.missing) - now.credits,
            planks,
            steps,
            max(clears, lifts) + owed,
            fetches,
            jumps,
            falls,
        )

    def long_legs_in_time(self, planks: int, tail: int, fetches: int) -> bool:
        """If it is long planks that must be fetched, the last is for a long leg, however many short
        ones lie between that and the goal. This counts as if the short ones were built.
        """
        now = self.now
        self.card_bound.tail = tail
        self.card_bound.refills = 0
        return self.card_bound.in_time(
            now.time, now.used, now.pending, 0, planks, 0, fetches, fetches, 0, 0
        )

    def steps_back(self) -> int:
        """The places that the pawn must enter before it can leave its stop for good."""
        now = self.now
        facts = now.facts
        if now.mode == AHEAD:
            return max(facts.toll[now.at], 1 - facts.held[now.at])
        far = now.mode >= AWAY and not facts.beside_pawn[now.at]
        return facts.toll[now.at] + (now.mode - AWAY + 1 if far else 0)

    def lifts(self) -> int:
        """The fewest planks to take off the stones that are owed.

        A stone that is borrowed must be put back, so only a spare one counts, or a stop's once the
        pawn has left it. By then both of that stop's legs have been laid.
        """
        now = self.now
        facts = now.facts
        count = 0
        for stone in range(facts.stones + 1):
            later = LAST_FREED <= stone <= now.at and facts.takeable >> stone & 1 > 0
            if later or now.spare >> stone & 1:
                self.on_blockers[count] = facts.resting[stone] & now.blockers
                self.on_legs[count] = now.state.bit[stone] if later or now.leg(stone) else 0
                if stone < now.at or now.leg(stone + 1):
                    self.on_legs[count] |= now.state.bit[stone + 1]
                count += 1
        self.fewest = NEVER
        if count >= now.owed():
            self.choose(count, min(now.owed(), MOST_FREED), 0, 0)
        return self.fewest

    def choose(self, among: int, wanted: int, blockers: int, legs: int) -> None:
        """Lower `fewest`, by every way to add that many of the first stones to those chosen."""
        planks = self.now.bits_in(blockers) + self.now.bits_in(legs)
        if planks >= self.fewest:
            return
        if not wanted:
            self.fewest = planks
            return
        for i in range(among - 1, wanted - 2, -1):
            self.choose(i, wanted - 1, blockers | self.on_blockers[i], legs | self.on_legs[i])
