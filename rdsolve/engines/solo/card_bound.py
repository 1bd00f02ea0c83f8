"""Whether the hero's cards can do a given amount of work by a deadline.

The work is what one route still needs, counted with no regard to where on the board it is:

| count     | of                                                                              |
|-----------|---------------------------------------------------------------------------------|
| `stones`  | stones to put down                                                              |
| `planks`  | planks to lay                                                                   |
| `steps`   | places to enter, the goal included                                              |
| `clears`  | removals needed before the last plank is laid                                   |
| `fetches` | those removals that supply a plank                                              |
| `jumps`   | pawns to jump over                                                              |
| `falls`   | 1 if the route starts from home, after a fall                                   |

`tail` is the number of steps from the last new plank on, itself included, and `late_jumps` that of
the jumps after it. `hops` says whether a pawn stands near enough for a jump to serve as a step.
`refills` says that the removals all serve to free stones. At every moment of a real line:

- with `refills`, clears > 0 gives stones > 0;
- a missing stone has two unlaid planks, so stones > 0 gives planks > stones;
- a plank that is not yet fetched is not yet laid, so planks >= fetches; and clears > 0 gives
  planks > 0;
- an unlaid plank is not yet entered, so planks > 0 gives steps >= planks + tail - 1, and
  jumps >= late_jumps;
- each jump is followed by an entry of its own, so steps >= jumps.

Each floor rises with the counts that it is built from. So a schedule in which each card does all
that the floors allow is never behind the real line that plays the same cards.
"""

from rdsolve.engines.common.cards import (
    DRAGON,
    JUMP,
    MOVE1,
    MOVE2,
    PLANK1,
    PLANK2,
    REMOVE,
    STONE1,
    STONE2,
)
from rdsolve.engines.common.tables import numbers
from rdsolve.engines.solo.codes import NO_CARD
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.verdicts import Verdicts
from rdsolve.questions.budget import Budget

# Each card only helps those after it, so a turn loses nothing by keeping to this order.
BEST_ORDER = (REMOVE, STONE2, STONE1, PLANK2, PLANK1, JUMP, MOVE2, MOVE1)


class CardBound:
    def __init__(self, task: Task, budget: Budget) -> None:
        self.budget = budget
        self.verdicts = Verdicts(2, budget)
        self.phase = task.phase
        self.allowed = task.allowed
        self.written = task.written
        self.cancelled = task.cancelled
        self.ends_turn = task.ends_turn
        self.ordered = task.ordered
        self.order = numbers(BEST_ORDER)
        self.tail = 2
        self.late_jumps = self.hops = self.refills = self.deadline = 0

    def in_time(
        self,
        time: int,
        used: int,
        pending: int,
        stones: int,
        planks: int,
        steps: int,
        clears: int,
        fetches: int,
        jumps: int,
        falls: int,
    ) -> bool:
        """Set `deadline`, `tail`, `late_jumps`, `hops` and `refills` first."""
        clears = max(clears, fetches)
        stones = max(stones, self.stone_floor(clears))
        planks = max(planks, plank_floor(stones, clears, fetches))
        steps = max(steps, self.step_floor(planks, jumps))
        if planks == 0:
            self.tail = 2
            self.late_jumps = 0
        used &= 255
        if pending == STONE2:
            stones = max(stones - 1, self.stone_floor(clears))
        elif pending == PLANK2:
            planks = max(planks - 1, plank_floor(stones, clears, fetches))
        if pending != NO_CARD:
            used = 0 if self.ends_turn[time] else used
            time += 1
        return self.search(time, used, stones, planks, steps, clears, fetches, jumps, falls)

    def stone_floor(self, clears: int) -> int:
        return self.refills if clears else 0

    def step_floor(self, planks: int, jumps: int) -> int:
        return max(jumps, planks + self.tail - 1 if planks else 0)

    def search(
        self,
        time: int,
        used: int,
        stones: int,
        planks: int,
        steps: int,
        clears: int,
        fetches: int,
        jumps: int,
        falls: int,
    ) -> bool:
        left = self.deadline - time
        if steps == 0 or steps > 2 * left or clears > left:
            return steps == 0 and left >= 0
        memo = self.verdicts.memo
        when = self.phase[time] << 8 | used
        memo.key[0] = ((when << 10 | jumps) << 10 | self.tail) << 1 | self.hops
        memo.key[0] = (memo.key[0] << 10 | self.late_jumps) << 1 | (self.refills if clears else 0)
        memo.key[1] = (((stones << 10 | planks) << 10 | steps) << 10 | clears) << 10 | fetches
        memo.key[1] = memo.key[1] << 1 | falls
        entry = self.verdicts.entry()
        if self.verdicts.loses(entry, left) or self.verdicts.wins(entry, left):
            return self.verdicts.wins(entry, left)
        if entry & 1023 == 1023:
            self.budget.poll()
        found = (
            used > 0 or self.parts_in_time(time, stones, planks, steps, clears, fetches, jumps)
        ) and self.try_cards(time, used, stones, planks, steps, clears, fetches, jumps, falls)
        self.verdicts.note(entry, left, found)
        return found

    def parts_in_time(
        self, time: int, stones: int, planks: int, steps: int, clears: int, fetches: int, jumps: int
    ) -> bool:
        """Less work is done no later. Many counts have the same steps, or the same removals, so
        this spares trying every way to do the rest when one of those alone is too slow.
        """
        if planks and not self.search(time, 0, 0, 0, steps, 0, 0, jumps, 0):
            return False
        s = self.stone_floor(clears)
        p = plank_floor(s, clears, fetches)
        j = self.late_jumps
        m = self.step_floor(p, j)
        if not clears or not (stones > s or jumps > j or planks > p or steps > m):
            return True
        return self.search(time, 0, s, p, m, clears, fetches, j, 0)

    def try_cards(
        self,
        time: int,
        used: int,
        stones: int,
        planks: int,
        steps: int,
        clears: int,
        fetches: int,
        jumps: int,
        falls: int,
    ) -> bool:
        progress = False
        passed = 0
        for i in range(DRAGON):
            card = self.order[i]
            # Any card may be the one that falls, and must then come before the other two.
            if not self.ordered[time] and not (falls and card >= MOVE1):
                passed |= 1 << card
            if self.cancelled[time] or not (self.allowed[time] & ~used) >> card & 1:
                continue
            smaller = passed >> card & 1 and card in (STONE1, PLANK1, MOVE1)
            if smaller and (self.allowed[time] & ~used) >> (card + 1) & 1:
                continue  # The larger card of the pair is still to be had, and does more.
            s, p, m, c, h, j, f = stones, planks, steps, clears, fetches, jumps, falls
            if card in (STONE1, STONE2):
                s = max(s - 1 - (card == STONE2), self.stone_floor(c))
            elif card in (PLANK1, PLANK2):
                p = max(p - 1 - (card == PLANK2), plank_floor(s, c, h))
            elif card == REMOVE:
                c = max(c - 1, 0)
                h = max(h - 1, 0)
            elif f:
                f = 0
            elif card in (MOVE1, MOVE2):
                m = max(m - 1 - (card == MOVE2), self.step_floor(p, j))
            elif card == JUMP and (j or self.hops):
                j = max(j - 1, self.late_jumps if p else 0)
                m = max(m - 1, self.step_floor(p, j))
            if s + p + m + c + j + f < stones + planks + steps + clears + jumps + falls:
                progress = True
                later = (
                    0 if self.ends_turn[time] else used | passed | (1 - self.written[time]) << card
                )
                if self.search(time + 1, later, s, p, m, c, h, j, f):
                    return True
        # A useful card can swap with an idle slot before it, unless a written card is in between.
        if progress and not self.ordered[time]:
            return False
        later = 0 if self.ends_turn[time] else used
        return self.search(time + 1, later, stones, planks, steps, clears, fetches, jumps, falls)


def plank_floor(stones: int, clears: int, fetches: int) -> int:
    return max(stones + 1 if stones else 0, fetches, 1 if clears else 0)
