"""Giving a file to the user: on standard output, or saved through the one writer."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import click

from rdsolve.cli import output
from rdsolve.files.text import PLAIN, Form

if TYPE_CHECKING:
    from rdsolve.files.outputs import Kind, Output

out = click.option(
    "--out", metavar="FILE", help="Save here, as JSON if it ends in .json, instead of printing."
)
force = click.option(
    "--force", is_flag=True, help="Replace a file even if it was edited, or not made by rdsolve."
)


def target(path: str | None, kind: Kind, force: bool) -> Output | None:
    """None stands for standard output."""
    from rdsolve.files.outputs import Output

    return None if path is None or path == "-" else Output(path, kind, force)


def is_json(target: Output | None) -> bool:
    return target is not None and str(target.path).lower().endswith(".json")


def deliver_puzzle(
    toml: str,
    data: dict[str, Any],
    target: Output | None,
    as_json: bool,
    form: Form = PLAIN,
    **extra: Any,
) -> None:
    """`toml` and `data` are the same puzzle. `extra` joins the JSON object."""
    text = form.lined(json.dumps(data, indent=2) + "\n" if is_json(target) else toml)
    deliver(form.encoded(text) if target else text, target, as_json, position=data, **extra)


def deliver(content: str | bytes, target: Output | None, as_json: bool, **extra: Any) -> None:
    """Save a file and say where, or else print it."""
    if target:
        target.save(content)
    if as_json:
        output.say_json({"file": target and target.path, **extra})
    elif target:
        output.note(f"wrote {target.path}")
    else:
        output.say_file(str(content))
