"""The work that a path state has left, counted for `CardBound`.

The pawn enters the legs in order. So for each leg, all that it and the legs before it need is done
before the steps from there on. That is a *stage*, and each stage is a count of its own:

    pawn ==== a . . . b . . . c ==== d ==== goal
              |_______|                          the stage of a-b: one plank, then four steps
              |_______________|                  the stage of b-c: two planks, then three steps
"""

from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import (
    AHEAD,
    AWAY,
    IN,
    MAX_LEGS,
    MOST_FREED,
    NEVER,
    ON,
)
from rdsolve.engines.solo.one_path.colour_lock import ColourLock
from rdsolve.engines.solo.one_path.crowding import Crowding
from rdsolve.engines.solo.one_path.opening import Opening
from rdsolve.engines.solo.one_path.state import PathState
from rdsolve.engines.solo.one_path.third_plank import ThirdPlank


class Work:
    """The stages of the bare legs are numbered from the pawn. Stage n ends with leg `last[n]`, and
    has n legs, `clears[n]` removals of planks and `fetches[n]`. `lacking` counts, for each size,
    the planks that long or longer that the reserve lacks.

    `on_blockers` and `on_legs` have, for each stone that could be freed, the planks on it. The
    spurs are numbered after the legs. `fewest[n]` is the least number of planks to take, if n of
    the stones that are freed are under the `lock`, and `fewest_locked[n]` that of locked planks.
    `fewest_in_all[n]` also counts those that the `crowding` needs taken. `standing` has a bit for
    each of those stones that is on the board now.

    A `third` plank and its stone belong to each stage that ends after their stop.
    """

    def __init__(self, now: PathState, card_bound: CardBound, opening: Opening) -> None:
        self.now = now
        self.opening = opening
        self.card_bound = card_bound
        self.lacking = zeros(self.now.state.sizes + 2)
        self.last = zeros(MAX_LEGS + 2)
        self.clears = zeros(MAX_LEGS + 2)
        self.fetches = zeros(MAX_LEGS + 2)
        self.on_blockers = zeros(MAX_LEGS + 2)
        self.on_legs = zeros(MAX_LEGS + 2)
        self.lock = ColourLock(now, card_bound)
        self.fewest = zeros(MOST_FREED + 1)
        self.fewest_locked = zeros(MOST_FREED + 1)
        self.crowding = Crowding(now)
        self.third = ThirdPlank(now)
        self.fewest_in_all = zeros(MOST_FREED + 1)
        self.stages = self.steps = self.falls = self.standing = 0
        self.opens = False
        self.use_stages = self.use_lock = self.use_crowding = self.use_third_plank = True

    def in_time(self, opens: bool) -> bool:
        """Only a path's first state `opens`, and is then held to the `opening`."""
        now = self.now
        facts = now.facts
        self.opens = opens
        self.falls = now.falls()
        self.steps = facts.steps[now.at]
        self.card_bound.hops = facts.hops[now.at]
        if not self.falls and now.mode != IN:
            self.steps += self.steps_back()
            self.card_bound.hops |= now.mode != ON and facts.depth[now.at] >= 0
        if self.use_third_plank:
            self.third.set()
        if self.use_lock and self.owed_by(1):
            self.lock.set()
        self.count_stages()
        if not (self.stages and self.use_stages):
            return self.count_in_time(self.stages, 1, self.owed_by(1), 0)
        checked = self.stages
        if not self.stage_in_time(checked):
            return False
        for stage in range(self.stages - 1, 0, -1):
            if self.may_be_later(stage, checked):
                if not self.stage_in_time(stage):
                    return False
                checked = stage
        return True

    def count_stages(self) -> None:
        now = self.now
        facts = now.facts
        bare = facts.to_build[now.at] & ~now.laid
        self.stages = 0
        if not bare:
            return
        self.lacking[now.state.sizes + 1] = 0
        reserve = now.longest_reserve()
        for size in range(now.state.sizes, 0, -1):
            self.lacking[size] = self.lacking[size + 1] - (reserve >> size & 1)
        crossers = clears = fetches = 0
        for k in range(now.at, 0, -1):
            if k == self.third.plank:
                fetches = max(fetches, self.demand(facts.shortest[k]))
            if not bare >> k & 1:
                continue
            fetches = max(fetches, self.demand(facts.need[k] if now.sees_lengths() else 1))
            if facts.crossers[k] & now.blockers:
                crossers |= facts.crossers[k] & now.blockers
                clears = max(clears, now.bits_in(crossers))
            clears = max(clears, fetches)
            if facts.cramped[k] and clears < 2:
                clears = max(clears, 1 + (bare >> k + 1 & 1) - now.room(k))
            if facts.cramped[k - 1] and clears < 1:
                clears = max(clears, 1 - now.room(k - 1))
            self.stages += 1
            self.last[self.stages] = k
            self.clears[self.stages] = clears
            self.fetches[self.stages] = fetches

    def demand(self, need: int) -> int:
        """Note that a plank is to be laid. Gives how many must be fetched, for its sake."""
        fetches = 0
        for size in range(1, need + 1):
            self.lacking[size] += 1
            fetches = max(fetches, self.lacking[size])
        return fetches

    def may_be_later(self, stage: int, checked: int) -> bool:
        """Whether a stage is worth a count, when a longer one is in time. This only saves time.

        It must end with a removal, and have more than a step to make for each that it is spared.
        Or it ends at a missing stone and owes as many as the longer one, with fewer to choose from.
        """
        now = self.now
        k = self.last[stage]
        owed = self.owed_by(k)
        if self.clears[stage] == self.clears[stage - 1] and not (owed and now.missing >> k & 1):
            return False
        end = self.last[checked]
        if owed and now.missing >> k & 1 and owed == self.owed_by(end):
            return True
        spared = self.clears[checked] - self.clears[stage] + 2 * (self.owed_by(end) - owed)
        steps = now.facts.steps[k] - now.facts.steps[end]
        return steps > spared or now.facts.jumps[k] > now.facts.jumps[end]

    def owed_by(self, k: int) -> int:
        """How many stones must come off the board for the stops from the pawn's to stop k."""
        now = self.now
        owed = now.short - now.margin() + (self.third.stone >= k)
        return max(owed - now.bits_in(now.missing & now.state.bit[k] - 1), 0) if owed > 0 else 0

    def stage_in_time(self, stage: int) -> bool:
        """A stage may borrow the stones of later stops. But a line that does so has a removal more
        to make, before the last stone of the whole path is put down.
        """
        now = self.now
        k = self.last[stage]
        owed = self.owed_by(k)
        if self.count_in_time(stage, k, owed, 0):
            return True
        lent = now.facts.takeable & ~now.missing & now.state.bit[k] - 1
        if not (owed and lent and self.count_in_time(self.stages, 1, self.owed_by(1), -1)):
            return False
        return self.count_in_time(stage, k, owed, lent)

    def count_in_time(self, stage: int, k: int, owed: int, lent: int) -> bool:
        """Count a stage's work, with the stones up to stop k, and the steps from leg k on.

        `lent` has a bit for each stone that may be borrowed; or it is -1 for one removal more.
        """
        self.crowding.count = 0
        if stage and self.now.short and self.use_crowding:
            self.crowding.set(self.last[stage])
        if not owed:
            return self.cards_in_time(stage, k, 0, 0, self.crowding.beyond(0, 0), lent < 0)
        self.count_lifts(k, owed, max(lent, 0))
        for locked in range(MOST_FREED + 1):
            lifts, planks = self.fewest[locked], self.fewest_in_all[locked]
            if lifts == NEVER or not self.cards_in_time(stage, k, owed, lifts, planks, lent < 0):
                continue
            if not locked:
                return True
            planks = locked + 1 if self.third.stone >= k else self.lock.planks_under(locked, k)
            if self.lock.in_time(locked, self.fewest_locked[locked], planks):
                return True
        return False

    def cards_in_time(
        self, stage: int, k: int, owed: int, lifts: int, planks: int, more: int
    ) -> bool:
        """So many `planks` are taken. The `lifts` among them come before the last stone."""
        clears = max(self.clears[stage], planks)
        if not self.removals_in_time(stage, k, clears + owed + more, owed > 0 and lifts >= clears):
            return False
        early = owed > 0 and self.clears[stage] <= lifts < clears
        return not early or self.removals_in_time(stage, k, lifts + owed + more, True)

    def removals_in_time(self, stage: int, k: int, removals: int, refills: bool) -> bool:
        now = self.now
        facts = now.facts
        self.card_bound.tail = max(facts.steps[k], 2) if stage else 2
        self.card_bound.late_jumps = facts.jumps[k - 1] if stage else 0
        self.card_bound.refills = refills
        return self.card_bound.in_time(
            now.time,
            now.used,
            now.pending,
            now.bits_in(now.missing >> k) + (self.third.stone >= k) - now.credits,
            stage + (stage > 0 and self.third.plank >= self.last[stage]),
            self.steps,
            removals,
            self.fetches[stage],
            facts.jumps[now.at],
            self.falls,
        )

    def steps_back(self) -> int:
        """The places that the pawn must enter before it can leave its stop for good."""
        now = self.now
        facts = now.facts
        if now.mode == AHEAD:
            return max(facts.toll[now.at], 1 - facts.held[now.at])
        far = now.mode >= AWAY and not facts.beside_pawn[now.at]
        return facts.toll[now.at] + (now.mode - AWAY + 1 if far else 0)

    def count_lifts(self, k: int, owed: int, lent: int) -> None:
        """Set `fewest`, for the stones that are owed for the stops up to stop k.

        The last of those stops has its stone before the pawn leaves stop k + 1. The stones that
        are off the board then are spare, or `lent`, or from a stop that the pawn has left, and so
        whose legs have both been laid.
        """
        now = self.now
        facts = now.facts
        passed = facts.takeable & now.state.bit[now.at + 1] - 1 & -now.state.bit[k + 2]
        stones = passed | now.spare | lent
        count = stone = self.standing = 0
        while stones >> stone:
            if stones >> stone & 1:
                self.standing |= (~now.missing >> stone & 1) << count
                legs = now.laid | (now.state.bit[now.at + 1] - 1 if passed >> stone & 1 else 0)
                self.on_blockers[count] = facts.resting[stone] & now.blockers
                self.on_legs[count] = legs & 3 * now.state.bit[stone]
                if now.spurs:
                    self.on_legs[count] |= now.spurs_at(facts.support[stone]) << MAX_LEGS + 2
                count += 1
            stone += 1
        if self.third.stone > k:  # Its plank is numbered as leg 0, which no path has.
            self.on_blockers[count] = 0
            self.on_legs[count] = 1
            count += 1
        for locked in range(MOST_FREED + 1):
            self.fewest[locked] = self.fewest_locked[locked] = self.fewest_in_all[locked] = NEVER
        if count >= owed:
            self.choose(count, min(owed, MOST_FREED), 0, 0, 0, 0, 0)

    def choose(
        self,
        among: int,
        wanted: int,
        chosen: int,
        blockers: int,
        legs: int,
        planks: int,
        locked: int,
    ) -> None:
        """Lower `fewest`, by every way to add that many of the first stones to those chosen.

        No way is of use that takes as many planks as one with no locked stone.
        """
        lock = self.lock
        if not wanted:
            late = few_bits_in(blockers & lock.blockers) + few_bits_in(legs & lock.legs)
            opened = self.opened(chosen, legs) if self.opens else 0
            self.fewest[locked] = min(self.fewest[locked], max(planks, opened))
            self.fewest_locked[locked] = min(self.fewest_locked[locked], late)
            planks = max(planks + self.crowding.beyond(blockers, legs), opened)
            self.fewest_in_all[locked] = min(self.fewest_in_all[locked], planks)
            return
        for i in range(among - 1, wanted - 2, -1):
            on_blockers, on_legs = self.on_blockers[i], self.on_legs[i]
            more = planks + few_bits_in(on_blockers & ~blockers) + few_bits_in(on_legs & ~legs)
            if more < self.fewest_in_all[0]:
                late = locked + (on_blockers & lock.blockers | on_legs & lock.legs > 0)
                both = chosen | self.now.state.bit[i]
                self.choose(i, wanted - 1, both, blockers | on_blockers, legs | on_legs, more, late)

    def opened(self, chosen: int, legs: int) -> int:
        """The opening's planks, and the legs on missing stones, which can only be laid after it."""
        later = legs & (self.now.missing * 2 | self.now.missing)
        return self.opening.lifts[few_bits_in(chosen & self.standing)] + few_bits_in(later)


def few_bits_in(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count
