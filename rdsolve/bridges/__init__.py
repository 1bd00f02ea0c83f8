"""The bridges game: a second rule set, which no published edition has.

`__all__` is the public API. It mirrors that of `rdsolve`, for puzzles of this game.
"""

from rdsolve.bridges.api import Replay, Report, apply, check, legal_actions, replay, solve
from rdsolve.bridges.files import Puzzle, load_puzzle, puzzle_from_text, to_dict
from rdsolve.bridges.model import Turn
from rdsolve.bridges.solver import Solution

__all__ = [
    "Puzzle",
    "Replay",
    "Report",
    "Solution",
    "Turn",
    "apply",
    "check",
    "legal_actions",
    "load_puzzle",
    "puzzle_from_text",
    "replay",
    "solve",
    "to_dict",
]
