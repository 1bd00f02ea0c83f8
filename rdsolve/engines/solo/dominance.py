"""A table of verdicts that states share if they differ only in their cards.

A state *can idle* if it can spend the rest of its turn on cards that do nothing, whichever others
it plays first. Take a second state with the same pieces: no earlier in that turn, with no card that
the first lacks, and with no later deadline. The first can play the second's cards and then idle, so
it *dominates* the second. If it loses both do, and if the second wins both do.

The pieces may also differ in their `domains` and `options`: masks in which more bits are never
worse.

Both searches let a cancelled slot pass without a card, so time is counted in *live* slots alone.
Turns are then alike wherever their dragons fall, if each leaves as many slots.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import doubled, zeros
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

# A record has, from its low bits up: the used cards, the live slots of the turn that have gone,
# those from its start to the deadline, whether it won, and where the entry's next record is.
# Its masks follow it, so that one read from memory brings all three.
SLOT_SHIFT, DEADLINE_SHIFT, WON, NEXT_SHIFT = 8, 14, 1 << 23, 24
DOMAINS, OPTIONS, FIELDS = 1, 2, 3
FIRST_RECORDS = 256


class Dominance:
    """A key in `memo` has the pieces and the `turn`, and its entry has a list of records. A state
    that can't idle must have its `slot` and its cards in its key too. Set `domains` and `options`
    with the key. A record's number is its place in `records`, and is never 0.
    """

    def __init__(self, task: Task, width: int, budget: Budget) -> None:
        self.budget = budget
        self.memo = Memo(width, budget)
        self.records = zeros(FIRST_RECORDS * FIELDS)
        self.last = self.domains = self.options = 0
        self.slot = zeros(task.horizon)
        self.turn = zeros(task.horizon)
        self.live_before = zeros(task.horizon + 1)
        self.number_slots(task)

    def number_slots(self, task: Task) -> None:
        """A `turn` is equal for turns from which the future is the same. The last may be shorter
        than those that it is like, since no deadline lies beyond it.
        """
        cancelled, ends_turn, ordered = task.cancelled, task.ends_turn, task.ordered
        allowed, dragons, live = task.allowed, task.dragons, task.live
        start = alike = 0
        for time in range(task.horizon):
            if time and ends_turn[time - 1]:
                same = allowed[time] == allowed[start] and dragons[time] == dragons[start]
                if ordered[time] or ordered[start] or not same or live[time] > live[start]:
                    alike = time
                elif live[start] < live[alike]:  # That turn was shorter, and is not the last.
                    alike = start
                start = time
            self.turn[time] = start
            self.slot[time] = self.live_before[time] - self.live_before[start]
            self.live_before[time + 1] = self.live_before[time] + 1 - cancelled[time]
        for time in range(alike, task.horizon):
            self.turn[time] = alike

    def clear(self) -> None:
        self.memo.clear()
        self.last = 0

    def cards(self, used: int, time: int, deadline: int) -> int:
        """A state's cards and time, as `verdict` and `note` take them."""
        slot = self.slot[time]
        left = self.live_before[deadline] - self.live_before[time]
        return (left + slot) << DEADLINE_SHIFT | slot << SLOT_SHIFT | used & 255

    def verdict(self, entry: int, cards: int) -> int:
        """1 for a win, -1 for a loss, or 0 if neither is known. An entry of -1 knows nothing."""
        number = self.memo.values[entry] if entry >= 0 else 0
        while number:
            record = self.records[number]
            if record & WON:
                if dominates(cards, record & WON - 1) and self.has_all_of(number):
                    return 1
            elif dominates(record & WON - 1, cards) and self.has_no_more_than(number):
                return -1
            number = record >> NEXT_SHIFT
        return 0

    def note(self, entry: int, cards: int, won: bool) -> int:
        """Gives the record's number. It takes the place of one that says less, if there is one."""
        number = self.memo.values[entry]
        while number:
            record = self.records[number]
            if not record & WON - 1 or self.says_less(number, cards, won):
                break
            number = record >> NEXT_SHIFT
        if not number:
            number = self.last + FIELDS
            if number == len(self.records):
                self.records = doubled(self.records, self.budget)
            self.last = number
            self.records[number] = self.memo.values[entry] << NEXT_SHIFT
            self.memo.values[entry] = number
        self.erase(number)
        self.records[number] |= cards | (WON if won else 0)
        self.records[number + DOMAINS] = self.domains
        self.records[number + OPTIONS] = self.options
        return number

    def says_less(self, number: int, cards: int, won: bool) -> bool:
        record = self.records[number]
        if record & WON:
            return won and dominates(record & WON - 1, cards) and self.has_no_more_than(number)
        return not won and dominates(cards, record & WON - 1) and self.has_all_of(number)

    def has_all_of(self, number: int) -> bool:
        lacking = self.records[number + DOMAINS] & ~self.domains
        return not lacking | self.records[number + OPTIONS] & ~self.options

    def has_no_more_than(self, number: int) -> bool:
        more = self.domains & ~self.records[number + DOMAINS]
        return not more | self.options & ~self.records[number + OPTIONS]

    def erase(self, number: int) -> None:
        self.records[number] &= -2 * WON


def dominates(one: int, other: int) -> bool:
    if one & ~other & 255 or one >> SLOT_SHIFT & 63 > other >> SLOT_SHIFT & 63:
        return False
    return one >> DEADLINE_SHIFT >= other >> DEADLINE_SHIFT
