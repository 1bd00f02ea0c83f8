from dataclasses import replace
from pathlib import Path

import click

from rdsolve import rulesets
from rdsolve.cli import options, output, saving
from rdsolve.errors import about
from rdsolve.files.documents import read_document
from rdsolve.files.editing import has_comments, rewrite
from rdsolve.files.outputs import PUZZLE
from rdsolve.files.puzzles import Puzzle
from rdsolve.files.schema import CLAIMS
from rdsolve.questions.goals import WIN, in_words
from rdsolve.report.answers import winners_record
from rdsolve.rules.messages import outcome


@click.command("apply")
@click.argument("file")
@click.argument("actions", metavar="ACTION...", nargs=-1, required=True)
@saving.out
@saving.force
@options.rules
@options.hero
@options.as_json
def command(
    file: str,
    actions: tuple[str, ...],
    out: str | None,
    force: bool,
    rules: dict[str, str],
    hero: str | None,
    as_json: bool,
) -> int:
    """Give the position after some actions.

    Quote each ACTION, as in "stone2 6 11". Each fills one slot, while the other players follow
    their programs. FILE itself changes only if --out names it.
    """
    target = saving.target(out, PUZZLE, force)
    document = read_document(file, rules=rules)
    # --as says who acts. The hero stays the file's own, if it names one.
    puzzle = rulesets.load(document if "hero" in document.fields else replace(document, hero=hero))
    output.warn(puzzle.warnings)
    with about(puzzle.source):
        result = rulesets.of(puzzle).apply(puzzle, *actions, colour=hero)
    if dropped := [f"[{key}]" for key in CLAIMS if key in document.fields]:
        output.note(f"note: left out {' and '.join(dropped)}, which described the old position")
    if isinstance(puzzle, Puzzle) and isinstance(result, Puzzle) and result.goal != puzzle.goal:
        output.note(_goal_note(result))
    if winners := result.position.winners:
        output.note(outcome(winners))
    if saving.is_json(target) and has_comments(document.text or ""):
        output.warn([f"{out}: JSON has no comments, so those of {puzzle.source} are left out"])
    text = rewrite(puzzle, result, Path(target.path).parent if target else None)
    record = winners_record(winners)
    saving.deliver_puzzle(text, result.to_dict(), target, as_json, document.form, **record)
    return output.YES


def _goal_note(result: Puzzle) -> str:
    if result.goal == WIN:
        return "note: left out [goal], which has been met"
    return f"note: what is left of the goal is that {in_words(result.goal, result.hero)}"
