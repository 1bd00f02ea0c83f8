"""Whether a board and its rules are fair: exact solo crossings, the graph, and self-play."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import NamedTuple

from rdsolve.errors import InputError, LimitError
from rdsolve.files.template import SEATINGS
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.model.symmetry import symmetries
from rdsolve.play.games import SELF_PLAY
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.studio.analysis import selfplay
from rdsolve.studio.analysis.geography import geography
from rdsolve.studio.analysis.study import Study


@dataclass(frozen=True)
class Trial:
    """`players` of None seats one at every village. `time_limit` is for each solo crossing."""

    games: int
    seed: int
    policy: str
    players: int | None
    max_turns: int
    time_limit: float | None


class _Job(NamedTuple):
    """A seat's crossing without one size of plank (0: with all), or without a seat, a game."""

    seat: str | None
    number: int


def _seating(board: Board, players: int | None) -> list[str]:
    """The usual colours if the board has them, or else seats spread evenly round it."""
    seats, count = board.seats, players or len(board.seats)
    if count > len(seats):
        raise InputError(f"--players: the board has only {len(seats)} villages")
    if count in SEATINGS and set(SEATINGS[count]) <= set(seats):
        return list(SEATINGS[count])
    return [seats[number * len(seats) // count] for number in range(count)]


def _work(table: Position, trial: Trial, job: _Job) -> Record:
    if job.seat is None:
        return selfplay.one_game(table, trial.policy, trial.seed, job.number)
    alone = Position.start(table.board, [job.seat], table.rules)
    planks = (plank for plank in table.board.planks_of(job.seat) if plank.size != job.number)
    question = Question.ask(alone.with_reserve(job.seat, planks), job.seat, trial.max_turns)
    try:
        found = Study(question, Budget(trial.time_limit)).solution
    except LimitError as error:
        return {"status": "undecided", "length": None, "reason": str(error)}
    return {"status": found.status, "length": found.length}


def analyse_board(
    name: str,
    board: Board,
    rules: Rules,
    trial: Trial,
    workers: Workers,
    progress: Callable[[int, int], None] | None = None,
) -> Record:
    """`progress` is told how many jobs are done, of how many."""
    table = Position.start(board, _seating(board, trial.players), rules)
    question = Question.ask(table, table.first, trial.max_turns)
    replace(SELF_PLAY, name="the analysis of a board").require(question)
    # Seats that a symmetry exchanges have the same crossings, so one stands for them all.
    like = {seat: min(each[seat] for each in symmetries(board)) for seat in board.seats}
    jobs = [_Job(seat, size) for seat in sorted(set(like.values())) for size in (0, *board.sizes)]
    jobs += [_Job(None, number) for number in range(trial.games)]
    how = (table, trial.policy, trial.seed, trial.max_turns)
    done: dict[_Job, Record] = {}
    for record in workers.records(
        partial(_work, table, trial), jobs, len(jobs), lambda j: (how, j)
    ):
        done[jobs[len(done)]] = record
        if progress:
            progress(len(done), len(jobs))
    games = [record for job, record in done.items() if job.seat is None]
    undecided = any(record.get("status") == "undecided" for record in done.values())
    played = {"policy": trial.policy, "seed": trial.seed, "players": list(table.colours)}
    return {
        "name": name,
        "status": "undecided" if undecided else "done",
        "rules": asdict(rules),
        "max_turns": trial.max_turns,
        "crossings": {seat: done[_Job(like[seat], 0)] for seat in board.seats},
        "without_size": {
            str(size): {seat: done[_Job(like[seat], size)] for seat in board.seats}
            for size in board.sizes
        },
        **geography(board),
        "self_play": played | selfplay.summary(table.colours, games) if games else None,
    }
