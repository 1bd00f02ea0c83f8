"""The rules on where a pawn may stand, step and jump."""

from typing import NamedTuple

from rdsolve.logic.formulas.registry import Faults, FaultSite, formula, told_as, told_at
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Term, any_of, at_least, both, either, no, overlap, possible
from rdsolve.model.pieces import Place, Plank
from rdsolve.rules import messages


def _start(at: FaultSite) -> Place:
    return at.position.player(at.colour).pawn


@formula("pawn-place", "position")
def pawns_adrift(state: SymbolicState) -> Faults:
    for colour, pawn in state.pawns.items():
        for place, there in pawn.items():
            if isinstance(place, Plank):
                exists = state.on_board.get(place, False)
            else:
                exists = state.ground.board.is_village(place)
            yield both(there, no(exists)), told_as(messages.pawn_place, colour, place)


@formula("pawn-shared", "position")
def planks_shared(state: SymbolicState) -> Faults:
    for place in dict.fromkeys(place for pawn in state.pawns.values() for place in pawn):
        if isinstance(place, Plank):
            yield at_least(state.pawns_on(place), 2), told_at(messages.pawn_shared, place)


@formula("one-winner", "position")
def two_winners(state: SymbolicState) -> Faults:
    yield at_least(map(state.has_won, state.pawns), 2), told_at(messages.one_winner)


@formula("one-winner", "act")
def game_over(state: SymbolicState) -> Faults:
    yield state.is_over, told_at(messages.game_over)


@formula("move-adjacent", "step")
def not_adjacent(state: SymbolicState, place: Place) -> Faults:
    apart = no(state.near.get(place, False))
    yield apart, lambda at: messages.move_adjacent(at.position, _start(at), place)


@formula("move-adjacent", "return")
def u_turn(state: SymbolicState, end: Choice[Place]) -> Faults:
    if not state.rules.u_turn:
        yield overlap(end, state.pawn), lambda at: messages.u_turn(_start(at))


@formula("move-occupied", "step")
def not_free(state: SymbolicState, place: Place) -> Faults:
    yield state.taken.get(place, False), told_at(messages.move_occupied, place)


@formula("jump-over", "over")
def nobody_to_jump(state: SymbolicState, over: Choice[Place]) -> Faults:
    jumpable = any_of(
        both(there, state.near.get(place, False), state.taken.get(place, False))
        for place, there in over.items()
        if isinstance(place, Plank)
    )
    yield no(jumpable), lambda at: messages.jump_over(_start(at), at.part[0])
    if not state.rules.jump_from_village:
        ashore = any_of(there for place, there in state.pawn.items() if isinstance(place, str))
        yield both(jumpable, ashore), lambda at: messages.jump_from_village(_start(at))


class Leap(NamedTuple):
    """What every landing of a jump over one place depends on."""

    beyond: dict[Place, Term]
    pivots: dict[str, Term]

    @classmethod
    def over(cls, state: SymbolicState, over: Choice[Place]) -> "Leap":
        """`beyond` is what is adjacent to it; `pivots` are supports that it may not turn on."""
        if state.rules.jump_on_same_stone:
            return cls(state.adjacent(over), {})
        start = state.supports(state.pawn)
        shared = ((s, both(term, start.get(s, False))) for s, term in state.supports(over).items())
        return cls(state.adjacent(over), possible(shared))


@formula("jump-landing", "land")
def nowhere_to_land(state: SymbolicState, leap: Leap, land: Place) -> Faults:
    blocked = either(
        state.pawn.get(land, False),
        no(leap.beyond.get(land, False)),
        state.taken.get(land, False),
        overlap(leap.pivots, state.supports({land: True})),
    )
    yield blocked, lambda at: messages.jump_landing(at.position, at.colour, *at.part)
