"""The geometry that the formulas see. No other module of `logic` measures a board."""

from collections.abc import Iterable
from functools import cache, cached_property

from rdsolve.model.board import Board
from rdsolve.model.geometry import Grid, Point, distance_squared
from rdsolve.model.graphs import spans_of
from rdsolve.model.pieces import Span, support_order


class Ground:
    """The sites where a stone may be, the spans where a plank may be, and how they interfere.

    They need not be legal ones: the formulas decide that.
    """

    def __init__(self, board: Board, sites: Iterable[str], spans: Iterable[Span]) -> None:
        self.board = board
        self.sites = tuple(dict.fromkeys(sites))
        self.spans = tuple(dict.fromkeys(spans))
        self.size_needed = cache(board.size_needed)
        self.crossing = cache(self._crossing)
        self.under = cache(self._under)
        self.over = cache(self._over)

    @classmethod
    def whole(cls, board: Board) -> "Ground":
        """Every island, and every span that some plank reaches across."""
        return cls(board, (island.name for island in board.islands), spans_of(board))

    @classmethod
    def between(cls, board: Board, stones: Iterable[str], others: Iterable[Span]) -> "Ground":
        """Every island, the spans between the villages and these stones, and some others."""
        whole, supports = cls.whole(board), {*board.seats, *stones}
        spans = [span for span in whole.spans if supports.issuperset(span)]
        return cls(board, whole.sites, [*spans, *others])

    def at(self, support: str) -> Point:
        return self.board.points[support]

    def is_site(self, name: str) -> bool:
        """Whether a stone may ever stand there."""
        return self.board.is_island(name)

    def bears(self, name: str) -> bool:
        """Whether [stone-island] allows a stone there."""
        return self.is_site(name)

    def rivals(self, site: str) -> list[str]:
        """The villages and sites that leave no room for a stone on this one, itself included."""
        return [site] if self.is_site(site) else []

    def distance(self, one: str, other: str) -> float:
        """For ranking repairs only: no rule depends on a float."""
        return float(distance_squared(self.at(one), self.at(other)) ** 0.5)

    @cached_property
    def _margin(self) -> int:
        return max(self.board.stone_radius, self.board.village_radius) + self.board.plank_width

    @cached_property
    def _cell(self) -> int:
        return max(self.board.plank_lengths[-1], self._margin, max(self.board.size) // 64)

    @cached_property
    def _span_grid(self) -> Grid[Span]:
        grid: Grid[Span] = Grid(self._cell)
        for span in self.spans:
            grid.add(span, *map(self.at, span))
        return grid

    @cached_property
    def _support_grid(self) -> Grid[str]:
        grid: Grid[str] = Grid(self._cell)
        for support in dict.fromkeys(self.board.seats + self.sites):
            grid.add(support, self.at(support))
        return grid

    def _crossing(self, span: Span) -> list[Span]:
        """The spans that cross this one."""
        near = self._span_grid.near(*map(self.at, span))
        return [other for other in near if self.board.crosses(span, other)]

    def _under(self, span: Span) -> list[str]:
        """The villages and sites that a plank on this span would not clear."""
        near = self._support_grid.near(*map(self.at, span), margin=self._margin)
        return sorted((s for s in near if self.board.obstructs(s, span)), key=support_order)

    def _over(self, site: str) -> list[Span]:
        """The spans where a plank would not clear a stone on this site."""
        near = self._span_grid.near(self.at(site), margin=self._margin)
        return [span for span in near if self.board.obstructs(site, span)]
