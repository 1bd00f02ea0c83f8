"""The public functions. Each does what one command does, on a bridges `Puzzle`."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rdsolve.bridges import checks, notation, solver, turns
from rdsolve.bridges.files import Puzzle
from rdsolve.bridges.model import KINDS, Position, Turn
from rdsolve.bridges.play import Playout, Step
from rdsolve.errors import Violation
from rdsolve.files.positions import parse_player
from rdsolve.files.replays import Replay
from rdsolve.model.actions import ActionList
from rdsolve.questions.answers import DEFAULT_MEMORY_MB, Legality, ProgressCallback
from rdsolve.questions.budget import Budget


@dataclass(frozen=True)
class Report(Legality):
    """As the main game's, but no repair is looked for."""

    of_action: bool = False
    repair: ClassVar[None] = None


def check(puzzle: Puzzle | Position, action: Turn | str | None = None) -> Report:
    """Every rule that the position breaks, or else the hero's turn on the board as it stands."""
    position = (puzzle := Puzzle.of(puzzle)).position
    turn = None if action is None else notation.parse_turn(str(action), position.board)
    if (broken := checks.position_violations(position)) or turn is None:
        return Report(tuple(broken))
    late = [Violation("last-round", puzzle.game_over)] if puzzle.game_over else []
    return Report((*late, *checks.turn_violations(position.facing(puzzle.hero), turn)), True)


def legal_actions(puzzle: Puzzle | Position, kind: str = "all") -> list[Turn]:
    """The hero's turns that begin with this word. No two lead to the same position."""
    kind = notation.parse_word(kind, (*KINDS, "all"), "action")
    checks.require_legal(position := (puzzle := Puzzle.of(puzzle)).position)
    legal = () if puzzle.game_over else turns.legal_turns(position.facing(puzzle.hero))
    chosen = (turn for turn in legal if kind in ("all", turn.kind))
    return ActionList(chosen, partial(notation.parse_turn, board=position.board))


def apply(puzzle: Puzzle | Position, *actions: Turn | str, colour: str | None = None) -> Puzzle:
    """The puzzle after these turns of the hero, or of `colour`. Others follow their programs."""
    position = (puzzle := Puzzle.of(puzzle)).position
    actor = puzzle.hero if colour is None else parse_player(colour, position.colours)
    line = [notation.parse_turn(str(action), position.board) for action in actions]
    checks.require_legal(position)
    game = Playout(position)
    game.play_line(actor, line)
    return puzzle.moved(game.position)


def replay(puzzle: Puzzle | Position) -> Replay[Puzzle, Step]:
    """Play every player's program, until all have ended or the game has."""
    checks.require_legal((puzzle := Puzzle.of(puzzle)).position)
    return Replay.of(puzzle, Playout(puzzle.position).follow_programs())


def solve(
    puzzle: Puzzle | Position,
    *,
    max_turns: int = solver.DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    progress: ProgressCallback | None = None,
) -> solver.Solution:
    """The hero's shortest win within `max_turns`, or a proof that there is none."""
    puzzle, budget = Puzzle.of(puzzle), Budget(time_limit, memory_mb, progress)
    return solver.solve(puzzle.position, puzzle.hero, max_turns, budget)
