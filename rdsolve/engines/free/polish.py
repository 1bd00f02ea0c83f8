"""The same line, made as easy to build by hand as can be found, and its slack."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from math import floor, inf

from rdsolve.engines.free.lines import Line, wins, written_points
from rdsolve.engines.free.slack import Room, Snapshot
from rdsolve.model.actions import Lost, Part
from rdsolve.model.cards import STONE_CARDS
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.model.position import Position
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question


def _renamed(line: Line, stones: Mapping[str, str], planks: Mapping[Plank, Plank]) -> Line:
    def part(old: Part) -> Part:
        if isinstance(old, Laid):
            span = Span.between(*(stones.get(end, end) for end in old.span))
            return Laid(planks.get(old.plank, old.plank), span)
        if isinstance(old, Lost):
            return Lost(planks.get(old.plank, old.plank))
        if isinstance(old, Plank):
            return planks.get(old, old)
        return old and stones.get(old, old)

    return tuple(replace(action, parts=tuple(map(part, action.parts))) for action in line)


def _room(position: Position, hero: str, line: Line) -> tuple[Room, list[str]]:
    """The measurements of a line's new stones, and those of the stones that are free to move."""
    put = [str(p) for a in line if a.card in STONE_CARDS for p in a.parts if p is not None]
    steps = replayed(Question(position, hero, MAX_SLOTS), line)
    snapshots = [
        Snapshot(step.after.stones, [(p.size, *span) for p, span in step.after.planks])
        for step in steps
        if step.colour == hero
    ]
    new = {name: position.board.points[name] for name in put if name not in position.stones}
    written = written_points(position)
    return Room(position, snapshots, new), [name for name in new if name not in written]


def slack_of(position: Position, hero: str, line: Line) -> float | None:
    """What the tightest measurement of a new stone has to spare, rounded down to 0.1 mm."""
    slack = _room(position, hero, line)[0].slack()
    return None if slack == inf else max(floor(slack * 10 + 1e-9) / 10, 0.0)


def _longer_planks(position: Position, hero: str, line: Line) -> Iterator[Line]:
    """The line with two of the reserve's planks exchanged, where that lays more length in use."""
    walked = {part for action in line for part in action.parts if isinstance(part, Plank)}
    by_size = sorted(position.player(hero).reserve, key=lambda plank: plank.size)
    for short, long in combinations(by_size, 2):
        if short in walked and long not in walked:
            yield _renamed(line, {}, {short: long, long: short})


def roomiest(position: Position, hero: str, line: Line) -> Line:
    while longer := next(
        (new for new in _longer_planks(position, hero, line) if wins(position, hero, new)), None
    ):
        line = longer
    room, movable = _room(position, hero, line)
    used = {end for a in line for part in a.parts if isinstance(part, Laid) for end in part.span}
    # Moving a stone that carries nothing could give a lost plank somewhere to lie.
    for names in (movable, [name for name in movable if name in used]):
        points = room.widen(names)
        moved = _renamed(line, {name: position.stone_at(at) for name, at in points.items()}, {})
        if wins(position, hero, moved):
            return moved
        room = _room(position, hero, line)[0]
    return line
