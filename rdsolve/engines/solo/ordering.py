"""Which moves to try first: those that serve the path bound's best path, then harmless ones.

The order decides how soon a win is found and which line is shown, never whether there is one.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE1, PLANK1, REMOVE, STONE1, STONE2
from rdsolve.engines.solo.codes import (
    CANCEL,
    CREDIT,
    FALL,
    FLOAT,
    HOP,
    IDLE,
    KIND_SHIFT,
    LAY,
    PROMISE,
    STEP,
    STONE,
    TAKE,
    UNSTONE,
    X_SHIFT,
    Y_SHIFT,
)
from rdsolve.engines.solo.path_bound import PathBound
from rdsolve.engines.solo.state import SoloState

HINTED, USEFUL, HARMLESS, DOUBTFUL, HARMFUL = 50_000, 40_000, 30_000, 20_000, 10_000
FIRST = 4 * HINTED  # more than any score


class Ordering:
    """`tidy` gives lines that read better, at a small cost in time."""

    def __init__(self, state: SoloState, bound: PathBound) -> None:
        self.state = state
        self.bound = bound
        self.tidy = False

    def score(self, card: int, kind: int, x: int, y: int) -> int:
        hinted = card == self.bound.hint & 31 and self.follows_hint(kind, x, y)
        if self.bound.hint & 31 == DRAGON:  # The one-path search idles, with any card that can.
            hinted = card >= DRAGON or card <= STONE2 or (card == REMOVE and kind != TAKE)
        score = self.merit(card, kind, x, y)
        if self.tidy and score > USEFUL and self.is_last_piece(card, kind):
            return score + 2 * HINTED
        return score + (HINTED if hinted else 0)

    def is_last_piece(self, card: int, kind: int) -> bool:
        """Whether a one-piece card puts down all that the path lacks. A person would choose it."""
        if card == STONE1:
            return kind == STONE and self.bound.best_stones == 1
        return card == PLANK1 and kind == LAY and self.bound.best_planks == 1

    def follows_hint(self, kind: int, x: int, y: int) -> bool:
        """Whether a move of the hinted card does what the one-path search's first move did."""
        state = self.state
        meant = self.bound.hint >> KIND_SHIFT & 15
        size = self.bound.hint >> X_SHIFT & 2047
        span = (self.bound.hint >> Y_SHIFT) - 1
        alike = x < state.planks and size in (0, state.size[x])
        if meant == LAY:
            return kind in (LAY, PROMISE) and y == span and alike
        if meant == FLOAT:
            return kind != PROMISE and alike
        if meant == TAKE:
            return kind == TAKE and alike and span in (-1, state.where[x])
        if meant == UNSTONE:
            return kind == UNSTONE
        if meant == STEP and kind in (STEP, HOP):
            return (self.place_on_path(x) > 0) == (span == 0)
        return kind != TAKE

    def place_on_path(self, place: int) -> int:
        if place < self.state.villages:
            return self.bound.best_support[place]
        return self.bound.best_span[self.state.where[place - self.state.villages]]

    def merit(self, card: int, kind: int, x: int, y: int) -> int:
        state = self.state
        bound = self.bound
        if kind == IDLE:
            return HARMLESS + (9 if card >= DRAGON else 5)
        if kind == CANCEL:
            return HARMLESS + (8 if card == JUMP else -card)
        if kind == CREDIT:
            return self.stone_score(card, bound.best_stones > 0, 0)
        if kind == STONE:
            return self.stone_score(card, bound.best_support[x] > 0, bound.best_support[x])
        if kind in (LAY, PROMISE):
            if bound.best_span[y] and not state.laid[y]:
                return USEFUL + 6000 - 16 * min(bound.best_span[y], 100) - state.size[x]
            return HARMFUL if self.touches_path(y) or kind == PROMISE else DOUBTFUL - state.size[x]
        if kind == TAKE:
            return self.take_score(x)
        if kind in (STEP, HOP):
            ahead = self.place_on_path(x)
            useful = ahead and not bound.best_falls
            return USEFUL + 4 * min(ahead, 100) + (card != MOVE1) if useful else DOUBTFUL - 50
        if kind == FALL:
            if state.pawn == state.home:
                return HARMLESS + 4
            return USEFUL + 9000 if bound.best_falls else HARMFUL - 1
        return DOUBTFUL + 50 - (state.size[x] if x < state.planks else 0)

    def stone_score(self, card: int, useful: bool, place: int) -> int:
        if not useful:
            return HARMLESS - card
        both = (card == STONE2) == (self.bound.best_stones > 1)
        return USEFUL + 8000 + both - 2 * min(place, 100)

    def touches_path(self, span: int) -> bool:
        bound = self.bound
        a, b = self.state.end_a[span], self.state.end_b[span]
        return bound.best_support[a] + bound.best_support[b] > 0

    def take_score(self, plank: int) -> int:
        state = self.state
        bound = self.bound
        span = state.where[plank]
        if span >= 0:
            if bound.best_span[span]:
                return HARMFUL - 2
            blocks = self.crowds(state.end_a[span]) + self.crowds(state.end_b[span])
            for k in range(state.crossing[span], state.crossing[span + 1]):
                blocks += bound.best_span[state.crossing[k]] > 0
            if blocks:
                return USEFUL + 7000 + 16 * min(blocks, 9) + state.size[plank]
        return DOUBTFUL + 100 + state.size[plank]

    def crowds(self, support: int) -> int:
        """1 if the best path has more planks to lay on this support than it has room for."""
        state = self.state
        room = state.room[support]
        for k in range(state.touching[support], state.touching[support + 1]):
            span = state.touching[k]
            room -= self.bound.best_span[span] > 0 and not state.laid[span]
        return room < 0
