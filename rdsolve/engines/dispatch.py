"""The dispatcher: each question goes to the quickest engine that has declared all it needs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rdsolve.engines.common.engine import ALL_LINES, STRATEGY, Engine, Kind, Wanted
from rdsolve.engines.common.listing import Listing
from rdsolve.engines.common.tables import tables_of
from rdsolve.errors import InputError, LimitError, UnsupportedError
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.harmless import tidied
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question


def _engines(name: str) -> Iterator[type[Engine]]:
    """The quickest first. Each is imported only if need be, so `certify` loads no search."""
    if name == "smt":
        from rdsolve.engines.smt import SmtEngine

        yield SmtEngine
    elif name == "search":
        from rdsolve.engines.solo import SoloEngine

        yield SoloEngine
        from rdsolve.engines.duel import DuelEngine

        yield DuelEngine
        from rdsolve.engines.free import FreeEngine

        yield FreeEngine
    else:
        raise InputError(f'the engine must be "search" or "smt", not {name!r}')


def engine_for(
    question: Question, budget: Budget, extras: Iterable[str] = (), name: str = "search"
) -> Engine:
    """With no engine for it, the question is refused for what the nearest one lacks.

    Setting one up may hit a limit.
    """
    extras = list(extras)
    if name == "search" and question.position.rules.free_stones and STRATEGY not in extras:
        from rdsolve.engines.free import Recentred, as_centred

        if centred := as_centred(question):
            return Recentred(question, engine_for(centred, budget, extras))
    refusals = []
    for engine in _engines(name):
        declared = engine.declaration
        if not (lacks := list(declared.lacks(question, extras))):
            return engine(question, budget)
        unsuited = (
            question.is_duel > declared.duels,
            any(lack in extras for lack in lacks),
            question.position.rules.stone_placement not in declared.placements,
        )
        what = extras[0] if extras and name == "search" else declared.name
        refusals.append((*unsuited, len(lacks), f"{what} does not apply to {lacks[0]}"))
    raise UnsupportedError(min(refusals, key=lambda refusal: refusal[:-1])[-1])


def solve(
    question: Question, budget: Budget | None = None, name: str = "search", **wanted: bool
) -> Solution:
    """The hero's shortest win. The keywords are those of `Wanted`."""
    asked, budget = Wanted(**wanted), budget or Budget()
    begun = budget.seconds
    next(_engines(name))
    importing = budget.seconds - begun  # That is no part of the time spent solving.
    try:
        engine = engine_for(question, budget, asked.extras, name)
        if engine.uses_tables:
            budget.claim(tables_of(question.position.board).size)
    except LimitError as error:
        bound = int(not question.goal.is_met(question.position, question.hero))
        solution = Solution("undecided", bound, question.max_turns, reason=str(error))
    else:
        solution = engine.solve(asked)
        if asked.explain and solution.steps:
            solution = _tidied(question, _with_least_work(engine, solution))
    if (
        asked.strategy
        and not (solution.forced or solution.strategy)
        and solution.length is not None
    ):
        from rdsolve.engines.duel import line_as_strategy

        solution = replace(solution, strategy=line_as_strategy(question, solution.actions))
    nodes, seconds = budget.nodes, budget.seconds - importing
    return replace(solution, hero=question.hero, goal=question.goal, nodes=nodes, seconds=seconds)


def _with_least_work(engine: Engine, solution: Solution) -> Solution:
    """A solo answer with the best of its shortest lines. A duel's needs that for its variations."""
    from rdsolve.engines.solo import SoloEngine, least_work

    if not isinstance(engine, SoloEngine) or solution.lower_bound != solution.length:
        return solution
    with suppress(LimitError):
        share = engine.budget.child(nodes=least_work.NODES)
        search = least_work.LeastWork(engine.question, solution.actions, share)
        search.settle()
        if search.best != solution.actions:
            return replace(solution, steps=replayed(engine.question, search.best))
    return solution


def _tidied(question: Question, solution: Solution) -> Solution:
    """With its harmless cards marked, and the actions and program that go with its steps."""
    steps = tidied(question, solution.steps)
    actions = tuple(step.action for step in steps if step.colour == question.hero)
    cards = (action.card for action in actions[: len(solution.program)])
    program = (*cards, *solution.program[len(actions) :])
    return replace(solution, steps=steps, actions=actions, program=program)


def shortest_lines(question: Question, length: int, kind: Kind, budget: Budget) -> Listing:
    """The programs or routes of all shortest lines, given their length. May hit a limit."""
    return engine_for(question.within(length), budget, [ALL_LINES]).lines(length, kind)


def can_list(question: Question) -> bool:
    """Whether some engine can list the question's shortest lines."""
    try:
        engine_for(question, Budget(), [ALL_LINES])
    except UnsupportedError:
        return False
    return True
