from functools import partial
from typing import Any

import click

from rdsolve.cli import batches, options, output, pictures
from rdsolve.draw.booklet import booklet_html
from rdsolve.errors import InputError
from rdsolve.files.house_rules import read_rules
from rdsolve.jobs.batch import Workers
from rdsolve.report.lines import counted
from rdsolve.studio.analysis.folders import PuzzleFiles
from rdsolve.studio.analysis.proofing import proof

# The first that any puzzle has gives the exit code.
_CODES = {"error": output.BAD_INPUT, "unsound": output.NO, "undecided": output.UNDECIDED}


@click.command("booklet")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--out", metavar="FILE.html", required=True, help="Save the booklet here.")
@click.option("--title", default="River Dragons puzzles", help="The title on the cover.")
@pictures.force
@options.rules
@options.hero
@options.as_json
@options.time_limit
@options.jobs
@batches.scheduler
def command(
    paths: tuple[str, ...], out: str, title: str, force: bool, as_json: bool, **asked: Any
) -> int:
    """Make a printable puzzle book, with hints and answers.

    Every puzzle is verified first, and nothing is written if one is unsound. For a PDF, open the
    file in a browser and print it. The time limit is for each puzzle.
    """
    if out.lower().endswith(".pdf"):
        raise InputError(f"--out {out}: the booklet is HTML; print that to PDF from a browser")
    if out == "-" and as_json:
        raise click.UsageError("--json and --out - both want standard output")
    pictures.check_target(out, force)
    read_rules(None, asked["rules"])  # A bad --rule is one error, not one for each file.
    found_files, workers = (
        PuzzleFiles(paths, asked["rules"], asked["hero"]),
        Workers(asked["jobs"], asked["scheduler"]),
    )
    entries, refused, ticker = [], [], output.Ticker()
    for record in found_files.records(
        partial(proof, time_limit=asked["time_limit"]), workers, "booklet"
    ):
        if record["status"] == "sound":
            entries.append(record["entry"])
            ticker.tell(f"{len(entries):,} puzzles verified")
        elif record["status"] == "skipped":
            output.note(f"note: {record['file']} is left out: {record['reason']}")
        else:
            refused.append(record)
            output.note(f"rdsolve: {record['file']}: {record['status']}: {record['reason']}")
    if refused:
        output.note(
            f"rdsolve: no booklet was made; mend or leave out {counted(len(refused), 'file')}"
        )
        if as_json:
            output.say_json({"file": None, "puzzles": [], "refused": refused})
        return next(
            code for key, code in _CODES.items() if any(r["status"] == key for r in refused)
        )
    entries.sort(key=lambda entry: entry.score)
    if out == "-":
        output.say_file(booklet_html(title, entries))
        return output.YES
    pictures.save(out, booklet_html(title, entries))
    if as_json:
        puzzles = [{"file": e.puzzle.source, "length": e.length, "grade": e.grade} for e in entries]
        output.say_json({"file": out, "puzzles": puzzles, "refused": []})
    else:
        output.note(f"wrote {out}, with {counted(len(entries), 'puzzle')}")
    return output.YES
