import json
import os
from typing import Any

import click
from click.core import ParameterSource

import rdsolve
from rdsolve import rulesets
from rdsolve.cli import options, output
from rdsolve.errors import InputError
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import Progress
from rdsolve.questions.question import Question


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

    solution = rdsolve.solve(
        puzzle, engine=engine, progress=progress, strategy=strategy is not None, **settings
    )
    if strategy is not None:
        from rdsolve.files.strategies import strategy_text

        data = solution.strategy
        _save(strategy, strategy_text(data) if data else None, "there is no strategy")
    if certificate is not None:
        proof = solution.status in ("shortest", "none") and rdsolve.certificate(puzzle, solution)
        text = json.dumps(proof, indent=1) + "\n" if proof else None
        _save(certificate, text, "the answer is not proven")
    ruleset = rulesets.of(puzzle)
    asked = [key for key in ("all_lines", "tries", "program") if settings[key]]
    if as_json:
        output.say_json(ruleset.describe.solution_record(puzzle, solution, asked))
    else:
        paragraphs = ruleset.describe.solution_text(puzzle, solution, asked)
        output.say(puzzle.title, ruleset.picture(puzzle.position, puzzle.hero), *paragraphs)
    return output.CODES[solution.status]


def _is_for_a_duel(puzzle: Puzzle, path: str, settings: dict[str, Any]) -> bool:
    """Refuse a certificate that can't be made before any work is done. A duel's is its strategy."""
    position, hero = rulesets.main_game(puzzle, "--certificate").position, puzzle.hero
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


def _save(path: str, text: str | None, why_not: str) -> None:
    if text:
        from rdsolve.files.writing import write_atomic

        write_atomic(path, text)
    output.note(f"wrote {path}" if text else f"{why_not}, so {path} was not written")
