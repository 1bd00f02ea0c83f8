"""The path states that a best-first search has reached and not yet searched."""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import doubled, zeros
from rdsolve.engines.solo.codes import MAX_LEGS
from rdsolve.engines.solo.dominance import Dominance
from rdsolve.engines.solo.one_path.plan import Plan
from rdsolve.engines.solo.one_path.state import PathState
from rdsolve.questions.budget import Budget

# How many slots a stop to pass, a leg to lay or a stone to free is worth. They only set the order.
STOP_SLOTS, LEG_SLOTS, STONE_SLOTS = 3, 3, 6
NEXT, ENTRY, RECORD, TIME, CARDS, OWN, AGES, HINT, PARENT, FIELDS = range(10)


class Frontier:
    """A state is noted as lost when it is pushed, so that none that it dominates is pushed later.

    If the search fails, that was true of them all. Otherwise the winner with the fewest turns and
    cards to play would have pushed a winner with fewer, or found it dominated by one. If the search
    succeeds or is cut short, `clear` takes the notes back. `current` is the item last popped, or 0.

    A line that wins at one level of detail, or from one position, mostly does at the next, though
    no key is the same. So `outlines` has the time, cards and progress of each state that has won,
    with a bit for each level at which it did, and states that are like one come first.
    """

    def __init__(self, now: PathState, verdicts: Dominance, horizon: int, budget: Budget) -> None:
        self.now = now
        self.verdicts = verdicts
        self.budget = budget
        self.items = zeros(16 * FIELDS)
        self.lowest = self.ranks = horizon + (STOP_SLOTS + LEG_SLOTS + STONE_SLOTS) * (MAX_LEGS + 2)
        self.heads = zeros(self.ranks)
        self.outlines = Memo(2, budget)
        self.plan = Plan(now, horizon)
        self.count = self.current = 0

    def push(self, entry: int, cards: int, hint: int) -> None:
        """The present state, whose key has that entry. `hint` is the first move that led to it."""
        now = self.now
        rank = self.rank()
        item = (self.count + 1) * FIELDS
        if item == len(self.items):
            self.items = doubled(self.items, self.budget)
        self.items[item + NEXT] = self.heads[rank]
        self.items[item + ENTRY] = entry
        self.items[item + RECORD] = self.verdicts.note(entry, cards, False)
        self.items[item + TIME] = now.time
        self.items[item + CARDS] = now.used << 6 | now.idles
        self.items[item + OWN] = now.own
        self.items[item + AGES] = now.ages_and_reserve()
        self.items[item + HINT] = hint
        self.items[item + PARENT] = self.current
        self.heads[rank] = item
        self.lowest = min(self.lowest, rank)
        self.count += 1

    def rank(self) -> int:
        now = self.now
        self.write_outline()
        entry = self.outlines.find()
        if entry >= 0:
            return 0 if self.outlines.values[entry] >> now.level() & 1 else 1
        bare = now.bits_in(now.facts.to_build[now.at] & ~now.laid)
        rank = now.time + STOP_SLOTS * now.at + LEG_SLOTS * bare + STONE_SLOTS * now.short
        return min(rank + 2, self.ranks - 1)

    def write_outline(self) -> None:
        now = self.now
        self.outlines.key[0] = (now.time << 8 | now.used & 255) << 6 | now.at
        self.outlines.key[1] = now.laid & now.state.bit[now.at + 1] - 1

    def keep_outline(self) -> None:
        """The present state has won."""
        self.write_outline()
        entry = self.outlines.entry(0)
        self.outlines.values[entry] |= 1 << self.now.level()
        if self.now.eager:
            self.plan.add()

    def pop(self) -> int:
        """Make the most promising state the present one. Gives its hint, or -1 if there is none."""
        while self.lowest < self.ranks and not self.heads[self.lowest]:
            self.lowest += 1
        if self.lowest == self.ranks:
            return -1
        self.current = item = self.heads[self.lowest]
        self.heads[self.lowest] = self.items[item + NEXT]
        self.load(item)
        return self.items[item + HINT]

    def load(self, item: int) -> None:
        now = self.now
        now.read_key(self.verdicts.memo, self.items[item + ENTRY])
        now.unpack_ages_and_reserve(self.items[item + AGES])
        now.own = self.items[item + OWN]
        now.time = self.items[item + TIME]
        now.used = self.items[item + CARDS] >> 6
        now.idles = self.items[item + CARDS] & 63

    def note_win(self, deadline: int) -> None:
        """The current state has won, and so have those that led to it."""
        now = self.now
        verdicts = self.verdicts
        item = self.current
        self.clear(False)
        while item:
            self.load(item)
            self.keep_outline()
            verdicts.domains = now.domains()
            verdicts.options = now.options()
            cards = verdicts.cards(now.used, now.time, deadline)
            verdicts.note(self.items[item + ENTRY], cards, True)
            item = self.items[item + PARENT]

    def clear(self, lost: bool) -> None:
        for number in range(0 if lost else self.count):
            self.verdicts.erase(self.items[(number + 1) * FIELDS + RECORD])
        while self.lowest < self.ranks:
            self.heads[self.lowest] = 0
            self.lowest += 1
        self.count = self.current = 0
