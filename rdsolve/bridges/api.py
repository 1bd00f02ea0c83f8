"""The public functions. Each does what one command does, on a bridges `Puzzle`."""

from dataclasses import dataclass

from rdsolve.bridges import checks, notation, solver, turns
from rdsolve.bridges.files import Puzzle
from rdsolve.bridges.model import KINDS, Turn
from rdsolve.bridges.play import Referee, Step
from rdsolve.errors import IllegalActionError, OpenChoiceError, Violation
from rdsolve.files.positions import parse_player
from rdsolve.questions.answers import DEFAULT_MEMORY_MB, ProgressCallback
from rdsolve.questions.budget import Budget


@dataclass(frozen=True)
class Report:
    """`of_action` says whether the action was judged: on an illegal position it is not."""

    violations: tuple[Violation, ...]
    of_action: bool = False

    @property
    def legal(self) -> bool:
        return not self.violations


@dataclass(frozen=True)
class Replay:
    """The steps played and the puzzle that they lead to. `stopped` is what cut them short."""

    steps: tuple[Step, ...]
    puzzle: Puzzle
    stopped: IllegalActionError | OpenChoiceError | None = None

    @property
    def winners(self) -> tuple[str, ...]:
        return self.puzzle.position.winners


def check(puzzle: Puzzle, action: Turn | str | None = None) -> Report:
    """Every rule that the position breaks, or else the hero's turn on the board as it stands."""
    position = puzzle.position
    turn = None if action is None else notation.parse_turn(str(action), position.board)
    if (broken := checks.position_violations(position)) or turn is None:
        return Report(tuple(broken))
    return Report(tuple(checks.turn_violations(position.facing(puzzle.hero), turn)), True)


def has_finished(puzzle: Puzzle) -> bool:
    """Whether the hero will have no more turns, since a pawn has arrived."""
    position = puzzle.position
    waiting = position.colours[position.seat :] if position.seat else ()
    return bool(position.arrived) and puzzle.hero not in waiting


def legal_actions(puzzle: Puzzle, kind: str = "all") -> list[Turn]:
    """The hero's turns that begin with this word. No two lead to the same position."""
    kind = notation.parse_word(kind, (*KINDS, "all"), "action")
    checks.require_legal(puzzle.position)
    if has_finished(puzzle):
        return []
    position = puzzle.position.facing(puzzle.hero)
    return [turn for turn in turns.legal_turns(position) if kind in ("all", turn.kind)]


def apply(puzzle: Puzzle, *actions: Turn | str, colour: str | None = None) -> Puzzle:
    """The puzzle after these turns of the hero, or of `colour`. Others follow their programs."""
    position = puzzle.position
    actor = puzzle.hero if colour is None else parse_player(colour, position.colours)
    line = [notation.parse_turn(str(action), position.board) for action in actions]
    checks.require_legal(position)
    game = Referee(position)
    game.play_line(actor, line)
    return puzzle.moved(game.position)


def replay(puzzle: Puzzle) -> Replay:
    """Play every player's program, until all have ended or the game has."""
    checks.require_legal(puzzle.position)
    game, stopped = Referee(puzzle.position), None
    try:
        game.follow_programs()
    except (IllegalActionError, OpenChoiceError) as error:
        stopped = error
    return Replay(tuple(game.steps), puzzle.moved(game.position), stopped)


def solve(
    puzzle: Puzzle,
    *,
    max_turns: int = solver.DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    progress: ProgressCallback | None = None,
) -> solver.Solution:
    """The hero's shortest win within `max_turns`, or a proof that there is none."""
    budget = Budget(time_limit, memory_mb, progress)
    return solver.solve(puzzle.position, puzzle.hero, max_turns, budget)
