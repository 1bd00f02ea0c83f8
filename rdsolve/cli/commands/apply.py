from dataclasses import replace
from pathlib import Path

import click

from rdsolve import rulesets
from rdsolve.cli import options, output, saving
from rdsolve.errors import about
from rdsolve.files.documents import read_document
from rdsolve.files.editing import rewrite
from rdsolve.files.schema import CLAIMS
from rdsolve.report.answers import winners_record
from rdsolve.rules.messages import outcome


@click.command("apply")
@click.argument("file")
@click.argument("actions", metavar="ACTION...", nargs=-1, required=True)
@saving.out
@options.rules
@options.hero
@options.as_json
def command(
    file: str,
    actions: tuple[str, ...],
    out: str | None,
    rules: dict[str, str],
    hero: str | None,
    as_json: bool,
) -> int:
    """Give the position after some actions.

    Quote each ACTION, as in "stone2 6 11". Each fills one slot, while the other players follow
    their programs. FILE itself changes only if --out names it.
    """
    document = read_document(file, rules=rules)
    # --as says who acts. The hero stays the file's own, if it names one.
    puzzle = rulesets.load(document if "hero" in document.fields else replace(document, hero=hero))
    output.warn(puzzle.warnings)
    with about(puzzle.source):
        result = rulesets.of(puzzle).apply(puzzle, *actions, colour=hero)
    if dropped := [f"[{key}]" for key in CLAIMS if key in document.fields]:
        output.note(f"note: left out {' and '.join(dropped)}, which described the old position")
    if winners := result.position.winners:
        output.note(outcome(winners))
    text = rewrite(puzzle, result, Path(out).parent if out and out != "-" else None)
    saving.deliver(text, result.to_dict(), out, as_json, **winners_record(winners))
    return output.YES
