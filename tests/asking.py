"""Shorthands for putting a position's question to the engines."""

from rdsolve import engines
from rdsolve.questions.budget import Budget
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question


def solve(position, hero, max_turns=6, *, time_limit=None, memory_mb=None, progress=None, **wanted):
    budget = Budget(time_limit, memory_mb, progress)
    return engines.solve(Question.ask(position, hero, max_turns), budget, **wanted)


def shortest_lines(position, hero, length, *, kind, **limits):
    return engines.shortest_lines(Question.ask(position, hero), length, kind, Budget(**limits))


def solo_slots(position, hero, max_turns):
    return Question.ask(position, hero, max_turns).slots


def replay_win(position, hero, actions):
    return replayed(Question.ask(position, hero, 1), actions)
