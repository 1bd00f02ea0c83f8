"""What every engine is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from rdsolve.engines.common import memo
from rdsolve.engines.common.listing import Listing
from rdsolve.engines.common.tables import tables_of
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.questions import lines
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import Declaration
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step

Kind = Literal["programs", "routes"]

ALL_LINES, TRIES, PROGRAM = "listing all shortest lines", "listing tries", "judging a program"
STRATEGY = "writing a strategy"


def is_compiled() -> bool:
    """Whether the kernels run as machine code."""
    return not str(memo.__file__).endswith((".py", ".pyc"))


class Wanted(NamedTuple):
    """`program` says that the question is about one given program: see `Question.with_program`.

    `explain` asks for the defences to the hero's threats, if no win can be forced. Without
    `line`, an engine may give a length alone.
    """

    all_lines: bool = False
    tries: bool = False
    program: bool = False
    strategy: bool = False
    explain: bool = True
    line: bool = True

    @property
    def extras(self) -> list[str]:
        """What an engine must have declared to give all this."""
        named = zip((ALL_LINES, TRIES, PROGRAM, STRATEGY), self, strict=False)
        return [name for name, asked in named if asked]


class Engine(ABC):
    """One engine at work on one question, which its declaration supports."""

    declaration: ClassVar[Declaration]
    uses_tables: ClassVar[bool] = False
    """Whether it searches on the board's `Tables`, whose building may hit a limit."""

    def __init__(self, question: Question, budget: Budget) -> None:
        self.declaration.require(question)
        self.question, self.budget = question, budget
        if self.uses_tables:
            tables_of(question.position.board, budget)

    @abstractmethod
    def solve(self, wanted: Wanted) -> Solution:
        """A limit that is reached is a status, never an exception."""

    def lines(self, length: int, kind: Kind) -> Listing:
        """The programs or routes of all shortest lines, given their length. May hit a limit."""
        raise NotImplementedError

    def quickest(self) -> tuple[Action, ...]:
        """Some shortest line, or none, with no explanation and no check. May hit a limit."""
        return self._proven().actions

    def shortest(self) -> tuple[int, tuple[Action, ...]]:
        """The same with its length, or 0. An opponent may meet a goal before the hero's card."""
        if self.question.goal.is_win:
            return self.question.length_of(actions := self.quickest()), actions
        found = self._proven()
        return found.length or 0, found.actions

    def can_meet(self) -> bool:
        """Whether the hero can meet its goal within the horizon. May hit a limit."""
        return self._proven().length is not None

    def _proven(self) -> Solution:
        found = self.solve(Wanted(explain=False))
        if found.status not in ("shortest", "none"):
            raise LimitError(found.reason)
        return found

    def is_best_line(self, actions: Sequence[Action], length: int) -> bool:
        """Whether these are the hero's actions in a shortest line, given its length."""
        question = self.question
        return question.length_of(actions) == length and not lines.fault_of(question, actions)

    def _won(self, actions: Sequence[Action], steps: tuple[Step, ...] = ()) -> Solution:
        """The answer for a shortest line, once the reference has played it in these `steps`."""
        question, length = self.question, self.question.length_of(actions)
        turns = question.position.turns_spanned(length)
        steps = steps or lines.replayed(question, actions)
        return Solution("shortest", length, question.max_turns, length, turns, (*actions,), steps)

    def _none(self, reason: str = "", every_horizon: bool = False) -> Solution:
        bound, turns = self.question.horizon + 1, self.question.max_turns
        return Solution("none", bound, turns, reason=reason, every_horizon=every_horizon)

    def _settled(self) -> Solution | None:
        """The answer, if the goal is met or the game is over already."""
        position = self.question.position
        if self.question.goal.is_met(position, self.question.hero):
            return Solution("shortest", 0, self.question.max_turns, length=0, turns=0)
        return self._none(f"{position.winner} has already won", True) if position.winner else None
