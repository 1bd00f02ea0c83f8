"""A goal other than the win, as clauses that must all hold once the hero has stopped playing."""

from rdsolve.exports.pddl_task import Lane, PddlTask
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.questions.goals import Goal

Clause = list[str]
"""Its alternatives, each some atoms. It is false with none, and true with an empty one."""


def _constant(truth: bool) -> Clause:
    return [""] * truth


def _lanes(task: PddlTask, span: Span | None = None) -> list[Lane]:
    return [lane for lane in task.lanes if span in (None, lane.span)]


def _pawn(task: PddlTask, colour: str, where: Place | Span) -> Clause:
    name = task.name
    if colour != task.hero:  # Opponents never move.
        return _constant(Goal(pawns=((colour, where),)).is_met(task.position, task.hero))
    if isinstance(where, Span):
        return [f"(at {name(lane)})" for lane in _lanes(task, where)]
    if isinstance(where, Plank):
        lanes = _lanes(task) if where in task.planks else []
        return [f"(at {name(lane)}) (on {name(where)} {name(lane)})" for lane in lanes]
    return [f"(at {name(where)})"]


def _plank(task: PddlTask, piece: Laid | Span) -> Clause:
    name = task.name
    if any(piece in (lane.span, Laid(task.lying[lane], lane.span)) for lane in task.fixed):
        return _constant(True)
    if isinstance(piece, Span):
        return [f"(filled {name(lane)})" for lane in _lanes(task, piece)]
    lanes = _lanes(task, piece.span) if piece.plank in task.planks else []
    return [f"(on {name(piece.plank)} {name(lane)})" for lane in lanes]


def goal_clauses(task: PddlTask, goal: Goal, survived: str) -> list[Clause]:
    """`survived` is the moment at which the slots of `survive` have been played out."""
    position, hero, name = task.position, task.hero, task.name
    if (is_met := goal.is_met(position, hero)) or position.winner:
        return [_constant(is_met)]
    if goal.survive:
        return [[f"(now {survived})", *_pawn(task, hero, task.board.goals[hero])]]
    falls = [f"(fell {name(spot)})" for spot in task.spots if spot != hero]
    return [
        *(_pawn(task, colour, where) for colour, where in goal.pawns),
        *(falls if colour == hero else _constant(False) for colour in goal.fell),
        *([f"(stone {name(stone)})"] for stone in goal.stones),
        *(_plank(task, piece) for piece in goal.planks),
        *([_pawn(task, goal.winner, task.board.goals[goal.winner])] if goal.winner else []),
    ]
