"""The shapes of the table's things, in board millimetres. Nothing here knows a position.

Each piece is one group with `data-kind` and `data-name`. Shapes use no ids and no style sheet,
so any number of pictures can share a page.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import atan2, cos, degrees, dist, pi, sin
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import Content, node, number
from rdsolve.errors import Violation
from rdsolve.model.board import Board

XY = tuple[float, float]

INK, FAINT, ALARM, GLOW = "#1d2733", "#566372", "#c4001a", "#ff9d00"
WATER, SAND = "#d5eaf5", "#f4ebcf"
_KNOWN = {
    "pink": "#f59ac4",
    "green": "#1f7d45",
    "blue": "#2a62c4",
    "black": "#30343b",
    "red": "#c9372c",
    "yellow": "#f7d038",
    "white": "#ffffff",
    "orange": "#f5982f",
    "purple": "#7b45b0",
    "brown": "#80532d",
    "grey": "#b3b9c0",
    "gray": "#b3b9c0",
    "cyan": "#5ed3e0",
}


def ink_on(fill: str) -> str:
    red, green, blue = (int(fill[i : i + 2], 16) for i in (1, 3, 5))
    return INK if 299 * red + 587 * green + 114 * blue > 140_000 else "#ffffff"


def moved(at: XY, scale: float = 1, angle: float = 0) -> str:
    turn = f" rotate({number(angle)})" if angle else ""
    size = f" scale({number(scale)})" if scale != 1 else ""
    return f"translate({number(at[0])} {number(at[1])}){turn}{size}"


def label(words: str, at: XY, size: float, fill: str = INK, halo: str | None = None) -> Element:
    """Text centred on a point."""
    outline = {"stroke": halo, "stroke_width": size * 0.35, "paint_order": "stroke"} if halo else {}
    return node(
        "text",
        words,
        x=at[0],
        y=at[1] + 0.35 * size,
        font_size=size,
        font_weight="bold",
        text_anchor="middle",
        stroke_linejoin=halo and "round",
        fill=fill,
        **outline,
    )


def fitted(words: str, size: float, room: float) -> float:
    """The font size at which bold words take no more than `room`."""
    return min(size, room / (0.6 * max(len(words), 1)))


def piece(kind: str, name: object, *content: Content, **attributes: object) -> Element:
    return node("g", content, data_kind=kind, data_name=name, **attributes)


def disc(at: XY, radius: float, fill: str, **attributes: object) -> Element:
    return node("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **attributes)


def segment(a: XY, b: XY, stroke: str, width: float, **attributes: object) -> Element:
    ends = {"x1": a[0], "y1": a[1], "x2": b[0], "y2": b[1]}
    return node("line", **ends, stroke=stroke, stroke_width=width, **attributes)


def upright(a: XY, b: XY) -> float:
    """The slope of a-b in degrees, turned so that text along it reads from the left."""
    return (degrees(atan2(b[1] - a[1], b[0] - a[0])) + 90) % 180 - 90


class Kit:
    """One board's paints and shapes. `unit` is a millimetre of the standard board, to scale."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.unit = max(board.plank_lengths[-1] / 85, max(board.size) / 4000)
        self.stone_radius = max(board.stone_radius, 3 * self.unit)
        self.village_radius = max(board.village_radius, 8 * self.unit)
        self.plank_width = max(board.plank_width, 3 * self.unit)
        taken = {_KNOWN.get(colour) for colour in board.goals}
        spare = [fill for fill in dict.fromkeys(_KNOWN.values()) if fill not in taken]
        self._paints = {colour: _KNOWN.get(colour) or spare.pop(0) for colour in board.goals}

    def paint(self, colour: str) -> str:
        return self._paints.get(colour, _KNOWN["grey"])

    def initials(self, colour: str) -> str:
        """The shortest start of a colour's name that no other colour has."""
        others = [other for other in self.board.goals if other != colour]
        starts = (colour[:n] for n in range(1, len(colour)))
        unique = (start for start in starts if not any(o.startswith(start) for o in others))
        return next(unique, colour).capitalize()

    def frame(self, extra: Sequence[XY] = ()) -> tuple[float, float, float, float]:
        """Left, top, width and height of the river, widened for whatever lies outside it."""
        board = self.board
        discs: list[tuple[XY, float]] = [((0, 0), 0), (board.size, 0)]
        discs += [(village.at, self.village_radius) for village in board.villages]
        discs += [(island.at, board.island_radius) for island in board.islands]
        discs += [(at, self.stone_radius) for at in extra]
        left, top = (min(at[axis] - radius for at, radius in discs) for axis in (0, 1))
        right, bottom = (max(at[axis] + radius for at, radius in discs) for axis in (0, 1))
        return left, top, right - left, bottom - top

    def river(self) -> Element:
        width, height = self.board.size
        shape = node("rect", width=width, height=height, rx=14 * self.unit, fill=WATER)
        return piece("river", "river", shape)

    def island(self, name: str) -> Element:
        at, unit = self.board.points[name], self.unit
        radius = max(self.board.island_radius, 3 * unit)
        shore = disc(at, radius, SAND, stroke="#c2b280", stroke_width=unit)
        size = fitted(name, 12 * unit, max(2 * radius, 20 * unit))
        return piece("island", name, shore, label(name, at, size, "#6b5d33"))

    def village(self, colour: str, remark: str = "") -> Element:
        (x, y), unit, fill = self.board.points[colour], self.unit, self.paint(colour)
        radius = self.village_radius
        size = fitted(colour, 13 * unit, max(1.5 * radius, 30 * unit))
        small = fitted(remark, 9 * unit, max(1.5 * radius, 30 * unit))
        return piece(
            "village",
            colour,
            disc((x, y), radius, fill, stroke=INK, stroke_width=1.2 * unit),
            disc((x, y), radius * 0.86, "#ffffff", fill_opacity=0.82),
            label(colour, (x, y - 0.3 * size * bool(remark)), size),
            label(remark, (x, y + 0.7 * size), small, FAINT) if remark else None,
        )

    def stone(self, name: str, side: XY = (0, 1)) -> Element:
        """A free stone's name is too long to fit on it, and goes on that side."""
        at, unit, radius = self.board.points[name], self.unit, self.stone_radius
        if self.board.is_island(name):
            words = label(name, at, fitted(name, 11 * unit, 1.8 * radius), "#ffffff")
        else:
            across, down = radius + (3 + 2.5 * len(name)) * unit, radius + 7 * unit
            words = label(
                name, (at[0] + side[0] * across, at[1] + side[1] * down), 8.5 * unit, halo="#ffffff"
            )
        body = disc(at, radius, "#66707c", stroke=INK, stroke_width=unit)
        return piece("stone", name, body, words)

    def bar(self, colour: str, length: float, words: str = "") -> list[Element]:
        """A plank along the x axis, centred on the origin."""
        width, fill = self.plank_width, self.paint(colour)
        shape = node(
            "rect",
            x=-length / 2,
            y=-width / 2,
            width=length,
            height=width,
            rx=width / 6,
            fill=fill,
            stroke=INK,
            stroke_width=0.9 * self.unit,
        )
        size = fitted(words, 9.5 * self.unit, 0.9 * length)
        halo = fill if width < size else None
        return [shape, label(words, (0, 0), size, ink_on(fill), halo)] if words else [shape]

    def pawn(self, colour: str, at: XY) -> Element:
        fill, letters = self.paint(colour), self.initials(colour)
        outline = "M-3.6 -6.2A6 6 0 1 1 3.6 -6.2Q10.5 0 11.5 11H-11.5Q-10.5 0 -3.6 -6.2Z"
        return piece(
            "pawn",
            colour,
            node("path", d=outline, stroke="#ffffff", stroke_width=4.5, stroke_linejoin="round"),
            node("path", d=outline, fill=fill, stroke=INK, stroke_width=1.2),
            label(letters, (0, 4.5), fitted(letters, 10, 17), ink_on(fill)),
            transform=moved(at, self.unit),
        )

    def round_village(self, colour: str, index: int, count: int) -> XY:
        """Where one of a village's pawns stands: on its rim, above its name."""
        x, y = self.board.points[colour]
        radius = max(self.village_radius * 0.7, 16 * self.unit)
        angle = (index - (count - 1) / 2) * min(24 * self.unit / radius, 2 * pi / count) - pi / 2
        return x + radius * cos(angle), y + radius * sin(angle)

    def icon(self, colour: str) -> Element:
        """A pawn for a caption, which is no piece on the board."""
        return node("g", list(self.pawn(colour, (0, 0))))

    def land(self, hero: str | None, islands: bool = True) -> list[Element]:
        goal, remark = hero and self.board.goals[hero], f"{hero}'s goal"
        shores = [self.island(island.name) for island in self.board.islands if islands]
        return shores + [self.village(name, remark * (name == goal)) for name in self.board.seats]

    @staticmethod
    def between(a: XY, b: XY, radius_a: float, radius_b: float) -> XY:
        """The middle of the open water between two discs."""
        apart = dist(a, b) or 1
        share = min(max((apart + radius_a - radius_b) / (2 * apart), 0), 1)
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


class Marks:
    """A piece that breaks rules gets a dashed outline and their numbers. One in `lit` glows."""

    def __init__(self, kit: Kit, violations: Iterable[Violation], lit: Collection[str]) -> None:
        self.kit, self.lit = kit, lit
        self.faults: dict[str, list[str]] = {}
        for count, violation in enumerate(violations, 1):
            for name in dict.fromkeys(violation.pieces):
                self.faults.setdefault(name, []).append(str(count))

    def _outline(self, name: str) -> dict[str, object] | None:
        unit = self.kit.unit
        if name in self.faults:
            dashes = f"{number(5 * unit)} {number(2.5 * unit)}"
            return {"stroke": ALARM, "stroke_width": 2.5 * unit, "stroke_dasharray": dashes}
        return {"stroke": GLOW, "stroke_width": 4 * unit} if name in self.lit else None

    def tagged(self, element: Element, name: str) -> Element:
        if name in self.faults:
            element.set("data-broken", " ".join(self.faults[name]))
        return element

    def box(self, name: str, length: float) -> Element | None:
        """The outline of a `Kit.bar`."""
        if not (outline := self._outline(name)):
            return None
        rim = 2.5 * self.kit.unit
        width, height = length + 2 * rim, self.kit.plank_width + 2 * rim
        box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
        return node("rect", **box, rx=rim, fill="none", **outline)

    def rings(self, supports: Mapping[str, XY]) -> Iterator[Element]:
        for name, at in supports.items():
            if outline := self._outline(name):
                yield disc(at, self.kit.board.radius(name) + 3 * self.kit.unit, "none", **outline)

    def flags(self, pieces: Iterable[tuple[str, XY]]) -> Iterator[Element]:
        """Warning triangles, each up and to the right of its piece."""
        unit = self.kit.unit
        for name, (x, y) in pieces:
            if words := ",".join(self.faults.get(name, ())):
                off = 15 * unit + 0.5 * self.kit.village_radius * self.kit.board.is_village(name)
                yield node(
                    "g",
                    node("path", d="M0 -9L9 7H-9Z", fill=ALARM, stroke="#ffffff", stroke_width=1.5),
                    label("!", (0, 1.5), 10, "#ffffff"),
                    label(words, (11 + 3 * len(words), 1), 11, ALARM, "#ffffff"),
                    transform=moved((x + off, y - off), unit),
                    pointer_events="none",
                )
