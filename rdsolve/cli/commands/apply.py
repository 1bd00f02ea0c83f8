from dataclasses import replace
from pathlib import Path

import click

from rdsolve import api
from rdsolve.cli import options, output, saving
from rdsolve.files.editing import rewrite
from rdsolve.files.puzzles import build, read_document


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
    if document.game == "bridges":
        return options.run_bridges(replace(document, hero=hero))
    # --as says who acts. The hero stays the file's own, if it names one.
    puzzle = build(document if "hero" in document.fields else replace(document, hero=hero))
    output.warn(puzzle.warnings)
    with options.about(puzzle):
        result = api.apply(puzzle, *actions, colour=hero)
    if dropped := [f"[{key}]" for key in ("expect", "twin") if key in document.fields]:
        output.note(f"note: left out {' and '.join(dropped)}, which described the old position")
    text = rewrite(puzzle, result, Path(out).parent if out and out != "-" else None)
    saving.deliver(text, api.to_dict(result), out, as_json, winner=result.position.winner)
    return output.YES
