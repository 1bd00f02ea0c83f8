"""Claims about every game up to a bound, checked one card after another."""

from dataclasses import replace
from functools import partial

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.games import Games, Step
from rdsolve.logic.session import Model, Solver
from rdsolve.logic.terms import Term, all_of, any_of, both, implies, no
from rdsolve.model.position import Position
from rdsolve.prover import evaluation, witness
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous
from rdsolve.prover.evaluation import Case, Conditions
from rdsolve.prover.language import Expression
from rdsolve.prover.methods.symmetry import distinct_starts
from rdsolve.prover.vocabulary import Clock, View
from rdsolve.rules import turns
from rdsolve.rules.messages import listed


def _views(
    claim: Claim, step: Step, clock: Clock, expression: Expression
) -> list[tuple[View, Term]]:
    """Where an expression is tested in one step, each view with when it applies.

    One that isn't about the action is tested both before it and after it.
    """
    view = View(step.transition.before, step.transition, "", step.slot, step.after, clock)
    views = [(view, _is_meant(claim, step))]
    if "card" in expression.words:
        views = [(replace(view, card=c), both(views[0][1], t)) for c, t in step.cards.items()]
    return views if expression.is_of_action else [*views, *((v.later(), t) for v, t in views)]


def _is_meant(claim: Claim, step: Step) -> Term:
    """Whether one of the claim's `cards`, if it names any, takes effect in this step."""
    return not claim.cards or any_of(step.transition.move.cards.get(c, False) for c in claim.cards)


class _Search:
    """The games from one start. `occurs` says that the claim has been tested in some step."""

    def __init__(self, claim: Claim, games: Games, conditions: Conditions) -> None:
        self._claim, self._games, self._conditions = claim, games, conditions
        self._solver: Solver = games.session.solver()
        self.unreached = list(claim.sometimes)
        self.occurs = False

    def failure(self, slots: int) -> tuple[Model, list[Case]] | None:
        """A game in which the claim fails at the earliest card, which is then the latest step."""
        position = self._games.position
        for elapsed in range(1, slots + 1):
            slot = (position.slot + elapsed - 2) % position.rules.slots + 1
            clock = Clock(position.turns_spanned(elapsed), slot, elapsed, slots - elapsed)
            for step in self._games.next_slot():
                if found := self._test(step, clock):
                    return found
        return None

    def _test(self, step: Step, clock: Clock) -> tuple[Model, list[Case]] | None:
        claim, solver, views = self._claim, self._solver, partial(_views, self._claim, step, clock)
        solver.add(step.conditions, step.played)
        for expression in claim.given:
            solver.add(*(implies(t, evaluation.holds(expression, v)) for v, t in views(expression)))
        self.occurs = self.occurs or bool(solver.find(_is_meant(claim, step)))
        for expression in claim.claim:
            cases = [
                case
                for view, when in views(expression)
                for case in evaluation.cases(expression, view, self._conditions, when)
            ]
            if model := solver.find(no(goal := all_of(term for _, term in cases))):
                return model, cases
            solver.add(goal)
        self._conditions.settle(solver.find)
        for expression in list(self.unreached):
            ways = (both(when, evaluation.holds(expression, v)) for v, when in views(expression))
            if model := solver.find(any_of(ways)):
                _replayed(self._games, model)
                self.unreached.remove(expression)
        return None


def prove(claim: Claim, setting: Setting) -> Finding:
    assert claim.games
    session, board, rules = setting
    scope = claim.games.in_words(board)
    if claim.cards:
        scope = f"every action with {listed(claim.cards)} in {scope}"
    scope += claim.narrowed("for as long as")
    starts = list(claim.games.starts(board, rules))
    if not claim.games.position and all(each.is_symmetric for each in claim.expressions):
        starts = distinct_starts(setting, starts)
    conditions, occurs = Conditions(claim.claim), False
    for start in starts:
        # A player who is alone can't pass, as in a puzzle.
        games = Games(session, start, None if start.colours[1:] else start.first)
        search = _Search(claim, games, conditions)
        if failure := search.failure(claim.games.slots(start)):
            return _refuted(games, *failure, scope)
        if search.unreached:
            return (
                _unreached(start, search.unreached[0], scope) if search.occurs else vacuous(scope)
            )
        occurs |= search.occurs
    if not occurs:
        return vacuous(scope)
    return vacuous(scope, conditions.unmet) if conditions.unmet else Finding("proved", scope)


def _unreached(start: Position, expression: Expression, scope: str) -> Finding:
    """No game shows this, so the scenario is only the start."""
    start = start.with_others_waiting(None)
    scenario = position_to_dict(start, start.next, expect={"violations": []})
    detail = f"`{expression}` holds in no such game with {start.first} first"
    return Finding("refuted", scope, detail, scenario)


def _replayed(games: Games, model: Model) -> tuple[Position, list[tuple[int, turns.Step]]]:
    """A model's game as programs, and the reference's steps up to the latest, by turn."""
    position, last = witness.written_out(games.written(model)), games.steps[-1]
    steps, ahead = [], 0
    for step in turns.replay(position):
        steps.append((position.turns_spanned(ahead + 1), step))
        if (ahead, step.colour) == (last.ahead, last.colour):
            break
        ahead += not step.after.resolved
    end = steps[-1][1].after
    assert last.after.position(model, end) == end, "the reference plays z3's game"
    return position, steps


def _refuted(games: Games, model: Model, cases: list[Case], scope: str) -> Finding:
    position, steps = _replayed(games, model)
    turn, last = steps[-1]
    names = next(names for names, term in cases if not model(term))
    detail = (
        f'it fails in turn {turn}, slot {last.before.slot}, as {last.colour} plays "{last.action}"'
        + witness.for_values(names)
    )
    game = (f"turn {n}, slot {s.before.slot}: {s.colour} {s.action}" for n, s in steps)
    expect = {"after": witness.after_replay(position)}
    return Finding(
        "refuted", scope, detail, position_to_dict(position, last.colour, expect=expect), (*game,)
    )
