from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import rdsolve
from rdsolve import rulesets
from rdsolve.cli import options, output, saving
from rdsolve.errors import InputError
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import Progress
from rdsolve.questions.question import Question

if TYPE_CHECKING:
    from rdsolve.files.outputs import Output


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
@saving.force
def command(
    puzzle: Puzzle,
    as_json: bool,
    engine: str,
    certificate: str | None,
    strategy: str | None,
    force: bool,
    **settings: Any,
) -> int:
    """Find the hero's shortest win, or way to its [goal], and prove it."""
    if click.get_current_context().get_parameter_source("memory_mb") is ParameterSource.DEFAULT:
        settings["memory_mb"] = None  # Each engine has its own.
    certified, strategies = _targets(puzzle, certificate, strategy, force, settings)
    ticker = output.Ticker()

    def progress(now: Progress) -> None:
        searched = f"; {now.nodes:,} positions searched" if now.nodes else ""
        ticker.tell(f"no line is shorter than {now.lower_bound}{searched}")

    solution = rdsolve.solve(
        puzzle, engine=engine, progress=progress, strategy=bool(strategies), **settings
    )
    for target in strategies:
        from rdsolve.files.strategies import strategy_text

        data = solution.strategy
        _save(target, strategy_text(data) if data else None, "there is no strategy")
    if certified:
        proof = solution.status in ("shortest", "none") and rdsolve.certificate(puzzle, solution)
        text = json.dumps(proof, indent=1) + "\n" if proof else None
        _save(certified, text, "the answer is not proven")
    ruleset = rulesets.of(puzzle)
    asked = [key for key in ("all_lines", "tries", "program") if settings[key]]
    if as_json:
        output.say_json(ruleset.describe.solution_record(puzzle, solution, asked))
    else:
        paragraphs = ruleset.describe.solution_text(puzzle, solution, asked)
        output.say(puzzle.title, ruleset.picture(puzzle.position, puzzle.hero), *paragraphs)
    return output.CODES[solution.status]


def _targets(
    puzzle: Puzzle,
    certificate: str | None,
    strategy: str | None,
    force: bool,
    asked: dict[str, Any],
) -> tuple[Output | None, list[Output]]:
    """Where a certificate goes, and where a strategy does. A duel's certificate is its strategy."""
    if certificate is None and strategy is None:
        return None, []
    from rdsolve.files.outputs import CERTIFICATE, PROOF, STRATEGY, Output

    strategies = [] if strategy is None else [Output(strategy, STRATEGY, force)]
    if certificate is None:
        return None, strategies
    position = rulesets.main_game(puzzle, "--certificate").position
    from rdsolve.prover.certificates import CERTIFICATES

    CERTIFICATES.require(position.rules)
    question = Question.of(puzzle, asked["max_turns"])
    if question.is_duel or asked["tries"] or asked["program"] is not None:
        return None, [*strategies, Output(certificate, PROOF, force)]
    if strategy is not None and os.path.realpath(strategy) == os.path.realpath(certificate):
        raise InputError(f"--certificate and --strategy both name {strategy}; give each its own")
    return Output(certificate, CERTIFICATE, force), strategies


def _save(target: Output, text: str | None, why_not: str) -> None:
    if text:
        target.save(text)
    output.note(f"wrote {target.path}" if text else f"{why_not}, so {target.path} was not written")
