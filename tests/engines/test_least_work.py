"""The line that is shown has the least work of all shortest lines, by plain search."""

from collections import Counter
from functools import cache, partial
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.engines.duel import DuelEngine
from rdsolve.engines.duel.least_work import LeastWork
from rdsolve.engines.solo import SoloEngine, least_work
from rdsolve.model.actions import WAIT
from rdsolve.questions import lines
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.harmless import tidied
from rdsolve.questions.question import Question
from rdsolve.questions.work import work
from tests.duels import varied_duel
from tests.minimax import Minimax, TooLargeError

CASES = Path(__file__).parents[1] / "cases"


def work_of(question, steps):
    return work(s.action for s in steps if question.goal.help or s.colour == question.hero)


def plain_extremes(question, length, positions):
    """Of the lines along which the forced win keeps its length, the least work and the most."""
    minimax = Minimax(positions)

    @cache
    def extremes(moment):
        if not minimax.wins(moment, length) or minimax.wins(moment, length - 1):
            return []
        if moment.is_over:
            return [()]
        _, options = minimax.options(moment, length)
        found = [(step,) * bool(step) + rest for step, m in options for rest in extremes(m)]
        return [pick(found, key=partial(work_of, question)) for pick in (min, max)]

    return extremes(Moment.opening(question.position, question.hero, question.goal))


def alone(question):
    """The same pieces, rules and written cards, with only the opponents' dragons left."""
    position = question.position
    for player in position.players:
        if player.colour != question.hero:
            program = (e if e.card.startswith("dragon") else WAIT for e in player.program)
            position = position.with_changed(player.colour, program=tuple(program), then=WAIT)
    return Question(position, question.hero, question.horizon)


def check(question, positions):
    """The searches start from the worst line. How much more work it is, and the one shown."""
    shown = engines.solve(question, Budget(nodes=200_000))
    if shown.status != "shortest" or not shown.steps:
        return None
    best, worst = plain_extremes(question, shown.length, positions)
    if SoloEngine.declaration.supports(question):
        actions = tuple(step.action for step in worst if step.colour == question.hero)
        search = least_work.LeastWork(question, actions, Budget())
        assert search.settle()
        steps = lines.played(question, search.best)
    else:
        search = LeastWork(DuelEngine(question, Budget()).oracle, worst, effort=1000)
        assert search.settle()
        steps = search.best
    least = work_of(question, best)
    assert work_of(question, steps) == least <= work_of(question, shown.steps)
    assert engines.engine_for(question, Budget()).is_best_line(shown.actions, shown.length)
    return work_of(question, worst) - least, work_of(question, shown.steps) - least


def checked(seeds, solo, positions):
    seen = Counter()
    for seed in seeds:
        try:
            found = check(alone(varied_duel(seed)) if solo else varied_duel(seed), positions)
        except TooLargeError:
            continue
        except AssertionError as error:
            raise AssertionError(seed) from error
        if found:
            seen.update(lines=1, improved=found[0] > 0, missed=found[1] > 0)
    return seen


@pytest.mark.parametrize("solo", [True, False])
def test_the_least_work_is_that_of_plain_search(solo):
    seen = checked(range(45), solo, 150)
    assert seen["lines"] >= 6
    assert seen["improved"] >= 2
    assert seen["missed"] <= 1


@pytest.mark.slow
@pytest.mark.parametrize("solo", [True, False])
def test_many_more_lines_have_the_least_work(solo):
    seen = checked(range(1000, 1600), solo, 2500)
    assert seen["improved"] >= 20
    assert seen["missed"] <= seen["lines"] / 50


def test_a_better_line_is_found_than_other_harmless_cards_would_give():
    saved = []
    for puzzle in map(rdsolve.load_puzzle, sorted((CASES / "small").glob("*.toml"))[::2]):
        question = Question.of(puzzle, puzzle.expect.max_turns)
        padded = tidied(question, engines.solve(question, explain=False).steps)
        saved.append(work_of(question, padded) - work(engines.solve(question).actions))
    assert min(saved) == 0 < max(saved)
