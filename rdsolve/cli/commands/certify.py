from dataclasses import asdict

import click

from rdsolve import api
from rdsolve.cli import options, output

_CODES = {"valid": output.YES, "rejected": output.NO, "undecided": output.UNDECIDED}


@click.command("certify")
@click.argument("file")
@options.time_limit
@options.as_json
def command(file: str, time_limit: float | None, as_json: bool) -> int:
    """Check a certificate or a strategy, without the search.

    FILE is what `solve --certificate` or `solve --strategy` wrote.
    """
    result = api.certify(file, time_limit=time_limit, progress=output.Ticker().tell)
    if as_json:
        output.say_json({**asdict(result), "valid": result.valid})
    else:
        output.say(f"{result.status.capitalize()}: {result.message}.")
    return _CODES[result.status]
