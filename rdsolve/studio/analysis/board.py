"""Whether a board and its rules are fair: exact solo crossings, the graph, and self-play."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import NamedTuple

from rdsolve.errors import LimitError
from rdsolve.files.template import seating
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.model.symmetry import symmetries
from rdsolve.play.policies import SELF_PLAY
from rdsolve.questions.answers import Teller
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.studio.analysis import selfplay
from rdsolve.studio.analysis.connectivity import connectivity
from rdsolve.studio.analysis.facts import LineFacts


@dataclass(frozen=True)
class BoardOptions:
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


def _work(table: Position, options: BoardOptions, job: _Job) -> Record:
    if job.seat is None:
        return selfplay.one_game(table, options.policy, options.seed, job.number)
    alone = Position.start(table.board, [job.seat], table.rules)
    planks = (plank for plank in table.board.planks_of(job.seat) if plank.size != job.number)
    question = Question.ask(alone.with_reserve(job.seat, planks), job.seat, options.max_turns)
    try:
        found = LineFacts(question, Budget(options.time_limit)).solution
    except LimitError as error:
        return {"status": "undecided", "length": None, "reason": str(error)}
    return {"status": found.status, "length": found.length}


def analyse_board(
    name: str,
    board: Board,
    rules: Rules,
    options: BoardOptions,
    workers: Workers,
    progress: Teller = None,
) -> Record:
    table = Position.start(board, seating(board, options.players or len(board.seats)), rules)
    question = Question.ask(table, table.first, options.max_turns)
    replace(SELF_PLAY, name="the analysis of a board").require(question)
    # Seats that a symmetry exchanges have the same crossings, so one stands for them all.
    like = {seat: min(each[seat] for each in symmetries(board)) for seat in board.seats}
    jobs = [_Job(seat, size) for seat in sorted(set(like.values())) for size in (0, *board.sizes)]
    jobs += [_Job(None, number) for number in range(options.games)]
    how = (table, options.policy, options.seed, options.max_turns)
    done: dict[_Job, Record] = {}
    for record in workers.records(
        partial(_work, table, options), jobs, len(jobs), lambda j: (how, j)
    ):
        done[jobs[len(done)]] = record
        if progress:
            progress(f"{name}: {len(done)} of {len(jobs)} jobs")
    games = [record for job, record in done.items() if job.seat is None]
    undecided = any(record.get("status") == "undecided" for record in done.values())
    played = {"policy": options.policy, "seed": options.seed, "players": list(table.colours)}
    return {
        "name": name,
        "status": "undecided" if undecided else "done",
        "rules": asdict(rules),
        "max_turns": options.max_turns,
        "crossings": {seat: done[_Job(like[seat], 0)] for seat in board.seats},
        "without_size": {
            str(size): {seat: done[_Job(like[seat], size)] for seat in board.seats}
            for size in board.sizes
        },
        **connectivity(board),
        "self_play": played | selfplay.summary(table.colours, games) if games else None,
    }
