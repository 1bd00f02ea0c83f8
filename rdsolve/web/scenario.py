"""A designer's questions about a posted puzzle. Runs in a worker."""

from contextlib import suppress
from functools import partial

import rdsolve
from rdsolve import engines, rulesets
from rdsolve.draw.findings import scenario_facts
from rdsolve.errors import InputError, LimitError, UnsupportedError
from rdsolve.files import schema
from rdsolve.files.editing import with_key
from rdsolve.files.expectations import Expect
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import Action
from rdsolve.questions.answers import DEFAULT_TURNS, ProgressCallback
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.report.duels import verdict as verdict_of
from rdsolve.rules.legality import position_violations
from rdsolve.scenarios.dragons import DragonsScenario
from rdsolve.scenarios.verify import verify_puzzle
from rdsolve.studio.analysis.scenario import analyse_scenario
from rdsolve.web import answers, documents
from rdsolve.web.request import Json, Posted

COUNTING_SECONDS = 20
_KINDS: tuple[engines.Kind, ...] = ("programs", "routes")
_VERDICTS = {
    "passed": "Every expectation holds.",
    "failed": "An expectation fails.",
    "undecided": "Undecided: a limit was reached.",
    "error": "The expectations can't be checked.",
    "skipped": "There is nothing to verify.",
}


def _limits(request: Posted, puzzle: Puzzle) -> Json:
    """Unless another is asked for, the horizon is the scenario's own."""
    asked = answers.limits(request, puzzle)
    table = puzzle.document.fields.get("expect")
    if "turns" not in request and table and "max_turns" in (keys := table.entries()):
        asked["max_turns"] = keys["max_turns"].whole(1, 10**6)
    return asked


def analyse(request: Posted, progress: ProgressCallback) -> Json:
    puzzle = documents.load_interactive(request["text"].text())
    return {"findings": list(scenario_facts(analyse_scenario(puzzle, **_limits(request, puzzle))))}


def verify(request: Posted, progress: ProgressCallback) -> Json:
    puzzle = documents.load(request["text"].text())
    seconds = answers.limits(request, puzzle).get("time_limit")
    verdict = verify_puzzle(puzzle, partial(rulesets.scenario, time_limit=seconds))
    status = verdict.status
    return {"status": status, "say": _VERDICTS[status], "failures": verdict.failures}


def _own_line(puzzle: Puzzle, max_turns: int) -> tuple[Action, ...] | None:
    """The designer's `solution`, if it is still a shortest line."""
    with suppress(InputError, LimitError):
        if puzzle.expect and (line := puzzle.expect.solution):
            claim = Expect(max_turns, solution=line)
            scenario = DragonsScenario(puzzle, Budget(COUNTING_SECONDS), claim)
            return None if any(scenario.failures()) else line
    return None


def _answer(puzzle: Puzzle, limits: Json, progress: ProgressCallback) -> Json:
    """The keys of `[expect]` for what is proven. A count that is too costly is left out."""
    solution = rdsolve.solve(puzzle, progress=progress, **limits)
    answer: Json = {} if solution.max_turns == DEFAULT_TURNS else {"max_turns": solution.max_turns}
    if solution.status == "none":
        return answer | {"solvable": False}
    if solution.status != "shortest" or solution.length is None:
        told = verdict_of(puzzle.hero, solution)
        raise InputError(f"only a proven answer is saved, and there is none yet. {told}")
    answer["length"] = solution.length
    if solution.length:
        budget = Budget(min(limits.get("time_limit", COUNTING_SECONDS), COUNTING_SECONDS))
        question = Question.of(puzzle, solution.max_turns)
        for kind in _KINDS:
            with suppress(LimitError, UnsupportedError):
                lines = engines.shortest_lines(question, solution.length, kind, budget.child())
                answer[kind] = lines.count
        line = _own_line(puzzle, solution.max_turns) or solution.actions
        answer["solution"] = list(map(str, line))
    return answer


def expect(request: Posted, progress: ProgressCallback) -> Json:
    """The file with the present answer as its `[expect]`. The designer's other claims stay."""
    written = request["text"].text()
    puzzle = documents.load_interactive(written)
    table = puzzle.document.fields.get("expect")
    old = {key: field.value for key, field in table.entries().items()} if table else {}
    stale: tuple[str, ...]
    if broken := position_violations(puzzle.position):
        new, stale = {"violations": sorted({each.rule for each in broken})}, schema.EXPECT_KEYS
        say = "The position is illegal, so [expect] now lists the rules that it breaks"
    else:
        new = _answer(puzzle, _limits(request, puzzle), progress)
        claims = ("needs", "forbids") if "length" in new else ()
        answered = (key for key in schema.SEARCH_KEYS if key not in claims)
        stale, say = (*answered, "max_turns", "violations"), "The answer is now the [expect] table"
    kept = {key: value for key, value in old.items() if key not in stale}
    if kept:
        say += f"; it keeps what you had under {', '.join(kept)}, which Verify checks"
    return {"text": with_key(written, "expect", new | kept), "say": say}
