from dataclasses import asdict

import click

import rdsolve
from rdsolve.cli import options, output


@click.command("certify")
@click.argument("file")
@options.time_limit
@options.as_json
def command(file: str, time_limit: float | None, as_json: bool) -> int:
    """Check a certificate or a strategy, without the search.

    FILE is what `solve --certificate` or `solve --strategy` wrote.
    """
    result = rdsolve.certify(file, time_limit=time_limit, progress=output.Ticker().tell)
    text = f"{result.status.capitalize()}: {result.message}."
    output.answer(as_json, {**asdict(result), "valid": result.valid}, text)
    return output.CODES[result.status]
