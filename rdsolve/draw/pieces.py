"""A position's pieces on the board, as SVG. The position may be illegal."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from math import cos, dist, radians, sin
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import node, number
from rdsolve.draw.shapes import (
    FAINT,
    XY,
    Kit,
    Marks,
    fitted,
    ink_on,
    label,
    moved,
    piece,
    segment,
    upright,
)
from rdsolve.errors import Violation
from rdsolve.model.pieces import Laid, Place, Plank, Span, is_point
from rdsolve.model.position import Position
from rdsolve.questions.goals import WIN, Goal


def _offset(at: XY, angle: float, along: float, aside: float = 0) -> XY:
    x, y = cos(radians(angle)), sin(radians(angle))
    return at[0] + along * x - aside * y, at[1] + along * y + aside * x


def _along(centre: XY, angle: float, length: float, count: int) -> list[XY]:
    return [_offset(centre, angle, length * (n / (count - 1) - 0.5)) for n in range(count)]


def _overlap(points: list[XY], radius: float, discs: list[tuple[XY, float]]) -> float:
    return sum(max(radius + other - dist(a, b), 0) for a in points for b, other in discs)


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

    def background(self, goal: Goal = WIN) -> Element:
        """What no card changes: river, islands and villages. Only a win has a goal village."""
        islands = self.position.rules.stone_placement != "water"
        return node(
            "g", self.kit.river(), self.kit.land(self.hero if goal.is_win else None, islands)
        )

    def plank(self, plank: Plank, at: XY, angle: float = 0, kind: str = "plank") -> Element:
        kit, name = self.kit, str(plank)
        length = self.board.plank_lengths[plank.size - 1]
        shapes = kit.bar(plank.colour, length, "" if kind == "plank" else name)
        shapes += [node("title", name)] * (kind == "plank")  # `_names` draws it, over every plank.
        placing = moved(at, angle=angle)
        drawn = piece(kind, name, self.marks.box(name, length), shapes, transform=placing)
        return self.marks.tagged(drawn, name)

    def pieces(self) -> Element:
        """Planks at their true length, then stones, and over them all the planks' names."""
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
            node("g", self._names(), pointer_events="none"),
            node("g", self.marks.rings(self._marked_supports()), pointer_events="none"),
        )

    def _names(self) -> Iterator[Element]:
        """Each name is on its plank, or beside it if a pawn is: wherever least is in the way."""
        kit, position, unit = self.kit, self.position, self.kit.unit
        discs: list[tuple[XY, float]]
        discs = [(self.board.points[name], kit.stone_radius) for name in position.stones]
        discs += [(self.spot(self._drawn_at(c), c), 13 * unit) for c in position.colours]
        bars = [
            (point, kit.plank_width / 2)
            for laid, centre, angle in self._poses
            for point in _along(centre, angle, self.board.plank_lengths[laid.plank.size - 1], 9)
        ]
        for laid, centre, angle in sorted(self._poses, key=lambda p: position.pawns_on(p[0].plank)):
            name, length = str(laid.plank), self.board.plank_lengths[laid.plank.size - 1]
            size = fitted(name, 9.5 * unit, 0.9 * length)
            taken = bool(position.pawns_on(laid.plank))
            asides = (19 * unit, -23 * unit) if taken else (0,)
            spots = [_offset(centre, angle, x * unit, y) for x in (0, -8, 8) for y in asides]
            near = [d for d in discs + bars * taken if dist(d[0], centre) < length + 40 * unit]
            points = {spot: _along(spot, angle, 0.55 * size * len(name), 5) for spot in spots}
            spot = min(spots, key=lambda spot: _overlap(points[spot], size / 2, near))
            discs += [(point, size / 2) for point in points[spot]]
            fill = "#ffffff" if taken else kit.paint(laid.plank.colour)
            words = label(name, (0, 0), size, ink_on(fill), fill)
            yield node("g", words, transform=moved(spot, angle=angle))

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

    def whole(self, goal: Goal = WIN) -> Element:
        pawns = map(self.pawn, self.position.colours)
        return node("g", self.background(goal), self.pieces(), pawns, self.flags())
