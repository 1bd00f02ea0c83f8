"""A position as one path sees it: small enough that thousands of sketches share one path state."""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import (
    BACK_JUMP,
    BACK_STEP,
    FLOATING,
    IN,
    LOOSE,
    MAX_LEGS,
    PLENTY,
    SOME_PLANK,
    START,
    TETHERED,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.state import SoloState

FIELDS = 16


class PathState:
    """The pawn has yet to leave stop `at` for the last time. Its `mode` says how it stands:

    | mode       | the pawn is                                                             |
    |------------|-------------------------------------------------------------------------|
    | ON         | on the leg that led there                                               |
    | START      | likewise, but may still leave that plank by its other end               |
    | IN         | in that village                                                         |
    | ASIDE + d  | off the path, d spans or more from the stop, and will come back to it   |
    | LOOSE      | anywhere, and will fall                                                 |
    | TETHERED   | likewise, but has a step, so no move card can make it fall yet          |

    `reserve` has a bit per size, and `colours` four bits per size: 1 plus the colour, or 0 if it is
    not known. `pool` has a two-bit count per size. `missing` has a bit per stop with no stone, and
    `blockers` one per blocker still there. `dumped` has a bit per size that may lie somewhere
    unknown. `idles` counts the cards left in this turn that would do nothing.
    """

    def __init__(self, state: SoloState, facts: PathFacts, plies: int) -> None:
        self.state = state
        self.facts = facts
        self.words = min(state.supports, MAX_LEGS + 1) // 15 + 1
        self.key_width = 5 + self.words
        self.lying = zeros(self.words)
        self.stack = zeros(FIELDS * (plies + 3))
        self.top = 0
        self.colours_of = zeros(state.sizes + 1)
        self.ample = 0
        for plank in range(state.movable):
            self.colours_of[state.size[plank]] |= state.bit[state.colour[plank]]
            self.ample |= PLENTY << 2 * state.size[plank]
        self.time = self.used = self.idles = self.pending = self.at = self.mode = 0
        self.credits = self.dumped = self.reserve = self.colours = self.pool = 0
        self.missing = self.blockers = self.walking = 0
        self.every_size = state.bit[state.sizes + 1] - 2

    def project(self, falls: bool, scarce: bool) -> None:
        """Take the path state of the present state. Unless planks are `scarce`, none runs out."""
        state = self.state
        facts = self.facts
        self.time = state.time
        self.used = state.used & 255
        self.idles = state.dragon_limit[state.time] - state.dragons
        self.pending = state.pending
        self.at = facts.legs
        self.dumped = self.walking = 0
        self.blockers = state.bit[facts.blockers] - 1
        self.reserve = self.colours = self.pool = self.missing = 0
        for k in range(facts.legs + 1):
            self.missing |= 0 if state.firm[facts.support[k]] else state.bit[k]
        self.credits = min(state.credits, self.bits_in(self.missing))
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
                self.dumped |= (span == FLOATING) << state.size[plank]
        for size in range(1, state.sizes + 1):
            if self.in_pool(size) > 1:
                self.pool |= PLENTY << 2 * size
        if not scarce or state.parallel:
            self.pool = self.ample
        for plank in range(state.movable):
            if state.where[plank] >= 0 and facts.leg_on[state.where[plank]]:
                self.lay(facts.leg_on[state.where[plank]], state.size[plank])
        for k in range(1, facts.legs + 1):
            if facts.held[k] and facts.need[k]:
                self.set_leg(k, SOME_PLANK)
        self.mode = self.first_mode(falls)

    def first_mode(self, falls: bool) -> int:
        state = self.state
        if falls:
            # Only a pawn that can retrace its steps is sure to have a next one.
            retraces = state.u_turn and not state.shut[state.pawn]
            for place in range(state.villages + state.movable if retraces else 0):
                if state.can_step(state.pawn, place):
                    return TETHERED
            return LOOSE
        if state.pawn < state.villages:
            return IN
        span = state.where[state.pawn - state.villages]
        back = state.end_a[span] + state.end_b[span] - self.facts.support[self.at]
        held = self.facts.costs.held_load[back]
        steps = back < state.villages or state.load[back] - held > 1
        return START + (BACK_STEP if steps else 0) + (BACK_JUMP if held else 0)

    def leg(self, k: int) -> int:
        """The size of the plank on a leg: 0 for none, or SOME_PLANK where it doesn't matter."""
        return self.lying[k // 15] >> 4 * (k % 15) & 15

    def set_leg(self, k: int, size: int) -> None:
        self.lying[k // 15] += (size - self.leg(k)) * self.state.bit[4 * (k % 15)]

    def lay(self, k: int, size: int) -> None:
        """Nothing is gained by taking back a plank that the pool has plenty of, unless for room."""
        matters = self.in_pool(size) < PLENTY or self.is_tight(k - 1)
        self.set_leg(k, size if matters or (k <= self.at and self.is_tight(k)) else SOME_PLANK)

    def is_tight(self, k: int) -> bool:
        """Whether a stop lacks room for a leg on each side."""
        legs = 1 + (k > 0 and self.facts.need[k] > 0)
        return self.bits_in(self.facts.resting[k] & self.blockers) + legs > self.facts.room[k]

    def room(self, k: int) -> int:
        """How many more planks a stop can carry."""
        legs = (k > 0 and self.leg(k) > 0) + (self.leg(k + 1) > 0)
        return self.facts.room[k] - self.bits_in(self.facts.resting[k] & self.blockers) - legs

    def in_pool(self, size: int) -> int:
        return self.pool >> 2 * size & 3

    def add_to_pool(self, size: int) -> None:
        if size != SOME_PLANK and size and self.in_pool(size) < PLENTY:
            self.pool += 1 << 2 * size

    def take_from_pool(self, size: int) -> None:
        if self.in_pool(size) < PLENTY:
            self.pool -= 1 << 2 * size
            if not self.in_pool(size):
                self.dumped &= ~(1 << size)

    def spend_dump(self) -> None:
        """A dumped plank turns out to rest on this stop, so it is of no use at a later one."""
        size = self.facts.shortest[self.at]
        if not self.dumped >> self.facts.chord[self.at]:
            while not self.dumped >> size & 1:
                size += 1
            if self.in_pool(size) == 1:
                self.dumped -= 1 << size

    def only_walk(self) -> None:
        """Be generous to the point where the path is built, and only the walk is left."""
        self.walking = 1
        self.credits = self.missing = self.reserve = self.colours = 0
        self.pool = self.ample
        self.dumped = self.every_size
        self.blockers = self.state.bit[self.facts.kept[self.at]] - 1
        for k in range(1, self.at + 2):
            built = self.facts.need[k] if k <= self.at else self.leg(k)
            self.set_leg(k, SOME_PLANK if built else 0)

    def can_hold(self, size: int, colours: int) -> bool:
        """Whether the reserve might take a plank that has one of these colours."""
        if self.reserve >> size & 1:
            return False
        known = 0
        for other in range(1, self.state.sizes + 1):
            known |= self.state.bit[self.colours >> 4 * other & 15] >> 1
        return known & colours > 0 or self.bits_in(known) < self.state.colour_limit

    def hold(self, size: int, colour: int) -> None:
        if not colour and self.bits_in(self.colours_of[size]) == 1:
            colour = self.bits_in(self.colours_of[size] - 1) + 1
        self.reserve |= 1 << size
        self.colours |= colour << 4 * size

    def release(self, size: int) -> None:
        self.reserve -= 1 << size
        self.colours -= (self.colours >> 4 * size & 15) << 4 * size

    def pass_stop(self) -> None:
        """Leave a stop for good. The leg that led to it, and its blockers, join the pool."""
        facts = self.facts
        self.add_to_pool(self.leg(self.at + 1))
        self.set_leg(self.at + 1, 0)
        for i in range(facts.kept[self.at - 1], facts.kept[self.at]):
            if self.blockers >> i & 1:
                self.blockers -= self.state.bit[i]
                self.add_to_pool(self.state.size[facts.blocker[i]])
        self.at -= 1

    def write_key(self, memo: Memo, time: int) -> None:
        memo.key[0] = ((self.facts.name[self.at] << 6 | self.credits) << 11 | self.dumped) << 1
        memo.key[0] |= self.walking
        head = ((time << 8 | self.used) << 6 | self.idles) << 5 | self.pending
        memo.key[1] = (head << 4 | self.mode) << 22 | self.pool
        memo.key[2] = self.colours << 11 | self.reserve
        memo.key[3] = self.missing
        memo.key[4] = self.blockers
        for word in range(self.words):
            memo.key[5 + word] = self.lying[word]

    def save(self) -> None:
        at = self.top
        self.top += FIELDS
        self.stack[at] = (self.time << 8 | self.used) << 6 | self.idles
        self.stack[at + 1] = self.pending
        self.stack[at + 2] = self.at
        self.stack[at + 3] = self.mode
        self.stack[at + 4] = self.credits
        self.stack[at + 5] = self.dumped << 1 | self.walking
        self.stack[at + 6] = self.reserve
        self.stack[at + 7] = self.colours
        self.stack[at + 8] = self.pool
        self.stack[at + 9] = self.missing
        self.stack[at + 10] = self.blockers
        for word in range(self.words):
            self.stack[at + 11 + word] = self.lying[word]

    def restore(self) -> None:
        """Go back to the path state last saved, which stays saved until `forget`."""
        at = self.top - FIELDS
        self.time = self.stack[at] >> 14
        self.used = self.stack[at] >> 6 & 255
        self.idles = self.stack[at] & 63
        self.pending = self.stack[at + 1]
        self.at = self.stack[at + 2]
        self.mode = self.stack[at + 3]
        self.credits = self.stack[at + 4]
        self.dumped = self.stack[at + 5] >> 1
        self.walking = self.stack[at + 5] & 1
        self.reserve = self.stack[at + 6]
        self.colours = self.stack[at + 7]
        self.pool = self.stack[at + 8]
        self.missing = self.stack[at + 9]
        self.blockers = self.stack[at + 10]
        for word in range(self.words):
            self.lying[word] = self.stack[at + 11 + word]

    def forget(self) -> None:
        self.top -= FIELDS

    def bits_in(self, mask: int) -> int:
        count = 0
        while mask:
            mask &= mask - 1
            count += 1
        return count
