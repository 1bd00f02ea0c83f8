"""The fields of a path state, and how they are packed: in a table's key, and on a stack."""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import zeros
from rdsolve.engines.solo.codes import (
    COUNTED,
    FRESH_STOPS,
    MAX_LEGS,
    MOST_FOLLOWED,
    MOST_SPURS,
    NO_CARD,
)
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.layout import Layout
from rdsolve.engines.solo.one_path.own_planks import OwnPlanks
from rdsolve.engines.solo.one_path.pattern import Pattern
from rdsolve.engines.solo.state import SoloState
from rdsolve.questions.budget import Budget

FIELDS = 18
SPUR_BITS, SPURS_IN_A_WORD = 12, 5


class PathFields:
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

    One that is TETHERED_TWICE has a step after any one removal too, until it moves.

    `detail` is SIZED; or ANY_SIZE, where each removal gives whichever plank is best; or COUNTED,
    where any plank fits too, and there are always dumped planks, though none leaves the reserve;
    or WALKING, where the path is built already. Each is more generous than the one before. Unless
    its pawn is located, a COUNTED state sees only the path's `Pattern`.

    `reserve` has a bit per size, and `colours` four bits per size: 1 plus the colour, or 0 if it is
    not known, as none is without sizes.
    `pool` has a two-bit count per size, and `lying` four bits per leg. `missing` has a bit per stop
    with no stone, `laid` one per leg with a plank, and `blockers` one per blocker still there.
    `dumps` counts the planks that were laid somewhere unknown, and `dumped` has a bit for their
    sizes. `trail` says that one was left on a passed stop. `idles` counts the cards left in this
    turn that would do nothing.

    With sizes, the planks in the arrangement numbered `own` are in none of these: see `OwnPlanks`.

    `short` is how many stones must come off the board before the supply has its margin over.
    Until then, what the pawn has passed is remembered, and `spare` has a bit per stone not needed.
    `laden` is the last stone that was put down for a dumped plank, which may be on it yet; or 0.

    If the pawn is `located`, it has the moves of `LocatedMoves`, and nothing is `settled`. In the
    modes SIDE and AWAY, and before a fall, `spot` is then 1 plus its place. `spurs` and
    `more_spurs` have the code of each spur, in the order of their spans; their sizes are in
    `lying`. When the last plank was dumped, at most `old_credits` of the credits stood, and no
    stone in `fresh` did. An `eager` state has the moves of `EagerDumps` too, and does without those
    ages.
    """

    def __init__(self, state: SoloState, facts: PathFacts, plies: int, budget: Budget) -> None:
        self.state = state
        self.facts = facts
        self.layout = Layout(state, facts)
        self.pattern = Pattern(state, facts)
        self.own_planks = OwnPlanks(budget)
        self.words = (min(state.supports, MAX_LEGS + 1) + 2 + MOST_SPURS) // 15 + 1
        self.key_width = 7 + self.words
        self.lying = zeros(self.words)
        self.stack = zeros(FIELDS * (3 * plies + 9))
        self.top = 0
        self.time = self.used = self.idles = self.pending = self.at = self.mode = 0
        self.credits = self.dumped = self.dumps = self.settled = self.reserve = self.colours = 0
        self.pool = self.missing = self.blockers = self.detail = self.short = self.spare = 0
        self.trail = self.laid = self.own = self.laden = 0
        self.located = self.eager = self.spot = self.fresh = self.old_credits = 0
        self.spurs = self.more_spurs = 0

    def write_key(self, memo: Memo, turn: int) -> None:
        """All but the masks, the cards and the slot. The second word is free from bit 35 up."""
        shape = self.own_planks.shape(self.own) if self.own else 0
        reserve = 0 if self.detail == COUNTED else self.reserve
        memo.key[0] = self.name() << 32 | self.stones_and_dumps()
        memo.key[1] = (turn << 4 | self.mode) << 22 | self.pool
        memo.key[2] = (self.colours << 11 | reserve) << 7 | shape & 127
        memo.key[3] = ((self.missing | self.spare) << 6 | self.laden) << 6 | self.at
        memo.key[4] = self.blockers << 22 | shape >> 7
        memo.key[5] = self.location()
        memo.key[6] = self.spurs
        for word in range(self.words):
            memo.key[7 + word] = self.lying[word]

    def name(self) -> int:
        """A number for all that this state can see of its path."""
        if self.located:
            return self.layout.name
        if self.detail == COUNTED:
            return self.pattern.whole_name if self.short else self.pattern.name[self.at]
        return self.facts.whole_name if self.short else self.facts.name[self.at]

    def sees_only_pattern(self) -> bool:
        return self.detail == COUNTED and not self.located

    def sees_lengths(self) -> bool:
        return self.pattern.has_lengths or not self.sees_only_pattern()

    def domains(self) -> int:
        """The first of the masks that the key leaves to `Dominance`."""
        return self.own_planks.domains(self.own) if self.own else 0

    def options(self) -> int:
        """The second. An older stone can carry any dumped plank that a newer one can, and a COUNTED
        reserve stands for any smaller one.
        """
        ages = (FRESH_STOPS - self.fresh) << MOST_FOLLOWED | self.state.bit[self.old_credits] - 1
        return ages << 11 | self.reserve

    def read_key(self, memo: Memo, entry: int) -> None:
        """The reverse of `write_key`, but for the masks. No state in a table has a card pending."""
        start = entry * self.key_width
        self.pending = NO_CARD
        self.unpack(memo.keys[start] & self.state.bit[32] - 1)
        self.mode = memo.keys[start + 1] >> 22 & 15
        self.pool = memo.keys[start + 1] & self.state.bit[22] - 1
        self.colours = memo.keys[start + 2] >> 18
        self.at = memo.keys[start + 3] & 63
        self.missing = memo.keys[start + 3] >> 12 & self.state.bit[self.at + 1] - 1
        self.spare = (memo.keys[start + 3] >> 12) - self.missing
        self.laden = memo.keys[start + 3] >> 6 & 63
        self.blockers = memo.keys[start + 4] >> 22
        self.unpack_location(memo.keys[start + 5])
        self.spurs = memo.keys[start + 6]
        for word in range(self.words):
            self.lying[word] = memo.keys[start + 7 + word]
        self.laid = 0
        for k in range(1, self.facts.legs + 2):
            self.laid |= self.state.bit[k] if self.lying[k // 15] >> 4 * (k % 15) & 15 else 0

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

    def location(self) -> int:
        return ((self.more_spurs << 9 | self.spot) << 1 | self.eager) << 1 | self.located

    def unpack_location(self, packed: int) -> None:
        self.located = packed & 1
        self.eager = packed >> 1 & 1
        self.spot = packed >> 2 & 511
        self.more_spurs = packed >> 11

    def ages_and_reserve(self) -> int:
        return (self.fresh << 5 | self.old_credits) << 11 | self.reserve

    def unpack_ages_and_reserve(self, packed: int) -> None:
        self.fresh = packed >> 16
        self.old_credits = packed >> 11 & 31
        self.reserve = packed & 2047

    def spur_code(self, i: int) -> int:
        """1 plus its span in eight bits, and above those its colour as in `colours`; or 0."""
        if i < SPURS_IN_A_WORD:
            return self.spurs >> SPUR_BITS * i & 4095
        return self.more_spurs >> SPUR_BITS * (i - SPURS_IN_A_WORD) & 4095

    def set_spur_code(self, i: int, span: int, colour: int) -> None:
        code = colour << 8 | span + 1
        change = (code - self.spur_code(i)) * self.state.bit[SPUR_BITS * (i % SPURS_IN_A_WORD)]
        if i < SPURS_IN_A_WORD:
            self.spurs += change
        else:
            self.more_spurs += change

    def spur(self, i: int) -> int:
        """Its span, or -1."""
        return (self.spur_code(i) & 255) - 1

    def spur_colour(self, i: int) -> int:
        return self.spur_code(i) >> 8

    def spur_leg(self, i: int) -> int:
        """Its cell in `lying`, which is beyond the number of any leg or stone."""
        return self.state.supports + 3 + i

    def is_on_spur(self, i: int) -> bool:
        return self.spot == self.state.villages + self.spur(i) + 1

    def spurs_at(self, support: int) -> int:
        """A bit for each."""
        spurs = i = 0
        codes = self.spurs
        while codes:
            span = (codes & 255) - 1
            if support in (self.state.end_a[span], self.state.end_b[span]):
                spurs |= 1 << i
            i += 1
            codes = self.more_spurs if i == SPURS_IN_A_WORD else codes >> SPUR_BITS
        return spurs

    def count_spurs(self) -> int:
        count = SPURS_IN_A_WORD if self.more_spurs else 0
        codes = self.more_spurs or self.spurs
        while codes:
            count += 1
            codes >>= SPUR_BITS
        return count

    def save(self) -> None:
        at = self.top
        self.top += FIELDS
        self.stack[at] = (self.time << 10 | self.used) << 6 | self.idles
        self.stack[at + 1] = self.own << 5 | self.pending
        self.stack[at + 2] = self.at
        self.stack[at + 3] = self.mode
        self.stack[at + 4] = self.stones_and_dumps()
        self.stack[at + 5] = self.spare << 6 | self.laden
        self.stack[at + 6] = self.ages_and_reserve()
        self.stack[at + 7] = self.colours
        self.stack[at + 8] = self.pool
        self.stack[at + 9] = self.missing
        self.stack[at + 10] = self.blockers
        self.stack[at + 11] = self.laid
        self.stack[at + 12] = self.location()
        self.stack[at + 13] = self.spurs
        for word in range(self.words):
            self.stack[at + 14 + word] = self.lying[word]

    def restore(self) -> None:
        """Go back to the path state last saved, which stays saved until `forget`."""
        at = self.top - FIELDS
        self.time = self.stack[at] >> 16
        self.used = self.stack[at] >> 6 & 1023
        self.idles = self.stack[at] & 63
        self.own = self.stack[at + 1] >> 5
        self.pending = self.stack[at + 1] & 31
        self.at = self.stack[at + 2]
        self.mode = self.stack[at + 3]
        self.unpack(self.stack[at + 4])
        self.spare = self.stack[at + 5] >> 6
        self.laden = self.stack[at + 5] & 63
        self.unpack_ages_and_reserve(self.stack[at + 6])
        self.colours = self.stack[at + 7]
        self.pool = self.stack[at + 8]
        self.missing = self.stack[at + 9]
        self.blockers = self.stack[at + 10]
        self.laid = self.stack[at + 11]
        self.unpack_location(self.stack[at + 12])
        self.spurs = self.stack[at + 13]
        for word in range(self.words):
            self.lying[word] = self.stack[at + 14 + word]

    def forget(self) -> None:
        self.top -= FIELDS
