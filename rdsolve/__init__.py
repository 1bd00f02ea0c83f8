"""An exact solver and rule checker for River Dragons.

`__all__` is the public API. Each name loads on first use, so importing rdsolve costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rdsolve.model.notebook import Pictured
from rdsolve.version import __version__ as __version__

if TYPE_CHECKING:
    from rdsolve.api import (
        Replay,
        advise,
        apply,
        certificate,
        certify,
        check,
        compare,
        explain_rule,
        export,
        legal_actions,
        new_puzzle,
        picture,
        play_game,
        prove,
        read_plan,
        replay,
        solve,
        to_dict,
        to_toml,
        verify,
    )
    from rdsolve.errors import (
        GameOverError,
        IllegalActionError,
        IllegalPositionError,
        InputError,
        LimitError,
        OpenChoiceError,
        RdsolveError,
        UnsupportedError,
        Violation,
    )
    from rdsolve.files.puzzles import Puzzle, load_puzzle, puzzle_from_dict, puzzle_from_text
    from rdsolve.logic.checker import Report
    from rdsolve.model.actions import Action
    from rdsolve.play.advice import Advice
    from rdsolve.play.games import Game
    from rdsolve.play.policies import Policy
    from rdsolve.questions.answers import Solution
    from rdsolve.scenarios.verify import Verdict

__all__ = [
    "Action",
    "Advice",
    "Game",
    "GameOverError",
    "IllegalActionError",
    "IllegalPositionError",
    "InputError",
    "LimitError",
    "OpenChoiceError",
    "Policy",
    "Puzzle",
    "RdsolveError",
    "Replay",
    "Report",
    "Solution",
    "UnsupportedError",
    "Verdict",
    "Violation",
    "advise",
    "apply",
    "certificate",
    "certify",
    "check",
    "compare",
    "explain_rule",
    "export",
    "legal_actions",
    "load_puzzle",
    "new_puzzle",
    "picture",
    "play_game",
    "prove",
    "puzzle_from_dict",
    "puzzle_from_text",
    "read_plan",
    "replay",
    "solve",
    "to_dict",
    "to_toml",
    "verify",
]

# Errors live in `errors`, and any other name that is not listed here in `api`.
_HOMES = {
    "Action": "model.actions",
    "Advice": "play.advice",
    "Game": "play.games",
    "Policy": "play.policies",
    "Puzzle": "files.puzzles",
    "Report": "logic.checker",
    "Solution": "questions.answers",
    "Verdict": "scenarios.verify",
    "Violation": "errors",
    "load_puzzle": "files.puzzles",
    "puzzle_from_dict": "files.puzzles",
    "puzzle_from_text": "files.puzzles",
}

Pictured.draw = lambda subject: import_module("rdsolve.draw.notebook").picture(subject)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rdsolve' has no attribute {name!r}")
        home = _HOMES.get(name, "errors" if name.endswith("Error") else "api")
        return getattr(import_module(f"rdsolve.{home}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
