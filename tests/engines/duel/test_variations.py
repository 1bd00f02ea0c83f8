"""Variations, harmless cards and refutations, held to the reference and to plain minimax."""

from collections import Counter
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.model.actions import WAIT
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, clocks, unopposed
from rdsolve.questions.goals import is_met_after
from rdsolve.questions.question import Question
from rdsolve.report.variations import heading, reply
from rdsolve.rules import turns
from tests.duels import varied_duel
from tests.minimax import Minimax, TooLargeError

CASES = Path(__file__).parents[2] / "cases"
INPUTS = Path(__file__).with_name("inputs")


def pieces(position):
    return position.stones, position.planks, [(p.pawn, p.reserve) for p in position.players]


def check_line(question, solution, variation, minimax):
    """The reference plays it, and each of the hero's actions keeps the forced win."""
    hero, goal, steps = question.hero, question.goal, variation.steps
    position, fallen = question.position, frozenset()
    assert is_met_after(goal, position, hero, steps)
    assert variation.length == clocks(steps)[-1] <= solution.length
    for clock, step in zip(clocks(steps), steps, strict=True):
        assert pieces(step.before) == pieces(position)
        position = turns.resolve(step.before, step.action).after
        if step.colour == hero:
            assert step.action != WAIT
        if step.colour == hero and clock <= question.position.slots_within(1):
            assert step.action.card == solution.program[clock - 1 - question.waited]
            entry = step.before.with_changed(hero, then=rdsolve.Action("?"))
            later = Moment(entry, hero, clock, goal, fallen).play(step.action)[1]
            if not step.harmless and step.before.player(hero).entry(1) != WAIT:
                assert minimax.wins(later, solution.length)
        fallen |= {step.colour} if step.fell and step.colour in goal.fell else set()
    for move in variation.defences[0] if variation.defences else ():
        assert any((s.colour, s.action.card) == (move.colour, move.action.card) for s in steps)


def check(question, seen):
    solution, minimax = engines.solve(question, Budget(nodes=200_000)), Minimax(1000)
    opening = Moment.opening(question.position, question.hero, question.goal)
    if solution.variations:
        *biting, plan = solution.variations
        assert not plan.defences
        assert max(each.length for each in solution.variations) <= solution.length
        seen["biting"] += len(biting)
        for variation in solution.variations:
            check_line(question, solution, variation, minimax)
    if solution.forced and solution.length and not question.goal.help:
        moment = opening.commit(solution.program)
        assert minimax.wins(moment, solution.length)
        for clock, step in zip(clocks(solution.steps), solution.steps, strict=True):
            if step.harmless and clock <= question.position.slots_within(1):
                moment = moment.passing(clock - 1)
        assert minimax.wins(moment, solution.length)
        seen["harmless"] += len(moment.passes)
    for final in (each for each in solution.refutations if each.final):
        last, hero = final.steps[-1], question.hero
        clock = clocks(final.steps)[-1] + (not last.after.resolved)
        after = unopposed(Moment(last.after, hero, clock, question.goal))
        if question.goal.is_win:
            assert not minimax.wins(after, question.horizon)
        seen["final"] += 1


def checked(questions):
    seen = Counter()
    for name, question in questions.items():
        try:
            check(question, seen)
        except TooLargeError:
            continue
        except AssertionError as error:
            raise AssertionError(name) from error
    return seen


def test_explanations_of_random_positions_are_true():
    seen = checked({seed: varied_duel(seed) for seed in range(60)})
    assert min(seen["harmless"], seen["final"]) >= 2


@pytest.mark.parametrize("folder", ["turns", "goal"])
def test_explanations_of_known_forced_wins_are_true(folder):
    puzzles = map(rdsolve.load_puzzle, sorted((CASES / folder).glob("*.toml")))
    assert checked({p.source: Question.of(p, p.expect.max_turns) for p in puzzles})["biting"] >= 3


@pytest.mark.slow
def test_many_more_explanations_are_true():
    assert checked({seed: varied_duel(seed) for seed in range(1000, 2500)})["biting"] >= 10


def test_the_second_plank_is_explained():
    solution = rdsolve.solve(rdsolve.load_puzzle(INPUTS / "two-roads.toml"), max_turns=1)
    blocked, plan = solution.variations
    planned = reply(plan, "pink")[-1].parts[0]
    assert heading(blocked) == f"If black plays move1 {planned} in slot 1"
    [answer] = reply(blocked, "pink")
    assert answer.parts[0] in {part.plank for part in solution.actions[0].parts} - {planned}
    assert not any(step.harmless for step in plan.steps)


def test_the_longest_defence_comes_first_with_what_it_continues():
    solution = rdsolve.solve(rdsolve.load_puzzle("a-dragon-in-each-turn"), max_turns=2)
    assert [each.length for each in solution.variations] == [3, 4, 2, 2]


def test_a_no_over_two_turns_explains_both():
    puzzle = rdsolve.load_puzzle(INPUTS / "too-late.toml")
    solution = rdsolve.solve(puzzle, max_turns=2)
    assert solution.status == "none"
    assert [defence.turn for defence in solution.refutations[-1].defences] == [1, 2]
