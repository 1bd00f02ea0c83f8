"""The options of commands that work through many jobs."""

from pathlib import Path

import click

from rdsolve.files import boards
from rdsolve.files.fields import Field
from rdsolve.model.board import Board

scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the jobs on the Dask cluster at tcp://HOST:PORT."
)
journal = click.option(
    "--journal",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Keep each result here as it comes, and reuse those of an earlier run.",
)


def named_board(name: str, option: str) -> Board:
    """The standard board, or the one in a board file."""
    return boards.read_board(Field(name, option), Path())
