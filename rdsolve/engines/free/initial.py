"""What is on the board when the search starts, numbered, and what each piece is in the way of.

Supports are numbered: the villages, the stones on the board (together the *anchors*), then a
route's new stones. The planks and stones on the board are *obstacles*, each a bit in a mask.
"""

from collections.abc import Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple

import networkx as nx

from rdsolve.engines.common.tables import bits
from rdsolve.model import geometry
from rdsolve.model.geometry import Point
from rdsolve.model.pieces import Plank, Span
from rdsolve.model.position import Position

Capsule = tuple[int, int, int, int, int]
"""A segment and a limit, as `boxes` reads them."""

NEVER = 1 << 30
NO_PLANK = -1


class Direct(NamedTuple):
    """A new plank between two anchors: its least size, and the obstacles in its way."""

    size: int
    blockers: int


class InitialPieces:
    """`fixed` holds the obstacles that the hero can never remove, and `occupied` the planks with
    another pawn. `movable` counts the planks that the pawn could ever stand on, `loose_stones`
    the stones that could ever be put down, and `top` is the largest size that the hero could come
    to hold. `closed` holds the villages that another pawn keeps the hero's out of.
    """

    def __init__(self, position: Position, hero: str, can_remove: bool) -> None:
        self.position, self.hero = position, hero
        self.board = board = position.board
        self.rules = position.rules
        self.water = self.rules.stone_placement == "water"
        self.names = [*board.seats, *position.stones]
        self.index = {name: i for i, name in enumerate(self.names)}
        self.points = [board.points[name] for name in self.names]
        self.villages, self.anchors = len(board.seats), len(self.names)
        self.goal = self.index[board.goals[hero]]
        self.reserve = position.player(hero).reserve
        pawn = position.player(hero).pawn
        self.start = next((i for i, p in enumerate(position.planks) if p.plank == pawn), NO_PLANK)
        self.supply = self.rules.stone_supply - len(position.stones)
        self.planks: list[Plank] = [laid.plank for laid in position.planks]
        self.ends = [(self.index[a], self.index[b]) for _, (a, b) in position.planks]
        self.obstacles = len(self.planks) + len(position.stones)
        self.everything = (1 << self.obstacles) - 1
        self.resting = [0] * self.anchors
        self.occupied = 0
        for i, plank in enumerate(self.planks):
            for end in self.ends[i]:
                self.resting[end] |= 1 << i
            if set(position.pawns_on(plank)) - {hero}:
                self.occupied |= 1 << i
        ashore = {p.pawn for p in position.players if p.colour != hero}
        held = sum(1 << i for i, village in enumerate(board.seats) if village in ashore)
        self.closed = held if self.rules.village_holds_one else 0
        self.fixed = self.with_stones(self.occupied) if can_remove else self.everything
        loose = [plank for i, plank in enumerate(self.planks) if not self.fixed >> i & 1]
        self.movable = len(self.reserve) + len(self.planks) - self.occupied.bit_count()
        self.loose_stones = self.rules.stone_supply - (self.fixed >> len(self.planks)).bit_count()
        self.top = max((plank.size for plank in (*self.reserve, *loose)), default=0)
        self.stretch = self._stretch()
        self.direct = cache(self._direct)
        self.stones_between = cache(self._stones_between)
        self._hops = cache(self._island_hops)
        self._islands = None if self.water else self._island_graph()

    def _stretch(self) -> int:
        """How much further than by its length the board's own table lets some plank reach."""
        board, most = self.board, 0
        for span, size in () if self.water else board.spans:
            if size and not {span.a, span.b} <= set(board.seats):
                squared = geometry.distance_squared(board.points[span.a], board.points[span.b])
                most = max(most, isqrt(squared - 1) + 1 - board.reach(size, span))
        return most

    def stone_bit(self, support: int) -> int:
        """The obstacle that a support is: none for a village or a new stone."""
        if self.villages <= support < self.anchors:
            return 1 << len(self.planks) + support - self.villages
        return 0

    def with_stones(self, mask: int) -> int:
        """These obstacles and the stones under them, which stay for as long as they do."""
        for i in bits(mask & (1 << len(self.planks)) - 1):
            mask |= self.stone_bit(self.ends[i][0]) | self.stone_bit(self.ends[i][1])
        return mask

    def with_planks(self, mask: int) -> int:
        """These obstacles and the planks on them, which must go before they can."""
        for i in bits(mask >> len(self.planks)):
            mask |= self.resting[self.villages + i]
        return mask

    def radius(self, support: int) -> int:
        return self.board.village_radius if support < self.villages else self.board.stone_radius

    def limit(self, support: int) -> int:
        return self.rules.village_limit if support < self.villages else self.rules.stone_limit

    def margin(self, a: int, b: int) -> int:
        """What a plank between two supports reaches beyond its own length."""
        return self.radius(a) + self.radius(b) - 2 * self.board.bearing + self.stretch

    def length(self, size: int) -> int:
        return self.board.plank_lengths[size - 1]

    def size_for(self, a: int, b: int, one: Point, other: Point) -> int:
        """The least size that joins two supports at these points."""
        fitting = (
            size
            for size in self.board.sizes
            if geometry.within(one, other, self.length(size) + self.margin(a, b))
        )
        return next(fitting, NEVER)

    def _disc(self, support: int, limit: int) -> Capsule:
        return (*self.points[support], *self.points[support], limit)

    def _segment(self, plank: int, limit: int) -> Capsule:
        a, b = self.ends[plank]
        return (*self.points[a], *self.points[b], limit)

    def stone_shapes(self) -> Iterator[tuple[int, Capsule]]:
        """What a new stone keeps out of, each with its obstacle's bit: 0 for a village."""
        board = self.board
        for i in range(len(self.planks)):
            yield 1 << i, self._segment(i, (2 * board.stone_radius + board.plank_width) ** 2)
        for support, name in enumerate(self.names):
            bit = self.stone_bit(support)
            if self.water:
                apart = max(board.stone_radius + self.radius(support), 1)
                yield bit, self._disc(support, 4 * apart**2)
            elif bit:
                for island in board.islands_under(name):
                    yield bit, (*board.points[island], *board.points[island], 4 * board.rim**2 + 1)

    def plank_shapes(self, a: int, b: int) -> Iterator[tuple[int, Capsule]]:
        """What a new plank between two supports keeps clear of, each with its bit."""
        for i in range(len(self.planks)):
            yield 1 << i, self._segment(i, -1)
        for support in range(self.anchors):
            if support not in (a, b):
                limit = (2 * self.radius(support) + self.board.plank_width) ** 2
                yield self.stone_bit(support), self._disc(support, limit)

    def _direct(self, a: int, b: int) -> Direct | None:
        """A new plank between two anchors, if the hero could ever lay one."""
        if a == b or max(a, b) < self.villages:
            return None
        board, span = self.board, Span.between(self.names[a], self.names[b])
        size = board.size_needed(span)
        if size is None or size > self.top or any(board.obstructs(v, span) for v in board.seats):
            return None
        blockers = 0
        for i, laid in enumerate(self.position.planks):
            parallel = laid.span == span and not self.rules.parallel_planks
            blockers |= (parallel or board.crosses(span, laid.span)) << i
        for support in range(self.villages, self.anchors):
            if board.obstructs(self.names[support], span):
                blockers |= self.stone_bit(support)
        blockers = self.with_planks(blockers)
        return None if blockers & self.fixed else Direct(size, blockers)

    def _island_graph(self) -> "nx.Graph[int | str]":
        """The islands that could take a new stone, joined where two such stones might be."""
        board = self.board
        held = [name for s, name in enumerate(self.names) if self.stone_bit(s) & self.fixed]
        taken = {island for name in held for island in board.islands_under(name)}
        reach = self.length(self.top) + self.margin(self.anchors, self.anchors) + 2 * board.rim
        graph: nx.Graph[int | str] = nx.Graph()
        earlier: geometry.Grid[str] = geometry.Grid(reach)
        for name, at in board.islands:
            if name not in taken:
                graph.add_node(name)
                near = earlier.near(at, margin=max(reach, 0))
                graph.add_edges_from(
                    (name, other)
                    for other in near
                    if geometry.within(at, board.points[other], reach)
                )
                earlier.add(name, at)
        return graph

    def _island_hops(self, anchor: int) -> dict[str, int]:
        """For each island, how many new stones lie on the way from an anchor, itself included."""
        assert self._islands is not None
        board = self.board
        reach = self.length(self.top) + self.margin(anchor, self.anchors) + board.rim
        own = board.islands_under(self.names[anchor]) if self.stone_bit(anchor) else []
        first = [
            name
            for name, at in board.islands
            if name in self._islands
            and name not in own
            and geometry.within(self.points[anchor], at, reach)
        ]
        layers = nx.bfs_layers(self._islands, first)
        return {str(name): count for count, layer in enumerate(layers, 1) for name in layer}

    def _stones_between(self, a: int, b: int) -> int:
        """At least how many new stones, one or more, a chain of planks between anchors needs."""
        if not (self.top and self.loose_stones):
            return NEVER
        if not self.water:
            there = self._hops(a)
            last = (name for name, count in self._hops(b).items() if count == 1)
            return min((there.get(name, NEVER) for name in last), default=NEVER)
        gain = self.length(self.top) + self.margin(self.anchors, self.anchors)
        short = self.distance(a, b) - self.length(self.top) - self.margin(a, b)
        if short <= gain:
            return 1
        return -(-short // gain) if gain > 0 else NEVER

    def distance(self, a: int, b: int) -> int:
        """How far apart two anchors are, rounded up: reaches are whole numbers."""
        squared = geometry.distance_squared(self.points[a], self.points[b])
        return isqrt(squared - 1) + 1 if squared else 0
