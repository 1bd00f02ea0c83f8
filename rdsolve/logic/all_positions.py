"""Every legal position of a board at once."""

from collections.abc import Container, Iterable, Iterator

from rdsolve.files.positions import MAX_PLAYERS
from rdsolve.logic.formulas import faults
from rdsolve.logic.ground import Ground
from rdsolve.logic.session import Session
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Key, Term, any_of, at_most, both, implies, no
from rdsolve.model.board import Board
from rdsolve.model.pieces import Laid, Place
from rdsolve.model.position import Rules


def any_position(session: Session, board: Board, rules: Rules) -> SymbolicState:
    """A variable for every piece in every place, for players in any seats, any of whom acts.

    Stones off the islands, and planks on spans that none reaches across, are in no legal position.
    """
    ground = Ground.whole(board)
    planks = [plank for colour in board.seats for plank in board.planks_of(colour)]
    places: list[Place] = [*board.seats, *planks]
    laid: dict[Laid, Term] = {}
    for plank in planks:
        laid |= session.variables("laid", (Laid(plank, span) for span in ground.spans))
    return SymbolicState(
        session,
        ground,
        rules,
        session.variables("acts", board.seats),
        session.variables("stone", ground.sites),
        laid,
        session.variables("lost", planks),
        {colour: session.variables(f"{colour}.holds", planks) for colour in board.seats},
        {colour: session.variables(f"{colour}.pawn", places) for colour in board.seats},
        absent=session.variables("absent", board.seats),
        trusted=True,
    )


def any_new_game(state: SymbolicState) -> SymbolicState:
    """The start of a game, for the players and the actor of `any_position`."""
    board = state.ground.board
    return state.but(
        stones={},
        laid={},
        lost={},
        reserves={c: dict.fromkeys(board.planks_of(c), state.plays(c)) for c in board.seats},
        pawns={colour: {colour: True} for colour in board.seats},
    )


def exactly_one(choice: Choice[Key]) -> Iterable[Term]:
    return any_of(choice.values()), at_most(choice.values(), 1)


def legality(state: SymbolicState) -> list[tuple[str, Term]]:
    """Terms that all hold exactly when the pieces make a legal position, each with its rule."""

    def build() -> list[tuple[str, Term]]:
        placed = [term for pawn in state.pawns.values() for term in exactly_one(pawn)]
        placed.append(at_most(state.pawn.values(), 1))  # Implied, but slow to find.
        kept = [(fault.rule, no(fault.when)) for fault in faults("position", state)]
        return [*(("pawn-place", term) for term in placed), *kept]

    return state.remember("legality", build)


def premises(state: SymbolicState, rules: Container[str] | None = None) -> list[Term]:
    """That the position is legal, or only that it keeps these rules, and that one player acts."""
    kept = (term for rule, term in legality(state) if rules is None or rule in rules)
    return [*seating(state), *kept]


def seating(state: SymbolicState) -> Iterator[Term]:
    """That one player acts, of no more than a game has. The absent have no piece in play."""
    yield from exactly_one(state.actor)
    yield at_most(map(state.plays, state.pawns), MAX_PLAYERS)
    for colour, absent in state.absent.items():
        held = (*state.reserves[colour].values(), state.actor.get(colour, False))
        yield implies(absent, both(state.pawns[colour][colour], no(any_of(held))))
