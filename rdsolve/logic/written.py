"""A written position as a state, with one variable for each piece: is it still there?

With every variable true it is the position itself. A repair makes as few false as it can.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rdsolve.logic.formulas import Fault, faults
from rdsolve.logic.ground import Ground
from rdsolve.logic.session import Session
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Term, no, possible
from rdsolve.model.pieces import Laid, Place, Plank, Span
from rdsolve.model.position import Position
from rdsolve.rules.programs import cards_by_turn


class Piece(NamedTuple):
    """`kind` is stone, plank, held, lost, pawn or card; `name` is how a repair speaks of it."""

    kind: str
    key: Any
    name: str
    present: Term


@dataclass(frozen=True, eq=False)
class _Listed(SymbolicState):
    """A file can list the same piece twice, so here each listing counts."""

    pieces: tuple[Piece, ...] = ()

    def _listed(self, kind: str) -> list[tuple[Any, Term]]:
        return self.remember(
            kind, lambda: [(p.key, p.present) for p in self.pieces if p.kind == kind]
        )

    def stones_at(self, name: str) -> list[Term]:
        return [term for site, term in self._listed("stone") if site == name]

    def planks_across(self, span: Span) -> list[Term]:
        return [term for laid, term in self._listed("plank") if laid.span == span]

    def planks_on(self, support: str) -> list[Term]:
        return [term for laid, term in self._listed("plank") if support in laid.span]

    def whereabouts(self, plank: Plank) -> list[Term]:
        laid = [term for laid, term in self._listed("plank") if laid.plank == plank]
        loose = self._listed("held") + self._listed("lost")
        return laid + [term for other, term in loose if other == plank]


class WrittenPosition:
    """`state` is for judging actions, once `faults` has found the position legal."""

    def __init__(self, session: Session, ground: Ground, position: Position, actor: str) -> None:
        self.position = position
        self.pieces: list[Piece] = []
        self._session = session
        stones = [(site, self._add("stone", site, f"stone {site}")) for site in position.stones]
        laid = [(laid, self._add("plank", laid, self._name(laid))) for laid in position.planks]
        lost = [(p, self._add("lost", p, f"{p} from the lost planks")) for p in position.lost]
        reserves, pawns = {}, {}
        for player in position.players:
            colour = player.colour
            reserves[colour] = possible(
                (plank, self._add("held", plank, f"{plank} from {colour}'s reserve"))
                for plank in player.reserve
            )
            pawns[colour] = self._pawn(colour, player.pawn)
        self._fields = (session, ground, position.rules, {actor: True}, possible(stones))
        forfeited = {player.colour: player.forfeited for player in position.players}
        self.state = SymbolicState(
            *self._fields, possible(laid), possible(lost), reserves, pawns, forfeited=forfeited
        )
        self._turns = {
            colour: [self._cards(colour, cards) for cards in cards_by_turn(position, colour)]
            for colour in position.colours
        }

    def _add(self, kind: str, key: Any, name: str) -> Term:
        self.pieces.append(Piece(kind, key, name, self._session.variable(kind)))
        return self.pieces[-1].present

    def _name(self, laid: Laid) -> str:
        alone = sum(other.plank == laid.plank for other in self.position.planks) == 1
        return str(laid.plank) if alone else f"{laid.plank} on {laid.span}"

    def _pawn(self, colour: str, place: Place) -> Choice[Place]:
        board = self.position.board
        if board.is_village(place) and place != board.goals[colour]:
            return {place: True}
        stays = self._add("pawn", colour, f"the {colour} pawn (back to its village)")
        return {place: stays, colour: no(stays)}

    def _cards(self, colour: str, cards: list[str]) -> list[Choice[str]]:
        return [{c: self._add("card", (colour, c), f"{colour}'s card {c}")} for c in cards]

    def faults(self) -> list[tuple[str, Fault]]:
        """Every way in which the position could break a rule, each with a colour to word it by."""
        state = self.state
        listed = _Listed(
            *self._fields, state.laid, state.lost, state.reserves, state.pawns, tuple(self.pieces)
        )
        found = [(self.position.first, fault) for fault in faults("position", listed)]
        for colour, turns in self._turns.items():
            hand = self.position.player(colour).hand
            for ahead, slots in enumerate(turns):
                found += [(colour, fault) for fault in faults("turn", state, hand, slots, ahead)]
        return found
