"""An exact solver and rule checker for River Dragons.

`__all__` is the public API. Each name loads on first use, so importing rdsolve costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rdsolve.model.notebook import Pictured
from rdsolve.version import __version__ as __version__

_HOMES = {
    "api.analysing": "Analysis analyse",
    "api.drawing": "Booklet booklet render",
    "api.generating": "generate",
    "api.positions": "apply check explain_rule legal_actions new_puzzle "
    "picture replay to_dict to_toml",
    "api.reviewing": "review",
    "api.solving": "advise odds play_game policy solve",
    "api.proving": "certificate certify compare export prove read_plan readings verify",
    "errors": "GameOverError IllegalActionError IllegalPositionError InputError LimitError "
    "OpenChoiceError RdsolveError RuleError UnsupportedError Violation",
    "files.documents": "Document",
    "files.expectations": "After Expect",
    "files.fields": "Field",
    "files.puzzles": "Puzzle load_puzzle puzzle_from_dict puzzle_from_text",
    "files.replays": "Replay",
    "files.text": "Form",
    "logic.checker": "Report",
    "logic.nearest": "Shift",
    "logic.repair": "Repair",
    "model.actions": "Action Lost",
    "model.board": "Board Island Village",
    "model.house_rules": "Rules",
    "model.pieces": "Laid Plank Span",
    "model.position": "Player Position",
    "play.advice": "Advice RankedChoice Recommendation",
    "play.measuring": "DragonRisk",
    "play.plans": "PlannedCard",
    "play.threats": "Threat",
    "play.estimates": "Estimate",
    "play.games": "Game",
    "play.mistakes": "Mistake",
    "play.odds": "Odds Weighted",
    "play.policies": "Policy",
    "play.review": "Review",
    "play.state": "GameState",
    "prover.certification": "Certification",
    "prover.comparison": "Comparison",
    "prover.readings.results": "Readings ReadingsAnswer",
    "prover.theorems": "ClaimResult",
    "questions.answers": "Defence Progress Refutation Solution Variation",
    "questions.conditions": "Condition Fact",
    "questions.goals": "Goal",
    "rules.catalogue": "RuleText",
    "rules.turns": "Step",
    "scenarios.verify": "Verdict",
    "studio.generator.run": "Generation",
}


def _notebook_picture(subject: object) -> str | None:
    from rdsolve.api.drawing import notebook_picture

    return notebook_picture(subject)


Pictured.draw = _notebook_picture

if TYPE_CHECKING:
    from rdsolve.api.analysing import Analysis as Analysis, analyse as analyse
    from rdsolve.api.drawing import Booklet as Booklet, booklet as booklet, render as render
    from rdsolve.api.generating import generate as generate
    from rdsolve.api.positions import (
        apply as apply,
        check as check,
        explain_rule as explain_rule,
        legal_actions as legal_actions,
        new_puzzle as new_puzzle,
        picture as picture,
        replay as replay,
        to_dict as to_dict,
        to_toml as to_toml,
    )
    from rdsolve.api.proving import (
        certificate as certificate,
        certify as certify,
        compare as compare,
        export as export,
        prove as prove,
        read_plan as read_plan,
        readings as readings,
        verify as verify,
    )
    from rdsolve.api.reviewing import review as review
    from rdsolve.api.solving import (
        advise as advise,
        odds as odds,
        play_game as play_game,
        policy as policy,
        solve as solve,
    )
    from rdsolve.errors import (
        GameOverError as GameOverError,
        IllegalActionError as IllegalActionError,
        IllegalPositionError as IllegalPositionError,
        InputError as InputError,
        LimitError as LimitError,
        OpenChoiceError as OpenChoiceError,
        RdsolveError as RdsolveError,
        RuleError as RuleError,
        UnsupportedError as UnsupportedError,
        Violation as Violation,
    )
    from rdsolve.files.documents import Document as Document
    from rdsolve.files.expectations import After as After, Expect as Expect
    from rdsolve.files.fields import Field as Field
    from rdsolve.files.puzzles import (
        Puzzle as Puzzle,
        load_puzzle as load_puzzle,
        puzzle_from_dict as puzzle_from_dict,
        puzzle_from_text as puzzle_from_text,
    )
    from rdsolve.files.replays import Replay as Replay
    from rdsolve.files.text import Form as Form
    from rdsolve.logic.checker import Report as Report
    from rdsolve.logic.nearest import Shift as Shift
    from rdsolve.logic.repair import Repair as Repair
    from rdsolve.model.actions import Action as Action, Lost as Lost
    from rdsolve.model.board import Board as Board, Island as Island, Village as Village
    from rdsolve.model.house_rules import Rules as Rules
    from rdsolve.model.pieces import Laid as Laid, Plank as Plank, Span as Span
    from rdsolve.model.position import Player as Player, Position as Position
    from rdsolve.play.advice import (
        Advice as Advice,
        RankedChoice as RankedChoice,
        Recommendation as Recommendation,
    )
    from rdsolve.play.estimates import Estimate as Estimate
    from rdsolve.play.games import Game as Game
    from rdsolve.play.measuring import DragonRisk as DragonRisk
    from rdsolve.play.mistakes import Mistake as Mistake
    from rdsolve.play.odds import Odds as Odds, Weighted as Weighted
    from rdsolve.play.plans import PlannedCard as PlannedCard
    from rdsolve.play.policies import Policy as Policy
    from rdsolve.play.review import Review as Review
    from rdsolve.play.state import GameState as GameState
    from rdsolve.play.threats import Threat as Threat
    from rdsolve.prover.certification import Certification as Certification
    from rdsolve.prover.comparison import Comparison as Comparison
    from rdsolve.prover.readings.results import (
        Readings as Readings,
        ReadingsAnswer as ReadingsAnswer,
    )
    from rdsolve.prover.theorems import ClaimResult as ClaimResult
    from rdsolve.questions.answers import (
        Defence as Defence,
        Progress as Progress,
        Refutation as Refutation,
        Solution as Solution,
        Variation as Variation,
    )
    from rdsolve.questions.conditions import Condition as Condition, Fact as Fact
    from rdsolve.questions.goals import Goal as Goal
    from rdsolve.rules.catalogue import RuleText as RuleText
    from rdsolve.rules.turns import Step as Step
    from rdsolve.scenarios.verify import Verdict as Verdict
    from rdsolve.studio.generator.run import Generation as Generation
else:
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'rdsolve' has no attribute {name!r}")
        return getattr(import_module(f"rdsolve.{_HOME_OF[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
