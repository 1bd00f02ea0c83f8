"""The moves from a state: the exact ones, or a sketch's.

Every exact line has a sketched twin with the same cards and route. The twin takes a credit for each
stone, and spends it when a promised plank first needs that stone. It promises each plank that the
pawn will step on, and floats every other. All that a sketch shows is really there, so the twin's
steps, jumps and falls are legal. If no sketch wins, then, no line does.

A plank that is lost is lost or floats in the twin, so `lose_plank` changes nothing in a sketch.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE2, PLANK2, REMOVE, STONE1, STONE2
from rdsolve.engines.common.tables import doubled, zeros
from rdsolve.engines.solo.codes import (
    CANCEL,
    CREDIT,
    FALL,
    FLOAT,
    FLOATING,
    FORFEIT,
    HOP,
    IDLE,
    KIND_SHIFT,
    LAY,
    LOSE,
    NO_CARD,
    OPEN,
    PROMISE,
    SCORE_SHIFT,
    STEP,
    STONE,
    STONE_CARDS,
    TAKE,
    UNCREDIT,
    UNSTONE,
    X_SHIFT,
    Y_SHIFT,
)
from rdsolve.engines.solo.ordering import FIRST, Ordering
from rdsolve.engines.solo.path_bound import PathBound
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

# With more loose stones than this, a sketch doesn't ask which of them a `remove` takes.
MOST_LOOSE = 5


class Moves:
    """A stack of move lists. `push` adds one, up to `top`; the caller resets `top` when done."""

    def __init__(self, task: Task, state: SoloState, bound: PathBound, budget: Budget) -> None:
        self.state = state
        self.bound = bound
        self.ordering = Ordering(state, bound)
        self.budget = budget
        self.allowed = task.allowed
        self.wanted = task.wanted
        self.cancelled = task.cancelled
        self.ordered = task.ordered
        self.live = task.live
        self.jump_on_same_stone = task.rules.jump_on_same_stone
        self.jump_from_village = task.rules.jump_from_village
        self.move2_may_stay = task.rules.move2_may_stay
        self.optional_remove = task.rules.optional_remove
        self.remove_loses_turn = task.rules.remove_loses_turn
        self.loses_any = task.rules.lose_plank == "any"
        self.loses_last = task.rules.lose_plank == "last-resort"
        # Where no stone can be in the way and none can run out, a stone that a sketch shows by
        # mistake only helps the hero. Written choices name stones, so they need the truth.
        self.roomy = state.plenty and not task.tables.has_covers and not task.has_choices
        self.every_card = False
        self.stack = zeros(256)
        self.top = 0
        self.card = NO_CARD
        self.want = OPEN

    def cards(self) -> int:
        """A bit for each card that can make the next move."""
        state = self.state
        if state.pending != NO_CARD:
            return state.bit[state.pending]
        if state.written[state.time]:
            return self.allowed[state.time]
        return self.allowed[state.time] & ~state.used

    def may_reorder(self) -> bool:
        """Whether a card is to be chosen, and those left in this turn could swap their slots."""
        state = self.state
        return state.pending == NO_CARD and not (self.ordered[state.time] or state.forfeited)

    def cards_in_order(self) -> int:
        """Those of `cards` that are enough to tell whether a sketch wins.

        The hand lasts the turn, so a cancelled slot can take some card that no other slot wants.
        A dragon does nothing, so it can wait for the last slots. A credit never does harm, so the
        larger stone card comes before the smaller; and see `forgone`.
        """
        state = self.state
        cards = self.cards()
        if self.may_reorder():
            if self.cancelled[state.time]:
                return state.bit[NO_CARD]
            if self.live[state.time] > state.dragon_limit[state.time] - state.dragons:
                cards &= state.bit[DRAGON] - 1
            if cards >> STONE2 & 1 and self.stones_come_first():
                cards &= ~state.bit[STONE1]
        return cards

    def stones_come_first(self) -> bool:
        """Whether no stone card gains by waiting, as it may for a `remove` to refill the supply."""
        return self.state.plenty or not self.cards() >> REMOVE & 1

    def forgone(self, move: int) -> int:
        """The cards that need not be tried later in the turn, since they could have come first."""
        card = move & 31
        if STONE2 < card < NO_CARD and self.may_reorder() and self.stones_come_first():
            return STONE_CARDS
        return 0

    def needs_stone_cards(self) -> bool:
        """Whether the turn is hard to fill once they are `forgone`. This only sets the order.

        A sketch that must then play a harmful card is lost, but the bound is slow to see that.
        """
        state = self.state
        if not (self.may_reorder() and self.stones_come_first()):
            return False
        spare = state.dragon_limit[state.time] - state.dragons - self.live[state.time]
        for card in range(STONE2 + 1, DRAGON):
            spare += self.cards() >> card & 1
        return spare < 2

    def push(self, sketch: bool) -> None:
        self.push_cards(self.cards(), sketch)

    def push_cards(self, cards: int, sketch: bool) -> None:
        state = self.state
        self.want = self.wanted[2 * state.time + (state.pending != NO_CARD)]
        if state.forfeited:
            self.want = OPEN
        card = 0
        while cards >> card:
            if cards >> card & 1:
                self.card = card
                self.push_card(sketch)
                # The opponents don't act, so one of the hero's dragons is as good as another.
                # After a forfeit, so is any card.
                if (card >= DRAGON or state.forfeited) and not self.every_card:
                    break
            card += 1

    def push_card(self, sketch: bool) -> None:
        if self.state.forfeited or self.card == NO_CARD:
            self.add(CANCEL, 0, 0)
        elif self.card >= DRAGON:
            self.add(IDLE, 0, 0)
        elif self.cancelled[self.state.time]:
            self.add(CANCEL, 0, 0)
        elif sketch and self.want != OPEN and self.card <= REMOVE:
            self.push_written()
        elif self.card <= STONE2:
            self.push_stones(sketch)
        elif self.card <= PLANK2:
            self.push_planks(sketch)
        elif self.card == REMOVE:
            self.push_removals(sketch)
        elif self.card == JUMP:
            self.push_jumps()
        else:
            self.push_steps()

    def push_written(self) -> None:
        """A sketch makes a written choice unless what it shows already forbids that."""
        state = self.state
        kind = self.want >> KIND_SHIFT & 15
        x = self.want >> X_SHIFT & 2047
        y = self.want >> Y_SHIFT & 65535
        self.want = OPEN
        possible = False
        if kind == IDLE:
            possible = self.card <= STONE2 or self.card == REMOVE or not state.in_reserve
            if self.card == REMOVE and self.remove_loses_turn:
                self.add(FORFEIT, 0, 0)
        elif kind == STONE:
            possible = state.can_put_stone(x)
        elif kind in (LOSE, LAY):
            possible = state.reserve[state.size[x]] == x
            if kind == LAY:
                possible = possible and state.need[y] <= state.size[x] and state.can_lay(y)
        elif kind == TAKE:
            possible = self.can_take(x)
        elif kind == UNSTONE:
            possible = not state.load[x] if state.firm[x] else state.credits > 0
            kind = UNSTONE if state.firm[x] else UNCREDIT
        if possible:
            self.add(kind, x, y)

    def push_stones(self, sketch: bool) -> None:
        if sketch:
            self.add(CREDIT, 0, 0)
            return
        stuck = True
        for island in range(self.state.villages, self.state.supports):
            if self.state.can_put_stone(island):
                stuck = False
                self.add(STONE, island, 0)
        if stuck:
            self.add(IDLE, 0, 0)

    def push_planks(self, sketch: bool) -> None:
        state = self.state
        if not state.in_reserve:
            self.add(IDLE, 0, 0)
            return
        shortest = state.sizes + 1
        for span in range(state.spans):
            if not state.can_lay(span):
                continue
            shortest = min(shortest, state.need[span])
            if not sketch or self.bound.detours.marked[span]:
                for size in range(state.need[span], state.sizes + 1):
                    if state.reserve[size] >= 0:
                        self.add(PROMISE if sketch else LAY, state.reserve[size], span)
        for size in range(shortest, state.sizes + 1):
            if state.reserve[size] >= 0 and self.loses_last and not sketch:
                return
        for size in range(1, state.sizes + 1):
            if state.reserve[size] >= 0 and size >= shortest and sketch:
                self.add(FLOAT, state.reserve[size], 0)
            elif state.reserve[size] >= 0 and (size < shortest or self.loses_any):
                self.add(LOSE, state.reserve[size], 0)

    def can_take(self, plank: int) -> bool:
        state = self.state
        if plank >= state.movable or state.where[plank] < FLOATING or state.promised[plank]:
            return False
        return state.pawn != state.villages + plank and state.can_hold(plank)

    def push_removals(self, sketch: bool) -> None:
        state = self.state
        targets = laid = loose = 0
        for plank in range(state.movable):
            if self.can_take(plank):
                targets += 1
                laid += state.where[plank] >= 0
                self.add(TAKE, plank, 0)
        for island in range(state.villages, state.supports):
            loose += 0 if state.load[island] else state.firm[island]
        # Floating planks may be lost already, or may rest on every loose stone.
        # With plenty of stones, the credits may be those of cards that the line plays after this.
        credits = 0 if state.plenty else state.credits
        idles = state.floating > 0 or targets + loose + credits == 0
        # A sketch may show more stones than there are, but every plank that it shows is there.
        if self.remove_loses_turn and (laid == 0 if sketch else idles > 0):
            self.add(FORFEIT, 0, 0)
            if not sketch:
                return
        idles = idles or self.optional_remove
        if sketch and self.roomy and (idles or loose > MOST_LOOSE):
            self.add(IDLE, 0, 0)
            return
        if idles:
            self.add(IDLE, 0, 0)
        if state.credits:
            self.add(UNCREDIT, 0, 0)
        for island in range(state.villages, state.supports):
            if state.firm[island] and not state.load[island]:
                self.add(UNSTONE, island, 0)

    def push_steps(self) -> None:
        state = self.state
        stuck = True
        for place in range(state.villages + state.movable):
            if place + 1 != state.origin and state.can_step(state.pawn, place):
                if self.card == MOVE2 and state.pending == NO_CARD and not self.leads_on(place):
                    continue
                stuck = False
                self.add(STEP, place, 0)
        if self.card == MOVE2 and state.pending == NO_CARD and self.move2_may_stay:
            self.add(IDLE, 0, 0)
        elif stuck:
            self.add(FALL, 0, 0)

    def leads_on(self, first: int) -> bool:
        """Whether `move2` wins with this first step, or has a second."""
        state = self.state
        if state.u_turn and not state.shut[state.pawn]:
            return True
        for place in range(state.villages + state.movable):
            if place != state.pawn and state.can_step(first, place):
                return True
        return first == state.goal and state.win_mid_move

    def push_jumps(self) -> None:
        state = self.state
        stuck = True
        starts = self.jump_from_village or state.pawn >= state.villages
        for over in range(state.villages + state.movable, state.villages + state.planks):
            if not (starts and state.adjacent(state.pawn, over)):
                continue
            for land in range(state.villages + state.movable):
                if land != state.pawn and state.can_step(over, land) and self.may_hop(over, land):
                    stuck = False
                    self.add(HOP, land, over)
        if stuck:
            self.add(FALL, 0, 0)

    def may_hop(self, over: int, land: int) -> bool:
        state = self.state
        span = state.where[over - state.villages]
        a = state.end_a[span]
        b = state.end_b[span]
        return self.jump_on_same_stone or not (
            (state.rests_on(state.pawn, a) and state.rests_on(land, a))
            or (state.rests_on(state.pawn, b) and state.rests_on(land, b))
        )

    def add(self, kind: int, x: int, y: int) -> None:
        choice = kind << KIND_SHIFT | x << X_SHIFT | y << Y_SHIFT
        if self.want != OPEN and self.want != (IDLE if kind == FORFEIT else choice):
            return
        if self.top == len(self.stack):
            self.stack = doubled(self.stack, self.budget)
        score = self.ordering.score(self.card, kind, x, y)
        if kind == CREDIT and self.needs_stone_cards():
            score += FIRST
        self.stack[self.top] = score << SCORE_SHIFT | choice | self.card
        self.top += 1

    def pick(self, index: int, end: int) -> int:
        """Swap the most promising of the moves from `index` to `end` to `index`, and give it."""
        best = index
        for i in range(index + 1, end):
            if self.stack[i] >> SCORE_SHIFT > self.stack[best] >> SCORE_SHIFT:
                best = i
        move = self.stack[best]
        self.stack[best] = self.stack[index]
        self.stack[index] = move
        return move
