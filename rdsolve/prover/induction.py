"""Claims about every legal position of a board, or about every legal action from one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import z3

from rdsolve.files.positions import MAX_PLAYERS
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.all_positions import any_new_game, any_position, premises, seating
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Holds, Model, Solver, chosen
from rdsolve.logic.slots import any_slot, slot_premises
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, any_of, both, no, overlap
from rdsolve.logic.transition import Transition
from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.pieces import Plank, Span
from rdsolve.model.position import Position
from rdsolve.prover import evaluation, witness
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous
from rdsolve.prover.evaluation import Case, Conditions
from rdsolve.prover.vocabulary import FUNCTIONS, OF_SLOTS, View
from rdsolve.rules import turns
from rdsolve.rules.legality import position_violations
from rdsolve.rules.messages import counted, listed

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
            term.ctx.count(term.num_args())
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


def _groups(cases: list[Case]) -> list[tuple[list[Term], int]]:
    """The small cases together, and each large one alone, so that it burdens no other's proof.

    Each check has a fixed cost, so a large case's parts go several at a time.
    """
    each = [list(conjuncts(term)) for _, term in cases]
    small = [part for parts in each if len(parts) <= _LARGE for part in parts]
    return [(small, 1), *((parts, _BATCH) for parts in each if len(parts) > _LARGE)]


class _Domain:
    """Every legal position, or every legal action with one card, and what is known of them all.

    `in_slot` adds any cards that the players may show. The actor's is then the action's.
    """

    def __init__(self, state: SymbolicState, card: str, in_slot: bool) -> None:
        self.pieces, self.view = state, View(state)
        self.conditions: list[Term] = []
        if in_slot:
            slot = any_slot(state)
            state = state.but(forfeited=slot.forfeited) if slot.forfeited else state
            self.view = View(state, slot=slot)
            self.conditions += slot_premises(state, slot)
            if card:
                plays = {c: both(s[card], no(slot.cancels(c, card))) for c, s in slot.shown.items()}
                self.conditions.append(overlap(state.actor, plays))
        if card:
            step = Transition(state, Move.free(state, {card: True}))
            self.view = replace(self.view, step=step, card=card)
            self.conditions += [*step.conditions(), no(state.is_over)]
        self.proved: list[Term] = []
        self.occurs = False

    def settle(self, claim: Claim, conditions: Conditions) -> _Refutation | bool:
        """A refutation, or else whether any position meets the claim's `given`."""
        view, state = self.view, self.pieces
        given = [*self.conditions, *(evaluation.holds(each, view) for each in claim.given)]
        assumed = [*given, *premises(state)]
        solver = cache(lambda: state.session.solver(*assumed))
        if (claim.given or not self.occurs) and not solver().find():
            return False
        self.occurs = True
        each_cases = [evaluation.cases(each, view, conditions) for each in claim.claim]
        cases = [case for each in each_cases for case in each]
        parts = unproved(all_of(term for _, term in cases), [*assumed, *self.proved])
        if parts and claim.needs is not None:
            # What follows from some of the rules follows from them all, and is found sooner.
            few = [*given, *premises(state, claim.needs)]
            is_open = any(first_failure(state.session.solver(*few), *g) for g in _groups(cases))
        else:
            is_open = bool(parts)
        if is_open and (model := first_failure(solver(), parts)):
            # Shrinking within the expression that fails spares proving the others at every size.
            number = next(n for n, e in enumerate(each_cases) if not all(model(t) for _, t in e))
            broken = no(all_of(term for _, term in each_cases[number]))
            shrunk = witness.Shrinker(solver(), state, model, broken)
            found = _refutation(claim, view, shrunk, each_cases[number])
            return found._replace(size=(number, *found.size))
        conditions.settle(lambda met: solver().find(met))
        if not claim.given:
            self.proved += parts
        return True


def _scope(claim: Claim, setting: Setting, in_slot: bool) -> str:
    most = min(len(setting.board.seats), MAX_PLAYERS)
    scope = f"every legal position of this board, for 1 to {most} players"
    scope += ", with any cards in the slot" * in_slot
    every_card = len(claim.cards) == len(BASIC_CARDS)
    if claim.cards:
        cards = "each card" if every_card else listed(claim.cards)
        scope = f"every legal action with {cards}, from {scope}"
    scope += claim.narrowed("where")
    if claim.at_start:
        # Play can take any card, and can leave the positions that `given` allows.
        scope = "by induction: " * (every_card and not claim.given) + f"every new game, and {scope}"
    return scope


def prove(claim: Claim, setting: Setting) -> Finding:
    session, board, rules = setting
    in_slot = any(not OF_SLOTS.isdisjoint(each.words) for each in claim.expressions)
    scope = _scope(claim, setting, in_slot)
    if (board, rules) not in session.shared:
        state = any_position(session, board, rules)
        session.shared[board, rules] = state, cache(partial(_Domain, state))
    state, domain = session.shared[board, rules]
    if claim.at_start and (scenario := _failing_start(claim, any_new_game(state), in_slot)):
        return Finding("refuted", scope, "it fails in a new game", scenario)
    conditions = Conditions(claim.claim)
    outcomes = [domain(card, in_slot).settle(claim, conditions) for card in claim.cards or ("",)]
    if refutations := [outcome for outcome in outcomes if isinstance(outcome, _Refutation)]:
        _, detail, scenario = min(refutations, key=lambda found: found.size)
        return Finding("refuted", scope, detail, scenario)
    if not any(outcomes):
        return vacuous(scope)
    return vacuous(scope, conditions.unmet) if conditions.unmet else Finding("proved", scope)


def _failing_start(claim: Claim, state: SymbolicState, in_slot: bool) -> dict[str, Any] | None:
    """The scenario of a new game in which the claim fails. House rules may make it illegal."""
    domain = _Domain(state, "", in_slot)
    view, board = domain.view, state.ground.board
    solver = state.session.solver(*seating(state), *domain.conditions)
    solver.add(no(any_of(view.slot.forfeited.values())))
    if not (model := solver.find(no(all_of(evaluation.holds(e, view) for e in claim.claim)))):
        return None
    hero = chosen(model, state.actor) or board.seats[0]
    seated = [colour for colour in board.seats if model(state.plays(colour))]
    start = _in_slot(
        Position.start(board, dict.fromkeys([hero, *seated]), state.rules), hero, view, model
    )
    expect = {"violations": sorted({v.rule for v in position_violations(start)})}
    return position_to_dict(start, hero, expect=expect)


def _in_slot(position: Position, hero: str, view: View, holds: Holds) -> Position:
    """The position with a model's slot, if the view has one, just before the hero resolves."""
    slot = view.slot
    if not slot.shown:
        return position
    position = replace(position, first=chosen(holds, slot.first) or hero)
    for colour in position.colours:
        program = (Action(chosen(holds, slot.shown[colour]) or ""),)
        forfeited = holds(slot.forfeited.get(colour, False))
        position = position.with_changed(colour, program=program, forfeited=forfeited)
    return replace(position, resolved=position.order.index(hero))


def _refutation(
    claim: Claim, view: View, shrunk: witness.Shrinker, cases: list[Case]
) -> _Refutation:
    names, broken = next(case for case in cases if not shrunk.model(case[1]))
    # The choices that `show` lists are best seen from the place that the claim fails at.
    stand = {Span: FUNCTIONS["stands_across"], Plank: FUNCTIONS["stands_on"]}
    wishes = [stand[type(v)].means(view, v) for v in names.values() if type(v) in stand]
    plain = [overlap(view.slot.first, view.state.actor), *map(no, view.slot.forfeited.values())]
    position, hero = shrunk.position([no(broken), *(wishes if claim.show else ()), *plain])
    position = _in_slot(position, hero, view, shrunk.model)
    size = witness.size(view.state, shrunk.model)
    expect: dict[str, Any] = {"violations": []}
    if claim.show and not position.winner:
        expect["choices"] = {
            card: list(map(str, turns.legal_actions(position, hero, card))) for card in claim.show
        }
    detail = "it fails"
    if view.slot.shown:
        shown = (
            f"{p.colour} shows {p.entry().card}" + " after a forfeit" * p.forfeited
            for p in position.players
        )
        detail += f" in a slot where {listed(shown)},"
    if view.card:
        action = view.move.action(shrunk.model, view.card)
        position = position.with_program(hero, [action])
        expect["legal"] = [str(action)]
        detail += f' when {hero} plays "{action}"'
    if view.slot.shown:
        position = witness.written_out(position)
    if view.card or view.slot.shown:
        expect["after"] = witness.after_replay(position)
    detail = f"{detail}{witness.for_values(names)}".rstrip(",") + f", with {described(position)}"
    if not shrunk.is_smallest:
        detail += " (a smaller position may exist)"
    return _Refutation(size, detail, position_to_dict(position, hero, expect=expect))


def described(position: Position) -> str:
    planks, stones = counted(len(position.planks), "plank"), counted(len(position.stones), "stone")
    return f"{planks} and {stones} down"
