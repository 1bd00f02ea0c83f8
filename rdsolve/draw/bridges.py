"""The bridges game as SVG: a position, or a line of play."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import dist
from xml.etree.ElementTree import Element

from rdsolve.bridges.checks import position_violations
from rdsolve.bridges.model import PASS, Bridge, Player, Position
from rdsolve.bridges.play import Step
from rdsolve.draw.film import Film, Shot
from rdsolve.draw.markup import node
from rdsolve.draw.shapes import FAINT, XY, Kit, Marks, disc, label, moved, piece, upright
from rdsolve.draw.sheet import Column, document, sheet
from rdsolve.errors import Violation
from rdsolve.report.bridges import describe, state_of_play

_SPIRAL = "M0 0a2 2 0 0 1 4 0a4 4 0 0 1 -8 0a6 6 0 0 1 12 0a8 8 0 0 1 -16 0a10 10 0 0 1 20 0"


class _BridgeDrawing:
    def __init__(
        self,
        position: Position,
        hero: str | None,
        violations: Sequence[Violation] = (),
        lit: Collection[str] = (),
    ) -> None:
        self.position, self.hero, self.board = position, hero, position.board
        self.kit = Kit(position.board)
        self.marks = Marks(self.kit, violations, lit)

    def _bridge(self, bridge: Bridge) -> Element:
        kit, name = self.kit, str(bridge)
        a, b = (self.board.points[end] for end in bridge.span)
        shores = (
            kit.village_radius if self.board.is_village(end) else self.board.island_radius
            for end in bridge.span
        )
        at = kit.between(a, b, *shores)
        length = 2 * min(dist(at, a), dist(at, b))
        shapes = kit.bar(bridge.colour, length, kit.initials(bridge.colour))
        placing = moved(at, angle=upright(a, b))
        drawn = piece("bridge", name, self.marks.box(name, length), shapes, transform=placing)
        return self.marks.tagged(drawn, name)

    def background(self) -> Element:
        bridges = map(self._bridge, self.position.bridges)
        return node("g", self.kit.river(), bridges, self.kit.land(self.hero))

    def pieces(self) -> Element:
        """Whirlpools, and the names of the islands that a piece hides."""
        at, unit = self.board.points, self.kit.unit
        spiral = node("path", d=_SPIRAL, fill="none", stroke="#ffffff", stroke_width=1.8)
        whirlpools = (
            piece(
                "whirlpool",
                name,
                disc((0, 0), 14, "#14507a"),
                spiral,
                transform=moved(at[name], unit),
            )
            for name in self.position.whirlpools
        )
        names = (
            label(
                name, (at[name][0] + 16 * unit, at[name][1] - 13 * unit), 11 * unit, halo="#ffffff"
            )
            for name in sorted(self.position.blocked)
        )
        return node("g", whirlpools, node("g", names, self.marks.rings(at), pointer_events="none"))

    def spots(self) -> Iterator[tuple[str, str, XY]]:
        """Each pawn's colour, place and point."""
        pawns = [(p.colour, place) for p in self.position.players for place in p.pawns]
        crowd, seen = Counter(place for _, place in pawns), Counter[str]()
        for colour, place in pawns:
            x, y = self.board.points[place]
            spot: XY = (x + (seen[place] - (crowd[place] - 1) / 2) * 17 * self.kit.unit, y)
            if self.board.is_village(place):
                spot = self.kit.round_village(place, seen[place], crowd[place])
            seen[place] += 1
            yield colour, place, spot

    def whole(self) -> Element:
        at = self.board.points
        flagged: dict[str, XY] = dict(at)
        for bridge in self.position.bridges:
            flagged[str(bridge)] = self.kit.between(at[bridge.span.a], at[bridge.span.b], 0, 0)
        pawns = []
        for colour, place, spot in self.spots():
            pawns.append(self.kit.pawn(colour, spot))
            pawns[-1].set("data-place", place)
        return node("g", self.background(), self.pieces(), pawns, self.marks.flags(flagged.items()))


def _cards(player: Player) -> Iterator[str]:
    yield f"hand: {', '.join(player.hand) or 'no cards'}"
    if player.played:
        yield f"played: {', '.join(player.played)}"
    if player.paid:
        yield "has paid to cross from {} to {}".format(*player.paid)
    if player.program:
        yield f"program: {'; '.join(map(str, player.program))}"
    if player.then != PASS:
        yield "then plays any turn"


def picture(
    position: Position,
    hero: str | None = None,
    *,
    title: str = "",
    board_only: bool = False,
    violations: Sequence[Violation] | None = None,
    lit: Collection[str] = (),
) -> Element:
    """As `svg.picture`. A bridge's `data-name` is its notation, and a pawn has `data-place`."""
    violations = position_violations(position) if violations is None else violations
    drawing = _BridgeDrawing(position, hero, violations, lit)
    name = title or "A position of the bridges game"
    if board_only:
        return document(drawing.whole(), drawing.kit.frame(), name)
    below = Column()
    key = ", ".join(f"{drawing.kit.initials(colour)} = {colour}" for colour in position.board.seats)
    below.text(f"{state_of_play(position)} · bridges: {key}", 11, fill=FAINT)
    for player in position.players:
        role = " (hero)" * (player.colour == hero)
        facts = f"pawns: {', '.join(player.pawns)} · goal {position.board.goals[player.colour]}"
        with below.beside(drawing.kit.icon(player.colour)) as left:
            below.text(f"{player.colour}{role} · {facts}", left=left, bold=True)
            below.text(" · ".join(_cards(player)), 11, left=left)
    below.faults(violations)
    return sheet(drawing.whole(), drawing.kit.frame(), title, below, name)


def _shot(
    heading: str, before: _BridgeDrawing, after: _BridgeDrawing, steps: Sequence[Step]
) -> Shot:
    caption = []
    for step in steps:
        if step.action != PASS:
            caption.append((f"{step.colour}: {step.action}", False))
            caption.append((describe(step.before, step.action), True))
    old, pawns, walks = list(before.spots()), {}, {}
    arrived = []
    for number, (colour, place, spot) in enumerate(after.spots()):
        pawns[str(number)] = after.kit.pawn(colour, spot)
        if stayed := next((each for each in old if each[:2] == (colour, place)), None):
            old.remove(stayed)
        else:
            arrived.append((str(number), colour, spot))
    for name, colour, spot in arrived:
        old.remove(left := min((e for e in old if e[0] == colour), key=lambda e: dist(e[2], spot)))
        walks[name] = [left[2], spot]
    return Shot(heading, caption, after.pieces(), pawns, walks)


def film(start: Position, steps: Sequence[Step], hero: str | None) -> Film:
    """One shot for each round."""
    drawing = _BridgeDrawing(start, hero)
    shots = [_shot("Start", drawing, drawing, ())]
    for number, group in groupby(steps, key=lambda step: step.round):
        played = list(group)
        before, after = (
            _BridgeDrawing(played[0].before, hero),
            _BridgeDrawing(played[-1].after, hero),
        )
        shots.append(_shot(f"Round {number}", before, after, played))
    return Film(drawing.background(), shots, drawing.kit.frame(), drawing.kit.unit)
