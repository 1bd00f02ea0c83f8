"""The kernel's one position, changed in place by `play` and restored by `undo`.

It holds either an exact position or a *sketch*, which stands for many. In a sketch, `credits`
stones lie on islands that are not yet chosen, floating planks lie where the pawn will never step,
and a promised plank is one that the pawn has yet to step on, and will.

With `plenty` of stones, one for each island, a sketch plays its stone cards first in a turn. So it
may have a credit more than the board has room for: that of the stone which a `remove` then frees.
"""

from __future__ import annotations

from array import array

from rdsolve.engines.common.cards import DRAGON, MOVE2, PLANK2, STONE2
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.solo.codes import (
    BITS,
    CANCEL,
    CREDIT,
    FALL,
    FLOAT,
    FLOATING,
    FORFEIT,
    GONE,
    HOP,
    IDLE,
    IN_RESERVE,
    KIND_SHIFT,
    LAY,
    LOSE,
    NO_CARD,
    PROMISE,
    STEP,
    STONE,
    TAKE,
    UNCREDIT,
    UNSTONE,
    X_SHIFT,
    Y_SHIFT,
)
from rdsolve.engines.solo.task import Task

RECORD = 14
ALL_DRAGONS = (1 << 20) - (1 << DRAGON)


class SoloState:
    """`pending` is the card whose second part is due. `used` has a bit for each card that this
    turn's open slots have held. `layout` is a new number whenever a stone or plank has moved.
    `origin` is 1 plus the place where a half-played `move2` began, if it may not end there.

    | array      | for each | gives                                            |
    |------------|----------|--------------------------------------------------|
    | `where`    | plank    | its span, or GONE, IN_RESERVE or FLOATING        |
    | `reserve`  | size     | the hero's plank of that size, or -1             |
    | `firm`     | support  | whether it is a village or has a stone           |
    | `room`     | support  | how many more planks it can carry                |
    | `load`     | support  | how many planks it carries                       |
    | `under`    | support  | how many planks would lie over a stone there     |
    | `laid`     | span     | how many planks lie on it                        |
    | `crossed`  | span     | how many planks cross it                         |
    """

    def __init__(self, task: Task) -> None:
        tables, rules = task.tables, task.rules
        self.villages = tables.villages
        self.supports = len(tables.supports)
        self.spans = len(tables.spans)
        self.end_a = tables.end_a
        self.end_b = tables.end_b
        self.need = zeros(self.spans)
        self.touching = tables.touching
        self.crossing = tables.crossing
        self.covers = tables.covers
        self.planks = len(task.planks)
        self.movable = task.movable
        self.sizes = task.sizes
        self.size = task.size
        self.colour = task.colour
        self.home = task.home
        self.goal = task.goal
        self.written = task.written
        self.dragon_limit = task.dragons
        self.ends_turn = task.ends_turn
        islands = len(task.position.board.islands)
        self.supply = min(rules.stone_supply, islands)
        self.plenty = self.supply == islands
        self.colour_limit = rules.reserve_colours
        self.parallel = rules.parallel_planks
        self.across_village = rules.adjacent_across_village
        self.win_mid_move = rules.win_mid_move
        self.u_turn = rules.u_turn
        self.shut = task.shut
        self.bit = numbers(BITS)

        self.round_needs(tables.need)
        self.where = numbers([GONE] * len(task.planks))
        self.promised = zeros(self.planks)
        self.reserve = numbers([-1] * (task.sizes + 1))
        self.firm = numbers([1] * tables.villages + [0] * islands)
        self.room = numbers([rules.village_limit] * tables.villages + [rules.stone_limit] * islands)
        self.load = zeros(self.supports)
        self.under = zeros(self.supports)
        self.laid = zeros(self.spans)
        self.crossed = zeros(self.spans)
        self.stone_bits = zeros(self.supports // 60 + 1)
        self.key_width = 1 + (self.movable + 3) // 4 + self.supports // 60 + 1
        self.history = zeros(RECORD * (2 * task.horizon + 2))
        self.ply = self.time = self.used = self.dragons = 0
        self.stones = self.credits = self.floating = self.promises = self.in_reserve = 0
        self.layout = self.layouts = 1
        self.pending = NO_CARD
        self.pawn = task.pawn
        self.origin = 0
        self.forfeited = task.forfeited
        for island in task.stones:
            self.set_stone(island, 1)
        for plank in range(self.planks):
            self.put(plank, task.where[plank], 0)

    def round_needs(self, need: array[int]) -> None:
        """Round up to the sizes that are in play, so that more paths look alike."""
        sizes = 0
        for plank in range(self.movable):
            sizes |= self.bit[self.size[plank]]
        for span in range(self.spans):
            size = need[span]
            while sizes >> size and not sizes >> size & 1:
                size += 1
            self.need[span] = size

    def won(self) -> bool:
        return self.pawn == self.goal and (self.pending == NO_CARD or self.win_mid_move)

    def place(self) -> int:
        """The pawn's village, or the number of villages plus its plank's span."""
        plank = self.pawn - self.villages
        return self.pawn if plank < 0 else self.villages + self.where[plank]

    def can_put_stone(self, island: int) -> bool:
        return self.stones < self.supply and not self.firm[island] and not self.under[island]

    def can_lay(self, span: int) -> bool:
        """Whether a long enough plank may go there, spending credits on any missing stones."""
        missing = 2 - self.firm[self.end_a[span]] - self.firm[self.end_b[span]]
        return missing <= self.credits and self.is_clear(span)

    def is_clear(self, span: int) -> bool:
        """Whether no piece is in the way of a plank there, or of its stones."""
        a = self.end_a[span]
        b = self.end_b[span]
        if self.room[a] < 1 or self.room[b] < 1 or self.under[a] or self.under[b]:
            return False
        for k in range(self.covers[span], self.covers[span + 1]):
            if self.firm[self.covers[k]]:
                return False
        return not self.crossed[span] and (self.parallel or not self.laid[span])

    def can_hold(self, plank: int) -> bool:
        """Whether the hero's reserve may take this plank."""
        if self.reserve[self.size[plank]] >= 0:
            return False
        seen = self.bit[self.colour[plank]]
        colours = 1
        for size in range(1, self.sizes + 1):
            if self.reserve[size] >= 0 and not seen & self.bit[self.colour[self.reserve[size]]]:
                seen |= self.bit[self.colour[self.reserve[size]]]
                colours += 1
        return colours <= self.colour_limit

    def rests_on(self, place: int, support: int) -> bool:
        """Whether a place is that village, or a plank with an end on that support."""
        if place < self.villages:
            return place == support
        span = self.where[place - self.villages]
        return span >= 0 and (self.end_a[span] == support or self.end_b[span] == support)

    def adjacent(self, one: int, other: int) -> bool:
        if one == other:
            return False
        if one < self.villages:
            return self.rests_on(other, one)
        span = self.where[one - self.villages]
        if span < 0:
            return False
        a = self.end_a[span]
        joins = a >= self.villages or other == a or self.across_village
        return self.rests_on(other, self.end_b[span]) or (joins and self.rests_on(other, a))

    def can_step(self, start: int, place: int) -> bool:
        """Whether a pawn may step to a village, or to a plank that can move."""
        return not self.shut[place] and self.adjacent(start, place)

    def play(self, move: int) -> None:
        card = move & 31
        kind = move >> KIND_SHIFT & 15
        x = move >> X_SHIFT & 2047
        y = move >> Y_SHIFT & 65535
        self.remember()
        self.origin = 0
        if kind in (STONE, UNSTONE):
            self.flip_stone(x, 10)
            self.credits = min(self.credits, self.supply - self.stones)
        elif kind == CREDIT:
            self.credits = min(self.credits + 1, self.supply + self.plenty - self.stones)
        elif kind == UNCREDIT:
            self.credits -= 1
        elif kind in (LAY, PROMISE):
            self.spend_credit(self.end_a[y], 10)
            self.spend_credit(self.end_b[y], 11)
            self.shift(x, y, kind == PROMISE)
        elif kind == LOSE:
            self.shift(x, GONE, 0)
        elif kind == FLOAT:
            self.shift(x, FLOATING, 0)
        elif kind == TAKE:
            self.shift(x, IN_RESERVE, 0)
        elif kind == FALL:
            self.pawn = self.home
        elif kind == FORFEIT:
            self.forfeited = True
        elif kind in (STEP, HOP):
            if card == MOVE2 and self.pending == NO_CARD and not self.u_turn:
                self.origin = self.pawn + 1
            self.pawn = x
            if x >= self.villages and self.promised[x - self.villages]:
                self.shift(x - self.villages, self.where[x - self.villages], 0)
        self.advance(card, kind != CANCEL and kind != FALL and (kind != IDLE or card != MOVE2))

    def advance(self, card: int, may_go_on: bool) -> None:
        if self.pending == NO_CARD:
            if not self.written[self.time] and card != NO_CARD:
                self.used |= self.bit[card]
                self.dragons += card >= DRAGON
                # Once no more dragons may be played, it doesn't matter which ones were.
                if card >= DRAGON and self.dragons == self.dragon_limit[self.time]:
                    self.used |= ALL_DRAGONS
            if may_go_on and (card in (STONE2, PLANK2, MOVE2)):
                self.pending = card
                return
        self.pending = NO_CARD
        if self.ends_turn[self.time]:
            self.used = self.dragons = 0
            self.forfeited = False
        self.time += 1

    def forgo(self, cards: int) -> None:
        """Give up these cards for the rest of the turn, as a part of the last move."""
        if self.time == self.history[RECORD * (self.ply - 1)] or not self.ends_turn[self.time - 1]:
            self.used |= cards

    def copy_all_but_stones(self, other: SoloState) -> None:
        """Take on another state of the same task, but keep these stones."""
        self.time = other.time
        self.used = other.used
        self.dragons = other.dragons
        self.pending = other.pending
        self.pawn = other.pawn
        self.origin = other.origin
        self.forfeited = other.forfeited
        for plank in range(self.movable):
            self.put(plank, GONE, 0)
        for plank in range(self.movable):
            self.put(plank, other.where[plank], other.promised[plank])
        self.layouts += 1
        self.layout = self.layouts

    def copy_stones(self, firm: array[int], credits: int) -> None:
        for island in range(self.villages, self.supports):
            if self.firm[island] != firm[island]:
                self.set_stone(island, firm[island])
        self.credits = credits

    def start_from(self, where: array[int], firm: array[int], pawn: int) -> None:
        """Start from other stones, movable planks and place for the hero, with no move played.

        The cards, a forfeit and the opponents' pawns stay the task's. What the kernel and its
        bounds remember depends on nothing else of the task's position, so it all still holds.
        """
        for plank in range(self.movable):
            self.put(plank, GONE, 0)
        for plank in range(self.movable):
            self.put(plank, where[plank], 0)
        self.copy_stones(firm, 0)
        self.pawn = pawn
        self.layouts += 1
        self.layout = self.layouts

    def remember(self) -> None:
        """Start a move's record: seven numbers, a plank as it was, two islands, two numbers."""
        at = RECORD * self.ply
        self.ply += 1
        self.history[at] = self.time
        self.history[at + 1] = self.used
        self.history[at + 2] = self.dragons
        self.history[at + 3] = self.pending
        self.history[at + 4] = self.pawn
        self.history[at + 5] = self.credits
        self.history[at + 6] = self.layout
        self.history[at + 7] = self.history[at + 10] = self.history[at + 11] = -1
        self.history[at + 12] = self.origin
        self.history[at + 13] = self.forfeited

    def undo(self) -> None:
        self.ply -= 1
        at = RECORD * self.ply
        self.time = self.history[at]
        self.used = self.history[at + 1]
        self.dragons = self.history[at + 2]
        self.pending = self.history[at + 3]
        self.pawn = self.history[at + 4]
        self.credits = self.history[at + 5]
        self.layout = self.history[at + 6]
        self.origin = self.history[at + 12]
        self.forfeited = self.history[at + 13] > 0
        if self.history[at + 7] >= 0:
            self.put(self.history[at + 7], self.history[at + 8], self.history[at + 9])
        for k in range(at + 10, at + 12):
            if self.history[k] >= 0:
                self.set_stone(self.history[k], 1 - self.firm[self.history[k]])

    def spend_credit(self, support: int, cell: int) -> None:
        if not self.firm[support]:
            self.credits -= 1
            self.flip_stone(support, cell)

    def flip_stone(self, island: int, cell: int) -> None:
        self.history[RECORD * (self.ply - 1) + cell] = island
        self.set_stone(island, 1 - self.firm[island])
        self.layouts += 1
        self.layout = self.layouts

    def shift(self, plank: int, where: int, promised: int) -> None:
        at = RECORD * (self.ply - 1)
        self.history[at + 7] = plank
        self.history[at + 8] = self.where[plank]
        self.history[at + 9] = self.promised[plank]
        if where != self.where[plank]:
            self.layouts += 1
            self.layout = self.layouts
        self.put(plank, where, promised)

    def set_stone(self, island: int, present: int) -> None:
        self.firm[island] = present
        self.stones += 2 * present - 1
        self.stone_bits[island // 60] ^= self.bit[island % 60]

    def put(self, plank: int, where: int, promised: int) -> None:
        self.count(plank, -1)
        self.where[plank] = where
        self.promised[plank] = promised
        self.count(plank, 1)

    def count(self, plank: int, sign: int) -> None:
        """Add a plank to the totals for where it is, or take it out of them."""
        span = self.where[plank]
        if span == IN_RESERVE:
            self.reserve[self.size[plank]] = plank if sign > 0 else -1
            self.in_reserve += sign
        elif span == FLOATING:
            self.floating += sign
        elif span >= 0:
            self.promises += sign * self.promised[plank]
            self.laid[span] += sign
            self.load[self.end_a[span]] += sign
            self.load[self.end_b[span]] += sign
            self.room[self.end_a[span]] -= sign
            self.room[self.end_b[span]] -= sign
            for k in range(self.crossing[span], self.crossing[span + 1]):
                self.crossed[self.crossing[k]] += sign
            for k in range(self.covers[span], self.covers[span + 1]):
                self.under[self.covers[k]] += sign

    def write_key(self, memo: Memo, time: int) -> None:
        """Put the whole state in a table's key, with `time` in place of its own."""
        self.write_pieces(memo, time << 20 | self.used)

    def write_pieces(self, memo: Memo, cards: int) -> None:
        """Likewise, with a number of up to 31 bits in place of the time and the used cards."""
        # No card is pending after a forfeit, so a dragon's number is free to stand for one.
        head = cards << 4 | (DRAGON if self.forfeited else self.pending & 15)
        word = 0
        for plank in range(self.movable):
            if plank % 4 == 0:
                word += 1
                memo.key[word] = 0
            code = 2 * (self.where[plank] - GONE) + self.promised[plank]
            memo.key[word] = memo.key[word] << 15 | code
        memo.key[0] = ((head << 8 | self.origin) << 8 | self.pawn) << 11 | self.credits
        for k in range(self.supports // 60 + 1):
            memo.key[word + 1 + k] = self.stone_bits[k]
