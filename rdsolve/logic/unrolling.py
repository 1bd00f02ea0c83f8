"""A question as a propositional formula, one slot at a time."""

from collections.abc import Iterator, Sequence

from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.games import Games, Step
from rdsolve.logic.lemmas import spots
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Holds, Session
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, both, either, implies, no, same
from rdsolve.logic.transition import Transition
from rdsolve.model.actions import ANY, Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.pieces import Place, Span
from rdsolve.questions.question import Question


class Unrolling:
    """The `Games` in which the hero plays whatever its program leaves open, and the hero's goal.

    A line must stop once it has met the goal, and nothing changes after it stops. So "has met it
    after n slots" means "meets it within n slots". `start` is as for `Games`.
    """

    def __init__(
        self,
        session: Session,
        question: Question,
        *,
        lemmas: bool = True,
        start: SymbolicState | None = None,
    ) -> None:
        DECLARATION.require(question)
        self.session, self.question, self.hero = session, question, question.hero
        position = question.position.with_changed(self.hero, then=ANY)
        self.games = Games(session, position, self.hero, lemmas=lemmas, start=start)
        self._fallen: dict[str, Term] = dict.fromkeys(question.goal.fell, False)
        self._survived: Term = False

    @property
    def length(self) -> int:
        """How many slots have been added."""
        return len(self.games.slots)

    @property
    def steps(self) -> list[Step]:
        """The hero's steps."""
        return [step for step in self.games.steps if step.colour == self.hero]

    def won(self) -> Term:
        """Whether the goal is met after the slots so far. This restates `Goal.is_met`."""
        goal, state = self.question.goal, self.games.state
        if goal.is_win or goal.survive:
            return either(state.has_won(self.hero), self._survived)
        return all_of(
            [
                *(_stands(state, colour, where) for colour, where in goal.pawns),
                *self._fallen.values(),
                *(state.stones.get(stone, False) for stone in goal.stones),
                *(
                    state.used.get(p, False) if isinstance(p, Span) else state.laid.get(p, False)
                    for p in goal.planks
                ),
                goal.winner is None or state.has_won(goal.winner),
            ]
        )

    def extend(self) -> Term:
        """Add the next slot, and give the formula that ties it to the one before."""
        games, terms, met = self.games, [], self.won()
        for step in games.next_slot():
            terms += [step.conditions, implies(step.played, no(met))]
            if step.colour in self._fallen:
                self._fallen[step.colour] = either(self._fallen[step.colour], step.transition.fell)
            met = self.won()
        if self.length == self.question.goal.survive:
            self._survived = both(games.playing, no(games.state.is_over))
        return all_of(terms)

    def wins_within(self, length: int) -> Term:
        """The whole formula for "some line of at most this length does it". Call it once."""
        return all_of([*(self.extend() for _ in range(length)), self.won()])

    def actions(self, holds: Holds) -> tuple[Action, ...]:
        """The hero's line that a truth assignment stands for."""
        return tuple(step.action(holds) for step in self.steps if holds(step.played))

    def follow(self, line: Sequence[Action]) -> Iterator[tuple[Term, Transition]]:
        """A given solo line's steps from the start, each with whether it can be played just so."""
        state, turn = self.games.start, 0
        for slot, action in zip(self.question.slots, line, strict=False):
            if slot.turn > turn:
                state, turn = state.but(forfeited={}), slot.turn
            hit = slot.cancelled and action.card in BASIC_CARDS
            stopped = either(hit, state.forfeited.get(self.hero, False))
            cancelled = action.outcome == "cancelled"
            step = Transition(state, Move({}) if cancelled else Move.of(action))
            yield both(same(stopped, cancelled), step.legal()), step
            state = step.after


def _stands(state: SymbolicState, colour: str, where: Place | Span) -> Term:
    if isinstance(where, Span):
        return spots(state, state.pawns[colour]).get(where, False)
    return state.pawns[colour].get(where, False)
