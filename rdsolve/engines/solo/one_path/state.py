"""A position as one path sees it: small enough that thousands of sketches share one path state."""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.codes import (
    ANY_SIZE,
    COUNTED,
    DUMP,
    FLOATING,
    FOREIGN,
    IN,
    LOOSE,
    MAX_LEGS,
    NO_CARD,
    ON,
    PLENTY,
    SIZED,
    SOME_PLANK,
    TETHERED,
    WALKING,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.state import SoloState

FIELDS = 16
ONES = numbers(map(int.bit_count, range(256)))


class PathState:
    """The pawn has yet to leave stop `at` for the last time. Its `mode` says how it stands:

    | mode       | the pawn is                                                             |
    |------------|-------------------------------------------------------------------------|
    | ON         | on the leg that led there                                               |
    | AHEAD      | on the next leg, but will pass through the stop again                   |
    | SIDE       | on a plank that lay on the stop from the start                          |
    | DUMP       | on a dumped plank, which has turned out to lie on the stop: `settled`   |
    | IN         | in that village                                                         |
    | AWAY + d   | d + 1 spans from the stop, and will come back to it                     |
    | LOOSE      | anywhere, and will fall                                                 |
    | TETHERED   | likewise, but has a step, so no move card can make it fall yet          |

    `detail` is SIZED; or ANY_SIZE, where each removal gives whichever plank is best; or COUNTED,
    where any plank fits too; or WALKING, where the path is built already. Each is more generous
    than the one before.

    `reserve` has a bit per size, and `colours` four bits per size: 1 plus the colour, or 0 if it is
    not known. Without sizes, it has the one colour of a reserve that may hold no more.
    `pool` has a two-bit count per size. `missing` has a bit per stop with no stone, `laid` one per
    leg with a plank, and `blockers` one per blocker still there. `dumps` counts the planks that
    were laid somewhere unknown, and `dumped` has a bit for their sizes. `trail` says that one was
    left on a passed stop. `idles` counts the cards left in this turn that would do nothing.

    `short` is how many stones must come off the board before the supply has one to spare. Until
    then, what the pawn has passed is remembered, and `spare` has a bit per stone not needed.
    The bit after the path's own stones is for one that was put down to carry a dumped plank.
    """

    def __init__(self, state: SoloState, facts: PathFacts, plies: int) -> None:
        self.state = state
        self.facts = facts
        self.words = (min(state.supports, MAX_LEGS + 1) + 5) // 15 + 1
        self.key_width = 5 + self.words
        self.lying = zeros(self.words)
        self.stack = zeros(FIELDS * (3 * plies + 6))
        self.top = 0
        self.ones = ONES
        self.colours_of = zeros(state.sizes + 1)
        self.ample = 0
        for plank in range(state.movable):
            self.colours_of[state.size[plank]] |= state.bit[state.colour[plank]]
            self.ample |= PLENTY << 2 * state.size[plank]
        self.time = self.used = self.idles = self.pending = self.at = self.mode = 0
        self.credits = self.dumped = self.dumps = self.settled = self.reserve = self.colours = 0
        self.pool = self.missing = self.blockers = self.detail = self.short = self.spare = 0
        self.trail = self.laid = 0
        self.every_size = state.bit[state.sizes + 1] - 2

    def project(self, falls: bool, scarce: bool) -> None:
        """Take the path state of the present state. Unless planks are `scarce`, none runs out.

        The pawn never steps on a sketch's floating planks, so they don't count as dumped.
        """
        state = self.state
        facts = self.facts
        self.time = state.time
        self.used = state.used & 255
        self.idles = state.dragon_limit[state.time] - state.dragons
        self.pending = state.pending
        self.at = facts.legs
        self.detail = SIZED
        self.dumped = self.dumps = self.settled = self.trail = 0
        self.blockers = state.bit[facts.blockers] - 1
        self.reserve = self.colours = self.pool = self.missing = self.laid = 0
        for k in range(facts.legs + 1):
            self.missing |= 0 if state.firm[facts.support[k]] else state.bit[k]
        self.credits = min(state.credits, self.bits_in(self.missing))
        self.short = facts.short
        self.spare = facts.takeable & -state.bit[self.at + 1]
        for word in range(self.words):
            self.lying[word] = 0
        for plank in range(state.movable):
            span = state.where[plank]
            if state.reserve[state.size[plank]] == plank:
                self.hold(state.size[plank], state.colour[plank] + 1)
            elif span == FLOATING or (
                span >= 0 and facts.number[plank] < 0 and not facts.leg_on[span]
            ):
                self.add_to_pool(state.size[plank])
        if not scarce or state.parallel:
            self.pool = self.ample
        for plank in range(state.movable):
            if state.where[plank] >= 0 and facts.leg_on[state.where[plank]]:
                self.lay(facts.leg_on[state.where[plank]], state.size[plank])
        for k in range(1, facts.legs + 2):
            if k <= facts.legs and facts.held[k] and facts.need[k]:
                self.set_leg(k, SOME_PLANK)
            elif self.short and facts.foreign[k] >= 0:
                self.set_leg(k, FOREIGN)
        self.mode = self.first_mode(falls)

    def first_mode(self, falls: bool) -> int:
        state = self.state
        if not falls:
            return IN if state.pawn < state.villages else ON
        # Only a pawn that can retrace its steps is sure to have a next one.
        retraces = state.u_turn and not state.shut[state.pawn]
        for place in range(state.villages + state.movable if retraces else 0):
            if state.can_step(state.pawn, place):
                return TETHERED
        return LOOSE

    def is_home(self) -> bool:
        """There a pawn card may do nothing: the pawn may wander off, and fall back."""
        return self.mode == IN and self.at == self.facts.legs and self.facts.from_home

    def leg(self, k: int) -> int:
        """The size of the plank on a leg: 0 for none, FOREIGN or SOME_PLANK."""
        return self.lying[k // 15] >> 4 * (k % 15) & 15

    def set_leg(self, k: int, size: int) -> None:
        self.lying[k // 15] += (size - self.leg(k)) * self.state.bit[4 * (k % 15)]
        self.laid = self.laid | self.state.bit[k] if size else self.laid & ~self.state.bit[k]

    def last_leg(self) -> int:
        """The last leg that is remembered."""
        return self.facts.legs + 1 if self.short else self.at + 1

    def lay(self, k: int, size: int) -> None:
        """Nothing is gained by taking back a plank that the pool has plenty of, unless to clear."""
        matters = self.detail == SIZED and not self.state.parallel
        matters = matters and (not self.abounds(size) or self.may_be_in_the_way(k))
        self.set_leg(k, size if matters else SOME_PLANK)

    def may_be_in_the_way(self, k: int) -> bool:
        """Whether a leg may have to come off, to free a stone or to make room on one."""
        return self.short > 0 or self.is_tight(k - 1) or (k <= self.at and self.is_tight(k))

    def is_tight(self, k: int) -> bool:
        """Whether a stop lacks room for a leg on each side."""
        legs = 1 + (k > 0 and self.facts.need[k] > 0)
        return self.bits_in(self.facts.resting[k] & self.blockers) + legs > self.facts.room[k]

    def room(self, k: int) -> int:
        """How many more planks a stop can carry."""
        known = (self.laid >> k & 1) + (self.laid >> k + 1 & 1)
        return self.facts.room[k] - self.bits_in(self.facts.resting[k] & self.blockers) - known

    def has_room_for_dump(self) -> bool:
        """Unless stones are short, a plank whose size is not followed may have gone unseen."""
        if self.short:
            return self.room(self.at) > 0
        unseen = (self.leg(self.at) == SOME_PLANK) + (self.leg(self.at + 1) == SOME_PLANK)
        return self.detail != SIZED or self.room(self.at) + unseen > 0

    def sides(self, k: int) -> int:
        """How many planks, legs and dumped ones aside, a stop may offer the pawn."""
        if self.detail == WALKING:
            return 2
        return self.facts.side[k] + self.bits_in(self.facts.resting[k] & self.blockers)

    def in_pool(self, size: int) -> int:
        return self.pool >> 2 * size & 3

    def abounds(self, size: int) -> bool:
        return self.in_pool(size) == PLENTY

    def add_to_pool(self, size: int) -> None:
        if size != SOME_PLANK and size and not self.abounds(size):
            self.pool += 1 << 2 * size

    def take_from_pool(self, size: int) -> None:
        if not self.abounds(size):
            self.pool -= 1 << 2 * size
            if not self.in_pool(size) and self.dumped >> size & 1:
                self.dumped -= 1 << size
                self.count_dump_gone()

    def dump(self, size: int) -> None:
        self.add_to_pool(size)
        if self.detail != SIZED:
            self.dumped = self.every_size
        elif self.pool == self.ample:
            self.dumped |= (2 << size) - 2  # A longer plank can do all that a shorter one can.
        else:
            self.dumped |= 1 << size
        self.dumps = min(self.dumps + 1, PLENTY)

    def count_dump_gone(self) -> None:
        self.dumps -= self.dumps < PLENTY
        if not (self.dumps and self.dumped):
            self.dumps = self.dumped = 0

    def settle(self, size: int) -> None:
        """A dumped plank turns out to lie on this stop. One that did so before is dumped again."""
        if not self.is_anchored(size, 0):
            self.credits -= 1
            self.short += 1
            self.spare |= self.state.bit[self.facts.stones]
        earlier = self.settled
        self.settled = size
        if self.in_pool(size) == 1:
            self.take_from_pool(size)
        else:
            self.pool -= 0 if self.abounds(size) else 1 << 2 * size
            self.count_dump_gone()
        if earlier:
            self.dump(earlier)

    def is_anchored(self, size: int, without: int) -> bool:
        """Whether a dumped plank's far end may be a village, or some stone but the one named."""
        facts = self.facts
        if not (size and self.short) or size >= facts.anchor[self.at]:
            return size > 0
        stones = facts.near[self.at] & (self.spare | ~facts.takeable)
        stones |= self.spare & self.state.bit[facts.stones]
        if self.leg(self.at + 1) and not self.state.parallel:
            stones &= ~self.state.bit[self.at + 1]
        return stones & ~self.state.bit[without] > 0

    def is_easy(self) -> bool:
        """Whether no plank need be removed but to supply one, and any size can be had."""
        if self.pool != self.ample or self.short:
            return False
        for k in range(self.at + 1):
            if self.facts.crossers[k] & self.blockers or self.is_tight(k):
                return False
        return True

    def drop_detail(self) -> None:
        if self.detail == SIZED and self.short:
            self.allow_any_size()
        elif self.detail == ANY_SIZE and self.short:
            self.only_count()
        else:
            self.only_walk()

    def allow_any_size(self) -> None:
        """From now on a reserve of longer planks is never worse, whatever their colours. So it is
        enough to lay the shortest that fits, to dump the shortest, and to fetch the longest.
        """
        self.detail = ANY_SIZE
        self.pool = self.ample
        while self.colours > 15:
            self.colours = self.colours & 15 or self.colours >> 4
        self.colours = self.colours if self.state.colour_limit == 1 else 0
        self.dumped = self.every_size if self.dumps else 0
        for k in range(1, self.last_leg() + 1):
            if 0 < self.leg(k) < FOREIGN:
                self.set_leg(k, SOME_PLANK)

    def only_count(self) -> None:
        """Make the reserve's planks the longest that there are. The shortest is always laid."""
        planks = self.bits_in(self.reserve)
        self.detail = COUNTED
        self.reserve = 0
        for _ in range(planks):
            self.reserve |= 1 << self.longest_lacking()

    def longest_lacking(self) -> int:
        """The longest size in play that the reserve has no plank of, or 0."""
        size = self.state.sizes
        while size and (self.reserve >> size & 1 or not self.colours_of[size]):
            size -= 1
        return size

    def only_walk(self) -> None:
        """Be generous to the point where the path is built, and only the walk is left."""
        self.forget_stones()
        self.detail = WALKING
        self.credits = self.missing = self.reserve = self.colours = self.blockers = 0
        self.dumped = self.settled = self.trail = 0
        self.dumps = PLENTY
        self.pool = self.ample
        for k in range(1, self.at + 2):
            built = self.facts.need[k] if k <= self.at else self.leg(k)
            self.set_leg(k, SOME_PLANK if built else 0)

    def can_hold(self, size: int, colours: int) -> bool:
        """Whether the reserve might take a plank that has one of these colours."""
        if self.reserve >> size & 1:
            return False
        known = 0
        for other in range(self.state.sizes + 1):
            known |= self.state.bit[self.colours >> 4 * other & 15] >> 1
        return known & colours > 0 or self.bits_in(known) < self.state.colour_limit

    def hold(self, size: int, colour: int) -> None:
        self.reserve |= 1 << size
        if self.detail == SIZED:
            if not colour and self.bits_in(self.colours_of[size]) == 1:
                colour = self.bits_in(self.colours_of[size] - 1) + 1
            self.colours |= colour << 4 * size
        elif self.state.colour_limit == 1:
            self.colours = self.colours or colour

    def release(self, size: int) -> None:
        self.reserve -= 1 << size
        self.colours -= (self.colours >> 4 * size & 15) << 4 * size
        self.colours = self.colours if self.reserve else 0

    def owed(self) -> int:
        """How many stones must come off the board for the path's own sake."""
        return max(self.short - 1, 0)

    def supply(self) -> int:
        """How many of the stones that the path lacks a stone card could put down now."""
        return self.bits_in(self.missing) - self.credits - self.owed()

    def is_bare(self, stone: int) -> bool:
        """Whether no plank is known to rest on a stone."""
        if self.mode == DUMP and (stone == self.at or not self.is_anchored(self.settled, stone)):
            return False
        planks = self.facts.resting[stone] & self.blockers
        return planks + self.leg(stone) + self.leg(stone + 1) == 0

    def take_stone(self, stone: int) -> None:
        """One that the path has yet to use is only borrowed."""
        if stone <= self.at:
            self.missing |= self.state.bit[stone]
            return
        self.spare -= self.state.bit[stone]
        if self.short == 1:
            self.forget_stones()
        else:
            self.short -= 1

    def forget_stones(self) -> None:
        if self.short:
            self.short = self.spare = 0
            for k in range(1, self.facts.legs + 2):
                if self.leg(k) == FOREIGN:
                    size = self.state.size[self.facts.foreign[k]]
                    self.set_leg(k, size if self.detail == SIZED else SOME_PLANK)
            self.pool_passed(self.facts.legs + 1, self.facts.blockers)

    def pass_stop(self) -> None:
        """Leave a stop for good. A dumped plank on it is of no more use, unless it is a chord."""
        facts = self.facts
        if self.settled >= facts.chord[self.at]:
            self.dump(self.settled)
        else:
            self.add_to_pool(self.settled)
            self.trail |= self.settled > 0
        self.settled = 0
        self.at -= 1
        if self.short:
            self.spare |= facts.takeable & self.state.bit[self.at + 1]
        else:
            self.pool_passed(self.at + 2, facts.kept[self.at + 1])

    def pool_passed(self, last_leg: int, blockers: int) -> None:
        """The legs and the blockers that the pawn has left behind join the pool."""
        for k in range(self.at + 2, last_leg + 1):
            self.add_to_pool(self.leg(k))
            self.set_leg(k, 0)
        for i in range(self.facts.kept[self.at], blockers):
            if self.blockers >> i & 1:
                self.blockers -= self.state.bit[i]
                self.add_to_pool(self.state.size[self.facts.blocker[i]])

    def write_key(self, memo: Memo, turn: int) -> None:
        """All but the cards and the slot. The second word is left free for those from bit 35 up."""
        name = self.facts.whole_name if self.short else self.facts.name[self.at]
        memo.key[0] = name << 32 | self.stones_and_dumps()
        memo.key[1] = (turn << 4 | self.mode) << 22 | self.pool
        memo.key[2] = self.colours << 11 | self.reserve
        memo.key[3] = (self.missing | self.spare) << 6 | self.at
        memo.key[4] = self.blockers
        for word in range(self.words):
            memo.key[5 + word] = self.lying[word]

    def read_key(self, memo: Memo, entry: int) -> None:
        """The reverse of `write_key`. No state in a table has a card pending."""
        start = entry * self.key_width
        self.pending = NO_CARD
        self.unpack(memo.keys[start] & self.state.bit[32] - 1)
        self.mode = memo.keys[start + 1] >> 22 & 15
        self.pool = memo.keys[start + 1] & self.state.bit[22] - 1
        self.colours = memo.keys[start + 2] >> 11
        self.reserve = memo.keys[start + 2] & 2047
        self.at = memo.keys[start + 3] & 63
        self.missing = memo.keys[start + 3] >> 6 & self.state.bit[self.at + 1] - 1
        self.spare = (memo.keys[start + 3] >> 6) - self.missing
        self.blockers = memo.keys[start + 4]
        for word in range(self.words):
            self.lying[word] = memo.keys[start + 5 + word]
        self.laid = 0
        for k in range(1, self.facts.legs + 2):
            self.laid |= self.state.bit[k] if self.leg(k) else 0

    def stones_and_dumps(self) -> int:
        """Several small fields in 32 bits."""
        stones = ((self.trail << 2 | self.detail) << 6 | self.short) << 6 | self.credits
        return ((stones << 11 | self.dumped) << 2 | self.dumps) << 4 | self.settled

    def unpack(self, packed: int) -> None:
        self.trail = packed >> 31
        self.detail = packed >> 29 & 3
        self.short = packed >> 23 & 63
        self.credits = packed >> 17 & 63
        self.dumped = packed >> 6 & 2047
        self.dumps = packed >> 4 & 3
        self.settled = packed & 15

    def save(self) -> None:
        at = self.top
        self.top += FIELDS
        self.stack[at] = (self.time << 10 | self.used) << 6 | self.idles
        self.stack[at + 1] = self.pending
        self.stack[at + 2] = self.at
        self.stack[at + 3] = self.mode
        self.stack[at + 4] = self.stones_and_dumps()
        self.stack[at + 5] = self.spare
        self.stack[at + 6] = self.reserve
        self.stack[at + 7] = self.colours
        self.stack[at + 8] = self.pool
        self.stack[at + 9] = self.missing
        self.stack[at + 10] = self.blockers
        self.stack[at + 11] = self.laid
        for word in range(self.words):
            self.stack[at + 12 + word] = self.lying[word]

    def restore(self) -> None:
        """Go back to the path state last saved, which stays saved until `forget`."""
        at = self.top - FIELDS
        self.time = self.stack[at] >> 16
        self.used = self.stack[at] >> 6 & 1023
        self.idles = self.stack[at] & 63
        self.pending = self.stack[at + 1]
        self.at = self.stack[at + 2]
        self.mode = self.stack[at + 3]
        self.unpack(self.stack[at + 4])
        self.spare = self.stack[at + 5]
        self.reserve = self.stack[at + 6]
        self.colours = self.stack[at + 7]
        self.pool = self.stack[at + 8]
        self.missing = self.stack[at + 9]
        self.blockers = self.stack[at + 10]
        self.laid = self.stack[at + 11]
        for word in range(self.words):
            self.lying[word] = self.stack[at + 12 + word]

    def forget(self) -> None:
        self.top -= FIELDS

    def bits_in(self, mask: int) -> int:
        count = self.ones[mask & 255]
        while mask > 255:
            mask >>= 8
            count += self.ones[mask & 255]
        return count
