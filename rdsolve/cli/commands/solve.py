import json
import os
from typing import Any

import click
from click.core import ParameterSource

from rdsolve import api
from rdsolve.cli import options, output
from rdsolve.errors import InputError
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import Progress, Solution
from rdsolve.questions.question import Question
from rdsolve.report.duels import duel_paragraphs, duel_record, duel_verdict
from rdsolve.report.lines import counted, line_text, solo_verdict, step_records

_CODES = {"shortest": output.YES, "none": output.NO}


@click.command("solve")
@options.puzzle_file
@options.max_turns
@options.time_limit
@options.memory_limit
@click.option("--all", "all_lines", is_flag=True, help="List every shortest program and route.")
@click.option(
    "--engine",
    type=click.Choice(["search", "smt"], case_sensitive=False),
    default="search",
    show_default=True,
    help="What finds and proves the line.",
)
@click.option("--certificate", metavar="OUT", help="Save a proof that can be checked on its own.")
@click.option("--strategy", metavar="OUT", help="Save the answer to every defence, for certify.")
@click.option("--tries", is_flag=True, help="List the programs that fail to just one defence.")
@click.option(
    "--program", metavar="CARD,CARD,...", help="Does this program win, and if not, what beats it?"
)
def command(
    puzzle: Puzzle,
    as_json: bool,
    engine: str,
    certificate: str | None,
    strategy: str | None,
    **settings: Any,
) -> int:
    """Find the hero's shortest win, and prove it."""
    if click.get_current_context().get_parameter_source("memory_mb") is ParameterSource.DEFAULT:
        settings["memory_mb"] = None  # Each engine has its own.
    if certificate is not None and _is_for_a_duel(puzzle, certificate, settings):
        strategy, certificate = strategy or certificate, None
    ticker = output.Ticker()

    def progress(now: Progress) -> None:
        searched = f"; {now.nodes:,} positions searched" if now.nodes else ""
        ticker.tell(f"no line is shorter than {now.lower_bound}{searched}")

    solution = api.solve(
        puzzle, engine=engine, progress=progress, strategy=strategy is not None, **settings
    )
    if strategy is not None:
        _save_strategy(strategy, solution)
    if certificate is not None:
        _save_certificate(certificate, puzzle, solution)
    if as_json:
        duel = duel_record(solution, settings["tries"]) if solution.forced else {}
        output.say_json(_record(puzzle, solution, settings["all_lines"]) | duel)
    else:
        paragraphs = _paragraphs(puzzle, solution, settings["program"] is not None)
        output.say(puzzle.title, api.picture(puzzle), *paragraphs)
    return _CODES.get(solution.status, output.UNDECIDED)


def _is_for_a_duel(puzzle: Puzzle, path: str, settings: dict[str, Any]) -> bool:
    """Refuse a certificate that can't be made before any work is done. A duel's is its strategy."""
    position, hero = puzzle.position, puzzle.hero
    if (
        os.path.isfile(path)
        and os.path.isfile(puzzle.source)
        and os.path.samefile(path, puzzle.source)
    ):
        raise InputError(f"--certificate {path} would replace the puzzle; choose another name")
    from rdsolve.prover.certificates import CERTIFICATES

    CERTIFICATES.require(position.rules)
    duel = Question.ask(position, hero, settings["max_turns"]).is_duel
    return bool(duel or settings["tries"] or settings["program"] is not None)


def _save_certificate(path: str, puzzle: Puzzle, solution: Solution) -> None:
    from rdsolve.files.writing import write_atomic

    if solution.status in _CODES:
        write_atomic(path, json.dumps(api.certificate(puzzle, solution), indent=1) + "\n")
        output.note(f"wrote {path}")
    else:
        output.note(f"the answer is not proven, so {path} was not written")


def _save_strategy(path: str, solution: Solution) -> None:
    from rdsolve.files.strategies import strategy_text
    from rdsolve.files.writing import write_atomic

    if solution.strategy is None:
        output.note(f"there is no strategy, so {path} was not written")
    else:
        write_atomic(path, strategy_text(solution.strategy))
        output.note(f"wrote {path}")


def _record(puzzle: Puzzle, solution: Solution, all_lines: bool) -> dict[str, Any]:
    record: dict[str, Any] = {
        "status": solution.status,
        "hero": puzzle.hero,
        "length": solution.length,
        "turns": solution.turns,
        "lower_bound": solution.lower_bound,
        "max_turns": solution.max_turns,
        "actions": list(map(str, solution.actions)),
        "steps": step_records(solution.steps),
        "reason": solution.reason,
        "every_horizon": solution.every_horizon,
        "seconds": round(solution.seconds, 4),
    }
    if puzzle.position.rules.free_stones:
        record["slack"] = solution.slack
    if all_lines:
        missing = () if solution.status == "none" else None
        record["programs"] = missing if solution.programs is None else solution.programs
        record["routes"] = missing if solution.routes is None else solution.routes
    return record


def _paragraphs(puzzle: Puzzle, solution: Solution, given_program: bool) -> list[str]:
    from rdsolve.questions.spare_cards import spare_cards

    spare = spare_cards(solution, puzzle.hero) if solution.steps else ()
    paragraphs = [
        solo_verdict(puzzle.hero, solution),
        line_text(solution.steps, puzzle.hero, spare),
    ]
    if solution.forced:
        verdict = duel_verdict(puzzle.hero, solution, given_program) or paragraphs[0]
        paragraphs = [verdict, *duel_paragraphs(solution, puzzle.hero, spare)]
    if solution.slack is not None:
        paragraphs.append(
            f"Slack: every measurement of a new stone has at least {solution.slack:g} mm to spare."
        )
    listings = [("program", " ", solution.programs), ("route", " > ", solution.routes)]
    for noun, joint, lines in listings:
        if lines and solution.length:
            rows = (f"  {joint.join(line)}" for line in lines)
            paragraphs.append("\n".join([f"{counted(len(lines), f'shortest {noun}')}:", *rows]))
    return paragraphs
