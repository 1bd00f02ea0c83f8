"""The words and data that both games share, and what each must give of its own."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Protocol

from rdsolve.errors import RuleError, Violation
from rdsolve.files.replays import Replay
from rdsolve.questions.assumptions import Assumption, assumed
from rdsolve.rules.messages import counted, outcome

Record = dict[str, Any]


class Descriptions(Protocol):
    """One game's module of this package. `asked` names the options that `solve` was given."""

    def step_records(self, steps: Sequence[Any]) -> list[Record]: ...
    def line_text(self, steps: Sequence[Any]) -> str: ...
    def state_of_play(self, position: Any) -> str: ...
    def holdings(self, position: Any) -> list[Record]: ...
    def solution_record(self, puzzle: Any, solution: Any, asked: Collection[str]) -> Record: ...
    def solution_text(self, puzzle: Any, solution: Any, asked: Collection[str]) -> list[str]: ...

    def summary(self, puzzle: Any, solution: Any) -> Record:
        """The `verdict` and `notes`, for a page that shows the line itself."""

    def entries(self, steps: Sequence[Any], hero: str) -> list[Record]:
        """The steps worth showing, each with its `index` among all and the pieces `touched`."""

    def choices(self, puzzle: Any, card: str) -> tuple[Record, str]:
        """The hero's legal actions with a card, as data and as text."""


def aligned(rows: Sequence[Sequence[str]], indent: str = "") -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return (indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def violation_records(violations: Iterable[Violation]) -> list[Record]:
    return [violation._asdict() for violation in dict.fromkeys(violations)]


def choices_record(card: str, actions: Iterable[object], reason: str) -> Record:
    return {"card": card, "choices": list(map(str, actions)), "reason": reason, "complete": True}


def choices_text(hero: str, which: str, rows: Sequence[tuple[str, str]]) -> str:
    """Nothing, if there are no rows."""
    heading = f"{hero} has {counted(len(rows), 'choice')}{which}:"
    return "\n".join([heading, *aligned(rows, "  ")]) if rows else ""


def answer_record(hero: str, solution: Any, keys: str) -> Record:
    """What either game's solution has, and these keys of its own."""
    same = f"status length lower_bound max_turns reason every_horizon {keys}".split()
    record = {"hero": hero} | {key: getattr(solution, key) for key in same}
    record["actions"] = list(map(str, solution.actions))
    return record | {"seconds": round(solution.seconds, 4)}


def assumed_record(opponents: Sequence[Assumption]) -> Record:
    each = {one.colour: {"program": one.program, "then": one.then} for one in opponents}
    return {"opponents": each, "assumed": assumed(opponents)}


def winners_record(winners: Sequence[str]) -> Record:
    return {"winner": winners[0] if len(winners) == 1 else None, "winners": winners}


def check_record(report: Any) -> Record:
    record = {
        "legal": report.legal,
        "violations": violation_records(report.violations),
        "subject": "action" if report.of_action else "position",
        "repair": None,
    }
    if repair := report.repair:
        record["repair"] = {
            "message": repair.message,
            "remove": list(map(str, repair.remove)),
            "action": repair.action and str(repair.action),
        } | ({"move": repair.shift._asdict()} if repair.shift else {})
    return record


def illegal_game_record(error: RuleError) -> Record:
    """As `check_record`, for the first illegal entry of a game."""
    broken = violation_records(error.violations)
    return {"legal": False, "violations": broken, "subject": error.subject, "repair": None}


def check_text(report: Any, action: str | None) -> str:
    subject = f'"{action}"' if report.of_action else "The position"
    lines = [f"{subject} is {'legal.' if report.legal else 'illegal:'}"]
    lines += [f"  {violation}" for violation in report.violations]
    lines += [f"Smallest repair: {report.repair.message}"] if report.repair else []
    if action is not None and not report.of_action:
        lines.append("The action can be judged once the position is legal.")
    return "\n".join(lines)


def replay_record(result: Replay[Any, Any], describe: Descriptions) -> Record:
    return {
        "steps": describe.step_records(result.steps),
        **winners_record(result.winners),
        "position": result.puzzle.to_dict(),
        "stopped": result.stopped and str(result.stopped),
        "violations": violation_records(getattr(result.stopped, "violations", ())),
    }


def replay_ending(result: Replay[Any, Any], is_paused: bool = False) -> str:
    """`is_paused` says that the game goes on beyond the steps, unless somebody has won."""
    if result.winners:
        return f"{outcome(result.winners)}."
    if result.stopped:
        return "The replay stops here."
    if is_paused:
        turn = 1 + sum(step.ends_turn for step in result.steps)
        return (
            f"Nobody has won yet. The game is at turn {turn}, slot {result.puzzle.position.slot}."
        )
    if result.steps:
        return "Every program has ended, and nobody has won."
    return "There is nothing to replay: no player has a `program`."
