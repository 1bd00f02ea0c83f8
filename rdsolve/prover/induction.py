"""Claims about every legal position of a board, or about every legal action from one."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import z3

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.all_positions import any_position, premises
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Model, Solver
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, no
from rdsolve.logic.transition import Transition
from rdsolve.model.pieces import Plank, Span
from rdsolve.model.position import Position
from rdsolve.prover import witness
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous
from rdsolve.prover.language import Bindings
from rdsolve.prover.vocabulary import FUNCTIONS, View
from rdsolve.rules import turns
from rdsolve.rules.legality import position_violations
from rdsolve.rules.messages import counted

_LARGE = 64
_BATCH = 8


class _Refutation(NamedTuple):
    """`size` starts with the number of the expression that fails: a later one may be a lemma."""

    size: tuple[int, ...]
    detail: str
    scenario: dict[str, Any]


def conjuncts(term: Term) -> Iterator[Term]:
    """A solver refutes these a few at a time far sooner than it does their conjunction."""
    waiting = [term]
    while waiting:
        if z3.is_and(term := waiting.pop()) and not isinstance(term, bool):
            waiting += reversed(term.children())
        elif term is not True:
            yield term


def unproved(goal: Term, known: Iterable[Term]) -> list[Term]:
    """The parts of a goal that are not among the known terms. z3 keeps one copy of each term."""
    ids = {term.get_id() for term in known if not isinstance(term, bool)}
    return [part for part in conjuncts(goal) if isinstance(part, bool) or part.get_id() not in ids]


def first_failure(solver: Solver, parts: list[Term], width: int = 1) -> Model | None:
    """A model in which some part fails. Each part that is proved helps with the next."""
    for start in range(0, len(parts), width):
        batch = all_of(parts[start : start + width])
        if model := solver.find(no(batch)):
            return model
        solver.add(batch)
    return None


def _groups(cases: list[tuple[Bindings, Term]]) -> list[tuple[list[Term], int]]:
    """The small cases together, and each large one alone, so that it burdens no other's proof.

    Each check has a fixed cost, so a large case's parts go several at a time.
    """
    each = [list(conjuncts(term)) for _, term in cases]
    small = [part for parts in each if len(parts) <= _LARGE for part in parts]
    return [(small, 1), *((parts, _BATCH) for parts in each if len(parts) > _LARGE)]


class _Domain:
    """Every legal position, or every legal action with one card, and what is known of them all."""

    def __init__(self, state: SymbolicState, card: str) -> None:
        self.view = View(state)
        self.conditions: list[Term] = []
        if card:
            step = Transition(state, Move.free(state, {card: True}))
            self.view = View(state, step, card)
            self.conditions = [*step.conditions(), *nobody_has_won(state)]
        self.proved: list[Term] = []
        self.occurs = False

    def settle(self, claim: Claim) -> _Refutation | bool:
        """A refutation, or else whether the claim says anything of this case."""
        view, state = self.view, self.view.state
        given = [*self.conditions, *(expression.term(view) for expression in claim.given)]
        listed = [list(expression.cases(view)) for expression in claim.claim]
        cases = [case for each in listed for case in each]
        goal, assumed = all_of(term for _, term in cases), [*given, *premises(state)]
        parts = unproved(goal, [*assumed, *self.proved])
        solver = cache(lambda: state.session.solver(*assumed))
        if (claim.given or not self.occurs) and not solver().find():
            return False
        self.occurs = True
        if parts and claim.needs is not None:
            # What follows from some of the rules follows from them all, and is found sooner.
            few = [*given, *premises(state, claim.needs)]
            is_open = any(first_failure(state.session.solver(*few), *g) for g in _groups(cases))
        else:
            is_open = bool(parts)
        if is_open and (model := first_failure(solver(), parts)):
            # Shrinking within the expression that fails spares proving the others at every size.
            failing = next(each for each in listed if not all(model(term) for _, term in each))
            broken = no(all_of(term for _, term in failing))
            found = _refutation(
                claim, view, witness.Shrinker(solver(), state, model, broken), failing
            )
            number = next(n for n, each in enumerate(listed) if each is failing)
            return found._replace(size=(number, *found.size))
        if not claim.given:
            self.proved += parts
        return bool(cases)


def prove(claim: Claim, setting: Setting) -> Finding:
    session, board, rules = setting
    scope = f"every legal position of this board, for 1 to {len(board.seats)} players"
    if claim.cards:
        cards = "each card" if len(claim.cards) == 8 else " and ".join(claim.cards)
        scope = f"every legal action with {cards}, from {scope}"
    if (board, rules) not in session.shared:
        state = any_position(session, board, rules)
        session.shared[board, rules] = state, cache(partial(_Domain, state))
    state, case = session.shared[board, rules]
    if claim.at_start:
        scope = f"by induction: a new game, and {scope}"
        start = Position.start(board, board.seats, rules)
        view = View(SymbolicState.of(session, state.ground, start, start.first))
        if not all(expression.term(view) is True for expression in claim.claim):
            return _at_start(start, scope)
    outcomes = [case(card).settle(claim) for card in claim.cards or ("",)]
    if refutations := [outcome for outcome in outcomes if isinstance(outcome, _Refutation)]:
        _, detail, scenario = min(refutations, key=lambda found: found.size)
        return Finding("refuted", scope, detail, scenario)
    return Finding("proved", scope) if any(outcomes) else vacuous(scope)


def _at_start(start: Position, scope: str) -> Finding:
    expect = {"violations": sorted({v.rule for v in position_violations(start)})}
    scenario = position_to_dict(start, start.first, expect=expect)
    return Finding("refuted", scope, "it fails in a new game", scenario)


def nobody_has_won(state: SymbolicState) -> list[Term]:
    goals = state.ground.board.goals
    return [no(pawn.get(goals[colour], False)) for colour, pawn in state.pawns.items()]


def _refutation(
    claim: Claim, view: View, shrunk: witness.Shrinker, cases: list[tuple[Bindings, Term]]
) -> _Refutation:
    names, broken = next(case for case in cases if not shrunk.model(case[1]))
    # The choices that `show` lists are best seen from the place that the claim fails at.
    stand = {Span: FUNCTIONS["stands_across"], Plank: FUNCTIONS["stands_on"]}
    wishes = [stand[type(v)].means(view, v) for v in names.values() if type(v) in stand]
    position, hero = shrunk.position([no(broken), *(wishes if claim.show else ())])
    size = witness.size(view.state, shrunk.model)
    expect: dict[str, Any] = {"violations": []}
    if claim.show and not position.winner:
        expect["choices"] = {
            card: list(map(str, turns.legal_actions(position, hero, card))) for card in claim.show
        }
    detail = "it fails"
    if view.card:
        action = view.move.action(shrunk.model, view.card)
        position = position.with_program(hero, [action])
        expect |= {"legal": [str(action)], "after": witness.after_replay(position)}
        detail += f' when {hero} plays "{action}"'
    if names:
        detail += " for " + ", ".join(f"{name} = {value}" for name, value in names.items())
    detail += f", with {described(position)}"
    if not shrunk.is_smallest:
        detail += " (a smaller position may exist)"
    return _Refutation(size, detail, position_to_dict(position, hero, expect=expect))


def described(position: Position) -> str:
    planks, stones = counted(len(position.planks), "plank"), counted(len(position.stones), "stone")
    return f"{planks} and {stones} down"
