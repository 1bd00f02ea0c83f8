"""Claims about play from a new game: how long one player needs, and whether a game must end."""

from dataclasses import replace
from typing import Any

from rdsolve.engines.smt import BoundedSearch
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.all_positions import exactly_one
from rdsolve.logic.formulas.registry import faults, unbroken
from rdsolve.logic.ground import Ground
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Session, chosen
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Term, same
from rdsolve.logic.transition import Transition
from rdsolve.logic.unrolling import Unrolling
from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS, PLANK_CARDS
from rdsolve.model.position import Position
from rdsolve.prover.claims import Claim, Finding, Setting
from rdsolve.prover.induction import nobody_has_won
from rdsolve.prover.methods.symmetry import distinct_seats
from rdsolve.prover.witness import after_replay
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question
from rdsolve.rules import legality, turns


def solo_length(claim: Claim, setting: Setting) -> Finding:
    """From a new game, one player's shortest line has exactly the claim's length, in every seat."""
    session, board, rules = setting
    length = claim.needed_length()
    scope = f"a new game for one player in each seat, and every line up to length {length}"
    for hero in distinct_seats(setting):
        position = Position.start(board, [hero], rules)
        horizon = position.turns_spanned(length)
        search = BoundedSearch(Unrolling(session, Question.ask(position, hero, horizon)))
        model = search.first_win(horizon * rules.slots)
        expect: dict[str, Any] = {"solvable": False, "max_turns": horizon}
        detail = f"{hero} can't win within {horizon * rules.slots} slots"
        if model:
            line = search.unrolling.actions(model)
            replayed(search.unrolling.question, line)
            if len(line) == length:
                continue
            expect = {"length": len(line), "solution": list(map(str, line)), "max_turns": horizon}
            detail = f"{hero}'s shortest line has {len(line)} slots"
            position = position.with_program(hero, line)
        return Finding("refuted", scope, detail, position_to_dict(position, hero, expect=expect))
    return Finding("proved", scope)


def _unchanged(one: SymbolicState, other: SymbolicState) -> list[Term]:
    tables: list[tuple[Choice[Any], Choice[Any]]] = [(one.stones, other.stones)]
    tables += [(one.laid, other.laid), (one.lost, other.lost)]
    for colour in one.pawns:
        tables += [(one.pawns[colour], other.pawns[colour])]
        tables += [(one.reserves[colour], other.reserves[colour])]
    return [same(a.get(key, False), b.get(key, False)) for a, b in tables for key in {**a, **b}]


def _idle_turn(session: Session, start: Position, planks: bool) -> dict[str, list[Action]] | None:
    """Programs for one turn after which every piece is back where it began."""
    state = first = SymbolicState.of(session, Ground.whole(start.board), start, start.first)
    solver = session.solver()
    slots: dict[str, list[Move]] = {colour: [] for colour in start.order}
    for _ in range(start.rules.slots):
        for colour, moves in slots.items():
            hand = [card for card in start.player(colour).hand if planks or card not in PLANK_CARDS]
            state = state.but(actor={colour: True})
            moves.append(Move.free(state, session.variables("card", hand)))
            step = Transition(state, moves[-1])
            state = step.after
            solver.add(*exactly_one(moves[-1].cards), step.legal(), *nobody_has_won(state))
    for moves in slots.values():
        # Without dragons, no card is cancelled.
        solver.add(unbroken(faults("turn", first, BASIC_CARDS, [m.cards for m in moves], 0)))
    if not (model := solver.find(*_unchanged(first, state))):
        return None
    return {
        colour: [move.action(model, chosen(model, move.cards) or "") for move in moves]
        for colour, moves in slots.items()
    }


def games_end(claim: Claim, setting: Setting) -> Finding:
    """Look for a game of two that is back at its start once each player has been first."""
    session, board, rules = setting
    scope = "new games of two players, for a loop of two turns without dragons"
    colours = list(dict.fromkeys([board.seats[0], board.goals[board.seats[0]]]))
    start = position = Position.start(board, colours, rules)
    legality.require_legal(start)
    for first in start.order:
        turn = replace(start, first=first)
        # A turn without plank cards is found far sooner.
        if not (found := _idle_turn(session, turn, False) or _idle_turn(session, turn, True)):
            return Finding("undecided", scope, "there is no such loop, but a longer one may exist")
        for colour, actions in found.items():
            position = position.with_program(colour, [*position.player(colour).program, *actions])
    *_, last = turns.replay(position)
    assert last.after == start, "the reference plays the loop"
    scenario = position_to_dict(position, start.first, expect={"after": after_replay(position)})
    detail = "these turns lead back to the start of the game, so they can be played for ever"
    return Finding("refuted", scope, detail, scenario)
