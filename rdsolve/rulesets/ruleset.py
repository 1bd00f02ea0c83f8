"""What every game gives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from rdsolve.errors import Violation
from rdsolve.files.documents import Document, Overrides
from rdsolve.files.puzzles import BasePuzzle
from rdsolve.questions.budget import Budget
from rdsolve.report.answers import Descriptions
from rdsolve.rules.catalogue import RuleText

if TYPE_CHECKING:
    from rdsolve.files.replays import Replay
    from rdsolve.scenarios.checks import Scenario


class Ruleset(Protocol):
    """One game. Each `Any` is that game's own puzzle, position, action or result.

    What is slow to import, such as z3 or a kernel, loads only in the method that needs it.
    """

    name: ClassVar[str]
    puzzle_type: ClassVar[type[BasePuzzle]]
    position_type: ClassVar[type[Any]]
    catalogue: ClassVar[Mapping[str, RuleText]]
    describe: Descriptions
    default_turns: ClassVar[int]
    default_seed: ClassVar[int | None] = None
    """None if nothing in a new game is random."""
    is_interactive: ClassVar[bool] = False
    """Whether the workbench can edit and play it, beyond showing and solving it."""

    def load(self, document: Document) -> BasePuzzle:
        return self.puzzle_type.from_document(document)

    def rule_values(self, overrides: Overrides) -> dict[str, Any]:
        """Each key of its `[rules]`, with the value that it has under these overrides."""

    def new_text(self, players: int, seed: Any, rules: Overrides, hero: str | None) -> str:
        """A new game's file."""

    def violations(self, position: Any) -> Sequence[Violation]:
        """The reference's verdict, which is quick and has no repair."""

    def check(self, puzzle: Any, action: Any, budget: Budget, repair: bool) -> Any: ...
    def legal_actions(self, puzzle: Any, card: str, /) -> list[Any]: ...
    def apply(self, puzzle: Any, *actions: Any, colour: str | None) -> Any: ...
    def replay(self, puzzle: Any) -> Replay[Any, Any]: ...

    def solve(self, puzzle: Any, max_turns: int, budget: Budget, engine: str, **asked: Any) -> Any:
        """`asked` has the other options of `rdsolve.solve`. Any that it lacks is refused."""

    def scenario(self, puzzle: Any, budget: Budget) -> Scenario[Any]: ...

    def picture(self, position: Any, hero: str) -> str:
        """In plain characters."""

    @property
    def draw(self) -> ModuleType:
        """Its SVG: `picture` and `film`, with the arguments that they have in `draw.story`."""
