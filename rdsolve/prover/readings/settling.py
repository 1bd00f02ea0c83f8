"""Settling a puzzle, or an action, under every combination of the readings."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf

from rdsolve.errors import LimitError, UnsupportedError
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import Action
from rdsolve.prover.readings.combinations import Combinations, Subset, keys_of
from rdsolve.prover.readings.lengths import Lengths
from rdsolve.prover.readings.results import Answer, Readings, ReadingsAnswer, deciding_keys
from rdsolve.questions.answers import Teller
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules.legality import position_violations
from rdsolve.rules.turns import action_violations


def of_action(puzzle: Puzzle, action: Action, budget: Budget) -> Readings:
    """Whether the hero may take an action. On an illegal position, it may not."""
    combinations, hero = Combinations(puzzle.position, puzzle.rules_set), puzzle.hero
    parts = combinations.classes(keys_of(action.card), combinations.legal)
    legal = sum(p for p in parts if not action_violations(combinations.position(p), hero, action))
    subsets: dict[Answer, Subset] = {True: legal, False: combinations.everything & ~legal}
    answers = []
    for answer, subset in subsets.items():
        if subset:
            position = combinations.position(subset)
            broken = position_violations(position) or action_violations(position, hero, action)
            answers.append(replace(_answer(combinations, answer, subset), violations=(*broken,)))
    return replace(_readings(combinations, subsets, answers), action=action, seconds=budget.seconds)


def of_puzzle(
    puzzle: Puzzle, max_turns: int, budget: Budget, progress: Teller = None, nodes: float = inf
) -> Readings:
    combinations = Combinations(puzzle.position, puzzle.rules_set)
    legal = replace(puzzle, position=combinations.position(combinations.legal))
    return of_question(combinations, Question.of(legal, max_turns), budget, progress, nodes)


def of_question(
    combinations: Combinations,
    question: Question,
    budget: Budget,
    progress: Teller = None,
    nodes: float = inf,
) -> Readings:
    """The length of the shortest win. The question's own readings are replaced by each in turn."""
    lengths, reason = Lengths(question, combinations, budget, nodes), ""
    try:
        lengths.settle(progress)
    except LimitError as error:
        reason = str(error)
    subsets: dict[Answer, Subset] = {}
    answers = []
    for length, subset in lengths.settled().items():
        subsets[length] = subset
        answer, member = _answer(combinations, length, subset), combinations.simplest(subset)
        answer = replace(answer, reason=lengths.reasons.get(member, ""))
        with suppress(LimitError, UnsupportedError):  # The length stands without its line.
            steps = lengths.line(member, length) if length else ()
            actions = tuple(step.action for step in steps if step.colour == question.hero)
            answer = replace(answer, actions=actions, steps=steps)
        answers.append(answer)
    if illegal := combinations.everything & ~combinations.legal:
        subsets["illegal"] = illegal
        broken = tuple(position_violations(combinations.position(illegal)))
        answers.append(replace(_answer(combinations, "illegal", illegal), violations=broken))
    found = _readings(combinations, subsets, answers)
    return replace(
        found,
        reason=reason if found.unsettled else "",
        max_turns=question.max_turns,
        forced=question.is_duel and not question.goal.help,
        searches=lengths.searches,
        seconds=budget.seconds,
    )


def _answer(combinations: Combinations, answer: Answer, subset: Subset) -> ReadingsAnswer:
    rules, when = combinations.changes(subset), combinations.conditions(subset)
    return ReadingsAnswer(answer, subset.bit_count(), rules, when)


def _readings(
    combinations: Combinations, subsets: dict[Answer, Subset], answers: Iterable[ReadingsAnswer]
) -> Readings:
    return Readings(
        tuple(combinations.values),
        combinations.count,
        tuple(sorted(answers, key=lambda each: len(each.rules))),
        deciding_keys(combinations, subsets),
        combinations.conditions(combinations.everything & ~sum(subsets.values())),
    )
