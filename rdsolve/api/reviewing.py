"""The review of a game that has been played."""

import os

from rdsolve import rulesets
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle, load_puzzle, puzzle_from_text
from rdsolve.files.records import play_legally
from rdsolve.model.position import Position
from rdsolve.play import review as reviewing
from rdsolve.play.games import Game
from rdsolve.play.review import REVIEW, Review
from rdsolve.play.state import GameState
from rdsolve.questions.answers import ProgressCallback
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question


def review(
    game: Puzzle | Position | Game | GameState | str | os.PathLike[str],
    *,
    colour: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: ProgressCallback | None = None,
) -> Review:
    """The missed forced wins and defences of a game, and its large losses of chances.

    A puzzle's game is what `replay` plays. With `colour`, only that player's play is listed.
    """
    if isinstance(game, Game | GameState):
        game = puzzle_from_text(game.record if isinstance(game, Game) else game.record())
    elif isinstance(game, str | os.PathLike):
        game = load_puzzle(game)
    puzzle = rulesets.main_game(game, "review")
    start = puzzle.start
    REVIEW.require(Question(start, puzzle.hero, 1, puzzle.goal))
    colour = None if colour is None else parse_player(colour, start.colours)
    played = play_legally(start, puzzle.document.lines)
    budget = Budget(time_limit, progress=progress)
    return reviewing.review(played.steps, played.position, colour, seed, budget)
