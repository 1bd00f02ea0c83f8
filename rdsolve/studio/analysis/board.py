"""Whether a board and its rules are fair: exact solo crossings, the graph, and self-play."""

from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import NamedTuple

from rdsolve import engines
from rdsolve.errors import LimitError
from rdsolve.files.template import seating
from rdsolve.jobs.batch import Workers
from rdsolve.jobs.journal import Record, has
from rdsolve.model.board import Board
from rdsolve.model.position import Position, Rules
from rdsolve.model.symmetry import symmetries
from rdsolve.play.own_policies import OwnPolicy
from rdsolve.play.policies import SELF_PLAY
from rdsolve.questions.answers import Teller
from rdsolve.questions.budget import Budget, TimeLimitError
from rdsolve.questions.question import Question
from rdsolve.studio.analysis import selfplay
from rdsolve.studio.analysis.connectivity import connectivity
from rdsolve.studio.analysis.facts import LineFacts
from rdsolve.studio.analysis.scenario import DEFAULT_SECONDS


@dataclass(frozen=True)
class BoardOptions:
    """`players` of None seats one at every village."""

    games: int
    seed: int
    policy: str | OwnPolicy
    players: int | None
    max_turns: int


class _Job(NamedTuple):
    """A seat's crossing without one size of plank (0: with all), or without a seat, a game."""

    seat: str | None
    number: int


def _work(table: Position, options: BoardOptions, timed: tuple[_Job, float | None]) -> Record:
    job, seconds = timed
    try:
        if job.seat is None:
            engines.tables_of(table.board, budget := Budget(seconds))
            return selfplay.one_game(table, options.policy, options.seed, job.number, budget)
        alone = Position.start(table.board, [job.seat], table.rules)
        planks = (plank for plank in table.board.planks_of(job.seat) if plank.size != job.number)
        question = Question.ask(alone.with_reserve(job.seat, planks), job.seat, options.max_turns)
        budget = Budget(DEFAULT_SECONDS if seconds is None else seconds)
        found = LineFacts(question, budget).solution
    except LimitError as error:
        return _undecided(error)
    return {"status": found.status, "length": found.length}


def _undecided(reason: object) -> Record:
    return {"status": "undecided", "length": None, "reason": str(reason)}


def _is_result(record: Record) -> bool:
    crossing = has(record, status=("shortest", "none"), length=int | None)
    game = has(record, order=list, winner=str | None, turns=int, cards=dict, outcomes=dict)
    return crossing or game


def analyse_board(
    name: str,
    board: Board,
    rules: Rules,
    options: BoardOptions,
    workers: Workers,
    budget: Budget,
    progress: Teller = None,
) -> Record:
    """At the budget's end, the crossings left are undecided, and the games left go unplayed."""
    table = Position.start(board, seating(board, options.players or len(board.seats)), rules)
    question = Question.ask(table, table.first, options.max_turns)
    replace(SELF_PLAY, name="the analysis of a board").require(question)
    # Seats that a symmetry exchanges have the same crossings, so one stands for them all.
    like = {seat: min(each[seat] for each in symmetries(board)) for seat in board.seats}
    jobs = [_Job(seat, size) for seat in sorted(set(like.values())) for size in (0, *board.sizes)]
    jobs += [_Job(None, number) for number in range(options.games)]
    how = (table, options.policy, options.seed, options.max_turns)
    timed = ((job, budget.time_left) for job in jobs)
    work, done = partial(_work, table, options), dict[_Job, Record]()
    records = workers.records(work, timed, len(jobs), lambda j: (how, j[0]), _is_result, budget)
    with closing(records), suppress(TimeLimitError):
        for job, record in zip(jobs, records, strict=True):
            budget.poll()
            done[job] = record
            if progress:
                progress(f"{name}: {len(done)} of {len(jobs)} jobs")
    done = dict.fromkeys(jobs, _undecided("the time limit was reached")) | done
    games = [record for job, record in done.items() if job.seat is None and "order" in record]
    undecided = any(record.get("status") == "undecided" for record in done.values())
    played = {"policy": str(options.policy), "seed": options.seed, "players": list(table.colours)}
    return {
        "name": name,
        "status": "undecided" if undecided else "done",
        "games_asked": options.games,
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
