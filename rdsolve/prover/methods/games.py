"""Whether a game must end, which no bound on its length can settle."""

from dataclasses import replace
from typing import Any

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.games import Games
from rdsolve.logic.session import Session
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Choice, Term, same
from rdsolve.model.actions import ANY
from rdsolve.model.cards import BASIC_CARDS, PLANK_CARDS
from rdsolve.model.position import Position
from rdsolve.prover.claims import Claim, Finding, Setting
from rdsolve.prover.witness import after_replay
from rdsolve.rules import legality, turns


def _unchanged(one: SymbolicState, other: SymbolicState) -> list[Term]:
    tables: list[tuple[Choice[Any], Choice[Any]]] = [(one.stones, other.stones)]
    tables += [(one.laid, other.laid), (one.lost, other.lost)]
    for colour in one.pawns:
        tables += [(one.pawns[colour], other.pawns[colour])]
        tables += [(one.reserves[colour], other.reserves[colour])]
    return [same(a.get(key, False), b.get(key, False)) for a, b in tables for key in {**a, **b}]


def _idle_turn(session: Session, start: Position, planks: bool) -> Position | None:
    """The start, with programs for one turn after which every piece is back where it began."""
    hand = tuple(card for card in BASIC_CARDS if planks or card not in PLANK_CARDS)
    if len(hand) < start.rules.slots:
        return None
    players = tuple(replace(player, hand=hand, then=ANY) for player in start.players)
    games = Games(session, replace(start, players=players), lemmas=False)
    slots = (games.next_slot() for _ in range(start.rules.slots))
    solver = session.solver(*(step.conditions for slot in slots for step in slot))
    model = solver.find(games.playing, *_unchanged(games.start, games.state))
    return games.written(model) if model else None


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
        for was, player in zip(position.players, found.players, strict=True):
            position = position.with_program(was.colour, [*was.program, *player.program])
    *_, last = turns.replay(position)
    assert last.after == start, "the reference plays the loop"
    scenario = position_to_dict(position, start.first, expect={"after": after_replay(position)})
    detail = "these turns lead back to the start of the game, so they can be played for ever"
    return Finding("refuted", scope, detail, scenario)
