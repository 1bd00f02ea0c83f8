"""Shots of a board, laid out as a storyboard or played as one animation. Either game uses it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import Content, node, number
from rdsolve.draw.shapes import FAINT, INK, XY, disc, moved
from rdsolve.draw.sheet import WIDTH, Column, Frame, document, sheet

SECONDS_PER_SHOT = 1.8
_GAP = 24
_UNTITLED = "A line of play"


@dataclass(frozen=True)
class Shot:
    """`walks` has the points that each pawn that moved has passed. `marks` are for a still only.

    A line of `caption` is its words, and whether it is an aside.
    """

    heading: str
    caption: Sequence[tuple[str, bool]]
    pieces: Element
    pawns: Mapping[str, Element]
    walks: Mapping[str, Sequence[XY]]
    marks: Sequence[Element] = ()

    def words(self, size: float) -> Column:
        column = Column()
        column.text(self.heading, size * 1.1, bold=True)
        for words, aside in self.caption:
            column.text(words, size * (0.85 if aside else 1), fill=FAINT if aside else INK)
        return column


def trace(walk: Sequence[XY], unit: float) -> list[Element]:
    """Arcs from a ring. Unlike straight lines, they keep off the names along the way."""
    arcs = ""
    for a, b in pairwise(walk):
        bend = ((a[0] + b[0] + b[1] - a[1]) / 2, (a[1] + b[1] + a[0] - b[0]) / 2)
        arcs += "M{} {}Q{} {} {} {}".format(*map(number, (*a, *bend, *b)))
    return [
        node("path", d=arcs, fill="none", stroke="#ffffff", stroke_width=5 * unit),
        node("path", d=arcs, fill="none", stroke=INK, stroke_width=2.2 * unit),
        disc(walk[0], 3 * unit, "#ffffff", stroke=INK, stroke_width=2 * unit),
    ]


class _Clock:
    """Times as shares of one loop, which holds its last shot for an extra beat."""

    def __init__(self, count: int) -> None:
        self.count, self.beats = count, count + 1
        seconds = number(self.beats * SECONDS_PER_SHOT)
        self.loop = {"dur": f"{seconds}s", "repeatCount": "indefinite"}

    def times(self, *beats: float) -> str:
        return ";".join(f"{beat / self.beats:.6f}" for beat in beats)

    def during(self, index: int, content: Content) -> Element:
        """A viewer that doesn't animate shows the first shot."""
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


@dataclass(frozen=True)
class Film:
    background: Element
    shots: Sequence[Shot]
    frame: Frame
    unit: float

    def _panel(self, shot: Shot) -> Column:
        cell, caption = Column(), shot.words(19)
        traces = (trace(walk, self.unit) for walk in shot.walks.values())
        cell.board(
            (self.background, shot.pieces, shot.marks, traces, shot.pawns.values()), self.frame
        )
        cell.height += 6
        cell.add(caption.rows, caption.height)
        return cell

    def storyboard(self, title: str = "") -> Element:
        columns = 2 if len(self.shots) == 4 else min(3, len(self.shots))
        page = Column(columns * (WIDTH + _GAP) - _GAP)
        page.text(title, 30, bold=True)
        for first in range(0, len(self.shots), columns):
            cells = list(map(self._panel, self.shots[first : first + columns]))
            row = (
                node(
                    "g",
                    cell.rows,
                    transform=moved((index * (WIDTH + _GAP), _GAP / 2)),
                    data_kind="panel",
                    data_name=first + index,
                )
                for index, cell in enumerate(cells)
            )
            page.add(row, max(cell.height for cell in cells) + _GAP)
        whole = (-_GAP, -_GAP / 2, page.width + 2 * _GAP, page.height + _GAP)
        return document(page.rows, whole, title or _UNTITLED, 400 * columns)

    def animation(self, title: str = "") -> Element:
        clock, below, layers = _Clock(len(self.shots)), Column(), []
        for index, shot in enumerate(self.shots):
            pawns = (
                clock.glide(index, shot.walks[name], pawn) if name in shot.walks else pawn
                for name, pawn in shot.pawns.items()
            )
            layers.append(clock.during(index, (shot.pieces, pawns)))
            caption = shot.words(14)
            below.rows.append(clock.during(index, caption.rows))
            below.height = max(below.height, caption.height)
        return sheet((self.background, layers), self.frame, title, below, title or _UNTITLED)
