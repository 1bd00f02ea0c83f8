"""What a solver returns, and the limits that it works under."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rdsolve.errors import Violation
from rdsolve.model.actions import Action
from rdsolve.model.notebook import Pictured
from rdsolve.questions.conditions import Condition
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules.turns import Step

DEFAULT_TURNS = 6
DEFAULT_MEMORY_MB = 200
MAX_SLOTS = 500


class Progress(NamedTuple):
    """How far a solver has come: no line is shorter than `lower_bound`."""

    lower_bound: int
    nodes: int
    seconds: float


ProgressCallback = Callable[[Progress], None]
Teller = Callable[[str], None] | None
"""Is told in words how far some long work has come."""


@dataclass(frozen=True)
class Legality:
    """What `check` finds in either game. Each game's `Report` adds to it."""

    violations: tuple[Violation, ...]

    @property
    def legal(self) -> bool:
        return not self.violations

    def __bool__(self) -> bool:
        return self.legal


class Defence(NamedTuple):
    """One opponent's card in one slot. `turn` counts from 1 at the puzzle's position."""

    colour: str
    turn: int
    slot: int
    action: Action

    def __str__(self) -> str:
        later = f" of turn {self.turn}" if self.turn > 1 else ""
        return f"{self.colour} plays {self.action} in slot {self.slot}{later}"


class Refutation(NamedTuple):
    """A program of the hero's and what beats it. `steps`, if given, lead up to that.

    If it is `final`, the program runs on until the hero has no threat left within the horizon.
    """

    program: tuple[str, ...]
    defences: tuple[Defence, ...]
    steps: tuple[Step, ...] = ()
    final: bool = False

    @property
    def verdict(self) -> str:
        if not self.defences:
            return "the program doesn't win even if the opponents only wait"
        lost = self.steps and self.steps[-1].after.winner
        return (", then " if self.final else " and ").join(map(str, self.defences)) + (
            ", and wins" if lost else ""
        )


class Variation(NamedTuple):
    """The `defences` that need one reply, each a few of the opponents' moves. With none, it is the
    plan.

    `steps` are the whole line against the first defence, with a `wait` for each choice that is no
    part of it. `unplayed` are the cards of its last turn that are committed and don't resolve.

    It leaves the variation numbered `parent`, from 1, or with 0 the plan, and has its first
    `shared` steps in common with that.

    `complete` says that the plan and its variations are proven to win against every defence. The
    hero then turns to this one from its parent whenever one of the `conditions` holds. It `adapts`
    if the hero may meet another plank on a span, or have to play a card in some other way.

    The plan of a hero who must survive has the `threats`: how each opponent would win, left alone.
    """

    defences: tuple[tuple[Defence, ...], ...]
    length: int
    steps: tuple[Step, ...]
    shared: int
    unplayed: tuple[str, ...] = ()
    parent: int = 0
    complete: bool = False
    conditions: tuple[Condition, ...] = ()
    adapts: bool = False
    threats: tuple[tuple[Defence, ...], ...] = ()


@dataclass(frozen=True)
class Solution(Pictured):
    """The answer to "what is the hero's shortest win?".

    | status    | meaning                                                        |
    |-----------|----------------------------------------------------------------|
    | shortest  | `actions` win, and it is proven that no shorter line does      |
    | found     | `actions` win, and no line is shorter than `lower_bound`       |
    | none      | it is proven that no line wins within `max_turns`              |
    | undecided | a limit was reached; no line is shorter than `lower_bound`     |

    `steps` is the reference's replay of the line, with every player's cards. `reason` is a
    sentence on why the status is not `shortest`; `every_horizon` says that a `none` holds however
    many turns are played. `programs` and `routes` are those of all shortest lines, if they were
    asked for. If a limit cuts that listing short, the status is `undecided` and they are None,
    while `length` and `actions` still give one shortest line.

    With `forced`, opponents act, and the line is the win against one defence: a longest, unless it
    is only `found`. `program` is then the cards to commit now, up to the win; `variations` are the
    defences that bite, and last the plan; `refutations` show why the most promising programs
    fail; `tries`, if asked for, are the programs that fail to one defence only; and `notes` tell
    of written choices that had become illegal. `strategy`, if asked for, is a strategy file's data.

    With free stones, `slack` is what the tightest measurement of a new stone has to spare, in mm.

    `hero` and `goal` are the question's. Under another goal, read "meets the goal" for "wins".
    """

    status: Literal["shortest", "found", "none", "undecided"]
    lower_bound: int
    max_turns: int
    length: int | None = None
    turns: int | None = None
    actions: tuple[Action, ...] = ()
    steps: tuple[Step, ...] = ()
    reason: str = ""
    every_horizon: bool = False
    programs: tuple[tuple[str, ...], ...] | None = None
    routes: tuple[tuple[str, ...], ...] | None = None
    nodes: int = 0
    seconds: float = 0.0
    forced: bool = False
    program: tuple[str, ...] = ()
    refutations: tuple[Refutation, ...] = ()
    tries: tuple[Refutation, ...] | None = None
    notes: tuple[str, ...] = ()
    strategy: dict[str, Any] | None = None
    slack: float | None = None
    hero: str = ""
    goal: Goal = WIN
    variations: tuple[Variation, ...] = ()
