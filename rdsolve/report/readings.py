"""What `readings` finds, in words and as data."""

import json
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any

from rdsolve.files.puzzles import Puzzle
from rdsolve.model.house_rules import READINGS, rule_words, settings
from rdsolve.prover.readings.combinations import Condition
from rdsolve.prover.readings.results import Answer, Readings, ReadingsAnswer
from rdsolve.questions.assumptions import assumed, assumed_text, assumptions
from rdsolve.questions.goals import WIN, goal_record, in_words, terms
from rdsolve.report.answers import Record, assumed_record, violation_records
from rdsolve.report.lines import line_text, step_records
from rdsolve.rules.messages import counted, listed

_CONDITIONS_SHOWN, _KEYS_SPELT_OUT = 6, 4


def readings_record(puzzle: Puzzle, found: Readings) -> Record:
    same = "status settled depends_on combinations keys unsettled unsettled_count reason max_turns"
    record = {"hero": puzzle.hero} | {key: getattr(found, key) for key in same.split()}
    record["answers"] = [
        {key: getattr(each, key) for key in ("answer", "count", "rules", "when", "reason")}
        | {
            "actions": list(map(str, each.actions)),
            "steps": step_records(each.steps),
            "violations": violation_records(each.violations),
        }
        for each in found.answers
    ]
    record |= assumed_record(assumptions(puzzle.position, puzzle.hero)) | goal_record(puzzle)
    return record | {"searches": found.searches, "seconds": round(found.seconds, 4)}


def readings_text(puzzle: Puzzle, found: Readings) -> list[str]:
    """The verdict, then a paragraph for each answer."""
    said = [_statement(puzzle, found, each.answer) for each in found.answers]
    opening = [_verdict(found, said)]
    if kept := {key: value for key, value in puzzle.rules_set.items() if key in READINGS}:
        opening.append(f"Kept as set: {settings(kept)}.")
    if found.action is None and not puzzle.game_over:
        opening.append(assumed_text(assumptions(puzzle.position, puzzle.hero), goal=puzzle.goal))
    if found.action is None and puzzle.goal != WIN:
        opening.insert(0, f"Goal: {in_words(puzzle.goal, puzzle.hero)}.")
    paragraphs = ["\n".join(filter(None, opening))]
    for words, each in zip(said, found.answers, strict=True):
        shown = _evidence(each, puzzle, found.forced)
        if not found.settled:
            heading = f"{words}, under {each.count:,} of the {found.combinations:,}"
            rows = [*_when(heading, each.when), *_example(each, bool(shown)), indent(shown, "  ")]
            shown = "\n".join(filter(None, rows))
        paragraphs.append(shown)
    if found.unsettled:
        heading = f"Unsettled: {found.unsettled_count:,} of the {found.combinations:,}"
        paragraphs.append("\n".join(_when(heading, found.unsettled)))
    return paragraphs


def readings_summary(puzzle: Puzzle, found: Readings) -> Record:
    """For a page, which shows the lines itself: the verdict, notes, and words for each answer."""
    said = [_statement(puzzle, found, each.answer) for each in found.answers]
    notes = []
    if kept := {key: value for key, value in puzzle.rules_set.items() if key in READINGS}:
        notes.append(f"Kept as set: {listed(rule_words(*each) for each in kept.items())}.")
    if found.action is None and (told := assumed(assumptions(puzzle.position, puzzle.hero))):
        notes.append(f"Assumed: {told}.")
    if found.unsettled:
        notes.append(f"Unsettled: {found.unsettled_count:,} of the {found.combinations:,}.")
    if found.settled:
        notes += map(str, found.answers[0].violations)
    answers = []
    for words, each in zip(said, found.answers, strict=True):
        changed = listed(rule_words(key, value) for key, value in each.rules.items())
        where = f"For example, where {changed}." if changed else "So it is as the rules stand."
        count = f"under {each.count:,} of the {found.combinations:,} combinations"
        answers.append({"say": f"{words}, {count}.", "more": where})
    return {"verdict": _verdict(found, said), "notes": notes, "answers": answers}


def _statement(puzzle: Puzzle, found: Readings, answer: Answer) -> str:
    hero, said = puzzle.hero, terms(puzzle.goal)
    if found.action is not None:
        return f'"{found.action}" is {"legal" if answer else "illegal"}'
    if answer == "illegal":
        return "The position is illegal"
    if answer == 0:
        return f"{hero} has already {said.won}"
    win, wins = (f"force {said.a_win}", f"forces {said.a_win}") if found.forced else said[:2]
    if answer is None:
        return f"{hero} can't {win} within {counted(found.max_turns or 0, 'turn')}"
    return f"{hero} {wins} in {counted(answer, 'slot')}"


def _verdict(found: Readings, said: Sequence[str]) -> str:
    keys = listed(found.depends_on)
    if found.settled and not found.keys:
        return f"{said[0]}. Every reading is set, so there is nothing to compare."
    if found.settled:
        every = f"under all {found.combinations:,} combinations of the readings"
        # "Can't win at every table" would leave open a win at some.
        tables = "any table" if found.answers[0].answer is None else "every table"
        return f"{said[0]} at {tables}: proven {every}."
    if not found.unsettled:
        return f"It depends on how the rulebook is read: on {keys}."
    if len(said) < 2:
        return f"Undecided ({found.reason})."
    partly = f"It depends on how the rulebook is read{f': at least on {keys}' * bool(keys)}"
    return f"{partly}. The rest is undecided ({found.reason})."


def _clause(key: str, values: Sequence[Any]) -> str:
    words = ", or ".join(rule_words(key, value) for value in values)
    return f"{words} ({key} = {' or '.join(map(json.dumps, values))})"


def _is_short(conditions: Sequence[Condition]) -> bool:
    return len(conditions) == 1 and len(conditions[0]) <= _KEYS_SPELT_OUT


def _when(heading: str, conditions: Sequence[Condition]) -> Iterator[str]:
    """One short condition is spelt out. Others are each a line of keys."""
    if not any(conditions):
        yield f"{heading}."
    elif _is_short(conditions):
        yield f"{heading}: those in which"
        clauses = (_clause(key, values) for key, values in conditions[0].items())
        yield "  - " + ", and\n  - ".join(clauses)
    else:
        yield f"{heading}: those with" + " any one of" * (len(conditions) > 1)
        for condition in conditions[:_CONDITIONS_SHOWN]:
            pairs = ((key, " or ".join(map(json.dumps, vs))) for key, vs in condition.items())
            yield "  - " + ", ".join(f"{key} = {values}" for key, values in pairs)
        if more := len(conditions[_CONDITIONS_SHOWN:]):
            yield f"  - {more:,} more, which --json lists"


def _example(found: ReadingsAnswer, has_evidence: bool) -> Iterator[str]:
    end = ":" if has_evidence else "."
    if not found.rules:
        yield f"  These include the rules as they stand{end}"
    elif not _is_short(found.when):
        clauses = (_clause(key, [value]) for key, value in found.rules.items())
        yield f"  For example, where {listed(clauses)}{end}"
    else:
        yield f"  For example, with {settings(found.rules)} and no other change{end}"


def _evidence(found: ReadingsAnswer, puzzle: Puzzle, forced: bool) -> str:
    if found.reason:
        return f"Why not: {found.reason.rstrip('.')}."
    if not found.steps:
        return "\n".join(map(str, found.violations))
    line = line_text(found.steps, puzzle.hero, goal=puzzle.goal)
    return "Against the longest defence:\n" * forced + line
