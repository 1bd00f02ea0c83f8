"""The smallest repair: the fewest pieces to take away, and the nearest legal action."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import z3

from rdsolve.errors import Violation
from rdsolve.logic.free_ground import FreeGround
from rdsolve.logic.ground import Ground
from rdsolve.logic.moves import Move, picks
from rdsolve.logic.nearest import Shift, nearest_shift, nearest_stones, shift_for_planks
from rdsolve.logic.session import Model, Session, Solver
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, any_of
from rdsolve.logic.transition import Transition
from rdsolve.logic.written import Piece, WrittenPosition
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import PLANK_CARDS, STONE_CARDS
from rdsolve.model.pieces import Plank, Span
from rdsolve.model.position import Position
from rdsolve.rules.messages import listed


@dataclass(frozen=True)
class Repair:
    """Either way mends it: play `action` instead, or first take the pieces in `remove` away.

    With free stones there may be a third: `shift` one stone to the nearest point that does.
    """

    remove: tuple[str, ...] = ()
    action: Action | None = None
    shift: Shift | None = None

    @property
    def message(self) -> str:
        ways = [f'play "{self.action}"'] if self.action else []
        ways += [str(self.shift)] if self.shift else []
        ways += [f"take away {listed(self.remove)}"] if self.remove else []
        return ", or ".join(ways)

    def __str__(self) -> str:
        return self.message


def fewest_to_remove(session: Session, legal: Term, pieces: Sequence[Piece]) -> list[Piece] | None:
    """A smallest set of these pieces without which `legal` holds, if there is any."""
    optimiser = z3.Optimize(ctx=session.context)
    optimiser.add(session.formula(legal))
    for piece in pieces:
        optimiser.add_soft(piece.present)
    if not session.decide(optimiser):
        return None
    holds = Model(optimiser.model())
    return [piece for piece in pieces if not holds(piece.present)]


def of_position(written: WrittenPosition, legal: Term) -> Repair | None:
    gone = fewest_to_remove(written.state.session, legal, written.pieces)
    position, shift = written.position, None
    if position.rules.free_stones:
        shift = nearest_shift(written.state.session, position)
    return Repair(tuple(piece.name for piece in gone), shift=shift) if gone else None


def of_action(
    written: WrittenPosition,
    legal: Term,
    hero: str,
    action: Action,
    violations: Sequence[Violation],
) -> Repair | None:
    if action == WAIT or any(v.rule.startswith(("program-", "one-winner")) for v in violations):
        return None  # No choice and no piece makes up for a card that can't be played.
    session = written.state.session
    nearest = nearest_action(session, written.position, hero, action)
    if any(violation.rule == "compulsory" for violation in violations):
        return Repair(action=nearest)  # Clearing the board so as to do nothing is no repair.
    kinds = ("stone", "plank", "held", "pawn")
    loose = [p for p in written.pieces if p.kind in kinds and (p.kind, p.key) != ("pawn", hero)]
    fixed = [piece.present for piece in written.pieces if not any(piece is p for p in loose)]
    gone = fewest_to_remove(session, all_of([legal, *fixed]), loose) or []
    shift = None
    if written.position.rules.free_stones and action.card in PLANK_CARDS:
        shift = shift_for_planks(session, written.position, hero, action, violations)
    return Repair(tuple(piece.name for piece in gone), nearest, shift)


def nearest_action(session: Session, position: Position, hero: str, action: Action) -> Action:
    """The legal action with this card that is most like the given one.

    Each choice is kept if it can be, places before planks. The rest move as little as they can.
    """
    if not position.rules.free_stones:
        ground = Ground.between(position.board, position.stones, [p.span for p in position.planks])
    elif action.card in STONE_CARDS:
        return nearest_stones(position, hero, action)
    else:
        ground = FreeGround.around(position, hero, action)
    state = SymbolicState.of(session, ground, position, hero)
    move = Move.free(state, {action.card: True})
    solver = session.solver(Transition(state, move).legal())
    wanted = picks(action)
    changed = []
    for name in sorted(wanted, key=lambda name: name.startswith("plank")):
        if wanted[name] is not None and solver.find(kept := move.has(name, wanted[name])):
            solver.add(kept)
        else:
            changed.append(name)
    for name in changed:
        # What is left out on purpose stays out, if it may. `none` for a plank names no span.
        meant = wanted.get(name.replace("span", "plank")) or not name.startswith("span")
        if wanted[name] is None and meant and solver.find(kept := move.has(name, None)):
            solver.add(kept)
            continue
        options = sorted(move[name], key=lambda o: _remoteness(ground, position, wanted[name], o))
        _settle_on_first(solver, [move[name][option] for option in options])
    model = solver.find()
    assert model, "every card has a legal resolution"
    return move.action(model, action.card)


def _settle_on_first(solver: Solver, options: list[Term]) -> None:
    """Require the earliest of these options that is possible, if any is."""
    low, high = 0, len(options)
    while low < high:
        middle = (low + high) // 2
        if solver.find(any_of(options[low : middle + 1])):
            high = middle
        else:
            low = middle + 1
    solver.add(*options[low : low + 1])


def _remoteness(ground: Ground, position: Position, wanted: Any, option: Any) -> float:
    """How far two choices lie apart in millimetres, or two planks in reserve in size."""

    def ends(choice: Any) -> tuple[str, ...]:
        if isinstance(choice, Plank):
            return position.span_of(choice) or ()
        return choice if isinstance(choice, Span) else (choice, choice) if choice else ()

    one, other = ends(wanted), ends(option)
    if one and other:
        return min(sum(map(ground.distance, one, way)) for way in (other, other[::-1]))
    if isinstance(wanted, Plank) and isinstance(option, Plank):
        return abs(wanted.size - option.size)
    return float("inf")
