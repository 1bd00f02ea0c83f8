"""A position's pieces on the board, as SVG. The position may be illegal."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from math import cos, dist, radians, sin
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import node, number
from rdsolve.draw.shapes import ALARM, FAINT, GLOW, XY, Kit, disc, label, moved, piece, segment
from rdsolve.draw.shapes import upright as slope
from rdsolve.errors import Violation
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position


class Scene:
    """`violations` are marked on their pieces, by number. The pieces named in `lit` glow."""

    def __init__(
        self,
        position: Position,
        hero: str | None = None,
        violations: Iterable[Violation] = (),
        lit: Collection[str] = (),
    ) -> None:
        self.position, self.hero, self.lit = position, hero, lit
        self.board, self.kit = position.board, Kit(position.board)
        self.faults: dict[str, list[str]] = defaultdict(list)
        for count, violation in enumerate(violations, 1):
            for name in dict.fromkeys(violation.pieces):
                self.faults[name].append(str(count))
        self._poses = list(self._lay_out())

    def points(self) -> list[XY]:
        """The points that the picture must hold, beside the board's own."""
        ends = [end for laid in self.position.planks for end in laid.span]
        return [self.board.points[name] for name in (*self.position.stones, *ends)]

    def middle(self, span: Span) -> XY:
        """The middle of the open water between a span's two supports."""
        a, b = (self.board.points[end] for end in span)
        apart = dist(a, b) or 1
        share = min(
            max((apart + self.board.radius(span.a) - self.board.radius(span.b)), 0), 2 * apart
        )
        share /= 2 * apart
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share

    def _lay_out(self) -> Iterator[tuple[Laid, XY, float]]:
        """Each plank's centre and slope. Planks that share a span lie side by side."""
        sharing, seen = Counter(laid.span for laid in self.position.planks), Counter[Span]()
        for laid in self.position.planks:
            angle = slope(*(self.board.points[end] for end in laid.span))
            aside = (seen[laid.span] - (sharing[laid.span] - 1) / 2) * self.kit.plank_width
            seen[laid.span] += 1
            (x, y), turn = self.middle(laid.span), radians(angle)
            yield laid, (x - aside * sin(turn), y + aside * cos(turn)), angle

    def spot(self, place: Place, colour: str) -> XY:
        """Where a pawn stands at a place. One on a missing plank is drawn in its own village."""
        pawns = [p.colour for p in self.position.players if self._drawn_at(p.colour) == place]
        pawns += [colour] * (colour not in pawns)
        index = pawns.index(colour)
        for laid, (x, y), _ in self._poses:
            if laid.plank == place:
                return x + (index - (len(pawns) - 1) / 2) * 17 * self.kit.unit, y
        village = place if isinstance(place, str) and self.board.is_village(place) else colour
        return self.kit.round_village(village, index, len(pawns))

    def _drawn_at(self, colour: str) -> Place:
        place = self.position.player(colour).pawn
        return place if self.board.is_village(place) or self.position.span_of(place) else colour

    def terrain(self) -> Element:
        """What no card changes: river, islands and villages."""
        kit, board = self.kit, self.board
        islands = () if self.position.rules.stone_placement == "water" else board.islands
        goal = self.hero and board.goals[self.hero]
        remark = f"{self.hero}'s goal"
        return node(
            "g",
            kit.river(),
            (kit.island(island.name) for island in islands),
            (kit.village(colour, remark * (colour == goal)) for colour in board.seats),
        )

    def _outline(self, name: str) -> dict[str, object] | None:
        unit = self.kit.unit
        if name in self.faults:
            dashes = f"{number(5 * unit)} {number(2.5 * unit)}"
            return {"stroke": ALARM, "stroke_width": 2.5 * unit, "stroke_dasharray": dashes}
        return {"stroke": GLOW, "stroke_width": 4 * unit} if name in self.lit else None

    def broken(self, element: Element, name: str) -> Element:
        if name in self.faults:
            element.set("data-broken", " ".join(self.faults[name]))
        return element

    def plank(self, plank: Plank, at: XY, angle: float = 0, kind: str = "plank") -> Element:
        kit, name = self.kit, str(plank)
        length, rim = self.board.plank_lengths[plank.size - 1], 2.5 * kit.unit
        # A pawn would hide the name, which then goes beside the plank.
        hidden = kind == "plank" and self.position.pawns_on(plank)
        shapes = kit.bar(plank.colour, length, "" if hidden else name)
        if hidden:
            shapes.append(label(name, (0, 19 * kit.unit), 9.5 * kit.unit, halo="#ffffff"))
        if outline := self._outline(name):
            width, height = length + 2 * rim, kit.plank_width + 2 * rim
            box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
            shapes.insert(0, node("rect", **box, rx=rim, fill="none", **outline))
        return self.broken(piece(kind, name, shapes, transform=moved(at, angle=angle)), name)

    def pieces(self) -> Element:
        """Planks at their true length, and then stones, whose names would otherwise be hidden."""
        kit, at = self.kit, self.board.points
        spans = (
            segment(at[span.a], at[span.b], FAINT, kit.unit, stroke_dasharray=number(2 * kit.unit))
            for span in dict.fromkeys(laid.span for laid in self.position.planks)
            if self._falls_short(span)
        )
        rings = (
            disc(at[name], self.board.radius(name) + 3 * kit.unit, "none", **outline)
            for name in self._marked_supports()
            if (outline := self._outline(name))
        )
        return node(
            "g",
            spans,
            (self.plank(laid.plank, centre, angle) for laid, centre, angle in self._poses),
            (self.broken(kit.stone(name), name) for name in self.position.stones),
            node("g", rings, pointer_events="none"),
        )

    def _falls_short(self, span: Span) -> bool:
        """Whether a plank on the span doesn't reach, so that the picture must show its ends."""
        apart = dist(*(self.board.points[end] for end in span))
        sizes = (laid.plank.size for laid in self.position.planks if laid.span == span)
        return self.board.reach(min(sizes), span) < apart

    def _marked_supports(self) -> list[str]:
        names = dict.fromkeys([*self.faults, *sorted(self.lit)])
        return [name for name in names if name in self.board.points or "," in name]

    def pawn(self, colour: str) -> Element:
        return self.kit.pawn(colour, self.spot(self._drawn_at(colour), colour))

    def flags(self) -> Iterator[Element]:
        unit = self.kit.unit
        spots = [(str(laid.plank), centre, 16 * unit) for laid, centre, _ in self._poses]
        for name in self._marked_supports():
            spots.append((name, self.board.points[name], 0.7 * self.board.radius(name) + 8 * unit))
        for player in self.position.players:
            if self._drawn_at(player.colour) != player.pawn:
                spots.append((str(player.pawn), self.spot(player.colour, player.colour), 14 * unit))
        for name, (x, y), off in spots:
            if name in self.faults:
                yield self.kit.flag((x + off, y - off), ",".join(self.faults[name]))

    def whole(self) -> Element:
        pawns = map(self.pawn, self.position.colours)
        return node("g", self.terrain(), self.pieces(), pawns, self.flags())
