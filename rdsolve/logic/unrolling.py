"""A solo puzzle as a propositional formula, one slot at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.formulas.registry import allows, faults, unbroken
from rdsolve.logic.ground import Ground
from rdsolve.logic.lemmas import Lemmas
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Holds, Session, chosen
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import (
    Choice,
    Term,
    all_of,
    any_of,
    at_most,
    both,
    either,
    implies,
    no,
    overlap,
    possible,
    same,
)
from rdsolve.logic.transition import Transition
from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.questions.question import Question, Slot
from rdsolve.rules.programs import cards_by_turn


class Unrolling:
    """`states[n]` is the table after the hero's n-th slot, and `transitions[n]` leads on from it.

    A line may stop at any slot, and must stop once it has won. Nothing changes after it stops, so
    "has won after n slots" means "wins within n slots". `start` replaces the position's pieces,
    and must stand for legal positions only.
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
        self.session, self.question = session, question
        self.position, self.hero = position, hero = question.position, question.hero
        self.slots, self.skipped = question.slots, question.waited
        start = start or SymbolicState.of(session, Ground.whole(position.board), position, hero)
        self.states = [start.but(trusted=True)]
        self.cards: list[Choice[str]] = []
        self.transitions: list[Transition] = []
        self._cancelled: list[Choice[str]] = []
        self._lemmas = Lemmas(self.states[0], hero) if lemmas else None

    def won(self) -> Term:
        """Whether the hero is at the goal after the slots so far."""
        return overlap(self.states[-1].pawn, self.states[-1].goal)

    def playing(self) -> Term:
        """Whether the line has not stopped before the latest slot."""
        return any_of(self.cards[-1].values()) if self.cards else not self.position.winner

    def extend(self) -> Term:
        """Add the next slot, and give the formula that ties it to the one before."""
        slot, name = self.slots[len(self.cards)], f"slot{len(self.cards) + 1}"
        may_play = all_of([self.playing(), no(self.won())])
        cards = self.session.variables(f"{name}.card", slot.cards)
        self.cards.append(cards)
        state = self._entering(len(self.transitions), self.states[-1])
        self._cancelled.append(cancelled := {c: self._stops(slot, state, c) for c in cards})
        effective = possible(
            (c, both(cards[c], no(cancelled[c]))) for c in cards if c in BASIC_CARDS
        )
        move = Move.free(state, effective, name)
        transition = Transition(state, move)
        self.transitions.append(transition)
        terms = [at_most(cards.values(), 1), implies(self.playing(), may_play)]
        terms += [*self._program(slot, move), *transition.conditions()]
        self.states.append(self._named(transition.after, name, terms))
        if self._lemmas:
            terms += self._lemmas.after(transition, self.states[-1])
        return all_of(terms)

    def _entering(self, number: int, state: SymbolicState) -> SymbolicState:
        """The state as the hero's slot of this number finds it: a forfeit ends with its turn."""
        turn = self.slots[number - 1].turn if number else 0
        return (
            state.but(forfeited={}) if state.forfeited and self.slots[number].turn > turn else state
        )

    def _stops(self, slot: Slot, state: SymbolicState, card: str) -> Term:
        """Whether this card of the hero's would be cancelled."""
        return either(slot.cancelled and card in BASIC_CARDS, state.forfeited.get(self.hero, False))

    def _program(self, slot: Slot, move: Move) -> Iterator[Term]:
        written = cards_by_turn(self.position, self.hero)
        fixed = written[slot.turn] if slot.turn < len(written) else []
        turn: list[Choice[str]] = [{card: True} for card in fixed]
        for other, cards in zip(self.slots, self.cards, strict=False):
            if other.turn == slot.turn and not other.entry.names_card:
                turn.append(cards)
        hand = self.position.player(self.hero).hand
        yield unbroken(faults("turn", self.states[-1], hand, turn, slot.turn))
        if (entry := slot.entry).parts or entry.outcome:
            kept = entry.outcome != "cancelled" and move.is_action(entry)
            yield implies(self.playing(), either(self._cancelled[-1][entry.card], kept))

    def _named(self, state: SymbolicState, name: str, terms: list[Term]) -> SymbolicState:
        """The same state with a variable for each piece, so that terms stay shallow."""

        def named(kind: str, pieces: Choice[Any]) -> dict[Any, Term]:
            result = dict(pieces)
            for key, term in pieces.items():
                if not isinstance(term, bool):
                    result[key] = self.session.variable(f"{name}.{kind}.{key}")
                    terms.append(same(result[key], term))
            self.session.tick()
            return result

        # No legal action lays a plank where it doesn't reach, so those pairs need no variable.
        first = self.states[0]
        laid = {
            laid: term
            for laid, term in state.laid.items()
            if allows("reach", first, laid.plank.size, laid.span) is True
        }
        return state.but(
            stones=named("stone", state.stones),
            laid=named("laid", laid),
            lost=named("lost", state.lost),
            reserves=state.reserves | {self.hero: named("held", state.reserves[self.hero])},
            pawns=state.pawns | {self.hero: named("pawn", state.pawns[self.hero])},
        )

    def wins_within(self, length: int) -> Term:
        """The whole formula for "some line of at most this length wins". Call it once."""
        count = max(min(length - self.skipped, len(self.slots)), 0)
        return all_of([*(self.extend() for _ in range(count)), self.won()])

    def actions(self, holds: Holds) -> tuple[Action, ...]:
        """The line that a truth assignment stands for."""
        line = []
        for cancelled, cards, step in zip(
            self._cancelled, self.cards, self.transitions, strict=True
        ):
            if card := chosen(holds, cards):
                if holds(cancelled[card]):
                    line.append(Action(card, outcome="cancelled"))
                else:
                    line.append(step.move.action(holds, card))
        return tuple(line)

    def follow(self, line: Sequence[Action]) -> Iterator[tuple[Term, Transition]]:
        """A given line's steps from the start, each with whether it can be played just so."""
        state = self.states[0]
        for number, (slot, action) in enumerate(zip(self.slots, line, strict=False)):
            state, cancelled = self._entering(number, state), action.outcome == "cancelled"
            step = Transition(state, Move({}) if cancelled else Move.of(action))
            yield both(same(self._stops(slot, state, action.card), cancelled), step.legal()), step
            state = step.after
