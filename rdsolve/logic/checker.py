"""Every rule that a position or an action breaks, by z3's verdict on each rule's formula."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rdsolve.errors import InputError, LimitError, Violation
from rdsolve.logic import repair as repairs
from rdsolve.logic.formulas import DECLARATION, Fault, FaultSite
from rdsolve.logic.free_ground import FreeGround
from rdsolve.logic.ground import Ground
from rdsolve.logic.host import using_z3
from rdsolve.logic.moves import Move
from rdsolve.logic.repair import Repair
from rdsolve.logic.session import Holds, Session
from rdsolve.logic.state import SymbolicState, grouped
from rdsolve.logic.terms import Term, all_of, any_of, both, no
from rdsolve.logic.transition import Occasion, Transition
from rdsolve.logic.written import WrittenPosition
from rdsolve.model.actions import WAIT, Action, Lost
from rdsolve.model.cards import PAWN_CARDS
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.answers import Legality
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import names
from rdsolve.rules import effects

REPAIR_SECONDS = 10.0
CHECKER = replace(DECLARATION, name="check", placements=names("centre island water"))


@dataclass(frozen=True)
class Report(Legality):
    """`of_action` says whether the action was judged: on an illegal position it is not."""

    repair: Repair | None = None
    of_action: bool = False


@using_z3()
def check(
    position: Position,
    hero: str,
    action: Action | None = None,
    *,
    budget: Budget | None = None,
    repair: bool = True,
) -> Report:
    """Judge the position, and if it is legal, the hero's action on it as it stands.

    `LimitError` is raised if the time limit comes before the verdict. A repair that is not found
    in what remains of it, or in `REPAIR_SECONDS` with no limit, is left out.
    """
    CHECKER.require(position.rules)
    if hero not in position.colours:
        players = ", ".join(position.colours)
        raise InputError(f"{hero} is not in the game; the players are {players}")
    if action and action.is_open:
        raise InputError(f'"{action}" leaves its choices open; write them out')
    session = Session(budget)
    written = WrittenPosition(session, _ground(position, hero, action), position, hero)
    holds = session.assuming(piece.present for piece in written.pieces)
    found = [(f, FaultSite(position, colour, None, holds)) for colour, f in written.faults()]
    violations = _verdict(found, holds)
    of_action = bool(action and not violations)
    if action and of_action:
        judged = _action_faults(written.state, position, hero, action, holds)
        violations = _verdict(judged, holds)
        found += judged
    if not (violations and repair):
        return Report(violations, None, of_action)
    if session.budget.time_left is None:
        session.budget = session.budget.child(REPAIR_SECONDS)
    try:
        legal = all_of(no(fault.when) for fault, _ in found)
        if action and of_action:
            mended = repairs.of_action(written, legal, hero, action, violations)
        else:
            mended = repairs.of_position(written, legal)
    except LimitError:
        mended = None
    return Report(violations, mended, of_action)


def _ground(position: Position, hero: str, action: Action | None) -> Ground:
    """Only what is involved: the pieces, or every place for one if the action has none."""
    if position.rules.free_stones:
        return FreeGround.around(position, hero, action)
    parts = action.parts if action else ()
    spans = [laid.span for laid in (*position.planks, *parts) if isinstance(laid, Laid)]
    if any(part is None or isinstance(part, Lost) for part in parts):
        return Ground.between(position.board, position.stones, spans)
    return Ground(position.board, position.stones, spans)


def _verdict(found: Iterable[tuple[Fault, FaultSite]], holds: Holds) -> tuple[Violation, ...]:
    violations: list[Violation] = []
    for ways in grouped((fault.rule, (fault, at)) for fault, at in found).values():
        if holds(any_of(fault.when for fault, _ in ways)):
            for fault, at in ways:
                if holds(fault.when):
                    told = fault.tell(at)
                    violations += told if isinstance(told, list) else [told]
    return tuple(dict.fromkeys(violations))


def _occasions(
    state: SymbolicState, position: Position, hero: str, action: Action
) -> list[Occasion]:
    occasions = [Occasion(True, 0, "act", state)]
    if action == WAIT:
        return [*occasions, Occasion(True, 0, "wait", state, (hero,))]
    player = position.player(hero)
    slots: list[dict[str, Term]] = [{card: True} for card in (*player.played, action.card)]
    occasions.append(Occasion(True, 0, "turn", state, (player.hand, slots, 0)))
    if action.outcome == "cancelled":
        shown = {other.colour: {other.entry().card: True} for other in position.players}
        return [*occasions, Occasion(True, 0, "cancelled", state, (hero, action.card, shown))]
    return occasions + Transition(state, Move.of(action), lenient=True).occasions


def _site(position: Position, hero: str, action: Action, part: int, holds: Holds) -> FaultSite:
    parts: tuple[Any, ...] = action.parts
    if action.card in PAWN_CARDS:
        return FaultSite(
            position.with_pawn(hero, parts[0]) if part else position, hero, parts, holds
        )
    if part:
        position = effects.after_part(position, hero, action.card, parts[0])
    return FaultSite(position, hero, parts[part] if parts else None, holds)


def _action_faults(
    state: SymbolicState, position: Position, hero: str, action: Action, holds: Holds
) -> list[tuple[Fault, FaultSite]]:
    return [
        (
            fault._replace(when=both(occasion.gate, fault.when)),
            _site(position, hero, action, occasion.part, holds),
        )
        for occasion in _occasions(state, position, hero, action)
        for fault in occasion.faults()
    ]
