"""A position's pieces on the board, as SVG. The position may be illegal."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from math import cos, dist, radians, sin
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import node, number
from rdsolve.draw.shapes import FAINT, XY, Kit, Marks, label, moved, piece, segment, upright
from rdsolve.errors import Violation
from rdsolve.model.pieces import Laid, Place, Plank, Span, is_point
from rdsolve.model.position import Position


class PieceDrawing:
    """`violations` are marked on their pieces, by number. The pieces named in `lit` glow."""

    def __init__(
        self,
        position: Position,
        hero: str | None = None,
        violations: Iterable[Violation] = (),
        lit: Collection[str] = (),
    ) -> None:
        self.position, self.hero = position, hero
        self.board, self.kit = position.board, Kit(position.board)
        self.marks = Marks(self.kit, violations, lit)
        self._poses = list(self._lay_out())

    def points(self) -> list[XY]:
        """The points that the picture must hold, beside the board's own."""
        ends = [end for laid in self.position.planks for end in laid.span]
        return [self.board.points[name] for name in (*self.position.stones, *ends)]

    def middle(self, span: Span) -> XY:
        at, radius = self.board.points, self.board.radius
        return self.kit.between(at[span.a], at[span.b], radius(span.a), radius(span.b))

    def _lay_out(self) -> Iterator[tuple[Laid, XY, float]]:
        """Each plank's centre and slope. Planks that share a span lie side by side."""
        sharing, seen = Counter(laid.span for laid in self.position.planks), Counter[Span]()
        for laid in self.position.planks:
            angle = upright(*(self.board.points[end] for end in laid.span))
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

    def background(self) -> Element:
        """What no card changes: river, islands and villages."""
        islands = self.position.rules.stone_placement != "water"
        return node("g", self.kit.river(), self.kit.land(self.hero, islands))

    def plank(self, plank: Plank, at: XY, angle: float = 0, kind: str = "plank") -> Element:
        kit, name = self.kit, str(plank)
        length = self.board.plank_lengths[plank.size - 1]
        # A pawn would hide the name, which then goes beside the plank.
        hidden = kind == "plank" and self.position.pawns_on(plank)
        shapes = kit.bar(plank.colour, length, "" if hidden else name)
        if hidden:
            shapes.append(label(name, (0, 19 * kit.unit), 9.5 * kit.unit, halo="#ffffff"))
        placing = moved(at, angle=angle)
        drawn = piece(kind, name, self.marks.box(name, length), shapes, transform=placing)
        return self.marks.tagged(drawn, name)

    def pieces(self) -> Element:
        """Planks at their true length, and then stones, whose names would otherwise be hidden."""
        kit, at = self.kit, self.board.points
        spans = (
            segment(at[span.a], at[span.b], FAINT, kit.unit, stroke_dasharray=number(2 * kit.unit))
            for span in dict.fromkeys(laid.span for laid in self.position.planks)
            if self._falls_short(span)
        )
        return node(
            "g",
            spans,
            (self.plank(laid.plank, centre, angle) for laid, centre, angle in self._poses),
            (self.marks.tagged(self._stone(name), name) for name in self.position.stones),
            node("g", self.marks.rings(self._marked_supports()), pointer_events="none"),
        )

    def _stone(self, name: str) -> Element:
        """Its name, if that goes beside it, takes the side that is furthest from its planks."""
        at, ways = self.board.points, []
        for _, span in self.position.planks:
            if name in span and span.a != span.b:
                a, b = at[name], at[span.b if name == span.a else span.a]
                ways.append(((b[0] - a[0]) / (dist(a, b) or 1), (b[1] - a[1]) / (dist(a, b) or 1)))
        sides = ((0, 1), (-1, 0), (0, -1), (1, 0))
        side = max(sides, key=lambda side: min((dist(side, way) for way in ways), default=0))
        return self.kit.stone(name, side)

    def _falls_short(self, span: Span) -> bool:
        """Whether a plank on the span doesn't reach, so that the picture must show its ends."""
        apart = dist(*(self.board.points[end] for end in span))
        sizes = (laid.plank.size for laid in self.position.planks if laid.span == span)
        return self.board.reach(min(sizes), span) < apart

    def _marked_supports(self) -> dict[str, XY]:
        names, at = [*self.marks.faults, *sorted(self.marks.lit)], self.board.points
        return {name: at[name] for name in names if name in at or is_point(name)}

    def pawn(self, colour: str) -> Element:
        return self.kit.pawn(colour, self.spot(self._drawn_at(colour), colour))

    def flags(self) -> Iterator[Element]:
        spots = [(str(laid.plank), centre) for laid, centre, _ in self._poses]
        spots += self._marked_supports().items()
        for player in self.position.players:
            if self._drawn_at(player.colour) != player.pawn:
                spots.append((str(player.pawn), self.spot(player.colour, player.colour)))
        return self.marks.flags(spots)

    def whole(self) -> Element:
        pawns = map(self.pawn, self.position.colours)
        return node("g", self.background(), self.pieces(), pawns, self.flags())
