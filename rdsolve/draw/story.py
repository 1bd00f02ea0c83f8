"""A line of play as pictures: a storyboard with a panel for each slot, or one animation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist
from xml.etree.ElementTree import Element

from rdsolve.draw.lines import describe
from rdsolve.draw.markup import Content, node, number
from rdsolve.draw.scene import Scene
from rdsolve.draw.shapes import ALARM, FAINT, INK, XY, disc, moved
from rdsolve.draw.sheet import WIDTH, Column, Frame, document, sheet
from rdsolve.model.actions import WAIT
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position
from rdsolve.rules.turns import Step

SECONDS_PER_SLOT = 1.8
_GAP = 24


@dataclass(frozen=True)
class Panel:
    """The steps of one slot, and the position after them. The opening panel has no steps."""

    heading: str
    steps: tuple[Step, ...]
    position: Position

    def scene(self, hero: str | None) -> Scene:
        before, after = (self.steps[0].before if self.steps else self.position), self.position
        new = {str(laid.plank) for laid in after.planks if laid not in before.planks}
        return Scene(after, hero, lit=new | (set(after.stones) - set(before.stones)))

    def caption(self, size: float) -> Column:
        column = Column()
        column.text(self.heading, size * 1.1, bold=True)
        for step in self.steps:
            if step.action != WAIT:
                words = describe(step.before, step.colour, step.action)
                column.text(f"{step.colour}: {step.action}", size)
                column.text(words + ", and win" * bool(step.after.winner), size * 0.85, fill=FAINT)
        return column


def panels(start: Position, steps: Sequence[Step]) -> list[Panel]:
    found, turn, slot = [Panel("Start", (), start)], 1, []
    for count, step in enumerate(steps, 1):
        slot.append(step)
        if step.after.resolved == 0 or count == len(steps):
            heading = f"{len(found)}. Turn {turn}, slot {step.before.slot}"
            found.append(Panel(heading, tuple(slot), step.after))
            turn, slot = turn + (step.after.slot == 1), []
    return found


def _walk(step: Step) -> list[XY]:
    """The points that a step's pawn passes."""
    before, after, colour = Scene(step.before), Scene(step.after), step.colour
    start, end = step.before.player(colour).pawn, step.after.player(colour).pawn
    passed = step.action.parts[:-1] if step.action.card in ("move2", "jump") else ()
    if start == end and not passed:
        return []
    middle = [before.spot(place, colour) for place in passed if isinstance(place, Plank | str)]
    return [before.spot(start, colour), *middle, after.spot(end, colour)]


def _hop(a: XY, b: XY) -> str:
    """An arc, which unlike a straight line keeps off the names along the way."""
    bend = ((a[0] + b[0] + b[1] - a[1]) / 2, (a[1] + b[1] + a[0] - b[0]) / 2)
    return "M{} {}Q{} {} {} {}".format(*map(number, (*a, *bend, *b)))


def _traces(panel: Panel, scene: Scene) -> Iterator[Element]:
    """Where the slot's pawns came from, and a cross where it took a piece away."""
    unit = scene.kit.unit
    for step in panel.steps:
        if walk := _walk(step):
            style = {"d": "".join(_hop(a, b) for a, b in pairwise(walk)), "fill": "none"}
            yield node("path", **style, stroke="#ffffff", stroke_width=5 * unit)
            yield node("path", **style, stroke=INK, stroke_width=2.2 * unit)
            yield disc(walk[0], 4 * unit, "#ffffff", stroke=INK, stroke_width=2 * unit)
        gone: list[XY] = [
            scene.board.points[name] for name in step.before.stones if name not in step.after.stones
        ]
        gone += [scene.middle(p.span) for p in step.before.planks if p not in step.after.planks]
        for at in gone:
            cross = "M-9 -9L9 9M9 -9L-9 9"
            yield node("path", d=cross, stroke=ALARM, stroke_width=4, transform=moved(at, unit))


def _frame(scenes: Sequence[Scene]) -> Frame:
    return scenes[0].kit.frame([at for scene in scenes for at in scene.points()])


def _reserve(panel: Panel, hero: str | None) -> str:
    if hero is None:
        return ""
    return f"{hero}'s reserve: {' '.join(map(str, panel.position.player(hero).reserve)) or 'empty'}"


def storyboard(
    start: Position, steps: Sequence[Step], hero: str | None, title: str = "", columns: int = 3
) -> Element:
    story = panels(start, steps)
    scenes = [panel.scene(hero) for panel in story]
    frame, columns = _frame(scenes), min(columns, len(story))
    page = Column(columns * (WIDTH + _GAP) - _GAP)
    page.text(title, 30, bold=True)
    for row in range(ceil(len(story) / columns)):
        cells, height = [], 0.0
        for index in range(row * columns, min((row + 1) * columns, len(story))):
            panel, scene, cell = story[index], scenes[index], Column()
            pawns = map(scene.pawn, panel.position.colours)
            cell.board((scene.terrain(), scene.pieces(), _traces(panel, scene), pawns), frame)
            cell.height += 6
            caption = panel.caption(19)
            caption.text(_reserve(panel, hero), 16, fill=FAINT)
            cell.add(caption.rows, caption.height)
            placing = moved((index % columns * (WIDTH + _GAP), _GAP / 2))
            cells.append(
                node("g", cell.rows, transform=placing, data_kind="panel", data_name=index)
            )
            height = max(height, cell.height)
        page.add(cells, height + _GAP)
    whole = (-_GAP, -_GAP / 2, page.width + 2 * _GAP, page.height + _GAP)
    return document(page.rows, whole, title or "A line of play", 400 * columns)


class _Clock:
    """Times as shares of one loop, which holds its last panel for an extra beat."""

    def __init__(self, count: int) -> None:
        self.count, self.beats = count, count + 1
        self.loop = {
            "dur": f"{number(self.beats * SECONDS_PER_SLOT)}s",
            "repeatCount": "indefinite",
        }

    def times(self, *beats: float) -> str:
        return ";".join(f"{beat / self.beats:.6f}" for beat in beats)

    def during(self, index: int, content: Content) -> Element:
        """A viewer that doesn't animate shows the first panel."""
        end = self.beats if index == self.count - 1 else index + 1
        switch = node(
            "animate",
            attributeName="visibility",
            calcMode="discrete",
            values="hidden;visible;hidden",
            keyTimes=self.times(0, index, end),
            **self.loop,
        )
        return node("g", switch, content, visibility="hidden" if index else "visible")

    def glide(self, index: int, walk: Sequence[XY], pawn: Element) -> Element:
        """The pawn, which is drawn at the walk's end, moves there in the first half of its beat."""
        (x, y), legs = walk[-1], [dist(a, b) + 1 for a, b in pairwise(walk)]
        beats = [index + 0.5 * sum(legs[:n]) / sum(legs) for n in range(len(walk))]
        stops = (f"{number(a - x)} {number(b - y)}" for a, b in (walk[0], *walk, walk[-1]))
        motion = node(
            "animateTransform",
            attributeName="transform",
            type="translate",
            values=";".join(stops),
            keyTimes=self.times(0, *beats, self.beats),
            **self.loop,
        )
        return node("g", motion, pawn)


def animation(start: Position, steps: Sequence[Step], hero: str | None, title: str = "") -> Element:
    story = panels(start, steps)
    scenes, clock = [panel.scene(hero) for panel in story], _Clock(len(story))
    above, below, layers = Column(), Column(), []
    above.text(title, 19, bold=True)
    for index, (panel, scene) in enumerate(zip(story, scenes, strict=True)):
        pawns = {colour: scene.pawn(colour) for colour in panel.position.colours}
        for step in panel.steps:
            if walk := _walk(step):
                pawns[step.colour] = clock.glide(index, walk, pawns[step.colour])
        layers.append(clock.during(index, (scene.pieces(), pawns.values())))
        caption = panel.caption(14)
        caption.text(_reserve(panel, hero), 12, fill=FAINT)
        below.rows.append(clock.during(index, caption.rows))
        below.height = max(below.height, caption.height)
    board = node("g", scenes[0].terrain(), layers)
    return sheet(board, _frame(scenes), above, below, title or "A line of play")
