"""The bridges game: a second rule set, which no published edition has.

`__all__` is the public API. It mirrors that of `rdsolve`, for puzzles of this game.
"""

from rdsolve.bridges.api import Report, apply, check, legal_actions, replay, solve
from rdsolve.bridges.expectations import Expect
from rdsolve.bridges.files import Puzzle, load_puzzle, puzzle_from_text, to_dict
from rdsolve.bridges.model import Bridge, Play, Player, Position, River, Try, Turn
from rdsolve.bridges.play import Step
from rdsolve.bridges.solver import Solution
from rdsolve.files.replays import Replay

__all__ = [
    "Bridge",
    "Expect",
    "Play",
    "Player",
    "Position",
    "Puzzle",
    "Replay",
    "Report",
    "River",
    "Solution",
    "Step",
    "Try",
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
