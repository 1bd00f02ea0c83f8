"""What the hero is after."""

from collections.abc import Collection
from dataclasses import dataclass

from rdsolve.model.pieces import Laid, Place, Span
from rdsolve.model.position import Position


@dataclass(frozen=True)
class Goal:
    """All that it names must hold at one moment. If it names nothing, it is the hero's win.

    `pawns` pairs a colour with a place, or with a span for any plank across it. In `planks` too, a
    span takes any plank. With `help`, what the opponents leave open is chosen for the hero.
    """

    pawns: tuple[tuple[str, Place | Span], ...] = ()
    fell: tuple[str, ...] = ()
    stones: tuple[str, ...] = ()
    planks: tuple[Laid | Span, ...] = ()
    winner: str | None = None
    survive: int | None = None
    help: bool = False

    @property
    def is_win(self) -> bool:
        return not any((self.pawns, self.fell, self.stones, self.planks, self.winner, self.survive))

    @property
    def kinds(self) -> tuple[str, ...]:
        """What a component must have declared to answer under this goal."""
        return ("win",) * self.is_win + tuple(key for key, value in vars(self).items() if value)

    def is_met(
        self, position: Position, hero: str, fallen: Collection[str] = (), slots: int = 0
    ) -> bool:
        """`fallen` have fallen, and so many `slots` are played out, since the question was put."""
        if self.is_win or (self.survive and position.winner):
            return position.at_goal(hero)
        spans = {laid.span for laid in position.planks}
        return (
            slots >= (self.survive or 0)
            and all(_stands(position, colour, where) for colour, where in self.pawns)
            and all(colour in fallen for colour in self.fell)
            and all(stone in position.stones for stone in self.stones)
            and all(p in (spans if isinstance(p, Span) else position.planks) for p in self.planks)
            and (self.winner is None or position.at_goal(self.winner))
        )


def _stands(position: Position, colour: str, where: Place | Span) -> bool:
    pawn = position.player(colour).pawn
    return (position.span_of(pawn) if isinstance(where, Span) else pawn) == where


WIN = Goal()
