"""Saving pictures and pages. One that rdsolve made, and nobody has edited, may be made again."""

import os
from pathlib import Path
from zlib import crc32

import click

from rdsolve.cli.saving import refuse_to_replace
from rdsolve.files.writing import write_atomic

force = click.option(
    "--force", is_flag=True, help="Replace OUT even if it was edited, or not made by rdsolve."
)


def _stamp(content: bytes) -> bytes:
    return b"<!-- rdsolve %08x -->\n" % crc32(content)


def _is_untouched(path: str) -> bool:
    try:
        content = Path(path).read_bytes() if os.path.isfile(path) else b""
    except OSError:
        return False
    size = len(_stamp(b""))
    return content[-size:] == _stamp(content[:-size])


def check_target(path: str | None, force: bool) -> None:
    if path and not _is_untouched(path):
        refuse_to_replace(path, force)


def save(path: str, markup: str) -> None:
    content = markup.encode("utf-8", "replace")
    write_atomic(path, content + _stamp(content))
