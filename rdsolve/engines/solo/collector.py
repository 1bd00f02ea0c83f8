"""Every program, or every route, of the lines that win at the kernel's deadline.

The sketches give a set that holds them all. The exact search then looks only for those words of it
that no line has shown yet, so it rarely tries more than one place for a stone that doesn't matter.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.word_labels import DIFFERENCE, EMPTY, END, EVERY, INTERSECTION, UNION
from rdsolve.engines.common.word_sets import WordSets
from rdsolve.engines.solo.codes import FALL, HOP, KIND_SHIFT, NO_CARD, STEP, X_SHIFT
from rdsolve.engines.solo.kernel import Kernel


class Collector:
    """A label is 1 plus a card's number, a village's, or the number of villages plus a span's.

    For each state, `known` keeps two sets in one number: the words asked about so far, and those of
    them that win from there.
    """

    def __init__(self, kernel: Kernel, routes: bool) -> None:
        self.kernel = kernel
        self.routes = routes
        self.sets = WordSets(kernel.budget)
        self.known = Memo(kernel.state.key_width, kernel.budget)

    def collect(self, length: int) -> int:
        """The words of the lines of that length. No shorter line may win."""
        self.kernel.deadline = length
        self.kernel.relax_after = -1  # It speeds up refuting, and here most sketches win.
        self.kernel.moves.every_card = not self.routes
        return self.winning(EVERY, False)

    def winning(self, wanted: int, sketch: bool) -> int:
        """Those of the wanted words that win from the present state."""
        kernel = self.kernel
        state = kernel.state
        sets = self.sets
        if state.won():
            # A sketch that wins early is no line's twin.
            on_time = state.time + (state.pending != NO_CARD) == kernel.deadline
            return sets.node(END, sets.after(wanted, END), EMPTY) if on_time else EMPTY
        if state.time >= kernel.deadline or (kernel.use_sketches and not kernel.sketch_wins()):
            return EMPTY
        state.write_key(self.known, 2 * state.time + sketch)
        entry = self.known.entry(0)
        asked = self.known.values[entry] >> 31
        found = self.known.values[entry] & 0x7FFFFFFF
        missing = sets.combine(DIFFERENCE, wanted, asked)
        if missing != EMPTY:
            if kernel.use_sketches and not sketch:
                missing = self.winning(missing, True)
            found = sets.combine(UNION, found, self.explore(missing, sketch))
            asked = sets.combine(UNION, asked, wanted)
            self.known.values[entry] = asked << 31 | found
        return sets.combine(INTERSECTION, found, wanted)

    def explore(self, missing: int, sketch: bool) -> int:
        moves = self.kernel.moves
        state = self.kernel.state
        sets = self.sets
        found = EMPTY
        start = moves.top
        end = start if missing == EMPTY else self.kernel.expand(sketch)
        for index in range(start, end):
            move = moves.pick(index, end)
            label = self.label(move)
            wanted = sets.after(missing, label) if label else missing
            if wanted == EMPTY:
                continue
            state.play(move)
            words = self.winning(wanted, sketch)
            state.undo()
            words = sets.node(label, words, EMPTY) if label else words
            found = sets.combine(UNION, found, words)
            missing = sets.combine(DIFFERENCE, missing, words)
            if missing == EMPTY:
                break
        moves.top = start
        return found

    def label(self, move: int) -> int:
        """What a move adds to the word, or 0 for nothing."""
        state = self.kernel.state
        if not self.routes:
            return 1 + (move & 31) if state.pending == NO_CARD else 0
        kind = move >> KIND_SHIFT & 15
        if kind == FALL and state.pawn != state.home:
            return 1 + state.home
        if kind != STEP and kind != HOP:
            return 0
        place = move >> X_SHIFT & 2047
        if place < state.villages:
            return 1 + place
        return 1 + state.villages + state.where[place - state.villages]
