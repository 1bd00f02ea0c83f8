"""Three opponents, one for each of a player's pawn cards."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rdsolve.files.positions import MAX_PLAYERS
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.ground import Ground
from rdsolve.logic.session import Session
from rdsolve.logic.slots import any_slot, slot_premises
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import any_of, both, no
from rdsolve.model.actions import ANY, Action
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, dragon
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous
from rdsolve.rules import building, effects, programs


def _can_strike(position: Position, guard: str, hero: str, slot: int) -> bool:
    """Whether the guard has a legal program with its dragon on the hero in this slot.

    Before the dragon it plays no card that could forfeit the turn.
    """
    barred = [dragon(hero), *["remove"] * position.rules.remove_loses_turn]
    others = (card for card in position.player(guard).hand if card not in barred)
    program = [*islice(others, slot - 1), dragon(hero)]
    return len(program) == slot and not any(programs.turn_violations(position, guard, program))


def _slips_through(session: Session, position: Position) -> bool:
    """Whether any cards in a slot let the first player's pawn card act, despite a dragon."""
    hero, *guards = position.order
    state = SymbolicState.of(session, Ground(position.board, (), ()), position, hero)
    slot = any_slot(state)
    moves = any_of(slot.shown[hero][card] for card in PAWN_CARDS)
    hit = any_of(
        both(slot.shown[guard].get(dragon(hero), False), no(slot.forfeited.get(guard, False)))
        for guard in guards
    )
    solver = session.solver(*slot_premises(state, slot))
    return bool(solver.find(moves, hit, no(slot.cancelled.get(hero, False))))


def _escape(position: Position, hero: str, scope: str) -> Finding:
    """With no dragon to stop it, a first player on its last plank wins."""
    goal = position.board.goals[hero]
    plank = position.board.planks_of(hero)[-1]
    for island in building.open_islands(position):
        built = position.with_stones([island])
        if spans := [span for span in building.open_spans(built, plank) if goal in span]:
            built = effects.after_part(built, hero, "plank1", Laid(plank, spans[0]))
            players = tuple(
                replace(p, pawn=plank, program=(Action("move1", (goal,)),))
                if p.colour == hero
                else replace(p, then=ANY)
                for p in built.players
            )
            built = replace(built, players=players, first=hero)
            scenario = position_to_dict(built, hero, expect={"length": 1})
            return Finding("refuted", scope, f"no dragon can stop {hero}'s first card", scenario)
    return Finding("undecided", scope, "the guards have no dragon to play")


def _new_games(setting: Setting, most: int) -> Iterator[Position]:
    """For each seat and each number of players from four up, a game in which that seat is first."""
    seats = setting.board.seats
    for count in range(len(PAWN_CARDS) + 1, most + 1):
        for turn in range(len(seats)):
            yield Position.start(
                setting.board, (seats[turn:] + seats[:turn])[:count], setting.rules
            )


def blockade(claim: Claim, setting: Setting) -> Finding:
    """Each guard watches one pawn card, and puts its dragon in whichever slot holds it.

    Cards return at the end of a turn, so what can be done in one can be done in each.
    """
    session, board, rules = setting
    most = min(len(board.seats), MAX_PLAYERS)
    scope = f"every slot that a pawn card can take in a turn, with 4 to {most} players"
    if most <= len(PAWN_CARDS):
        return vacuous("this board has fewer than four villages")
    for position in _new_games(setting, most):
        hero, *guards = position.order
        if not rules.dragons_per_turn:
            return _escape(position, hero, scope)
        longest = min(rules.slots, len(BASIC_CARDS) + min(rules.dragons_per_turn, len(guards)))
        if not all(_can_strike(position, g, hero, n + 1) for g in guards for n in range(longest)):
            return Finding("undecided", scope, "a guard can't be sure of its dragon in every slot")
        if _slips_through(session, position):
            return Finding("undecided", scope, "a guard's dragon doesn't always cancel a pawn card")
    return Finding("proved", scope)
