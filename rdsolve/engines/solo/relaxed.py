"""A game that wins wherever a sketch's lines do, and has far fewer states.

The hero may end a turn at will, unless it has a written card. So no card is played only to spend a
slot, and `Dominance` applies. Most sketches differ in nothing but such cards.

On a roomy board more stones only help, so a `roomy` game has one on every island. Sketches that
differ in their stones alone, which are most of them when a few planks are carried far, share one
answer. But with no `stone2` in the hand it is the stones that take the time, so those are followed.
"""

from rdsolve.engines.common.cards import DRAGON, MOVE2, PLANK1, PLANK2
from rdsolve.engines.solo.codes import CANCEL, KIND_SHIFT, NEVER, NO_CARD, STONE_CARDS
from rdsolve.engines.solo.dominance import Dominance
from rdsolve.engines.solo.search import Search
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget


class RelaxedGame(Search):
    """`before` is the entry of the state that a move began in, if that could have idled instead, or
    else -1. A move that comes back to it has done nothing.
    """

    def __init__(self, task: Task, roomy: bool, budget: Budget) -> None:
        super().__init__(task.with_idling(), budget)
        self.verdicts = Dominance(task, self.state.key_width, budget)
        self.roomy = roomy
        for island in range(self.state.villages, self.state.supports):
            if roomy and not self.state.firm[island]:
                self.state.set_stone(island, 1)

    def wins_from(self, sketch: SoloState, deadline: int) -> bool:
        self.deadline = deadline
        self.state.copy_all_but_stones(sketch)
        if not self.roomy:
            self.state.copy_stones(sketch.firm, sketch.credits)
        return self.wins(-1)

    def wins(self, before: int) -> bool:
        state = self.state
        verdicts = self.verdicts
        if state.won() or state.time >= self.deadline:
            return state.won()
        if state.pending == MOVE2:  # Its verdict would depend on `before`, so none is kept.
            return self.try_moves(before)
        if state.forfeited:
            return self.try_idling(NEVER, -1)
        free = self.moves.may_reorder()
        if free and self.moves.cancelled[state.time]:
            return self.try_idling(1, -1)
        if self.moves.ordered[state.time]:
            state.write_pieces(verdicts.memo, (self.phase[state.time] << 20 | state.used) << 1 | 1)
        else:
            state.write_pieces(verdicts.memo, verdicts.turn[state.time] << 1)
        entry = verdicts.memo.entry(0)
        cards = verdicts.cards(state.used, state.time, self.deadline)
        known = -1 if entry == before else verdicts.verdict(entry, cards)
        if known:
            return known > 0
        found = self.is_hopeful(True) and self.try_moves(entry if free else -1)
        verdicts.note(entry, cards, found)
        return found

    def try_idling(self, slots: int, before: int) -> bool:
        """For that many slots, or to the end of the turn."""
        state = self.state
        ply = state.ply
        for _ in range(min(slots, self.deadline - state.time)):
            state.play(NO_CARD | CANCEL << KIND_SHIFT)
            if state.ends_turn[state.time - 1]:
                break
        found = self.wins(before)
        while state.ply > ply:
            state.undo()
        return found

    def try_moves(self, before: int) -> bool:
        state = self.state
        moves = self.moves
        cards = moves.cards_in_order()
        free = moves.may_reorder()
        if free:  # Leave out the cards that could only idle.
            cards &= state.bit[DRAGON] - 1
            if state.stones + state.credits >= state.supply:
                cards &= ~STONE_CARDS
            if not state.in_reserve:
                cards &= ~(state.bit[PLANK1] | state.bit[PLANK2])
        start = moves.top
        moves.push_cards(cards, True)
        end = moves.top
        # A whole turn of idling may come back to the same state; the rest of one never does.
        again = -1 if state.used or self.verdicts.slot[state.time] else before
        hinted = free and self.bound.hint & 31 == DRAGON
        found = hinted and self.try_idling(NEVER, again)
        for index in range(start, start if found else end):
            move = moves.pick(index, end)
            forgone = moves.forgone(move)
            state.play(move)
            state.forgo(forgone)
            found = self.wins(before)
            state.undo()
            if found:
                break
        moves.top = start
        return found or (free and not hinted and self.try_idling(NEVER, again))
