"""The one test of whether a line meets its goal: the reference plays it."""

from collections.abc import Sequence

from rdsolve.errors import RdsolveError
from rdsolve.model.actions import Action
from rdsolve.questions.goals import in_words, is_met_after, terms
from rdsolve.questions.question import Question
from rdsolve.rules import turns


class LineError(RdsolveError):
    """A line doesn't meet its goal. The message says where it goes wrong."""


def keeps_to(entry: Action, action: Action) -> bool:
    """Whether an action is one that a written entry allows."""
    if not entry.names_card:
        return True
    return entry.card == action.card and (
        entry.is_open or entry == action or action.outcome == "cancelled"
    )


def played(question: Question, actions: Sequence[Action]) -> tuple[turns.Step, ...]:
    """Every player's steps in a line of the hero's, up to the goal, or else `LineError`."""
    start, hero, goal, done = question.position, question.hero, question.goal, 0
    steps: list[turns.Step] = []
    line = turns.play_line(start, hero, actions)
    try:
        while not (met := is_met_after(goal, start, hero, steps)) and (step := next(line, None)):
            if step.colour == hero:
                done += 1
                if not keeps_to(entry := step.before.player(hero).entry(), step.action):
                    leaves = f'leaves the program\'s "{entry}"'
                    raise LineError(f'action {done}, "{step.action}", {leaves}')
            steps.append(step)
    except LineError:
        raise
    except RdsolveError as error:
        raise LineError(f"action {done + 1} can't be played: {error}") from None
    if not met and goal.is_win:
        pawn = (steps[-1].after if steps else start).player(hero).pawn
        raise LineError(f"the line doesn't win: the pawn ends on {pawn}")
    if not met:
        raise LineError(f"the line doesn't meet the goal, which is that {in_words(goal, hero)}")
    if done < len(actions):
        over = f"{'the game' if goal.is_win else 'play'} is over: {hero} has {terms(goal).won}"
        raise LineError(f"action {done + 1} can't be played: {over}")
    return tuple(steps)


def fault_of(question: Question, actions: Sequence[Action]) -> str | None:
    try:
        played(question, actions)
    except LineError as error:
        return str(error)
    return None


def replayed(question: Question, actions: Sequence[Action]) -> tuple[turns.Step, ...]:
    """The steps of an engine's line. If the reference rejects it, the fault is ours."""
    try:
        return played(question, actions)
    except LineError as error:
        line = "; ".join(map(str, actions))
        raise AssertionError(f"the reference rejects the line {line}: {error}") from error
