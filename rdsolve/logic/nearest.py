"""Repairs that move a free stone to the nearest point where all is legal."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from rdsolve.errors import Violation
from rdsolve.logic import plane
from rdsolve.logic.session import Session
from rdsolve.logic.terms import Term, no
from rdsolve.model.actions import Action, Part
from rdsolve.model.cards import part_count
from rdsolve.model.geometry import Point
from rdsolve.model.pieces import Laid, Span
from rdsolve.model.position import Position
from rdsolve.rules import effects, legality
from rdsolve.rules.region import Region

FURTHEST = 128
GEOMETRIC = {"stone-island", "stone-spacing", "plank-reach", "plank-crossing", "plank-clearance"}


class Shift(NamedTuple):
    """A stone moved, with the planks on it."""

    stone: str
    to: str
    millimetres: float

    def __str__(self) -> str:
        return f"move stone {self.stone} to {self.to} ({self.millimetres:g} mm away)"


def nearest_stones(position: Position, hero: str, action: Action) -> Action:
    """A stone card's action, with each illegal choice replaced by the nearest legal point."""
    board = position.board
    parts: list[Part] = []
    for part in action.parts or [None] * part_count(action.card):
        wanted = board.points[str(part)] if part else (board.size[0] // 2, board.size[1] // 2)
        point = Region(position).nearest(wanted)
        parts.append(point and position.stone_at(point))
        position = effects.after_part(position, hero, action.card, parts[-1])
    return Action(action.card, tuple(parts))


def with_stone_moved(position: Position, stone: str, to: str) -> Position:
    stones = list(position.stones)
    stones[stones.index(stone)] = to
    if stone in stones:  # It was listed twice, and the planks stay on the other.
        return position.with_stones(stones)
    return position.with_stones(stones).with_planks(
        Laid(plank, Span.between(*(to if end == stone else end for end in span)))
        for plank, span in position.planks
    )


def plank_conditions(position: Position, stone: str, spot: plane.Spot) -> Iterator[Term]:
    """What must hold for the planks on a stone to follow it to a spot."""
    board, at = position.board, position.board.points
    carried = [laid for laid in position.planks if stone in laid.span]
    fars = [span.a if span.b == stone else span.b for _, span in carried]
    for (plank, span), far in zip(carried, fars, strict=True):
        yield plane.within(spot, at[far], board.reach(plank.size, span))
    for far in fars:
        for other in board.seats + position.stones:
            if other not in (far, stone):
                breadth = 2 * board.radius(other) + board.plank_width
                yield plane.clears(spot, at[far], at[other], breadth)
        for _, (a, b) in position.planks:
            if stone not in (a, b):
                yield no(plane.crosses(spot, at[far], at[a], at[b]))


def nearest_point(session: Session, position: Position, stone: str) -> Point | None:
    """The nearest point where a stone may stand. With planks on it, it moves at most `FURTHEST`.

    The formulas are tried point by point, nearest first: z3 takes seconds to prove what is nearest.
    """
    stones = list(position.stones)
    stones.remove(stone)
    lifted = position.with_stones(stones)
    x, y = start = position.board.points[stone]
    if stone in stones or not position.planks_on(stone):
        return Region(lifted).nearest(start)
    region = Region(lifted.with_planks(laid for laid in position.planks if stone not in laid.span))
    rows, done = region.rows(), -1
    for radius in (FURTHEST // 64, FURTHEST // 16, FURTHEST // 4, FURTHEST):
        ring = sorted(
            (squared, row, column)
            for row in range(max(y - radius, rows.start), min(y + radius + 1, rows.stop))
            for first, last in region.runs(row)
            for column in range(max(first, x - radius), min(last, x + radius) + 1)
            if done < (squared := (column - x) ** 2 + (row - y) ** 2) <= radius**2
        )
        for count, (_, row, column) in enumerate(ring):
            if count % 1000 == 0:
                session.tick()
            if all(plank_conditions(position, stone, (column, row))):
                return column, row
        done = radius**2
    return None


def _blamed(position: Position, violation: Violation) -> set[str]:
    """The stones whose moving might mend a broken rule."""
    spans = (laid.span for laid in position.planks if str(laid.plank) in violation.pieces)
    names = {*violation.pieces, *(end for span in spans for end in span)}
    return {name for name in names & set(position.stones) if not position.board.is_village(name)}


def nearest_shift(session: Session, position: Position) -> Shift | None:
    """The shortest move of one stone that makes an illegal position legal."""
    violations = legality.position_violations(position)
    if not violations or any(violation.rule not in GEOMETRIC for violation in violations):
        return None
    shifts = []
    for stone in sorted(set.intersection(*(_blamed(position, v) for v in violations))):
        if point := nearest_point(session, position, stone):
            to = position.stone_at(point)
            if not legality.position_violations(with_stone_moved(position, stone, to)):
                shifts.append(Shift(stone, to, round(dist(point, position.board.points[stone]), 2)))
    return min(shifts, key=lambda shift: shift.millimetres, default=None)


def shift_for_planks(
    session: Session, position: Position, hero: str, action: Action, violations: Sequence[Violation]
) -> Shift | None:
    """The shortest move of one stone after which a plank card's planks could lie as written."""
    laid = all(isinstance(part, Laid) for part in action.parts)
    if not laid or any(violation.rule not in GEOMETRIC for violation in violations):
        return None
    return nearest_shift(session, effects.after(position, hero, action))
