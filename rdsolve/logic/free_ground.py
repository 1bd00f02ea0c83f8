"""The geometry that the formulas see when stones are free: `plane`, on the points in use."""

from collections.abc import Iterable
from itertools import combinations, islice

from rdsolve.logic import plane
from rdsolve.logic.ground import Ground
from rdsolve.model.actions import Action
from rdsolve.model.cards import PLANK_CARDS, STONE_CARDS
from rdsolve.model.pieces import Laid, Span
from rdsolve.model.position import Position
from rdsolve.rules import building, effects


class FreeGround(Ground):
    def __init__(self, position: Position, sites: Iterable[str], spans: Iterable[Span]) -> None:
        super().__init__(position.board, sites, spans)
        self._water = position.rules.stone_placement == "water"

    @classmethod
    def around(cls, position: Position, hero: str, action: Action | None) -> "FreeGround":
        """The stones, the action's points, and every span that a plank could take.

        A withheld stone can't be tried at every point. If any point is legal, the ground holds
        one, and the formulas judge that.
        """
        board, parts = position.board, action.parts if action else ()
        sites = list(position.stones)
        if action and action.card in STONE_CARDS:
            later = position
            for part in parts:
                sites += [str(part)] if part else islice(building.open_points(later), 1)
                later = effects.after_part(later, hero, action.card, part)
        spans = [laid.span for laid in (*position.planks, *parts) if isinstance(laid, Laid)]
        if action and action.card in PLANK_CARDS:
            pairs = combinations(dict.fromkeys([*sorted(board.seats), *position.stones]), 2)
            spans += [span for pair in pairs if board.size_needed(span := Span.between(*pair))]
        return cls(position, sites, spans)

    def is_site(self, name: str) -> bool:
        return not self.board.is_village(name)

    def _islands(self, name: str) -> set[str]:
        board = self.board
        return {
            island for island, at in board.islands if plane.within(self.at(name), at, board.rim)
        }

    def bears(self, name: str) -> bool:
        if not self.is_site(name):
            return False
        if self._water:
            return bool(plane.afloat(self.at(name), self.board.size, self.board.stone_radius))
        return bool(self._islands(name))

    def rivals(self, site: str) -> list[str]:
        board, others = self.board, [other for other in self.sites if self.is_site(other)]
        if not self.is_site(site):
            return []
        if not self._water:
            islands = self._islands(site)
            return [other for other in others if islands & self._islands(other)]
        return [
            other
            for other in (*board.seats, *others)
            if not plane.apart(
                self.at(site), self.at(other), board.stone_radius + board.radius(other)
            )
        ]

    def _crossing(self, span: Span) -> list[Span]:
        ends = [self.at(end) for end in span]
        return [other for other in self.spans if plane.crosses(*ends, *map(self.at, other))]

    def _is_under(self, support: str, span: Span) -> bool:
        breadth = 2 * self.board.radius(support) + self.board.plank_width
        a, b = map(self.at, span)
        return support not in span and not plane.clears(a, b, self.at(support), breadth)

    def _under(self, span: Span) -> list[str]:
        return [s for s in dict.fromkeys(self.board.seats + self.sites) if self._is_under(s, span)]

    def _over(self, site: str) -> list[Span]:
        return [span for span in self.spans if self._is_under(site, span)]
