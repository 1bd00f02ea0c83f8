"""The earliest slot by which the hero's cards can do a given amount of work.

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

`tail` is the number of steps from the last new plank on, itself included, and `hops` says whether a
pawn stands near enough for a jump to serve as a step. At every moment of a real line:

- a missing stone has two unlaid planks, so stones > 0 gives planks > stones;
- a plank that is not yet fetched is not yet laid, so planks >= fetches; and clears > 0 gives
  planks > 0;
- an unlaid plank is not yet entered, so planks > 0 gives steps >= planks + tail - 1;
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
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers
from rdsolve.engines.solo.codes import NEVER, NO_CARD
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

# Each card only helps those after it, so a turn loses nothing by keeping to this order.
BEST_ORDER = (STONE2, STONE1, REMOVE, PLANK2, PLANK1, JUMP, MOVE2, MOVE1)


class CardBound:
    def __init__(self, task: Task, budget: Budget) -> None:
        self.budget = budget
        self.memo = Memo(2, budget)
        self.horizon = task.horizon
        self.allowed = task.allowed
        self.written = task.written
        self.cancelled = task.cancelled
        self.ends_turn = task.ends_turn
        self.ordered = task.ordered
        self.order = numbers(BEST_ORDER)
        self.tail = 2
        self.hops = 0

    def finish(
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
    ) -> int:
        """The time at which the work can be done, or NEVER. Set `tail` and `hops` first."""
        clears = max(clears, fetches)
        planks = max(planks, plank_floor(stones, clears, fetches))
        steps = max(steps, self.step_floor(planks, jumps))
        if steps > 2 * self.horizon or clears > self.horizon:
            return NEVER
        if planks == 0:
            self.tail = 2
        used &= 255
        if pending == STONE2:
            stones = max(stones - 1, 0)
        elif pending == PLANK2:
            planks = max(planks - 1, plank_floor(stones, clears, fetches))
        if pending != NO_CARD:
            used = 0 if self.ends_turn[time] else used
            time += 1
        return self.search(time, used, stones, planks, steps, clears, fetches, jumps, falls)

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
    ) -> int:
        if steps == 0:
            return time
        if steps > 2 * (self.horizon - time):
            return NEVER
        memo = self.memo
        memo.key[0] = (((time << 8 | used) << 10 | jumps) << 10 | self.tail) << 1 | self.hops
        memo.key[1] = (((stones << 10 | planks) << 10 | steps) << 10 | clears) << 10 | fetches
        memo.key[1] = memo.key[1] << 1 | falls
        entry = memo.entry(-1)
        if memo.values[entry] >= 0:
            return memo.values[entry]
        if entry & 1023 == 1023:
            self.budget.poll()
        best = NEVER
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
                s = max(s - 1 - (card == STONE2), 0)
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
                j = max(j - 1, 0)
                m = max(m - 1, self.step_floor(p, j))
            if s + p + m + c + j + f < stones + planks + steps + clears + jumps + falls:
                progress = True
                later = (
                    0 if self.ends_turn[time] else used | passed | (1 - self.written[time]) << card
                )
                best = min(best, self.search(time + 1, later, s, p, m, c, h, j, f))
        # A useful card can swap with an idle slot before it, unless a written card is in between.
        if self.ordered[time] or not progress:
            later = 0 if self.ends_turn[time] else used
            idle = self.search(
                time + 1, later, stones, planks, steps, clears, fetches, jumps, falls
            )
            best = min(best, idle)
        memo.values[entry] = best
        return best


def plank_floor(stones: int, clears: int, fetches: int) -> int:
    return max(stones + 1 if stones else 0, fetches, 1 if clears else 0)
