"""The pieces on the table, each as a term: is it there? A state stands for many positions."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from rdsolve.logic.ground import Ground
from rdsolve.logic.session import Holds, Session, chosen
from rdsolve.logic.terms import (
    Choice,
    Term,
    any_of,
    at_least,
    both,
    either,
    no,
    overlap,
    possible,
    tally,
)
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position, Rules

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class SymbolicState:
    """A key that is missing is false. `actor` is the player whose card is being resolved.

    `trusted` says that only legal positions matter, so that planks can be counted by the span.
    A colour that is `absent` is not in the game: its pawn is at home, and in nobody's way.
    """

    session: Session
    ground: Ground
    rules: Rules
    actor: Choice[str]
    stones: dict[str, Term]
    laid: dict[Laid, Term]
    lost: dict[Plank, Term]
    reserves: dict[str, dict[Plank, Term]]
    pawns: dict[str, Choice[Place]]
    forfeited: Choice[str] = field(default_factory=dict, kw_only=True)
    absent: Choice[str] = field(default_factory=dict, kw_only=True)
    trusted: bool = field(default=False, kw_only=True)
    _known: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls, session: Session, ground: Ground, position: Position, actor: str
    ) -> "SymbolicState":
        """The state that is just this position."""
        return cls(
            session,
            ground,
            position.rules,
            {actor: True},
            dict.fromkeys(position.stones, True),
            dict.fromkeys(position.planks, True),
            dict.fromkeys(position.lost, True),
            {p.colour: dict.fromkeys(p.reserve, True) for p in position.players},
            {p.colour: {p.pawn: True} for p in position.players},
            forfeited={p.colour: True for p in position.players if p.forfeited},
        )

    def position(self, holds: Holds, like: Position) -> Position:
        """The position `like`, with its pieces as a model has them."""

        def present(pieces: dict[Any, Term]) -> list[Any]:
            return [piece for piece, term in pieces.items() if holds(term)]

        found = like.with_stones(present(self.stones)).with_planks(present(self.laid))
        for colour in like.colours:
            found = found.with_reserve(colour, present(self.reserves[colour]))
            found = found.with_pawn(colour, chosen(holds, self.pawns[colour]) or colour)
        return replace(found, lost=tuple(sorted(present(self.lost))))

    def but(self, **changes: Any) -> "SymbolicState":
        """A changed copy, which shares whatever follows from the planks if they are unchanged."""
        state = replace(self, **changes)
        if "laid" not in changes:
            state.__dict__.update(_layout=self._layout)
        return state

    def with_pawn_at(self, target: Choice[Place], moves: Term) -> "SymbolicState":
        """If it `moves`, the actor's pawn is at the target. If not, the target is empty."""
        pawns = dict(self.pawns)
        for colour, acts in self.actor.items():
            stays = no(both(acts, moves))
            kept = [(place, both(there, stays)) for place, there in pawns[colour].items()]
            pawns[colour] = possible([*kept, *((p, both(acts, t)) for p, t in target.items())])
        moved = self.but(pawns=pawns)
        moved.__dict__.update(taken=self.taken)  # Only the actor has moved.
        if moves is True:
            moved.__dict__.update(pawn=target)
        return moved

    def remember(self, key: Hashable, build: Callable[[], Value]) -> Value:
        if key not in self._known:
            self._known[key] = build()
        value: Value = self._known[key]
        return value

    @cached_property
    def _layout(self) -> "_PlankIndex":
        return _PlankIndex(self.laid)

    @property
    def used(self) -> dict[Span, Term]:
        """Whether a plank lies on each span."""
        return self._layout.used

    @property
    def rests(self) -> dict[Plank, dict[str, Term]]:
        """Whether each plank has an end on each support."""
        return self._layout.rests

    @property
    def on_board(self) -> dict[Plank, Term]:
        return self._layout.on_board

    @property
    def places(self) -> list[Place]:
        return [*self.ground.board.seats, *self.rests]

    def is_support(self, name: str) -> Term:
        return self.ground.board.is_village(name) or self.stones.get(name, False)

    def stones_at(self, name: str) -> list[Term]:
        return [self.stones.get(name, False)]

    def planks_across(self, span: Span) -> list[Term]:
        return self._layout.by_span.get(span, [])

    def planks_on(self, support: str) -> list[Term]:
        return [term for span in self._layout.at.get(support, ()) for term in self.stacked(span)]

    def stacked(self, span: Span) -> list[Term]:
        """The planks on a span, counted in unary as far as any rule cares."""
        if self.trusted and not self.rules.parallel_planks:
            return [self.used.get(span, False)]
        planks = self.planks_across(span)
        most = min(max(self.rules.stone_limit, self.rules.village_limit) + 1, len(planks))
        return self.remember(("stacked", span), lambda: tally(planks, most)[1:])

    def whereabouts(self, plank: Plank) -> list[Term]:
        """One term for each place where a plank may be: a span, a reserve, or out of the game."""
        held = [reserve.get(plank, False) for reserve in self.reserves.values()]
        return [*self._layout.by_plank.get(plank, []), *held, self.lost.get(plank, False)]

    def carries(self, support: str, count: int) -> Term:
        """Whether at least that many planks rest on a support."""
        return self.remember((support, count), lambda: at_least(self.planks_on(support), count))

    def _of_actor(self, table: dict[str, Any]) -> dict[Any, Term]:
        return possible(
            (key, both(acts, term))
            for colour, acts in self.actor.items()
            for key, term in table[colour].items()
        )

    @cached_property
    def reserve(self) -> dict[Plank, Term]:
        """The actor's reserve."""
        return self._of_actor(self.reserves)

    @cached_property
    def pawn(self) -> Choice[Place]:
        """Where the actor's pawn stands."""
        return self._of_actor(self.pawns)

    @cached_property
    def goal(self) -> Choice[Place]:
        """The actor's goal."""
        goals = self.ground.board.goals
        return possible((goals[colour], acts) for colour, acts in self.actor.items())

    @cached_property
    def taken(self) -> dict[Place, Term]:
        """Whether another player's pawn keeps the actor's off a place."""
        others = {c: no(self.actor.get(c, False)) for c in self.pawns}
        return possible(
            (place, both(there, others[colour], place != colour or self.plays(colour)))
            for colour, pawn in self.pawns.items()
            for place, there in pawn.items()
            if isinstance(place, Plank) or self.rules.village_holds_one
        )

    def plays(self, colour: str) -> Term:
        """Whether a colour is in the game."""
        return colour in self.pawns and no(self.absent.get(colour, False))

    def has_won(self, colour: str) -> Term:
        return self.pawns.get(colour, {}).get(self.ground.board.goals[colour], False)

    @property
    def is_over(self) -> Term:
        """Whether somebody has won."""
        return any_of(map(self.has_won, self.pawns))

    def pawns_on(self, place: Place) -> list[Term]:
        return [pawn.get(place, False) for pawn in self.pawns.values()]

    def ends(self, where: Choice[Place]) -> dict[str, Term]:
        """The supports under a place, if it is a plank."""
        return possible(
            (support, both(there, rests))
            for place, there in where.items()
            if isinstance(place, Plank)
            for support, rests in self.rests.get(place, {}).items()
        )

    def supports(self, where: Choice[Place]) -> dict[str, Term]:
        """A plank's two ends, or the village itself."""
        villages = ((place, there) for place, there in where.items() if isinstance(place, str))
        return possible([*villages, *self.ends(where).items()])

    def adjacent(self, where: Choice[Place]) -> dict[Place, Term]:
        """Whether each place is adjacent to the chosen one."""
        is_village, ends = self.ground.board.is_village, self.ends(where)
        near: dict[Place, Term] = {end: term for end, term in ends.items() if is_village(end)}
        joints = {
            support: term
            for support, term in ends.items()
            if self.rules.adjacent_across_village or not is_village(support)
        }
        for village, there in where.items():
            if isinstance(village, str):
                joints[village] = either(joints.get(village, False), there)
        for plank, rests in self.rests.items():
            near[plank] = both(overlap(joints, rests), no(where.get(plank, False)))
        return possible(near.items())

    @cached_property
    def near(self) -> dict[Place, Term]:
        """The places adjacent to the actor's pawn."""
        return self.adjacent(self.pawn)


class _PlankIndex:
    """What follows from where the planks lie."""

    def __init__(self, laid: dict[Laid, Term]) -> None:
        self._laid = laid

    @cached_property
    def by_span(self) -> dict[Span, list[Term]]:
        return grouped((laid.span, term) for laid, term in self._laid.items())

    @cached_property
    def by_plank(self) -> dict[Plank, list[Term]]:
        return grouped((laid.plank, term) for laid, term in self._laid.items())

    @cached_property
    def used(self) -> dict[Span, Term]:
        return {span: any_of(terms) for span, terms in self.by_span.items()}

    @cached_property
    def at(self) -> dict[str, list[Span]]:
        return grouped((end, span) for span in self.by_span for end in dict.fromkeys(span))

    @cached_property
    def on_board(self) -> dict[Plank, Term]:
        return {plank: any_of(terms) for plank, terms in self.by_plank.items()}

    @cached_property
    def rests(self) -> dict[Plank, dict[str, Term]]:
        ends = grouped(
            (laid.plank, (end, term))
            for laid, term in self._laid.items()
            for end in dict.fromkeys(laid.span)
        )
        return {plank: possible(pairs) for plank, pairs in ends.items()}


def grouped(pairs: Iterable[tuple[Any, Value]]) -> dict[Any, list[Value]]:
    groups: dict[Any, list[Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
