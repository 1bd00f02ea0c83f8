"""The pictures that a notebook shows for a puzzle and for a solution."""

from rdsolve.draw.markup import svg_text
from rdsolve.draw.story import storyboard
from rdsolve.draw.svg import position_svg
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.position import Position
from rdsolve.questions.answers import Solution


def picture(subject: object) -> str | None:
    """None, for an answer without a line, makes the notebook show its text."""
    if isinstance(subject, Position):
        return position_svg(subject)
    if isinstance(subject, Puzzle):
        return position_svg(subject.position, subject.hero, title=subject.title)
    if not isinstance(subject, Solution) or not (steps := subject.steps):
        return None
    return svg_text(storyboard(steps[0].before, steps, steps[-1].after.winner))
