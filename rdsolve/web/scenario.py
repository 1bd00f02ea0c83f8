"""A designer's questions about a posted puzzle. Runs in a worker."""

import json
from contextlib import suppress
from functools import partial

import rdsolve
from rdsolve import engines, rulesets
from rdsolve.draw.findings import scenario_facts
from rdsolve.errors import InputError, LimitError, UnsupportedError
from rdsolve.files import schema
from rdsolve.files.editing import with_key, with_twin_key
from rdsolve.files.expectations import Expect
from rdsolve.files.puzzles import BasePuzzle, Puzzle
from rdsolve.model.actions import Action
from rdsolve.questions.answers import DEFAULT_TURNS, ProgressCallback
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.report.duels import verdict as verdict_of
from rdsolve.rules.legality import position_violations
from rdsolve.rules.messages import counted, listed
from rdsolve.scenarios.dragons import DragonsScenario
from rdsolve.scenarios.verify import Verdict, verify_puzzle
from rdsolve.studio.analysis.scenario import analyse_scenario
from rdsolve.web import answers, documents
from rdsolve.web.request import Json, Posted

COUNTING_SECONDS = 20
_KINDS: tuple[engines.Kind, ...] = ("programs", "routes")
_ANSWER_KEYS = ("length", "solvable", "max_turns", "solution", *_KINDS)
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


def _verdict(puzzle: BasePuzzle, request: Posted) -> Verdict:
    seconds = answers.limits(request, puzzle).get("time_limit")
    return verify_puzzle(puzzle, partial(rulesets.scenario, time_limit=seconds))


def verify(request: Posted, progress: ProgressCallback) -> Json:
    verdict = _verdict(documents.load(request["text"].text()), request)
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


def _proposed(puzzle: Puzzle, old: Json, request: Posted, progress: ProgressCallback) -> Json:
    """The new `[expect]`: the answer, and those of the designer's claims that can stand with it."""
    if broken := position_violations(puzzle.position):
        return {"violations": sorted({each.rule for each in broken})}
    new = _answer(puzzle, _limits(request, puzzle), progress)
    stale = {*_ANSWER_KEYS, "violations"}
    if "length" in new:
        stale -= {"solvable"} if old.get("solvable") is True else set()
    else:
        stale |= set(schema.SEARCH_KEYS)
    return new | {key: value for key, value in old.items() if key not in stale}


def _written(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, default=str)


def expect(request: Posted, progress: ProgressCallback) -> Json:
    """The file with the present answer as its `[expect]`, what that changes, and its verdict.

    A twin that inherits the table and would fail under the new one gets the old as its own.
    """
    written = request["text"].text()
    puzzle = documents.load_interactive(written)
    table = puzzle.document.fields.get("expect")
    old = {key: field.value for key, field in table.entries().items()} if table else {}
    new = _proposed(puzzle, old, request, progress)
    changes = [
        {"key": key, "old": _written(old.get(key)), "now": _written(new.get(key))}
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    written = with_key(written, "expect", new)
    pinned = _broken_heirs(documents.load_interactive(written), request) if old != new else []
    own = {number: old or _twin_answer(puzzle, number, request, progress) for number in pinned}
    written = with_twin_key(written, "expect", own)
    changes += [{"key": f"twin {n}: expect", "old": None, "now": _written(own[n])} for n in own]
    verdict = _verdict(documents.load(written), request)
    # A count is the designer's claim too, if it goes for want of time to work it out.
    drops = [key for key in old if key not in new and key not in ("max_turns", "solvable")]
    return {
        "text": written,
        "say": _summary(new, bool(changes), drops, verdict.status),
        "changes": changes,
        "drops": drops,
        "status": verdict.status,
        "failures": verdict.failures,
    }


def _broken_heirs(puzzle: Puzzle, request: Posted) -> list[int]:
    """The numbers of the twins that inherit `[expect]`, and don't meet it."""
    tables = puzzle.document.fields["twin"].items() if puzzle.twins else []
    return [
        number
        for number, (twin, table) in enumerate(zip(puzzle.twins, tables, strict=True), 1)
        if "expect" not in table.entries() and not _verdict(twin, request).passed
    ]


def _twin_answer(puzzle: Puzzle, number: int, request: Posted, progress: ProgressCallback) -> Json:
    return _proposed(puzzle.twins[number - 1], {}, request, progress)


def _summary(new: Json, changed: bool, drops: list[str], status: str) -> str:
    said = [] if changed else ["[expect] already holds this answer."]
    if "violations" in new:
        said.append("The position is illegal, so [expect] can only list the rules that it breaks.")
    elif new.get("solvable") is False:
        said.append(
            f"No line succeeds within {counted(new.get('max_turns', DEFAULT_TURNS), 'turn')}."
        )
    if drops:
        said.append(f"This would drop your {listed(drops)}.")
    outcome = {"passed": "passes Verify", "undecided": "is undecided by Verify"}
    subject = "The changed file" if changed else "The file"
    return " ".join([*said, f"{subject} {outcome.get(status, 'fails Verify')}."])
