"""A folder that keeps each job's result, so that another run can resume."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from rdsolve.files.writing import write_atomic
from rdsolve.version import __version__

Record = dict[str, Any]


class JournalEntry:
    """`identity` is all that the result depends on. `known` is the result, if one was kept."""

    def __init__(self, folder: str, identity: object) -> None:
        name = sha256(ascii((__version__, identity)).encode()).hexdigest()[:32]
        self._path, found = Path(folder, f"{name}.result"), None
        with suppress(OSError, ValueError):
            found = json.loads(self._path.read_bytes())
        self.known = found if isinstance(found, dict) else None

    def keep(self, record: Record) -> None:
        """An undecided result is not kept, since more time may decide it."""
        if not self.known and record.get("status") != "undecided":
            write_atomic(self._path, json.dumps(record))
