"""A folder that keeps each job's result, so that another run can resume."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

from rdsolve.files.writing import write_atomic
from rdsolve.version import __version__

Record = dict[str, Any]
Shape = Callable[[Record], object]
"""Whether a record has all that its reader needs."""


def has(record: Record, **fields: Any) -> bool:
    """Whether each of these keys has a value of the given type, or one of the given values."""
    return all(
        key in record
        and (record[key] in kind if isinstance(kind, tuple) else isinstance(record[key], kind))
        for key, kind in fields.items()
    )


def _checksum(record: Record) -> int:
    return crc32(json.dumps(record).encode())


class JournalEntry:
    """`identity` is all that the result depends on. `known` is the result, if it was kept whole.

    A checksum tells that. An entry from before there were checksums is judged by its `shape`.
    """

    def __init__(self, folder: str, identity: object, shape: Shape) -> None:
        name = sha256(ascii((__version__, identity)).encode()).hexdigest()[:32]
        self._path = Path(folder, f"{name}.result")
        self.known: Record | None = None
        with suppress(OSError, ValueError, RecursionError):
            if isinstance(found := json.loads(self._path.read_bytes()), dict):
                checksum = found.pop("checksum", None)
                if shape(found) if checksum is None else checksum == _checksum(found):
                    self.known = found

    def keep(self, record: Record) -> None:
        """An undecided result is not kept, since more time may decide it."""
        if not self.known and record.get("status") != "undecided":
            write_atomic(self._path, json.dumps(record | {"checksum": _checksum(record)}))
