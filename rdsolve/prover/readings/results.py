"""What a question comes to under every combination of the readings."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

from rdsolve.errors import Violation
from rdsolve.model.actions import Action
from rdsolve.prover.readings.combinations import Combinations, Condition, Subset
from rdsolve.rules.turns import Step

Answer = bool | int | Literal["illegal"] | None


@dataclass(frozen=True)
class ReadingsAnswer:
    """`answer` is a length, None for no win, or "illegal"; of an action, whether it is legal.

    `count` combinations give it: those that meet any one of the conditions in `when`. `rules` are
    the fewest changed keys that do. Under them, `steps` are a shortest line, in which the hero
    takes the `actions`, and `violations` are what makes the position or the action illegal.
    `reason` may say why there is no win.
    """

    answer: Answer
    count: int
    rules: dict[str, Any]
    when: tuple[Condition, ...]
    actions: tuple[Action, ...] = ()
    steps: tuple[Step, ...] = ()
    violations: tuple[Violation, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Readings:
    """The `answers` under all `combinations` of the unset `keys`, the fewest changes first.

    `depends_on` has each key whose change alone alters the answer in some combination. At a limit,
    `unsettled` are conditions that the combinations with no answer meet, and `reason` names the
    limit. What is given is then still proven, but there may be more answers and keys.

    What was asked is an `action`, or else a win within `max_turns`: `forced` if opponents resist.
    """

    keys: tuple[str, ...]
    combinations: int
    answers: tuple[ReadingsAnswer, ...]
    depends_on: tuple[str, ...]
    unsettled: tuple[Condition, ...] = ()
    reason: str = ""
    action: Action | None = None
    max_turns: int | None = None
    forced: bool = False
    searches: int = 0
    seconds: float = 0.0

    @property
    def status(self) -> Literal["same", "differ", "undecided"]:
        return "undecided" if self.unsettled else "same" if len(self.answers) == 1 else "differ"

    @property
    def settled(self) -> bool:
        """Whether it is proven that every combination gives the same answer."""
        return self.status == "same"

    @property
    def unsettled_count(self) -> int:
        return self.combinations - sum(each.count for each in self.answers)

    def __bool__(self) -> bool:
        return self.settled


def deciding_keys(combinations: Combinations, answers: Mapping[Any, Subset]) -> tuple[str, ...]:
    """Each key whose change alone leads from one of these sets into another."""
    known = sum(answers.values())
    return tuple(
        key
        for key, values in combinations.values.items()
        if any(
            combinations.changed(subset, key, old, new) & known & ~subset
            for subset in answers.values()
            for old, new in permutations(values, 2)
        )
    )
