"""The pictures that a notebook shows for a puzzle and for a solution."""

from rdsolve.draw.markup import svg_text
from rdsolve.draw.story import storyboard
from rdsolve.draw.svg import position_svg
from rdsolve.rules.answer import Solution

__all__ = ["position_svg", "solution_svg"]


def solution_svg(solution: Solution) -> str | None:
    """None, for an answer without a line, makes the notebook show its text."""
    if not solution.steps:
        return None
    steps = solution.steps
    return svg_text(storyboard(steps[0].before, steps, steps[-1].after.winner))
