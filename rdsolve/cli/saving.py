"""Giving a file to the user: on standard output, or saved without losing another.

A picture or page is stamped, so that one that nobody has edited may be made again.
"""

import json
import os
from pathlib import Path
from typing import Any
from zlib import crc32

import click

from rdsolve.cli import output
from rdsolve.errors import InputError
from rdsolve.files.writing import write_atomic

out = click.option(
    "--out", metavar="FILE", help="Save here, as JSON if it ends in .json, instead of printing."
)
force = click.option(
    "--force", is_flag=True, help="Replace OUT even if it was edited, or not made by rdsolve."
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
    announce(toml, path, as_json, position=data, **extra)


def announce(content: str, path: str | None, as_json: bool, **extra: Any) -> None:
    """Say where a file was saved, or print it if it wasn't."""
    if as_json:
        output.say_json({"file": path, **extra})
    elif path is None:
        output.say_file(content)
    else:
        output.note(f"wrote {path}")


def _stamp(content: bytes) -> bytes:
    return b"<!-- rdsolve %08x -->\n" % crc32(content)


def _is_untouched(path: str) -> bool:
    try:
        content = Path(path).read_bytes() if os.path.isfile(path) else b""
    except OSError:
        return False
    size = len(_stamp(b""))
    return content[-size:] == _stamp(content[:-size])


def refuse_to_replace_edited(path: str | None, force: bool) -> None:
    if path and not _is_untouched(path):
        refuse_to_replace(path, force)


def save_stamped(path: str, markup: str) -> None:
    content = markup.encode("utf-8", "replace")
    write_atomic(path, content + _stamp(content))
