from typing import Any

import click

import rdsolve
from rdsolve.cli import options, output, saving
from rdsolve.errors import InputError
from rdsolve.files.outputs import BOOKLET
from rdsolve.rules.messages import counted


@click.command("booklet")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--out", metavar="FILE.html", required=True, help="Save the booklet here.")
@click.option("--title", default="River Dragons puzzles", help="The title on the cover.")
@saving.force
@options.batch
def command(paths: tuple[str, ...], out: str, force: bool, as_json: bool, **asked: Any) -> int:
    """Make a printable puzzle book, with hints and answers.

    Every puzzle is verified first, and nothing is written if one is unsound. For a PDF, open the
    file in a browser and print it. The time limit is for each puzzle.
    """
    if out.lower().endswith(".pdf"):
        raise InputError(f"--out {out}: the booklet is HTML; print that to PDF from a browser")
    if out == "-" and as_json:
        raise click.UsageError("--json and --out - both want standard output")
    target = saving.target(out, BOOKLET, force)
    book = rdsolve.booklet(*paths, progress=output.Ticker().tell, **asked)
    for record in book.skipped:
        output.note(f"note: {record['file']} is left out: {record['reason']}")
    for record in book.refused:
        output.note(f"rdsolve: {record['file']}: {record['status']}: {record['reason']}")
    if book.html is None:
        files = counted(len(book.refused), "file")
        output.note(f"rdsolve: no booklet was made; mend or leave out {files}")
    elif target is None:
        output.say_file(book.html)
    else:
        target.save(book.html)
        if not as_json:
            output.note(f"wrote {out}, with {counted(len(book.puzzles), 'puzzle')}")
    if as_json:
        file = out if book.html else None
        output.say_json({"file": file, "puzzles": book.puzzles, "refused": book.refused})
    return output.CODES[book.status]
