"""Whether a puzzle is what its `[expect]` table says: the checks that both games share.

Each check yields one sentence for each way in which an expectation fails.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice
from typing import Any, ClassVar, Generic

from rdsolve.errors import Violation
from rdsolve.files.replays import SomePuzzle
from rdsolve.files.schema import MODIFIERS, Schema
from rdsolve.model.pieces import support_order
from rdsolve.questions.budget import Budget

SHOWN = 5


def bracketed(items: Iterable[object]) -> str:
    return "[" + ", ".join(sorted(map(str, items), key=support_order)) + "]"


def joined(items: Iterable[object]) -> str:
    return "; ".join(map(str, items))


def first_few(items: Iterable[object], count: int) -> str:
    return joined(islice(items, SHOWN)) + f"; and {count - SHOWN:,} more" * (count > SHOWN)


class Scenario(ABC, Generic[SomePuzzle]):
    """One puzzle, with what is expected of it: by default, its own `[expect]`."""

    _schema: ClassVar[Schema]
    _position_violations: Callable[[Any], Sequence[Violation]]

    def __init__(self, puzzle: SomePuzzle, budget: Budget, expect: Any = None) -> None:
        self._puzzle, self._position, self._hero = puzzle, puzzle.position, puzzle.hero
        self._budget, self._expect = budget, expect or puzzle.expect

    @abstractmethod
    def _violations(self, action: Any) -> Sequence[Violation]:
        """What `check` says of the hero's action, or with None, of the position."""

    @abstractmethod
    def _choice_failures(self, card: str, actions: Any) -> Iterator[str]: ...

    @abstractmethod
    def _after_failures(self, after: Any) -> Iterator[str]: ...

    @abstractmethod
    def _search_failures(self) -> Iterator[str]: ...

    def failures(self) -> Iterator[str]:
        """Cheap checks come first. Raises `LimitError` if one of the rest stays undecided."""
        expect = self._expect
        if expect.violations is not None:
            yield from self._rule_failures("violations", None, expect.violations)
        keys = (key for key in self._schema.EXPECT_KEYS if key not in ("violations", *MODIFIERS))
        asked = [key for key in keys if getattr(expect, key) is not None]
        if broken := self._position_violations(self._position):
            if asked:
                yield f"{', '.join(asked)}: the position is illegal: {joined(broken)}"
            return
        for action in expect.legal or ():
            yield from self._rule_failures(f'legal: "{action}"', action, frozenset())
        for action, rules in (expect.illegal or {}).items():
            yield from self._rule_failures(f'illegal: "{action}"', action, rules)
        for card, actions in (expect.choices or {}).items():
            yield from self._choice_failures(card, actions)
        if expect.after:
            yield from self._after_failures(expect.after)
        if any(key in self._schema.SEARCH_KEYS for key in asked):
            yield from self._search_failures()

    def _rule_failures(self, key: str, action: object, rules: Set[str]) -> Iterator[str]:
        broken = self._violations(action)
        if {violation.rule for violation in broken} != rules:
            wanted = f"to break {bracketed(rules)}" if rules else "to be legal"
            found = f"breaks {joined(broken)}" if broken else "is legal"
            yield f"{key}: expected {wanted}, but it {found}"
