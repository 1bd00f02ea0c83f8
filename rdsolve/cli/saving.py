"""Giving a puzzle file to the user: on standard output, or saved without losing another."""

import json
import os
from typing import Any

import click

from rdsolve.cli import output
from rdsolve.errors import InputError
from rdsolve.files.writing import write_atomic

out = click.option(
    "--out", metavar="FILE", help="Save here, as JSON if it ends in .json, instead of printing."
)


def refuse_to_replace(path: str | None, force: bool) -> None:
    if path and path != "-" and not force and os.path.isfile(path) and os.path.getsize(path):
        raise InputError(f"{path}: the file exists; choose another name, or add --force")


def deliver(toml: str, data: dict[str, Any], path: str | None, as_json: bool, **extra: Any) -> None:
    """`toml` and `data` are the same puzzle. `extra` joins the JSON object."""
    path = None if path == "-" else path
    if path is not None:
        is_json = path.lower().endswith(".json")
        write_atomic(path, json.dumps(data, indent=2) + "\n" if is_json else toml)
    if as_json:
        output.say_json({"file": path, "position": data, **extra})
    elif path is None:
        output.say_file(toml)
    else:
        output.note(f"wrote {path}")
