"""What `stone_placement` changes: the planks that spans need, and the empty board's best line."""

from rdsolve import engines
from rdsolve.jobs.journal import Record
from rdsolve.model.actions import Action
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules import building
from rdsolve.rules.messages import listed


def _empty_board(board: Board, colour: str, rules: Rules, budget: Budget) -> Record:
    budget.poll()
    question = Question.ask(Position.start(board, [colour], rules), colour)
    solution = engines.solve(question, budget.child(), explain=False)
    return {key: getattr(solution, key) for key in ("status", "length", "lower_bound")}


def empty_board_lines(board: Board, one: Rules, other: Rules, budget: Budget) -> list[Record]:
    """The one-player game from each village, under each set of rules."""
    return [
        {
            "colour": colour,
            "rule": _empty_board(board, colour, one, budget),
            "against": _empty_board(board, colour, other, budget),
        }
        for colour in board.seats
    ]


def telling_stone(board: Board, one: Rules, other: Rules) -> tuple[Action, Rules] | None:
    """A first stone that only one set of rules allows, and that set."""
    starts = [Position.start(board, board.seats[:1], rules) for rules in (one, other)]
    for allowing, refusing in (starts, starts[::-1]):
        for name in building.open_points(allowing):
            if any(building.stone_violations(refusing, refusing.stone_at(board.points[name]))):
                return Action("stone1", (name,)), allowing.rules
    return None


def _length(answer: Record) -> str:
    words = {"shortest": "{length}", "found": "{lower_bound} to {length}", "none": "no win"}
    return words.get(answer["status"], "{lower_bound} or more").format(**answer)


def lines_in_words(lines: list[Record], one: Rules, other: Rules) -> str:
    seats: dict[tuple[str, str], list[str]] = {}
    for line in lines:
        seats.setdefault((_length(line["against"]), _length(line["rule"])), []).append(
            line["colour"]
        )
    proven = all(
        line[side]["status"] in ("shortest", "none")
        for line in lines
        for side in ("rule", "against")
    )
    if proven and all(old == new for old, new in seats):
        kept = (f"{old} for {listed(colours)}" for (old, _), colours in seats.items())
        return f"the empty board's shortest line keeps its length: {'; '.join(kept)}"
    changes = (f"from {old} to {new} for {listed(names)}" for (old, new), names in seats.items())
    return (
        f"from {other.stone_placement} to {one.stone_placement}, the length of the empty board's "
        f"shortest line goes {'; '.join(changes)}"
    )
